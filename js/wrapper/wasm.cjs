// `require` cannot load the ES module that holds the code, and a second copy would double the package.

const source = require("node:fs").readFileSync(require("node:path").join(__dirname, "wasm.js"), "utf8");

module.exports = source.split('"')[1];
