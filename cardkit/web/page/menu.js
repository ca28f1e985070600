// A table's menu: everything that is needed too seldom for the toolbar.

/** @import { TableScreen } from "./table.js" */
/** @import { Game, View } from "./types.js" */

import { askFirst, button, element, openDialog } from "./dom.js";
import { invitations } from "./memory.js";
import { friendsOf, showInvitations } from "./seats.js";
import { rulesText, SAFE_MOVES } from "./setup.js";
import { optionTitle, title } from "./words.js";

const KEYS =
  "Tab goes to the next card that can move, and the arrows to any card. " +
  "Enter plays it, and Escape puts it down. U is undo, R is redo and H is a hint.";

/**
 * @param {TableScreen} table
 * @param {View} view
 */
export function showMenu(table, view) {
  const { game } = table;
  const isAlone = friendsOf(view).length === 0;
  const isMyTurn = view.to_move === view.seat;
  const keys = invitations(table.key);

  /**
   * @param {string} text
   * @param {() => unknown} action
   */
  const item = (text, action) =>
    button(text, () => {
      dialog.close();
      action();
    });
  const finish = () => {
    table.talk.say("Looking for a win…");
    table.act("finish");
  };
  const restart = () =>
    askFirst("Restart this deal?", "All your moves will be taken back.", "Restart", () =>
      table.act("rewind", { made: 0 }),
    );
  const safeMoves = element("input", { type: "checkbox", checked: view.safe_moves });
  safeMoves.onchange = () => table.act("safe_moves", { on: safeMoves.checked });

  const items = [
    (isAlone || view.outcome) && item("New game", () => table.newGame()),
    isAlone && view.can_undo && item("Restart", restart),
    keys && item("Invite friends", () => showInvitations(view, keys)),
    ...(isMyTurn ? view.hints : []).map((by) => item(hintText(by), () => table.hint(by))),
    game?.is_patience && isMyTurn && item("Finish it for me", finish),
    game?.is_patience && view.made > 0 && item("Review my moves", () => table.review()),
    isMyTurn && item("List every move", () => showEveryMove(table, view)),
    game && item("Rules", () => openDialog(title(game.name), ...rulesText(game), settings(game))),
    game?.is_patience && element("label", { className: "switch" }, safeMoves, SAFE_MOVES),
  ];
  const dialog = openDialog(
    "Menu",
    element("div", { className: "menu" }, ...items),
    element("p", { className: "aside" }, KEYS),
  );
}

/** @param {string} by */
function hintText(by) {
  if (by === "solver") return "Hint from the solver, which looks at any hidden cards";
  return `Hint from the ${by} bot`;
}

/** @param {Game} game */
function settings({ options }) {
  const text = options.map(({ name, value }) => `${optionTitle(name)}: ${value}`).join(" · ");
  return element("p", { className: "aside" }, text);
}

/**
 * @param {TableScreen} table
 * @param {View} view
 */
function showEveryMove(table, view) {
  const controls = view.moves.map((move) => table.chooser.control(move));
  const dialog = openDialog("Every move", element("div", { className: "choices" }, ...controls));
  for (const control of controls) {
    control.addEventListener(control instanceof HTMLFormElement ? "submit" : "click", () =>
      dialog.close(),
    );
  }
}
