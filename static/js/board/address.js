// The board's address, and the one step of the browser's history that lies over the board.

let address = location.href;

/** Renames the page. It keeps the name when Back or Forward only closes or opens something. */
export function showAddress(next) {
  history.replaceState(history.state, "", next);
  address = location.href;
}

/** Something that opens over the board. Back closes it, and Forward or a reload opens it again. */
export class BackStep {
  #name;
  #wanted = null;
  /** A step back takes a while, and no other may be taken meanwhile. */
  #isLeaving = false;

  /** `onChange` gets what `take` was given, or null, when the browser's buttons bring that back. */
  constructor(name, onChange) {
    this.#name = name;
    addEventListener("popstate", () => {
      showAddress(address);
      if (!this.#isLeaving) return onChange(this.held);
      this.#isLeaving = false;
      this.#catchUp();
    });
  }

  get held() {
    return history.state?.[this.#name] ?? null;
  }

  take(value) {
    this.#wanted = value;
    this.#catchUp();
  }

  release() {
    this.take(null);
  }

  #catchUp() {
    if (this.#isLeaving || this.#wanted === this.held) return;
    const state = { [this.#name]: this.#wanted };
    if (this.#wanted === null) {
      this.#isLeaving = true;
      history.back();
    } else if (this.held === null) history.pushState(state, "");
    else history.replaceState(state, "");
  }
}
