// One seat's line to the server: the latest view, and requests that are carried out exactly once.

/** @import { View } from "./types.js" */

import { ask, pause, Refusal, STALE, UNREACHABLE, watch } from "./server.js";

const VIEW_OVERDUE_MS = 4000; // after a change is acknowledged

export class Seat {
  /** @type {View | undefined} */
  view;
  /** @type {Set<number>} The revisions from which a change is on its way. */
  #changing = new Set();
  #views = new EventTarget();
  #reconnect = () => {};
  #key;
  #signal;

  /**
   * @param {string} key
   * @param {AbortSignal} signal Aborts when the player leaves the table.
   */
  constructor(key, signal) {
    this.#key = key;
    this.#signal = signal;
  }

  /** @param {Parameters<typeof watch>[2]} listener */
  follow(listener) {
    const onView = (/** @type {View} */ view) => {
      this.view = view;
      listener.onView(view);
      this.#views.dispatchEvent(new Event("view"));
    };
    let connection = new AbortController();
    this.#signal.addEventListener("abort", () => connection.abort());
    this.#reconnect = () => {
      if (this.#signal.aborted) return;
      connection.abort();
      connection = new AbortController();
      watch(this.#key, connection.signal, { ...listener, onView });
    };
    this.#reconnect();
    // A phone that has slept, or changed networks, may not notice that its connection is dead.
    const options = { signal: this.#signal };
    addEventListener("online", this.#reconnect, options);
    addEventListener("visibilitychange", () => document.hidden || this.#reconnect(), options);
  }

  /**
   * Ask for something that does not change the game, such as a hint.
   * @param {string} action
   * @param {object} fields
   */
  ask(action, fields = {}) {
    return ask("act", { key: this.#key, action, ...fields });
  }

  /**
   * Ask for a change, and wait until the table shows it. A request that gets no answer is sent
   * again. That is safe, as the server refuses a revision that someone has already acted on.
   * @param {string} action
   * @param {object} fields
   */
  async change(action, fields = {}) {
    // A second click that comes before the first one's result is ignored.
    if (!this.view || this.#changing.has(this.view.revision)) return;
    const { revision } = this.view;
    this.#changing.add(revision);
    try {
      const changed = await this.#deliver(action, { ...fields, revision });
      while (this.view.revision < changed) {
        const overdue = setTimeout(this.#reconnect, VIEW_OVERDUE_MS);
        await new Promise((then) => this.#views.addEventListener("view", then, { once: true }));
        clearTimeout(overdue);
      }
    } finally {
      this.#changing.delete(revision);
    }
  }

  /**
   * @param {string} action
   * @param {object} fields
   * @returns {Promise<number>} The revision to wait for, or 0 if there is none.
   */
  async #deliver(action, fields) {
    for (let failures = 0; !this.#signal.aborted; failures++) {
      try {
        return (await this.ask(action, fields)).revision ?? 0;
      } catch (error) {
        const status = error instanceof Refusal ? error.status : undefined;
        if (status === STALE && failures > 0) break; // an earlier try got through
        if (status !== UNREACHABLE) throw error;
        await pause(failures);
      }
    }
    return 0;
  }
}
