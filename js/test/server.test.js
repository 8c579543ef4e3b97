// The package's replies are the service's. This needs the release build of `kudo`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { kudo, puzzles } from "./installed.js";

const binary = fileURLToPath(new URL("../../target/release/kudo", import.meta.url));
const server = spawn(binary, ["serve", "--listen", "127.0.0.1:0", "--deadline", "600"]);
after(() => server.kill("SIGKILL"));
const [announcement] = await Promise.race([once(server.stdout, "data"), once(server.stderr, "data")]);
const [address] = String(announcement).match(/127\.0\.0\.1:\d+/);
server.stdout.resume();
server.stderr.resume();

async function agree(route, body, params = {}) {
  const call = route.split("/").reduce((functions, name) => functions[name], kudo);
  const url = `http://${address}/${route}?${new URLSearchParams(params)}`;
  const response = await fetch(url, body && { method: "POST", body });
  const expected = await response.json();
  if (response.ok) assert.deepEqual(body ? call(body, params) : call(params), expected, `${url} ${body}`);
  else assert.throws(() => (body ? call(body, params) : call(params)), expected);
}

test("every function agrees with its route", async () => {
  const sets = ["17-clue", "top1465", "rated", "serg-multiple", "traps"].flatMap((name) => puzzles(name, 40));
  for (const puzzle of [...sets, ...puzzles("hardest-1106", 5), "11".padEnd(81, "."), "123"]) {
    for (const route of ["solve", "check", "canonical"]) await agree(route, puzzle);
    for (const route of ["rate", "explain", "hint"]) await agree(route, puzzle, { nested_time: 0 });
    await agree("hint", puzzle, { nested_time: 0, goal: "digit", format: "line" });
  }
});

test("seeds give the same puzzles", async () => {
  const orders = [1, 2, 3, 4, 5, 6, 7].map((level) => ({ level }));
  for (const order of [...orders, {}, { technique: "x_wing" }, { max_givens: 21 }, { symmetry: "flip" }]) {
    await agree("generate", undefined, { seed: 2 ** 53 - 1, count: 3, ...order });
  }
  for (const kind of ["classic", "diagonal", "windoku", "jigsaw", "killer"]) {
    for (const size of [6, 9, 16])
      await agree("variant/generate", undefined, { seed: 5, kind, size, difficulty: "hard" });
  }
});

test("variants agree, even on which of several solutions", async () => {
  const corpus = process.env.KUDO_CORPUS;
  const lines = (name) => readFileSync(`${corpus}/variants/${name}.ndjson`, "utf8").trim().split("\n");
  const isQuick = (line) => (JSON.parse(line).iss_ms ?? JSON.parse(line).sat_ms) < 50;
  const records = corpus ? ["sizes", "killer", "variants"].flatMap(lines).filter(isQuick) : [];
  for (const record of [...records, '{"size":12}', '{"size":25}', '{"size":4,"rules":[{"type":"x"}]}']) {
    await agree("variant/solve", record);
    await agree("variant/check", record, { limit: 5 });
  }
});
