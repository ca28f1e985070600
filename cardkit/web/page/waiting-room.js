// Where friends take their seats before the first deal.

/** @import { Chat } from "./chat.js" */
/** @import { Game } from "./lobby-types.js" */
/** @import { Seat } from "./seat.js" */
/** @import { View } from "./types.js" */

import { askFirst, button, element, fill, replace } from "./dom.js";
import { invitationOf, showInvitation } from "./invitation.js";
import { keep, noteJoined, randomText, recall } from "./memory.js";
import { showRules } from "./menu.js";
import { BOT_NAMES } from "./opponents.js";
import { askName, nameBox } from "./people.js";
import { ask } from "./server.js";
import { listed, seatName, sentence } from "./words.js";

export class WaitingRoom {
  root = element("div", { className: "lobby" });
  /** Where to say that the connection is lost. */
  line = element("p", { className: "line", role: "status" });
  #seats = element("div");
  #next = element("div");
  #links = element("div");
  #problem = element("p", { className: "problem", role: "alert" });
  #bot = element("select", { ariaLabel: "Bots for the empty seats" });
  #name;
  #seat;

  /**
   * @param {Seat} seat
   * @param {Chat} chat
   * @param {View} view The first.
   */
  constructor(seat, chat, view) {
    const isGuest = view.seat === null;
    this.#seat = seat;
    this.#name = nameBox(view);
    this.#name.onkeydown = ({ key }) => {
      if (key === "Enter" && seat.view?.open.length) this.#join(seat.view.open[0]);
    };
    const rules = button("Rules", () => this.#trying(() => showRules(view)));
    const sheet = element(
      "main",
      { className: "sheet waiting-room" },
      element("header", {}, element("h1", {}, view.title), rules),
      this.line,
      this.#links,
      isGuest && element("p", {}, "You are invited. Give your name, and take a seat."),
      isGuest && this.#name,
      this.#seats,
      this.#problem,
      this.#next,
      !isGuest && chat.root,
    );
    fill(this.root, sheet);
    if (view.seat === view.host) this.#trying(() => this.#prepareHost(view));
  }

  /** @param {View} view */
  show(view) {
    const rows = view.seats.map((_, seat) => this.#row(view, seat));
    replace(this.#seats, element("ol", { className: "places", ariaLabel: "Seats" }, ...rows));
    this.#bot.hidden = view.open.length === 0;
    replace(this.#next, view.seat === view.host ? this.#hostsPart(view) : this.#guestsPart(view));
  }

  /** @param {View} view */
  async #prepareHost({ game: name, options }) {
    const purpose = "Send this one link to all your friends.";
    fill(this.#links, invitationOf(await this.#seat.ask("links"), purpose));
    /** @type {Game} */
    const { opponents, usual_bot } = await ask("describe", { game: name, options });
    fill(this.#bot, ...opponents.map(([bot, level]) => new Option(`${level} bots`, bot)));
    this.#bot.value = usual_bot;
  }

  /**
   * @param {View} view
   * @param {number} seat
   */
  #row(view, seat) {
    const isOpen = view.open.includes(seat);
    const partners = (view.teams?.find((team) => team.includes(seat)) ?? [])
      .filter((other) => other !== seat && !view.open.includes(other))
      .map((other) => seatName(view, other));
    const facts = [
      seat === view.seat && "you",
      seat === view.host && "host",
      !view.people.includes(seat) && `${view.levels[seat].toLowerCase()} bot`,
      view.people.includes(seat) && !isOpen && !view.present.includes(seat) && "away",
      partners.length > 0 && `with ${listed(partners)}`,
    ];
    return element(
      "li",
      { className: isOpen ? "open" : "" },
      element("strong", {}, isOpen ? "Empty seat" : seatName(view, seat)),
      element("small", {}, facts.filter(Boolean).join(" · ")),
      isOpen &&
        view.seat === null &&
        button("Sit here", () => this.#join(seat), { className: "primary" }),
      seat === view.seat && button("Rename", () => askName(this.#seat, view)),
    );
  }

  /** @param {View} view */
  #hostsPart(view) {
    const start = () =>
      this.#trying(() =>
        this.#seat.ask("start", { bot: this.#bot.value || undefined, names: BOT_NAMES }),
      );
    const close = () =>
      askFirst("Close the table?", "No game will be played at it.", "Close it", () =>
        this.#seat.request("close"),
      );
    const text = view.open.length > 0 ? "Deal, with bots in the empty seats" : "Deal";
    return element(
      "div",
      { className: "buttons" },
      button(text, start, { className: view.open.length > 0 ? "" : "primary" }),
      view.open.length > 0 && this.#bot,
      button("Seats’ own links", () => showInvitation(this.#seat, this.#seat.view ?? view), {
        className: "quiet",
      }),
      button("Close the table", close, { className: "quiet" }),
    );
  }

  /** @param {View} view */
  #guestsPart(view) {
    const leave = () =>
      this.#trying(async () => {
        await this.#seat.ask("leave");
        location.hash = "";
      });
    if (view.seat === null) {
      const text = "Every seat is taken. Stay here, and you can watch the game.";
      return view.open.length > 0 ? undefined : element("p", { role: "status" }, text);
    }
    const status = element("span", { role: "status" }, `${seatName(view, view.host)} will deal.`);
    return element("p", { className: "one-line" }, status, button("Give up my seat", leave));
  }

  /** @param {number} seat */
  #join(seat) {
    if (!this.#name.reportValidity()) return;
    const [name, invitation] = [this.#name.value.trim(), this.#seat.key];
    this.#trying(async () => {
      // The secret is kept until the answer comes, so that asking again cannot take a second seat.
      const secret = recall(`joining ${invitation}`) ?? randomText();
      keep(`joining ${invitation}`, secret);
      const { key } = await this.#seat.ask("join", { name, seat, secret });
      keep(`joining ${invitation}`, null);
      keep("name", name);
      noteJoined(invitation, key);
      location.replace(`#seat/${key}`);
    });
  }

  /** @param {() => Promise<unknown>} work */
  async #trying(work) {
    try {
      fill(this.#problem);
      await work();
    } catch (error) {
      fill(this.#problem, sentence(error));
    }
  }
}
