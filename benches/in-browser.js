// The timing loops of `speed.js`, which run inside Chromium.

/** @import { Values } from "#wasm" */

/** @param {string} folder @returns {Promise<typeof import("#wasm")>} */
export async function load(folder) {
  const module = await import(`/${folder}/ddpg-arm.js`);
  await module.default();
  return module;
}

/** Calls a second, over about a second. @param {() => void} work */
function rate(work) {
  const began = performance.now();
  let count = 0;
  for (; performance.now() - began < 1000; count++) work();
  return (1000 * count) / (performance.now() - began);
}

/** @type {(folder: string, settings: Values, headStart: number) => Promise<number>} */
export async function updates(folder, settings, headStart) {
  const trainer = new (await load(folder)).Trainer(JSON.stringify(settings));
  trainer.step_train(trainer.steps_before_full_update() + headStart);
  const result = 20 * rate(() => trainer.step_train(20));
  trainer.free();
  return result;
}

/** Episodes a second, of an actor after 300 updates. @type {(folder: string, settings: Values) => Promise<number>} */
export async function scoring(folder, settings) {
  const trainer = new (await load(folder)).Trainer(JSON.stringify({ ...settings, batch_size: 16 }));
  trainer.step_train(trainer.steps_before_full_update() + 300);
  const player = trainer.player();
  trainer.free();
  const result =
    64 *
    rate(() => {
      player.begin_scoring(64);
      while (!player.score_slice().score);
    });
  player.free();
  return result;
}

/** @type {(hidden: number[], size: number) => Promise<number>} */
export async function tensorflow(hidden, size) {
  const path = "/target/bench/tfjs-peer.js";
  const update = (await import(path)).makeUpdate(hidden, size);
  for (let warming = 0; warming < 10; warming++) update();
  return rate(update);
}

/** Milliseconds from `new Trainer` to this many steps. @type {(settings: Values, steps: number) => Promise<number>} */
export async function trainingTime(settings, steps) {
  const { Trainer } = await load("dist");
  const began = performance.now();
  const trainer = new Trainer(JSON.stringify(settings));
  trainer.step_train(steps);
  const time = performance.now() - began;
  trainer.free();
  return time;
}
