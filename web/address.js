// A game in the page's address: `#givens&answers=…&marks=…&rules=…&notes=…&mode=…`.
// Users store these links, so every one that the page has ever written must still open.

import { answersOf } from "./game.js";
import { upTo } from "./grid.js";

/** @import {Game, Mode} from "./game.js" */

/** A digit is one symbol in this base, and a cell's marks are bits in a few. */
const BASE = 36;
const NOTES = ["title", "author", "ruleset", "warning", "symbols"];

const inSymbols = (/** @type {number[]} */ digits) => digits.map((digit) => digit.toString(BASE)).join("");
const markWidth = (/** @type {number} */ size) => Math.ceil(size / Math.log2(BASE));

/** @param {unknown} value */
function encoded(value) {
  const bytes = Array.from(new TextEncoder().encode(JSON.stringify(value)), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text */
function decoded(text) {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  return JSON.parse(new TextDecoder().decode(bytes));
}

/**
 * @param {Game} game
 * @param {Mode} [mode]
 */
export function toFragment(game, mode) {
  const { size, givens, marks, rules, notes } = game;
  const answers = answersOf(game);
  const bits = (/** @type {number[]} */ own) => own.reduce((all, mark) => all | (1 << (mark - 1)), 0);
  const marked = marks.map((own) => bits(own).toString(BASE).padStart(markWidth(size), "0"));
  const parts = [
    inSymbols(givens),
    answers.some(Boolean) && `answers=${inSymbols(answers)}`,
    marks.some((own) => own.length) && `marks=${marked.join("")}`,
    rules.length && `rules=${encoded(rules)}`,
    Object.values(notes).some(Boolean) && `notes=${encoded(notes)}`,
    (mode === "givens" || mode === "rules") && `mode=${mode}`,
  ];
  return `#${parts.filter(Boolean).join("&")}`;
}

/**
 * @param {string} text a link or its fragment, perhaps in a sentence
 * @returns {{game: Game, mode: Mode} | undefined}
 */
export function fromLink(text) {
  const found = /(?:^|\/[^\s#]*)#([.\da-p]{16,})((?:&[a-z]+=[\w-]*)*)/.exec(text.trim());
  if (!found) return undefined;
  const size = Math.floor(Math.sqrt(found[1].length));
  // Dots beyond the last cell end a sentence.
  if (size > 25 || !/^\.{0,3}$/.test(found[1].slice(size * size))) return undefined;
  const fields = new URLSearchParams(found[2]);
  const cells = upTo(size * size);
  const numbers = (/** @type {string | null} */ symbols, width = 1) => {
    if (symbols && symbols.length !== cells.length * width) throw new RangeError("the link is cut short");
    return cells.map((cell) => parseInt(symbols?.slice((cell - 1) * width, cell * width) ?? "", BASE) || 0);
  };
  try {
    const givens = numbers(found[1].slice(0, cells.length));
    const digits = numbers(fields.get("answers")).map((answer, index) => givens[index] || answer);
    const marks = numbers(fields.get("marks"), markWidth(size));
    const rules = decoded(fields.get("rules") ?? encoded([]));
    const notes = Object.entries(decoded(fields.get("notes") ?? encoded({})));
    const isRule = (/** @type {any} */ rule) => typeof rule.type === "string";
    if (digits.some((digit) => digit > size) || !rules.every(isRule)) return undefined;
    const game = {
      size,
      rules,
      notes: Object.fromEntries(notes.filter(([key, value]) => NOTES.includes(key) && typeof value === "string")),
      givens,
      digits,
      marks: marks.map((bits) => upTo(size).filter((mark) => (bits >> (mark - 1)) & 1)),
    };
    const mode = fields.get("mode");
    const isEmpty = !rules.length && !digits.some(Boolean);
    return { game, mode: mode === "givens" || mode === "rules" ? mode : isEmpty ? "givens" : "answers" };
  } catch {
    return undefined;
  }
}
