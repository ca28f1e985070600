// A table's menu: everything that is needed too seldom for the toolbar.

/** @import { Setting } from "./settings.js" */
/** @import { TableScreen } from "./table.js" */
/** @import { View } from "./types.js" */

import { askFirst, button, element, openDialog } from "./dom.js";
import { choiceFor } from "./offers.js";
import { settingRow } from "./options.js";
import { isAlone, peopleItems } from "./people.js";
import { ask } from "./server.js";
import { isOn, turn } from "./settings.js";
import { rulesText, SAFE_MOVES, settingsText } from "./setup.js";

/** @typedef {[string, () => unknown] | false | undefined} Item */

const KEYS =
  "Tab goes to the next card that can move, and the arrows to any card. Enter plays or raises " +
  "it, and Escape puts it down. Ctrl+Z undoes. Point at a tool to see its key.";

/**
 * @param {TableScreen} table
 * @param {View} view
 */
export function showMenu(table, view) {
  const { advice, record } = table;
  const isSolo = view.seats.length === 1;
  const isMyTurn = view.moves.length > 0;
  const hasSolver = view.hints.includes("solver");
  const restart = () =>
    askFirst("Restart this deal?", "All your moves will be taken back.", "Restart", () =>
      table.act("rewind", { made: 0 }),
    );
  /** @type {Item[]} */
  const items = [
    !isSolo && isAlone(view) && ["New game", () => table.newGame()],
    isAlone(view) && view.can_undo && ["Restart", restart],
    ["Rules", () => table.trying(() => showRules(view))],
    record && ["Your wins", () => record.show(view)],
    hasSolver &&
      isMyTurn &&
      view.hints[0] !== "solver" && [
        "Hint that looks at the hidden cards",
        () => advice.hint("solver"),
      ],
    hasSolver && isMyTurn && ["Finish it for me", () => advice.finish()],
    hasSolver && view.made > 0 && ["Review my moves", () => advice.review()],
    isMyTurn && ["List every move", () => showEveryMove(table, view)],
    ["About this deal", () => showDeal(table, view)],
    ...peopleItems(table.seat, view),
  ];
  const buttons = items.flatMap((item) => {
    if (!item) return [];
    return button(item[0], () => {
      dialog.close();
      item[1]();
    });
  });

  /**
   * @param {string} text
   * @param {Setting} name
   */
  const setting = (text, name, on = isOn(name)) =>
    switchFor(text, on, (on) => {
      turn(name, on);
      table.redraw();
    });
  const dialog = openDialog(
    "Menu",
    element("div", { className: "menu" }, ...buttons),
    view.piles.some(({ role, seat }) => role === "hand" && seat === view.seat) &&
      sorting(table, view),
    view.is_patience &&
      switchFor(SAFE_MOVES, view.safe_moves, (on) => {
        turn("safe moves", on);
        table.act("safe_moves", { on });
      }),
    isSolo && !table.board.isRound && setting("Show the clock", "clock"),
    !isSolo && view.seat !== null && setting("Play a sound when it is my turn", "sound"),
    setting("Show the log of moves", "log", table.isLogShown),
    element("p", { className: "aside keys" }, KEYS),
  );
}

/**
 * @param {TableScreen} table
 * @param {View} view
 */
function sorting({ seat }, { order }) {
  const ways = { "": "The game’s way", suit: "By suit", rank: "By rank" };
  const labels = Object.entries(ways).map(([by, words]) => {
    const onchange = () => seat.request("sort", { by });
    const radio = element("input", {
      type: "radio",
      name: "order",
      checked: by === order,
      onchange,
    });
    return element("label", {}, radio, words);
  });
  const group = { className: "segments", role: "radiogroup", ariaLabel: "Sort my hand" };
  return settingRow("Sort my hand", "", element("div", group, ...labels));
}

/**
 * @param {string} text
 * @param {boolean} checked
 * @param {(on: boolean) => unknown} change
 */
function switchFor(text, checked, change) {
  const box = element("input", { type: "checkbox", checked });
  box.onchange = () => change(box.checked);
  return element("label", { className: "switch" }, box, text);
}

/** @param {View} view */
export async function showRules({ game: name, options, title }) {
  const game = await ask("describe", { game: name, options });
  openDialog(title, ...rulesText(game), settingsText(game));
}

/**
 * Say how to get this deal again, and where its game is saved.
 * @param {TableScreen} table
 * @param {View} view
 */
function showDeal({ name }, { deal, number, code }) {
  const way = code
    ? `Its code is ${code}. To play it again, choose “From a deal code” when you set a game up.`
    : deal === "numbered" && number
      ? `It is deal ${number}. To play it again, choose “A numbered deal” when you set a game up.`
      : "When the game is over, you will find a code here that deals the same cards again.";
  const file = element("p", { className: "aside" }, `The server saves this game as ${name}.json.`);
  openDialog("About this deal", element("p", {}, way), file);
}

/**
 * @param {TableScreen} table
 * @param {View} view
 */
function showEveryMove({ chooser }, view) {
  const controls = view.moves.map((move) => {
    if (move.cards) return element("p", {}, `Raise cards in your hand to ${move.cards.word} them.`);
    const control = chooser.choices.control(choiceFor(view, move, (text) => chooser.press(text)));
    control.addEventListener(move.amount ? "submit" : "click", () => dialog.close());
    return control;
  });
  const dialog = openDialog("Every move", element("div", { className: "choices" }, ...controls));
}
