// Requests to Kudo's public API, and the curl commands that do the same.

import { sentence } from "./words.js";

/**
 * @typedef {object} Rule Its type says which of the other fields it has.
 * @property {string} type
 * @property {string[]} [cells]
 * @property {string[]} [pill]
 * @property {string[]} [marks]
 * @property {string} [which]
 * @property {string} [from]
 * @property {number} [index]
 * @property {number} [row]
 * @property {number} [column]
 * @property {number} [height]
 * @property {number} [sum]
 * @property {number[]} [digits]
 * @property {number[]} [weights]
 * @property {number[][]} [allowed]
 * @property {number[][]} [regions]
 */
/** @typedef {{row: number, column: number}} Cell */
/** @typedef {Cell & {digit: number}} Candidate */
/** @typedef {Candidate & {on: boolean}} Statement */
/** @typedef {{from: Statement, to: Statement}} Link */
/**
 * @typedef {object} Step
 * @property {string} name
 * @property {number} [rating] for a classic puzzle
 * @property {number} [level] for any other
 * @property {Candidate[]} place
 * @property {Candidate[]} remove
 * @property {Cell[]} cells
 * @property {string} text
 * @property {string[]} nudges
 * @property {Link[]} [links]
 * @property {{text: string, links: Link[]}[]} [branches]
 * @property {Step[]} [inner]
 */
/**
 * @typedef {object} Check
 * @property {"unique" | "multiple" | "no_solution" | "duplicate_givens"} status
 * @property {number} givens
 * @property {number[][]} [solution]
 * @property {number[][]} [other_solution]
 * @property {{digit: number, unit: string, cells: Cell[]}[]} [conflicts]
 * @property {Candidate[]} [suspects]
 * @property {Candidate[]} [corrections]
 */
/** @typedef {{givens: Candidate[], rules: number[], text: string}} Clues */
/** @typedef {{candidates?: number[][][], redundant?: Clues, contradiction?: Clues, complete: boolean}} Analysis */
/** @typedef {{rating?: number, level?: number, exact: boolean, hardest: string | null, techniques: Record<string, number>}} Rating */
/**
 * @typedef {{status: "solved"}
 *   | {status: "mistakes", mistakes: (Cell & {kind: string})[]}
 *   | {status: "step", steps: Step[], candidates: number[][][]}
 *   | {status: "beyond", place: Candidate[], candidates: number[][][]}} Hint
 */
/** @typedef {{path: string, body?: string | Blob, saveAs?: string}} Call A reply to be saved is a file. */
/** @typedef {<T>(call: Call) => Promise<T>} Ask */

/** Twice the server's own deadline, unless that has been changed. */
const TIME_LIMIT_MS = 20_000;

/** @type {Record<string, string>} */
const PLAIN_WORDS = {
  overloaded: "The server is busy. Try again in a moment.",
  deadline_exceeded: "That took too long, so it was stopped. There may be nothing wrong with the puzzle.",
  generation_failed: "No such puzzle turned up this time. Try again.",
  too_large: "That is too much text to be one puzzle.",
  internal_error: "Something went wrong in the server. Try again.",
};
/** What the API adds for programmers. */
const ADVICE = /\. (?=Send many|curl -d|For other sizes)/;

/**
 * Rejects with words for a player. If the request itself was at fault, its problem is the `cause`.
 * @template T
 * @param {Call} call
 * @param {AbortSignal} cancelled
 * @returns {Promise<T>}
 */
export async function send({ path, body, saveAs }, cancelled) {
  const overdue = new AbortController();
  const timer = setTimeout(() => overdue.abort(), TIME_LIMIT_MS);
  const signal = AbortSignal.any([cancelled, overdue.signal]);
  let response, reply;
  try {
    response = await fetch(addressOf(path), { method: body === undefined ? "GET" : "POST", body, signal });
    reply = await (saveAs && response.ok ? response.blob() : response.json());
  } catch {
    if (overdue.signal.aborted) throw new Error("The server did not answer in time. Try again.");
    if (!response) throw new Error("The server cannot be reached. Check your connection, then try again.");
  } finally {
    clearTimeout(timer);
  }
  if (response.ok && reply) return reply;
  throw new Error(
    inPlainWords(reply) ?? `The server is not working just now (error ${response.status}). Try again shortly.`,
    { cause: response.status < 500 ? reply : undefined },
  );
}

/**
 * @param {any} problem Kudo's, or anything that a proxy has sent
 * @returns {string | undefined}
 */
function inPlainWords(problem) {
  if (typeof problem?.code !== "string" || typeof problem.detail !== "string" || !problem.title) return undefined;
  if (Object.hasOwn(PLAIN_WORDS, problem.code)) return PLAIN_WORDS[problem.code];
  return sentence(problem.detail.split(ADVICE)[0]);
}

/** @param {Call} call */
export function curl({ path, body, saveAs }) {
  const quoted = (/** @type {string} */ text) => `'${text.replaceAll("'", "'\\''")}'`;
  const data = typeof body === "string" && `-d ${quoted(body)}`;
  return ["curl", quoted(addressOf(path)), data, saveAs && `-o ${saveAs}`].filter(Boolean).join(" ");
}

/** The page draws its own, so that the command that it shows gives the same puzzle. */
export const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/**
 * Routes lie beside this script's folder, under whatever prefix the service is mounted.
 * @param {string} path
 */
function addressOf(path) {
  return new URL(`../${path}`, import.meta.url).href;
}
