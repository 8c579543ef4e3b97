// Steps as scenes: one nudge, one case or one inner step at a time.

import { liveMarks, typed } from "./game.js";
import { after, indexOf, nameOf, pencilled } from "./grid.js";
import { flagged, mistaken } from "./scenes.js";
import { counted, ratingInWords } from "./words.js";

/** @import {Candidate, Hint, Link, Rating, Step} from "./api.js" */
/** @import {Game} from "./game.js" */
/** @import {Position} from "./grid.js" */
/** @import {Scene} from "./scenes.js" */

/**
 * @param {Position} position
 * @param {Step} step
 * @param {string} title
 * @returns {Scene[]}
 */
function scenesOf(position, step, title) {
  const headline = `${title}: ${step.name} (${step.rating.toFixed(1)})`;
  const whole = { ...position, step, flags: flagged("pattern", step.cells), headline, detail: step.text };
  const inner = (step.inner ?? []).flatMap((own, at) =>
    scenesOf(supposed(position, own, step.links ?? []), own, `${title}, inner step ${at + 1}`),
  );
  if (!step.branches) return inner.length ? [whole, ...inner, whole] : [whole];

  // The text says what the cases are, goes through them, and concludes.
  const [first, last] = [step.branches[0].text, step.branches[step.branches.length - 1].text];
  const opening = step.text.slice(0, step.text.indexOf(first));
  const cases = step.branches.map(({ text, links }, at, all) => ({
    ...position,
    step: { place: [], remove: [], links },
    headline: `${headline}, case ${at + 1} of ${all.length}`,
    detail: opening + text,
  }));
  const conclusion = step.text.slice(step.text.lastIndexOf(last) + last.length).trim();
  return [...cases, ...inner, { ...position, step: { ...step, links: [] }, headline, detail: conclusion }];
}

/**
 * The position without the candidates that an inner step takes to be gone.
 * @param {Position} position
 * @param {Step} inner
 * @param {Link[]} links those of the outer step
 */
function supposed(position, inner, links) {
  const isTaken = (/** @type {Link} */ { from, to }) =>
    !from.on &&
    !to.on &&
    (inner.remove.some((gone) => indexOf(gone) === indexOf(to) && gone.digit === to.digit) ||
      inner.place.some((placed) => indexOf(placed) === indexOf(to)));
  const used = inner.links?.flatMap(({ from, to }) => [from, to]) ?? [];
  const isUsed = (/** @type {Candidate} */ one) =>
    used.some((other) => indexOf(one) === indexOf(other) && one.digit === other.digit);
  const remove = links
    .filter(isTaken)
    .map(({ from }) => from)
    .filter((gone) => !isUsed(gone));
  return after(position, { ...inner, place: [], remove });
}

/**
 * @param {Position} position
 * @param {Step[]} steps
 * @param {(number: number) => string} title
 */
function walk(position, steps, title) {
  const scenes = steps.flatMap((step, at) => {
    const before = position;
    position = after(position, step);
    return scenesOf(before, step, title(at + 1));
  });
  return { scenes, end: position };
}

/**
 * @param {number[]} givens
 * @param {Rating & {steps: Step[]}} explanation
 * @returns {Scene[]}
 */
export function explained(givens, { steps, ...rating }) {
  const { scenes, end } = walk(pencilled(givens), steps, (number) => `Step ${number} of ${steps.length}`);
  const headline = rating.exact ? "Solved by logic alone" : "No further step was found in time";
  return [
    ...scenes,
    { ...end, headline, detail: `That took ${counted(steps.length, "step")}. The rating is ${ratingInWords(rating)}.` },
  ];
}

/**
 * The last scene shows the digit that the offer plays.
 * @param {Game} game
 * @param {Hint} hint
 * @returns {{scenes: Scene[], offer?: Game}}
 */
export function hinted(game, hint) {
  if (hint.status === "solved") return { scenes: [{ headline: "Solved", detail: "Every digit is right." }] };
  if (hint.status === "mistakes") {
    const wrong = hint.mistakes.filter(({ kind }) => kind === "wrong_digit");
    return { scenes: [wrong.length ? mistaken(wrong) : mistaken(hint.mistakes, "pencil mark")] };
  }
  const position = pencilled(game.digits, liveMarks(game));
  const [placed] = hint.status === "beyond" ? hint.place : hint.steps[hint.steps.length - 1].place;
  const scenes = hint.status === "beyond" ? revealed(position, placed) : taught(position, hint.steps);
  const invited = scenes.map((scene, at) => {
    const invitation = at + 1 < scenes.length ? "Press Hint for more." : "Press Hint to play it.";
    return { ...scene, detail: `${scene.detail}\n${invitation}` };
  });
  return { scenes: invited, offer: typed(game, "answers", indexOf(placed), placed.digit) };
}

/**
 * @param {Position} position
 * @param {Step[]} steps
 * @returns {Scene[]}
 */
function taught(position, steps) {
  const nudges = steps[0].nudges.map((detail, at, all) => ({ headline: `Nudge ${at + 1} of ${all.length}`, detail }));
  const title = (/** @type {number} */ number) =>
    steps.length === 1 ? "Hint" : `Hint, step ${number} of ${steps.length}`;
  return [...nudges, ...walk(position, steps, title).scenes];
}

/**
 * @param {Position} position
 * @param {Candidate} placed
 * @returns {Scene[]}
 */
function revealed(position, placed) {
  const detail = `In the solution, ${nameOf(placed)} is ${placed.digit}.`;
  return [
    { headline: "No step was found in time", detail: "The next hint gives a digit away." },
    { ...position, step: { place: [placed], remove: [] }, headline: "A digit of the solution", detail },
  ];
}
