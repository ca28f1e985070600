// The page that sets a table up: the game's options, who plays, and the deal.

/** @import { Game, Habits, ListedGame } from "./lobby-types.js" */

import { element, fill } from "./dom.js";
import { keep, recall } from "./memory.js";
import { SeatFields } from "./opponents.js";
import { checkbox, optionField, optionsText, settingRow, switchRow } from "./options.js";
import { ask } from "./server.js";
import { isOn, turn } from "./settings.js";
import { smallPicture } from "./small-picture.js";
import { sentence } from "./words.js";

export const SAFE_MOVES = "Safe cards go up by themselves";

const SLOW_DEAL_MS = 2000;
const SLOW_DEAL = "Looking for a deal that can be won. The first time, this can take a minute.";

/**
 * Return a game's form, filled in as it was the last time.
 * @param {ListedGame} game
 */
export async function setupPage(game) {
  /** @type {Habits} */
  const habits = recall(`setup ${game.name}`) ?? {};
  const starts = game.options.filter(({ start, value }) => start !== value);
  const options =
    habits.options ?? Object.fromEntries(starts.map(({ name, start }) => [name, start]));
  // The rules may have changed since then, and refuse those options.
  const asBefore =
    Object.keys(options).length > 0 &&
    (await ask("describe", { game: game.name, options }).catch(() => null));
  return setupForm(game, asBefore || game, habits);
}

/**
 * Return a game's rules as paragraphs.
 * @param {{rules: string, summary: string}} game
 */
export function rulesText({ rules, summary }) {
  const paragraphs = (rules || summary || "This game does not state its rules.").split("\n\n");
  return paragraphs.map((text) => element("p", { className: "rule" }, text));
}

/**
 * Return a line that says how a game's options are set.
 * @param {Game} game
 */
export function settingsText({ options }) {
  return element("p", { className: "aside" }, optionsText(options));
}

/**
 * @param {ListedGame} game With its usual options.
 * @param {Game} asBefore The same game, with the options to start from.
 * @param {Habits} habits
 */
function setupForm(game, asBefore, habits) {
  const seats = new SeatFields(habits);
  const deal = new DealFields(habits);
  const fields = game.options.map((option, at) => ({
    option,
    ...optionField(option, asBefore.options[at].value),
  }));
  // Nothing lies between this and the edge that it grows towards, so it moves nothing else.
  const message = element("p", { className: "message", role: "alert" });
  const start = element("button", { className: "primary" }, "Deal");
  let optionsFollowed = Promise.resolve();

  function chosenGame() {
    const changed = fields.filter(({ option, value }) => value() !== option.value);
    const options = changed.map(({ option, value }) => [option.name, value()]);
    return { game: game.name, options: Object.fromEntries(options) };
  }

  /** @param {Game} described An option may change the number of seats, or which deals there are. */
  function fit(described) {
    seats.fit(described);
    deal.fit(described);
    nameStart();
  }

  async function followOptions() {
    try {
      fit(await ask("describe", chosenGame()));
      fill(message);
    } catch (error) {
      fill(message, sentence(error));
    }
  }

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    Object.assign(start, { disabled: true, textContent: "Dealing…" });
    await optionsFollowed;
    const chosen = { ...chosenGame(), ...seats.chosen(), ...deal.chosen() };
    const explain = () => chosen.deal === "winnable" && fill(message, SLOW_DEAL);
    const slow = setTimeout(explain, SLOW_DEAL_MS);
    try {
      const [key] = await ask("tables", chosen);
      keep(`setup ${game.name}`, { options: chosen.options, ...seats.chosen(), ...deal.habits() });
      if (chosen.names[0]) keep("name", chosen.names[0]);
      if (start.isConnected) location.hash = `seat/${key}`;
    } catch (error) {
      fill(message, sentence(error));
      start.disabled = false;
      nameStart();
    }
    clearTimeout(slow);
  }

  /** @param {boolean} isAdvanced */
  function optionRows(isAdvanced) {
    const rows = fields.filter(({ option }) => option.advanced === isAdvanced);
    const onchange = () => {
      optionsFollowed = optionsFollowed.then(followOptions);
    };
    return element("div", { onchange }, ...rows.map(({ row }) => row));
  }

  const nameStart = () => {
    if (!start.disabled) start.textContent = seats.chosen().invite ? "Invite friends" : "Deal";
  };
  seats.root.onchange = nameStart;
  fit(asBefore);
  const open = fields.some(({ option, value }) => option.advanced && value() !== option.value);
  const more = element("summary", {}, "More options");
  return element(
    "form",
    { className: "setup", onsubmit: submit },
    element(
      "section",
      { className: "cover" },
      smallPicture(game.sample, game.players),
      element("h2", { tabIndex: -1 }, game.title),
      element("p", {}, game.summary),
      element("div", { className: "deal" }, start, message),
    ),
    element(
      "section",
      { className: "sheet", ariaLabel: "Options" },
      optionRows(false),
      deal.usual,
      seats.root,
      element("details", { open }, more, optionRows(true), ...deal.advanced),
    ),
    element("section", { className: "sheet" }, element("h3", {}, "How to play"), ...howTo(game)),
  );
}

/**
 * Return the rules without their first line, which the page has already shown.
 * @param {Game} game
 */
function howTo({ rules, summary }) {
  return rulesText({ rules: rules.slice(summary.length).trim(), summary });
}

class DealFields {
  #winnable = checkbox(false);
  #safeMoves = checkbox(isOn("safe moves"));
  #kind = element("select", { ariaLabel: "Which deal", onchange: () => this.#showKind() });
  #number = element("input", { ariaLabel: "Its number or code", autocomplete: "off" });
  usual = switchRow(
    "Winnable deals only",
    "Deals that cannot be won are left out.",
    this.#winnable,
  );
  #safeRow = switchRow(SAFE_MOVES, "Moves that can never hurt are made for you.", this.#safeMoves);
  advanced = [
    this.#safeRow,
    settingRow(
      "Which deal",
      "A game's code is under “About this deal”. It needs the same options.",
      element("div", { className: "pair" }, this.#kind, this.#number),
    ),
  ];

  /** @param {Habits} habits */
  constructor({ isWinnable = false }) {
    this.#winnable.checked = isWinnable;
    this.#safeMoves.onchange = () => turn("safe moves", this.#safeMoves.checked);
  }

  /**
   * Offer the kinds of deal that the game has.
   * @param {Game} game
   */
  fit(game) {
    const before = this.#kind.value;
    fill(
      this.#kind,
      new Option("A new one", "shuffled"),
      game.has_numbered_deals && new Option("A numbered deal", "numbered"),
      new Option("From a deal code", "seed"),
    );
    this.#kind.value = before;
    this.#kind.value ||= "shuffled";
    this.usual.hidden = this.#safeRow.hidden = !game.is_patience;
    this.#showKind();
  }

  chosen() {
    const isWinnable = this.#winnable.checked && !this.#winnable.disabled && !this.usual.hidden;
    return {
      deal: isWinnable ? "winnable" : this.#kind.value,
      number: this.#number.disabled ? "" : this.#number.value.replaceAll(/[\s,_#]|\.$/g, ""),
      safe_moves: this.#safeMoves.checked && !this.#safeRow.hidden,
    };
  }

  habits() {
    return { isWinnable: this.#winnable.checked };
  }

  #showKind() {
    this.#number.disabled = this.#kind.value === "shuffled";
    this.#winnable.disabled = !this.#number.disabled;
    this.#number.placeholder = { numbered: "Number", seed: "Code" }[this.#kind.value] ?? "";
  }
}
