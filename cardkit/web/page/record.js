// A lone player's record, kept in this browser: the time that a game has taken, wins and streaks.

/** @import { View } from "./types.js" */

import { element, openDialog } from "./dom.js";
import { keep, keepAbout, recall, recallAbout, recallAll } from "./memory.js";
import { counted } from "./words.js";

/**
 * @typedef {object} Tally All the games of one kind, under one set of options.
 * @property {number} played
 * @property {number} won
 * @property {number} streak
 * @property {number} longest
 * @property {number | null} fastest In seconds.
 * @property {boolean} isOpen Whether the last game to be started has not been won.
 */

/**
 * Return a game's tallies, each with the options that were changed for it.
 * @param {string} game
 * @returns {(Tally & {options: Record<string, string>})[]}
 */
export function talliesOf(game) {
  return recallAll(`tally ${game}`)
    .filter(([rest]) => rest === "" || rest.startsWith("?"))
    .map(([rest, tally]) => ({ ...tally, options: Object.fromEntries(new URLSearchParams(rest)) }))
    .sort((a, b) => b.played - a.played);
}

export class PlayerRecord {
  #table;
  #game;

  /**
   * @param {string} table
   * @param {View} view
   */
  constructor(table, { game, options }) {
    const query = String(new URLSearchParams(Object.entries(options).sort()));
    this.#table = table;
    this.#game = query ? `${game}?${query}` : game;
  }

  get #sitting() {
    return recallAbout(this.#table);
  }

  /** @returns {Tally} */
  get #tally() {
    const fresh = { played: 0, won: 0, streak: 0, longest: 0, fastest: null, isOpen: false };
    return recall(`tally ${this.#game}`) ?? fresh;
  }

  set #tally(tally) {
    keep(`tally ${this.#game}`, tally);
  }

  get time() {
    return clockText(this.#sitting.seconds);
  }

  /**
   * Count a second, if the player is looking at a game that is under way.
   * @param {View} view
   */
  tick({ outcome }) {
    const { isStarted, seconds } = this.#sitting;
    if (isStarted && !outcome && !document.hidden) keepAbout(this.#table, { seconds: seconds + 1 });
  }

  /**
   * Count the game, since the player has made a move of their own. A lost game may yet be undone
   * and won, so a streak ends only when the next game starts.
   */
  start() {
    if (this.#sitting.isStarted) return;
    const { played, streak, isOpen } = this.#tally;
    this.#tally = { ...this.#tally, played: played + 1, streak: isOpen ? 0 : streak, isOpen: true };
    keepAbout(this.#table, { isStarted: true });
  }

  /**
   * Count a win, once.
   * @param {View} view
   */
  note({ outcome, assisted }) {
    const { isStarted, isWon } = this.#sitting;
    if (isStarted && outcome?.winners.length && !assisted && !isWon) {
      const [tally, { seconds }] = [this.#tally, this.#sitting];
      const [won, streak] = [tally.won + 1, tally.streak + 1];
      const fastest = Math.min(tally.fastest ?? Infinity, seconds || Infinity);
      const longest = Math.max(tally.longest, streak);
      this.#tally = { ...tally, won, streak, longest, fastest, isOpen: false };
      keepAbout(this.#table, { isWon: true });
    }
  }

  /** Say how many games have been won, in a line for a game's ending. */
  summary() {
    const { played, won, streak, isOpen } = this.#tally;
    const run = streak > 1 && !isOpen ? ` That is ${streak} in a row.` : "";
    if (played === 0) return "";
    return `You have won ${won} of ${counted(played, "game")}.${run}`;
  }

  /** @param {View} view */
  show({ outcome }) {
    const { played, won, streak, longest, fastest, isOpen } = this.#tally;
    const figures = {
      Played: played,
      Won: won,
      "Share won": played ? `${Math.round((100 * won) / played)}%` : "–",
      Streak: isOpen && outcome ? 0 : streak,
      "Best streak": longest,
      "Fastest win": fastest ? clockText(fastest) : "–",
    };
    const items = Object.entries(figures).map(([name, figure]) =>
      element("div", {}, element("dt", {}, name), element("dd", {}, String(figure))),
    );
    openDialog(
      "Your wins",
      element("dl", { className: "figures" }, ...items),
      element(
        "p",
        { className: "aside" },
        "Each set of options has its own count. A game that was finished for you is not a win.",
      ),
    );
  }
}

/** @param {number} seconds */
function clockText(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
