// A game's options, as controls on a form and as words.

/** @import { GameOption } from "./lobby-types.js" */

import { element } from "./dom.js";
import { capitalised } from "./words.js";

/** @typedef {{control: HTMLElement, value: () => string}} Control */

const MOST_SIDE_BY_SIDE = 8;

/**
 * Return the values that a player can pick, each with its words.
 * @param {GameOption} option
 * @returns {[string, string][]}
 */
function offered({ choices, labels }) {
  const words = new Map([["true", "Yes"], ["false", "No"], ...labels]);
  const plain = (/** @type {string} */ value) => capitalised(value.replaceAll("_", " "));
  return choices?.map((value) => [value, words.get(value) ?? plain(value)]) ?? labels;
}

/**
 * Say how options are set, as in "Draw: One card".
 * @param {GameOption[]} options
 * @param {Record<string, string>} values Any that differ from the options' own.
 */
export function optionsText(options, values = {}) {
  const texts = options.map((option) => {
    const value = values[option.name] ?? option.value;
    return `${option.label}: ${new Map(offered(option)).get(value) ?? value}`;
  });
  return texts.join(" · ");
}

/**
 * Return an option's row of the form, and a way to read its value as text.
 * @param {GameOption} option
 * @param {string} value
 */
export function optionField(option, value) {
  const choices = offered(option);
  const isTrueOrFalse = option.choices?.toSorted().join() === "false,true";
  if (isTrueOrFalse && option.labels.length === 0) {
    const box = checkbox(value === "true");
    return { row: switchRow(option.label, option.meaning, box), value: () => String(box.checked) };
  }
  const made =
    choices.length === 0
      ? typed(option, value)
      : choices.length > MOST_SIDE_BY_SIDE && option.choices
        ? dropDown(option, choices, value)
        : sideBySide(option, choices, value);
  return { row: settingRow(option.label, option.meaning, made.control), value: made.value };
}

/**
 * @param {GameOption} option
 * @param {string} value
 */
function typed({ label, allowed }, value) {
  const inputMode = allowed === "a whole number" ? "numeric" : "text";
  const control = element("input", { value, inputMode, ariaLabel: label, autocomplete: "off" });
  return { control, value: () => control.value.trim() };
}

/**
 * @param {GameOption} option
 * @param {[string, string][]} choices
 * @param {string} value
 * @returns {Control}
 */
function dropDown({ label }, choices, value) {
  const items = choices.map(([each, words]) => new Option(words, each, false, each === value));
  const control = element("select", { ariaLabel: label }, ...items);
  return { control, value: () => control.value };
}

/**
 * Offer the choices in a row, which ends in a box for any other value if there can be one.
 * @param {GameOption} option
 * @param {[string, string][]} choices
 * @param {string} value
 * @returns {Control}
 */
function sideBySide(option, choices, value) {
  const name = `option ${option.name}`;
  const radios = choices.map(([each]) =>
    element("input", { type: "radio", name, value: each, checked: each === value }),
  );
  const other = typed(option, radios.some(({ checked }) => checked) ? "" : value);
  Object.assign(other.control, { placeholder: "Other", ariaLabel: `${option.label}: other` });
  const control = element(
    "div",
    { className: "segments", role: "radiogroup", ariaLabel: option.label },
    ...radios.map((radio, at) => element("label", {}, radio, choices[at][1])),
    !option.choices && other.control,
  );
  control.oninput = ({ target }) => {
    if (target !== other.control) other.control.value = "";
    else for (const radio of radios) radio.checked = !other.value() && radio.value === option.value;
  };
  const picked = () => radios.find(({ checked }) => checked)?.value;
  return { control, value: () => picked() ?? (other.value() || option.value) };
}

/** @param {boolean} checked */
export function checkbox(checked) {
  return element("input", { type: "checkbox", checked });
}

/**
 * @param {string} label
 * @param {string} meaning
 * @param {HTMLElement[]} controls
 */
export function settingRow(label, meaning, ...controls) {
  return element("div", { className: "setting" }, caption(label, meaning), ...controls);
}

/**
 * @param {string} label
 * @param {string} meaning
 * @param {HTMLInputElement} box
 */
export function switchRow(label, meaning, box) {
  box.ariaLabel = label;
  return element("label", { className: "setting on-off" }, caption(label, meaning), box);
}

/**
 * @param {string} label
 * @param {string} meaning
 */
function caption(label, meaning) {
  return element("div", {}, element("b", {}, label), meaning && element("small", {}, meaning));
}
