// The setter's tools: how selected cells and a typed value become a rule, and back.

import { cellAt, cellsOf, inRows, nameOf, regionsOf } from "./grid.js";
import { techniqueName } from "./words.js";

/** @import {Rule} from "./api.js" */
/** @import {Shape} from "./grid.js" */
/** @import {Draft} from "./state.js" */
/**
 * @typedef {object} Tool
 * @property {string} label
 * @property {"area" | "line" | "pair" | "edge"} shape what is selected for it
 * @property {string} [field] the rule's field for the typed value
 * @property {boolean} [isOptional]
 * @property {string} [help] on the value
 */

const DIGITS_HELP = "Type the digits, with spaces between.";

/** @type {Record<string, Tool>} By the rule's type, and after a colon its `which`. */
export const TOOLS = {
  cage: { label: "Killer cage", shape: "area", field: "sum", isOptional: true },
  jigsaw: { label: "Jigsaw region", shape: "area", field: "region" },
  thermometer: { label: "Thermometer", shape: "line" },
  arrow: { label: "Arrow", shape: "line" },
  white_dot: { label: "White dot", shape: "pair" },
  black_dot: { label: "Black dot", shape: "pair" },
  greater_than: { label: "Greater than", shape: "pair" },
  sum: { label: "Sum: X, V or little killer", shape: "area", field: "sum" },
  whisper: { label: "Whisper", shape: "line", field: "difference" },
  renban: { label: "Renban", shape: "line" },
  palindrome: { label: "Palindrome", shape: "line" },
  region_sum: { label: "Region sum line", shape: "line" },
  between: { label: "Between line", shape: "line" },
  lockout: { label: "Lockout line", shape: "line", field: "difference" },
  entropic: { label: "Entropic line", shape: "line" },
  modular: { label: "Modular line", shape: "line", field: "modulus" },
  zipper: { label: "Zipper", shape: "line" },
  nabner: { label: "Nabner", shape: "line" },
  sum_line: { label: "Sum line", shape: "line", field: "sum" },
  slow_thermometer: { label: "Slow thermometer", shape: "line" },
  double_arrow: { label: "Double arrow", shape: "line" },
  pill_arrow: { label: "Pill arrow", shape: "line", field: "pill", help: "Type how many cells the pill has." },
  difference: { label: "Difference dot", shape: "pair", field: "difference" },
  ratio: { label: "Ratio dot", shape: "pair", field: "ratio" },
  candidates: { label: "Only these digits", shape: "area", field: "digits", help: DIGITS_HELP },
  quadruple: { label: "Quadruple", shape: "area", field: "digits", help: DIGITS_HELP },
  counting_circles: { label: "Counting circles", shape: "area" },
  "indexer:column": { label: "Column indexer", shape: "area" },
  "indexer:row": { label: "Row indexer", shape: "area" },
  "indexer:box": { label: "Box indexer", shape: "area" },
  sandwich: { label: "Sandwich", shape: "edge", field: "sum" },
  x_sum: { label: "X-sum", shape: "edge", field: "sum" },
  skyscraper: { label: "Skyscraper", shape: "edge", field: "count" },
  numbered_room: { label: "Numbered room", shape: "edge", field: "digit" },
  equation: {
    label: "Equation",
    shape: "line",
    field: "weights",
    help: "Type a weight for each cell, and the sum: 10 1 -1 = 20.",
  },
  table: { label: "Table", shape: "line", field: "allowed", help: "Type the lists of digits: 1 2, 2 4, 3 6." },
};

/** @type {[string, Rule][]} */
export const SWITCHES = [
  ["Diagonal ╲", { type: "diagonal", which: "main" }],
  ["Diagonal ╱", { type: "diagonal", which: "anti" }],
  ["Anti-knight", { type: "anti_knight" }],
  ["Anti-king", { type: "anti_king" }],
  ["Non-consecutive", { type: "non_consecutive" }],
  ["Disjoint groups", { type: "disjoint_groups" }],
  ["Windoku", { type: "windoku" }],
  ["Global entropy", { type: "global_entropy" }],
  ["No boxes", { type: "no_boxes" }],
  ["All dots given", { type: "negative", marks: ["white_dot", "black_dot"] }],
  ["All X and V given", { type: "negative", marks: ["x", "v"] }],
];

const SHAPE_HELP = {
  area: "Drag over the cells, or hold Shift and use the arrows.",
  line: "Drag along the cells in order, or hold Shift and use the arrows.",
  pair: "Drag from one cell to the other, or hold Shift and use an arrow.",
  edge: "Drag inwards from the edge of the grid, along a row or a column.",
};

/** @param {Tool} tool */
export const helpFor = ({ shape, field, help }) =>
  `${SHAPE_HELP[shape]} ${help ?? (field ? `Type the ${field}.` : "")} Enter adds it.`;

/** @param {Rule} rule */
export const toolOf = ({ type, which }) => (type === "indexer" ? `${type}:${which}` : type);

const numbersIn = (/** @type {string} */ text) => (text.match(/-?\d+/g) ?? []).map(Number);

/**
 * Throws, with words for the setter, if the draft is no rule. The server finds the rarer faults.
 * @param {Draft} draft
 * @param {Shape} shape
 * @returns {Rule}
 */
function ruleOf({ tool, cells: selected, value }, shape) {
  const { size } = shape;
  const { field, isOptional, shape: needed } = TOOLS[tool];
  const [type, which] = tool.split(":");
  const places = selected.map((index) => cellAt(index, size));
  const cells = places.map(nameOf);
  const numbers = numbersIn(value);
  if (cells.length < (needed === "area" ? 1 : 2)) throw new Error(SHAPE_HELP[needed]);
  if (needed === "pair" && cells.length > 2) throw new Error("This rule is about just two cells.");
  if (field && !numbers.length && (value.trim() || !isOptional))
    throw new Error(TOOLS[tool].help ?? `Type the ${field}.`);

  const [number] = numbers;
  if (needed === "edge") {
    const [first, second] = places;
    const isRow = first.row === second.row;
    if (!isRow && first.column !== second.column) throw new Error(SHAPE_HELP.edge);
    if (type === "sandwich") return { type, ...(isRow ? { row: first.row } : { column: first.column }), sum: number };
    const from = isRow ? (first.column < second.column ? "left" : "right") : first.row < second.row ? "top" : "bottom";
    return { type, from, index: isRow ? first.row : first.column, [String(field)]: number };
  }
  switch (field) {
    case "region": {
      const regions = regionsOf(shape).map((region, index) => (selected.includes(index) ? number : region));
      return { type, regions: inRows(regions, size) };
    }
    case "pill":
      return { type, pill: cells.slice(0, number), cells: cells.slice(number) };
    case "digits":
      return { type, cells, digits: size > 9 ? numbers : [...numbers.join("")].map(Number) };
    case "weights":
      return { type, cells, weights: numbers.slice(0, -1), sum: numbers.at(-1) };
    case "allowed":
      return { type, cells, allowed: value.split(",").map(numbersIn) };
    default:
      return { type, ...(which && { which }), cells, ...(field && numbers.length > 0 && { [field]: number }) };
  }
}

/**
 * The rules with the draft among them. It takes the place of a rule of its type on the same cells.
 * @param {Draft} draft
 * @param {Shape} shape
 */
export function withDraft(draft, shape) {
  const rule = ruleOf(draft, shape);
  const key = (/** @type {Rule} */ one) => `${toolOf(one)} ${cellsOf(one, shape.size)}`;
  const at = draft.replaces ?? shape.rules.findIndex((other) => key(other) === key(rule));
  return at < 0 ? [...shape.rules, rule] : shape.rules.with(at, rule);
}

/** @param {Rule} rule */
export function valueOf(rule) {
  const field = TOOLS[toolOf(rule)]?.field;
  const value = field && /** @type {Record<string, any>} */ (rule)[field];
  if (!Array.isArray(value)) return String(value ?? "");
  if (field === "pill") return String(value.length);
  if (field === "allowed") return value.map((list) => [list].flat().join(" ")).join(", ");
  return value.join(" ") + (field === "weights" ? ` = ${rule.sum}` : "");
}

/** @param {Rule} rule */
export function labelOf(rule) {
  const label = TOOLS[toolOf(rule)]?.label ?? techniqueName(rule.type);
  const details = rule.type === "indexer" ? [] : [valueOf(rule).slice(0, 20), rule.which ?? [], rule.marks ?? []];
  return [label.replace(/:.*| region$/, ""), ...details.flat()].filter(Boolean).join(" ").replaceAll("_", " ");
}

/**
 * What is left of `rule` without what a switch stands for: `rule` itself if they have nothing in common.
 * @param {Rule} rule
 * @param {Rule} switched
 * @returns {Rule | undefined}
 */
export function without(rule, switched) {
  if (rule.type !== switched.type) return rule;
  if (rule.which === "both") return { ...rule, which: switched.which === "main" ? "anti" : "main" };
  if (rule.which !== switched.which) return rule;
  if (!Array.isArray(rule.marks)) return undefined;
  const marks = rule.marks.filter((mark) => !switched.marks?.includes(mark));
  return marks.length === rule.marks.length ? rule : marks.length ? { ...rule, marks } : undefined;
}
