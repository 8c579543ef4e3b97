// The setter's tools: the form under the board, the switches, and the list of rules.

import { verdict } from "./actions.js";
import { focusCell } from "./board.js";
import { find, make, offer } from "./dom.js";
import { newGame } from "./game.js";
import { blank, cellAt, cellsOf, nameOf, upTo } from "./grid.js";
import { SWITCHES, TOOLS, helpFor, labelOf, toolOf, valueOf, withDraft, without } from "./rules.js";
import { onChange, playing, said, showing, state, update } from "./state.js";
import { act, perform, turnTo } from "./work.js";

/** @import {Rule} from "./api.js" */
/** @import {Game} from "./game.js" */
/** @import {Draft, State} from "./state.js" */

const panel = find("#setter", HTMLDetailsElement);
const form = find("#rule-form", HTMLFormElement);
const toolMenu = find("#rule-type", HTMLSelectElement);
const valueBox = find("#rule-value", HTMLInputElement);
const sizeMenu = find("#blank-size", HTMLSelectElement);
const switches = SWITCHES.map(([label, rule]) => ({ label, rule, box: make("input", { type: "checkbox" }) }));

/** @type {Game | undefined} The game whose rules are in the list. */
let listed;

const redraft = (/** @type {Partial<Draft>} */ changes) => update({ draft: { ...state.draft, ...changes } });

/** Shows the puzzle's status, if the setter's tools are open. */
export function showStatus() {
  if (!state.isSetting) return;
  perform(async (ask) => {
    const { check, scene } = await verdict(ask, state.game);
    // A puzzle in the making has many solutions, which is no fault.
    const unfinished = { headline: scene.headline, detail: "Add clues. Analyse shows what each cell can still be." };
    return showing(check.status === "multiple" ? unfinished : scene);
  });
}

/** @param {Rule[]} rules */
function setRules(rules) {
  act({ ...playing({ ...state.game, rules }), ...said("The rules have changed", "") });
  showStatus();
}

/** Adds the rule that is being made, or says what it lacks. */
export function addDraft() {
  try {
    setRules(withDraft(state.draft, state.game));
    redraft({ cells: [], value: "", replaces: undefined });
  } catch (error) {
    act(showing({ headline: "That is not a rule yet", detail: /** @type {Error} */ (error).message, trouble: true }));
  }
}

/**
 * @param {number} index
 * @param {"start" | "add" | "toggle"} how
 */
export function select(index, how) {
  // A value that has been typed belongs to the cells before, so the next drag needs no Enter.
  if (how === "start" && state.draft.value && state.draft.cells.length && state.draft.replaces === undefined)
    addDraft();
  const cells = how === "start" ? [] : state.draft.cells;
  if (!cells.includes(index)) redraft({ cells: [...cells, index] });
  else if (how === "toggle") redraft({ cells: cells.filter((cell) => cell !== index) });
}

/** @param {string} [typed] what has been typed on the board in its place */
export function askForValue(typed = "") {
  if (!TOOLS[state.draft.tool].field) return;
  redraft({ value: state.draft.value + typed });
  valueBox.focus({ preventScroll: true });
}

/**
 * @param {Rule} rule
 * @param {number} at
 */
function listItem(rule, at) {
  const { size, rules } = state.game;
  const cells = cellsOf(rule, size);
  const words = `${labelOf(rule)}${cells.length ? ` at ${nameOf(cellAt(cells[0], size))}` : ""}`;
  const button = (/** @type {string} */ verb, /** @type {() => void} */ onclick) =>
    make("button", { onclick, ariaLabel: `${verb} rule ${at + 1}: ${words}` }, [verb]);
  const change = button("Change", () => {
    update({ mode: "rules", draft: { tool: toolOf(rule), cells, value: valueOf(rule), replaces: at } });
    (TOOLS[toolOf(rule)].field ? valueBox : toolMenu).focus();
    valueBox.select();
  });
  const remove = button("Remove", () => {
    setRules(rules.toSpliced(at, 1));
    find("summary", HTMLElement, panel).focus({ preventScroll: true });
  });
  const buttons = Object.hasOwn(TOOLS, toolOf(rule)) ? [change, remove] : [remove];
  return make("li", {}, [make("div", {}, [make("span", {}, [words]), ...buttons])]);
}

/** @param {State} state */
function render({ game, mode, draft, isSetting }) {
  const tool = TOOLS[draft.tool];
  panel.open = isSetting;
  form.hidden = mode !== "rules";
  find("#rules-mode", HTMLElement).hidden = !isSetting;
  toolMenu.value = draft.tool;
  if (valueBox.value !== draft.value) valueBox.value = draft.value;
  valueBox.hidden = !tool.field;
  valueBox.ariaLabel = valueBox.placeholder = tool.field ?? "";
  valueBox.inputMode = tool.help ? "text" : "numeric";
  find("#add-rule", HTMLElement).textContent = draft.replaces === undefined ? "Add" : "Save";
  find("#rule-help", HTMLElement).textContent = helpFor(tool);
  for (const { rule, box } of switches) {
    box.checked = game.rules.some((own) => without(own, rule) !== own);
    const needsASquare = rule.type === "windoku" && !Number.isInteger(Math.sqrt(game.size));
    box.disabled = !box.checked && (needsASquare || (rule.type === "global_entropy" && game.size % 3 > 0));
  }
  if (listed?.rules !== game.rules) find("#rule-list", HTMLElement).replaceChildren(...game.rules.map(listItem));
  listed = game;
}

export function mountSetter() {
  const sizes = upTo(25).slice(3);
  offer(
    toolMenu,
    Object.entries(TOOLS).map(([value, { label }]) => ({ value, label })),
    "cage",
  );
  offer(
    sizeMenu,
    sizes.map((size) => ({ value: String(size), label: `${size}×${size}` })),
    "9",
  );
  for (const { label, rule, box } of switches) {
    find("#switches", HTMLElement).append(make("label", {}, [box, ` ${label}`]));
    box.addEventListener("change", () => {
      const others = state.game.rules.flatMap((own) => without(own, rule) ?? []);
      setRules(box.checked ? [...others, rule] : others);
    });
  }
  find("summary", HTMLElement, panel).addEventListener("click", (event) => {
    event.preventDefault();
    act({ isSetting: !state.isSetting, mode: state.isSetting ? "answers" : "rules" });
    showStatus();
  });
  toolMenu.addEventListener("change", () => redraft({ tool: toolMenu.value, value: "" }));
  valueBox.addEventListener("input", () => redraft({ value: valueBox.value }));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    addDraft();
    focusCell();
  });
  find("#start-blank", HTMLElement).addEventListener("click", () => {
    const words = said("An empty board", "Select cells and give them a rule, or choose to type givens.");
    turnTo({ ...playing(newGame(blank(Number(sizeMenu.value)))), ...words, mode: "rules" });
    focusCell(0);
  });
  onChange(render);
}
