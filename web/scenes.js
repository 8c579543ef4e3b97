// What to show for a check, an analysis or a rating: a view of the board, and words.

import { answersOf, symbolOf } from "./game.js";
import { cellAt, cellsOf, indexOf, nameOf } from "./grid.js";
import { counted, listed, names, ratingInWords, techniqueName } from "./words.js";

/** @import {Analysis, Candidate, Cell, Check, Clues, Rating} from "./api.js" */
/** @import {Flag, Flags, View} from "./board.js" */
/** @import {Game} from "./game.js" */
/**
 * @typedef {Partial<View> & {headline: string, detail: string, trouble?: boolean, link?: string}} Scene
 * It shows the game unless it has digits.
 */

/** More than this many are counted, and not named. All are marked on the board. */
const MOST_NAMED = 4;
/** Digits that are taken for each other in print. */
const LOOK_ALIKE = ["17", "18", "38", "56", "68", "89", "49", "27"];

/** @type {Scene} */
export const SOLVED = { headline: "Solved", detail: "Every digit is right." };

/** @type {(flag: Flag, cells: Cell[], size: number) => Flags} */
export const flagged = (flag, cells, size) => new Map(cells.map((cell) => [indexOf(cell, size), { flag }]));

/**
 * @param {Game} game
 * @param {Cell[]} cells
 * @returns {Scene}
 */
export function mistaken({ size }, cells) {
  const headline = cells.length === 1 ? "There is a mistake" : `There are ${cells.length} mistakes`;
  const detail = `Look again at the answer${cells.length === 1 ? "" : "s"} in ${names(cells)}.`;
  return { flags: flagged("mistake", cells, size), headline, detail, trouble: true };
}

/**
 * @param {Game} game
 * @param {Check} check
 * @returns {Scene}
 */
export function checked(game, check) {
  const [solution, other] = [check.solution ?? [], check.other_solution ?? []].map((grid) => grid.flat());
  if (check.status === "multiple") return ambiguous(game, solution, other);
  if (check.status !== "unique") return impossible(game, check);

  const answers = answersOf(game);
  const isWrong = (/** @type {number} */ index) => answers[index] && answers[index] !== solution[index];
  const wrong = answers.flatMap((_, index) => (isWrong(index) ? [cellAt(index, game.size)] : []));
  if (wrong.length) return mistaken(game, wrong);
  if (game.digits.every(Boolean)) return SOLVED;
  const count = answers.filter(Boolean).length;
  if (!count) return { headline: "Exactly one solution", detail: "This is a proper puzzle." };
  return {
    headline: "Right so far",
    detail: `You have ${counted(count, "answer")}, and the puzzle has exactly one solution.`,
  };
}

/**
 * @param {Game} game
 * @param {number[]} solution
 * @param {number[]} other
 * @returns {Scene}
 */
function ambiguous(game, solution, other) {
  /** @type {Flags} */
  const flags = new Map();
  solution.forEach((digit, index) => {
    const note = `${symbolOf(game, digit)}/${symbolOf(game, other[index])}`;
    if (digit !== other[index]) flags.set(index, { flag: "differs", note });
  });
  const detail = `A clue may be missing or mistyped: two of the solutions differ in the ${flags.size} dashed cells.`;
  return { flags, headline: "More than one solution", detail, trouble: true };
}

/**
 * @param {Game} game
 * @param {Check} check
 * @returns {Scene}
 */
function impossible({ size, givens }, { conflicts = [], suspects = [], corrections = [] }) {
  const repeated = conflicts.flatMap(({ cells }) => cells);
  const flags = flagged("conflict", repeated, size);
  const lines = conflicts
    .slice(0, MOST_NAMED)
    .map(({ digit, unit, cells }) => `${digit} is repeated in a ${unit}, at ${names(cells)}.`);
  if (conflicts.length > MOST_NAMED)
    lines.push(`That leaves ${counted(conflicts.length - MOST_NAMED, "more repeat")}.`);

  const isSlip = (/** @type {Candidate} */ fix) => {
    const [low, high] = [fix.digit, givens[indexOf(fix, size)]].sort();
    return high - low === 1 || LOOK_ALIKE.includes(`${low}${high}`);
  };
  const fixes = corrections.toSorted((one, other) => Number(isSlip(other)) - Number(isSlip(one)));
  for (const fix of fixes) {
    const digits = fixes.filter((other) => nameOf(other) === nameOf(fix)).map(({ digit }) => digit);
    flags.set(indexOf(fix, size), { flag: "typo", note: digits.join("/") });
  }
  if (fixes.length) {
    const likeliest = fixes.slice(0, MOST_NAMED).map((fix) => `${nameOf(fix)} should be ${fix.digit}`);
    lines.push(`Likely typo: ${likeliest.join(", or ")}.`);
    if (fixes.length > MOST_NAMED) lines.push(`All ${fixes.length} changes that would mend it are marked.`);
  } else if (suspects.length) {
    for (const cell of suspects) flags.set(indexOf(cell, size), { flag: "suspect" });
    lines.push(`It can be solved without any one of these: ${names(suspects)}.`);
  } else if (!conflicts.length) {
    lines.push("No one change puts it right. Compare the givens with the original, row by row.");
  }
  const headline = conflicts.length ? "A digit is repeated" : "No solution";
  return { flags, headline, detail: lines.join("\n"), trouble: true };
}

/**
 * @param {Game} game
 * @param {Analysis} analysis
 * @returns {Scene}
 */
export function analysed({ size, rules, givens }, { candidates, redundant, contradiction, complete }) {
  const marked = (/** @type {Flag} */ flag, /** @type {Clues} */ clues) => {
    const cells = clues.rules.flatMap((number) => cellsOf(rules[number - 1], size));
    return flagged(flag, [...clues.givens, ...cells.map((index) => cellAt(index, size))], size);
  };
  const caveat = complete ? "" : "\nThe time ran out, so this is not the last word.";
  if (contradiction) {
    const detail = contradiction.text + caveat;
    return { flags: marked("clashing", contradiction), headline: "No solution", detail, trouble: true };
  }
  if (redundant) {
    return { flags: marked("spare", redundant), headline: "Exactly one solution", detail: redundant.text + caveat };
  }
  const marks = (candidates ?? []).flat().map((digits, index) => (givens[index] ? [] : digits));
  const detail = `Each cell shows the digits that it has in some solution.${caveat}`;
  return { digits: givens, marks, headline: "More than one solution", detail };
}

/**
 * @param {Game} game
 * @param {Rating} rating
 * @returns {Scene}
 */
export function rated({ givens }, rating) {
  const uses = Object.entries(rating.techniques).map(([id, count]) => `${techniqueName(id)} ×${count}`);
  const lines = [
    rating.rating && "The scale is Sudoku Explainer's, from 1.0 to about 12.",
    !rating.exact && "This one is so hard that not all of its steps were found.",
    rating.exact && rating.hardest && `Its hardest step: ${techniqueName(rating.hardest)}.`,
    uses.length && `It takes ${listed(uses)}.`,
  ];
  return { headline: `Rated ${ratingInWords(rating, givens)}`, detail: lines.filter(Boolean).join(" ") };
}
