import AxeSource from "axe-core";
import init, { Agent } from "#wasm";
import { download, expect, load, test } from "./fixtures.js";

const OPTIONS = { observations: 2, actions: { low: [-0.1], high: new Float64Array([0.1]) }, seed: 3 };

test.beforeAll(() => init());

test("a call with a bad argument names it, and leaves the agent as it was", () => {
  const agent = new Agent(OPTIONS);
  const good = [[1, 2], [0.1], 0, new Float32Array(2), false, false];
  agent.learn(...good);
  const before = agent.checkpoint();
  const lists = [
    [],
    [1, 2, 3],
    [null, 1],
    ["1", 1],
    [Number.NaN, 1],
    "12",
    undefined,
    { 0: 1, 1: 1, length: 2 },
  ];
  const flags = [undefined, 0, "false", null];
  const wrong = {
    observation: lists,
    action: [...lists, [0.11], 0],
    reward: [undefined, null, "1", Number.NaN, 1e300, [1]],
    next: lists,
    terminated: flags,
    truncated: flags,
  };
  for (const [place, [name, values]] of Object.entries(wrong).entries()) {
    for (const value of values)
      expect(() => agent.learn(...good.with(place, value))).toThrow(new RegExp(`^${name}`));
  }
  for (const value of [...lists, new DataView(new ArrayBuffer(2))])
    expect(() => agent.explore(value)).toThrow(/^observation/);
  expect(Buffer.from(agent.checkpoint()).equals(before)).toBe(true);

  for (const [options, word] of [
    [undefined, "observations"],
    [{ ...OPTIONS, observations: 1.5 }, "observations"],
    [{ ...OPTIONS, actions: 2 }, "actions"],
    [{ ...OPTIONS, gamma: Number.NaN }, "gamma"],
    [{ ...OPTIONS, preset: "fast" }, "preset"],
  ])
    expect(() => new Agent(options)).toThrow(word);
});

test("no action lies past a bound that 32 bits cannot spell", () => {
  const agent = new Agent({ ...OPTIONS, noise: 10 });
  const sizes = Array.from({ length: 50 }, () => Math.abs(agent.explore([0, 0])[0]));
  expect(Math.max(...sizes)).toBeLessThanOrEqual(0.1);
  expect(Math.max(...sizes)).toBeCloseTo(0.1, 6);
});

test("the page has no stage for such a policy, and offers its exports", async ({ open }) => {
  const page = await open("paused=1");
  await load(page, Buffer.from(new Agent(OPTIONS).policy_json()), "<b>mine.json");
  const dialog = page.getByRole("dialog", { name: "no stage" });
  await expect(dialog).toContainText("<b>mine.json was trained");
  expect(String(await download(dialog, "Export C header"))).toContain("DDPG_ARM_OBSERVATIONS 2");
  expect(String(await download(dialog, "Export ONNX"))).toContain("observation0,observation1");
  await page.evaluate(AxeSource.source);
  expect((await page.evaluate("axe.run()")).violations).toEqual([]);
  await page.keyboard.press("Escape");
  await expect(dialog).toHaveCount(0);
  await expect(page.getByRole("alert")).toBeEmpty();
});

test("the page links to the drone, which trains from a plain script", async ({ open }) => {
  const page = await open("paused=1");
  await page.getByRole("link", { name: "a game of your own" }).click();
  await expect(page.locator("h1")).toContainText("drone");
  await expect(page.locator("#steps")).toHaveText(/\d,\d{3}/);
});
