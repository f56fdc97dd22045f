// Runs the sentence model as mfpy/coding/meaning.py does. The first message names its files, and the rest bring texts.
const MOST_TOKENS = 128;

/** @typedef {(text: string) => Promise<Float32Array>} Model */

/** @param {{addresses: Record<string, string>, own: Record<string, File>}} files @returns {Promise<Model>} */
async function load({ addresses, own }) {
  /** @param {string} part @param {string} name */
  const open = async (part, name) => (own[part] ? new Response(own[part]) : fetch(addresses[name]));
  const ort = await import(addresses["ort.wasm.min.mjs"]);
  const { Tokenizer } = await import(addresses["tokenizers.min.mjs"]);
  ort.env.wasm.numThreads = 1; // threads need headers that a static host does not send
  ort.env.wasm.wasmPaths = {
    mjs: addresses["ort-wasm-simd-threaded.mjs"],
    wasm: addresses["ort-wasm-simd-threaded.wasm"],
  };
  const tokenizer = new Tokenizer(
    await (await open("tokenizer", "tokenizer.json")).json(),
    await (await open("config", "tokenizer_config.json")).json(),
  );
  const network = await open("network", "model_quantized.onnx");
  const session = await ort.InferenceSession.create(await network.arrayBuffer());
  return async (text) => {
    /** @type {number[]} */
    const ids = tokenizer.encode(text).ids;
    ids.splice(MOST_TOKENS - 1, ids.length - MOST_TOKENS);
    /** @type {Record<string, number[]>} */
    const given = { input_ids: ids, attention_mask: ids.map(() => 1), token_type_ids: ids.map(() => 0) };
    /** @param {string} name */
    const input = (name) => [name, new ort.Tensor("int64", BigInt64Array.from(given[name], BigInt), [1, ids.length])];
    const states = (await session.run(Object.fromEntries(session.inputNames.map(input))))[session.outputNames[0]];
    return pool(states.data, states.dims.at(-1));
  };
}

/** The mean of the tokens' vectors, scaled to length 1. @param {Float32Array} states @param {number} width */
function pool(states, width) {
  const sum = new Float32Array(width);
  for (let at = 0; at < states.length; at++) sum[at % width] += states[at];
  const length = Math.hypot(...sum);
  return sum.map((value) => value / length);
}

/** @param {Model} model @param {string[]} texts */
async function embed(model, texts) {
  const numbers = [];
  for (const text of texts) numbers.push(...(await model(text)));
  return Float32Array.from(numbers);
}

/** @type {Promise<Model>} */
let loaded;
/** @type {Promise<unknown>} A session runs one text at a time. */
let queue = Promise.resolve();

onmessage = ({ data, ports: [port] }) => {
  if (!port) return void (loaded = load(data));
  // An error's own words could quote a text, so a failure is only a null.
  const vectors = queue.then(async () => embed(await loaded, data.texts)).catch(() => null);
  queue = vectors.then((found) => port.postMessage(found));
};
