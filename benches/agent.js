// `Agent` on its defaults in Gymnasium's environments, on seeds from 1011, which no tuning used.

import { execFile } from "node:child_process";
import { availableParallelism } from "node:os";
import { promisify } from "node:util";
import init, { Agent, Trainer } from "#wasm";
import { figure, quantile, runParts, table } from "./harness.js";

/** @import { Outcome, Trial } from "./gymnasium/ours.js" */

const SEEDS = [1011, 1012, 1013, 1014, 1015];
const PENDULUM = { name: "Pendulum-v1", mark: -200, budget: 15_000, every: 1000, episodes: 30 };
const POLE = { name: "InvertedPendulum-v5", mark: 950, budget: 40_000, every: 1000, episodes: 10 };
const TUNED_ON = [
  PENDULUM,
  POLE,
  { name: "Reacher-v5", mark: -6, budget: 50_000, every: 2500, episodes: 50 },
  { name: "LunarLanderContinuous-v3", mark: 200, budget: 200_000, every: 10_000, episodes: 20 },
];
/** Chosen once the defaults were fixed. The marks are Gymnasium's own thresholds. */
const UNSEEN = [
  { name: "InvertedDoublePendulum-v5", mark: 9100, budget: 60_000, every: 5000, episodes: 10 },
  { name: "HalfCheetah-v5", mark: 4800, budget: 60_000, every: 20_000, episodes: 5 },
];
const UNITS = [
  undefined,
  { observations: 1000, actions: 0.001, rewards: 1000, shift: 100 },
  { observations: 0.001, actions: 1000, rewards: 0.001, shift: -100 },
];
const OURS = [process.execPath, "benches/gymnasium/ours.js"];
const PEER = [`${process.env.TOOLS}/torch/bin/python`, "benches/gymnasium/td3_peer.py"];

// These pin OpenBLAS to old kernels, which would flatter us.
delete process.env.OPENBLAS_CORETYPE;
delete process.env.OPENBLAS_L2_SIZE;

/** Each seed has one core, which agent and environment share. @type {(program: string[], trial: Omit<Trial, "seed">) => Promise<Outcome[]>} */
async function overSeeds(program, trial) {
  /** @type {Outcome[]} */
  const outcomes = [];
  const seeds = SEEDS.entries();
  const onCore = async (/** @type {number} */ core) => {
    for (const [index, seed] of seeds) {
      const command = ["-c", String(core), ...program, JSON.stringify({ ...trial, seed })];
      outcomes[index] = JSON.parse((await promisify(execFile)("taskset", command)).stdout);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, (_, core) => onCore(core)));
  return outcomes;
}

/** @param {Outcome[]} outcomes */
function summary(outcomes) {
  const steps = outcomes.map(({ steps }) => steps ?? Number.POSITIVE_INFINITY);
  return `${steps.filter(Number.isFinite).length} of ${steps.length}; ${figure(quantile(steps))}`;
}

async function marks() {
  const row = table(
    "Seeds that reach the mark within the budget, and their median steps.",
    ...["Environment", "Mark", "Budget", "As it is", "Rescaled one way", "The other way"],
  );
  for (const trial of TUNED_ON) {
    const cells = [];
    for (const units of UNITS) cells.push(summary(await overSeeds(OURS, { ...trial, units })));
    row(trial.name, trial.mark, trial.budget, ...cells);
  }
}

async function unseen() {
  const row = table(
    "Environments that no tuning saw.",
    "Environment",
    "Mark",
    "Budget",
    "Seeds; steps",
    "Last scores",
  );
  for (const trial of UNSEEN) {
    const outcomes = await overSeeds(OURS, trial);
    row(
      trial.name,
      trial.mark,
      trial.budget,
      summary(outcomes),
      outcomes.map(({ score }) => figure(score)).join("; "),
    );
  }
}

async function peer() {
  const row = table(
    "Median seconds of training to the mark.",
    "Environment",
    "Ours",
    "TD3",
    "TD3's seeds; steps",
    "Ratio",
  );
  /** @param {Outcome[]} outcomes */
  const seconds = (outcomes) => quantile(outcomes.map((outcome) => outcome.seconds));
  for (const trial of [PENDULUM, POLE]) {
    const [ours, theirs] = [await overSeeds(OURS, trial), await overSeeds(PEER, trial)];
    row(
      trial.name,
      seconds(ours),
      seconds(theirs),
      summary(theirs),
      `${figure(seconds(theirs) / seconds(ours))}×`,
    );
  }
}

async function overhead() {
  await init();
  const row = table(
    "A step through `explore` and `learn`, over one in `Trainer`.",
    "Hidden",
    "Batch",
    "Ratio",
  );
  for (const sizes of [{}, { hidden: [32, 32], batch_size: 16 }, { hidden: [256, 256], batch_size: 128 }]) {
    const agent = new Agent({ observations: 3, actions: { low: [-2], high: [2] }, seed: 1, ...sizes });
    const trainer = new Trainer(JSON.stringify({ ...agent.settings(), task: "pendulum", score_every: 1e9 }));
    const swing = pendulum(agent);
    const ratios = Array.from({ length: 60 }, () => {
      const began = performance.now();
      for (let step = 0; step < 100; step++) swing();
      const middle = performance.now();
      trainer.step_train(100);
      return (middle - began) / (performance.now() - middle);
    });
    const { hidden, batch_size: batch } = agent.settings();
    row(String(hidden), Number(batch), quantile(ratios.slice(20)).toFixed(2));
  }
}

/** A step of a pendulum like the trainer's, in plain arrays. @param {Agent} agent */
function pendulum(agent) {
  let [angle, speed] = [3, 0];
  const observe = () => [Math.cos(angle), Math.sin(angle), speed];
  return () => {
    const seen = observe();
    const action = agent.explore(seen);
    speed = Math.max(-8, Math.min(8, speed + 0.75 * Math.sin(angle) + 0.15 * (action[0] ?? 0)));
    angle += 0.05 * speed;
    const truncated = agent.steps % 200 === 199;
    agent.learn(
      seen,
      action,
      -(Math.acos(Math.cos(angle)) ** 2 + 0.1 * speed ** 2),
      observe(),
      false,
      truncated,
    );
    if (truncated) [angle, speed] = [agent.steps, 0];
  };
}

await runParts([marks, unseen, peer, overhead]);
