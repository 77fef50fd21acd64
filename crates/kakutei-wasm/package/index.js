// The entry for browsers and bundlers. Importing it loads the module from beside this file.

import { init } from "./manual.js";

await init(new URL("./bindings_bg.wasm", import.meta.url));

export * from "./manual.js";
export default init;
