// The keys that work anywhere at a table.

/** @import { TableScreen } from "./table.js" */

import { followArrow } from "./focus.js";

/** @type {Record<string, number>} */
const LOOKING_BACK = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * @param {TableScreen} table
 * @param {KeyboardEvent} event
 */
export function followKey({ board, chooser, playback, toolbar }, event) {
  const { key } = event;
  const isTyping = event.target instanceof HTMLInputElement;
  if (isTyping || event.altKey || !board.root.isConnected || document.querySelector("dialog"))
    return;
  if (event.ctrlKey || event.metaKey) {
    const tool = { z: event.shiftKey ? "R" : "U", y: "R" }[key.toLowerCase()];
    if (tool && toolbar.press(tool)) event.preventDefault();
    return;
  }
  // The focus moves on by itself, so a key that is held down must not play card after card.
  if (event.repeat && (key === "Enter" || key === " ")) return event.preventDefault();
  const moment = playback.frame?.moment;
  const isOnControl = document.activeElement?.matches("a, button:not(.felt *)");
  if ((key === "Enter" && moment && !isOnControl) || (key === "Escape" && moment?.past)) {
    event.preventDefault();
    playback.goOn();
  } else if (key === "Escape") chooser.putDown();
  else if (moment?.past && key in LOOKING_BACK) playback.stepBy(LOOKING_BACK[key]);
  else if (toolbar.press(key)) event.preventDefault();
  else followArrow(board, event);
}
