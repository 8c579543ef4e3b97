import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Sudoku as Peer } from "@brunoccc/sudokujs";

import { folder, kudo, puzzles, rows, tarball } from "./installed.js";

const UNIQUE = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
const code = (expected) => (error) =>
  error instanceof kudo.KudoError && expected.test(error.code) && error.message.length > 9;

test("the README's examples print what they show, by import", () => {
  const readme = readFileSync(join(folder, "node_modules/kudo-sudoku/README.md"), "utf8");
  const examples = [...readme.matchAll(/^```js\n(.*?)^```/gms)].map((match) => match[1]);
  assert.equal(examples.length, 2);
  for (const example of examples) {
    const printed = execFileSync("node", ["--input-type=module", "-e", example], { cwd: folder, encoding: "utf8" });
    assert.match(printed, new RegExp(example.split("// ").at(-1).replaceAll("…", ".*")));
  }
});

test("require works where the browser condition is set, as under jsdom", () => {
  const script = 'console.log(typeof require("kudo-sudoku").solve)';
  const flags = ["-C", "browser", "-e", script];
  assert.equal(execFileSync("node", flags, { cwd: folder, encoding: "utf8" }), "function\n");
});

test("the tarball is at most 750 KB", () => assert.ok(statSync(tarball).size <= 750_000));

test("the declarations pass tsc --strict, by import and by require", () => {
  const program = `import { KudoError, Sudoku, generate, hint, solve, variant } from "kudo-sudoku";
    const line: string = solve(generate({ level: 1 }).puzzles[0].puzzle, { format: "line" });
    const nudges: string[] | undefined = hint(line, { goal: "digit" }).step?.nudges;
    const solved: boolean = new Sudoku(variant.solve({ size: 9 }, { timeout: 5 })).solve();
    export const codeOf = (error: unknown) => (error instanceof KudoError ? error.code : [nudges, solved]);
    // @ts-expect-error
    generate({ symmetry: "round" });`;
  const files = ["program.mts", "program.cts"];
  files.forEach((name) => writeFileSync(join(folder, name), program));
  execFileSync("npx", [
    "tsc",
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    ...files.map((name) => join(folder, name)),
  ]);
});

test("Sudoku does what sudokujs does", () => {
  const unique = kudo.generate({ seed: 2, count: 50, level: 4, format: "line" }).puzzles.map((it) => it.puzzle);
  const impossible = `12345678.${".".repeat(8)}9${".".repeat(63)}`;
  for (const line of [...unique, ...puzzles("rated-easy", 50), impossible]) {
    const [ours, theirs] = [kudo.Sudoku, Peer].map((Sudoku) => {
      const grid = rows(line);
      const [firstRow, sudoku] = [grid[0], new Sudoku(grid)];
      return [sudoku.toString(), sudoku.solve(), sudoku.toString(), grid, firstRow];
    });
    assert.deepEqual(ours, theirs);
  }
  assert.equal(new kudo.Sudoku(rows("11".padEnd(81, "."))).solve(), false);
  assert.throws(() => new kudo.Sudoku(rows(UNIQUE).slice(1)), code(/malformed_puzzle/));
});

test("bad arguments of any type throw a KudoError, and leave the module usable", () => {
  const circular = [];
  circular.push(circular);
  const trap = {
    get puzzle() {
      throw new Error("on purpose");
    },
  };
  const withCell = (cell) => rows(UNIQUE).with(0, [cell, ...Array(8).fill(0)]);
  const bad = [
    7,
    true,
    1n,
    Symbol(),
    () => {},
    circular,
    trap,
    "\ud800",
    Array(1e9),
    "x".repeat(1e7),
    new Uint8Array(3),
  ];
  const { solve, check, rate, explain, hint, canonical, generate, variant } = kudo;
  for (const call of [
    solve,
    check,
    rate,
    explain,
    hint,
    canonical,
    variant.solve,
    variant.check,
    (it) => new kudo.Sudoku(it),
  ]) {
    for (const puzzle of [undefined, null, {}, new Map(), ...[NaN, 1.5, -1, 265, {}].map(withCell), ...bad]) {
      assert.throws(() => call(puzzle), code(/malformed_puzzle|too_large/));
    }
  }
  for (const options of [...bad, { timeout: "1" }, { timeout: NaN }, { colour: 1 }, { format: {} }]) {
    for (const call of [generate, variant.generate, (it) => solve(UNIQUE, it)]) {
      assert.throws(() => call(options), code(/invalid_parameter/));
    }
  }
  assert.deepEqual(solve(Uint8Array.from(rows(UNIQUE).flat())), solve(Buffer.from(`\ufeff${UNIQUE}`, "utf16le")));
});

test("a timeout ends long work", () => {
  assert.throws(() => kudo.generate({ max_givens: 17, timeout: 20 }), code(/deadline_exceeded/));
  assert.throws(() => kudo.variant.check({ size: 25 }, { limit: 1e6, timeout: 20 }), code(/deadline_exceeded/));
});

test("memory stays flat over a million calls", () => {
  const grid = rows(UNIQUE);
  const calls = (count) => {
    for (let call = 0; call < count; call++) {
      if (call % 20 === 0) assert.throws(() => kudo.solve("1"));
      else kudo.solve(call % 4 ? grid : UNIQUE);
    }
    return process.memoryUsage().rss;
  };
  const before = calls(200_000);
  assert.ok(calls(1_000_000) - before < 20e6);
});
