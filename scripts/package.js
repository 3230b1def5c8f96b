// Packs the built module as target/ddpg-arm-VERSION.tgz. It publishes nothing.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import init, { catalogue } from "#wasm";

const FOLDER = "target/package-npm";
const COPIED = ["dist/ddpg-arm.js", "dist/ddpg-arm.d.ts", "dist/ddpg-arm_bg.wasm", "LICENSE"];

await init();
rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
for (const path of COPIED) copyFileSync(path, join(FOLDER, basename(path)));
copyFileSync("docs/api.md", join(FOLDER, "README.md"));

// Bundlers differ in what they do with a wasm file, so the main entry carries its own.
const wasm = readFileSync("dist/ddpg-arm_bg.wasm", "base64");
writeFileSync(
  join(FOLDER, "index.js"),
  `import load from "./ddpg-arm.js";
export * from "./ddpg-arm.js";
const wasm = () => Uint8Array.from(atob("${wasm}"), (letter) => letter.charCodeAt(0));
export default (source = { module_or_path: wasm() }) => load(source);
`,
);

const types = "./ddpg-arm.d.ts";
const manifest = {
  name: "ddpg-arm",
  version: catalogue().release,
  description: "A DDPG agent in WebAssembly, for your own environment or a robot arm",
  license: "MIT",
  type: "module",
  main: "./index.js",
  types,
  exports: {
    ".": { types, default: "./index.js" },
    "./ddpg-arm.js": { types, default: "./ddpg-arm.js" },
    "./ddpg-arm_bg.wasm": "./ddpg-arm_bg.wasm",
    "./package.json": "./package.json",
  },
  engines: { node: ">=20.16" },
};
writeFileSync(join(FOLDER, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
execFileSync("npm", ["pack", "--silent", "--pack-destination", ".."], { cwd: FOLDER, stdio: "inherit" });
