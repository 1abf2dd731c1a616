// Runs the engine, one request at a time. `engine.rs` is its other half.

const PROGRESS_MS = 100;

/** @type {WebAssembly.Instance} */
let engine;
let [request, told] = [new Uint8Array(), 0];

/**
 * @param {number} address
 * @param {number} length
 */
const bytesAt = (address, length) => new Uint8Array(/** @type {WebAssembly.Memory} */ (engine.exports.memory).buffer, address >>> 0, length);

const imports = {
  give_request: (/** @type {number} */ address) => bytesAt(address, request.length).set(request),
  take_answer: (/** @type {number} */ address, /** @type {number} */ length) => postMessage({ answer: JSON.parse(new TextDecoder().decode(bytesAt(address, length))) }),
  tell_progress(/** @type {number} */ progress) {
    if (performance.now() < told + PROGRESS_MS) return;
    told = performance.now();
    postMessage({ progress });
  },
  milliseconds: () => performance.now(),
};

self.onmessage = async (/** @type {MessageEvent<{ module: WebAssembly.Module, text: string }>} */ { data: { module, text } }) => {
  try {
    engine ??= await WebAssembly.instantiate(module, { worker: imports });
    request = new TextEncoder().encode(text);
    /** @type {(length: number) => void} */ (engine.exports.answer)(request.length);
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
