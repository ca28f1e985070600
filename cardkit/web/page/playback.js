// Shows a seat's views at a pace that a player can follow. The moments that a move passed through,
// such as a full trick, come before its view, and later views queue behind them.

/** @import { Frame, Moment, View } from "./types.js" */

import { clamp } from "./spreads.js";

const BEAT = 1.5; // how long a moment is held, as a multiple of the time that a bot takes
const CATCHING_UP = 0.5; // the same, for a view that a later one has overtaken
const MOST_BEHIND = 60; // frames; a player who is further behind skips to the present

export class Playback {
  /** @type {Frame | undefined} How far play has been shown. */
  #present;
  /** @type {{frames: Frame[], at: number} | undefined} What the player is looking back through. */
  #past;
  /** @type {View | undefined} */
  #latest;
  /** @type {Frame[]} */
  #queue = [];
  #timer = 0;
  #draw;

  /** @param {(frame: Frame) => void} draw */
  constructor(draw) {
    this.#draw = draw;
  }

  /** What is shown now. */
  get frame() {
    return this.#past ? this.#past.frames[this.#past.at] : this.#present;
  }

  /** @param {View} view */
  add(view) {
    const before = this.#latest;
    this.#latest = view;
    if (view.made === before?.made && view.stopped?.seat === before.stopped?.seat) {
      // No move was made, so this takes the place of the view before it.
      if (this.#queue.length > 0) this.#queue.splice(-1, 1, view);
      else this.#show(view);
      return;
    }
    const isOnward = before && view.made > before.made && this.#queue.length < MOST_BEHIND;
    if (!isOnward) [this.#queue, this.#past] = [[], undefined];
    const isBusy = this.#queue.length > 0;
    // Someone who has just arrived is shown only a moment that they could have been reading.
    const moments = view.moments.filter(
      ({ wait }) => isOnward || (!before && wait && !view.outcome),
    );
    this.#queue.push(...moments.map((moment) => this.#frameOf(view, moment, before)), view);
    if (!isBusy) this.#next();
  }

  /** Come back from looking back, or else show the next frame. */
  goOn() {
    if (!this.#past || !this.#present) return this.#next();
    this.#past = undefined;
    this.#draw(this.#present);
  }

  #next() {
    clearTimeout(this.#timer);
    const next = this.#queue.shift();
    if (!next) return;
    if (this.#queue.length === 0) return this.#show(next);
    this.#show({ ...next, moves: [], early: [] });
    if (next.moment?.wait) return;
    const seconds = next.pace * (next.moment ? BEAT : CATCHING_UP);
    this.#timer = setTimeout(() => this.#next(), 1000 * seconds);
  }

  /** Cut short whatever is held only for a beat. */
  hurry() {
    if (!this.frame?.moment?.wait) this.goOn();
  }

  /**
   * Show earlier moments until the player goes on, starting with the latest that is not on show.
   * @param {Moment[]} moments The oldest first.
   */
  lookBack(moments) {
    const view = this.#latest;
    if (!view || moments.length === 0) return;
    const frames = moments.map((moment, at) => {
      const past = { hand: moment.hand ?? 0, at, of: moments.length };
      const frame = { ...this.#frameOf(view, moment, view), moves: [], early: [] };
      return { ...frame, moment: { text: moment.text, wait: true, endsHand: false, past } };
    });
    const shown = moments.findLastIndex(({ text }) => text === this.#present?.moment?.text);
    this.#past = { frames, at: shown < 0 ? frames.length : shown };
    this.stepBy(-1);
  }

  /** @param {number} steps How far to go in a look back. Earlier is negative. */
  stepBy(steps) {
    const past = this.#past;
    if (!past) return;
    past.at = clamp(0, past.at + steps, past.frames.length - 1);
    this.#draw(past.frames[past.at]);
  }

  /** @param {Frame} frame */
  #show(frame) {
    this.#present = frame;
    if (!this.#past) this.#draw(frame);
  }

  /**
   * @param {View} view
   * @param {Moment} moment
   * @param {View | undefined} before
   * @returns {Frame}
   */
  #frameOf(view, moment, before) {
    const { piles, captions, notes, text, wait } = moment;
    const scores = moment.scores ?? (moment.wait ? view : before)?.scores ?? null;
    const endsHand = (scores?.hands.length ?? 0) > (before?.scores?.hands.length ?? 0);
    const unsaid = { to_move: null, chosen: null, ready: [], hopeless: null, outcome: null };
    return { ...view, ...unsaid, piles, captions, notes, scores, moment: { text, wait, endsHand } };
  }
}
