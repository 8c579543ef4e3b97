/** Rows of numbers, with 0 for a blank. */
export type Grid = number[][];
/** A grid, a flat array, a line, text in any form that Kudo reads, or an object with one of those. */
export type Puzzle = string | object;
export type Format = "array" | "line";
/** How `format` has grids written. */
export type Written<F extends Format> = F extends "line" ? string : Grid;
export type Status = "unique" | "multiple" | "no_solution" | "duplicate_givens";
export type Difficulty = "easy" | "medium" | "hard" | "diabolical";
export type UnitKind = "row" | "column" | "box";

export interface Options<F extends Format = Format> {
  /** Milliseconds, after which a `KudoError` with the code `deadline_exceeded` is thrown. */
  timeout?: number;
  format?: F;
}
export interface CheckOptions<F extends Format = Format> extends Options<F> {
  /** Where counting stops: 2 to 1,000,000. */
  limit?: number;
}
export interface RateOptions<F extends Format = Format> extends Options<F> {
  /** Seconds for the nested chains that the very hardest puzzles need: 2 by default. */
  nested_time?: number;
}
export interface HintOptions<F extends Format = Format> extends RateOptions<F> {
  goal?: "step" | "digit";
}
export interface SeededOptions<F extends Format = Format> extends Options<F> {
  seed?: number;
  count?: number;
  generator?: number;
}
export interface GenerateOptions<F extends Format = Format> extends SeededOptions<F> {
  /** From 1 to 6. */
  level?: number;
  difficulty?: Difficulty;
  min_rating?: number;
  max_rating?: number;
  min_givens?: number;
  max_givens?: number;
  technique?: string;
  symmetry?: "none" | "rotate180" | "rotate90" | "mirror" | "flip" | "diagonal";
}

/** Counted from 1. */
export interface Cell {
  row: number;
  column: number;
}
export interface Candidate extends Cell {
  digit: number;
}
export interface Conflict {
  digit: number;
  unit: UnitKind;
  cells: Cell[];
}
export interface Link {
  from: Candidate & { on: boolean };
  to: Candidate & { on: boolean };
}

export interface Count<F extends Format = "array"> {
  status: Status;
  givens: number;
  solutions: number;
  exact: boolean;
  solution?: Written<F>;
  other_solution?: Written<F>;
  conflicts?: Conflict[];
}
export interface Check<F extends Format = "array"> extends Count<F> {
  minimal?: boolean;
  redundant?: Candidate[];
  contradiction?: Candidate[];
  suspects?: Candidate[];
  corrections?: Candidate[];
}
export interface Rating {
  rating: number;
  /** `false` if the rating is a lower bound. */
  exact: boolean;
  difficulty: Difficulty;
  hardest: string | null;
  techniques: Record<string, number>;
}
export interface Step {
  technique: string;
  name: string;
  rating: number;
  place: Candidate[];
  remove: Candidate[];
  cells: Cell[];
  digits: number[];
  units: { unit: UnitKind; index: number }[];
  text: string;
  nudges: string[];
  links?: Link[];
  branches?: { text: string; links: Link[] }[];
  inner?: Step[];
}
export interface Explanation extends Rating {
  steps: Step[];
}
/** It can be passed to `hint` as it is, for the next one. */
export interface Hint<F extends Format = "array"> {
  status: "mistakes" | "step" | "beyond" | "solved";
  puzzle: Written<F>;
  position: Written<F>;
  candidates: number[][][];
  mistakes?: (Cell & { kind: "wrong_digit" | "missing_candidate" })[];
  step?: Step;
  steps?: Step[];
  place?: Candidate[];
}
export interface Generated<P> {
  seed: number;
  generator: number;
  puzzles: P[];
}
export interface NewPuzzle<F extends Format = "array"> {
  puzzle: Written<F>;
  solution: Written<F>;
  givens: number;
  rating: number;
  difficulty: Difficulty;
  hardest: string | null;
  exact?: false;
}

/** Cells are named as `r1c5`. */
export type Rule =
  | { type: "no_boxes" | "windoku" | "disjoint_groups" | "anti_knight" | "anti_king" | "non_consecutive" }
  | { type: "boxes"; height: number; width: number }
  | { type: "jigsaw"; regions: number[][] }
  | { type: "diagonal"; which: "main" | "anti" | "both" }
  | { type: "cage"; cells: string[]; sum?: number }
  | { type: "sum"; cells: string[]; sum: number }
  | {
      type: "thermometer" | "arrow" | "white_dot" | "black_dot" | "greater_than" | "renban" | "palindrome";
      cells: string[];
    }
  | { type: "whisper"; cells: string[]; difference: number }
  | { type: "sandwich"; row?: number; column?: number; sum: number }
  | { type: "candidates"; cells: string[]; digits: number[] };
export interface NewVariant<F extends Format = "array"> {
  size: number;
  puzzle: Written<F>;
  rules: Rule[];
  solution: Written<F>;
  givens: number;
  difficulty: "easy" | "hard";
}
export interface Alphabet {
  /** The symbols of a text, in order: `0123456789ABCDEF`. */
  alphabet?: string;
}
export interface VariantGenerateOptions<F extends Format = Format> extends SeededOptions<F>, Alphabet {
  size?: number;
  kind?: "classic" | "diagonal" | "windoku" | "jigsaw" | "killer";
  difficulty?: "easy" | "hard";
}

export function solve<F extends Format = "array">(puzzle: Puzzle, options?: Options<F>): Written<F>;
export function check<F extends Format = "array">(puzzle: Puzzle, options?: CheckOptions<F>): Check<F>;
export function rate(puzzle: Puzzle, options?: RateOptions): Rating;
export function explain(puzzle: Puzzle, options?: RateOptions): Explanation;
/** `game` is a puzzle, or `{ puzzle, position, candidates }`. */
export function hint<F extends Format = "array">(game: Puzzle, options?: HintOptions<F>): Hint<F>;
export function canonical<F extends Format = "array">(puzzle: Puzzle, options?: Options<F>): Written<F>;
export function generate<F extends Format = "array">(options?: GenerateOptions<F>): Generated<NewPuzzle<F>>;
/** Other sizes and rules. A puzzle is `{ size, puzzle, rules }`, an array, text or an f-puzzles link. */
export const variant: {
  solve<F extends Format = "array">(puzzle: Puzzle, options?: Options<F> & Alphabet): Written<F>;
  check<F extends Format = "array">(puzzle: Puzzle, options?: CheckOptions<F> & Alphabet): Count<F>;
  generate<F extends Format = "array">(options?: VariantGenerateOptions<F>): Generated<NewVariant<F>>;
};

/** Stands in for the class of `@brunoccc/sudokujs`. */
export class Sudoku {
  /** Throws a `KudoError` unless the grid is 9 arrays of 9 numbers from 0 to 9. */
  constructor(grid: Grid);
  grid: Grid;
  /** Whether there is a solution. If so, it has been written into the caller's own array. */
  solve(): boolean;
  toString(): string;
}

export class KudoError extends Error {
  private constructor();
  /** Such as `malformed_puzzle` or `no_solution`. Codes never change their meaning. */
  code: string;
  /** The HTTP status that the route would give. */
  status: number;
  title: string;
  detail: string;
  line?: number;
  row?: number;
  column?: number;
  conflicts?: Conflict[];
}
