// The learning curve, as it is drawn under the stage.

import { resolve } from "../core/catalogue.js";
import { byId, make } from "../ui/dom.js";
import { mark, towards } from "../ui/format.js";
import { both } from "../ui/language.js";

/** @import { Run } from "../core/run.js" */
/** @import { CurvePoint, Phrase } from "#wasm" */

/** A new run's track has room for this long at the Watch pace. */
const OPENING_SECONDS = 18;

/** The step at the right-hand end, which stays ahead of training. @param {Run} run */
export function lastStepOf({ settings: { start }, statistics: { steps } }) {
  const opening = OPENING_SECONDS * Number(start.watch_speed);
  return Math.max(1, steps, Math.min(Number(start.steps), Math.max(opening, 1.2 * steps)));
}

/** A score's height, 0..1. @param {Run} run */
export function heightsOf({ spec: { goal, hopeless }, curve }) {
  const scores = curve.map(({ score }) => towards(score, goal));
  const top =
    goal.measure === "success_rate" ? 1 : Math.max(goal.level + 0.12 * (goal.level - hopeless), ...scores);
  return (/** @type {number} */ value) => Math.max(0, (value - hopeless) / (top - hopeless));
}

/** @type {(id: string, path: string) => void} */
const trace = (id, path) => byId(id, SVGPathElement).setAttribute("d", path);

/** Whether the visitor, and not just the preset, has changed a weight of the reward. @param {Run} run */
function isRewardEdited({ settings: { start, changes } }) {
  const usual = resolve({ task: start.task, preset: start.preset });
  const differing = Object.keys(start).filter((key) => start[key] !== usual[key]);
  return [...differing, ...changes.map(({ key }) => key)].some((key) => /_(cost|bonus)$/.test(key));
}

/** Earnings have a range of their own, since only their rise or fall matters here. @param {Run} run */
function earningsHeight({ curve }) {
  const earned = curve.flatMap(({ score }) => score.earnings ?? []);
  const [low, high] = [Math.min(...earned), Math.max(...earned)];
  return (/** @type {CurvePoint} */ { score }) =>
    score.earnings === undefined ? undefined : 0.05 + (0.75 * (score.earnings - low)) / (high - low || 1);
}

/** @type {(run: Run, earlier?: Run) => void} */
export function drawCurves(run, earlier) {
  const [lastStep, height, { goal }] = [lastStepOf(run), heightsOf(run), run.spec];
  /** @type {(curve: CurvePoint[], read: (point: CurvePoint) => number | undefined) => string} */
  const path = (curve, read) =>
    curve
      .filter((point) => point.step <= lastStep && read(point) !== undefined)
      .map(
        (point, index) =>
          `${index ? "L" : "M"}${((1000 * point.step) / lastStep).toFixed(1)} ${(100 - 100 * Math.min(1, read(point) ?? 0)).toFixed(1)}`,
      )
      .join("");
  /** @param {CurvePoint} point */
  const scoreHeight = ({ score }) => height(towards(score, goal));
  const [line, before, earnings] = [
    path(run.curve, scoreHeight),
    path(earlier?.curve ?? [], scoreHeight),
    isRewardEdited(run) ? path(run.curve, earningsHeight(run)) : "",
  ];
  trace("curve-line", line);
  trace("curve-fill", line && `${line}V100H0z`);
  // Scoring lags behind training.
  trace(
    "curve-unscored",
    line && `${path(run.curve.slice(-1), scoreHeight)}H${(1000 * run.statistics.steps) / lastStep}`,
  );
  trace("curve-earlier", before);
  trace("curve-earnings", earnings);
  trace("curve-goal", `M0 ${100 - 100 * height(goal.level)}H1000`);

  const level = mark(goal.level, goal);
  /** @type {[unknown, string, Phrase][]} */
  const keys = [
    [earnings, "series-block", both("what it earns", "它的所得")],
    [before, "series-earlier", both("previous run", "上一次运行")],
    [true, "series-goal", both(`goal ${level}`, `目标 ${level}`)],
  ];
  byId("curve-key").replaceChildren(
    ...keys.filter(([isDrawn]) => isDrawn).map(([, className, words]) => make("span", { className }, words)),
  );
}

/** The height of the curve at a step. @type {(run: Run, step: number) => number} */
export function heightAt(run, step) {
  const point = run.curve.findLast((point) => point.step <= step);
  return point ? heightsOf(run)(towards(point.score, run.spec.goal)) : 0;
}

/** Milestones and changes of settings, in order. @type {(run: Run) => {step: number, label: Phrase, kind: string}[]} */
export function marksOf({ trainer, settings, statistics }) {
  const changes = settings.changes
    .filter(({ step }) => step <= statistics.steps)
    .map(({ step, key, value }) => ({
      step,
      label: both(`${key} = ${value}`, `${key} = ${value}`),
      kind: "change",
    }));
  const milestones = trainer
    .milestones()
    .flatMap(({ step, label }) => (step === undefined ? [] : { step, label, kind: "milestone" }));
  return [...milestones, ...changes].sort((a, b) => a.step - b.step);
}

/** Labels are left out where they would meet a later one or the count of steps. @param {Run} run */
export function drawMarks(run) {
  const lastStep = lastStepOf(run);
  const marks = marksOf(run).map(({ step, label, kind }) => {
    const element = make("div", { className: kind }, [make("i"), make("span", {}, label)]);
    element.style.setProperty("--x", String(step / lastStep));
    element.style.setProperty("--y", String(heightAt(run, step)));
    return element;
  });
  byId("marks").replaceChildren(...marks);
  const taken = [byId("steps").getBoundingClientRect()];
  const labels = [...byId("marks").querySelectorAll("span")].map((label) => ({
    label,
    box: label.getBoundingClientRect(),
  }));
  for (const { label, box } of labels.toReversed()) {
    label.hidden = taken.some(({ left, right }) => box.left < right + 8 && left < box.right + 8);
    if (!label.hidden) taken.push(box);
  }
}
