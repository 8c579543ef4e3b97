// The playground: its state, and what each control does.

import { curl, send } from "./api.js";
import { draw, mount } from "./board.js";
import { find } from "./dom.js";
import { DIGITS, after, blank, fromLine, pencilled, toLine } from "./grid.js";
import { checked, hinted, ratingInWords, stepped } from "./scenes.js";

/** @import {Call, Check, Hint, Progress, Rating, Step} from "./api.js" */
/** @import {Scene} from "./scenes.js" */
/** @typedef {<T>(call: Call) => Promise<T>} Ask */

const EXAMPLE = ".72...38.....9..7....2..4..4.5..1.2....3.9....9.5..8.4..4..7....5..1.....83...29.";
/** A reply quicker than this is shown without a word about waiting. */
const PATIENCE_MS = 150;

const result = find("#result", HTMLElement);
const slider = find("#step", HTMLInputElement);
const difficulty = find("#difficulty", HTMLSelectElement);
const pasteBox = find("#paste", HTMLTextAreaElement);
const typeGivens = find("#type-givens", HTMLInputElement);

const state = {
  givens: blank(),
  /** The givens and the player's answers. */
  digits: blank(),
  /** What hints have left of the candidates. @type {number[][] | undefined} */
  marks: undefined,
  /** Where the hint on show leads. @type {Progress | undefined} */
  offered: undefined,
  /** The explanation being stepped through. @type {Scene[]} */
  scenes: [],
  pending: new AbortController(),
};

/** @returns {Call} */
function hintCall() {
  const digits = state.offered?.position.flat() ?? state.digits;
  const candidates =
    state.offered?.candidates ?? (state.marks && DIGITS.map((row) => state.marks?.slice(row * 9 - 9, row * 9)));
  return { path: "hint", body: JSON.stringify({ puzzle: toLine(state.givens), position: toLine(digits), candidates }) };
}

const onPuzzle = (/** @type {string} */ path) => () => ({ path, body: toLine(state.givens) });

/**
 * Where an action `needsUnique`, any other puzzle gets its check shown, which says what is wrong.
 * @type {Record<string, {call: () => Call, needsUnique?: boolean, run: (ask: Ask, call: Call) => Promise<Scene>}>}
 */
const ACTIONS = {
  solve: {
    call: onPuzzle("solve"),
    needsUnique: true,
    run: async (ask, call) => {
      const digits = /** @type {number[][]} */ (await ask(call)).flat();
      return { digits, headline: "Solved", detail: "This is the only solution." };
    },
  },
  check: { call: onPuzzle("check"), run: async (ask, call) => checked(state.givens, await ask(call)) },
  rate: {
    call: onPuzzle("rate"),
    needsUnique: true,
    run: async (ask, call) => {
      const rating = /** @type {Rating} */ (await ask(call));
      const plain = (/** @type {string} */ id) => id.replaceAll("_", " ");
      const uses = Object.entries(rating.techniques).map(([id, count]) => `${plain(id)} ×${count}`);
      const hardest = rating.exact
        ? `Its hardest step: ${plain(rating.hardest ?? "none")}.`
        : "It is beyond the techniques that Kudo knows.";
      const detail = `The scale is Sudoku Explainer's, from 1.0 to about 12. ${hardest}\nSteps: ${uses.join(", ") || "none"}.`;
      return words(`Rated ${ratingInWords(rating)}`, detail);
    },
  },
  hint: {
    call: hintCall,
    needsUnique: true,
    run: async (ask, call) => {
      const hint = /** @type {Hint} */ (await ask(call));
      if (state.offered) [state.digits, state.marks] = [state.offered.position.flat(), state.offered.candidates.flat()];
      state.offered = "position" in hint ? hint : undefined;
      find("#type-answers", HTMLInputElement).checked = true;
      return hinted(pencilled(state.digits, state.marks), hint);
    },
  },
  explain: {
    call: onPuzzle("explain"),
    needsUnique: true,
    run: async (ask, call) => {
      const { steps, ...rating } = /** @type {Rating & {steps: Step[]}} */ (await ask(call));
      let position = pencilled(state.givens);
      state.scenes = steps.map((step, at) => {
        const scene = stepped(position, step, `Step ${at + 1} of ${steps.length}`);
        position = after(position, step);
        return scene;
      });
      const headline = rating.exact ? "Solved by logic alone" : "No known technique applies from here";
      state.scenes.push({
        ...position,
        headline,
        detail: `That took ${steps.length} steps. The rating is ${ratingInWords(rating)}.`,
      });
      return state.scenes[0];
    },
  },
  generate: {
    call: () => ({ path: `generate?difficulty=${difficulty.value}` }),
    run: async (ask, call) => {
      const { puzzles, seed } =
        /** @type {{seed: number, puzzles: (Rating & {puzzle: number[][], givens: number})[]}} */ (await ask(call));
      const [{ puzzle, givens, rating, difficulty }] = puzzles;
      setPuzzle(puzzle.flat());
      find("#type-answers", HTMLInputElement).checked = true;
      return words(
        `A new ${difficulty} puzzle`,
        `It has ${givens} givens and is rated ${rating.toFixed(1)}. Its seed is ${seed}.`,
      );
    },
  },
};

/**
 * @param {string} headline
 * @param {string} detail
 * @returns {Scene}
 */
function words(headline, detail) {
  return { digits: state.digits, headline, detail };
}

/** @param {Scene} scene */
function show(scene) {
  const at = state.scenes.indexOf(scene);
  draw(state.givens, scene);
  find("#headline", HTMLElement).textContent = scene.headline;
  find("#detail", HTMLElement).textContent = scene.detail;
  result.classList.toggle("trouble", scene.trouble ?? false);
  result.ariaBusy = "false";
  find("#stepper", HTMLElement).hidden = at < 0;
  Object.assign(slider, { max: state.scenes.length - 1, value: at, ariaValueText: scene.headline });
  find("#back", HTMLElement).ariaDisabled = String(at === 0);
  find("#next", HTMLElement).ariaDisabled = String(at === state.scenes.length - 1);
  showCommands();
}

function showCommands() {
  for (const [name, { call }] of Object.entries(ACTIONS)) {
    const code = find(`[data-action=${name}] code`, HTMLElement);
    code.textContent = code.title = curl(call());
  }
}

/** @param {number[]} givens */
function setPuzzle(givens) {
  Object.assign(state, { givens, digits: [...givens], marks: undefined, offered: undefined });
  history.replaceState(null, "", `#${toLine(givens).replaceAll(".", "0")}`);
}

/**
 * Shows the scene that `work` makes, or its error. Newer work, or an edit, cancels it.
 * @param {(ask: Ask) => Promise<Scene>} work
 */
async function perform(work) {
  state.pending.abort();
  const { signal } = (state.pending = new AbortController());
  const waiting = setTimeout(() => {
    if (signal.aborted) return;
    show(words("Working…", "Waiting for the server."));
    result.ariaBusy = "true";
  }, PATIENCE_MS);
  const scene = await work((call) => send(call, signal)).catch((error) => ({
    ...words("That did not work", error.message),
    trouble: true,
  }));
  clearTimeout(waiting);
  if (signal.aborted) return;
  show(scene);
  if (find("#board", HTMLElement).getBoundingClientRect().top < 0) find("#play", HTMLElement).scrollIntoView();
}

/** @param {string | Blob} body */
function load(body) {
  return perform(async (ask) => {
    setPuzzle(/** @type {number[][]} */ (await ask({ path: "read", body })).flat());
    typeGivens.checked = true;
    return words("Puzzle loaded", `It has ${state.givens.filter(Boolean).length} givens.`);
  });
}

/**
 * @param {number} index
 * @param {number} digit
 */
function type(index, digit) {
  state.pending.abort();
  if (typeGivens.checked) {
    setPuzzle(state.givens.with(index, digit));
  } else if (state.givens[index]) {
    return show(words("That cell is a given", "To change the puzzle itself, choose to type givens."));
  } else {
    // Marks that a withdrawn answer had ruled out must come back.
    const marks = state.digits[index] ? undefined : state.marks;
    Object.assign(state, { digits: state.digits.with(index, digit), marks, offered: undefined });
  }
  const full = state.digits.every(Boolean);
  show(
    words(
      full ? "The board is full" : "Keep going",
      typeGivens.checked
        ? "When the givens are in, press Solve or Check."
        : "Hint checks your answers, and shows the next step.",
    ),
  );
}

/**
 * @param {HTMLElement} button
 * @param {() => string} text
 */
function copies(button, text) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = label), 1200);
    } catch {
      // Pages that are served over plain HTTP get no clipboard.
      prompt("Copy this:", text());
    }
  });
}

function openLink() {
  const line = location.hash.slice(1);
  const isPuzzle = /^[.0-9]{81}$/.test(line);
  state.pending.abort();
  setPuzzle(fromLine(isPuzzle ? line : EXAMPLE));
  if (line && !isPuzzle)
    show({
      ...words("That link has no puzzle", "It may have been cut short. Here is an example instead."),
      trouble: true,
    });
  else show(words("Press Solve to start", "Or type your own puzzle, paste one anywhere, or ask for a new one."));
}

mount(type);
for (const [name, { call, needsUnique, run }] of Object.entries(ACTIONS)) {
  const [row, copy] = [`[data-action=${name}]`, find(`[data-action=${name}] .copy`, HTMLElement)];
  copy.ariaLabel = `Copy the curl command for ${name}`;
  copies(copy, () => curl(call()));
  find(`${row} .run`, HTMLElement).addEventListener("click", () =>
    perform(async (ask) => {
      const check = needsUnique && /** @type {Check} */ (await ask(ACTIONS.check.call()));
      return check && check.status !== "unique" ? checked(state.givens, check) : run(ask, call());
    }),
  );
}
copies(find("#share", HTMLElement), () => location.href);
find("#clear", HTMLElement).addEventListener("click", () => {
  state.pending.abort();
  setPuzzle(blank());
  typeGivens.checked = true;
  show(words("The board is clear", "Type the givens, or paste a puzzle."));
});

const goTo = (/** @type {number} */ at) => state.scenes[at] && show(state.scenes[at]);
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
find("#back", HTMLElement).addEventListener("click", () => goTo(slider.valueAsNumber - 1));
find("#next", HTMLElement).addEventListener("click", () => goTo(slider.valueAsNumber + 1));
difficulty.addEventListener("change", showCommands);

find("#load", HTMLElement).addEventListener("click", () => load(pasteBox.value));
document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  // A few characters are meant for a cell, or to mend the text in the box.
  if (text.trim().length < 9) return;
  event.preventDefault();
  pasteBox.value = "";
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
addEventListener("hashchange", openLink);
openLink();
