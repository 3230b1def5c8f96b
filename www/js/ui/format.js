import { both } from "./language.js";

/** @import { Goal, Phrase, Score } from "#wasm" */

const wholeFormat = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const briefFormat = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} value */
export const whole = (value) => wholeFormat.format(value);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} value */
export const brief = (value) =>
  value !== 0 && Math.abs(value) < 0.001 ? value.toExponential(0) : briefFormat.format(value);

/** @type {(value: number, digits?: number) => string} */
export const figure = (value, digits = 3) => String(Number(value.toPrecision(digits))).replace("-", "−");

/** @param {number[]} values */
export const vector = (values) => `(${values.map((value) => value.toFixed(2).replace("-", "−")).join(", ")})`;

/** @type {(score: Score, goal: Goal) => number} */
export const towards = (score, goal) => score[goal.measure] ?? 0;

/**
 * Rounded down, so that 95% is never shown before it is reached.
 * @type {(share: number, decimals?: number) => string}
 */
export function percent(share, decimals = 0) {
  const unit = 10 ** decimals;
  return `${(Math.floor(share * 100 * unit + 1e-6) / unit).toFixed(decimals)}%`;
}

/** @type {(value: number, goal: Goal, decimals?: number) => string} */
export const mark = (value, goal, decimals = 0) =>
  goal.measure === "success_rate"
    ? percent(value, value > 0 && value < 0.01 ? 1 : decimals)
    : value.toFixed(decimals).replace("-", "−");

/** @param {Goal} goal */
export const measureName = (goal) =>
  goal.measure === "success_rate" ? both("Success rate", "成功率") : both("Mean return", "平均回报");

/**
 * The algorithm's name, with whatever goes beyond plain DDPG.
 * @param {Phrase[]} extras
 */
export function methodName(extras) {
  if (extras.length === 0) return both("Plain DDPG", "标准 DDPG");
  const [en, zh] = /** @type {const} */ (["en", "zh"]).map((code) =>
    new Intl.ListFormat(code === "en" ? "en-GB" : code).format(extras.map((extra) => extra[code])),
  );
  return both(`DDPG with ${en}`, `DDPG，外加${zh}`);
}
