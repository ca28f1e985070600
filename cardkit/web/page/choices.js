// The buttons for moves: those that touch no card, a card's several moves, and amounts.

/** @import { Amount, Frame } from "./types.js" */

import { button, element, fill } from "./dom.js";
import { capitalised } from "./words.js";

/**
 * @typedef {Amount & {usual: Frame["amounts"], isKept: boolean}} Asked An amount, the usual ones to
 *   offer, and whether it starts as it was the last time. A lone player's stake does.
 */

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {string} [lead] The start of the label, which is written once before all the buttons.
 * @property {string} value What it stands for, such as a move's text.
 * @property {(value: string) => unknown} action
 * @property {Asked} [amount]
 * @property {boolean} [isPrimary]
 * @property {boolean} [isDisabled]
 * @property {boolean} [isChosen]
 */

export class Choices {
  root = element("div", { className: "choices", role: "group", ariaLabel: "Moves" });
  #shown = "";
  /** @type {Map<string, number>} The last amount for each word and least amount, such as a bet. */
  #amounts = new Map();
  /** @type {Choice[]} */
  #choices = [];

  /**
   * @param {Choice[]} choices
   * @param {string | null} hinted
   */
  show(choices, hinted) {
    const buttons = () => [...this.root.querySelectorAll("button")];
    this.#choices = choices;
    // The same buttons are left alone, with their focus and any amount that is half typed.
    if (JSON.stringify(choices) !== this.#shown) {
      this.#shown = JSON.stringify(choices);
      const focused = buttons().find((choice) => choice === document.activeElement);
      fill(
        this.root,
        choices[0]?.lead &&
          element("span", { className: "lead", ariaHidden: "true" }, `${choices[0].lead}…`),
        ...choices.map((choice, at) => {
          const action = (/** @type {string} */ value) => this.#choices[at].action(value);
          return this.control({ ...choice, action });
        }),
      );
      const successor = buttons().find(({ value }) => value === focused?.value);
      if (focused) successor?.focus();
    }
    for (const choice of buttons()) {
      const isAmount = choice.form && hinted?.startsWith(`${choice.value} `);
      choice.classList.toggle("hinted", choice.value === hinted || Boolean(isAmount));
    }
  }

  /** @param {Choice} choice */
  control({ label, lead, value, action, amount, isPrimary, isDisabled, isChosen }) {
    if (amount) return this.#amountForm(amount, action);
    const made = button("", () => action(value), { value, disabled: Boolean(isDisabled) });
    const words = label.slice(lead ? lead.length + 1 : 0).split(" ");
    const isRed = (/** @type {string} */ word) => word.includes("♦") || word.includes("♥");
    const inked = words.map((word) =>
      isRed(word) ? element("span", { className: "red" }, word) : word,
    );
    fill(made, ...inked.flatMap((word, at) => [at > 0 && " ", word]));
    if (lead) made.ariaLabel = label;
    made.classList.toggle("primary", Boolean(isPrimary));
    if (isChosen) made.ariaPressed = "true";
    return made;
  }

  /**
   * @param {Asked} amount
   * @param {(text: string) => unknown} action
   */
  #amountForm({ word, least, most, usual, isKept }, action) {
    const subject = `${word} ${least}`;
    const value = String(Math.min(this.#amounts.get(subject) ?? least, most));
    const range = { min: String(least), max: String(most), value };
    const ariaLabel = `Amount to ${word}, from ${least} to ${most}`;
    const slider = element("input", { type: "range", ariaLabel, ...range });
    const typed = element("input", { type: "number", ariaLabel, required: true, ...range });
    slider.oninput = () => Object.assign(typed, { value: slider.value });
    typed.oninput = () => Object.assign(slider, { value: typed.value });
    const submit = element("button", { value: word }, capitalised(word));
    const set = (/** @type {number} */ amount) => {
      typed.value = slider.value = String(amount);
    };
    const shortcuts = usual
      .filter(({ amount }) => least <= amount && amount <= most)
      .map(({ label, amount }) => button(label, () => set(amount), { className: "shortcut" }));
    const form = element("form", {}, submit, typed, slider, ...shortcuts);
    form.onsubmit = (event) => {
      event.preventDefault();
      const amount = typed.valueAsNumber;
      if (isKept) this.#amounts.set(subject, amount);
      else set(least);
      action(`${word} ${amount}`);
    };
    return form;
  }
}
