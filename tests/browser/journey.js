// The main journey, for browsers that Playwright cannot drive. Each step runs inside the page.

import { cli, expect, test, trainedByCli, weightsOf } from "./fixtures.js";

export const RUNS = [
  { preset: "textbook", seed: 4294967295, steps: 3000 },
  { preset: "tutorial", seed: 2, steps: 5200 },
  {
    task: "servo-arm",
    links: "70,60,50",
    seed: 3,
    steps: 900,
    twin_critics: true,
    target_noise: 0.2,
    noise_kind: "ou",
  },
  { task: "pendulum", preset: "fast", hidden: "133,37", batch_size: 7, seed: 4, steps: 900 },
  { task: "mountain-car", seed: 5, steps: 3500 },
  { task: "push", preset: "fast", seed: 6, steps: 1000 },
  { task: "pick-place", seed: 7, steps: 1500 },
  { task: "throw", seed: 8, steps: 1500 },
  { task: "reacher", preset: "fast", seed: 9, steps: 1000 },
];

async function trainDirectly(settings) {
  const { Trainer } = await import(new URL("ddpg-arm.js", location.href).href).then(async (wasm) => {
    await wasm.default();
    return wasm;
  });
  const trainer = new Trainer(JSON.stringify(settings));
  trainer.step_train(settings.steps);
  return trainer.policy_json();
}

/** `evaluate(work, argument)` runs a function in the page. */
export async function expectTheSameBits(evaluate) {
  for (const settings of RUNS) {
    const flags = Object.entries(settings).map(([key, value]) => `--set ${key}=${value}`);
    const ours = weightsOf(JSON.parse(await evaluate(trainDirectly, settings)));
    expect(ours === weightsOf(trainedByCli(flags.join(" "))), JSON.stringify(settings)).toBe(true);
  }
}

export async function expectTheJourney(site, go, evaluate) {
  const text = (id) => evaluate((id) => document.getElementById(id).textContent, id);
  await go(`${site}?seed=11&steps=12000&pace=turbo&lang=en&open=critic`);
  await expect.poll(() => text("score-basis")).toContain("1,000 episodes");
  const score = await text("score");
  expect(Number.parseInt(score, 10)).toBeGreaterThanOrEqual(95);
  const file = await evaluate(async () => {
    let blob;
    URL.createObjectURL = (given) => {
      blob = given;
      return "#";
    };
    HTMLAnchorElement.prototype.click = () => {};
    document.getElementById("download").click();
    return blob.text();
  });
  expect(weightsOf(JSON.parse(file)) === weightsOf(trainedByCli("--seed 11 --steps 12000"))).toBe(true);

  await go(`${site}?lang=en`);
  await expect.poll(() => text("score")).toContain("%");
  await evaluate((file) => {
    const chosen = new DataTransfer();
    chosen.items.add(new File([file], "weights.json"));
    Object.assign(document.getElementById("load"), { files: chosen.files }).dispatchEvent(
      new Event("change"),
    );
  }, file);
  await expect.poll(() => text("score-basis")).toContain("1,000 episodes");
  const { success_rate } = JSON.parse(cli(`eval ${test.info().outputPath("cli.json")} --json`));
  expect([await text("score"), await text("error"), JSON.parse(file).evaluation.success_rate]).toEqual([
    score,
    "",
    success_rate,
  ]);
}
