// What is published as ddpg-arm.js: wasm-bindgen's bindings, guarded.

import load, * as bindings from "#wasm";
import { guardAgainstFreed } from "./guard.js";

guardAgainstFreed(bindings);

export * from "#wasm";

/** Loads the wasm from beside this file, unless told otherwise. @type {typeof load} */
export default function init(source) {
  const address = new URL("ddpg-arm_bg.wasm", import.meta.url);
  // Node's `fetch` reads no files.
  const files = !source && address.protocol === "file:" && globalThis.process?.getBuiltinModule("node:fs");
  return load(files ? { module_or_path: files.promises.readFile(address) } : source);
}
