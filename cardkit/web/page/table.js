// The screen for one seat: the toolbar, the seats, the board, the moves and the news.

/** @import { Game, Hint, Review, View } from "./types.js" */

import { followArrow } from "./arrows.js";
import { bannerFor } from "./banners.js";
import { Board } from "./board.js";
import { Chooser } from "./chooser.js";
import { button, element, fill, openDialog } from "./dom.js";
import { forget, invitations, keepInvitations, remember } from "./memory.js";
import { showMenu } from "./menu.js";
import { Seat } from "./seat.js";
import { friendsOf, seatBadges, showInvitations } from "./seats.js";
import { ask } from "./server.js";
import { Talk } from "./talk.js";
import { readable, seatName, sentence, title } from "./words.js";

export class TableScreen {
  /** @type {Game | undefined} */
  game;
  talk = new Talk();
  #seats = element("ol", { className: "seats", ariaLabel: "Seats" });
  #board = new Board((seat) => this.#seats.querySelector(`[value="${seat}"]`) ?? undefined);
  chooser = new Chooser(this.#board, (action, move) => this.act(action, { move }));
  #heading = element("h1");
  #banner = element("div", { className: "banner-place", role: "alert" });
  #bannerText = "";
  #progress = element("progress", { ariaLabel: "The review's progress" });
  #undo = button("Undo", () => this.act("undo"), { ariaKeyShortcuts: "U" });
  #redo = button("Redo", () => this.act("redo"), { ariaKeyShortcuts: "R" });
  #hint = button("Hint", () => this.hint(this.seat.view?.hints[0]), { ariaKeyShortcuts: "H" });
  #root = element("div", { className: "table" });
  #signal;

  /**
   * @param {string} key
   * @param {AbortSignal} signal Aborts when the player leaves this screen.
   */
  constructor(key, signal) {
    this.key = key;
    this.seat = new Seat(key, signal);
    this.#signal = signal;
  }

  open() {
    const home = element("a", { href: "#", className: "home", ariaLabel: "All games" }, "‹");
    const menu = button("Menu", () => this.seat.view && showMenu(this, this.seat.view));
    const tools = element("nav", { className: "tools" }, this.#undo, this.#redo, this.#hint, menu);
    const { captions, status, news } = this.talk;
    fill(
      this.#root,
      element("header", {}, home, this.#heading, tools),
      this.#seats,
      element("main", {}, this.#board.root, this.#banner),
      element("footer", {}, captions, status, this.chooser.root),
      news,
    );
    fill(document.body, this.#root);
    this.talk.say("Connecting…");
    addEventListener("keydown", (event) => this.#onKey(event), { signal: this.#signal });
    this.seat.follow({
      onView: (view) => this.#show(view),
      onDrop: () => this.talk.disconnect(),
      onRefusal: (refusal) => this.#showRefusal(refusal),
    });
  }

  /**
   * Ask for a change to the table, and say why if it is refused.
   * @param {string} action
   * @param {object} fields
   */
  async act(action, fields = {}) {
    await this.#trying(() => this.seat.change(action, fields));
  }

  /** @param {string | undefined} by A bot's name, or "solver". */
  async hint(by) {
    const revision = this.seat.view?.revision;
    this.talk.say("Thinking…");
    await this.#trying(async () => {
      /** @type {Hint} */
      const { move, text } = await this.seat.ask("hint", { by });
      if (!this.seat.view || this.seat.view.revision !== revision) return;
      this.talk.say(readable(this.seat.view, text));
      this.chooser.showHint(move);
    });
  }

  /** Move to a new table with the same players. Everyone's secret opens their seat there too. */
  async newGame() {
    this.talk.say("Dealing…");
    await this.#trying(async () => {
      const { table } = await this.seat.ask("again");
      const moved = (/** @type {string} */ key) => `${table}.${key.split(".")[1]}`;
      const keys = invitations(this.key)?.map((key) => key && moved(key));
      if (keys) keepInvitations(moved(this.key), keys);
      location.hash = `seat/${moved(this.key)}`;
    });
  }

  async review() {
    const waiting = element("p", {}, "The solver is going through your moves…");
    const report = element("div", { role: "status" }, waiting, this.#progress);
    const dialog = openDialog("Review", report);
    try {
      /** @type {Review} */
      const { text, rewind_to: made } = await this.seat.ask("review");
      const rewind = () => {
        dialog.close();
        this.act("rewind", { made });
      };
      fill(
        report,
        this.seat.view && element("p", { className: "rule" }, readable(this.seat.view, text)),
        made !== null && button(`Go back to before move ${made + 1}`, rewind),
      );
    } catch (error) {
      fill(report, element("p", { className: "problem" }, sentence(error)));
    }
  }

  /** @param {() => Promise<void>} work */
  async #trying(work) {
    try {
      await work();
    } catch (error) {
      const { view } = this.seat;
      this.talk.complain(view ? readable(view, sentence(error)) : sentence(error));
    }
  }

  /** @param {View} view */
  #show(view) {
    const before = this.#board.view;
    const isMyTurn = view.to_move === view.seat;
    const isShared = view.seats.length > 1;
    document.title = `${isShared && isMyTurn ? "Your turn · " : ""}${title(view.game)} · cardkit`;
    this.#root.classList.toggle("shared", isShared);
    this.#root.classList.toggle("over", view.outcome !== null);
    fill(this.#heading, title(view.game), element("small", {}, dealText(view)));
    fill(this.#seats, ...(isShared ? seatBadges(view) : []));
    const hasFriends = friendsOf(view).length > 0;
    Object.assign(this.#undo, { hidden: hasFriends, disabled: hasFriends || !view.can_undo });
    Object.assign(this.#redo, { hidden: hasFriends, disabled: hasFriends || !view.can_redo });
    this.#hint.disabled = !isMyTurn || view.hints.length === 0;
    if (view.progress === null) this.#progress.removeAttribute("value");
    else this.#progress.value = view.progress;
    this.#root.dataset.made = String(view.made);
    this.talk.show(view);
    this.#showBanner(view);
    this.#board.show(view);
    if (view.revision !== before?.revision) this.chooser.showHint(null);
    if (!before) this.#arrive(view);

    const friends = friendsOf(view).map((seat) => seatName(view, seat));
    if (view.outcome) forget(this.key);
    else remember({ key: this.key, game: view.game, made: view.made, friends, seen: Date.now() });
  }

  /** @param {View} view */
  async #arrive(view) {
    const keys = invitations(this.key);
    const isWaiting = friendsOf(view).some((seat) => !view.present.includes(seat));
    if (keys && isWaiting && view.made === 0) showInvitations(view, keys);
    await this.#trying(async () => {
      this.game = await ask("describe", { game: view.game, options: view.options });
      if (this.seat.view) this.#showBanner(this.seat.view);
    });
  }

  /** @param {View} view */
  #showBanner(view) {
    const banner = bannerFor(view, this.key.split(".")[0], {
      act: (action) => this.act(action),
      newGame: () => this.newGame(),
      review: this.game?.is_patience ? () => this.review() : undefined,
    });
    // A banner that has not changed stays, so that it keeps the focus and is not read out again.
    const text = banner?.textContent ?? "";
    if (text !== this.#bannerText) fill(this.#banner, banner);
    this.#bannerText = text;
  }

  /** @param {Error} refusal */
  #showRefusal(refusal) {
    const sheet = element(
      "main",
      { className: "sheet", role: "alert" },
      element("h2", {}, "This link does not open a table"),
      element("p", {}, sentence(refusal)),
      element("a", { href: "#" }, "All games"),
    );
    fill(document.body, element("div", { className: "lobby" }, sheet));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isTyping = event.target instanceof HTMLInputElement;
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (isTyping || hasModifier || document.querySelector("dialog")) return;
    if (event.key === "Escape") this.chooser.clear();
    const tools = [this.#undo, this.#redo, this.#hint];
    tools.find((tool) => tool.ariaKeyShortcuts === event.key.toUpperCase())?.click();
    followArrow(this.#board, event);
  }
}

/**
 * Say how the deal was picked. Friends are told that the host chose it, but not which it is.
 * @param {View} view
 */
function dealText(view) {
  if (view.deal === "shuffled") return "";
  if (view.deal === "winnable") return "a winnable deal";
  if (friendsOf(view).length > 0) return "The host chose this deal";
  return `${view.deal === "seed" ? "seed" : "deal"} ${view.number}`;
}
