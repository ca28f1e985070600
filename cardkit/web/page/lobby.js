// The first page: this browser's unfinished games, and every game that is installed.

/** @import { ListedGame } from "./lobby-types.js" */
/** @import { Visit } from "./memory.js" */

import { ornament } from "./cards.js";
import { button, element, fill } from "./dom.js";
import { forget, lastPlayed, unfinishedGames } from "./memory.js";
import { optionsText } from "./options.js";
import { talliesOf } from "./record.js";
import { ask, mayPass, pause } from "./server.js";
import { setupPage } from "./setup.js";
import { smallPicture } from "./small-picture.js";
import { isolated, listed, sentence } from "./words.js";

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
  for (let failures = 0; !games; failures++) {
    try {
      games = /** @type {ListedGame[]} */ (await ask("games"));
    } catch (error) {
      const next = mayPass(error, 0) ? " Trying again…" : "";
      fill(main, element("p", { role: "alert" }, sentence(error), next));
      await pause(failures);
      if (signal.aborted || !next) return;
    }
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
  fill(main, ...(form ? [form] : [address && wrongAddress(wanted, broken), ...filtered(usable)]));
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
  const isLink = /^se|^jo|\.\w{16}/i.test(wanted) && wanted.length > 30;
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
  const hand = ["J♣", "Q♦", "K♠", "A♥"].map(ornament);
  const emblem = element("span", { className: "emblem", ariaHidden: "true" }, ...hand);
  const home = element("a", { href: "#" }, emblem, "cardkit");
  return element("header", { className: "masthead" }, element("h1", {}, home));
}

/**
 * Return the shelves, under a box that keeps only the games whose words match what is typed in it.
 * @param {ListedGame[]} games
 */
function filtered(games) {
  const list = element("div", { className: "shelves" }, ...shelves(games));
  const words = { placeholder: "Find a game", ariaLabel: "Find a game" };
  const box = element("input", { type: "search", className: "filter", ...words });
  box.oninput = () => {
    const having = (/** @type {"title" | "summary"} */ part) =>
      games.filter((game) => letters(game[part]).includes(letters(box.value)));
    const found = [...new Set([...having("title"), ...having("summary")])];
    const none = element("p", { role: "status" }, `No game matches “${box.value}”.`);
    if (letters(box.value) === "") fill(list, ...shelves(games));
    else fill(list, section("Games that match", "shelf", found.map(gameItem)) || none);
  };
  box.onkeydown = ({ key }) =>
    key === "Enter" && box.value ? list.querySelector("a")?.click() : undefined;
  return [box, list];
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
function gameItem({ name, title, summary, sample, players, options }) {
  const wins = talliesOf(name).map(({ won, played, options: changed }) => {
    const under = optionsText(
      options.filter(({ name }) => name in changed),
      changed,
    );
    return element(
      "span",
      { className: "wins" },
      `Won ${won} of ${played}`,
      under && ` · ${under}`,
    );
  });
  const about = [element("strong", {}, title), element("span", {}, summary), ...wins];
  const words = element("div", {}, ...about);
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
  const company = friends.map((name) => isolated(name) || "a friend");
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
    smallPicture(piles?.length ? piles : game.sample, seat?.of ?? game.players, seat?.number),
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
