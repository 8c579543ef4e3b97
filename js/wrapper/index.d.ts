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
  level?: number;
}

/** Cells are named as `r1c5`. */
export type Rule =
  | {
      type:
        "no_boxes" | "windoku" | "disjoint_groups" | "anti_knight" | "anti_king" | "non_consecutive" | "global_entropy";
    }
  | { type: "boxes"; height: number; width: number }
  | { type: "jigsaw"; regions: number[][] }
  | { type: "diagonal"; which: "main" | "anti" | "both" }
  | { type: "negative"; marks: ("white_dot" | "black_dot" | "x" | "v")[] }
  | { type: "cage"; cells: string[]; sum?: number }
  | { type: "sum" | "sum_line"; cells: string[]; sum: number }
  | { type: "white_dot" | "black_dot" | "greater_than" | "counting_circles"; cells: string[] }
  | { type: "thermometer" | "slow_thermometer" | "arrow" | "double_arrow" | "between"; cells: string[] }
  | { type: "renban" | "nabner" | "palindrome" | "zipper" | "region_sum" | "entropic"; cells: string[] }
  | { type: "whisper" | "difference" | "lockout"; cells: string[]; difference: number }
  | { type: "ratio"; cells: string[]; ratio: number }
  | { type: "modular"; cells: string[]; modulus: number }
  | { type: "pill_arrow"; pill: string[]; cells: string[] }
  | { type: "candidates" | "quadruple"; cells: string[]; digits: number[] }
  | { type: "indexer"; which: UnitKind; cells: string[] }
  | { type: "sandwich"; row?: number; column?: number; sum: number }
  | { type: "x_sum"; from: Side; index: number; sum: number }
  | { type: "skyscraper"; from: Side; index: number; count: number }
  | { type: "numbered_room"; from: Side; index: number; digit: number }
  | { type: "equation"; cells: string[]; weights: number[]; sum: number }
  | { type: "table"; cells: string[]; allowed: number[][] };
export type Side = "left" | "right" | "top" | "bottom";
export interface Variant<F extends Format = "array"> {
  size: number;
  puzzle: Written<F>;
  rules: Rule[];
}
/** Signs that a link holds more than Kudo has applied. */
export interface Warnings {
  warnings?: { code: "drawings_ignored" | "solution_differs"; detail: string }[];
}
export interface ReadVariant<F extends Format = "array"> extends Variant<F>, Warnings {
  title?: string;
  author?: string;
  ruleset?: string;
  captions?: string[];
}
export interface NewVariant<F extends Format = "array"> extends Variant<F> {
  solution: Written<F>;
  givens: number;
  /** Unless it was made by level. */
  difficulty?: "easy" | "hard";
  level?: number;
}
export interface Clues {
  givens: Candidate[];
  /** Their numbers, from 1. */
  rules: number[];
  text: string;
}
export interface Analysis<F extends Format = "array"> extends Count<F>, Warnings {
  candidates?: number[][][];
  redundant?: Clues;
  contradiction?: Clues;
  /** `false` if the time ran out. */
  complete: boolean;
}
export interface VariantRating extends Omit<Rating, "rating" | "difficulty"> {
  /** From 1 to 5. */
  level: number;
}
export interface VariantStep extends Omit<Step, "rating" | "units" | "links" | "branches" | "inner"> {
  level: number;
  units: { unit: UnitKind | "extra"; index?: number; cells: Cell[] }[];
  rules: number[];
  inner?: VariantStep[];
}
/** It can be passed to `variant.hint` as it is, for the next one. */
export interface VariantHint<F extends Format = "array"> extends Omit<Hint<F>, "step" | "steps">, Variant<F> {
  step?: VariantStep;
  steps?: VariantStep[];
}
/** A step of `detail: "brief"`. Each cell with its digit is written as `r1c5=6`. */
export interface BriefStep {
  technique: string;
  place: string[];
  remove: string[];
}
export interface Alphabet {
  /** The symbols of a text, in order: `0123456789ABCDEF`. */
  alphabet?: string;
}
export interface VariantGenerateOptions<F extends Format = Format> extends SeededOptions<F>, Alphabet {
  size?: number;
  kind?: "classic" | "diagonal" | "windoku" | "jigsaw" | "killer";
  /** From 1 to 5, in place of a difficulty. The next three need it. */
  level?: number;
  symmetry?: GenerateOptions["symmetry"];
  min_givens?: number;
  max_givens?: number;
  difficulty?: "easy" | "hard";
}

export function solve<F extends Format = "array">(puzzle: Puzzle, options?: Options<F>): Written<F>;
export function check<F extends Format = "array">(puzzle: Puzzle, options?: CheckOptions<F>): Check<F>;
export function rate(puzzle: Puzzle, options?: RateOptions): Rating;
export function explain(
  puzzle: Puzzle,
  options: RateOptions & { detail: "brief" },
): Rating & { steps: (BriefStep & { rating: number })[] };
export function explain(puzzle: Puzzle, options?: RateOptions): Explanation;
/** `game` is a puzzle, or `{ puzzle, position, candidates }`. */
export function hint<F extends Format = "array">(game: Puzzle, options?: HintOptions<F>): Hint<F>;
export function canonical<F extends Format = "array">(puzzle: Puzzle, options?: Options<F>): Written<F>;
export function generate<F extends Format = "array">(options?: GenerateOptions<F>): Generated<NewPuzzle<F>>;
/** Other sizes and rules. A puzzle is `{ size, puzzle, rules }`, an array, text or a setter's link. */
export const variant: {
  solve<F extends Format = "array">(puzzle: Puzzle, options?: Options<F> & Alphabet): Written<F>;
  check<F extends Format = "array">(puzzle: Puzzle, options?: CheckOptions<F> & Alphabet): Count<F> & Warnings;
  read<F extends Format = "array">(
    puzzle: Puzzle,
    options?: Options<F> & Alphabet & { captions?: boolean },
  ): ReadVariant<F>;
  /** `time` is in seconds: 5 by default. */
  analyze<F extends Format = "array">(
    puzzle: Puzzle,
    options?: CheckOptions<F> & Alphabet & { time?: number },
  ): Analysis<F>;
  link(
    puzzle: Puzzle,
    options?: Omit<Options, "format"> & Alphabet & { site?: "sudokupad" | "fpuzzles" },
  ): { link: string } & Warnings;
  rate(puzzle: Puzzle, options?: Options & Alphabet): VariantRating;
  explain(
    puzzle: Puzzle,
    options: Options & Alphabet & { detail: "brief" },
  ): VariantRating & { steps: (BriefStep & { level: number })[] };
  explain(puzzle: Puzzle, options?: Options & Alphabet): VariantRating & { steps: VariantStep[] };
  /** `game` is a puzzle, or its object with `position` and `candidates` added. */
  hint<F extends Format = "array">(
    game: Puzzle,
    options?: Options<F> & Alphabet & { goal?: "step" | "digit" },
  ): VariantHint<F>;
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
