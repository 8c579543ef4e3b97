// The packed tarball, installed in a folder of its own.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const dist = fileURLToPath(new URL("../dist", import.meta.url));
export const tarball = join(dist, readdirSync(dist)[0]);
export const folder = mkdtempSync(join(tmpdir(), "kudo-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, "package.json"), "{}");
execFileSync("npm", ["install", "--silent", "--offline", "--no-audit", tarball], { cwd: folder });

export const kudo = createRequire(join(folder, "index.js"))("kudo-sudoku");
export const rows = (line) => line.match(/.{9}/g).map((row) => [...row].map((cell) => Number(cell) || 0));

/** Up to `count` puzzles from all over a set of the corpus, or generated ones without it. */
export function puzzles(name, count) {
  const corpus = process.env.KUDO_CORPUS;
  if (!corpus)
    return kudo.generate({ seed: 1, count: Math.min(count, 100), format: "line" }).puzzles.map((it) => it.puzzle);
  const lines = readFileSync(join(corpus, `data/${name}.txt`), "utf8").match(/^[.\d]{81}/gm);
  return lines.filter((_, at) => at % Math.ceil(lines.length / count) === 0);
}
