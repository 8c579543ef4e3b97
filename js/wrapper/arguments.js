// JavaScript values, as the body and the query of a request.

import { KudoError, invalidParameter, malformed, tooLarge } from "./error.js";

/** As for a route. The module's memory never shrinks, so nothing larger is copied into it. */
const MOST_BYTES = 64 * 1024;
/** A typed array with nothing above this holds cells, and any other the bytes of a file. */
const HIGHEST_DIGIT = 25;

const encoder = new TextEncoder();
const cells = new Uint8Array(81);

/**
 * The cells of nine rows of nine digits, until the next call.
 * @param {any} grid
 */
export function cellsOf(grid) {
  try {
    if (!Array.isArray(grid) || grid.length !== 9) return undefined;
    for (let row = 0; row < 9; row++) {
      const digits = grid[row];
      if (digits.length !== 9) return undefined;
      for (let column = 0; column < 9; column++) {
        const digit = digits[column];
        if (typeof digit !== "number" || (digit & 15) !== digit || digit > 9) return undefined;
        cells[row * 9 + column] = digit;
      }
    }
    return cells;
  } catch {
    return undefined;
  }
}

/** @param {unknown} puzzle */
export function bodyOf(puzzle) {
  const body = encoder.encode(
    textOf(puzzle)
      .slice(0, MOST_BYTES + 1)
      .replace(/^\ufeff/, ""),
  );
  if (body.length > MOST_BYTES) throw tooLarge("the puzzle is over the limit of 64 KiB");
  return body;
}

/** @param {unknown} puzzle */
function textOf(puzzle) {
  if (typeof puzzle === "string") return puzzle;
  if (puzzle instanceof Uint8Array && puzzle.some((byte) => byte > HIGHEST_DIGIT)) {
    const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[puzzle[0]];
    return new TextDecoder(encoding).decode(puzzle.subarray(0, 4 * MOST_BYTES));
  }
  if (typeof puzzle !== "object" || !puzzle)
    throw malformed(`expected an array, a string or an object, not ${kindOf(puzzle)}`);
  let values = 0;
  // JSON would turn some values into null, which is a blank.
  const strictly = (/** @type {string} */ key, /** @type {any} */ value) => {
    if (values++ > MOST_BYTES || value?.length > MOST_BYTES) throw tooLarge("the puzzle is over the limit of 64 KiB");
    const isLost = typeof value === "number" ? !Number.isFinite(value) : ["function", "symbol"].includes(typeof value);
    if (isLost) throw malformed(`the value at ${key} is ${kindOf(value)}`);
    return ArrayBuffer.isView(value) ? Array.from(/** @type {Uint8Array} */ (value)) : value;
  };
  return attempt(() => JSON.stringify(puzzle, strictly) ?? "", malformed);
}

/** @param {unknown} options */
export function optionsOf(options) {
  const readOptions = () => {
    if (typeof (options ?? {}) !== "object" || Array.isArray(options)) {
      throw invalidParameter(`the options must be an object, not ${kindOf(options)}`);
    }
    const { timeout = Infinity, ...parameters } = /** @type {Record<string, unknown>} */ (options ?? {});
    if (typeof timeout !== "number" || !(timeout >= 0))
      throw invalidParameter("timeout: expected milliseconds, from 0");
    const query = new URLSearchParams();
    for (const [name, value] of Object.entries(parameters)) {
      if (["string", "number", "bigint", "boolean"].includes(typeof value)) query.append(name, String(value));
      else if (value !== undefined)
        throw invalidParameter(`${name}: expected a string or a number, not ${kindOf(value)}`);
    }
    return { query: query.toString().slice(0, MOST_BYTES), timeout };
  };
  return attempt(readOptions, invalidParameter);
}

/**
 * Reading a value can itself throw: it may be circular, or have a getter.
 * @template T
 * @param {() => T} read
 * @param {(detail: string) => KudoError} refusal
 */
function attempt(read, refusal) {
  try {
    return read();
  } catch (error) {
    throw error instanceof KudoError
      ? error
      : refusal(`it cannot be read: ${error instanceof Error ? error.message : "it throws"}`);
  }
}

/** @param {unknown} value */
function kindOf(value) {
  if (value === null || value === undefined || typeof value === "number") return String(value);
  return Array.isArray(value) ? "an array" : `a value of the type ${typeof value}`;
}
