// Requests to Kudo's public API, and the curl commands that do the same.

/** @typedef {{row: number, column: number}} Cell */
/** @typedef {Cell & {digit: number}} Candidate */
/** @typedef {Candidate & {on: boolean}} Statement */
/**
 * @typedef {object} Step
 * @property {string} name
 * @property {number} rating
 * @property {Candidate[]} place
 * @property {Candidate[]} remove
 * @property {Cell[]} cells
 * @property {string} text
 * @property {{from: Statement, to: Statement}[]} [links]
 */
/**
 * @typedef {object} Check
 * @property {"unique" | "multiple" | "no_solution" | "duplicate_givens"} status
 * @property {number} givens
 * @property {number[][]} [solution]
 * @property {number[][]} [other_solution]
 * @property {Candidate[]} [redundant]
 * @property {{digit: number, unit: string, cells: Cell[]}[]} [conflicts]
 * @property {Candidate[]} [contradiction]
 * @property {Candidate[]} [suspects]
 * @property {Candidate[]} [corrections]
 */
/** @typedef {{rating: number, exact: boolean, difficulty: string, hardest: string | null, techniques: Record<string, number>}} Rating */
/** @typedef {{position: number[][], candidates: number[][][]}} Progress */
/**
 * @typedef {{status: "solved"}
 *   | {status: "mistakes", mistakes: (Cell & {kind: string})[]}
 *   | Progress & {status: "step", step: Step}
 *   | Progress & {status: "beyond", place: Candidate[]}} Hint
 */
/** @typedef {{path: string, body?: string | Blob}} Call */

/**
 * Rejects with the server's own words if it refuses.
 * @template T
 * @param {Call} call
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
export async function send({ path, body }, signal) {
  const method = body === undefined ? "GET" : "POST";
  const response = await fetch(addressOf(path), { method, body, signal }).catch(() => {
    throw new Error("The server cannot be reached. Check that Kudo is running, then try again.");
  });
  const reply = await response.json().catch(() => {
    throw new Error(`The server's answer (${response.status}) could not be read. Try again shortly.`);
  });
  if (!response.ok) throw new Error(`${reply.title}: ${reply.detail}.`);
  return reply;
}

/** @param {Call} call */
export function curl({ path, body }) {
  const quoted = (/** @type {string} */ text) => `'${text.replaceAll("'", "'\\''")}'`;
  const address = quoted(addressOf(path));
  return typeof body === "string" ? `curl ${address} -d ${quoted(body)}` : `curl ${address}`;
}

/**
 * Routes lie beside this script's folder, under whatever prefix the service is mounted.
 * @param {string} path
 * @returns {string}
 */
function addressOf(path) {
  return new URL(`../${path}`, import.meta.url).href;
}
