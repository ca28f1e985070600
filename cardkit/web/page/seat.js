// One seat's line to the server: the latest view, and requests that are carried out exactly once.

/** @import { View } from "./types.js" */

import { element, openDialog } from "./dom.js";
import { randomText } from "./memory.js";
import { ask, mayPass, patience, pause, Refusal, STALE, watch } from "./server.js";
import { sentence } from "./words.js";

const VIEW_OVERDUE_MS = 4000; // after a change is acknowledged
const SEARCHES = ["again", "finish", "hint", "review"]; // which take as long as they take

export class Seat {
  /** @type {View | undefined} */
  view;
  /** @type {Set<number>} The revisions from which a change is on its way. */
  #changing = new Set();
  /** @type {Promise<unknown> | undefined} The latest change. */
  #changed;
  #views = new EventTarget();
  #reconnect = () => {};
  /** @type {(part: "request" | "socket", isLost: boolean) => void} */
  #onTrouble = () => {};
  key;
  #signal;

  /**
   * @param {string} key
   * @param {AbortSignal} signal Aborts when the player leaves the table.
   */
  constructor(key, signal) {
    this.key = key;
    this.#signal = signal;
  }

  /**
   * @param {object} listener
   * @param {(view: View) => void} listener.onView
   * @param {(isLost: boolean, isChanging: boolean) => void} listener.onLine
   * @param {(refusal: Refusal, isFinal: boolean) => void} listener.onRefusal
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
      watch(this.key, connection.signal, { onView, onDrop, onRefusal });
    };
    this.#reconnect();
    // A phone that has slept, or changed networks, may not notice that its connection is dead.
    const options = { signal: this.#signal };
    for (const type of ["online", "offline"]) addEventListener(type, this.#reconnect, options);
    addEventListener("visibilitychange", () => document.hidden || this.#reconnect(), options);
  }

  /**
   * Send a request until it is answered, and return the answer. Its id keeps it from counting twice.
   * @param {string} action
   * @param {object} fields
   * @returns {Promise<any>}
   */
  async ask(action, fields = {}) {
    const id = randomText();
    try {
      for (let failures = 0; ; failures++) {
        const signal = SEARCHES.includes(action)
          ? undefined
          : AbortSignal.timeout(patience(failures));
        try {
          return await ask("act", { key: this.key, action, id, ...fields }, signal);
        } catch (error) {
          const isStale = error instanceof Refusal && error.status === STALE;
          if (isStale && failures > 0 && "revision" in fields) return {}; // a try got through
          if (!mayPass(error, failures) || this.#signal.aborted) throw error;
          this.#onTrouble("request", true);
          await pause(failures);
        }
      }
    } finally {
      this.#onTrouble("request", false);
    }
  }

  /**
   * Ask, and return the answer. If the server refuses, say why in a dialog and return nothing.
   * @param {string} action
   * @param {object} fields
   */
  async request(action, fields = {}) {
    try {
      return await this.ask(action, fields);
    } catch (error) {
      openDialog("That did not work", element("p", { role: "alert" }, sentence(error)));
    }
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
   * Ask for a change, and wait until the table shows it. It is made once however often it is sent,
   * as the server refuses a revision that someone has already acted on.
   * @param {string} action
   * @param {object} fields
   * @param {() => void} [onTaken] Called once the server has made it.
   */
  async change(action, fields = {}, onTaken = undefined) {
    // A second click that comes before the first one's result is ignored.
    if (!this.view || this.#changing.has(this.view.revision)) return;
    const change = this.#deliver(action, fields, this.view.revision, onTaken);
    this.#changed = change.catch(() => {});
    await change;
  }

  /** Wait until no change is on its way. */
  async settled() {
    for (let last; last !== this.#changed; ) {
      last = this.#changed;
      await last;
    }
  }

  /**
   * @param {string} action
   * @param {object} fields
   * @param {number} revision
   * @param {() => void} [onTaken]
   */
  async #deliver(action, fields, revision, onTaken) {
    this.#changing.add(revision);
    this.#onTrouble("request", false);
    let overdue = 0;
    try {
      const { revision: changed = revision + 1 } = await this.ask(action, { ...fields, revision });
      onTaken?.();
      overdue = setTimeout(this.#reconnect, VIEW_OVERDUE_MS);
      await this.until((view) => view.revision >= changed);
    } finally {
      clearTimeout(overdue);
      this.#changing.delete(revision);
      this.#onTrouble("request", false);
    }
  }
}
