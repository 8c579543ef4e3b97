// Grids as 81 numbers, with 0 for a blank, and their pencil marks as 81 lists.

/** @import {Cell, Step} from "./api.js" */
/** @typedef {{digits: number[], marks: number[][]}} Position */

export const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @returns {number[]} */
export const blank = () => Array(81).fill(0);
/** @param {Cell} cell */
export const indexOf = ({ row, column }) => (row - 1) * 9 + column - 1;
/** @param {Cell} cell */
export const nameOf = ({ row, column }) => `r${row}c${column}`;
/** @param {number[]} digits */
export const toLine = (digits) => digits.map((digit) => digit || ".").join("");
/** @param {string} line */
export const fromLine = (line) => [...line].map((symbol) => Number(symbol) || 0);

/**
 * @param {number} a
 * @param {number} b
 */
export function sees(a, b) {
  const row = (/** @type {number} */ index) => Math.floor(index / 9);
  const box = (/** @type {number} */ index) => Math.floor(index / 27) * 3 + Math.floor((index % 9) / 3);
  return row(a) === row(b) || a % 9 === b % 9 || box(a) === box(b);
}

/**
 * Marks every empty cell with what `marks` leaves it and no filled cell rules out.
 * @param {number[]} digits
 * @param {number[][]} [marks]
 * @returns {Position}
 */
export function pencilled(digits, marks) {
  const fits = (/** @type {number} */ digit, /** @type {number} */ index) =>
    !digits.some((other, at) => other === digit && sees(at, index));
  const options = (/** @type {number} */ index) => (marks?.[index].length ? marks[index] : DIGITS);
  return {
    digits,
    marks: digits.map((filled, index) => (filled ? [] : options(index).filter((digit) => fits(digit, index)))),
  };
}

/**
 * @param {Position} position
 * @param {Step} step
 * @returns {Position}
 */
export function after({ digits, marks }, { place, remove }) {
  const filled = digits.map((digit, index) => place.find((cell) => indexOf(cell) === index)?.digit ?? digit);
  const stays = (/** @type {number} */ index) => (/** @type {number} */ digit) =>
    !remove.some((gone) => indexOf(gone) === index && gone.digit === digit);
  return pencilled(
    filled,
    marks.map((own, index) => own.filter(stays(index))),
  );
}

/**
 * @param {number} index
 * @returns {Cell}
 */
export const cellAt = (index) => ({ row: Math.floor(index / 9) + 1, column: (index % 9) + 1 });
