import { execFileSync } from "node:child_process";

// Spelt out, because `--all-features` would let in instructions that Safari refuses.
const FEATURES = [
  "simd",
  "bulk-memory",
  "nontrapping-float-to-int",
  "sign-ext",
  "mutable-globals",
  "reference-types",
  "multivalue",
];

/** Runs wasm-opt on a module in place.  @param {string} wasm */
export function optimise(wasm) {
  const flags = ["-O2", "--strip-target-features", ...FEATURES.map((feature) => `--enable-${feature}`)];
  execFileSync(process.execPath, ["node_modules/binaryen/bin/wasm-opt", ...flags, wasm, "-o", wasm]);
}
