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

// Similar functions compress best when they stay whole and lie side by side.
const FOR_GZIP = ["--one-caller-inline-max-function-size=20", "--reorder-functions-by-name"];

/** Runs wasm-opt on a module in place.  @param {string} wasm */
export function optimise(wasm) {
  const flags = [
    "-O2",
    ...FOR_GZIP,
    "--strip-target-features",
    ...FEATURES.map((feature) => `--enable-${feature}`),
  ];
  execFileSync(process.execPath, ["node_modules/binaryen/bin/wasm-opt", ...flags, wasm, "-o", wasm]);
}
