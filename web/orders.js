// Which new puzzles there are, and how to ask for them.

import { upTo } from "./grid.js";
import { LEVEL_NAMES, techniqueName } from "./words.js";

/** @typedef {{kind: string, size: number, level: string}} Order `level` is part of a query. */
/** @typedef {{value: string, label: string}} Choice */

const STORAGE_KEY = "kudo-order";
const PRACTICE = `naked_single pointing claiming naked_pair x_wing hidden_pair naked_triplet swordfish skyscraper
  two_string_kite xy_wing xyz_wing unique_rectangle wxyz_wing bug forcing_chain cell_forcing_chains`.split(/\s+/);
/** Beyond this size there are no levels, only easy and hard. */
const LARGEST_WITH_LEVELS = 12;

/** @type {Record<string, {label: string, grades: Record<number, number>}>} How many grades there are at each size. */
const KINDS = {
  classic: { label: "Classic", grades: { 4: 1, 6: 3, 8: 5, 9: 6, 12: 5, 16: 2, 25: 1 } },
  killer: { label: "Killer", grades: { 4: 1, 6: 3, 8: 5, 9: 5 } },
  jigsaw: { label: "Jigsaw", grades: { 5: 2, 6: 3, 7: 5, 8: 5, 9: 5 } },
  diagonal: { label: "Diagonal", grades: { 6: 3, 8: 5, 9: 5, 12: 5, 16: 2 } },
  windoku: { label: "Windoku", grades: { 9: 5, 16: 2 } },
};

const isClassic = (/** @type {Order} */ { kind, size }) => kind === "classic" && size === 9;

/**
 * What each menu offers beside the others' choices.
 * @param {Order} order
 * @returns {Record<keyof Order, Choice[]>}
 */
export function choices(order) {
  const { grades } = KINDS[order.kind];
  const levels = upTo(grades[order.size] ?? 0).map((level) =>
    order.size > LARGEST_WITH_LEVELS
      ? { value: `difficulty=${level === 1 ? "easy" : "hard"}`, label: level === 1 ? "Easy" : "Hard" }
      : { value: `level=${level}`, label: `${level}: ${LEVEL_NAMES[level - 1]}` },
  );
  const practice = PRACTICE.map((id) => ({ value: `technique=${id}`, label: `Practise: ${techniqueName(id)}` }));
  return {
    kind: Object.entries(KINDS).map(([value, { label }]) => ({ value, label })),
    size: Object.keys(grades).map((size) => ({ value: size, label: `${size}×${size}` })),
    level: isClassic(order) ? [...levels, ...practice] : levels,
  };
}

/**
 * The order itself if there is such a puzzle, and otherwise the nearest.
 * @param {Order} order
 * @returns {Order}
 */
export function possible(order) {
  const kind = Object.hasOwn(KINDS, order.kind) ? order.kind : "classic";
  const size = Object.hasOwn(KINDS[kind].grades, order.size) ? Number(order.size) : 9;
  const levels = choices({ ...order, kind, size }).level.map(({ value }) => value);
  return { kind, size, level: levels.includes(order.level) ? order.level : (levels[1] ?? levels[0]) };
}

/**
 * @param {Order} order
 * @param {number} seed
 */
export function pathOf(order, seed) {
  const route = isClassic(order) ? "generate?" : `variant/generate?kind=${order.kind}&size=${order.size}&`;
  return `${route}${order.level}&seed=${seed}`;
}

/** @returns {Order} */
export function lastOrder() {
  const usual = { kind: "classic", size: 9, level: "level=2" };
  try {
    return possible({ ...usual, ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") });
  } catch {
    return usual;
  }
}

/** @param {Order} order */
export function remember(order) {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(order));
  } catch {
    // A browser may refuse storage. The order then lasts until the page is left.
  }
}
