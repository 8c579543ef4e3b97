// Changes of state that may wait for the server. Whatever the user does next cancels the wait, so a
// late reply changes nothing.

import { toFragment } from "./address.js";
import { send } from "./api.js";
import { find } from "./dom.js";
import { showing, state, update } from "./state.js";

/** @import {Ask} from "./api.js" */
/** @import {State} from "./state.js" */

/** A reply quicker than this is shown without a word about waiting. */
const QUIET_MS = 150;

let pending = new AbortController();

/** @param {Partial<State>} changes */
export function act(changes) {
  pending.abort();
  update({ isWaiting: false, ...changes });
}

/**
 * A change of puzzle gets its own entry in the browser's history, so that Back returns to the last.
 * @param {Partial<State>} changes
 */
export function turnTo(changes) {
  if (changes.game) history.pushState(null, "", toFragment(changes.game, changes.mode ?? state.mode));
  act(changes);
}

/**
 * @param {(ask: Ask) => Promise<Partial<State>>} work
 * @returns {Promise<boolean>} whether its result is on show
 */
export async function perform(work) {
  pending.abort();
  const { signal } = (pending = new AbortController());
  const waiting = setTimeout(() => signal.aborted || update({ isWaiting: true }), QUIET_MS);
  const failure = (/** @type {Error} */ error) =>
    showing({ headline: "That did not work", detail: error.message, trouble: true });
  const changes = await work((call) => send(call, signal)).catch(failure);
  clearTimeout(waiting);
  if (signal.aborted) return false;
  turnTo(changes);
  return true;
}

/**
 * The same, for what the user has asked for: the board and the message must then be seen together.
 * @param {(ask: Ask) => Promise<Partial<State>>} work
 */
export async function present(work) {
  if (!(await perform(work))) return;
  const [board, message] = ["#play", "#result"].map((id) => find(id, HTMLElement).getBoundingClientRect());
  if (board.top < 0 || message.top < 0 || message.bottom > innerHeight) find("main", HTMLElement).scrollIntoView();
}
