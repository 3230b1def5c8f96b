// Trains an `Agent` on its defaults until it reaches a mark, and prints how that went.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import init, { Agent } from "#wasm";

/**
 * @typedef {object} Trial
 * @property {string} name Gymnasium's.
 * @property {number} seed
 * @property {number} mark
 * @property {number} budget
 * @property {number} every Steps between scores.
 * @property {number} episodes In a score. Their resets have seeds from 0.
 * @property {{observations: number, actions: number, rewards: number, shift: number}} [units]
 *   What the agent's numbers are multiplied by, after a shift of the first two.
 */
/** @typedef {{steps?: number, seconds: number, score: number}} Outcome Seconds leave out scoring. */

/** @type {Trial} */
const trial = JSON.parse(process.argv[2] ?? "");
const { units = { observations: 1, actions: 1, rewards: 1, shift: 0 } } = trial;
const python = spawn(`${process.env.TOOLS}/torch/bin/python`, ["benches/gymnasium/pipe.py", trial.name]);
const lines = createInterface(python.stdout)[Symbol.asyncIterator]();
const read = async () => JSON.parse((await lines.next()).value);
/** @type {(values: number[], unit: number) => number[]} */
const inUnits = (values, unit) => values.map((value) => (value + units.shift) * unit);

/** @type {(call: object) => Promise<[number[], number, boolean, boolean]>} */
async function ask(call) {
  python.stdin.write(`${JSON.stringify(call)}\n`);
  const [seen, reward, terminated, truncated] = await read();
  return [inUnits(seen, units.observations), reward, terminated, truncated];
}

/** @type {(copy: number, action: Float32Array) => ReturnType<typeof ask>} */
const step = (copy, action) =>
  ask({ copy, action: Array.from(action, (value) => value / units.actions - units.shift) });

/** @param {Agent} agent */
async function score(agent) {
  let total = 0;
  for (let seed = 0; seed < trial.episodes; seed++) {
    let [seen, reward, terminated, truncated] = await ask({ copy: 1, seed });
    while (!terminated && !truncated) {
      [seen, reward, terminated, truncated] = await step(1, agent.act(seen));
      total += reward;
    }
  }
  return total / trial.episodes;
}

await init();
const { low, high } = await read();
let [seen] = await ask({ copy: 0, seed: trial.seed });
const actions = { low: inUnits(low, units.actions), high: inUnits(high, units.actions) };
const agent = new Agent({ observations: seen.length, actions, seed: trial.seed });
/** @type {Outcome} */
const outcome = { seconds: 0, score: Number.NEGATIVE_INFINITY };
while (agent.steps < trial.budget && outcome.score < trial.mark) {
  const began = performance.now();
  for (let count = 0; count < trial.every; count++) {
    const action = agent.explore(seen);
    const [next, reward, terminated, truncated] = await step(0, action);
    agent.learn(seen, action, reward * units.rewards, next, terminated, truncated);
    [seen] = terminated || truncated ? await ask({ copy: 0 }) : [next];
  }
  outcome.seconds += (performance.now() - began) / 1000;
  outcome.score = await score(agent);
}
if (outcome.score >= trial.mark) outcome.steps = agent.steps;
console.log(JSON.stringify(outcome));
python.stdin.end();
