// The part of the form that says who plays: you, and a friend or a bot in each other seat.

/** @import { Game, Habits } from "./lobby-types.js" */

import { element, fill } from "./dom.js";
import { recall } from "./memory.js";

export const BOT_NAMES = "Ada Bruno Cleo Dev Edith Felix Greta Hugo Iris Jonas Kiko Lena".split(
  " ",
);
const NAME_LENGTH = 24;
const HUMAN = "human";

export class SeatFields {
  #list = element("div");
  #note = element("p", { className: "aside" }, "You get one link, which invites all your friends.");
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
    const typed = seats.map(({ name }) =>
      name.hidden || seats.length === 1 ? "" : name.value.trim(),
    );
    const isTaken = (/** @type {string} */ bot) =>
      typed.some((name) => name.toLowerCase() === bot.toLowerCase());
    const spare = BOT_NAMES.slice(seats.length - 1).find((bot) => !isTaken(bot)) ?? "";
    const names = typed.map((name, seat) => {
      if (name || seats[seat].who.value === HUMAN) return name;
      return isTaken(botName(seat)) ? spare : botName(seat);
    });
    const players = seats.map(({ who }) => who.value);
    return { seats: players, names, invite: players.lastIndexOf(HUMAN) > 0 };
  }

  /**
   * @param {Game} game
   * @param {number} seat
   */
  #controls({ opponents, teams, usual_bot, usual_partner }, seat) {
    const bots = opponents.map(([bot, level]) => new Option(`${level} bot`, bot));
    const who = element("select", {}, new Option("A friend", HUMAN), ...bots);
    who.value = seat === 0 ? HUMAN : (this.#habits.seats?.[seat] ?? "");
    const isPartner = teams?.some((team) => team.includes(0) && team.includes(seat));
    who.value ||= isPartner ? usual_partner : usual_bot;
    const name = element("input", { maxLength: NAME_LENGTH, autocomplete: "off" });
    const suggest = () => {
      name.placeholder = seat === 0 ? "Your name" : botName(seat);
      name.hidden = seat > 0 && who.value === HUMAN; // a friend gives their own
    };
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
