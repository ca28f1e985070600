// Shows a seat's views at a pace that a player can follow. The moments that a move passed through,
// such as a full trick, come before its view, and later views queue behind them.

/** @import { Frame, Moment, View } from "./types.js" */

const BEAT = 1.5; // how long a moment is held, as a multiple of the time that a bot takes
const CATCHING_UP = 0.5; // the same, for a view that a later one has overtaken
const MOST_BEHIND = 60; // frames; a player who is further behind skips to the present

export class Playback {
  /** @type {Frame | undefined} What is shown now. */
  frame;
  /** @type {Frame | undefined} The latest moment, which the player may look at again. */
  lastMoment;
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

  /** @param {View} view */
  add(view) {
    const before = this.#latest;
    this.#latest = view;
    if (view.revision === before?.revision) {
      // No move was made, so this takes the place of the view before it.
      if (this.#queue.length > 0) this.#queue.splice(-1, 1, view);
      else this.#show(view);
      return;
    }
    const isOnward = before && view.made > before.made && this.#queue.length < MOST_BEHIND;
    if (!isOnward) [this.#queue, this.lastMoment] = [[], undefined];
    const isBusy = this.#queue.length > 0;
    // Someone who has just arrived is shown only a moment that they could have been reading.
    const moments = view.moments.filter(
      ({ wait }) => isOnward || (!before && wait && !view.outcome),
    );
    this.#queue.push(...moments.map((moment) => this.#frameOf(view, moment, before)), view);
    if (!isBusy) this.goOn();
  }

  /** Show the next frame, if there is one. */
  goOn() {
    clearTimeout(this.#timer);
    const next = this.#queue.shift();
    if (!next) return;
    // A hand's last trick is worth another look, more than the summary that follows it.
    const isAfterBeat =
      this.lastMoment?.revision === next.revision && !this.lastMoment.moment?.wait;
    if (next.moment && !(next.moment.wait && isAfterBeat)) this.lastMoment = next;
    if (this.#queue.length === 0) return this.#show(next);
    this.#show({ ...next, moves: [], early: [] });
    if (next.moment?.wait) return;
    const seconds = next.pace * (next.moment ? BEAT : CATCHING_UP);
    this.#timer = setTimeout(() => this.goOn(), 1000 * seconds);
  }

  /** Cut short whatever is held only for a beat. */
  hurry() {
    if (!this.frame?.moment?.wait) this.goOn();
  }

  /** Show the latest moment again, until the player goes on. */
  lookBack() {
    const last = this.lastMoment;
    if (!last?.moment || !this.frame) return;
    this.#queue.unshift(this.frame);
    this.#queue.unshift({ ...last, moment: { ...last.moment, wait: true } });
    this.goOn();
  }

  /** @param {Frame} frame */
  #show(frame) {
    this.frame = frame;
    this.#draw(frame);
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
