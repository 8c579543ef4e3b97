// The one model of the page. The board, the message, the address and the curl lines are drawn from it.

import { freshSeed } from "./api.js";
import { newGame, toFragment } from "./game.js";
import { blank } from "./grid.js";

/** @import {Game, Mode} from "./game.js" */
/** @import {Scene} from "./scenes.js" */
/**
 * @typedef {object} State
 * @property {Game} game
 * @property {Game[]} past what Undo goes back to, the latest last
 * @property {Game[]} future what Redo goes on to, the nearest last
 * @property {Mode} mode what a typed digit is
 * @property {string} order the query for new puzzles, without their seed
 * @property {number} seed that of the latest new puzzle
 * @property {Scene[]} scenes the result, in the parts that it is shown in
 * @property {number} at which of them is on show
 * @property {Game} [offer] the game after the hint that the scenes are of
 * @property {boolean} isWaiting
 */

/** @type {Readonly<State>} */
export let state = {
  game: newGame(blank()),
  past: [],
  future: [],
  mode: "givens",
  order: "level=2",
  seed: freshSeed(),
  scenes: [],
  at: 0,
  isWaiting: false,
};

/** @type {(state: State) => void} */
let render = () => {};

/** @param {typeof render} listener */
export function onChange(listener) {
  render = listener;
}

/** @param {Partial<State>} changes */
export function update(changes) {
  state = { ...state, ...changes };
  render(state);
}

/**
 * The changes that show a new result.
 * @param {Scene[]} scenes
 * @returns {Partial<State>}
 */
export const showing = (...scenes) => ({ scenes, at: 0, offer: undefined, isWaiting: false });

/**
 * The changes that go on to `game`, in a way that can be undone.
 * @param {Game} game
 * @returns {Partial<State>}
 */
export const playing = (game) =>
  toFragment(game) === toFragment(state.game) ? {} : { game, past: [...state.past, state.game], future: [] };

/** @returns {Partial<State>} */
export const undoing = ({ game, past, future } = state) =>
  past.length ? { game: past.at(-1), past: past.slice(0, -1), future: [...future, game] } : {};

/** @returns {Partial<State>} */
export const redoing = ({ game, past, future } = state) =>
  future.length ? { game: future.at(-1), past: [...past, game], future: future.slice(0, -1) } : {};
