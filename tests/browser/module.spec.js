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

test("the first load is under 350 kB gzipped", async ({ open }) => {
  const paths = new Set();
  await open("", (page) =>
    page.on("request", (request) =>
      paths.add(new URL(request.url()).pathname.replace("/a/b/", "") || "index.html"),
    ),
  );
  expect(paths).toContain("ddpg-arm_bg.wasm");
  expect(
    [...paths].reduce((sum, path) => sum + gzipSync(readFileSync(`dist/${path}`)).length, 0),
  ).toBeLessThan(350_000);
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
    const calls = ["Trainer", "Player", "Experiment", "Trial"].map((name) => [
      name,
      (...args) => new wasm[name](...args).free(),
    ]);
    for (const name of ["open_file", "read_link", "read_pairs", "resolve_settings", "check_file_size"])
      calls.push([name, wasm[name]]);
    for (const owner of [trainer, trainer.player(), trainer.stage(), experiment]) {
      const names = Object.getOwnPropertyNames(Object.getPrototypeOf(owner));
      for (const name of names.filter((name) => !/^(constructor|free|__|name)/.test(name)))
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

test("the site's archive, unpacked elsewhere, learns", async ({ browser }) => {
  const folder = test.info().outputPath();
  execFileSync("tar", ["-xzf", "target/ddpg-arm-site.tar.gz", "-C", folder]);
  const [{ url, server }, page] = await Promise.all([serve(folder), browser.newPage()]);
  await page.goto(`${url}?preset=fast&pace=turbo`);
  await expect(page.getByTestId("success-rate")).toHaveText(/^(9[5-9]|100)%/);
  await page.close();
  server.close();
});
