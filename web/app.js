// The playground: what each control does to the state.

import { ACTIONS } from "./actions.js";
import { curl, freshSeed } from "./api.js";
import { focusCell } from "./board.js";
import { copies, find, make } from "./dom.js";
import { mountDrawing } from "./drawing.js";
import { newGame, withAllMarks } from "./game.js";
import { blank } from "./grid.js";
import { EXAMPLE, mountOpening, openAddress } from "./opening.js";
import { possible, remember } from "./orders.js";
import { render } from "./render.js";
import { SOLVED } from "./scenes.js";
import { mountSetter, showStatus } from "./setter.js";
import { onChange, playing, redoing, said, showing, state, undoing, update } from "./state.js";
import { keepGoing, mountTyping, type } from "./typing.js";
import { act, present, turnTo } from "./work.js";

/** @import {Mode} from "./game.js" */

/** Where the page for variants, which this one has replaced, sends its visitors. */
const OLD_VARIANTS_PAGE = "#variants";

const menu = (/** @type {string} */ id) => find(`#${id}`, HTMLSelectElement);
const slider = find("#step", HTMLInputElement);

/** @param {number} at */
function goTo(at) {
  const isExplanation = !state.offer && state.bookmark;
  if (state.scenes[at]) act({ at, ...(isExplanation && { bookmark: { ...isExplanation, at } }) });
}

/** @param {string} name */
function run(name) {
  const { offer } = state;
  if (name === "hint" && offer) {
    if (state.at < state.scenes.length - 1) return goTo(state.at + 1);
    const words = offer.digits.every(Boolean) ? showing(SOLVED) : said("Played", "Press Hint when you want another.");
    return act({ ...playing(offer), ...words });
  }
  // The first new puzzle is the one that the curl line has shown all along.
  if (name === "generate") update({ seed: state.isSeedSpent ? freshSeed() : state.seed, isSeedSpent: true });
  const action = ACTIONS[name];
  return present((ask) => action.run(ask, action.call(state), state));
}

function undo() {
  act({ ...undoing(), ...said(state.past.length ? "Undone" : "Nothing to undo") });
  showStatus();
}

function redo() {
  act({ ...redoing(), ...said(state.future.length ? "Redone" : "Nothing to redo") });
  showStatus();
}

function clear() {
  const words = said("The board is clear", "Type the givens, or paste a puzzle. Undo brings the last one back.");
  turnTo({ ...playing(newGame(blank(state.game.size))), ...words, mode: state.mode === "rules" ? "rules" : "givens" });
  focusCell(0);
}

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  undo,
  redo,
  clear,
  back: () => goTo(state.at - 1),
  next: () => goTo(state.at + 1),
  skip: () => goTo(state.scenes.length - 1),
  cancel: () => act(said("Cancelled", "Nothing has changed.")),
  "fill-marks": () => act({ ...playing(withAllMarks(state.game)), ...keepGoing() }),
  "ask-to-print": () => find("#printing", HTMLDialogElement).showModal(),
};

/** On the board, where a letter is no digit. @type {Record<string, () => unknown>} */
const KEYS = {
  h: () => run("hint"),
  c: () => run("check"),
  p: () => act({ mode: state.mode === "marks" ? "answers" : "marks" }),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  const hasModifier = event.ctrlKey || event.metaKey;
  if (target instanceof Element && target.closest("dialog")) return;
  if (hasModifier && key.toLowerCase() === "z" && !(target instanceof HTMLTextAreaElement)) {
    event.preventDefault();
    (event.shiftKey ? redo : undo)();
  } else if (key === "Escape") {
    act({ ...keepGoing(), draft: { tool: state.draft.tool, cells: [], value: "" } });
    focusCell();
  } else if (target === document.body && state.game === EXAMPLE && !hasModifier && /^[\d.]$/.test(key)) {
    // Whoever starts to type on arriving has a puzzle of their own.
    event.preventDefault();
    clear();
    type(key);
  }
}

for (const [id, press] of Object.entries(BUTTONS)) find(`#${id}`, HTMLElement).addEventListener("click", press);
for (const [name, { label, call }] of Object.entries(ACTIONS)) {
  const copy = make("button", { className: "copy", ariaLabel: `Copy the curl command for ${name}` }, ["Copy"]);
  const row = make("div", { className: "request" }, [make("span", {}, [label]), make("code", {}), copy]);
  row.dataset.request = name;
  // The first thing that a visitor wants is how to solve from a terminal.
  if (name === "solve") find("#result", HTMLElement).after(row);
  else find("#requests", HTMLElement).append(row);
  find(`[data-action=${name}]`, HTMLElement).addEventListener("click", () => run(name));
  copies(copy, () => curl(call(state)));
}
copies(find("#share", HTMLElement), () => location.href);
copies(find("#copy-exported", HTMLElement), () => state.scenes[state.at].link ?? "");
for (const id of ["kind", "size", "level"]) {
  menu(id).addEventListener("change", () => {
    const order = possible({ kind: menu("kind").value, size: Number(menu("size").value), level: menu("level").value });
    remember(order);
    update({ order, isSeedSpent: false, seed: freshSeed() });
  });
}
find("#printing", HTMLElement).addEventListener("change", () => {
  const hasAnswers = find("#print-answers", HTMLInputElement).checked;
  update({ printing: { count: Number(menu("print-count").value), paper: menu("print-paper").value, hasAnswers } });
});
for (const mode of /** @type {Mode[]} */ (["givens", "answers", "marks", "rules"])) {
  find(`#type-${mode}`, HTMLElement).addEventListener("change", () => update({ mode }));
}
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
document.addEventListener("keydown", onKey);

onChange(render);
mountTyping((key) => KEYS[key]?.());
mountSetter();
mountDrawing();
mountOpening();
if (location.hash === OLD_VARIANTS_PAGE) {
  update({ game: EXAMPLE, order: possible({ ...state.order, kind: "killer" }) });
  run("generate");
} else {
  openAddress(true);
}
