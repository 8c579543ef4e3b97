// English, as a player would put it.

import { nameOf } from "./grid.js";

/** @import {Cell, Rating} from "./api.js" */

export const listed = (/** @type {string[]} */ items) => new Intl.ListFormat("en-GB").format(items);
export const names = (/** @type {Cell[]} */ cells) => listed(cells.map(nameOf));
export const counted = (/** @type {number} */ count, /** @type {string} */ noun) =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Rating} rating */
export const ratingInWords = ({ rating, exact, difficulty }) =>
  `${exact ? "" : "at least "}${rating.toFixed(1)}, ${difficulty}`;

/** @param {string} id such as `xy_wing`, which gives `XY-Wing` */
export function techniqueName(id) {
  const word = (/** @type {string} */ text) =>
    /^([v-z]+|bug)$/.test(text) ? text.toUpperCase() : text.charAt(0).toUpperCase() + text.slice(1);
  return id
    .split("_")
    .map(word)
    .join(" ")
    .replace(/\b([V-Z]+|Two(?= String)) /, "$1-");
}
