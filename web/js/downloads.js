// Saving files. The worker makes them; only a PNG needs the browser's own drawing.
import { byId, pause } from "./dom.js";
import * as engine from "./engine.js";
import { say } from "./status.js";

const PRINT_SCALE = 300 / 96;
const LONGEST_SIDE = 32_000; // the most that Firefox allows
const MOST_PIXELS = 50e6;
const MOST_TRIES = 5;
const BAND_PIXELS = 1e6;
const SOFTWARE = { willReadFrequently: true };

/** A PNG for print. Browsers differ in how large a picture they can make, so a failed one is tried smaller.
 * @param {import("./viewer.js").Figure} figure */
async function rasterise({ svg, width, height }) {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  let scale = Math.min(PRINT_SCALE, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / width / height));
  for (let tries = 1; ; tries++, scale /= 2) {
    try {
      const png = await paint(image, Math.round(width * scale), Math.round(height * scale));
      if (scale < PRINT_SCALE) say("The figure is too large for a PNG, so it was shrunk. SVG keeps every detail.");
      return png;
    } catch (error) {
      if (tries === MOST_TRIES) throw error;
    }
  }
}

/** @param {HTMLImageElement} image @param {number} width @param {number} height */
async function paint(image, width, height) {
  const canvas = new OffscreenCanvas(width, height);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", SOFTWARE));
  const band = Math.ceil(BAND_PIXELS / canvas.width);
  // In bands, so that the page stays alive. Reading a pixel makes the browser draw now, and not all at the end.
  for (let top = 0; top < canvas.height; top += band) {
    const clip = new Path2D();
    clip.rect(0, top, canvas.width, band);
    context.save();
    context.clip(clip);
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    context.restore();
    // Figures are opaque, and a canvas that is too large may stay blank without any error.
    if (!context.getImageData(width >> 1, top, 1, 1).data[3]) throw new RangeError("CanvasTooLarge");
    await pause();
  }
  const png = await canvas.convertToBlob();
  canvas.width = 0; // frees its memory at once
  return new Uint8Array(await png.arrayBuffer());
}

/** @param {string} name @param {Blob[]} pieces */
function save(name, pieces) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(pieces, { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

/** @param {import("./study.js").Study} study @param {string} file @returns The state that was saved, if it was. */
export function download(study, file) {
  const { state } = study.timeline;
  return engine.run(state.source, async (call) => {
    let reply = await call({ action: "prepare", file, settings: state.settings, look: study.look });
    for (const [figure, drawing] of Object.entries(reply.figures ?? {})) {
      await call({ action: "picture", figure }, await rasterise(drawing));
    }
    const pieces = [];
    while (!reply.message && !reply.name) {
      reply = await call({ action: "next" });
      if (reply instanceof Uint8Array) pieces.push(new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (reply)]));
    }
    if (reply.name) save(reply.name, pieces);
    if (reply.message || reply.said) say(reply.message || reply.said);
    if (reply.unanswered) byId("questions").focus();
    return reply.name ? state : null;
  });
}
