// The package beside two others, from arrays to arrays, in one run. Set KUDO_CORPUS for the standard sets.

import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";

import { SudokuSolver } from "@algorithm.ts/sudoku";
import { Sudoku } from "@brunoccc/sudokujs";

import { folder, kudo, puzzles, rows, tarball } from "./test/installed.js";

const solver = new SudokuSolver({ childMatrixWidth: 3 });

/** Microseconds a puzzle, at the best of some rounds. */
function time(inputs, rounds, solve) {
  const round = () => {
    const started = performance.now();
    if (!inputs.every(solve)) throw new Error("a puzzle was not solved");
    return performance.now() - started;
  };
  return (Math.min(...Array.from({ length: rounds }, round)) * 1000) / inputs.length;
}

console.log("| Set | Kudo | `@algorithm.ts/sudoku` | sudokujs |\n|---|---|---|---|");
for (const name of ["17-clue", "top1465"]) {
  const grids = puzzles(name, 1500).map(rows);
  const cells = grids.map((grid) => grid.flat().map((digit) => digit - 1));
  const ours = time(grids, 9, (grid) => kudo.solve(grid));
  const peers = [
    time(cells, 3, (puzzle) => solver.solve(puzzle, Array(81))),
    time(grids.slice(0, 50), 1, (grid) => new Sudoku(structuredClone(grid)).solve()),
  ];
  console.log(
    `| ${name} | ${ours.toFixed(1)} µs | ${peers.map((it) => `${it.toFixed(0)} µs (${(it / ours).toFixed(0)}×)`).join(" | ")} |`,
  );
}
const start =
  'const t = performance.now(); require("kudo-sudoku").solve(".".repeat(81)); (performance.now() - t).toFixed(0)';
const ready = Math.min(...[1, 2, 3].map(() => Number(execFileSync("node", ["-p", start], { cwd: folder }))));
console.log(
  `\nThe tarball is ${Math.round(statSync(tarball).size / 1000)} KB. From require to a first solution takes ${ready} ms.`,
);
