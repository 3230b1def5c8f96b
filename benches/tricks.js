// What each trick of `fast` is worth: the preset with one of them switched off at a time.

import { quantile, stepsToGoal, sweep, table } from "./harness.js";

const OFF = [
  "",
  "relabel=0",
  "rotate=false",
  "mirror=false",
  "swap_links=false",
  "rotate=false mirror=false swap_links=false",
  "progress_reward=false",
  "block_bonus=1 success_bonus=10",
  "saturation_penalty=0",
  "gamma=0.9",
  "tip_scale=1",
  "flag_scale=1",
  "lr_decay=0",
];

const row = table(
  "`fast` on `arm-anywhere`: medians of seeds 1001 to 1010.",
  "Change",
  "Steps to 95%",
  "Success after 20,000 steps, %",
  "Reach time",
  "Resting error",
);
for (const change of OFF) {
  const flags = ["--preset fast --seed 1001 --seeds 10", ...change.split(" ").filter(Boolean)].join(
    " --set ",
  );
  const scores = sweep(`${flags} --set score_every=1e9`).map((run) => run.final);
  const medians = /** @type {const} */ (["success_rate", "reach_time", "resting_error"]).map((key) =>
    quantile(scores.map((score) => score?.[key] ?? Number.POSITIVE_INFINITY)),
  );
  const early = stepsToGoal(`${flags} --steps 1000`);
  row(
    change ? `\`${change}\`` : "none",
    Number.isFinite(early) ? early : stepsToGoal(`${flags} --set score_every=250`),
    100 * (medians[0] ?? 0),
    ...medians.slice(1),
  );
}
