// The ready-made experiments in the page, and what a second worker is worth.

import { cli, inChromium, table } from "./harness.js";

const NAMES = /possible values: ([\w, -]+)\]/.exec(cli("sweep -h"))?.[1]?.split(", ") ?? [];

await inChromium(async (open) => {
  /** @type {(name: string, workers: number) => Promise<[number, number]>} */
  async function time(name, workers) {
    const page = await open(`dist/?experiment=${name}`, (page) =>
      page.addInitScript(
        (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
        workers,
      ),
    );
    const result = await page.evaluate(async () => {
      let frames = 0;
      for (; !document.getElementById("experiment-state")?.textContent.includes("runs done"); frames++)
        await new Promise(requestAnimationFrame);
      return /** @type {[number, number]} */ ([
        performance.now() / 1000,
        (1000 * frames) / performance.now(),
      ]);
    });
    await page.close();
    return result;
  }

  const row = table(
    "Ready-made experiments on two workers.",
    "Experiment",
    "Seconds",
    "Frames a second",
    "Over one worker",
  );
  for (const name of NAMES) {
    const [seconds, frameRate] = await time(name, 2);
    row(
      `\`${name}\``,
      seconds,
      frameRate,
      name === "targets" ? `${((await time(name, 1))[0] / seconds).toFixed(2)}×` : "",
    );
  }
});
