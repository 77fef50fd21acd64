// Each job has a worker of its own, since ending its worker is the only way to stop a call.

import { byId } from "./dom.js";

/** @import { FileReport } from "kakutei/manual" */
/** @import { Tasks } from "./worker.js" */

// A page on a disk may start only a classic worker, which may then import a module.
const loader = `import("${byId("worker").textContent}").catch((error) => postMessage({ error }));`;
const script = URL.createObjectURL(new Blob([loader], { type: "text/javascript" }));

const module = (async () => {
  const text = atob(byId("module").textContent ?? "");
  const gzipped = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new Response(new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
})();

/**
 * Does a task of the worker's. Aborting rejects it.
 * @template {keyof Tasks} K
 * @param {K} task
 * @param {Parameters<Tasks[K]>} parameters
 * @param {{ signal?: AbortSignal, onProgress?: (part: FileReport) => void }} [options]
 * @returns {Promise<Awaited<ReturnType<Tasks[K]>>>}
 */
export async function run(task, parameters, { signal, onProgress } = {}) {
  const bytes = await module;
  signal?.throwIfAborted();
  const worker = new Worker(script);
  /** @type {Promise<any>} */
  const done = new Promise((resolve, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason));
    worker.onerror = (event) => reject(new Error(event.message || "the browser cannot start a worker"));
    worker.onmessage = ({ data }) => {
      if (data.isReady) worker.postMessage({ module: bytes, task, parameters });
      else if (data.progress) onProgress?.(data.progress);
      else if (data.error) reject(data.error);
      else resolve(data.result);
    };
  });
  return done.finally(() => {
    worker.onmessage = null;
    worker.terminate();
  });
}
