// A game: all of a player's work, and how it is written in the page's address. None is ever changed.

import { DIGITS, blank, fromLine, sees } from "./grid.js";

/**
 * @typedef {object} Game
 * @property {number[]} givens
 * @property {number[]} digits the givens and the player's answers
 * @property {number[][]} marks the player's pencil marks
 */
/** @typedef {"givens" | "answers" | "marks"} Mode */

/** Nine pencil marks are nine bits, which are two symbols in this base. */
const BASE = 36;

/**
 * @param {number[]} givens
 * @returns {Game}
 */
export const newGame = (givens) => ({ givens, digits: givens, marks: blank().map(() => []) });

/** @param {Game} game */
export const answersOf = ({ givens, digits }) => digits.map((digit, index) => (givens[index] ? 0 : digit));

/**
 * @param {Game} game
 * @param {Mode} mode
 * @param {number} index
 * @param {number} digit 0 clears the cell
 * @returns {Game}
 */
export function typed({ givens, digits, marks }, mode, index, digit) {
  if (mode === "marks") {
    const own = digit ? DIGITS.filter((mark) => marks[index].includes(mark) !== (mark === digit)) : [];
    return { givens, digits: digits.with(index, 0), marks: marks.with(index, own) };
  }
  // Marks stay under an answer, and come back if it is withdrawn.
  return { givens: mode === "givens" ? givens.with(index, digit) : givens, digits: digits.with(index, digit), marks };
}

/**
 * The marks that no digit on the board rules out.
 * @param {Game} game
 */
export function liveMarks({ digits, marks }) {
  const fits = (/** @type {number} */ index) => (/** @type {number} */ mark) =>
    !digits.some((digit, at) => digit === mark && sees(at, index));
  return marks.map((own, index) => (digits[index] ? [] : own.filter(fits(index))));
}

/** @param {Game} game */
export function toFragment(game) {
  const [answers, { givens, marks }] = [answersOf(game), game];
  const bits = (/** @type {number[]} */ own) => own.reduce((all, mark) => all | (1 << (mark - 1)), 0);
  const parts = [
    givens.join(""),
    answers.some(Boolean) && `answers=${answers.join("")}`,
    marks.flat().length && `marks=${marks.map((own) => bits(own).toString(BASE).padStart(2, "0")).join("")}`,
  ];
  return `#${parts.filter(Boolean).join("&")}`;
}

/**
 * @param {string} link a whole link, or its fragment
 * @returns {Game | undefined}
 */
export function fromLink(link) {
  const parts = /^\S*#([.\d]{81})(?:&answers=(\d{81}))?(?:&marks=([\da-z]{162}))?$/.exec(link.trim());
  if (!parts) return undefined;
  const [givens, answers] = [fromLine(parts[1]), fromLine(parts[2] ?? "")];
  const bits = (/** @type {number} */ index) => parseInt(parts[3]?.slice(2 * index, 2 * index + 2) ?? "0", BASE);
  return {
    givens,
    digits: givens.map((given, index) => given || answers[index] || 0),
    marks: givens.map((_, index) => DIGITS.filter((mark) => (bits(index) >> (mark - 1)) & 1)),
  };
}
