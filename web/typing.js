// What keys and the pointer do on the board.

import { currentCell, focusCell } from "./board.js";
import { find } from "./dom.js";
import { typed } from "./game.js";
import { addDraft, askForValue, select, showStatus } from "./setter.js";
import { playing, said, state } from "./state.js";
import { act } from "./work.js";

/** A drag takes a cell within this far of its middle, so that it can pass diagonally between others. */
const REACH = 0.42;
const USUAL_SYMBOLS = "123456789ABCDEFGHIJKLMNOP";

const board = find("#board", HTMLElement);
/** @type {{index: number, digit: number, next: number} | undefined} The last digit, until the cursor is moved. */
let lastTyped;

export const keepGoing = () => said(state.game.digits.every(Boolean) ? "The board is full" : "Keep going");

/**
 * @param {number} index
 * @param {number} digit
 */
function enter(index, digit) {
  const { game, mode } = state;
  if (mode !== "givens" && game.givens[index]) {
    return act(said("That cell is a given", "To change the puzzle itself, choose to type givens."));
  }
  if (mode === "marks" && game.digits[index]) {
    return act(said("That cell has an answer", "Delete the answer first, and then pencil marks will show."));
  }
  act(playing(typed(game, mode, index, digit)));
  if (mode !== "givens") return act(keepGoing());
  act(said("Keep going", "When the givens are in, press Check, or choose to type answers."));
  showStatus();
}

/**
 * Types a symbol into the current cell.
 * @param {string} symbol
 * @returns {boolean} whether it stands for a digit or a blank
 */
export function type(symbol) {
  const { game, mode } = state;
  const index = currentCell();
  let digit = (game.notes.symbols ?? USUAL_SYMBOLS).toUpperCase().slice(0, game.size).indexOf(symbol.toUpperCase()) + 1;
  if (!digit && !/^[0. ]$/.test(symbol) && !(game.size > 9 && /^\d$/.test(symbol))) return false;
  // On a large board of numbers, 1 and then 2 is 12, so the cursor waits for a space.
  const hasTwoFigures = game.size > 9 && !game.notes.symbols && /^\d$/.test(symbol) && mode !== "marks";
  const joined = lastTyped?.index === index ? lastTyped.digit * 10 + Number(symbol) : 0;
  if (hasTwoFigures && joined > 9 && joined <= game.size) digit = joined;
  const onlyMovesOn = symbol === " " && lastTyped?.index === index && lastTyped.next === index && game.size > 9;
  if (!onlyMovesOn) enter(index, digit);
  if (mode === "givens" && !(hasTwoFigures && digit)) focusCell(index + 1);
  lastTyped = { index, digit, next: currentCell() };
  return true;
}

/** Among givens, it takes back the digit that has just been typed, as in text. */
function backspace() {
  const index = currentCell();
  const isBehind = state.mode === "givens" && (lastTyped ? lastTyped.index !== index : !state.game.digits[index]);
  if (isBehind) focusCell(index - 1);
  enter(currentCell(), 0);
  lastTyped = lastTyped && { index: currentCell() - 1, digit: 0, next: currentCell() };
}

/** @param {KeyboardEvent} event */
function onKey({ key, shiftKey }) {
  const index = currentCell();
  const isSelecting = state.mode === "rules";
  const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -state.game.size, ArrowDown: state.game.size }[key];
  if (move) {
    lastTyped = undefined;
    if (isSelecting && shiftKey) select(index, "add");
    focusCell(index + move);
    if (isSelecting && shiftKey) select(currentCell(), "add");
  } else if (isSelecting && key === " ") select(index, "toggle");
  else if (isSelecting && key === "Enter") addDraft();
  else if (isSelecting && /^[\d-]$/.test(key)) {
    if (!state.draft.cells.length) select(index, "add");
    askForValue(key);
  } else if (key === "Backspace" && !isSelecting) backspace();
  else if (key === "Delete" && !isSelecting) enter(index, 0);
  else return false;
  return true;
}

/**
 * @param {PointerEvent} event
 * @param {number} reach
 */
function cellUnder({ clientX, clientY }, reach) {
  const { size } = state.game;
  const { left, top, width } = board.getBoundingClientRect();
  const [column, row] = [clientX - left, clientY - top].map((offset) => (offset / width) * size);
  const isOnGrid = [column, row].every((at) => at >= 0 && at < size);
  const isNear = Math.hypot((column % 1) - 0.5, (row % 1) - 0.5) <= reach;
  return isOnGrid && isNear ? Math.floor(row) * size + Math.floor(column) : undefined;
}

/** @param {(letter: string) => void} onLetter for a letter that is no digit */
export function mountTyping(onLetter) {
  board.addEventListener("keydown", (event) => onKey(event) && event.preventDefault());
  // Phone keyboards send no usable key events, so digits are taken from the input itself.
  board.addEventListener("input", (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const text = event instanceof InputEvent && event.data !== null ? event.data : input.value;
    const symbol = text.normalize("NFKC").slice(-1);
    input.value = input.defaultValue;
    if (!symbol && state.mode !== "rules") enter(currentCell(), 0);
    else if (state.mode === "rules" || !type(symbol)) onLetter(symbol.toLowerCase());
  });

  let isDragging = false;
  board.addEventListener("pointerdown", (event) => {
    lastTyped = undefined;
    const { digits, step } = state.scenes[state.at];
    if (digits && !step) act(keepGoing());
    const index = cellUnder(event, 1);
    if (state.mode !== "rules" || index === undefined) return;
    event.preventDefault();
    board.setPointerCapture(event.pointerId);
    isDragging = true;
    select(index, event.shiftKey || event.ctrlKey || event.metaKey ? "toggle" : "start");
    focusCell(index);
  });
  board.addEventListener("pointermove", (event) => {
    const index = isDragging ? cellUnder(event, REACH) : undefined;
    if (index === undefined || index === currentCell()) return;
    select(index, "add");
    focusCell(index);
  });
  board.addEventListener("lostpointercapture", () => {
    if (isDragging) askForValue();
    isDragging = false;
  });
}
