import {
  activationsOf,
  button,
  download,
  downloadJson,
  enter,
  expect,
  finished,
  frames,
  latest,
  load,
  scaled,
  show,
  spy,
  steps,
  tap,
  test,
  trainedByCli,
  weightsOf,
} from "./fixtures.js";

const forward = (network, input) => activationsOf(network, input).at(-1);

test("the Q picture equals the downloaded critic, and costs nothing while closed", async ({ open }) => {
  const page = await open("seed=3&steps=4000&pace=turbo");
  await spy(page, "Stage.action_values", "Stage.value_map", "Stage.begin_comparison");
  await finished(page);
  await button(page, "Pause").click();
  expect(Object.values(await page.evaluate(() => window.calls))).toEqual([0, 0, 0]);
  await show(page, "critic");
  await expect(page.locator("#q-scale")).toContainText(/\d/);
  await frames(page, 20);

  const [file, picture] = [await downloadJson(page), await latest(page, "action_values")];
  const state = scaled(file, picture.observation);
  const q = (action) => forward(file.critic, [...state, ...action])[0];
  const grid = picture.values.map((_, cell) =>
    [cell % 41, Math.floor(cell / 41)].map((index) => index / 20 - 1),
  );
  expect(Math.max(...grid.map((action, cell) => Math.abs(q(action) - picture.values[cell])))).toBeLessThan(
    1e-4,
  );
  expect(picture.choice[0]).toBeCloseTo(forward(file.actor, state)[0], 4);

  // On the canvas itself, green rises steadily along the colour scale.
  const greens = await page.locator("#q-picture").evaluate((canvas, grid) => {
    const place = (coordinate) => Math.floor((canvas.width / 2) * (1 + 0.94 * coordinate));
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.width);
    return grid.map(([x, y]) => data[4 * (place(-y) * canvas.width + place(x)) + 1]);
  }, grid);
  const [low, high] = [Math.min(...picture.values), Math.max(...picture.values)];
  const matching = grid.filter(
    (action, cell) => Math.abs(greens[cell] / 231 - (q(action) - low) / (high - low)) < 0.16,
  );
  expect(matching.length / grid.length).toBeGreaterThan(0.94);

  await tap(page, [0.1, 0.6]);
  await expect
    .poll(async () => (await latest(page, "action_values")).observation[5])
    .not.toBe(picture.observation[5]);
});

test("an exact Q shows no gap to the return, and one raised by 2 shows 2", async ({ open }) => {
  // A still arm earns −distance for ever, and a fan of ReLUs measures that distance.
  const file = trainedByCli("--steps 0 --set block_bonus=0 --set success_bonus=0");
  const fan = Array.from({ length: 128 }, (_, index) => (index * Math.PI) / 64);
  const along = (input) => fan.map((angle) => ({ 3: Math.cos(angle), 4: Math.sin(angle) })[input] ?? 0);
  file.observation.scale.fill(1);
  file.test_vectors = [];
  file.actor = { layers: [{ weights: Array(7).fill([0, 0]), bias: [0, 0], activation: "tanh" }] };
  const page = await open("paused=1&open=critic");
  for (const bias of [0, 2]) {
    file.critic.layers = [
      {
        weights: Array.from({ length: 9 }, (_, input) => along(input)),
        bias: fan.map(() => 0),
        activation: "relu",
      },
      { weights: fan.map(() => [-Math.PI / 128 / (1 - 0.9)]), bias: [bias], activation: "linear" },
    ];
    await load(page, file);
    await expect(page.locator("#comparison-verdict")).toContainText(
      new RegExp(`a gap of [+−]${bias || "0"}\\.0[01]|a gap of \\+1\\.99`),
    );
    const { predicted, obtained } = await page.evaluate(async (file) => {
      const stage = new (await import("./ddpg-arm.js")).Player(JSON.stringify(file)).stage();
      for (stage.begin_comparison(); ; ) {
        const comparison = stage.comparison_slice();
        if (comparison) return comparison;
      }
    }, file);
    expect(Math.max(...predicted.map((q, index) => Math.abs((q - bias) / obtained[index] - 1)))).toBeLessThan(
      0.002,
    );
  }
});

test("slow motion shows real numbers and leaves the same weights as a plain run", async ({ open }) => {
  const page = await open("preset=fast&seed=4&steps=200&paused=1&open=update");
  await spy(page, "Trainer.record_update");
  for (const step of [21, 22]) {
    await button(page, "Record the next update").click();
    await expect(page.locator("#record-note")).toContainText(`step ${step}.`);
  }
  const record = await latest(page, "record_update");
  for (let step = 1; step <= 9; step++) {
    await expect(page.locator("#stage-text h3")).toContainText(`${step}. `);
    await expect(page.locator("#stage-text .formula").last()).toContainText(/\d/);
    expect(await page.locator("#diagram .lit").count()).toBeGreaterThan(1);
    await expect(page.locator("#sample-pictures")).toBeVisible({ visible: step === 4 });
    if (step === 5)
      await expect(page.locator("#stage-text")).toContainText(`${Math.abs(record.target.toPrecision(6))}`);
    await button(page, "Next step").click();
  }
  await page.getByLabel("Turbo").check();
  await button(page, "Play").click();
  await finished(page);
  expect(
    weightsOf(await downloadJson(page)) === weightsOf(trainedByCli("--preset fast --seed 4 --steps 200")),
  ).toBe(true);
});

test("a copied link replays a run with its mid-run changes", async ({ open }) => {
  const page = await open("preset=fast&watch_speed=100&open=settings&open=class");
  for (const [key, value] of [
    ["gamma", "0.55"],
    ["noise", ".2"],
  ]) {
    const before = await steps(page);
    await expect.poll(() => steps(page)).toBeGreaterThan(before + 20);
    await enter(page.getByLabel(key, { exact: true }), value);
  }
  await frames(page, 10);
  await button(page, "Pause").click();
  const original = await downloadJson(page);
  expect(original.training.settings.changes.map(({ key }) => key)).toEqual(["gamma", "noise"]);
  await show(page, "class");
  await page.getByLabel("Start paused").check();
  await page.getByLabel("Stop at step").fill(original.training.steps.toLocaleString("en"));
  await button(page, "Copy link").click();

  const replay = await open(`${await page.evaluate(() => navigator.clipboard.readText())}&utm_source=mail`);
  await expect(replay.locator("#story")).toContainText("Paused after 0 steps");
  await replay.getByLabel("Turbo").check();
  await button(replay, "Play").click();
  await finished(replay);
  expect(weightsOf(await downloadJson(replay)) === weightsOf(original)).toBe(true);
});

test("a change to one setting leaves what is being typed in another", async ({ open }) => {
  const page = await open("paused=1&open=settings&changes=5:gamma:0.55");
  const noise = page.getByLabel("noise", { exact: true });
  await noise.fill(".2");
  // A real click would take the focus, and so enter the value.
  await button(page, "Play").dispatchEvent("click");
  await expect(page.getByLabel("gamma", { exact: true })).toHaveValue("0.55");
  expect(await noise.inputValue()).toBe(".2");
});

test("the timeline plays and downloads earlier policies", async ({ open }) => {
  const page = await open("preset=fast&seed=5&steps=500&pace=turbo&open=timeline&open=class");
  await finished(page);
  await expect(page.locator("#scrubber")).toHaveAttribute("max", "21");
  await page.locator("#scrubber").fill("4");
  await expect(page.locator("#story")).toContainText("after 100 steps");
  expect(
    weightsOf(await downloadJson(page, "Download this moment")) ===
      weightsOf(trainedByCli("--preset fast --seed 5 --steps 100")),
  ).toBe(true);
  await page.locator("#show-best").click();
  const rows = String(await download(page, "Download curves as CSV"))
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(",").map(Number));
  const { steps } = (await downloadJson(page)).training;
  expect(rows.find(([step]) => step === steps)[2]).toBe(Math.max(...rows.map((row) => row[2])));
  await button(page, "Back to now").click();
  await finished(page);
});

test("other settings start a new run, and the old one stays available", async ({ open }) => {
  const page = await open("seed=6&steps=300&pace=turbo&open=settings");
  await finished(page);
  await show(page, "other-settings");
  await page.locator("summary", { hasText: "Networks" }).click();
  await page.getByLabel("hidden", { exact: true }).fill("9999");
  await button(page, "Start a new run with these").click();
  await expect(page.getByRole("alert")).toContainText("hidden must be");
  await page.getByLabel("hidden", { exact: true }).fill("10,12");
  await button(page, "Start a new run with these").click();
  expect((await downloadJson(page)).actor.layers.map(({ bias }) => bias.length)).toEqual([10, 12, 2]);
  await button(page, "Go back to the previous run").click();
  expect((await downloadJson(page)).training).toMatchObject({ steps: 300, settings: { hidden: [64, 64] } });
});

test("divergence and saturation are explained", async ({ open }) => {
  const page = await open("seed=1&changes=3100:critic_lr:10&pace=turbo");
  await expect(page.locator("#story")).toContainText(/diverged.*critic_lr was set to 10 at step 3,100/);
  const kept = /from step ([\d,]+)/.exec(await page.locator("#story").textContent())[1].replace(",", "");
  expect(weightsOf(await downloadJson(page)) === weightsOf(trainedByCli(`--seed 1 --steps ${kept}`))).toBe(
    true,
  );
  await expect(page.locator("#play")).toHaveText("Play");
  await page.getByRole("button", { name: "Reset critic_lr and go on" }).click();
  await expect(page.locator("#play")).toBeFocused();
  await expect.poll(() => steps(page)).toBeGreaterThan(4000);
  await page.close();
  await expect(
    (await open("seed=1&actor_lr=0.3&actor_weight_decay=0&pace=turbo&steps=4000")).locator("#story"),
  ).toContainText("The actor is saturated");
});

test("a class can go a step or an episode at a time, and embed the page", async ({ open }) => {
  const page = await open("preset=fast&paused=1&open=class");
  await button(page, "Run one episode").click();
  await expect(page.locator("#story")).toContainText("Paused after 20 steps");
  await page.getByLabel("Slow", { exact: true }).check();
  await button(page, "Play").click();
  await expect(page.locator("#practice-detail")).toContainText("reward");

  const embedded = await open("embed=1&paused=1");
  await button(embedded, "Play").click();
  await expect(embedded.locator("#story")).not.toContainText("Paused");
  await expect(embedded.locator("#score-chart")).toBeVisible();
  for (const part of [".masthead", ".ladder", "#pace", ".side"])
    await expect(embedded.locator(part)).toBeHidden();
});
