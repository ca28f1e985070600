// What follows a game among friends: they agree on another, and each goes to it when they like.

/** @import { TableScreen } from "./table.js" */
/** @import { View } from "./types.js" */

import { askFirst, button, element } from "./dom.js";
import { listed, seatName } from "./words.js";

/**
 * Return who has agreed to a rematch, in words, and the buttons that go with that.
 * @param {TableScreen} table
 * @param {View} view
 */
export function rematchOffer(table, view) {
  const { seat, next, rematch, people, seats } = view;
  const namesOf = (/** @type {number[]} */ some) => listed(some.map((one) => seatName(view, one)));
  const primary = { className: "primary" };
  /**
   * @param {string} text
   * @param {HTMLElement[]} buttons
   */
  const offer = (text, ...buttons) => ({
    words: text && element("p", { className: "rematch" }, text),
    buttons,
  });

  if (seat === null) {
    return next
      ? offer(
          "",
          button("Watch the next game", () => table.follow(), primary),
        )
      : offer("");
  }
  if (next) {
    return offer(
      "The next game has been dealt.",
      button("Join it", () => table.again(), primary),
    );
  }
  if (rematch.includes(seat)) {
    const awaited = people.filter((one) => !rematch.includes(one) && seats[one] === "human");
    const withdraw = button("Cancel", () => table.again({ on: false }));
    const consequence = "Bots will play for the others until they come.";
    const now = button("Deal now", () =>
      askFirst("Deal without waiting?", consequence, "Deal", () => table.again({ now: true })),
    );
    return offer(
      awaited.length > 0 ? `Waiting for ${namesOf(awaited)} to agree.` : "",
      now,
      withdraw,
    );
  }
  const wish = `${namesOf(rematch)} ${rematch.length > 1 ? "want" : "wants"} a rematch.`;
  return offer(
    rematch.length > 0 ? wish : "",
    button("Rematch", () => table.again(), primary),
  );
}
