// What a player can switch on and off at every table. The browser remembers it.

import { keep, recall } from "./memory.js";

/** @typedef {"sound" | "clock" | "log" | "safe moves"} Setting */

/**
 * @param {Setting} setting
 * @param {boolean} usually What it is until the player says.
 * @returns {boolean}
 */
export function isOn(setting, usually = true) {
  return recall(`setting ${setting}`) ?? usually;
}

/**
 * @param {Setting} setting
 * @param {boolean} on
 */
export function turn(setting, on) {
  keep(`setting ${setting}`, on);
}
