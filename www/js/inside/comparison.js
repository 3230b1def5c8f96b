import { survey } from "../core/survey.js";
import { byId, isShown } from "../ui/dom.js";
import { figure, fixed } from "../ui/format.js";
import { both, say } from "../ui/language.js";
import { extent, Plot } from "../ui/plot.js";
import { colour } from "../ui/theme.js";

/** @import { Page } from "../main.js" */
/** @import { Comparison } from "#wasm" */

/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** @type {(plot: Plot, comparison: Comparison) => void} */
function draw(plot, { predicted, obtained, gamma }) {
  const { low, high, share } = extent([...predicted, ...obtained]);
  plot.clear();
  plot.line(
    [
      [-1, -1],
      [1, 1],
    ],
    colour("guide"),
    0.008,
  );
  for (const [index, q] of predicted.entries()) {
    plot.disc([2 * share(obtained[index] ?? 0) - 1, 2 * share(q) - 1], 0.022, `${colour("accent")}b0`);
  }
  const ticks = [low, (low + high) / 2, high].map((value) => figure(value, 2));
  plot.label(
    { name: both("really earned", "实际所得"), ticks },
    { name: both("predicted Q", "预测的 Q"), ticks },
  );

  const [q, real, discount] = [mean(predicted), mean(obtained), figure(gamma)];
  const gap = fixed(q - real, 2).replace(/^(?=\d)/, "+");
  say(
    byId("comparison-verdict"),
    both(
      `On average the critic predicts ${figure(q)} and the policy obtains ${figure(real)}, at γ = ${discount}: a gap of ${gap}.`,
      `在 γ = ${discount} 下，Critic 平均预测 ${figure(q)}，策略实际得到 ${figure(real)}：相差 ${gap}。`,
    ),
  );
}

/** @param {Plot} plot */
function explainLack(plot) {
  plot.clear();
  plot.label({ name: "", ticks: [] }, { name: "", ticks: [] });
  say(
    byId("comparison-verdict"),
    both(
      "This file does not say what reward and γ its critic was trained on, so there is no return to hold it against.",
      "这个文件没有说明 Critic 训练时所用的奖励和 γ，因此无法与实际回报比较。",
    ),
  );
}

/** Predicted Q against the return really obtained. @param {Page} page */
export function mountComparison(page) {
  const plot = new Plot("comparison");
  /** @type {{comparison?: Comparison} | undefined} */
  let latest;
  const render = () => (latest?.comparison ? draw(plot, latest.comparison) : latest && explainLack(plot));
  const measure = survey(page, "comparison", (finding) => {
    latest = finding;
    render();
  });
  page.scheduler.every(200, () => {
    if (!isShown(plot.canvas)) return;
    if (plot.fit()) render();
    measure();
  });
}
