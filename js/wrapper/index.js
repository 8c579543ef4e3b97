// The package's functions. Each hands its arguments to the route of the same name.

import { boxed, call, initSync, solveCells } from "../generated/kudo.js";
import wasm from "../generated/wasm.js";
import { bodyOf, cellsOf, optionsOf } from "./arguments.js";
import { KudoError, malformed } from "./error.js";

export { KudoError };

// The module is part of the script and is compiled at once, so nothing has to be fetched or awaited.
const module = new Uint8Array(wasm.length);
for (let at = 0; at < wasm.length; at++) module[at] = wasm.charCodeAt(at);
initSync({ module });

/**
 * @param {string} route
 * @param {Uint8Array} body
 * @param {unknown} options
 */
function ask(route, body, options) {
  const { query, timeout } = optionsOf(options);
  try {
    return JSON.parse(call(route, body, query, timeout));
  } catch (problem) {
    throw typeof problem === "string" ? new KudoError(JSON.parse(problem)) : problem;
  }
}

const post = (/** @type {string} */ route) => (/** @type {unknown} */ puzzle, /** @type {unknown} */ options) =>
  ask(route, bodyOf(puzzle), options);
const get = (/** @type {string} */ route) => (/** @type {unknown} */ options) => ask(route, new Uint8Array(), options);

/**
 * @param {unknown} puzzle
 * @param {unknown} [options]
 */
export function solve(puzzle, options) {
  // Text and JSON would take longer than most puzzles do.
  const cells = options === undefined && cellsOf(puzzle);
  if (!cells || !solveCells(cells)) return ask("solve", bodyOf(puzzle), options);
  const rows = [];
  for (let at = 0; at < 81; at += 9) {
    const row = [];
    for (let column = 0; column < 9; column++) row.push(cells[at + column]);
    rows.push(row);
  }
  return rows;
}

export const check = post("check");
export const rate = post("rate");
export const explain = post("explain");
export const hint = post("hint");
export const canonical = post("canonical");
export const generate = get("generate");
export const variant = {
  solve: post("variant/solve"),
  check: post("variant/check"),
  read: post("variant/read"),
  analyze: post("variant/analyze"),
  link: post("variant/link"),
  rate: post("variant/rate"),
  explain: post("variant/explain"),
  hint: post("variant/hint"),
  generate: get("variant/generate"),
};

/** Stands in for the class of `@brunoccc/sudokujs`. */
export class Sudoku {
  /** @param {number[][]} grid */
  constructor(grid) {
    this.grid = grid;
    this.#cells();
  }

  solve() {
    const cells = this.#cells();
    if (!solveCells(cells)) return false;
    cells.forEach((digit, at) => (this.grid[Math.floor(at / 9)][at % 9] = digit));
    return true;
  }

  toString() {
    return `${boxed(this.#cells())}\n`.replaceAll("\n", " \n");
  }

  #cells() {
    const cells = cellsOf(this.grid);
    if (cells) return cells;
    // The reader names the place, if it too finds a fault.
    ask("check", bodyOf(this.grid), undefined);
    throw malformed("the grid must be 9 arrays of 9 numbers from 0 to 9");
  }
}
