// The entry for Node. It awaits nothing, so that `require` can load it too.

import { readFileSync } from "node:fs";

import { init, initSync } from "./manual.js";

initSync(readFileSync(new URL("./bindings_bg.wasm", import.meta.url)));

export * from "./manual.js";
export default init;
