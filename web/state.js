// The one model of the page. The board, the message, the address and the curl lines are drawn from it.

import { toFragment } from "./address.js";
import { freshSeed } from "./api.js";
import { newGame } from "./game.js";
import { blank } from "./grid.js";
import { lastOrder } from "./orders.js";

/** @import {Game, Mode} from "./game.js" */
/** @import {Order} from "./orders.js" */
/** @import {Scene} from "./scenes.js" */
/** @typedef {{game: Game, mode: Mode}} Moment */
/**
 * @typedef {object} Draft A rule that is being made.
 * @property {string} tool the key of its kind
 * @property {number[]} cells in the order in which they were selected
 * @property {string} value
 * @property {number} [replaces] the place in the list of the rule that is being changed
 */
/**
 * @typedef {object} State
 * @property {Game} game
 * @property {Mode} mode what is typed on the board
 * @property {Moment[]} past what Undo goes back to, the latest last
 * @property {Moment[]} future what Redo goes on to, the nearest last
 * @property {Order} order what New puzzle asks for
 * @property {number} seed that of the latest new puzzle, or of the first
 * @property {boolean} isSeedSpent
 * @property {{count: number, paper: string, hasAnswers: boolean}} printing
 * @property {boolean} isSetting whether the setter's tools are open
 * @property {Draft} draft
 * @property {{size: number, url?: string, margin: number, captions: string[]}} [drawing] the server's, of the rules
 * @property {Scene[]} scenes the result, in the parts that it is shown in
 * @property {number} at which of them is on show
 * @property {Game} [offer] the game after the hint that the scenes are of
 * @property {{key: string, at: number}} [bookmark] how far an explanation has been read
 * @property {Game} [standIn] the game on show while the address holds a link that could not be read
 * @property {boolean} isWaiting
 */

/** @type {Readonly<State>} */
export let state = {
  game: newGame(blank(9)),
  mode: "answers",
  past: [],
  future: [],
  order: lastOrder(),
  seed: freshSeed(),
  isSeedSpent: false,
  printing: { count: 1, paper: "a4", hasAnswers: false },
  isSetting: false,
  draft: { tool: "cage", cells: [], value: "" },
  scenes: [{ headline: "", detail: "" }],
  at: 0,
  isWaiting: false,
};

/** @type {((state: State) => void)[]} */
const listeners = [];

/** @param {(state: State) => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** @param {Partial<State>} changes */
export function update(changes) {
  const before = state;
  state = { ...state, ...changes };
  if (state.mode === "rules") state = { ...state, isSetting: true };
  // A selection belongs to one board, and a rule's place to one list.
  if (state.game.size !== before.game.size || state.game.rules !== before.game.rules) {
    state = { ...state, draft: { tool: state.draft.tool, cells: [], value: "" } };
  }
  for (const listener of listeners) listener(state);
}

/**
 * The changes that show a new result.
 * @param {Scene[]} scenes
 * @returns {Partial<State>}
 */
export const showing = (...scenes) => ({ scenes, at: 0, offer: undefined, isWaiting: false });

/** @type {(headline: string, detail?: string) => Partial<State>} */
export const said = (headline, detail = "Hint shows the way, and Check looks for mistakes.") =>
  showing({ headline, detail });

/**
 * The changes that go on to `game`, in a way that can be undone.
 * @param {Game} game
 * @returns {Partial<State>}
 */
export function playing(game) {
  if (toFragment(game) === toFragment(state.game)) return {};
  return { game, past: [...state.past, { game: state.game, mode: state.mode }], future: [] };
}

/** @returns {Partial<State>} */
export const undoing = ({ game, mode, past, future } = state) =>
  past.length ? { ...past.at(-1), past: past.slice(0, -1), future: [...future, { game, mode }] } : {};

/** @returns {Partial<State>} */
export const redoing = ({ game, mode, past, future } = state) =>
  future.length ? { ...future.at(-1), past: [...past, { game, mode }], future: future.slice(0, -1) } : {};
