// The one error that the package throws.

/** @typedef {{code: string, status: number, title: string, detail: string}} Problem */

export class KudoError extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.name = "KudoError";
    Object.assign(this, problem);
  }
}

/**
 * @param {number} status
 * @param {string} code
 * @param {string} title
 */
const problem = (status, code, title) => (/** @type {string} */ detail) =>
  new KudoError({ status, code, title, detail });

export const malformed = problem(400, "malformed_puzzle", "Malformed puzzle");
export const invalidParameter = problem(400, "invalid_parameter", "Invalid parameter");
export const tooLarge = problem(413, "too_large", "The body is too large");
