// How well each preset learns, on seeds from 1001, which no tuning used.

import { mkdirSync } from "node:fs";
import { cli, figure, quantile, stepsToGoal, sweep, table } from "./harness.js";

/** @import { Score } from "#wasm" */

const POLICY = "target/bench/policy.json";
mkdirSync("target/bench", { recursive: true });

/**
 * Final scores over 1,000 episodes. Curve points are not needed, and would only take time.
 * @type {(flags: string, steps: number, seeds: number) => Score[]}
 */
const finals = (flags, steps, seeds) =>
  sweep(`${flags} --seed 1001 --seeds ${seeds} --set score_every=1e9 --steps ${steps}`).flatMap(
    (run) => run.final ?? [],
  );

/** @type {(values: number[], level: number) => string} */
const passing = (values, level) =>
  `${values.filter((value) => value >= level).length} of ${values.length} seeds reach ${level}; the worst has ${figure(Math.min(...values))}`;
/** @param {Score[]} scores */
const percents = (scores) => scores.map((score) => Math.round(1000 * (score.success_rate ?? 0)) / 10);
/** @type {(scores: Score[], key: "reach_time" | "resting_error" | "mean_return") => string} */
const median = (scores, key) =>
  quantile(scores.map((score) => score[key] ?? Number.POSITIVE_INFINITY)).toFixed(2);

const arm = table(
  "The tutorial's arm.",
  "Task and preset",
  "Median steps to 95%",
  "After steps",
  "Seeds by success rate, %",
  "Reach time",
  "Resting error",
);
for (const [preset, steps, seeds, level] of /** @type {const} */ ([
  ["textbook", 60_000, 40, 97],
  ["fast", 20_000, 100, 99],
  ["fast", 200_000, 20, 99],
  ["textbook", 600_000, 4, 97],
])) {
  const scores = finals(`--preset ${preset}`, steps, seeds);
  const toGoal =
    seeds >= 40
      ? stepsToGoal(`--preset ${preset} --steps ${preset === "fast" ? 1000 : 10_000} --seed 1001 --seeds 40`)
      : "";
  arm(
    `\`arm-anywhere\`, \`${preset}\``,
    toGoal,
    steps,
    passing(percents(scores), level),
    median(scores, "reach_time"),
    median(scores, "resting_error"),
  );
}
// A sweep would run to a number of steps, and the tutorial stops at a number of episodes.
const tutorial = [1001, 1002, 1003, 1004, 1005].map((seed) => {
  cli(`train -q --preset tutorial --seed ${seed} --out ${POLICY}`);
  return JSON.parse(cli(`eval ${POLICY} --json`));
});
arm(
  "`arm-hard`, `tutorial`",
  "",
  "600 episodes",
  passing(percents(tutorial), 90),
  median(tutorial, "reach_time"),
  median(tutorial, "resting_error"),
);

const standard = table("Standard tasks.", "Task and preset", "After steps", "Seeds by mean return", "Median");
for (const [task, level, preset, budgets] of /** @type {const} */ ([
  ["pendulum", -160, "fast", [3000, 8000]],
  ["pendulum", -160, "textbook", [20_000]],
  ["mountain-car", 90, "fast", [15_000, 50_000]],
  ["mountain-car", 90, "textbook", [15_000, 50_000]],
])) {
  for (const steps of budgets) {
    const returns = finals(`--task ${task} --preset ${preset}`, steps, 10).map((score) => score.mean_return);
    standard(`\`${task}\`, \`${preset}\``, steps, passing(returns, level), quantile(returns).toFixed(1));
  }
}

const servo = table(
  "`servo-arm`, `fast`, ±90° joints, after 30,000 steps.",
  "Settings",
  "Tolerance, mm",
  "Seeds by success rate, %",
  "Median",
  "Starting at the limits",
  "Median",
  "Resting error, mm",
);
for (const [settings, tolerance, level, limitLevel] of /** @type {const} */ ([
  ["links=100,100", 15, 95, 90],
  ["links=70,70,60", 15, 95, 85],
  ["links=50,50,50,50", 15, 90, 80],
  ["links=120,90", 3, 90, 90],
  ["links=120,90", 2, 90, 90],
  ["links=120,90 hidden=32,32", 5, 90, 90],
])) {
  const flags = `${settings} tolerance=${tolerance} score_every=1e9`.replaceAll(" ", " --set ");
  const scores = Array.from({ length: 10 }, (_, index) => {
    cli(`train -q --task servo-arm --set ${flags} --seed ${1001 + index} --out ${POLICY}`);
    return [false, true].map((atLimits) =>
      JSON.parse(cli(`eval ${POLICY} --json --set start_at_limits=${atLimits}`)),
    );
  });
  const [usual = [], atLimits = []] = [0, 1].map((index) => scores.map((pair) => pair[index]));
  servo(
    `\`${settings}\``,
    tolerance,
    passing(percents(usual), level),
    quantile(percents(usual)),
    passing(percents(atLimits), limitLevel),
    quantile(percents(atLimits)),
    median(usual, "resting_error"),
  );
}
