// Puzzles that come in: pasted, dropped, chosen as a file, or in the page's address.

import { fromLink, toFragment } from "./address.js";
import { find } from "./dom.js";
import { answersOf, newGame } from "./game.js";
import { playing, said, showing, state } from "./state.js";
import { counted, sentence } from "./words.js";
import { act, present } from "./work.js";

/** @import {Ask, Rule} from "./api.js" */
/** @import {Game} from "./game.js" */

export const EXAMPLE = newGame(
  [...".72...38.....9..7....2..4..4.5..1.2....3.9....9.5..8.4..4..7....5..1.....83...29."].map((it) => Number(it) || 0),
);
const ALPHABETS = ["123456789ABCDEFGHIJKLMNOP", "0123456789ABCDEFGHIJKLMNO", "ABCDEFGHIJKLMNOPQRSTUVWXY"];
/** Less than a 4×4 is meant for a cell, and less than half a 9×9 may be meant to mend the text in the box. */
const SHORTEST_PUZZLE = 16;
const LONGEST_REPAIR = 40;
const MOST_ROWS = 12;

const pasteBox = find("#paste", HTMLTextAreaElement);
const alphabetBox = find("#alphabet", HTMLInputElement);
const filePicker = find("#file", HTMLInputElement);

/** @param {Game} game */
function loaded(game) {
  const [givens, answers] = [game.givens, answersOf(game)].map((digits) => digits.filter(Boolean).length);
  const counts = [
    counted(givens, "given"),
    game.rules.length && counted(game.rules.length, "rule"),
    answers && counted(answers, "answer"),
  ];
  return said("Puzzle loaded", `It has ${counts.filter(Boolean).join(", ")}.`);
}

/**
 * The alphabet in which `text` spells these givens, if it has letters for digits.
 * @param {string} text
 * @param {number[]} givens
 */
function alphabetOf(text, givens) {
  const size = Math.sqrt(givens.length);
  const spells = (/** @type {string} */ alphabet) => {
    const symbols = [...text.toUpperCase()].filter((symbol) => alphabet.includes(symbol));
    return symbols.join("").includes(givens.map((digit) => alphabet[digit - 1] ?? "").join(""));
  };
  return size > 9 && givens.some(Boolean) ? ALPHABETS.map((it) => it.slice(0, size)).find(spells) : undefined;
}

/**
 * @param {Ask} ask
 * @param {string | Blob} body
 * @returns {Promise<Game>}
 */
async function read(ask, body) {
  const alphabet = alphabetBox.value.trim();
  /** @type {{puzzle: number[][], rules: Rule[], title?: string, author?: string, ruleset?: string, warnings?: {detail: string}[]}} */
  const { puzzle, rules, title, author, ruleset, warnings } = await ask({
    path: `variant/read${alphabet ? `?alphabet=${encodeURIComponent(alphabet)}` : ""}`,
    body,
  });
  const text = typeof body === "string" ? body : await body.text();
  const symbols = alphabet || alphabetOf(text, puzzle.flat());
  // Only a check can tell whether a link's own solution is that of the rules as read.
  const check = /N4I/.test(text) ? await ask({ path: "variant/check", body }).catch(() => undefined) : undefined;
  const all = /** @type {{warnings?: {detail: string}[]} | undefined} */ (check)?.warnings ?? warnings;
  const warning = all?.map(({ detail }) => sentence(detail)).join(" ");
  return newGame(puzzle.flat(), rules, { title, author, ruleset, warning, symbols });
}

/** @param {string} text */
function fillBox(text) {
  pasteBox.value = text;
  pasteBox.rows = Math.min(text.split("\n").length, MOST_ROWS);
}

/** @param {Error} error */
function showFault({ message, cause }) {
  if (/alphabet/.test(message)) find("#alphabet-row", HTMLElement).hidden = false;
  const { line } = /** @type {{line?: number}} */ (cause ?? {});
  const lines = pasteBox.value.split("\n");
  if (!line || line > lines.length) return;
  const start = lines.slice(0, line - 1).reduce((length, own) => length + own.length + 1, 0);
  pasteBox.focus({ preventScroll: true });
  pasteBox.setSelectionRange(start, start + lines[line - 1].length);
}

/** @param {string | Blob} body Text stays in the box until it has been read, so that it can be mended. */
function load(body) {
  fillBox(typeof body === "string" ? body : "");
  return present(async (ask) => {
    const linked = typeof body === "string" ? fromLink(body) : undefined;
    const failed = (/** @type {Error} */ error) => (showFault(error), Promise.reject(error));
    const game = linked?.game ?? (await read(ask, body).catch(failed));
    fillBox("");
    alphabetBox.value = "";
    find("#alphabet-row", HTMLElement).hidden = true;
    const isEmpty = !game.rules.length && !game.givens.some(Boolean);
    return { ...playing(game), ...loaded(game), mode: linked?.mode ?? (isEmpty ? "givens" : "answers") };
  });
}

/** @param {boolean} isFirst whether the page has just been opened */
export function openAddress(isFirst) {
  const linked = fromLink(location.hash);
  if (linked) {
    // Back returns to an earlier moment, from which Undo goes on. Any other game has no past here.
    const at = state.past.findLastIndex(({ game }) => toFragment(game) === toFragment(linked.game));
    return act({ ...linked, ...loaded(linked.game), past: state.past.slice(0, Math.max(at, 0)), future: [] });
  }
  const game = isFirst ? EXAMPLE : state.game;
  const welcome = said("Press Hint or Solve to start", "Or type a puzzle, paste one anywhere, or ask for a new one.");
  const refusal = showing({
    headline: "That link has no puzzle",
    detail: "It may have been cut short.",
    trouble: true,
  });
  act({ game, ...(location.hash ? { ...refusal, standIn: game } : welcome) });
}

export function mountOpening() {
  find("#load", HTMLElement).addEventListener("click", () => load(pasteBox.value));
  find("#choose-file", HTMLElement).addEventListener("click", () => filePicker.click());
  filePicker.addEventListener("change", () => {
    const file = filePicker.files?.[0];
    if (file) load(file).then(() => (filePicker.value = ""));
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isForAField =
      event.target instanceof HTMLInputElement && !event.target.closest("#board") && event.target.type === "text";
    const isMending = event.target === pasteBox && pasteBox.value && text.length <= LONGEST_REPAIR;
    if (text.trim().length < SHORTEST_PUZZLE || isMending || isForAField) return;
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
  addEventListener("hashchange", () => openAddress(false));
}
