// The part of the form that says who plays: you, and a friend or a bot in each other seat.

/** @import { Game, Habits } from "./lobby-types.js" */

import { element, fill } from "./dom.js";
import { recall } from "./memory.js";
import { NAME_LENGTH } from "./seats.js";

const BOT_NAMES = "Ada Bruno Cleo Dev Edith Felix Greta Hugo Iris Jonas Kiko".split(" ");
const HUMAN = "human";

export class SeatFields {
  #list = element("div");
  #note = element("p", { className: "aside" }, "Each friend gets a link to their seat.");
  root = element("fieldset", {}, element("legend", {}, "Players"), this.#list, this.#note);
  /** @type {{who: HTMLSelectElement, name: HTMLInputElement}[]} Kept even if the table shrinks. */
  #seats = [];
  #players = 0;
  #habits;

  /** @param {Habits} habits */
  constructor(habits) {
    this.#habits = habits;
  }

  /**
   * Show as many seats as the game has, keeping what was chosen for them.
   * @param {Game} game
   */
  fit(game) {
    if (game.players === this.#players) return;
    this.#players = game.players;
    const partners = game.teams?.find((team) => team.includes(0)) ?? [];
    const rows = Array.from({ length: game.players }, (_, seat) => {
      this.#seats[seat] ??= this.#controls(game, seat);
      const { who, name } = this.#seats[seat];
      const place = seat === 0 ? "You" : partners.includes(seat) ? "Partner" : `Seat ${seat}`;
      who.ariaLabel = place;
      name.ariaLabel = seat === 0 ? "Your name" : `Name of ${place.toLowerCase()}`;
      const cells = [element("b", {}, place), seat > 0 && who, name];
      return element("div", { className: "seat-row" }, ...cells);
    });
    fill(this.#list, ...rows);
    this.root.hidden = game.players === 1;
  }

  chosen() {
    const seats = this.#seats.slice(0, this.#players);
    return {
      seats: seats.map(({ who }) => who.value),
      names: seats.map(({ who, name }, seat) =>
        this.#players === 1 ? "" : name.value.trim() || (who.value === HUMAN ? "" : botName(seat)),
      ),
    };
  }

  /**
   * @param {Game} game
   * @param {number} seat
   */
  #controls({ opponents, usual_bot }, seat) {
    const bots = opponents.map(([bot, level]) => new Option(`${level} bot`, bot));
    const who = element("select", {}, new Option("A friend", HUMAN), ...bots);
    who.value = seat === 0 ? HUMAN : (this.#habits.seats?.[seat] ?? "");
    who.value ||= usual_bot;
    const name = element("input", { maxLength: NAME_LENGTH, autocomplete: "off" });
    const suggest = () => {
      name.placeholder = seat === 0 ? "Your name" : who.value === HUMAN ? "Name" : botName(seat);
    };
    // Only what was typed is kept, so that a bot's name does not pass to a friend in its seat.
    const last = seat === 0 ? recall("name") : this.#habits.names?.[seat];
    name.value = last && last !== botName(seat) ? last : "";
    who.onchange = suggest;
    suggest();
    return { who, name };
  }
}

/** @param {number} seat */
function botName(seat) {
  return BOT_NAMES[seat - 1];
}
