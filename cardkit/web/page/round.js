// Seats people round a table of a given size: the viewer at the foot, and the order of play going
// clockwise. It touches no element. Lengths are in pixels.

/** @import { Box, Look } from "./boxes.js" */
/** @import { Sizes } from "./plate-sizes.js" */
/** @import { Frame, Pile } from "./types.js" */

import { blank, column, fans, grid, padded, row, together } from "./boxes.js";
import {
  plateBox,
  plateHeightFor,
  sizesFor,
  WIDE_PLATE_HEIGHT,
  WIDEST_PLATE,
} from "./plate-sizes.js";
import { CARD_HEIGHT, clamp, SMALL_CARD } from "./spreads.js";

const NARROWEST_CARD = 26;
const FINGER = 28; // where there is room, a hand takes a second line rather than show less of a card
const BESIDE_TRICK = 0.72; // the size of the grid's cards, where seats have cards in front of them

/**
 * Return whether a scene says anything about seats' cards.
 * @param {Frame} frame
 */
export function hasSeats({ piles }) {
  return piles.some(({ role }) => role);
}

/**
 * Return the seat that is drawn at the foot. Someone who watches stands behind the host.
 * @param {Frame} frame
 */
export function footOf({ seat, host }) {
  return seat ?? host;
}

/**
 * Return the other seats, clockwise from the viewer's left. A partner always sits opposite.
 * @param {Frame} frame
 */
export function othersOf(frame) {
  const [{ seats, teams }, seat] = [frame, footOf(frame)];
  const others = seats.slice(1).map((_, at) => (seat + 1 + at) % seats.length);
  const partners = others.filter((other) =>
    teams?.some((t) => t.includes(seat) && t.includes(other)),
  );
  if (partners.length !== 1 || others.length % 2 === 0) return others;
  const rivals = others.filter((other) => other !== partners[0]);
  rivals.splice(rivals.length / 2, 0, partners[0]);
  return rivals;
}

/**
 * Return where all lies, at the first sizes that fit or else the nearest.
 * @param {Frame} frame
 * @param {number} width
 * @param {number} height
 * @param {number} gap The height to keep clear above the viewer's hand, for words and buttons.
 */
export function seatRound(frame, width, height, gap) {
  const isTight = width < 760 || height < 520;
  const tried = [];
  for (const size of sizesFor(isTight, height > width)) {
    const laid = new Round(frame, width, height, gap, size, isTight).place();
    tried.push({ ...laid, isTight, isCrowded: size.isCrowded });
    if (laid.excess === 0) break;
  }
  return tried.sort((a, b) => a.excess - b.excess)[0];
}

class Round {
  #frame;
  #width;
  #height;
  #gap;
  #size;
  #isUpright;
  #left;
  #top;
  #right;

  /**
   * @param {Frame} frame
   * @param {number} width
   * @param {number} height
   * @param {number} gap
   * @param {Sizes} size
   * @param {boolean} isTight
   */
  constructor(frame, width, height, gap, size, isTight) {
    this.isTight = isTight;
    this.#size = size;
    this.#frame = frame;
    this.#width = width - 2 * this.#size.margin;
    this.#height = height - 2 * this.#size.margin;
    this.#gap = gap;
    this.#isUpright = height > width;
    const others = othersOf(frame);
    const count = others.length;
    const onSide = this.#isUpright
      ? Math.max(Math.floor((count - 1) / 2) - Number(count > 6 && count % 2 === 1), 1)
      : 1 + Number(count > 5);
    const side = count < 2 ? 0 : onSide;
    this.#left = others.slice(0, side).reverse();
    this.#top = others.slice(side, count - side);
    this.#right = others.slice(count - side);
  }

  /** Return where all lies, and `foot`, the height that the viewer's own place takes. */
  place() {
    const byHeight = this.#height / (this.#gap > 0 ? 5.8 : 4.9);
    const widest = Math.floor(clamp(44, Math.min(byHeight, this.#width / 5.2), 132));
    const tried = [];
    for (let card = widest; card >= NARROWEST_CARD; card -= 2) {
      const hand = Math.min(widest, Math.round(card / 0.62));
      // The seats at the sides move up out of the way only if the cards would be small otherwise.
      const mayArch = this.#isUpright && card < 0.6 * widest;
      for (const isArch of mayArch ? [false, true] : [false]) {
        for (const isStacked of [false, true]) {
          const laid = this.#lay(isArch ? Math.round(1.3 * card) : card, hand, isArch, isStacked);
          if (laid.excess === 0) return laid;
          tried.push(laid);
        }
      }
    }
    return tried.sort((a, b) => a.excess - b.excess)[0];
  }

  /**
   * @param {number} card The width of a card in the middle.
   * @param {number} hand The width of a card in the viewer's hand.
   * @param {boolean} isArch Whether the seats at the sides are above the middle, and not beside it.
   * @param {boolean} isStacked Whether the grid is above the played cards, and not beside them.
   */
  #lay(card, hand, isArch, isStacked) {
    const { margin, label, plate } = this.#size;
    const foot = this.#foot(hand);
    const sideWidth = Math.max(plate, this.#width * (this.#isUpright ? 0.25 : 0.22));
    const [left, right] = [this.#left, this.#right].map((seats) =>
      column(
        seats.map((seat) => this.#station(seat, card, sideWidth, false)),
        margin,
      ),
    );
    const [side, sideHeight] = [
      Math.max(left.width, right.width),
      Math.max(left.height, right.height),
    ];
    const isLoneTop = this.#top.length === 1 && !this.#isUpright;
    const topWidth = this.#width / this.#top.length - margin;
    const top = row(
      this.#top.map((seat) => this.#station(seat, card, topWidth, isLoneTop)),
      this.isTight ? margin : 3 * margin,
      0,
    );
    const middleWidth = this.#width - (isArch || !side ? 0 : 2 * (side + margin));
    const middle = this.#middle(card, middleWidth, isStacked);

    // The sides may rise past the seats at the top, if those leave them room.
    const sideTop = top.width + 2 * (side + margin) > this.#width ? top.height + margin : 0;
    const middleTop = Math.max(top.height, isArch ? sideTop + sideHeight : 0) + margin;
    const needed = Math.max(middleTop + middle.height, sideTop + sideHeight);
    const below = margin + this.#gap + foot.height;
    const room = Math.max(needed, this.#height - below);
    const middleY = (middleTop + room - middle.height) / 2;
    const level = middleY + (middle.height - sideHeight) / 2;
    const sideY = isArch ? sideTop : clamp(sideTop, level, room - sideHeight);
    // In a wide window, the sides come in from its edges.
    const between = Math.max(middle.width, top.width, this.#height);
    const inset = Math.max(0, middleWidth - between) / 2;
    const sideFoot = margin + sideY + sideHeight;
    const sideX = margin + (isArch ? 0 : inset);
    const centred = (/** @type {Box} */ box) => margin + (this.#width - box.width) / 2;
    const { piles, plates } = together([
      [padded(left, side, 0), sideX, sideFoot - left.height],
      [top, centred(top), margin],
      [padded(right, side, 0), this.#width + 2 * margin - sideX - side, sideFoot - right.height],
      [middle, centred(middle), margin + middleY],
      [foot, centred(foot), margin + room + below - foot.height],
    ]);
    // A table that is too tall can be scrolled, so one that is too wide is much worse.
    const tooWide = Math.max(0, middle.width - middleWidth, top.width - this.#width);
    const excess = Math.max(0, needed + below - this.#height) + 10 * tooWide;
    const height = Math.floor(room + below + 2 * margin);
    return { excess, card, label, height, placed: piles, plates, foot: foot.height + margin };
  }

  /**
   * Lay out the viewer's own hand and plate.
   * @param {number} card
   */
  #foot(card) {
    const { plate, plateHeight, margin, isCrowded } = this.#size;
    const seat = footOf(this.#frame);
    const beside = this.#isUpright ? 0 : plate + margin;
    const least = this.#isUpright && this.#height > 500 ? FINGER / card : 0;
    const piles = this.#pilesOf(seat, "hand");
    const hasWords = piles.some(({ cards }) => cards.some(({ title }) => title));
    const look = { ...this.#look(card, this.#width - beside, least), most: hasWords ? 1.04 : 0.64 };
    // The room for a hand is kept while it is empty, until the game is over.
    const kept = this.#frame.outcome || isCrowded ? 1 : card * CARD_HEIGHT;
    const hand = padded(fans(piles, look), 1, kept);
    // A card that is raised needs room above it.
    const cards = column([blank(1, card * 0.16), hand], 0);
    if (this.#isUpright) {
      const width = Math.min(this.#width, 420);
      return column([cards, plateBox(seat, width, WIDE_PLATE_HEIGHT, true)], margin);
    }
    // The plate stays where it is as the hand shrinks, and the hand is centred if there is room.
    const middle = Math.min(this.#width - 2 * beside, 8.7 * card);
    const opposite = blank(Math.min(beside, this.#width - beside - hand.width) - margin, 1);
    return row([plateBox(seat, plate, plateHeight), padded(cards, middle, 0), opposite], margin, 1);
  }

  /**
   * Lay out another seat's hand and plate.
   * @param {number} seat
   * @param {number} card The width of a card in the middle.
   * @param {number} width
   * @param {boolean} isAcross Whether the hand is beside the plate, and not above it.
   */
  #station(seat, card, width, isAcross) {
    const { plate, back, margin, isCrowded } = this.#size;
    const piles = this.#pilesOf(seat, "hand");
    const room = width - (isAcross ? plate + margin : 0);
    const look = piles.some(({ cards }) => cards.length > 0)
      ? this.#look(Math.max(NARROWEST_CARD, Math.round(card * 0.75)), room)
      : { ...this.#look(back, plate), least: 0.05, most: 0.7 };
    const hand = padded(fans(piles, look), 0, isCrowded ? 0 : back * CARD_HEIGHT);
    const across = isAcross ? plate : clamp(plate, width / 2.6, WIDEST_PLATE);
    // Seats that are level with each other stay so, whoever has more notes.
    const rows = this.#left.map((left, at) => [left, this.#right[at]]);
    const level = (isCrowded ? rows : [rows.flat()]).find((all) => all.includes(seat)) ?? this.#top;
    const named = plateBox(seat, across, plateHeightFor(this.#frame, level, across, this.#size));
    if (!isAcross) return column([hand, named], 4);
    // Backs keep one width, so that the plate stays in the middle as they dwindle.
    const [opposite, kept] = [blank(hand.width > plate ? 0 : plate, 1), blank(plate, 1)];
    const beside = together([kept, hand].map((box) => [box, 0, 0]));
    return row([opposite, named, beside], margin, 0);
  }

  /**
   * Lay out the grid, and round it the cards that lie in front of the seats. If every seat has a
   * place for those, as in a trick, they make a cross, and the grid stands aside.
   * @param {number} card
   * @param {number} width
   * @param {boolean} isStacked
   */
  #middle(card, width, isStacked) {
    const [{ piles, seats }, seat] = [this.#frame, footOf(this.#frame)];
    const shared = piles.filter(({ role }) => !role);
    const owners = new Set(piles.flatMap((pile) => (pile.role === "played" ? [pile.seat] : [])));
    const isBare = [...owners].every((owner) => !this.#pilesOf(owner ?? -1, "played").length);
    if (owners.size === 0 || (isBare && this.#size.isCrowded)) {
      const wide = grid(shared, { ...this.#look(card, Infinity), most: 1.06 });
      return wide.width <= width ? wide : grid(shared, this.#look(card, Infinity));
    }
    const isTrick = owners.size === seats.length || shared.length === 0;
    const gap = card * (isTrick ? 0.08 : 0.2);
    const inFront = (/** @type {number} */ owner) => {
      const box = fans(this.#pilesOf(owner, "played"), this.#look(card, width));
      return isTrick ? padded(box, card, card * CARD_HEIGHT) : box;
    };
    const [left, right] = [this.#left, this.#right].map((seats) => column(seats.map(inFront), gap));
    const [top, foot] = [row(this.#top.map(inFront), gap), inFront(seat)];
    if (!isTrick) {
      const centre = column([top, grid(shared, this.#look(card, Infinity)), foot], gap);
      const side = Math.max(left.width, right.width);
      const kept = centre.width + 2 * (side + gap) <= width ? side : 0; // keeps the grid still
      return row([padded(left, kept, 0), centre, padded(right, kept, 0)], gap);
    }
    // With no one opposite, the sides are only half a card higher than the foot.
    const centre = column([top.height > 0 ? top : blank(1, card * 0.6), foot], gap);
    const hasRows = piles.some(({ role, cards }) => role === "played" && cards.length > 1);
    const level = row([left, centre, right], hasRows ? 4 * gap : gap, top.height > 0 ? 0.5 : 0);
    // Rows of cards that do not fit side by side go one above another, each nearest to its seat.
    const apart = Math.max(4 * gap, width - left.width - right.width - card);
    const cross =
      hasRows && level.width > width ? column([top, row([left, right], apart), foot], gap) : level;
    const small = Math.max(NARROWEST_CARD, Math.round(card * BESIDE_TRICK));
    const aside = grid(shared, this.#look(small, Infinity));
    // With no one opposite, the grid takes that place, so that it does not look like a seat's own.
    if (isStacked || (top.height === 0 && !this.isTight)) return column([aside, cross], 3 * gap);
    const isCentred = cross.width + 2 * (aside.width + 6 * gap) <= width;
    return row([aside, cross, blank(isCentred ? aside.width : 0, 1)], 6 * gap);
  }

  /**
   * @param {number} card
   * @param {number} width
   * @returns {Look}
   */
  #look(card, width, least = 0) {
    const corner = this.isTight || card < SMALL_CARD ? 0.44 : 0.3; // the part of a card that says which it is
    return { card, width, label: this.#size.label, least: Math.max(least, corner), most: 0.48 };
  }

  /**
   * Return a seat's piles. One with no cards is left out, unless it is there to be seen or touched.
   * @param {number} seat
   * @param {Pile["role"]} role
   */
  #pilesOf(seat, role) {
    return this.#frame.piles.filter(
      (pile) =>
        pile.seat === seat &&
        pile.role === role &&
        (pile.cards.length > 0 || pile.face_down > 0 || pile.marked || pile.name),
    );
  }
}
