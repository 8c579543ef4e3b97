// A game: a puzzle of any size and rules, and all of a player's work on it. None is ever changed.

import { inRows, isClassic, pencilled, upTo } from "./grid.js";

/** @import {Rule} from "./api.js" */
/**
 * @typedef {object} Notes
 * @property {string} [title]
 * @property {string} [author]
 * @property {string} [ruleset] the rules in the setter's own words
 * @property {string} [warning] what may have been lost in reading its link
 * @property {string} [symbols] what stands for 1, 2 and so on, if not numbers
 */
/**
 * @typedef {object} Game
 * @property {number} size
 * @property {Rule[]} rules
 * @property {Notes} notes
 * @property {number[]} givens
 * @property {number[]} digits the givens and the player's answers
 * @property {number[][]} marks the player's pencil marks
 */
/** @typedef {"givens" | "answers" | "marks" | "rules"} Mode */

/**
 * @param {number[]} givens
 * @param {Rule[]} [rules]
 * @param {Notes} [notes]
 * @returns {Game}
 */
export function newGame(givens, rules = [], notes = {}) {
  return { size: Math.sqrt(givens.length), rules, notes, givens, digits: givens, marks: givens.map(() => []) };
}

/** @param {Game} game */
export const answersOf = ({ givens, digits }) => digits.map((digit, index) => (givens[index] ? 0 : digit));
/** @type {(game: Game, digit: number) => string} */
export const symbolOf = ({ notes }, digit) => (digit ? (notes.symbols?.[digit - 1] ?? String(digit)) : "");

/**
 * @param {Game} game
 * @param {Mode} mode
 * @param {number} index
 * @param {number} digit 0 clears the cell
 * @returns {Game}
 */
export function typed(game, mode, index, digit) {
  const { size, givens, digits, marks } = game;
  if (mode === "marks") {
    const own = digit ? upTo(size).filter((mark) => marks[index].includes(mark) !== (mark === digit)) : [];
    return { ...game, marks: marks.with(index, own) };
  }
  // Marks stay under an answer, and come back if it is withdrawn.
  return { ...game, givens: mode === "givens" ? givens.with(index, digit) : givens, digits: digits.with(index, digit) };
}

/**
 * Marks the cells that have no marks. The player's own stay as they are.
 * @param {Game} game
 * @returns {Game}
 */
export function withAllMarks(game) {
  const { marks } = pencilled(game, game.digits);
  return { ...game, marks: game.marks.map((own, index) => (own.length ? own : marks[index])) };
}

/**
 * A board as the API takes it.
 * @param {Game} game
 * @param {number[]} digits
 */
export const written = ({ size }, digits) => (size > 9 ? inRows(digits, size) : digits.map((it) => it || ".").join(""));

/**
 * The puzzle as the API takes it.
 * @param {Game} game
 */
export function puzzleOf(game) {
  const puzzle = written(game, game.givens);
  return isClassic(game) ? { puzzle } : { size: game.size, puzzle, rules: game.rules };
}
