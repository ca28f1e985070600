// The table's lines of text: its captions, what is asked or what just went wrong, and the log.

/** @import { Frame } from "./types.js" */

import { element, fill } from "./dom.js";
import { capitalised, listed, seatName } from "./words.js";

export class Talk {
  captions = element("p", { className: "captions" });
  status = element("p", { className: "status", role: "status" });
  #lines = element("ol");
  news = element(
    "aside",
    { className: "news", role: "log", ariaLabel: "Moves so far" },
    this.#lines,
  );
  /** What the status line says when there is nothing else to say, and at which revision. */
  #usual = { text: "", revision: -1 };

  /** @param {Frame} frame */
  show(frame) {
    const captions = [...frame.captions, ...(frame.notice && !frame.moment ? [frame.notice] : [])];
    fill(this.captions, ...captions.map((text) => element("span", {}, text)));
    this.#showNews(frame.news.map(capitalised));
    const usual = { text: usualText(frame), revision: frame.revision };
    const isNew = JSON.stringify(usual) !== JSON.stringify(this.#usual);
    this.#usual = usual;
    if (isNew) this.say("");
    this.status.classList.toggle("urgent", Boolean(frame.moment) || mustChoose(frame));
  }

  /** @param {string} text With none, the line goes back to what it said before. */
  say(text) {
    this.status.textContent = text || this.#usual.text;
    this.status.classList.remove("problem");
    this.status.classList.toggle("said", text !== "");
  }

  /** @param {string} text */
  complain(text) {
    this.say(text);
    this.status.classList.toggle("problem", text !== "");
  }

  /**
   * Keep the lines that are already shown, so that a screen reader says only the new ones.
   * @param {string[]} lines
   */
  #showNews(lines) {
    const shown = [...this.#lines.children];
    const startsNews = (/** @type {Element[]} */ rest) =>
      rest.every((item, at) => at >= lines.length || item.textContent === lines[at]);
    while (!startsNews(shown)) shown.shift()?.remove();
    for (const undone of shown.splice(lines.length)) undone.remove();
    this.#lines.append(...lines.slice(shown.length).map((line) => element("li", {}, line)));
  }
}

/**
 * Return whether the table is waiting for this player.
 * @param {Frame} frame
 */
export function mustChoose({ moves, early, chosen }) {
  return moves.length + early.length > 0 && chosen === null;
}

/** @param {Frame} frame */
function usualText(frame) {
  const { moment, prompt, seats, seat, to_move } = frame;
  if (moment) return moment.text;
  if (mustChoose(frame)) return prompt ?? (seats.length > 1 ? "Your turn" : "");
  if (frame.chosen !== null) {
    const awaited = frame.people.filter(
      (one) => seats[one] === "human" && !frame.ready.includes(one),
    );
    if (awaited.length > 0)
      return `Waiting for ${listed(awaited.map((one) => seatName(frame, one)))}`;
  }
  return to_move === null || to_move === seat ? "" : `Waiting for ${seatName(frame, to_move)}`;
}
