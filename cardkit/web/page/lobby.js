// The first page: this browser's unfinished games, and every game that is installed.

/** @import { ListedGame } from "./lobby-types.js" */
/** @import { Visit } from "./memory.js" */

import { drawFace } from "./cards.js";
import { button, element, fill } from "./dom.js";
import { forget, lastPlayed, unfinishedGames } from "./memory.js";
import { optionsText } from "./options.js";
import { ask } from "./server.js";
import { setupPage } from "./setup.js";
import { smallPicture } from "./small-picture.js";
import { listed, sentence } from "./words.js";

const MOST_UNFINISHED = 3; // until the player asks for all
const MOST_LATELY = 4;

/** @type {ListedGame[] | undefined} */
let games;

/**
 * @param {string} address What follows the "#": nothing, or "new/" and a game's name.
 * @param {AbortSignal} signal Aborts when the player leaves this screen.
 */
export async function showLobby(address, signal) {
  const main = element("main", {}, element("p", { role: "status" }, "Finding the games…"));
  fill(document.body, element("div", { className: "lobby" }, masthead(), main));
  document.title = "cardkit";
  try {
    games ??= /** @type {ListedGame[]} */ (await ask("games"));
  } catch (error) {
    const retry = button("Try again", () => showLobby(address, signal));
    fill(main, element("p", { role: "alert" }, sentence(error)), retry);
    return;
  }
  const usable = games.filter(({ players }) => players);
  const broken = games.filter(({ players }) => !players).map(({ name }) => name);
  const wanted = address.replace(/^\/?(new\/)?/, "");
  const game =
    usable.find(({ name }) => name === wanted) ??
    usable.find(({ name }) => letters(name) === letters(wanted));
  const form = game && (await setupPage(game));
  if (signal.aborted) return;
  if (game) document.title = `${game.title} · cardkit`;
  fill(main, ...(form ? [form] : [address && wrongAddress(wanted, broken), ...shelves(usable)]));
  if (!form && broken.length > 0) main.append(element("p", {}, cannotLoad(broken)));
  scrollTo(0, 0);
  form?.querySelector("h2")?.focus();
}

/**
 * Reduce a name to what a person would get right, so that "Baker's Game" finds "bakers-game".
 * @param {string} name
 */
function letters(name) {
  return name.toLowerCase().replaceAll(/[^\p{L}\p{N}]/gu, "");
}

/**
 * @param {string} wanted
 * @param {string[]} broken
 */
function wrongAddress(wanted, broken) {
  const isLink = /^se|\.\w{16}/i.test(wanted) && wanted.length > 30;
  const missing = isLink
    ? "That link to a table is not whole. Check that all of it was copied."
    : `There is no game called “${wanted.slice(0, 40)}” here. Pick one from the list.`;
  const text = broken.includes(wanted) ? cannotLoad([wanted]) : missing;
  return element("p", { className: "wrong-address", role: "alert" }, text);
}

/** @param {string[]} names */
function cannotLoad(names) {
  return `Could not load ${listed(names)}. The server's log says why.`;
}

function masthead() {
  const hand = ["J♣", "Q♦", "K♠", "A♥"].map((face) => {
    const card = element("span", { className: "card" }, drawFace(face));
    card.dataset.colour = /[♦♥]/.test(face) ? "red" : "black";
    return card;
  });
  const emblem = element("span", { className: "emblem", ariaHidden: "true" }, ...hand);
  const home = element("a", { href: "#" }, emblem, "cardkit");
  return element("header", { className: "masthead" }, element("h1", {}, home));
}

/** @param {ListedGame[]} games */
function shelves(games) {
  const lately = games
    .filter(({ name }) => lastPlayed(name))
    .sort((a, b) => lastPlayed(b.name) - lastPlayed(a.name))
    .slice(0, MOST_LATELY);
  const others = games.filter((game) => !lately.includes(game));
  return [
    unfinishedShelf(games),
    section("Lately played", "shelf", lately.map(gameItem)),
    section("With friends or bots", "shelf", others.filter((g) => g.players > 1).map(gameItem)),
    section("On your own", "shelf", others.filter((g) => g.players === 1).map(gameItem)),
  ];
}

/** @param {ListedGame} game */
function gameItem({ name, title, summary, sample, players }) {
  const words = element("div", {}, element("strong", {}, title), element("span", {}, summary));
  const href = `#new/${encodeURIComponent(name)}`;
  return element("li", {}, element("a", { href }, smallPicture(sample, players), words));
}

/** @param {ListedGame[]} games */
function unfinishedShelf(games) {
  const visits = unfinishedGames().flatMap((visit) => {
    const game = games.find(({ name }) => name === visit.game);
    return game ? [{ visit, game }] : [];
  });
  const items = (/** @type {number} */ start, end = visits.length) =>
    visits.slice(start, end).map(({ visit, game }) => visitItem(visit, game));
  const shelf = section("Carry on", "shelf unfinished", items(0, MOST_UNFINISHED));
  if (shelf && visits.length > MOST_UNFINISHED) {
    const showAll = () => {
      shelf.querySelector("ul")?.append(...items(MOST_UNFINISHED));
      more.remove();
    };
    const text = `Show ${visits.length - MOST_UNFINISHED} older`;
    const more = button(text, showAll, { className: "quiet older" });
    shelf.append(more);
  }
  return shelf;
}

/**
 * @param {Visit} visit
 * @param {ListedGame} game
 */
function visitItem({ key, options = {}, made, friends, seen, seat, piles }, game) {
  const company = friends.map((name) => name || "a friend");
  const facts = [
    company.length > 0 && `With ${listed(company)}`,
    optionsText(
      game.options.filter(({ name }) => name in options),
      options,
    ),
    made > 0 && `${made} ${made === 1 ? "move" : "moves"}`,
    when(seen),
  ];
  const lines = facts.map((fact) => fact && element("span", {}, fact));
  const link = element(
    "a",
    { href: `#seat/${key}` },
    smallPicture(piles ?? game.sample, seat?.of ?? game.players, seat?.number),
    element("div", {}, element("strong", {}, game.title), ...lines),
  );
  const remove = () => {
    forget(key);
    item.remove();
  };
  const ariaLabel = `Take this game of ${game.title} off the list`;
  const item = element("li", {}, link, button("×", remove, { className: "quiet", ariaLabel }));
  return item;
}

/** @param {number} time In milliseconds since 1970. */
function when(time) {
  const date = new Date(time);
  if (date.toDateString() !== new Date().toDateString()) {
    return date.toLocaleDateString([], { dateStyle: "medium" });
  }
  return `Today at ${date.toLocaleTimeString([], { timeStyle: "short" })}`;
}

/**
 * @param {string} heading
 * @param {string} className
 * @param {HTMLElement[]} items
 */
function section(heading, className, items) {
  const list = element("ul", { className }, ...items);
  return items.length > 0 && element("section", {}, element("h2", {}, heading), list);
}
