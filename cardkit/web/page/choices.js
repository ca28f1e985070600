// The buttons for moves: those that touch no card, a card's several moves, and amounts.

/** @import { Amount } from "./types.js" */

import { button, element, fill } from "./dom.js";
import { capitalised } from "./words.js";

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {string} value What it stands for, such as a move's text.
 * @property {Amount} [amount]
 * @property {boolean} [isPrimary]
 * @property {boolean} [isDisabled]
 * @property {boolean} [isChosen]
 */

export class Choices {
  root = element("div", { className: "choices", role: "group", ariaLabel: "Moves" });
  #shown = "";
  /** @type {Map<string, number>} The last amount for each word and least amount, such as a bet. */
  #amounts = new Map();
  #choose;

  /** @param {(value: string) => unknown} choose */
  constructor(choose) {
    this.#choose = choose;
  }

  /**
   * @param {Choice[]} choices
   * @param {string | null} hinted
   */
  show(choices, hinted) {
    const buttons = () => [...this.root.querySelectorAll("button")];
    // The same buttons are left alone, with their focus and any amount that is half typed.
    if (JSON.stringify(choices) !== this.#shown) {
      this.#shown = JSON.stringify(choices);
      const focused = buttons().find((choice) => choice === document.activeElement);
      fill(this.root, ...choices.map((choice) => this.control(choice)));
      const successor = buttons().find(({ value }) => value === focused?.value);
      if (focused) successor?.focus();
    }
    for (const choice of buttons()) {
      const isAmount = choice.form && hinted?.startsWith(`${choice.value} `);
      choice.classList.toggle("hinted", choice.value === hinted || Boolean(isAmount));
    }
  }

  /** @param {Choice} choice */
  control({ label, value, amount, isPrimary, isDisabled, isChosen }) {
    if (amount) return this.#amountForm(amount);
    const made = button("", () => this.#choose(value), { value, disabled: Boolean(isDisabled) });
    const red = (/** @type {string} */ text) => element("span", { className: "red" }, text);
    fill(made, ...label.split(/(\S*[♦♥]\ufe0e?)/).map((part, at) => (at % 2 ? red(part) : part)));
    made.classList.toggle("primary", Boolean(isPrimary));
    if (isChosen) made.ariaPressed = "true";
    return made;
  }

  /** @param {Amount} amount */
  #amountForm({ word, least, most }) {
    const subject = `${word} ${least}`;
    const value = String(Math.min(this.#amounts.get(subject) ?? least, most));
    const range = { min: String(least), max: String(most), value };
    const ariaLabel = `Amount to ${word}, from ${least} to ${most}`;
    const slider = element("input", { type: "range", ariaLabel, ...range });
    const typed = element("input", { type: "number", ariaLabel, required: true, ...range });
    slider.oninput = () => Object.assign(typed, { value: slider.value });
    typed.oninput = () => Object.assign(slider, { value: typed.value });
    const submit = element("button", { value: word }, capitalised(word));
    const form = element("form", {}, submit, typed, slider);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#amounts.set(subject, typed.valueAsNumber);
      this.#choose(`${word} ${typed.valueAsNumber}`);
    };
    return form;
  }
}
