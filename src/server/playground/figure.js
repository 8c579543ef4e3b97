// A puzzle of any size and rules, as SVG. A cell's side is 1.

/**
 * @typedef {object} Rule
 * @property {string} type
 * @property {string[]} [cells]
 * @property {number} [sum]
 * @property {number} [height]
 * @property {number[][]} [regions]
 * @property {string} [which]
 * @property {number} [row]
 * @property {number} [column]
 * @property {number[]} [digits]
 */
/** @typedef {{size: number, puzzle: number[][], rules: Rule[]}} Variant */
/** @typedef {[x: number, y: number]} Point */

const CAGE_INSET = 0.1;
/** @type {Point[]} */
const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/**
 * @param {string} tag
 * @param {string} className
 * @param {Record<string, string | number>} attributes
 * @param {string | number} [text]
 */
function shape(tag, className, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries({ class: className, ...attributes }))
    element.setAttribute(name, String(value));
  element.textContent = String(text);
  return element;
}

const path = (/** @type {string} */ className, /** @type {Point[][]} */ lines) =>
  shape("path", className, { d: lines.map((line) => `M${line.join("L")}`).join("") });
const label = (/** @type {string} */ className, /** @type {Point} */ [x, y], /** @type {string | number} */ text) =>
  shape("text", className, { x, y }, text);
const disc = (/** @type {string} */ className, /** @type {Point} */ [cx, cy], /** @type {number} */ r) =>
  shape("circle", className, { cx, cy, r });

/**
 * @param {string} name such as `r1c5`
 * @returns {Point}
 */
function centreOf(name) {
  const [row, column] = name.slice(1).split("c").map(Number);
  return [column - 0.5, row - 0.5];
}

/**
 * The sides of `cells` that face other cells, moved inwards by `inset`.
 * @param {Point[]} cells their centres
 * @param {number} inset
 * @returns {Point[][]}
 */
function outline(cells, inset) {
  const inside = new Set(cells.map(String));
  return cells.flatMap(([x, y]) => {
    const has = (/** @type {number} */ right, /** @type {number} */ down) => inside.has(String([x + right, y + down]));
    return SIDES.filter(([right, down]) => !has(right, down)).map(([right, down]) =>
      [1, -1].map((way) => {
        // At each end the outline turns in, goes straight on, or turns out.
        const [alongX, alongY] = [down * way, right * way];
        const reach = 0.5 + (!has(alongX, alongY) ? -inset : has(alongX + right, alongY + down) ? inset : 0);
        return /** @type {Point} */ ([
          x + right * (0.5 - inset) + alongX * reach,
          y + down * (0.5 - inset) + alongY * reach,
        ]);
      }),
    );
  });
}

/**
 * @param {Rule} rule
 * @param {number} size
 * @param {Point[]} all the centre of every cell
 * @returns {SVGElement[]}
 */
function marksOf({ type, cells: names = [], sum, which, row, column, digits }, size, all) {
  const cells = names.map(centreOf);
  const [first, second] = cells;
  const between = () => /** @type {Point} */ ([(first[0] + second[0]) / 2, (first[1] + second[1]) / 2]);
  const shade = (/** @type {(point: Point) => boolean} */ isShaded) =>
    all.filter(isShaded).map(([x, y]) => shape("rect", "shade", { x: x - 0.5, y: y - 0.5, width: 1, height: 1 }));
  const corner = () => {
    const [x, y] = cells.toSorted((one, other) => one[1] - other[1] || one[0] - other[0])[0];
    return label("sum", [x - 0.42, y - 0.22], sum ?? "");
  };
  switch (type) {
    case "diagonal":
      return shade(([x, y]) => (which !== "anti" && x === y) || (which !== "main" && x + y === size));
    case "windoku":
      return shade((point) => point.every((along) => Math.floor(along) % (Math.sqrt(size) + 1) > 0));
    case "cage":
      return [path("cage", outline(cells, CAGE_INSET)), corner()];
    case "sum":
      return [path("thread", [cells]), cells.length === 2 ? label("clue", between(), sum ?? "") : corner()];
    case "thermometer":
      return [path("line", [cells]), disc("bulb", first, 0.36)];
    case "arrow":
      return [path("thread", [cells]), disc("ring", first, 0.38), disc("bulb", cells[cells.length - 1], 0.1)];
    case "white_dot":
    case "black_dot":
      return [disc(`dot ${type}`, between(), 0.11)];
    case "greater_than":
      return [
        label(
          "clue",
          between(),
          second[1] === first[1] ? (second[0] > first[0] ? ">" : "<") : second[1] > first[1] ? "∨" : "∧",
        ),
      ];
    case "sandwich":
      return [label("outside", row ? [-0.35, row - 0.5] : [(column ?? 0) - 0.5, -0.3], sum ?? "")];
    case "candidates":
      return cells.map(([x, y]) => label("options", [x, y + 0.38], digits?.join(size > 9 ? " " : "") ?? ""));
    default:
      return cells.length ? [path(`line ${type}`, [cells])] : [];
  }
}

/**
 * The box or the region of each cell.
 * @param {Variant} variant
 * @returns {(point: Point) => number}
 */
function regionsOf({ size, rules }) {
  const rule = rules.find(({ type }) => ["boxes", "jigsaw", "no_boxes"].includes(type));
  let height = rule?.height ?? Math.floor(Math.sqrt(size));
  while (size % height) height--;
  if (rule?.regions) return ([x, y]) => rule.regions?.[Math.floor(y)][Math.floor(x)] ?? 0;
  if (rule?.type === "no_boxes" || height === 1) return () => 0;
  return ([x, y]) => Math.floor(y / height) * size + Math.floor((x * height) / size);
}

/**
 * @param {SVGElement} svg
 * @param {Variant} variant
 * @param {number[][]} [solution]
 */
export function drawFigure(svg, variant, solution) {
  const { size, puzzle, rules } = variant;
  const all = puzzle.flatMap((row, y) => row.map((_, x) => /** @type {Point} */ ([x + 0.5, y + 0.5])));
  const [givens, regionOf] = [puzzle.flat(), regionsOf(variant)];
  const regions = [...new Set(all.map(regionOf))].map((region) => all.filter((point) => regionOf(point) === region));
  const isShade = (/** @type {SVGElement} */ mark) => Number(mark.matches(".shade"));
  const marks = rules.flatMap((rule) => marksOf(rule, size, all)).sort((one, other) => isShade(other) - isShade(one));
  const isOnTop = (/** @type {SVGElement} */ mark) => mark.matches("text, .dot");
  const digits = (solution ?? puzzle)
    .flat()
    .flatMap((digit, at) => (digit ? [label(givens[at] ? "given" : "answer", all[at], digit)] : []));
  const margin = rules.some(({ type }) => type === "sandwich") ? 0.7 : 0.05;
  svg.setAttribute("viewBox", `${-margin} ${-margin} ${size + margin + 0.05} ${size + margin + 0.05}`);
  svg.replaceChildren(
    shape("rect", "paper", { width: size, height: size }),
    ...marks.filter((mark) => !isOnTop(mark)),
    path(
      "cells",
      all.flatMap((point) => outline([point], 0)),
    ),
    path(
      "regions",
      regions.flatMap((region) => outline(region, 0)),
    ),
    ...marks.filter(isOnTop),
    ...digits,
  );
}
