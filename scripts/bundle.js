// Trunk's last step: optimises the wasm, bundles the page's scripts and styles, and stamps every
// address with a hash of the build, so that a browser never mixes files from two releases.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { optimise } from "./optimise.js";

const site = process.env.TRUNK_STAGING_DIR ?? "dist";
optimise(join(site, "ddpg-arm_bg.wasm"));

/** @type {import("esbuild").BuildOptions} */
const options = {
  bundle: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  outdir: site,
  entryNames: "[name]",
  target: ["safari16.4", "chrome111", "firefox115"],
};
/** @type {(path: string, external: boolean) => import("esbuild").Plugin} */
const wasmAt = (path, external) => ({
  name: "wasm",
  setup: (build) => build.onResolve({ filter: /^#wasm$/ }, () => ({ path, external })),
});
/**
 * uPlot hands the browser's language to `Intl` as it loads, and a tag such as "C" stops the page.
 * @type {import("esbuild").Plugin}
 */
const chartsInEnglish = {
  name: "charts-in-english",
  setup: (build) =>
    build.onLoad({ filter: /uPlot\.esm\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace("nav.language", '"en"'),
    })),
};
await Promise.all([
  build({
    ...options,
    entryPoints: ["www/js/main.js", "www/css/style.css"],
    plugins: [wasmAt("./ddpg-arm.js", true), chartsInEnglish],
  }),
  // Import maps do not reach workers, so the worker carries its own copy of the bindings.
  build({
    ...options,
    entryPoints: ["www/js/core/worker.js"],
    plugins: [wasmAt(join(site, "ddpg-arm.js"), false)],
  }),
]);

const bindings = join(site, "ddpg-arm.js");
await build({
  ...options,
  entryPoints: [bindings],
  bundle: false,
  minify: false,
  minifyWhitespace: true,
  minifySyntax: true,
  allowOverwrite: true,
});

const [, numpy = ""] = readFileSync("docs/export.md", "utf8").split(/```(?:python)?\r?\n/);
writeFileSync(join(site, "run_policy.py"), numpy);

const notices = [
  ["ddpg-arm", "LICENSE"],
  ["uPlot", "node_modules/uplot/LICENSE"],
  ["idb", "node_modules/idb/LICENSE"],
];
writeFileSync(
  join(site, "LICENSES.txt"),
  notices.map(([name, path = ""]) => `${name}\n\n${readFileSync(path, "utf8")}`).join("\n\n"),
);

const hash = createHash("sha256");
for (const name of readdirSync(site).sort()) hash.update(readFileSync(join(site, name)));
const page = join(site, "index.html");
writeFileSync(page, readFileSync(page, "utf8").replaceAll("@BUILD@", hash.digest("hex").slice(0, 12)));
