// Joins the wrapper to the generated code: once as an ES module, and once for `require`.

import { readFileSync, writeFileSync } from "node:fs";

import { build } from "esbuild";

// A character for each byte compresses far better than base 64. Those that a string cannot hold as
// they are get 256 added, which falls away when they are stored as bytes again.
const raised = (/** @type {string} */ symbol) => String.fromCharCode(symbol.charCodeAt(0) + 256);
const wasm = readFileSync("generated/kudo.wasm", "latin1").replace(/["\\\n\r]/g, raised);
writeFileSync("generated/wasm.js", `export default "${wasm}";\n`);

for (const [format, ending] of /** @type {const} */ ([
  ["esm", "js"],
  ["cjs", "cjs"],
])) {
  await build({
    entryPoints: ["wrapper/index.js"],
    outfile: `generated/package/index.${ending}`,
    bundle: true,
    format,
    plugins: [
      {
        name: "one copy of the module",
        setup: (build) =>
          build.onResolve({ filter: /wasm\.js$/ }, () => ({ path: `./wasm.${ending}`, external: true })),
      },
    ],
  });
}
