// How the static site reaches the engine: as WebAssembly, in workers. It answers just as the server would.

import { recall, remember } from "./session.js";

const LONGEST_MS = { answer: 30_000, job: 600_000 };

// It seals what is face down. Here that keeps honest players from seeing it, and no more.
const key = (localStorage.key_of_seals ??= [...crypto.getRandomValues(new Uint32Array(6))].join(""));

/** @type {Promise<WebAssembly.Module> | null} */
let compiled = null;
const compile = () => (compiled ??= fetch("engine.wasm").then((response) => response.arrayBuffer()).then(WebAssembly.compile));

/**
 * @param {string} message
 * @param {string} help
 */
const refusal = (message, help) => ({ errors: [{ message, help }] });

/** A worker, and the requests that wait for it. Work is stopped by ending the worker, and the next request gets a new one. */
class Lane {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {(answer: object) => void} Ends the present request with this answer. */
  abandon = () => {};

  /**
   * @param {string} name
   * @param {object} request
   * @param {(share: number) => unknown} onProgress
   * @returns {Promise<any>}
   */
  ask(name, request, onProgress = () => {}) {
    const text = [name, key, JSON.stringify(request)].join("\n");
    const unloaded = () => ((compiled = null), refusal("The engine could not be loaded.", "Check the connection, and that the browser is a recent one."));
    return (this.#queue = this.#queue.then(compile).then((module) => new Promise((resolve) => {
      const [worker, limit] = [(this.#worker ??= new Worker("worker.js")), ["test", "study"].includes(name) ? LONGEST_MS.job : LONGEST_MS.answer];
      const timer = setTimeout(() => this.abandon(refusal(`The answer takes more than ${limit / 1000} seconds.`, "Try a simpler position, or simpler rules.")), limit);
      const finish = (/** @type {object} */ answer) => (clearTimeout(timer), (this.abandon = () => {}), resolve(answer));
      const fail = (/** @type {string} */ cause) => this.abandon(refusal(`The engine has stopped: ${cause}`, "The rules may be too deep or too large for a browser."));
      this.abandon = (answer) => (worker.terminate(), (this.#worker = null), finish(answer));
      worker.onerror = (event) => fail(event.message ?? "it could not be started");
      worker.onmessage = ({ data: { answer, progress, failure } }) => (answer ? finish(answer) : failure ? fail(failure) : onProgress(progress));
      worker.postMessage({ module, text });
    }), unloaded));
  }

  /** Ends the worker, once what waits for it is answered. */
  close() {
    this.#queue.then(() => this.#worker?.terminate());
  }
}

/** What takes long has a lane of its own, so that the board and the editor do not wait for it. */
const lanes = { table: new Lane(), computer: new Lane(), assist: new Lane(), test: new Lane() };

/** @type {{ version: number, running: boolean, progress: number, result: object | null, subject: object | null, request?: object }} */
let job = recall("job") ?? { version: 0, running: false, progress: 0, result: null, subject: null };

/** @param {Partial<typeof job>} changes */
function changeJob(changes) {
  job = { ...job, version: job.version + 1, ...changes };
  remember("job", job);
}

/** @param {object} request */
function runTest(request) {
  lanes.test.ask("test", request, (share) => (job.progress = share)).then((result) => changeJob({ running: false, result, request: undefined }));
}

/** @param {object} request */
async function startTest(request) {
  const subject = await lanes.table.ask("subject", request);
  if (subject.errors) return subject;
  if (job.running) return refusal("another test is running", "wait for it, or cancel it");
  changeJob({ running: true, progress: 0, result: null, subject, request });
  runTest(request);
  return { ...job };
}

// A reload has ended its worker.
if (job.request) runTest(job.request);

/**
 * What is learnt stays in its worker, so that one takes over.
 * @param {object} request
 */
async function study(request) {
  let lane = new Lane();
  const answer = await lane.ask("study", request);
  if (!answer.errors) [lane, lanes.computer] = [lanes.computer, lane];
  lane.close();
  return answer;
}

/**
 * @param {string} name
 * @param {object} request
 */
export async function send(name, request) {
  if (name === "cancel") lanes.test.abandon({ interrupted: true });
  if (name === "cancel" || name === "job") return { ...job };
  if (name === "test") return startTest(request);
  if (name === "study") return study(request);
  return (name === "computer" || name === "assist" ? lanes[name] : name === "rulings" || name === "import" ? lanes.computer : lanes.table).ask(name, request);
}

navigator.serviceWorker?.register("offline.js").catch(() => {});
