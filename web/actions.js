// What each button asks the server, and what it makes of the reply.

import { save } from "./dom.js";
import { answersOf, newGame, puzzleOf, written } from "./game.js";
import { inRows, isClassic } from "./grid.js";
import { explained, hinted } from "./lessons.js";
import { pathOf } from "./orders.js";
import { analysed, checked, rated } from "./scenes.js";
import { playing, said, showing } from "./state.js";
import { counted, ratingInWords, techniqueName } from "./words.js";

/** @import {Ask, Call, Check} from "./api.js" */
/** @import {Game} from "./game.js" */
/** @import {State} from "./state.js" */
/**
 * @typedef {object} Action
 * @property {string} label of its curl line
 * @property {boolean} [isForSetters]
 * @property {(state: State) => Call} call
 * @property {(ask: Ask, call: Call, state: State) => Promise<Partial<State>>} run
 */

/** New puzzles for a booklet are asked for a few at a time, so that no request nears its deadline. */
const PUZZLES_A_REQUEST = 4;

/**
 * @param {Game} game
 * @param {string} route
 * @param {object} [progress]
 * @returns {Call}
 */
function about(game, route, progress) {
  const whole = { ...puzzleOf(game), ...progress };
  if (!isClassic(game)) return { path: `variant/${route}`, body: JSON.stringify(whole) };
  return { path: route, body: progress ? JSON.stringify(whole) : String(whole.puzzle) };
}

/** @type {(game: Game, route: string) => Call} */
function forSetters(game, route) {
  const { title, author, ruleset } = game.notes;
  const body = { size: game.size, ...puzzleOf(game), rules: game.rules, title, author, ruleset };
  return { path: `variant/${route}`, body: JSON.stringify(body) };
}

/**
 * The puzzle's status, and for an impossible one the place of the fault.
 * @param {Ask} ask
 * @param {Game} game
 */
export async function verdict(ask, game) {
  const check = /** @type {Check} */ (await ask(about(game, "check")));
  const needsAnalysis = check.status === "no_solution" && !isClassic(game);
  const scene = needsAnalysis ? analysed(game, await ask(forSetters(game, "analyze?time=2"))) : checked(game, check);
  return { check, scene };
}

/**
 * Any puzzle that is not unique gets its check shown, which says what is wrong.
 * @param {Action["run"]} [run] by default, so does one that is
 * @returns {Action["run"]}
 */
const ifUnique = (run) => async (ask, call, state) => {
  const { check, scene } = await verdict(ask, state.game);
  if (check.status === "unique") return run ? run(ask, call, state) : showing(scene);
  // The fix that the check names can then be typed.
  const blamesGivens = check.conflicts?.length || check.corrections?.length || check.suspects?.length;
  return { ...showing(scene), mode: blamesGivens ? "givens" : state.mode };
};

/** @type {(site: string, name: string) => Action} */
const linkFor = (site, name) => ({
  label: `${name} link`,
  isForSetters: true,
  call: ({ game }) => forSetters(game, `link?site=${site}`),
  run: async (ask, call) => {
    const { link } = /** @type {{link: string}} */ (await ask(call));
    return showing({ headline: `A link for ${name}`, detail: "The whole puzzle is in the link itself.", link });
  },
});

/** @type {Record<string, Action>} */
export const ACTIONS = {
  solve: {
    label: "Solve",
    call: ({ game }) => about(game, "solve"),
    run: ifUnique(async (ask, call) => {
      const digits = /** @type {number[][]} */ (await ask(call)).flat();
      const detail = "This is the only solution. Press Escape, or a cell, to go back to your game.";
      return showing({ digits, headline: "Solved", detail });
    }),
  },
  hint: {
    label: "Hint",
    call: ({ game }) => {
      const marks = game.marks.map((own, index) => (game.digits[index] ? [] : own));
      const candidates = marks.flat().length ? inRows(marks, game.size) : undefined;
      return about(game, "hint?goal=digit", { position: written(game, game.digits), candidates });
    },
    run: ifUnique(async (ask, call, { game, mode }) => ({
      ...showing(),
      ...hinted(game, await ask(call)),
      mode: mode === "marks" ? mode : "answers",
    })),
  },
  check: {
    label: "Check",
    // The route that finds wrong answers is the one for hints.
    call: ({ game }) =>
      answersOf(game).some(Boolean)
        ? about(game, "hint", { position: written(game, game.digits) })
        : about(game, "check"),
    run: ifUnique(),
  },
  explain: {
    label: "Explain",
    call: ({ game }) => about(game, "explain"),
    run: ifUnique(async (ask, call, { game, bookmark }) => {
      const scenes = explained(game, await ask(call));
      const key = String(call.body);
      const at = bookmark?.key === key && bookmark.at < scenes.length - 1 ? bookmark.at : 0;
      return { ...showing(), scenes, at, bookmark: { key, at } };
    }),
  },
  rate: {
    label: "Rate",
    call: ({ game }) => about(game, "rate"),
    run: ifUnique(async (ask, call, { game }) => showing(rated(game, await ask(call)))),
  },
  print: {
    label: "Print",
    call: ({ game, printing: { paper, hasAnswers } }) => ({
      ...about(game, `print?paper=${paper}&solutions=${hasAnswers}`),
      saveAs: "sudoku.pdf",
    }),
    run: async (ask, call, { game, order, seed, printing: { count } }) => {
      const puzzles = [puzzleOf(game)];
      while (puzzles.length < count) {
        const more = Math.min(PUZZLES_A_REQUEST, count - puzzles.length);
        /** @type {any} */
        const reply = await ask({ path: `${pathOf(order, seed + puzzles.length)}&count=${more}` });
        puzzles.push(...reply.puzzles);
      }
      const body = puzzles.map((puzzle) => JSON.stringify(puzzle)).join("\n");
      save(await ask({ ...call, path: call.path.replace(/^print/, "variant/print"), body }), "sudoku.pdf");
      return said("Ready to print", `sudoku.pdf has been saved, with ${counted(count, "puzzle")}.`);
    },
  },
  generate: {
    label: "New puzzle",
    call: ({ order, seed }) => ({ path: pathOf(order, seed) }),
    run: async (ask, call) => {
      const [{ puzzle, rules, givens, rating, level, hardest }] = /** @type {any} */ (await ask(call)).puzzles;
      const game = newGame(puzzle.flat(), rules);
      const lines = [
        `It has ${counted(givens, "given")}.`,
        (rating || level) &&
          `It is rated ${ratingInWords({ rating, level, exact: true, hardest, techniques: {} }, game.givens)}.`,
        hardest && `Its hardest step: ${techniqueName(hardest)}.`,
      ];
      return { ...playing(game), ...said("A new puzzle", lines.filter(Boolean).join(" ")), mode: "answers" };
    },
  },
  analyze: {
    label: "Analyse",
    isForSetters: true,
    call: ({ game }) => forSetters(game, "analyze"),
    run: async (ask, call, { game }) => showing(analysed(game, await ask(call))),
  },
  sudokupad: linkFor("sudokupad", "SudokuPad"),
  fpuzzles: linkFor("fpuzzles", "f-puzzles"),
};
