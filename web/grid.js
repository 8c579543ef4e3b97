// Boards as lists of numbers in reading order, with 0 for a blank, and which of their cells must differ.

/** @import {Cell, Rule, Step} from "./api.js" */
/** @typedef {{size: number, rules: Rule[]}} Shape */
/** @typedef {{digits: number[], marks: number[][]}} Position */

/** @param {number} count */
export const upTo = (count) => Array.from({ length: count }, (_, at) => at + 1);
/** @type {(size: number) => number[]} */
export const blank = (size) => Array(size * size).fill(0);
/** @type {(cell: Cell, size: number) => number} */
export const indexOf = ({ row, column }, size) => (row - 1) * size + column - 1;
/** @type {(index: number, size: number) => Cell} */
export const cellAt = (index, size) => ({ row: Math.floor(index / size) + 1, column: (index % size) + 1 });
/** @param {Cell} cell */
export const nameOf = ({ row, column }) => `r${row}c${column}`;
/** @param {Shape} shape */
export const isClassic = ({ size, rules }) => size === 9 && !rules.length;

/**
 * @template T
 * @param {T[]} cells
 * @param {number} size
 */
export const inRows = (cells, size) => upTo(size).map((row) => cells.slice((row - 1) * size, row * size));

/**
 * The cells that a rule is about, in its own order. A clue outside the grid has its line, nearest cell first.
 * @param {Rule} rule
 * @param {number} size
 * @returns {number[]}
 */
export function cellsOf(rule, size) {
  const from = rule.from ?? (rule.row ? "left" : rule.column ? "top" : undefined);
  if (from) {
    const line = rule.index ?? rule.row ?? rule.column ?? 1;
    const inwards = from === "left" || from === "top" ? upTo(size) : upTo(size).reverse();
    const isRow = from === "left" || from === "right";
    return inwards.map((at) => indexOf(isRow ? { row: line, column: at } : { row: at, column: line }, size));
  }
  return [rule.pill ?? [], rule.cells ?? []].flat().map((name) => {
    const [row, column] = String(name).slice(1).split("c").map(Number);
    return indexOf({ row, column }, size);
  });
}

/** @param {Shape} shape */
function boxShape({ size, rules }) {
  const usual = upTo(Math.floor(Math.sqrt(size))).findLast((height) => size % height === 0) ?? 1;
  const height = rules.find(({ type }) => type === "boxes")?.height ?? usual;
  return { height, width: size / height };
}

/**
 * The number of each cell's box or region. Without either, each row is one.
 * @param {Shape} shape
 * @returns {number[]}
 */
export function regionsOf(shape) {
  const { size, rules } = shape;
  const regions = rules.find(({ type }) => type === "jigsaw")?.regions;
  if (Array.isArray(regions)) return regions.flat();
  const hasNone = rules.some(({ type }) => type === "no_boxes");
  const { height, width } = hasNone ? { height: 1, width: size } : boxShape(shape);
  return blank(size).map((_, index) => {
    const { row, column } = cellAt(index, size);
    return Math.floor((row - 1) / height) * height + Math.ceil(column / width);
  });
}

/**
 * Whether a rule says in so many words that two cells differ.
 * @param {Rule} rule
 * @param {Shape} shape
 * @returns {(a: Cell, b: Cell) => boolean}
 */
function keepsApart(rule, shape) {
  const { size } = shape;
  const { height, width } = boxShape(shape);
  const window = (/** @type {number} */ line) => ((line - 1) % (height + 1) ? Math.ceil(line / (height + 1)) : NaN);
  const onMain = (/** @type {Cell} */ { row, column }) => rule.which !== "anti" && row === column;
  const onAnti = (/** @type {Cell} */ { row, column }) => rule.which !== "main" && row + column === size + 1;
  /** @type {Record<string, (a: Cell, b: Cell) => boolean>} */
  const tests = {
    diagonal: (a, b) => (onMain(a) && onMain(b)) || (onAnti(a) && onAnti(b)),
    windoku: (a, b) => window(a.row) === window(b.row) && window(a.column) === window(b.column),
    disjoint_groups: (a, b) => (a.row - b.row) % height === 0 && (a.column - b.column) % width === 0,
    anti_knight: (a, b) => Math.abs((a.row - b.row) * (a.column - b.column)) === 2,
    anti_king: (a, b) => Math.abs((a.row - b.row) * (a.column - b.column)) === 1,
  };
  return Object.hasOwn(tests, rule.type) ? tests[rule.type] : () => false;
}

/** @type {{shape?: Shape, peers: Set<number>[]}} */
let latest = { peers: [] };

/**
 * For each cell, the others that cannot hold its digit.
 * @param {Shape} shape
 */
export function peersOf(shape) {
  const { size, rules } = shape;
  if (latest.shape?.size === size && latest.shape.rules === rules) return latest.peers;
  const regions = regionsOf(shape);
  const cells = blank(size).map((_, index) => cellAt(index, size));
  const tests = rules.filter((rule) => !rule.cells).map((rule) => keepsApart(rule, shape));
  const peers = cells.map((a, one) => {
    const sees = (/** @type {Cell} */ b, /** @type {number} */ other) =>
      a.row === b.row || a.column === b.column || regions[one] === regions[other] || tests.some((test) => test(a, b));
    return new Set(cells.flatMap((b, other) => (sees(b, other) ? [other] : [])));
  });
  for (const rule of rules.filter(({ type }) => ["cage", "renban", "nabner", "thermometer"].includes(type))) {
    const members = cellsOf(rule, size);
    for (const one of members) for (const other of members) peers[one]?.add(other);
  }
  peers.forEach((others, index) => others.delete(index));
  latest = { shape, peers };
  return peers;
}

/**
 * Marks every empty cell with what `marks` leaves it and no filled cell rules out.
 * @param {Shape} shape
 * @param {number[]} digits
 * @param {number[][]} [marks]
 * @returns {Position}
 */
export function pencilled(shape, digits, marks) {
  const peers = peersOf(shape);
  const left = (/** @type {number} */ index) => {
    const taken = new Set([...peers[index]].map((peer) => digits[peer]));
    return (marks?.[index].length ? marks[index] : upTo(shape.size)).filter((digit) => !taken.has(digit));
  };
  return { digits, marks: digits.map((filled, index) => (filled ? [] : left(index))) };
}

/**
 * @param {Shape} shape
 * @param {Position} position
 * @param {Pick<Step, "place" | "remove">} step
 * @returns {Position}
 */
export function after(shape, position, { place, remove }) {
  const digits = [...position.digits];
  const marks = [...position.marks];
  const strike = (/** @type {number} */ index, /** @type {number} */ digit) =>
    (marks[index] = marks[index].filter((mark) => mark !== digit));
  for (const gone of remove) strike(indexOf(gone, shape.size), gone.digit);
  for (const placed of place) {
    const index = indexOf(placed, shape.size);
    digits[index] = placed.digit;
    marks[index] = [];
    for (const peer of peersOf(shape)[index]) strike(peer, placed.digit);
  }
  return { digits, marks };
}
