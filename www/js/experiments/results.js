import { Chart } from "../ui/chart.js";
import { byId, make } from "../ui/dom.js";
import { mark, measureName, methodName, percent, towards, whole } from "../ui/format.js";
import { both, say } from "../ui/language.js";
import { colour } from "../ui/theme.js";
import { spell } from "./builder.js";

/** @import { Pool } from "./pool.js" */
/** @import { Estimate, Plan, Summary } from "#wasm" */

const COLOURS = ["accent", "block", "green", "practice"];
/** @param {number} index */
const colourOf = (index) => COLOURS[index] ?? "guide";

/** @type {(estimate: Estimate | undefined, write: (value: number) => string) => HTMLElement} */
function estimateCell(estimate, write) {
  if (!estimate) return make("td", {}, "–");
  const [median, low, high] = [estimate.median, estimate.low, estimate.high].map((value) =>
    value === undefined ? both("never", "从未") : both(write(value), write(value)),
  );
  if (estimate.low === undefined) return make("td", {}, median);
  return make("td", {}, [
    make("span", {}, median),
    make("small", {}, both(`${low?.en} to ${high?.en}`, `${low?.zh} 至 ${high?.zh}`)),
  ]);
}

/** An experiment's chart, table and list of runs. */
export class Results {
  chart = new Chart("band-chart");
  runs = byId("finished-runs", HTMLSelectElement);
  /** @type {Summary[]} */
  #summaries = [];

  /** @type {(pool: Pool, plan: Plan) => void} */
  show(pool, plan) {
    const { goal } = pool.spec;
    const [name, summaries] = [measureName(goal), pool.experiment.summaries()];
    this.#summaries = summaries;
    say(
      byId("band-name"),
      both(`${name.en} by steps: median and middle half`, `${name.zh}随步数的变化：中位数与四分位区间`),
    );
    byId("band-key").replaceChildren(
      ...summaries.map(({ variant }, index) =>
        make("span", { className: `series-${colourOf(index)}` }, variant),
      ),
    );
    this.chart.show({
      lines: summaries.map(({ curve }, index) => ({
        colour: colourOf(index),
        steps: curve.map(({ step }) => step),
        values: curve.map(({ median }) => median),
        band: [curve.map(({ low }) => low), curve.map(({ high }) => high)],
      })),
      lastStep: Number(pool.runs[0]?.steps),
      scoreOf: pool.spec,
    });
    this.#showTable(pool, plan);
    this.#listRuns(pool);
  }

  /** @type {(pool: Pool, plan: Plan) => void} */
  #showTable({ spec: { goal } }, plan) {
    const level = mark(goal.level, goal);
    const headings = [
      both("Variant", "方案"),
      both(`Steps to ${level}`, `达到 ${level} 的步数`),
      both("Final score", "最终得分"),
      both("Never got there", "始终未达到"),
    ];
    const rows = this.#summaries.map(
      ({ variant, extras, seeds, never_reached: never, diverged, steps_to_goal, final_score }, index) => {
        const differences = spell(plan.variants[index]?.settings ?? {});
        const notes = [
          differences === variant ? "" : differences,
          extras.length > 0 ? methodName(extras) : "",
        ];
        return make("tr", {}, [
          make("th", { scope: "row" }, [
            make("span", {}, variant),
            ...notes.map((note, place) => make("small", { translate: place > 0 }, note)),
          ]),
          estimateCell(steps_to_goal, whole),
          estimateCell(final_score, (value) => mark(value, goal, 1)),
          make("td", {}, [
            make("span", {}, seeds > 0 ? both(`${never} of ${seeds}`, `${never} / ${seeds}`) : "–"),
            make("small", {}, diverged > 0 ? both(`${diverged} diverged`, `${diverged} 次发散`) : ""),
          ]),
        ]);
      },
    );
    const head = make(
      "tr",
      {},
      headings.map((heading) => make("th", { scope: "col" }, heading)),
    );
    byId("summary").replaceChildren(make("thead", {}, [head]), make("tbody", {}, rows));
    const confidence = percent(
      Math.min(...this.#summaries.map(({ final_score }) => final_score?.confidence ?? 0)),
    );
    say(
      byId("interval-note"),
      confidence === "0%"
        ? ""
        : both(
            `Medians over the finished seeds, each with its ${confidence} confidence interval. A seed that never got there counts as slowest.`,
            `已完成种子的中位数，下方为 ${confidence} 置信区间。始终未达到目标的种子按最慢计。`,
          ),
    );
  }

  /** Only adds, so that the list can be used while it grows. @param {Pool} pool */
  #listRuns({ results, spec: { goal } }) {
    const listed = new Set([...this.runs.options].map(({ value }) => Number(value)));
    results.forEach(({ final, seed, diverged }, run) => {
      if (!final || listed.has(run)) return;
      const [name, score] = [
        this.#summaries[run % this.#summaries.length]?.variant,
        mark(towards(final, goal), goal),
      ];
      const words = both(
        `${name}, seed ${seed}: ${diverged ? "diverged" : score}`,
        `${name}，种子 ${seed}：${diverged ? "发散" : score}`,
      );
      this.runs.append(make("option", { value: String(run) }, words));
    });
    byId("one-run").hidden = this.runs.length === 0;
  }

  /** The chart with its title and key, as a PNG. @returns {Promise<Blob>} */
  toPng() {
    const source = this.chart.plot?.ctx.canvas ?? new OffscreenCanvas(1, 1);
    const line = 22 * devicePixelRatio;
    const captions = [
      byId("question").textContent,
      byId("band-name").textContent,
      ...this.#summaries.map(({ variant }) => `━ ${variant}`),
    ];
    const canvas = new OffscreenCanvas(source.width + 2 * line, source.height + (captions.length + 2) * line);
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.fillStyle = colour("paper");
    context.fillRect(0, 0, canvas.width, canvas.height);
    for (const [index, caption] of captions.entries()) {
      context.font = `${index === 0 ? 700 : 400} ${0.62 * line}px system-ui`;
      context.fillStyle = colour(index < 2 ? "ink" : colourOf(index - 2));
      context.fillText(caption, line, (index + 1.3) * line, source.width);
    }
    context.drawImage(source, line, (captions.length + 1) * line);
    return canvas.convertToBlob();
  }
}
