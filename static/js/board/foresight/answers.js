// What the server has said of the present position, so that nothing is asked twice.

export class Answers {
  #game;
  #position = null;
  #known = new Map();

  constructor(game) {
    this.#game = game;
  }

  /** With `orders`, the question is about the position that they would leave. */
  to(path, orders) {
    const { api, movedAt } = this.#game;
    if (movedAt !== this.#position) [this.#position, this.#known] = [movedAt, new Map()];
    const [known, key] = [this.#known, JSON.stringify([path, orders])];
    if (!known.has(key)) {
      known.set(key, api.json(orders ? "POST" : "GET", path, orders && { orders }));
      known.get(key).catch(() => known.delete(key));
    }
    return known.get(key);
  }
}
