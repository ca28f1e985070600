// The bar of a table: the game's title, the count of moves and the clock, and the tools.

/** @import { TableScreen } from "./table.js" */
/** @import { Frame, View } from "./types.js" */

import { button, element, fill, shape } from "./dom.js";
import { showMenu } from "./menu.js";
import { cardsWithRules, showCards } from "./own-cards.js";
import { isAlone } from "./people.js";
import { showScoreSheet } from "./scores.js";
import { isOn } from "./settings.js";
import { counted } from "./words.js";

/** Each is drawn with a line, in a square of 24. */
const ICONS = {
  "New game": "M12 5V19M5 12H19",
  Undo: "M9 5L4 10L9 15M4 10H14A5 5 0 0 1 14 20H11",
  Redo: "M15 5L20 10L15 15M20 10H10A5 5 0 0 0 10 20H13",
  Hint: "M9 17C9 14 6 13 6 9A6 6 0 0 1 18 9C18 13 15 14 15 17ZM10 21H14",
  "Look back": "M2 12Q12 0 22 12Q12 24 2 12ZM12 9.5A2.5 2.5 0 1 0 12.01 9.5",
  Cards: "M4 3H15V18H4ZM8 21H20V7M7 8H12M7 12H12",
  Chat: "M4 4H20V16H11L6 21V16H4Z",
  Scores: "M5 20V12M12 20V4M19 20V9",
  Menu: "M4 6H20M4 12H20M4 18H20",
};

export class Toolbar {
  #title = element("h1");
  #count = element("span");
  #clock = element("span", { role: "timer" });
  header = element(
    "header",
    {},
    element("a", { href: "#", className: "home", ariaLabel: "All games" }, "‹"),
    this.#title,
    element("p", { className: "count" }, this.#count, this.#clock),
  );
  root = element("nav", { className: "tools" });
  #tools;
  #table;

  /** @param {TableScreen} table */
  constructor(table) {
    this.#table = table;
    const { seat, playback } = table;
    this.#tools = {
      again: tool("New game", () => table.newGame(), "N"),
      undo: tool("Undo", () => table.step("undo"), "U"),
      redo: tool("Redo", () => table.step("redo"), "R"),
      hint: tool("Hint", () => table.advice.hint(), "H"),
      back: tool("Look back", () => table.lookBack(), "L"),
      scores: tool("Scores", () => playback.frame && showScoreSheet(playback.frame), "S"),
      cards: tool("Cards", () => showCards(playback.frame?.piles ?? []), "D"),
      chat: tool("Chat", () => table.chat.open(), "C"),
      menu: tool("Menu", () => seat.view && showMenu(table, seat.view), "M"),
    };
  }

  /**
   * Press the tool that has a key, and return whether one does.
   * @param {string} key
   */
  press(key) {
    const tool = Object.values(this.#tools).find((tool) => tool.dataset.key === key.toUpperCase());
    if (tool?.hidden === false) tool.click();
    return tool?.hidden === false;
  }

  /** @param {Frame} frame */
  show(frame) {
    const { again, undo, redo, hint, back, scores, cards, chat } = this.#tools;
    const { board } = this.#table;
    const isSolo = frame.seats.length === 1;
    const mayUndo = isAlone(frame);
    if (this.root.childElementCount === 0) {
      fill(this.root, ...Object.values(this.#tools));
      cards.hidden = true;
    }
    fill(this.#title, frame.title, element("small", {}, dealText(frame)));
    again.hidden = !isSolo;
    Object.assign(undo, { hidden: !mayUndo, disabled: !frame.can_undo });
    Object.assign(redo, {
      hidden: !mayUndo || (board.isRound && !frame.can_redo),
      disabled: !frame.can_redo,
    });
    Object.assign(hint, {
      hidden: frame.hints.length === 0,
      disabled: frame.moves.length + frame.early.length === 0,
    });
    Object.assign(back, {
      hidden: !board.isRound || frame.seat === null,
      disabled: !frame.can_look_back,
    });
    chat.hidden = frame.people.length < 2;
    cards.hidden &&= cardsWithRules(frame.piles).length === 0;
    scores.hidden = !frame.scores;
    const score = frame.scores && `${frame.scores.label}: ${frame.scores.totals[0]}`;
    this.#count.textContent =
      isSolo && !board.isRound ? (score ?? counted(frame.made, "move")) : "";
    this.showTime();
  }

  showTime() {
    const { record, board } = this.#table;
    this.#clock.textContent = record && !board.isRound && isOn("clock") ? record.time : "";
  }
}

/**
 * @param {keyof typeof ICONS} name
 * @param {() => unknown} action
 * @param {string} key
 */
function tool(name, action, key) {
  const made = button(name, action, { ariaKeyShortcuts: key, title: `Key: ${key}` });
  made.dataset.key = key;
  made.prepend(
    shape(
      "svg",
      { viewBox: "0 0 24 24", "aria-hidden": "true" },
      shape("path", { d: ICONS[name] }),
    ),
  );
  return made;
}

/**
 * Say who watches, or how the deal was picked.
 * Friends are told that the host chose it, but not which it is.
 * @param {View} view
 */
function dealText(view) {
  if (view.seat === null) return "You are watching";
  if (view.deal === "shuffled") return view.watchers > 0 ? `${view.watchers} watching` : "";
  if (view.deal === "winnable") return "A winnable deal";
  if (!isAlone(view)) return "The host chose this deal";
  return view.deal === "numbered" ? `Deal ${view.number}` : "";
}
