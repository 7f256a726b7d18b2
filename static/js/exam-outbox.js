// Changes that the server has not confirmed. They stay in the browser, so closing the page loses none.

export const FIELDS = { answer: "typed", clear: "typed", mark: "marked", unmark: "marked", view: "place" };

export class Outbox {
  #prefix;
  #changes = new Map();

  constructor(sitting) {
    this.#prefix = `sitting ${sitting} `;
    this.gather();
  }

  // Takes on what other tabs have not sent, so that the first tab to end the test leaves nothing behind.
  gather() {
    this.#store((storage) => {
      for (const key of Object.keys(storage).filter((name) => name.startsWith(this.#prefix))) {
        const change = JSON.parse(storage.getItem(key));
        if (change?.stamp > (this.#changes.get(key)?.stamp ?? 0)) this.#changes.set(key, change);
      }
    });
  }

  get changes() {
    return [...this.#changes.values()].sort((a, b) => a.stamp - b.stamp);
  }

  // Moving between questions is not work that could be lost.
  get hasWork() {
    return this.changes.some((change) => change.action !== "view");
  }

  add(change) {
    this.#changes.set(this.#key(change), change);
    this.#store((storage) => storage.setItem(this.#key(change), JSON.stringify(change)));
  }

  // A newer change to the same thing, from this tab or another, stays.
  remove(change) {
    const key = this.#key(change);
    if (this.#changes.get(key) === change) this.#changes.delete(key);
    this.#store((storage) => JSON.parse(storage.getItem(key))?.stamp === change.stamp && storage.removeItem(key));
  }

  #key(change) {
    return `${this.#prefix}${change.number} ${FIELDS[change.action]}`;
  }

  #store(use) {
    try {
      use(localStorage);
    } catch {
      // Storage is full or turned off. The test goes on, and changes last as long as this page does.
    }
  }
}
