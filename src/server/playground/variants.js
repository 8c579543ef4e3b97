// The view of other sizes and rules: make or paste a puzzle, and see it solved.

import { curl, freshSeed, send } from "./api.js";
import { copies, find, make, save } from "./dom.js";
import { drawFigure } from "./figure.js";
import { counted, listed } from "./words.js";

/** @import {Call} from "./api.js" */
/** @import {Variant} from "./figure.js" */
/** @typedef {{variant?: Variant, solution?: number[][], call?: Call, headline: string, detail: string, trouble?: boolean}} State */

const SIZES = Array.from({ length: 22 }, (_, at) => at + 4);
const WAITING = "Working…";

const element = (/** @type {string} */ selector) => find(selector, HTMLElement);
const chosen = (/** @type {string} */ id) => find(`#${id}`, HTMLSelectElement).value;
const pasteBox = find("#paste", HTMLTextAreaElement);

/** @type {State} */
let state = { headline: "", detail: "" };
let pending = new AbortController();

/** @param {Partial<State>} changes */
function update(changes) {
  state = { ...state, trouble: false, ...changes };
  if (state.variant) drawFigure(find("#figure", SVGElement), state.variant, state.solution);
  element("#headline").textContent = state.headline;
  element("#detail").textContent = state.detail;
  element("#result").classList.toggle("trouble", state.trouble);
  element("#cancel").hidden = state.headline !== WAITING;
  element("code").textContent = state.call ? curl(state.call) : "";
}

/**
 * @param {Call} call
 * @param {(reply: any) => Partial<State>} then
 */
async function perform(call, then) {
  pending.abort();
  const { signal } = (pending = new AbortController());
  update({ call, headline: WAITING, detail: "Waiting for the server." });
  const failure = (/** @type {Error} */ error) => ({
    headline: "That did not work",
    detail: error.message,
    trouble: true,
  });
  const changes = await send(call, signal).then(then, failure);
  if (signal.aborted) return;
  update(changes);
  if (element("#play").getBoundingClientRect().top < 0) element("#play").scrollIntoView();
}

/**
 * @param {Variant} variant
 * @returns {Partial<State>}
 */
function shown({ size, puzzle, rules }) {
  const types = [...new Set(rules.map(({ type }) => type.replaceAll("_", " ")))];
  const givens = counted(puzzle.flat().filter(Boolean).length, "given");
  const detail = `It has ${givens}${types.length ? `, and these rules: ${listed(types)}` : ""}.`;
  return { variant: { size, puzzle, rules }, solution: undefined, headline: `A ${size}×${size} puzzle`, detail };
}

/** @type {Record<string, [string, string]>} */
const VERDICTS = {
  unique: ["Solved", "This is the only solution."],
  multiple: ["More than one solution", "Here is one of them."],
  no_solution: ["No solution", "The rules cannot all be met."],
  duplicate_givens: ["A digit is repeated", "A row, a column or a box has the same given twice."],
};

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  generate: () => {
    const query = ["kind", "size", "difficulty"].map((id) => `${id}=${chosen(id)}`).join("&");
    return perform({ path: `variant/generate?${query}&seed=${freshSeed()}` }, (reply) => shown(reply.puzzles[0]));
  },
  load: () => perform({ path: "variant/read", body: pasteBox.value }, shown),
  solve: () =>
    perform({ path: "variant/check", body: JSON.stringify(state.variant ?? {}) }, ({ status, solution }) => {
      const [headline, detail] = VERDICTS[status];
      return { solution, headline, detail, trouble: status !== "unique" };
    }),
  print: () =>
    perform({ path: "variant/print", body: JSON.stringify(state.variant ?? {}), saveAs: "sudoku.pdf" }, (file) => {
      save(file, "sudoku.pdf");
      return { headline: "Ready to print", detail: "The puzzle has been saved as sudoku.pdf." };
    }),
  cancel: () => {
    pending.abort();
    update({ headline: "Cancelled", detail: "Nothing has changed." });
  },
};

element("#size").append(
  ...SIZES.map((size) => make("option", { value: String(size), selected: size === 9 }, [`${size}×${size}`])),
);
for (const [id, press] of Object.entries(BUTTONS)) element(`#${id}`).addEventListener("click", press);
copies(element(".copy"), () => element("code").textContent);
document.addEventListener("paste", (event) => {
  if (event.target === pasteBox && pasteBox.value) return;
  event.preventDefault();
  pasteBox.value = event.clipboardData?.getData("text/plain") ?? "";
  BUTTONS.load();
});
// Mounted under a prefix, the page's address has no final slash.
const home = find("#home", HTMLAnchorElement);
home.pathname = home.pathname.replace(/(.)\/$/, "$1");
BUTTONS.generate();
