import { STORY_SECONDS } from "../core/scheduler.js";
import { Chart } from "../ui/chart.js";
import { byId, make } from "../ui/dom.js";
import { mark, measureName, towards } from "../ui/format.js";
import { both, say } from "../ui/language.js";

/** @import { Page } from "../main.js" */
/** @import { Run } from "../core/run.js" */
/** @import { Line, Picture } from "../ui/chart.js" */
/** @import { CurvePoint } from "#wasm" */

/** @type {(run: Run, colour: string, read: (point: CurvePoint) => number | undefined) => Line} */
export const line = ({ curve }, colour, read) => ({
  colour,
  steps: curve.map((point) => point.step),
  values: curve.map(read),
});

/**
 * A chart of the present run, drawn again whenever there is something new to show.
 * @param {Page} page
 * @param {string} id
 * @param {(run: Run) => Omit<Picture, "lastStep">} describe
 */
export function followRun({ model, scheduler }, id, describe) {
  const chart = new Chart(id);
  const panel = chart.element.closest("details");
  let drawnPoints = -1;
  model.addEventListener("settings", () => {
    drawnPoints = -1;
  });
  scheduler.every(200, () => {
    const { run } = model;
    if (drawnPoints === run.curve.length || panel?.open === false) return;
    drawnPoints = run.curve.length;
    const { start, changes } = run.settings;
    const opening = Math.min(Number(start.steps), STORY_SECONDS * Number(start.watch_speed));
    chart.show({ ...describe(run), changes, lastStep: Math.max(opening, run.statistics.steps) });
  });
}

/** @param {Page} page */
export function mountCurves(page) {
  const { model } = page;
  const earlier = () => {
    const { previous, run } = model;
    return previous?.settings.start.task === run.settings.start.task && previous?.curve.length
      ? [previous]
      : [];
  };
  /** @type {(run: Run, colour: string) => Line} */
  const scores = (run, colour) => line(run, colour, ({ score }) => towards(score, run.spec.goal));
  followRun(page, "score-chart", (run) => ({
    lines: [...earlier().map((old) => scores(old, "guide")), scores(run, "accent")],
    scoreOf: run.spec,
  }));
  followRun(page, "return-chart", (run) => ({
    lines: [
      line(run, "practice", (point) => point.practice_return),
      line(run, "accent", ({ score }) => score.mean_return),
    ],
  }));
  followRun(page, "noise-chart", (run) => ({
    lines: [line(run, "practice", (point) => point.noise)],
    fromZero: true,
  }));

  model.follow(["stage"], () => {
    const { goal } = model.run.spec;
    const [name, level] = [measureName(goal), mark(goal.level, goal)];
    const whose = model.guest ? both(" (the waiting run)", "（等待中的运行）") : both("", "");
    say(
      byId("curve-name"),
      both(`${name.en} by steps of practice${whose.en}`, `${name.zh}随练习步数的变化${whose.zh}`),
    );
    byId("curve-key").replaceChildren(
      make("span", { className: "series-accent" }, both("scored without noise", "无噪声评分")),
      ...earlier().map(() => make("span", {}, both("previous run", "上一次运行"))),
      make("span", { className: "series-goal" }, both(`goal ${level}`, `目标 ${level}`)),
    );
  });
}
