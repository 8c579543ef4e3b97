// The board: drawing a view on it. Other sizes and rules lie on the server's drawing.

import { find, make } from "./dom.js";
import { symbolOf } from "./game.js";
import { cellAt, cellsOf, inRows, indexOf, isClassic, peersOf, upTo } from "./grid.js";
import { labelOf } from "./rules.js";

/** @import {Candidate, Step} from "./api.js" */
/** @import {Game} from "./game.js" */
/** @typedef {"conflict" | "typo" | "suspect" | "differs" | "mistake" | "pattern" | "clashing" | "spare" | "selected"} Flag */
/** @typedef {Map<number, {flag?: Flag, note?: string}>} Flags */
/**
 * @typedef {object} View
 * @property {number[]} digits
 * @property {number[][]} [marks]
 * @property {Flags} [flags]
 * @property {Pick<Step, "place" | "remove" | "links">} [step]
 */

/** What each mark means, for the legend and for screen readers. */
const MEANINGS = {
  given: "given",
  answer: "answer",
  conflict: "repeated digit",
  typo: "likely typo",
  suspect: "suspect",
  differs: "differs between solutions",
  mistake: "mistake",
  clashing: "clues that clash",
  spare: "clue that can go",
  selected: "selected",
  pattern: "pattern",
  placed: "placed",
  removed: "removed",
  on: "true in the chain",
  off: "false in the chain",
  clash: "both true and false, which cannot be",
};

const board = find("#board", HTMLElement);
/** @type {{input: HTMLInputElement, pencil: HTMLElement, box: HTMLElement}[]} */
let cells = [];

/** The cell that has the focus, or last had it. */
export const currentCell = () => cells.findIndex(({ input }) => input.tabIndex === 0);

/** @param {number} [index] */
export function focusCell(index = currentCell()) {
  cells[index]?.input.focus({ preventScroll: true });
}

/** @param {number} size */
function build(size) {
  const hadFocus = board.contains(document.activeElement);
  cells = upTo(size * size).map((number) => {
    const input = make("input", { autocomplete: "off", tabIndex: number === 1 ? 0 : -1 });
    input.addEventListener("focus", () => {
      for (const cell of cells) cell.input.tabIndex = cell.input === input ? 0 : -1;
      input.select();
    });
    const pencil = make("div", { className: "marks", ariaHidden: "true" });
    return { input, pencil, box: make("div", { role: "gridcell" }, [pencil, input]) };
  });
  const boxes = cells.map(({ box }) => box);
  board.replaceChildren(...inRows(boxes, size).map((row) => make("div", { role: "row" }, row)));
  board.style.setProperty("--size", String(size));
  board.style.setProperty("--marks", String(Math.ceil(Math.sqrt(size))));
  if (hadFocus) focusCell(0);
}

/**
 * What a step makes of each candidate, by its cell and its digit.
 * @param {View["step"]} step
 * @param {number} size
 */
function rolesIn(step, size) {
  /** @type {Map<string, keyof MEANINGS>} */
  const roles = new Map();
  const key = (/** @type {Candidate} */ candidate) => `${indexOf(candidate, size)}:${candidate.digit}`;
  for (const end of step?.links?.flatMap(({ from, to }) => [from, to]) ?? []) {
    const role = end.on ? "on" : "off";
    roles.set(key(end), (roles.get(key(end)) ?? role) === role ? role : "clash");
  }
  for (const candidate of step?.place ?? []) roles.set(key(candidate), "placed");
  for (const candidate of step?.remove ?? []) roles.set(key(candidate), "removed");
  return roles;
}

/**
 * @param {Game} game
 * @param {View} view
 * @param {boolean} isSelecting
 */
export function draw(game, { digits, marks, flags, step }, isSelecting) {
  const { size, givens } = game;
  if (cells.length !== size * size) build(size);
  board.classList.toggle("classic", isClassic(game));
  board.classList.toggle("selecting", isSelecting);
  const roles = rolesIn(step, size);
  const peers = peersOf(game);
  /** @type {string[][]} */
  const clues = cells.map(() => []);
  for (const rule of game.rules) for (const index of cellsOf(rule, size)) clues[index]?.push(labelOf(rule));

  /** @type {Set<keyof MEANINGS>} */
  const used = new Set(roles.values());
  cells.forEach(({ input, pencil, box }, index) => {
    const { flag, note } = flags?.get(index) ?? {};
    /** @type {(keyof MEANINGS | undefined)[]} */
    const styles = [givens[index] ? "given" : digits[index] ? "answer" : undefined, flag];
    const shown = styles.filter((style) => style !== undefined);
    for (const style of shown) used.add(style);
    box.className = shown.join(" ");
    box.ariaSelected = isSelecting ? String(flag === "selected") : null;
    if (note) box.dataset.note = note;
    else delete box.dataset.note;
    input.value = input.defaultValue = symbolOf(game, digits[index]);
    input.inputMode = isSelecting ? "none" : size > 9 ? "text" : "numeric";

    const own = digits[index] ? [] : (marks?.[index] ?? []);
    const taken = new Set(own.length ? [...peers[index]].map((peer) => digits[peer]) : []);
    const mark = (/** @type {number} */ digit) => {
      const className = roles.get(`${index}:${digit}`) ?? (taken.has(digit) ? "ruled-out" : "");
      return own.includes(digit) ? make("span", { className }, [symbolOf(game, digit)]) : make("span", {});
    };
    pencil.replaceChildren(...upTo(own.at(-1) ?? 0).map(mark));
    const { row, column } = cellAt(index, size);
    const candidates = own.length && `candidates ${own.map((digit) => symbolOf(game, digit)).join(" ")}`;
    const label = [`Row ${row}, column ${column}`, ...shown.map((style) => MEANINGS[style]), note, ...clues[index]];
    input.ariaLabel = [...label, candidates].filter(Boolean).join(", ");
  });

  find("#arrows", SVGElement).replaceChildren(...(step?.links ?? []).map(({ from, to }) => arrow(from, to, to.on)));
  const isListed = (/** @type {string} */ style) => style !== "selected" && [...used].some((one) => one === style);
  const entries =
    step || (flags?.size && !isSelecting) ? Object.entries(MEANINGS).filter(([style]) => isListed(style)) : [];
  const sample = (/** @type {string} */ className) => make("span", { className, ariaHidden: "true" }, ["5"]);
  find("#legend", HTMLElement).replaceChildren(
    ...entries.map(([style, meaning]) => make("li", {}, [sample(style), meaning])),
  );
}

/**
 * A slightly bent arrow between two pencil marks, so that it does not hide those in between.
 * @param {Candidate} from
 * @param {Candidate} to
 * @param {boolean} strong
 */
function arrow(from, to, strong) {
  const centre = (/** @type {Candidate} */ { row, column, digit }) => [
    column * 10 - 8.1 + ((digit - 1) % 3) * 3.05,
    row * 10 - 8.1 + Math.floor((digit - 1) / 3) * 3.05,
  ];
  const [[x1, y1], [x2, y2]] = [centre(from), centre(to)];
  const length = Math.hypot(x2 - x1, y2 - y1);
  const [dx, dy] = [(x2 - x1) / length, (y2 - y1) / length];
  const [gap, bend] = [Math.min(1.7, length / 3), Math.min(3, length / 7)];
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  const control = `${(x1 + x2) / 2 - dy * bend} ${(y1 + y2) / 2 + dx * bend}`;
  path.setAttribute("d", `M${x1 + dx * gap} ${y1 + dy * gap}Q${control} ${x2 - dx * gap} ${y2 - dy * gap}`);
  path.classList.toggle("weak", !strong);
  return path;
}
