// English, as a player would put it.

import { nameOf } from "./grid.js";

/** @import {Cell, Rating} from "./api.js" */

export const LEVEL_NAMES = ["Beginner", "Easy", "Medium", "Hard", "Expert", "Diabolical"];
/** For each classic level but the last: its highest rating, and the fewest givens of the first two. */
const CLASSIC_LEVELS = [
  [1.2, 46],
  [1.5, 33],
  [2.4, 0],
  [3.9, 0],
  [6.9, 0],
  [Infinity, 0],
];

export const listed = (/** @type {string[]} */ items) => new Intl.ListFormat("en-GB").format(items);
export const names = (/** @type {Cell[]} */ cells) => listed(cells.map(nameOf));
export const counted = (/** @type {number} */ count, /** @type {string} */ noun) =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;
export const sentence = (/** @type {string} */ text) =>
  `${/^r\d/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1)}.`;

/**
 * @param {Rating} rating
 * @param {number[]} givens
 */
export function ratingInWords({ rating, level, exact }, givens) {
  const count = givens.filter(Boolean).length;
  const number = level ?? 1 + CLASSIC_LEVELS.findIndex(([most, fewest]) => (rating ?? 0) <= most && count >= fewest);
  const score = rating === undefined ? "" : `${rating.toFixed(1)}, `;
  return `${exact ? "" : "at least "}${score}level ${number}: ${LEVEL_NAMES[number - 1]}`;
}

/** @param {string} id such as `xy_wing`, which gives `XY-Wing` */
export function techniqueName(id) {
  const word = (/** @type {string} */ text) =>
    /^([v-z]+|bug)$/.test(text) ? text.toUpperCase() : text.charAt(0).toUpperCase() + text.slice(1);
  return id
    .replace("innies_outies", "innies and outies")
    .split("_")
    .map(word)
    .join(" ")
    .replace(/\b([V-Z]+|Two(?= String)) /, "$1-");
}
