/** 128 random bits in hexadecimal. Unlike randomUUID, this also works without HTTPS. */
export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
