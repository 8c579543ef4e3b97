// Drawing the page from its state.

import { ACTIONS } from "./actions.js";
import { toFragment } from "./address.js";
import { curl } from "./api.js";
import { draw } from "./board.js";
import { find, offer } from "./dom.js";
import { isClassic, regionsOf } from "./grid.js";
import { choices } from "./orders.js";

/** @import {Flags} from "./board.js" */
/** @import {Order} from "./orders.js" */
/** @import {State} from "./state.js" */

const element = (/** @type {string} */ selector) => find(selector, HTMLElement);
const disable = (/** @type {string} */ selector, /** @type {boolean} */ is) =>
  (element(selector).ariaDisabled = String(is));

/**
 * Text that is written anew is read out anew, so what has not changed is left alone.
 * @param {string} selector
 * @param {string} text
 */
function write(selector, text) {
  const isNew = element(selector).textContent !== text;
  if (isNew) element(selector).textContent = text;
  return isNew;
}

/** @param {State} state */
function renderBoard({ game, scenes, at, mode, draft, drawing }) {
  const scene = scenes[at];
  /** @type {Flags} */
  const flags = new Map(scene.flags);
  if (mode === "rules") {
    if (draft.tool === "jigsaw") regionsOf(game).forEach((region, index) => flags.set(index, { note: String(region) }));
    for (const index of draft.cells) flags.set(index, { flag: "selected" });
  }
  draw(game, { digits: game.digits, marks: scene.digits ? undefined : game.marks, ...scene, flags }, mode === "rules");

  const image = find("#drawing", HTMLImageElement);
  const url = drawing?.size === game.size && !isClassic(game) ? drawing.url : undefined;
  if (url && image.src !== url) image.src = url;
  image.hidden = !url;
  element(".frame").classList.toggle("drawn", !!url);
  element(".frame").style.setProperty("--margin", String(url ? drawing?.margin : 0));
}

/** @param {State} state */
function renderWords({ game, drawing }) {
  const { title, author, ruleset, warning, symbols } = game.notes;
  const numbers =
    symbols && `Hints call the symbols by number, from 1 for ${symbols[0]} to ${game.size} for ${symbols.at(-1)}.`;
  element("#words").hidden = isClassic(game) && !title && !warning;
  write("#words-title", `${title ?? "The rules"}${author ? `, by ${author}` : ""}`);
  const captions = [drawing?.captions.join(" "), numbers, ruleset && `The setter says: ${ruleset}`];
  write("#captions", captions.filter(Boolean).join("\n"));
  write("#warnings", warning ?? "");
}

/** @param {State} state */
function renderResult({ scenes, at, offer: hint, isWaiting }) {
  const scene = scenes[at];
  write("#headline", isWaiting ? "Working…" : scene.headline);
  if (write("#detail", isWaiting ? "Waiting for the server." : scene.detail)) element("#message").scrollTop = 0;
  element("#result").classList.toggle("trouble", !isWaiting && !!scene.trouble);
  element("#result").ariaBusy = String(isWaiting);
  element("#cancel").hidden = !isWaiting;
  element("#exported").hidden = element("#copy-exported").hidden = isWaiting || !scene.link;
  find("#exported", HTMLAnchorElement).href = scene.link ?? "";
  element("#stepper").hidden = isWaiting || scenes.length < 2;
  element("#skip").hidden = !hint;
  element("#next").hidden = element("#step").hidden = !!hint;
  Object.assign(element("#step"), { max: scenes.length - 1, value: at, ariaValueText: scene.headline });
  disable("#back", at === 0);
  for (const id of ["#next", "#skip"]) disable(id, at === scenes.length - 1);
}

/** @param {State} state */
export function render(state) {
  const { game, mode, order } = state;
  renderBoard(state);
  renderWords(state);
  renderResult(state);
  disable("#undo", !state.past.length);
  disable("#redo", !state.future.length);
  find(`#type-${mode}`, HTMLInputElement).checked = true;
  for (const [menu, items] of Object.entries(choices(order))) {
    offer(find(`#${menu}`, HTMLSelectElement), items, String(order[/** @type {keyof Order} */ (menu)]));
  }
  for (const [name, { call, isForSetters }] of Object.entries(ACTIONS)) {
    element(`[data-request=${name}]`).hidden = !!isForSetters && !state.isSetting;
    write(`[data-request=${name}] code`, curl(call(state)));
  }
  // Browsers limit how often the address may be rewritten.
  const fragment = toFragment(game, mode);
  if (location.hash !== fragment && game !== state.standIn) history.replaceState(null, "", fragment);
}
