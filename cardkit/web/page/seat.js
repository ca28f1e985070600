// One seat's line to the server: the latest view, and requests that are carried out exactly once.

/** @import { View } from "./types.js" */

import { ask, patience, pause, Refusal, STALE, UNREACHABLE, watch } from "./server.js";

const VIEW_OVERDUE_MS = 4000; // after a change is acknowledged

export class Seat {
  /** @type {View | undefined} */
  view;
  /** @type {Set<number>} The revisions from which a change is on its way. */
  #changing = new Set();
  #views = new EventTarget();
  #reconnect = () => {};
  /** @type {(part: "request" | "socket", isLost: boolean) => void} */
  #onTrouble = () => {};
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

  /**
   * @param {object} listener
   * @param {(view: View) => void} listener.onView
   * @param {(isLost: boolean, isChanging: boolean) => void} listener.onLine
   * @param {(refusal: Refusal) => void} listener.onRefusal
   */
  follow({ onView: show, onLine, onRefusal }) {
    const lost = { request: false, socket: false };
    this.#onTrouble = (part, isLost) => {
      lost[part] = isLost;
      onLine(lost.request || lost.socket, this.#changing.size > 0);
    };
    const onDrop = () => this.#onTrouble("socket", true);
    const onView = (/** @type {View} */ view) => {
      this.view = view;
      this.#onTrouble("socket", false);
      show(view);
      this.#views.dispatchEvent(new Event("view"));
    };
    let connection = new AbortController();
    this.#signal.addEventListener("abort", () => connection.abort());
    this.#reconnect = () => {
      if (this.#signal.aborted) return;
      connection.abort();
      connection = new AbortController();
      watch(this.#key, connection.signal, { onView, onDrop, onRefusal });
    };
    this.#reconnect();
    // A phone that has slept, or changed networks, may not notice that its connection is dead.
    const options = { signal: this.#signal };
    for (const type of ["online", "offline"]) addEventListener(type, this.#reconnect, options);
    addEventListener("visibilitychange", () => document.hidden || this.#reconnect(), options);
  }

  /**
   * Ask for something that does not change the game, such as a hint.
   * @param {string} action
   * @param {object} fields
   * @param {AbortSignal} [signal] Gives up on the answer.
   */
  ask(action, fields = {}, signal = undefined) {
    return ask("act", { key: this.#key, action, ...fields }, signal);
  }

  /**
   * Wait for a view that passes a test.
   * @param {(view: View) => boolean} isWanted
   */
  async until(isWanted) {
    while (!(this.view && isWanted(this.view))) {
      await new Promise((then) => this.#views.addEventListener("view", then, { once: true }));
    }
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
    this.#onTrouble("request", false);
    let overdue = 0;
    try {
      const changed = await this.#deliver(action, fields, revision);
      overdue = setTimeout(this.#reconnect, VIEW_OVERDUE_MS);
      await this.until((view) => view.revision >= changed);
    } finally {
      clearTimeout(overdue);
      this.#changing.delete(revision);
      this.#onTrouble("request", false);
    }
  }

  /**
   * @param {string} action
   * @param {object} fields
   * @param {number} revision
   * @returns {Promise<number>} The revision to wait for.
   */
  async #deliver(action, fields, revision) {
    for (let failures = 0; !this.#signal.aborted; failures++) {
      // A search takes as long as it takes, but any other silence means that the request is lost.
      const signal = action === "finish" ? undefined : AbortSignal.timeout(patience(failures));
      try {
        return (await this.ask(action, { ...fields, revision }, signal)).revision ?? 0;
      } catch (error) {
        const status = error instanceof Refusal ? error.status : undefined;
        if (status === STALE && failures > 0) return revision + 1; // an earlier try got through
        if (status !== UNREACHABLE) throw error;
        this.#onTrouble("request", true);
        await pause(failures);
      }
    }
    return 0;
  }
}
