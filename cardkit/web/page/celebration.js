// A fountain of cards for a win.

import { ornament } from "./cards.js";
import { element } from "./dom.js";
import { isStill } from "./motion.js";

const FLIGHT_MS = 2200;
const BETWEEN_CARDS_MS = 55;

/** @param {HTMLElement} parent */
export function celebrate(parent) {
  if (isStill()) return;
  const sky = element("div", { className: "celebration", ariaHidden: "true" });
  parent.append(sky);
  const faces = [..."KQJT98765432A"].flatMap((rank) => [..."♠♥♣♦"].map((suit) => rank + suit));
  const flights = faces.map((face, at) => {
    const card = ornament(face);
    sky.append(card);
    const timing = { duration: FLIGHT_MS, delay: at * BETWEEN_CARDS_MS };
    const [across, up] = [55 * Math.sin(at * 2.4), 70 + 35 * Math.random()];
    card.animate({ translate: ["0 0", `${across}vw 0`] }, timing);
    const keyframes = [
      { transform: "translateY(0) rotate(0)", easing: "ease-out" },
      { transform: `translateY(${-up}vh) rotate(${5 * across}deg)`, easing: "ease-in" },
      { transform: `translateY(0) rotate(${10 * across}deg)` },
    ];
    return card.animate(keyframes, timing).finished;
  });
  Promise.allSettled(flights).then(() => sky.remove());
}
