// The playground: what each control does to the state.

import { ACTIONS } from "./actions.js";
import { curl, freshSeed, send } from "./api.js";
import { focusCell, mount } from "./board.js";
import { copies, find, make } from "./dom.js";
import { answersOf, fromLink, newGame, toFragment, typed } from "./game.js";
import { blank, fromLine, pencilled } from "./grid.js";
import { render } from "./render.js";
import { checked } from "./scenes.js";
import { onChange, playing, redoing, showing, state, undoing, update } from "./state.js";
import { counted, techniqueName } from "./words.js";

/** @import {Ask, Check} from "./api.js" */
/** @import {Game, Mode} from "./game.js" */
/** @import {State} from "./state.js" */

const EXAMPLE = ".72...38.....9..7....2..4..4.5..1.2....3.9....9.5..8.4..4..7....5..1.....83...29.";
const PRACTICE = `naked_single pointing claiming naked_pair x_wing hidden_pair naked_triplet swordfish skyscraper
  two_string_kite xy_wing xyz_wing unique_rectangle wxyz_wing bug forcing_chain cell_forcing_chains`.split(/\s+/);
/** A reply quicker than this is shown without a word about waiting. */
const PATIENCE_MS = 150;

const pasteBox = find("#paste", HTMLTextAreaElement);
const said = (/** @type {string} */ headline, detail = "Hint shows the way, and Check looks for mistakes.") =>
  showing({ headline, detail });
const keepGoing = () => said(state.game.digits.every(Boolean) ? "The board is full" : "Keep going");
let pending = new AbortController();

/**
 * Whatever the player does cancels what they were waiting for.
 * @param {Partial<State>} changes
 */
function act(changes) {
  pending.abort();
  update({ isWaiting: false, ...changes });
}

/**
 * A change of puzzle gets its own entry in the browser's history, so that Back returns to the last.
 * @param {Partial<State>} changes
 */
function turnTo(changes) {
  if (changes.game) history.pushState(null, "", toFragment(changes.game));
  act(changes);
}

/** @param {(ask: Ask) => Promise<Partial<State>>} work */
async function perform(work) {
  pending.abort();
  const { signal } = (pending = new AbortController());
  const waiting = setTimeout(() => signal.aborted || update({ isWaiting: true }), PATIENCE_MS);
  const failure = (/** @type {Error} */ error) =>
    showing({ headline: "That did not work", detail: error.message, trouble: true });
  const changes = await work((call) => send(call, signal)).catch(failure);
  clearTimeout(waiting);
  if (signal.aborted) return;
  turnTo(changes);
  // The board and the message must be seen together.
  const [board, message] = ["#play", "#result"].map((id) => find(id, HTMLElement).getBoundingClientRect());
  if (board.top < 0 || message.bottom > innerHeight) find("#play", HTMLElement).scrollIntoView();
}

/** @param {string} name */
function run(name) {
  if (name === "hint" && state.offer) {
    const isLast = state.at === state.scenes.length - 1;
    return act(
      isLast
        ? { ...playing(state.offer), ...said("Played", "Press Hint when you want another.") }
        : { at: state.at + 1 },
    );
  }
  const { call, needsUnique, then } = ACTIONS[name];
  if (name === "generate") update({ seed: freshSeed() });
  return perform(async (ask) => {
    const check = needsUnique && /** @type {Check} */ (await ask(ACTIONS.check.call(state)));
    return check && check.status !== "unique"
      ? showing(checked(state.game, check))
      : then(await ask(call(state)), state);
  });
}

/**
 * @param {Game} game
 * @returns {Partial<State>}
 */
function loaded(game) {
  const [givens, answers] = [game.givens, answersOf(game)].map((digits) => digits.filter(Boolean).length);
  const detail = `It has ${counted(givens, "given")}${answers ? `, and ${counted(answers, "answer")}` : ""}.`;
  return { ...playing(game), ...said("Puzzle loaded", detail), mode: givens ? "answers" : "givens" };
}

/** @param {string | Blob} body Text stays in the box until it has been read, so that it can be mended. */
function load(body) {
  if (typeof body === "string") pasteBox.value = body;
  return perform(async (ask) => {
    const linked = typeof body === "string" && fromLink(body);
    const game = linked || newGame(/** @type {number[][]} */ (await ask({ path: "read", body })).flat());
    pasteBox.value = "";
    return loaded(game);
  });
}

/**
 * @param {number} index
 * @param {number} digit
 * @param {number} onwards where the cursor goes after a given
 */
function type(index, digit, onwards) {
  const { game, mode } = state;
  if (mode !== "givens" && game.givens[index]) {
    return act(said("That cell is a given", "To change the puzzle itself, choose to type givens."));
  }
  act(playing(typed(game, mode, index, digit)));
  update(
    mode === "givens"
      ? said("Keep going", "When the givens are in, press Check, or choose to type answers.")
      : keepGoing(),
  );
  if (mode === "givens") focusCell(index + onwards);
}

function openAddress() {
  const game = fromLink(location.hash);
  const isFirst = !state.scenes.length;
  if (game) return act({ ...loaded(game), ...(isFirst && { game, past: [] }) });
  const welcome = location.hash
    ? showing({ headline: "That link has no puzzle", detail: "It may have been cut short.", trouble: true })
    : said("Press Hint or Solve to start", "Or type answers, paste a puzzle anywhere, or ask for a new one.");
  act({ ...welcome, ...(isFirst && { game: newGame(fromLine(EXAMPLE)), mode: "answers" }) });
}

const goTo = (/** @type {number} */ at) => state.scenes[at] && act({ at });
const undo = () => act({ ...undoing(), ...said(state.past.length ? "Undone" : "Nothing to undo") });
const redo = () => act({ ...redoing(), ...said(state.future.length ? "Redone" : "Nothing to redo") });

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  undo,
  redo,
  back: () => goTo(state.at - 1),
  next: () => goTo(state.at + 1),
  cancel: () => act(said("Cancelled", "Nothing has changed.")),
  load: () => load(pasteBox.value),
  clear: () =>
    turnTo({
      ...playing(newGame(blank())),
      ...said("The board is clear", "Type the givens, or paste a puzzle. Undo brings the last one back."),
      mode: "givens",
    }),
  "fill-marks": () => act({ ...playing({ ...state.game, ...pencilled(state.game.digits) }), ...keepGoing() }),
};

/** On the board, where a letter is no digit. @type {Record<string, () => unknown>} */
const KEYS = {
  h: () => run("hint"),
  c: () => run("check"),
  p: () => act({ mode: state.mode === "marks" ? "answers" : "marks" }),
};

onChange(render);
mount(type, (key) => KEYS[key]?.());
for (const [id, press] of Object.entries(BUTTONS)) find(`#${id}`, HTMLElement).addEventListener("click", press);
for (const [name, { call }] of Object.entries(ACTIONS)) {
  const button = find(`[data-action=${name}]`, HTMLElement);
  const copy = make("button", { className: "copy", ariaLabel: `Copy the curl command for ${name}` }, ["Copy"]);
  const row = make("div", { className: "request" }, [make("span", {}, [button.textContent]), make("code", {}), copy]);
  row.dataset.request = name;
  find("#requests", HTMLElement).append(row);
  button.addEventListener("click", () => run(name));
  copies(copy, () => curl(call(state)));
}
copies(find("#share", HTMLElement), () => location.href);
find("#practice", HTMLElement).append(
  ...PRACTICE.map((id) => make("option", { value: `technique=${id}` }, [techniqueName(id)])),
);

const [order, slider] = [find("#order", HTMLSelectElement), find("#step", HTMLInputElement)];
order.addEventListener("change", () => update({ order: order.value }));
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
for (const mode of /** @type {Mode[]} */ (["givens", "answers", "marks"])) {
  find(`#type-${mode}`, HTMLElement).addEventListener("change", () => update({ mode }));
}
find("#board", HTMLElement).addEventListener("pointerdown", () => {
  const { digits, step } = state.scenes[state.at];
  if (digits && !step) act(keepGoing());
});

document.addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z" && event.target !== pasteBox;
  if (isUndo) {
    event.preventDefault();
    (event.shiftKey ? redo : undo)();
  } else if (event.key === "Escape") {
    act(keepGoing());
    focusCell();
  }
});
document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  // A few characters are meant for a cell, and any number may be meant to mend the text in the box.
  const isMending =
    event.target === pasteBox && pasteBox.selectionEnd - pasteBox.selectionStart < pasteBox.value.length;
  if (text.trim().length < 9 || isMending) return;
  event.preventDefault();
  load(text);
});
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", name === "dragover");
  });
}
document.addEventListener("drop", ({ dataTransfer }) =>
  load(dataTransfer?.files[0] ?? dataTransfer?.getData("text/plain") ?? ""),
);
addEventListener("hashchange", openAddress);
openAddress();
