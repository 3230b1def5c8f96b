import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { serve } from "../../scripts/serve.js";
import { expect, test } from "./fixtures.js";
import { expectTheSameBits } from "./journey.js";

test("Chromium gives the command line's bits", async ({ open }) => {
  const page = await open("paused=1");
  await expectTheSameBits((work, argument) => page.evaluate(work, argument));
});

test("the shipped module needs SIMD, and validates without relaxed SIMD", () => {
  const validate = (...flags) =>
    execFileSync(
      process.execPath,
      ["node_modules/binaryen/bin/wasm-opt", "--all-features", ...flags, "dist/ddpg-arm_bg.wasm"],
      { stdio: "pipe" },
    );
  expect(() => validate("--disable-relaxed-simd")).not.toThrow();
  expect(() => validate("--disable-relaxed-simd", "--disable-simd")).toThrow();
});

test("the first load is under 500 kB gzipped", async ({ open }) => {
  const paths = new Set();
  await open("", (page) =>
    page.on("request", (request) =>
      paths.add(new URL(request.url()).pathname.replace("/a/b/", "") || "index.html"),
    ),
  );
  expect(paths).toContain("ddpg-arm_bg.wasm");
  expect(
    [...paths].reduce((sum, path) => sum + gzipSync(readFileSync(`dist/${path}`)).length, 0),
  ).toBeLessThan(500_000);
});

test("a browser without wasm SIMD gets a sentence", async ({ page, site }) => {
  await page.route("**/*.wasm*", (route) =>
    route.fulfill({ body: "instructions that this browser does not know" }),
  );
  await page.goto(site);
  await expect(page.getByRole("alert")).toContainText("lacks WebAssembly SIMD");
});

test("no argument panics the module", async ({ open }) => {
  const page = await open("paused=1");
  const faults = await page.evaluate(async () => {
    const wasm = await import("./ddpg-arm.js");
    const trainer = new wasm.Trainer('{"preset": "fast", "hidden": [4]}');
    const experiment = new wasm.Experiment('{"variants": [{}]}');
    const agent = new wasm.Agent({ observations: 1, actions: { low: [0], high: [1] }, hidden: [4] });
    const odd = [
      undefined,
      null,
      -1,
      0.5,
      3,
      Number.NaN,
      1e300,
      "",
      "{}",
      "gamma",
      [],
      [1],
      {},
      new Uint8Array(3),
    ];
    const calls = ["Agent", "Trainer", "Player", "Experiment", "Trial"].map((name) => [
      name,
      (...args) => new wasm[name](...args).free(),
    ]);
    for (const name of ["open_file", "read_link", "read_pairs", "resolve_settings", "check_file_size"])
      calls.push([name, wasm[name]]);
    for (const owner of [trainer, trainer.player(), trainer.stage(), experiment, agent]) {
      const names = Object.getOwnPropertyNames(Object.getPrototypeOf(owner));
      for (const name of names.filter((name) => !/^(constructor|free|__|name|task$|steps$)/.test(name)))
        calls.push([name, owner[name].bind(owner)]);
    }
    const faults = [];
    for (const [name, call] of calls) {
      for (const args of odd.flatMap((first) => odd.map((second) => [first, second]))) {
        try {
          call(...args);
        } catch (error) {
          if (error instanceof WebAssembly.RuntimeError || /recursive use/.test(error.message))
            faults.push(`${name}(${args})`);
        }
      }
    }
    trainer.step_train(30);
    return trainer.step_eval(5).observation.every(Number.isFinite) ? faults : ["the stage was spoilt"];
  });
  expect(faults).toEqual([]);
});

test("freed objects are refused before they reach the module", async ({ open }) => {
  const page = await open("paused=1");
  const { messages, steps } = await page.evaluate(async () => {
    const { Painter, Trainer } = await import("./ddpg-arm.js");
    const [trainer, freed] = [1, 2].map(() => new Trainer('{"preset": "fast", "hidden": [4]}'));
    const [player, stage] = [freed.player(), freed.stage()];
    const painter = new Painter(document.createElement("canvas").getContext("2d"));
    for (const object of [freed, player, stage]) object.free();
    const calls = [
      () => freed.step_train(1),
      () => freed.name,
      () => player.policy_json(),
      () => player.free(),
      () => trainer.stage().continue_from(stage),
      () => painter.draw_practice(freed),
    ];
    const messages = new Set();
    for (let turn = 0; turn < 30_000; turn++) {
      try {
        calls[turn % calls.length]();
        messages.add("no error");
      } catch (error) {
        messages.add(error.message.replace(" has been freed, and cannot be used again", ""));
      }
    }
    freed[Symbol.dispose]();
    return { messages: [...messages], steps: trainer.step_train(50).steps };
  });
  expect(messages).toEqual([
    "Trainer.step_train: this Trainer",
    "Trainer.name: this Trainer",
    "Player.policy_json: this Player",
    "Player.free: this Player",
    "Stage.continue_from: this Stage",
    "Painter.draw_practice: this Trainer",
  ]);
  expect(steps).toBe(50);
});

test("a full memory is an error that says what to do, and the module lives on", async ({ open }) => {
  const page = await open("paused=1&steps=0");
  const { message, steps } = await page.evaluate(async () => {
    const { Trainer } = await import("./ddpg-arm.js");
    const trainers = [];
    try {
      while (trainers.length < 5000) trainers.push(new Trainer("{}"));
    } catch ({ message }) {
      for (const trainer of trainers) trainer.free();
      return { message, steps: new Trainer("{}").step_train(50).steps };
    }
  });
  expect(message).toContain("call free()");
  expect(steps).toBe(50);
});

test("act takes only a list of the right numbers", async ({ open }) => {
  const page = await open("paused=1");
  const answers = await page.evaluate(async () => {
    const player = new (await import("./ddpg-arm.js")).Trainer("{}").player();
    const seven = (value) => Array(7).fill(value);
    return [seven(0), new Float64Array(7), { length: -1 }, "1234567", seven(null), seven("1"), [0]].map(
      (observation) => {
        try {
          return player.act(observation).length;
        } catch (error) {
          return error.message;
        }
      },
    );
  });
  expect(answers).toEqual([2, 2, ...Array(5).fill("an observation must be 7 finite numbers")]);
});

test("the site's archive, unpacked elsewhere, learns", async ({ browser }) => {
  const folder = test.info().outputPath();
  execFileSync("tar", ["-xzf", "target/ddpg-arm-site.tar.gz", "-C", folder]);
  const [{ url, server }, page] = await Promise.all([serve(folder), browser.newPage()]);
  await page.goto(`${url}?preset=fast&pace=turbo`);
  await expect(page.getByTestId("success-rate")).toHaveText(/^(9[5-9]|100)%/);
  await page.close();
  server.close();
});
