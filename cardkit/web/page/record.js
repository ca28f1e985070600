// A lone player's record, kept in this browser: the time that a game has taken, wins and streaks.

/** @import { View } from "./types.js" */

import { element, openDialog } from "./dom.js";
import { keep, recall } from "./memory.js";
import { counted } from "./words.js";

/**
 * @typedef {object} Tally All the games of one kind.
 * @property {number} played
 * @property {number} won
 * @property {number} streak
 * @property {number} longest
 * @property {number | null} fastest In seconds.
 * @property {boolean} isOpen Whether the last game to be started has not been won.
 */

/** @typedef {{table: string, seconds: number, isStarted: boolean, isWon: boolean}} Sitting */

const TABLES_KEPT = 50;

export class PlayerRecord {
  #table;
  #game;

  /**
   * @param {string} table
   * @param {string} game
   */
  constructor(table, game) {
    this.#table = table;
    this.#game = game;
  }

  /** @returns {Sitting} Another tab may have changed it, so it is always read afresh. */
  get #sitting() {
    const fresh = { table: this.#table, seconds: 0, isStarted: false, isWon: false };
    return sittings().find(({ table }) => table === this.#table) ?? fresh;
  }

  set #sitting(sitting) {
    const others = sittings().filter(({ table }) => table !== this.#table);
    keep("sittings", [sitting, ...others].slice(0, TABLES_KEPT));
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
  tick({ made, outcome }) {
    if (made === 0 || outcome || document.hidden) return;
    this.#sitting = { ...this.#sitting, seconds: this.#sitting.seconds + 1 };
  }

  /**
   * Count a game once when it starts, and once when it is won. A lost game may yet be undone and
   * won, so a streak ends only when the next game starts.
   * @param {View} view
   */
  note({ made, outcome, assisted }) {
    if (made > 0 && !this.#sitting.isStarted) {
      const { played, streak, isOpen } = this.#tally;
      this.#tally = {
        ...this.#tally,
        played: played + 1,
        streak: isOpen ? 0 : streak,
        isOpen: true,
      };
      this.#sitting = { ...this.#sitting, isStarted: true };
    }
    if (made > 0 && outcome?.winners.length && !assisted && !this.#sitting.isWon) {
      const [tally, { seconds }] = [this.#tally, this.#sitting];
      const [won, streak] = [tally.won + 1, tally.streak + 1];
      const fastest = Math.min(tally.fastest ?? Infinity, seconds || Infinity);
      const longest = Math.max(tally.longest, streak);
      this.#tally = { ...tally, won, streak, longest, fastest, isOpen: false };
      this.#sitting = { ...this.#sitting, isWon: true };
    }
  }

  /** Say how many games have been won, in a line for a game's ending. */
  summary() {
    const { played, won, streak, isOpen } = this.#tally;
    const run = streak > 1 && !isOpen ? ` That is ${streak} in a row.` : "";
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
        "A game that was finished for you is not counted as a win.",
      ),
    );
  }
}

/** @returns {Sitting[]} */
function sittings() {
  return recall("sittings") ?? [];
}

/** @param {number} seconds */
function clockText(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
