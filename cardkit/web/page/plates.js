// A seat's name plate: who sits there, their score and the game's notes about them.

/** @import { Frame } from "./types.js" */

import { element } from "./dom.js";
import { whereabouts } from "./people.js";
import { capitalised, playerName } from "./words.js";

const HUES = [42, 205, 350, 275, 165, 18];

/**
 * Return the colour that stands for a seat. Partners share one.
 * @param {Frame} frame
 * @param {number} seat
 */
export function colourOf({ teams }, seat) {
  const side = teams?.findIndex((team) => team.includes(seat)) ?? seat;
  return `hsl(${HUES.at(side % HUES.length)} 70% 72%)`;
}

/**
 * @param {Frame} frame
 * @param {number} seat
 */
export function plateFor(frame, seat) {
  const name = playerName(frame, seat);
  const isMine = seat === frame.seat;
  const team = frame.teams?.find((team) => team.includes(frame.seat ?? -1));
  const counts = frame.scores?.label === "Score" ? "" : (frame.scores?.label ?? "");
  const isPerson = frame.people.includes(seat);
  // There is room for one fact. That a friend has gone matters most, and a bot's strength least.
  const fact = isMine
    ? counts
    : (isPerson && whereabouts(frame, seat)) || (team?.includes(seat) ? "Partner" : "");
  // The strength stands apart from the word "bot", so that a small plate can leave it out.
  const facts = fact || isPerson ? [fact] : [element("span", {}, `${frame.levels[seat]} `), "bot"];
  const notes = frame.notes.filter((note) => note.seat === seat).map(({ text }) => text);
  const { scores } = frame;
  const plate = element(
    "div",
    { className: "plate", role: "group", ariaLabel: name },
    element(
      "div",
      { className: "nameplate" },
      element(
        "i",
        { ariaHidden: "true" },
        [...(frame.names[seat] || (isMine ? name : `${seat}`))][0],
      ),
      element("strong", { title: name }, name),
      element("small", { title: fact }, ...facts),
      scores &&
        element(
          "span",
          { className: "total", title: scores.label },
          `${scores.totals[seat] ?? ""}`,
        ),
    ),
    element(
      "ul",
      { className: "notes" },
      ...notes.map((text) => element("li", {}, capitalised(text))),
      frame.ready.includes(seat) && element("li", { className: "ready" }, "Ready"),
    ),
  );
  plate.dataset.seat = String(seat);
  plate.ariaCurrent = String(seat === frame.to_move && frame.seats.length > 1);
  plate.classList.toggle("mine", isMine);
  plate.classList.toggle("absent", frame.seats[seat] === "human" && !frame.present.includes(seat));
  plate.style.setProperty("--colour", colourOf(frame, seat));
  return plate;
}
