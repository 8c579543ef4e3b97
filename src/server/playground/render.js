// Drawing the whole page from its state.

import { ACTIONS } from "./actions.js";
import { curl } from "./api.js";
import { draw } from "./board.js";
import { find } from "./dom.js";
import { liveMarks, toFragment } from "./game.js";

/** @import {State} from "./state.js" */

const element = (/** @type {string} */ selector) => find(selector, HTMLElement);
const disable = (/** @type {string} */ selector, /** @type {boolean} */ is) =>
  (element(selector).ariaDisabled = String(is));

/** @param {State} state */
export function render(state) {
  const { game, scenes, at, isWaiting } = state;
  const scene = scenes[at];
  draw(game.givens, { digits: game.digits, marks: scene.digits ? undefined : liveMarks(game), ...scene });

  element("#headline").textContent = isWaiting ? "Working…" : scene.headline;
  element("#detail").textContent = isWaiting ? "Waiting for the server." : scene.detail;
  element("#result").classList.toggle("trouble", !isWaiting && !!scene.trouble);
  element("#result").ariaBusy = String(isWaiting);
  element("#cancel").hidden = !isWaiting;
  element("#stepper").hidden = isWaiting || scenes.length < 2 || !!state.offer;
  Object.assign(element("#step"), { max: scenes.length - 1, value: at, ariaValueText: scene.headline });
  disable("#back", at === 0);
  disable("#next", at === scenes.length - 1);
  disable("#undo", !state.past.length);
  disable("#redo", !state.future.length);
  find(`#type-${state.mode}`, HTMLInputElement).checked = true;
  find("#order", HTMLSelectElement).value = state.order;

  for (const [name, { call }] of Object.entries(ACTIONS)) {
    const code = element(`[data-request=${name}] code`);
    code.textContent = code.title = curl(call(state));
  }
  // Browsers limit how often the address may be rewritten.
  if (location.hash !== toFragment(game)) history.replaceState(null, "", toFragment(game));
}
