// What to show for each reply: a view of the board, and words.

import { indexOf, nameOf } from "./grid.js";

/** @import {Cell, Check, Hint, Rating, Step} from "./api.js" */
/** @import {Flag, View} from "./board.js" */
/** @import {Position} from "./grid.js" */
/** @typedef {View & {headline: string, detail: string, trouble?: boolean}} Scene */

const inEnglish = new Intl.ListFormat("en-GB");

/** @param {Cell[]} cells */
const names = (cells) => inEnglish.format(cells.map(nameOf));

/**
 * Later flags win.
 * @param {[Flag, Cell[]][]} groups
 * @returns {NonNullable<View["flags"]>}
 */
function flagged(...groups) {
  return new Map(groups.flatMap(([flag, cells]) => cells.map((cell) => [indexOf(cell), { flag }])));
}

/**
 * @param {number[]} givens
 * @param {Check} check
 * @returns {Scene}
 */
export function checked(givens, check) {
  if (check.status === "unique") {
    const spare = check.redundant ?? [];
    const detail = spare.length
      ? `It would still be unique without any one of ${spare.length > 12 ? `${spare.length} of its givens` : names(spare)}.`
      : `It is minimal too: it needs all ${check.givens} of its givens.`;
    return { digits: givens, headline: "Exactly one solution", detail };
  }
  if (check.status !== "multiple") return impossible(givens, check);

  const [digits, other] = [check.solution ?? [], check.other_solution ?? []].map((grid) => grid.flat());
  const flags = flagged();
  other.forEach(
    (digit, index) => digit !== digits[index] && flags.set(index, { flag: "differs", note: String(digit) }),
  );
  const detail = `Here is one. Another differs in the ${flags.size} dashed cells, where it has the small digits. A given may be missing.`;
  return { digits, flags, headline: "More than one solution", detail, trouble: true };
}

/**
 * @param {number[]} givens
 * @param {Check} check
 * @returns {Scene}
 */
function impossible(givens, { conflicts = [], suspects = [], contradiction = [], corrections = [] }) {
  const doubted = suspects.length ? suspects : contradiction;
  const flags = flagged(["suspect", doubted], ["conflict", conflicts.flatMap(({ cells }) => cells)]);
  for (const fix of corrections) {
    const earlier = flags.get(indexOf(fix))?.note;
    flags.set(indexOf(fix), { flag: "typo", note: earlier ? "?" : String(fix.digit) });
  }
  const lines = conflicts
    .slice(0, 4)
    .map(({ digit, unit, cells }) => `${digit} is repeated in a ${unit}, at ${names(cells)}.`);
  if (conflicts.length > 4) lines.push(`There are ${conflicts.length - 4} more repeats.`);
  if (corrections.length) {
    const fixes = corrections.map((fix) => `${nameOf(fix)} should be ${fix.digit}`);
    lines.push(`Likely typo: ${fixes.join(", or ")}.`);
  }
  if (suspects.length) lines.push(`Removing any one of these makes it solvable: ${names(suspects)}.`);
  else if (contradiction.length)
    lines.push(`More than one given is wrong. These cannot all be right: ${names(contradiction)}.`);
  return {
    digits: givens,
    flags,
    headline: conflicts.length ? "A digit is repeated" : "No solution",
    detail: lines.join("\n"),
    trouble: true,
  };
}

/** @param {Rating} rating */
export function ratingInWords({ rating, exact, difficulty }) {
  return `${exact ? "" : "at least "}${rating.toFixed(1)}, ${difficulty}`;
}

/**
 * @param {Position} position
 * @param {Step} step
 * @param {string} prefix
 * @returns {Scene}
 */
export function stepped(position, step, prefix) {
  const headline = `${prefix}: ${step.name} (${step.rating.toFixed(1)})`;
  return { ...position, step, flags: flagged(["pattern", step.cells]), headline, detail: step.text };
}

/**
 * @param {Position} position
 * @param {Hint} hint
 * @returns {Scene}
 */
export function hinted(position, hint) {
  const again = "\nPress Hint again to play it and get the next.";
  switch (hint.status) {
    case "solved":
      return { ...position, headline: "Solved", detail: "Every digit is right." };
    case "mistakes": {
      const detail = `Look again at ${names(hint.mistakes)}.`;
      return {
        digits: position.digits,
        flags: flagged(["mistake", hint.mistakes]),
        headline: "There is a mistake",
        detail,
        trouble: true,
      };
    }
    case "beyond": {
      const detail = `In the solution, ${nameOf(hint.place[0])} is ${hint.place[0].digit}.${again}`;
      return {
        ...position,
        step: { place: hint.place, remove: [] },
        headline: "No known technique applies here",
        detail,
      };
    }
    case "step":
      return { ...stepped(position, hint.step, "Hint"), detail: hint.step.text + again };
  }
}
