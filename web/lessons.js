// Steps as scenes: one nudge, one case, one sentence of a long chain or one inner step at a time.

import { typed } from "./game.js";
import { after, cellAt, indexOf, nameOf, pencilled, regionsOf } from "./grid.js";
import { SOLVED, flagged, mistaken } from "./scenes.js";
import { counted, names, ratingInWords } from "./words.js";

/** @import {Candidate, Hint, Link, Rating, Step} from "./api.js" */
/** @import {Game} from "./game.js" */
/** @import {Position} from "./grid.js" */
/** @import {Scene} from "./scenes.js" */

/** A chain with more words than this is told a sentence at a time. */
const LONGEST_TEXT = 400;

/**
 * @param {Game} game
 * @param {Position} position
 * @param {Step} step
 * @param {string} title
 * @returns {Scene[]}
 */
function scenesOf(game, position, step, title) {
  const headline = `${title}: ${step.name} (${step.rating?.toFixed(1) ?? `level ${step.level}`})`;
  const flags = flagged("pattern", step.cells, game.size);
  // A killer starts with every candidate everywhere, which would bury its cages.
  const changed = new Set([...step.place, ...step.remove].map((cell) => indexOf(cell, game.size)));
  const marks = position.marks.map((own, index) => (own.length === game.size && !changed.has(index) ? [] : own));
  const whole = { ...position, marks, step, flags, headline, detail: step.text };
  const inner = innerScenes(game, position, step, (number) => `${title}, inner step ${number}`);
  const ending = { ...whole, step: { ...step, links: [] } };
  if (!step.branches) {
    const told = bySentence(whole);
    if (told.length === 1) return inner.length ? [whole, ...inner, whole] : [whole];
    return [...told.slice(0, -1), ...inner, { ...ending, detail: told[told.length - 1].detail }];
  }

  // The text says what the cases are, goes through them, and concludes.
  const last = step.branches[step.branches.length - 1].text;
  const opening = step.text.slice(0, step.text.indexOf(step.branches[0].text));
  const cases = step.branches.flatMap(({ text, links }, at, all) =>
    bySentence({
      ...position,
      step: { place: [], remove: [], links },
      headline: `${headline}, case ${at + 1} of ${all.length}`,
      detail: opening + text,
    }),
  );
  return [...cases, ...inner, { ...ending, detail: step.text.slice(step.text.lastIndexOf(last) + last.length).trim() }];
}

/**
 * Each sentence of a long chain, with the arrows that lead to what it names.
 * @param {Scene} scene
 * @returns {Scene[]}
 */
function bySentence(scene) {
  let untold = scene.step?.links ?? [];
  if (!untold.length || scene.detail.length <= LONGEST_TEXT) return [scene];
  return scene.detail.split(/(?<=\.)\s+/).map((detail, at, all) => {
    const isNamed = (/** @type {Link} */ { to }) =>
      new RegExp(`${nameOf(to)}[^.;]*?\\b${to.digit}\\b|\\b${to.digit}\\b[^.;]*?${nameOf(to)}`).test(detail);
    const links = untold.filter(isNamed);
    untold = untold.filter((link) => !links.includes(link));
    const headline = `${scene.headline}, part ${at + 1} of ${all.length}`;
    return { ...scene, flags: undefined, step: { place: [], remove: [], links }, headline, detail };
  });
}

/**
 * @param {Game} game
 * @param {Position} position
 * @param {Step} step
 * @param {(number: number) => string} title
 * @returns {Scene[]}
 */
function innerScenes(game, position, { inner = [], links, remove }, title) {
  // A what-if's inner steps follow each other, from the candidate that it supposes.
  if (!links)
    return inner.length ? walk(game, after(game, position, { place: remove, remove: [] }), inner, title).scenes : [];
  return inner.flatMap((own, at) => scenesOf(game, supposed(game, position, own, links), own, title(at + 1)));
}

/**
 * The position without the candidates that an inner step of a chain takes to be gone.
 * @param {Game} game
 * @param {Position} position
 * @param {Step} inner
 * @param {Link[]} links those of the outer step
 */
function supposed(game, position, inner, links) {
  const isSame = (/** @type {Candidate} */ one) => (/** @type {Candidate} */ other) =>
    nameOf(one) === nameOf(other) && one.digit === other.digit;
  const isTaken = (/** @type {Link} */ { from, to }) =>
    !from.on && !to.on && (inner.remove.some(isSame(to)) || inner.place.some((it) => nameOf(it) === nameOf(to)));
  const used = inner.links?.flatMap(({ from, to }) => [from, to]) ?? [];
  const taken = links.filter(isTaken).map(({ from }) => from);
  return after(game, position, { place: [], remove: taken.filter((gone) => !used.some(isSame(gone))) });
}

/**
 * @param {Game} game
 * @param {Position} position
 * @param {Step[]} steps
 * @param {(number: number) => string} title
 * @returns {{scenes: Scene[], end: Position}}
 */
function walk(game, position, steps, title) {
  const scenes = steps.flatMap((step, at) => {
    const before = position;
    position = after(game, position, step);
    return scenesOf(game, before, step, title(at + 1));
  });
  return { scenes, end: position };
}

/**
 * @param {Game} game
 * @param {Rating & {steps: Step[]}} explanation
 * @returns {Scene[]}
 */
export function explained(game, { steps, ...rating }) {
  const title = (/** @type {number} */ number) => `Step ${number} of ${steps.length}`;
  const { scenes, end } = walk(game, pencilled(game, game.givens), steps, title);
  const headline = rating.exact ? "Solved by logic alone" : "No further step was found";
  const detail = `That took ${counted(steps.length, "step")}. It is rated ${ratingInWords(rating, game.givens)}.`;
  return [...scenes, { ...end, headline, detail }];
}

/**
 * The last scene shows the digit that the offer plays.
 * @param {Game} game
 * @param {Hint} hint
 * @returns {{scenes: Scene[], offer?: Game}}
 */
export function hinted(game, hint) {
  if (hint.status === "solved") return { scenes: [SOLVED] };
  if (hint.status === "mistakes") {
    const wrong = hint.mistakes.filter(({ kind }) => kind === "wrong_digit");
    const missing = {
      flags: flagged("suspect", hint.mistakes, game.size),
      headline: "A mark is missing",
      detail: `The right digit is not among the pencil marks of ${names(hint.mistakes)}. Add to them, or clear them.`,
    };
    return { scenes: [wrong.length ? mistaken(game, wrong) : missing] };
  }
  const position = pencilled(game, game.digits, game.marks);
  const [placed] = hint.status === "beyond" ? hint.place : hint.steps[hint.steps.length - 1].place;
  const scenes = hint.status === "beyond" ? revealed(position, placed) : taught(game, position, hint.steps);
  const invited = scenes.map((scene, at) => {
    const invitation = at + 1 < scenes.length ? "Press Hint for more." : "Press Hint to play it.";
    return { ...scene, detail: `${scene.detail}\n${invitation}` };
  });
  // What the steps have struck out must stay so, or the next hint would have to find it again.
  const struck = hint.status === "step" ? hint.steps.flatMap(({ remove }) => remove) : [];
  const left = hint.candidates.flat();
  const marks = [...game.marks];
  for (const index of struck.map((cell) => indexOf(cell, game.size))) marks[index] = left[index];
  return { scenes: invited, offer: typed({ ...game, marks }, "answers", indexOf(placed, game.size), placed.digit) };
}

/**
 * @param {Game} game
 * @param {Position} position
 * @param {Step[]} steps
 * @returns {Scene[]}
 */
function taught(game, position, steps) {
  const nudges = steps[0].nudges.map((detail, at, all) => ({
    flags: flagged("pattern", unitNamedIn(detail, game), game.size),
    headline: `Nudge ${at + 1} of ${all.length}`,
    detail,
  }));
  const title = (/** @type {number} */ number) =>
    steps.length === 1 ? "Hint" : `Hint, step ${number} of ${steps.length}`;
  return [...nudges, ...walk(game, position, steps, title).scenes];
}

/**
 * @param {string} words
 * @param {Game} game
 */
function unitNamedIn(words, game) {
  const named = [...words.matchAll(/\b(row|column|box|region) (\d+)/gi)];
  const regions = regionsOf(game);
  // Boxes and regions are numbered in the order of their own numbers.
  const numbers = [...new Set(regions)].sort((one, other) => one - other);
  const cells = regions.map((region, index) => ({ ...cellAt(index, game.size), box: numbers.indexOf(region) + 1 }));
  return cells.filter(({ row, column, box }) =>
    named.some(
      ([, unit, number]) =>
        ({ row, column })[unit.toLowerCase()] === Number(number) ||
        (/box|region/i.test(unit) && box === Number(number)),
    ),
  );
}

/**
 * @param {Position} position
 * @param {Candidate} placed
 * @returns {Scene[]}
 */
function revealed(position, placed) {
  const detail = `In the solution, ${nameOf(placed)} is ${placed.digit}.`;
  return [
    { headline: "No step was found", detail: "The next hint gives a digit away." },
    { ...position, step: { place: [placed], remove: [] }, headline: "A digit of the solution", detail },
  ];
}
