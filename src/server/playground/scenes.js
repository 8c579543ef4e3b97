// What to show for a check or a rating: a view of the board, and words.

import { answersOf } from "./game.js";
import { cellAt, indexOf, nameOf } from "./grid.js";
import { counted, listed, names, ratingInWords, techniqueName } from "./words.js";

/** @import {Candidate, Cell, Check, Rating} from "./api.js" */
/** @import {Flag, View} from "./board.js" */
/** @import {Game} from "./game.js" */
/** @typedef {Partial<View> & {headline: string, detail: string, trouble?: boolean}} Scene It shows the game unless it has digits. */

/** More marks than this cannot be taken in at a glance. */
const MOST_MARKED = 4;
/** Digits that are taken for each other in print. */
const LOOK_ALIKE = ["17", "18", "38", "56", "68", "89", "49", "27"];

/**
 * @param {Flag} flag
 * @param {Cell[]} cells
 * @returns {NonNullable<View["flags"]>}
 */
export const flagged = (flag, cells) => new Map(cells.map((cell) => [indexOf(cell), { flag }]));

/**
 * @param {Cell[]} cells
 * @param {string} what
 * @returns {Scene}
 */
export function mistaken(cells, what = "answer") {
  const headline = cells.length === 1 ? "There is a mistake" : `There are ${cells.length} mistakes`;
  const detail = `Look again at the ${what}${cells.length === 1 ? "" : "s"} in ${names(cells)}.`;
  return { flags: flagged("mistake", cells), headline, detail, trouble: true };
}

/**
 * @param {Game} game
 * @param {Check} check
 * @returns {Scene}
 */
export function checked(game, check) {
  const [solution, other] = [check.solution ?? [], check.other_solution ?? []].map((grid) => grid.flat());
  if (check.status === "multiple") return ambiguous(solution, other);
  if (check.status !== "unique") return impossible(game.givens, check);

  const answers = answersOf(game);
  const wrong = answers.flatMap((answer, index) => (answer && answer !== solution[index] ? [cellAt(index)] : []));
  if (wrong.length) return mistaken(wrong);
  if (game.digits.every(Boolean)) return { headline: "Solved", detail: "Every digit is right." };
  const count = answers.filter(Boolean).length;
  if (!count) return { headline: "Exactly one solution", detail: "This is a proper puzzle." };
  return {
    headline: "Right so far",
    detail: `You have ${counted(count, "answer")}, and the puzzle has exactly one solution.`,
  };
}

/**
 * @param {number[]} solution
 * @param {number[]} other
 * @returns {Scene}
 */
function ambiguous(solution, other) {
  const open = solution.flatMap((digit, index) => (digit === other[index] ? [] : [cellAt(index)]));
  const detail = `A given may be missing: two of the solutions differ in the ${open.length} dashed cells.`;
  return { flags: flagged("differs", open), headline: "More than one solution", detail, trouble: true };
}

/**
 * @param {number[]} givens
 * @param {Check} check
 * @returns {Scene}
 */
function impossible(givens, { conflicts = [], suspects = [], corrections = [] }) {
  const repeats = conflicts.slice(0, MOST_MARKED);
  const flags = flagged(
    "conflict",
    repeats.flatMap(({ cells }) => cells),
  );
  const lines = repeats.map(({ digit, unit, cells }) => `${digit} is repeated in a ${unit}, at ${names(cells)}.`);
  if (conflicts.length > repeats.length)
    lines.push(`That leaves ${counted(conflicts.length - repeats.length, "more repeat")}.`);

  const isSlip = (/** @type {Candidate} */ fix) => {
    const [low, high] = [fix.digit, givens[indexOf(fix)]].sort();
    return high - low === 1 || LOOK_ALIKE.includes(`${low}${high}`);
  };
  const likeliest = corrections
    .toSorted((one, other) => Number(isSlip(other)) - Number(isSlip(one)))
    .slice(0, MOST_MARKED);
  for (const fix of likeliest.toReversed()) flags.set(indexOf(fix), { flag: "typo", note: String(fix.digit) });
  if (likeliest.length) {
    lines.push(`Likely typo: ${likeliest.map((fix) => `${nameOf(fix)} should be ${fix.digit}`).join(", or ")}.`);
  } else if (suspects.length && suspects.length <= MOST_MARKED) {
    suspects.forEach((cell) => flags.set(indexOf(cell), { flag: "suspect" }));
    lines.push(`It can be solved without any one of these: ${names(suspects)}.`);
  } else if (!conflicts.length) {
    lines.push("No one change puts it right. Compare the givens with the original, row by row.");
  }
  return {
    flags,
    headline: conflicts.length ? "A digit is repeated" : "No solution",
    detail: lines.join("\n"),
    trouble: true,
  };
}

/**
 * @param {Rating} rating
 * @returns {Scene}
 */
export function rated(rating) {
  const uses = Object.entries(rating.techniques).map(([id, count]) => `${techniqueName(id)} ×${count}`);
  const lines = [
    "The scale is Sudoku Explainer's, from 1.0 to about 12.",
    !rating.exact && "This one is so hard that there was no time to find all of its steps.",
    rating.exact && rating.hardest && `Its hardest step: ${techniqueName(rating.hardest)}.`,
    uses.length && `It takes ${listed(uses)}.`,
  ];
  return { headline: `Rated ${ratingInWords(rating)}`, detail: lines.filter(Boolean).join(" ") };
}
