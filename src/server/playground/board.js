// The board: drawing a view on it, and typing into it.

import { find, make } from "./dom.js";
import { DIGITS, indexOf } from "./grid.js";

/** @import {Candidate, Step} from "./api.js" */
/** @typedef {"conflict" | "typo" | "suspect" | "differs" | "mistake" | "pattern"} Flag */
/**
 * @typedef {object} View
 * @property {number[]} digits
 * @property {number[][]} [marks]
 * @property {Map<number, {flag: Flag, note?: string}>} [flags]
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
  pattern: "pattern",
  placed: "placed",
  removed: "removed",
  on: "true in the chain",
  off: "false in the chain",
  clash: "both true and false, which cannot be",
};
/** @type {Record<string, number>} */
const MOVES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -9, ArrowDown: 9 };

const cells = Array.from({ length: 81 }, (_, index) => {
  const input = make("input", { inputMode: "numeric", autocomplete: "off", tabIndex: index ? -1 : 0 });
  const marks = DIGITS.map(() => make("span", {}));
  const pencil = make("div", { className: "marks", ariaHidden: "true" }, marks);
  return { input, marks, box: make("div", { role: "gridcell" }, [pencil, input]) };
});

/** @param {number} [index] by default, the cell that last had the focus */
export function focusCell(index = cells.findIndex(({ input }) => input.tabIndex === 0)) {
  cells[index]?.input.focus({ preventScroll: true });
}

/**
 * @param {(index: number, digit: number, onwards: number) => void} onType called with 0 to clear a cell
 * @param {(letter: string) => void} onLetter
 */
export function mount(onType, onLetter) {
  const rows = DIGITS.map((row) => cells.slice(row * 9 - 9, row * 9).map(({ box }) => box));
  find("#board", HTMLElement).append(...rows.map((row) => make("div", { role: "row" }, row)));
  cells.forEach(({ input }, index) => {
    input.addEventListener("focus", () => {
      cells.forEach((cell) => (cell.input.tabIndex = cell.input === input ? 0 : -1));
      input.select();
    });
    input.addEventListener("keydown", (event) => {
      if (event.key in MOVES) focusCell(index + MOVES[event.key]);
      else if (event.key === "Backspace") onType(index, 0, -1);
      else if (event.key === "Delete") onType(index, 0, 0);
      else return;
      event.preventDefault();
    });
    // Phone keyboards send no usable key events, so digits are taken from the input itself.
    input.addEventListener("input", (event) => {
      const typed = event instanceof InputEvent && event.data !== null ? event.data : input.value;
      const symbol = typed.normalize("NFKC").slice(-1);
      const isCell = /^[0-9. ]?$/.test(symbol);
      input.value = input.defaultValue;
      if (isCell) onType(index, Number(symbol) || 0, symbol ? 1 : 0);
      else onLetter(symbol.toLowerCase());
    });
  });
}

/**
 * @param {number[]} givens
 * @param {View} view
 */
export function draw(givens, { digits, marks, flags, step }) {
  /** @type {Map<string, keyof MEANINGS>} */
  const roles = new Map();
  const key = (/** @type {Candidate} */ candidate) => `${indexOf(candidate)}:${candidate.digit}`;
  for (const end of step?.links?.flatMap(({ from, to }) => [from, to]) ?? []) {
    const role = end.on ? "on" : "off";
    roles.set(key(end), (roles.get(key(end)) ?? role) === role ? role : "clash");
  }
  step?.place.forEach((candidate) => roles.set(key(candidate), "placed"));
  step?.remove.forEach((candidate) => roles.set(key(candidate), "removed"));

  /** @type {Set<keyof MEANINGS>} */
  const used = new Set(roles.values());
  cells.forEach((cell, index) => {
    const { flag, note } = flags?.get(index) ?? {};
    const kind = givens[index] ? "given" : digits[index] ? "answer" : undefined;
    const own = marks?.[index] ?? [];
    /** @type {(keyof MEANINGS | undefined)[]} */
    const styles = [kind, flag];
    const shown = styles.filter((style) => style !== undefined);
    shown.forEach((style) => used.add(style));
    cell.box.className = shown.join(" ");
    if (note) cell.box.dataset.note = note;
    else delete cell.box.dataset.note;
    cell.input.value = cell.input.defaultValue = String(digits[index] || "");
    cell.marks.forEach((mark, at) => {
      mark.textContent = own.includes(at + 1) ? String(at + 1) : "";
      mark.className = roles.get(`${index}:${at + 1}`) ?? "";
    });
    const label = [
      `Row ${Math.floor(index / 9) + 1}, column ${(index % 9) + 1}`,
      ...shown.map((style) => MEANINGS[style]),
    ];
    cell.input.ariaLabel = [...label, note, own.length && `candidates ${own.join(" ")}`].filter(Boolean).join(", ");
  });

  find("#arrows", SVGElement).replaceChildren(...(step?.links ?? []).map(({ from, to }) => arrow(from, to, to.on)));
  const entries = Object.entries(MEANINGS).filter(
    ([style]) => (step || flags) && [...used].some((one) => one === style),
  );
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
