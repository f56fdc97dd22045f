// Saving files. The worker makes them; only a PNG needs the browser's own drawing.
import { byId } from "./dom.js";
import * as engine from "./engine.js";
import { say } from "./status.js";

const PRINT_SCALE = 300 / 96;
// The most that a canvas holds in Chromium and Firefox alike.
const LONGEST_SIDE = 32_000;
const MOST_PIXELS = 120e6;

/** @param {import("./viewer.js").Figure} figure */
async function rasterise({ svg, width, height }) {
  const scale = Math.min(PRINT_SCALE, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / width / height));
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  if (scale < PRINT_SCALE) say("The figure is too large for a PNG, so it was shrunk. SVG keeps every detail.");
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

/** @param {string} name @param {Blob[]} pieces */
function save(name, pieces) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(pieces, { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

/** @param {import("./study.js").Study} study @param {string} file */
export function download(study, file) {
  return engine.run(study.source, async (call) => {
    let reply = await call({ action: "prepare", file, settings: study.settings, look: study.look });
    for (const [figure, drawing] of Object.entries(reply.figures ?? {})) {
      await call({ action: "picture", figure }, await rasterise(drawing));
    }
    const pieces = [];
    while (!reply.message && !reply.name) {
      reply = await call({ action: "next" });
      if (reply instanceof Uint8Array) pieces.push(new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (reply)]));
    }
    if (reply.name) return save(reply.name, pieces);
    say(reply.message);
    if (reply.unanswered) byId("questions").focus();
  });
}
