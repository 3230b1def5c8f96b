// What the benchmarks share: a browser on the built site, the command line, and tables.

import { execFileSync } from "node:child_process";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../scripts/browsers.js";
import { serve } from "../scripts/serve.js";

/** @import { Page } from "@playwright/test" */
/** @import { RunResult } from "#wasm" */

/**
 * Gives `work` a way to open pages of the repository, each in a fresh browser profile.
 * @param {(open: (path: string, prepare?: (page: Page) => Promise<unknown>) => Promise<Page>) => Promise<void>} work
 */
export async function inChromium(work) {
  const [{ url, server }, browser] = await Promise.all([serve("."), chromium.launch(chromiumOptions())]);
  console.log(`Chromium ${browser.version()}`);
  try {
    await work(async (path, prepare) => {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      page.setDefaultTimeout(300_000);
      page.on("pageerror", (error) => {
        console.error(error);
        process.exitCode = 1;
      });
      await prepare?.(page);
      await page.goto(url + path);
      return page;
    });
  } finally {
    await browser.close();
    server.close();
  }
}

/** @type {(program: string, ...args: string[]) => string} */
export const run = (program, ...args) =>
  execFileSync(program, args, { encoding: "utf8", maxBuffer: 1e9, stdio: ["ignore", "pipe", "pipe"] });

/** @param {string} line */
export const cli = (line) => run("target/release/ddpg-arm", ...line.split(" "));

/** @type {(flags: string) => RunResult[]} */
export function sweep(flags) {
  const lines = cli(`sweep --format jsonl ${flags}`).trim().split("\n");
  return lines.flatMap((line) => JSON.parse(line).run ?? []);
}

/** The median over a sweep's seeds. @param {string} flags */
export const stepsToGoal = (flags) =>
  quantile(sweep(flags).map((run) => run.steps_to_goal ?? Number.POSITIVE_INFINITY));

/** @type {(values: number[], share?: number) => number} */
export function quantile(values, share = 0.5) {
  const sorted = values.toSorted((a, b) => a - b);
  const place = share * (sorted.length - 1);
  const [below = Number.NaN, above = Number.NaN] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below === above ? below : below + (above - below) * (place % 1);
}

/** @param {number} value */
export const figure = (value) =>
  Number.isFinite(value)
    ? value.toLocaleString("en", { maximumFractionDigits: Math.abs(value) < 100 ? 1 : 0 })
    : "never";

/**
 * Prints a Markdown table's head, and returns the function that prints a row.
 * @type {(title: string, ...headings: string[]) => (...cells: (string | number)[]) => void}
 */
export function table(title, ...headings) {
  console.log(`\n${title}\n\n| ${headings.join(" | ")} |\n|${"---|".repeat(headings.length)}`);
  return (...cells) =>
    console.log(`| ${cells.map((cell) => (typeof cell === "number" ? figure(cell) : cell)).join(" | ")} |`);
}

/**
 * Runs the parts that the command line names, or else all.
 * @template {unknown[]} Given
 * @param {((...given: Given) => Promise<void>)[]} parts
 * @param {Given} given
 */
export async function runParts(parts, ...given) {
  const asked = process.argv.slice(2);
  for (const part of parts) if (asked.length === 0 || asked.includes(part.name)) await part(...given);
}
