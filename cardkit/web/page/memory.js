// What this browser remembers: the games that were played in it, and the player's preferences.

/** @import { SmallPile } from "./lobby-types.js" */
/** @import { View } from "./types.js" */

/**
 * @typedef {object} Visit A table at which this browser has sat.
 * @property {string} key The key to this browser's seat.
 * @property {string} game
 * @property {Record<string, string>} [options] Those that the host changed.
 * @property {number} made How many moves had been made when it was last seen.
 * @property {string[]} friends The other people's names.
 * @property {{number: number, of: number}} [seat] This browser's seat, and how many there are.
 * @property {SmallPile[]} [piles] The cards as they were last seen.
 * @property {number} seen When it was last seen, in milliseconds since 1970.
 */

/**
 * @typedef {object} Sitting What is remembered about one table.
 * @property {string} table
 * @property {number} seconds How long a lone player has played.
 * @property {boolean} isStarted Whether it has been counted as a game played.
 * @property {boolean} isWon Whether it has been counted as a win.
 * @property {[string, string][]} [places] The piles that have changed places on the screen.
 */

const TABLES_KEPT = 50;

// Two apps on one site keep their memories apart.
const PREFIX = `cardkit ${location.pathname} `;

/** A browser may forbid storage, or run out of it. Then this lasts until the page is closed. */
const unstored = new Map();

/**
 * @param {string} name
 * @param {unknown} value Anything that JSON can hold. Null removes the entry.
 */
export function keep(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}

/**
 * @param {string} name
 * @returns {any} What was kept under that name, or null.
 */
export function recall(name) {
  if (unstored.has(name)) return unstored.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} table
 * @returns {Sitting} Another tab may have changed it, so it is always read afresh.
 */
export function recallAbout(table) {
  const fresh = { table, seconds: 0, isStarted: false, isWon: false };
  return sittings().find((sitting) => sitting.table === table) ?? fresh;
}

/**
 * @param {string} table
 * @param {Partial<Sitting>} changes
 */
export function keepAbout(table, changes) {
  const others = sittings().filter((sitting) => sitting.table !== table);
  keep("sittings", [{ ...recallAbout(table), ...changes }, ...others].slice(0, TABLES_KEPT));
}

/** @returns {Sitting[]} The latest first. */
function sittings() {
  return recall("sittings") ?? [];
}

/**
 * Return all that is kept under names with this start, each with the rest of its name.
 * @param {string} start
 * @returns {[string, any][]}
 */
export function recallAll(start) {
  const names = keptNames().filter((name) => name.startsWith(start) && recall(name));
  return names.map((name) => [name.slice(start.length), recall(name)]);
}

function keptNames() {
  const names = new Set(unstored.keys());
  try {
    for (const name of Object.keys(localStorage)) {
      if (name.startsWith(PREFIX)) names.add(name.slice(PREFIX.length));
    }
  } catch {
    // Only what is unstored can be had.
  }
  return [...names];
}

/**
 * Note that the player is at this table, for the first page's lists.
 * @param {string} key
 * @param {View} view
 */
export function noteVisit(key, view) {
  if (view.seat === null) return;
  const { game, options, made, names } = view;
  const seen = Date.now();
  const friends = view.people.filter((other) => other !== view.seat).map((other) => names[other]);
  const seat = { number: view.seat, of: view.seats.length };
  const piles = view.piles.map(({ kind, row, column, face_down, seat, role, cards }) => {
    const faces = cards.map(({ face, colour }) => [face, colour]);
    return { kind, row, column, face_down, seat, role, cards: faces };
  });
  keep(`played ${game}`, seen);
  // A deal that was only looked at is not worth going back to, unless friends are invited to it.
  const isUnderWay = !view.outcome && !view.hopeless && (view.can_undo || friends.length > 0);
  keep(`game ${key}`, isUnderWay ? { key, game, options, made, friends, seat, piles, seen } : null);
}

/**
 * @param {string} game
 * @returns {number} When it was last played, or 0.
 */
export function lastPlayed(game) {
  return recall(`played ${game}`) ?? 0;
}

/** @returns {Visit[]} The latest first. */
export function unfinishedGames() {
  /** @type {Visit[]} */
  const visits = recallAll("game ").map(([, visit]) => visit);
  return visits.sort((a, b) => b.seen - a.seen);
}

/** @param {string} key */
export function forget(key) {
  keep(`game ${key}`, null);
}

/**
 * Note the seat that this browser took by an invitation, so that the same link leads back to it.
 * @param {string} invitation
 * @param {string} key
 */
export function noteJoined(invitation, key) {
  keep(`joined ${invitation}`, key);
}

/** Return text that no one can guess. The newer randomUUID is missing without TLS. */
export function randomText() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
