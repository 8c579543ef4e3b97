// What each button asks the server, and what it makes of the reply.

import { liveMarks, newGame } from "./game.js";
import { DIGITS, toLine } from "./grid.js";
import { explained, hinted } from "./lessons.js";
import { checked, rated } from "./scenes.js";
import { playing, showing } from "./state.js";
import { techniqueName } from "./words.js";
import { save } from "./dom.js";

/** @import {Call} from "./api.js" */
/** @import {State} from "./state.js" */
/**
 * @typedef {object} Action
 * @property {(state: State) => Call} call
 * @property {(reply: any, state: State) => Partial<State>} then
 * @property {boolean} [needsUnique] any other puzzle gets its check shown, which says what is wrong
 */

const onPuzzle =
  (/** @type {string} */ path) =>
  (/** @type {State} */ { game }) => ({ path, body: toLine(game.givens) });

/** @type {Record<string, Action>} */
export const ACTIONS = {
  hint: {
    call: ({ game }) => {
      const marks = liveMarks(game);
      const candidates = marks.flat().length ? DIGITS.map((row) => marks.slice(row * 9 - 9, row * 9)) : undefined;
      return {
        path: "hint?goal=digit",
        body: JSON.stringify({ puzzle: toLine(game.givens), position: toLine(game.digits), candidates }),
      };
    },
    needsUnique: true,
    then: (hint, { game, mode }) => ({
      ...showing(),
      ...hinted(game, hint),
      mode: mode === "givens" ? "answers" : mode,
    }),
  },
  check: { call: onPuzzle("check"), then: (check, { game }) => showing(checked(game, check)) },
  solve: {
    call: onPuzzle("solve"),
    needsUnique: true,
    then: (rows) =>
      showing({
        digits: rows.flat(),
        headline: "Solved",
        detail: "This is the only solution. Press Escape, or a cell, to go back to your game.",
      }),
  },
  explain: {
    call: onPuzzle("explain"),
    needsUnique: true,
    then: (reply, { game }) => showing(...explained(game.givens, reply)),
  },
  rate: { call: onPuzzle("rate"), needsUnique: true, then: (rating) => showing(rated(rating)) },
  print: {
    call: (state) => ({ ...onPuzzle("print")(state), saveAs: "sudoku.pdf" }),
    then: (file) => {
      save(file, "sudoku.pdf");
      return showing({ headline: "Ready to print", detail: "The puzzle has been saved as sudoku.pdf." });
    },
  },
  generate: {
    call: ({ order, seed }) => ({ path: `generate?${order}&seed=${seed}` }),
    then: ({ puzzles: [{ puzzle, givens, rating, hardest }] }) => {
      const detail = `It has ${givens} givens and is rated ${rating.toFixed(1)}. Its hardest step: ${techniqueName(hardest)}.`;
      return { ...playing(newGame(puzzle.flat())), ...showing({ headline: "A new puzzle", detail }), mode: "answers" };
    },
  },
};
