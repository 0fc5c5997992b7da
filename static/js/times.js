// Times, in the reader's own zone and manner.

export function localTime(moment, dayOnly = false) {
  const style = { dateStyle: "medium", timeStyle: dayOnly ? undefined : "short" };
  return new Date(moment).toLocaleString(undefined, style);
}
