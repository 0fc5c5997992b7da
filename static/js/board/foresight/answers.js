// What the server has said of the present position, so that nothing is asked twice.

export class Answers {
  #game;
  #position = null;
  #known = new Map();

  constructor(game) {
    this.#game = game;
  }

  /** With an `order`, the question is about the position that it would leave. */
  to(path, order) {
    const { api, movedAt } = this.#game;
    if (movedAt !== this.#position) [this.#position, this.#known] = [movedAt, new Map()];
    const [known, key] = [this.#known, JSON.stringify([path, order])];
    if (!known.has(key)) {
      known.set(key, api.json(order ? "POST" : "GET", path, order && { order }));
      known.get(key).catch(() => known.delete(key));
    }
    return known.get(key);
  }
}
