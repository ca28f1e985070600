// Opens the table that a link leads to, or says why it cannot.

import { element, replace } from "./dom.js";
import { forget, keep, recall } from "./memory.js";
import { TableScreen } from "./table.js";
import { sentence } from "./words.js";

/**
 * Open a seat or an invitation. One by which this browser has taken a seat leads to that seat.
 * @param {string} link The key in the address.
 * @param {AbortSignal} signal Aborts when the player leaves this screen.
 */
export function openTable(link, signal) {
  const key = recall(`joined ${link}`) ?? link;
  new TableScreen(key, signal).open((refusal, isFinal) => {
    if (isFinal) forget(key);
    if (!isFinal || key === link) return showRefusal(refusal, isFinal);
    keep(`joined ${link}`, null); // that seat was given up, so the invitation stands again
    location.reload();
  });
}

/**
 * Say why a seat cannot be opened. If that may pass, the table comes back with its next view.
 * @param {Error} refusal
 * @param {boolean} isFinal
 */
function showRefusal(refusal, isFinal) {
  const sheet = element(
    "main",
    { className: "sheet", role: "alert" },
    element("h2", {}, isFinal ? "This link does not open a table" : "The table cannot open yet"),
    element("p", {}, sentence(refusal)),
    !isFinal && element("p", {}, "This page keeps trying, and will open it as soon as it can."),
    element("a", { href: "#" }, "All games"),
  );
  replace(document.body, element("div", { className: "lobby" }, sheet));
}
