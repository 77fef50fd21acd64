// Makes the package's calls, which would freeze the page.

import { ShortfallError, explain, generate, init, rateFile, scales } from "kakutei/manual";

/** @import { ExplainOptions, FileOptions, GenerateOptions } from "kakutei/manual" */

const TASKS = {
  scales,

  /**
   * @param {string} puzzle
   * @param {ExplainOptions} options
   */
  explain: (puzzle, options) => explain(puzzle, options),

  /**
   * @param {Blob} file
   * @param {FileOptions} options
   */
  async rate(file, options) {
    const content = options.name?.endsWith(".gz") ? await file.arrayBuffer() : new FileReaderSync().readAsText(file);
    rateFile(content, { ...options, onProgress: (progress) => postMessage({ progress }) });
  },

  /** @param {GenerateOptions & { count: number }} options */
  generate(options) {
    try {
      return { puzzles: generate(options), shortfall: "" };
    } catch (error) {
      if (error instanceof ShortfallError) return { puzzles: error.puzzles, shortfall: error.message };
      throw error;
    }
  },
};

/** @typedef {typeof TASKS} Tasks */

/** @param {MessageEvent<{ module: ArrayBuffer, task: keyof Tasks, parameters: unknown[] }>} event */
onmessage = async ({ data: { module, task, parameters } }) => {
  try {
    await init(module);
    postMessage({ result: await Reflect.apply(TASKS[task], null, parameters) });
  } catch (error) {
    postMessage({ error });
  }
};
postMessage({ isReady: true });
