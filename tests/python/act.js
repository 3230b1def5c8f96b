// Prints the wasm module's actions for the observations on standard input. It needs no DOM.

import { readFileSync } from "node:fs";
import { initSync, Player } from "#wasm";

initSync({ module: readFileSync(new URL("../../dist/ddpg-arm_bg.wasm", import.meta.url)) });
const player = new Player(readFileSync(process.argv[2]));
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map((seen) => [...player.act(seen)])));
