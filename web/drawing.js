// The server draws the rules and puts them in words. The page asks again whenever they change.

import { send } from "./api.js";
import { isClassic } from "./grid.js";
import { onChange, update } from "./state.js";

/** @import {Rule} from "./api.js" */
/** @import {State} from "./state.js" */

/** The grid of the server's SVG is this wide, and lies in the middle. */
const GRID_WIDTH = 450;
const RETRY_MS = 3000;

let asked = "";
let pending = new AbortController();

/**
 * A jigsaw cannot be drawn while its regions are being painted and are not all of one size.
 * @param {Rule} rule
 * @param {number} size
 */
function drawable(rule, size) {
  const regions = [rule.regions ?? []].flat(2);
  const isWhole = regions.every((region) => regions.filter((other) => other === region).length === size);
  return isWhole ? rule : { type: "no_boxes" };
}

/** @param {State} state */
async function refresh({ game, drawing }) {
  const { size, rules } = game;
  const key = isClassic(game) ? "" : JSON.stringify({ size, rules });
  if (key === asked) return;
  asked = key;
  pending.abort();
  const { signal } = (pending = new AbortController());
  const show = (/** @type {State["drawing"]} */ next) => {
    if (signal.aborted) return;
    update({ drawing: next });
    if (drawing?.url) URL.revokeObjectURL(drawing.url);
  };
  if (!key) return queueMicrotask(() => show(undefined));
  const body = JSON.stringify({ size, rules: rules.map((rule) => drawable(rule, size)) });
  try {
    /** @type {[Blob, {captions: string[]}]} */
    const [svg, { captions }] = await Promise.all([
      send({ path: "variant/print?format=svg&layer=rules", body, saveAs: "rules.svg" }, signal),
      send({ path: "variant/read?captions=true", body }, signal),
    ]);
    const width = Number(/ width="([\d.]+)"/.exec(await svg.text())?.[1]);
    show({ size, url: URL.createObjectURL(svg), margin: (width - GRID_WIDTH) / 2 / width, captions });
  } catch (error) {
    const { message, cause } = /** @type {Error} */ (error);
    show({ size, margin: 0, captions: [`The rules could not be drawn. ${message}`] });
    // A fault in the rules stays until they change, but one of the network may pass.
    if (!cause) setTimeout(() => signal.aborted || ((asked = ""), update({})), RETRY_MS);
  }
}

export const mountDrawing = () => onChange(refresh);
