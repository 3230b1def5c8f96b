import { findTask } from "../core/catalogue.js";
import { Evaluation } from "../core/run.js";
import { byId, furnish } from "../ui/dom.js";
import { downloadPolicy } from "../ui/downloads.js";
import { Field } from "../ui/field.js";
import { armName, listFigures, mark, measureName, otherFigures, towards } from "../ui/format.js";
import { both, say } from "../ui/language.js";
import { notify, on } from "../ui/messages.js";
import markup from "./exports.html";

/** @import { Page } from "../main.js" */
/** @import { Phrase } from "#wasm" */

const SERVO_TASK = "servo-arm";

/** @param {Page} page */
export function mount({ model, measurer, scheduler, catalogue }) {
  furnish(byId("export"), markup);
  const [panel, output] = [byId("export", HTMLDetailsElement), byId("harsh-score")];
  const fields = catalogue.conditions.map((setting) => new Field(setting));
  byId("condition-fields").append(...fields.map(({ element }) => element));
  /** @type {Evaluation | undefined} */
  let evaluation;
  /** @param {Evaluation} [next] */
  const setEvaluation = (next) => {
    evaluation?.free();
    evaluation = next;
  };

  const render = () => {
    if (!panel.open) return;
    const player = model.copyShown();
    const { task, parameters, servo_warning: warning } = player.facts();
    const arm = armName(parameters);
    player.free();
    say(
      byId("export-subject"),
      both(
        `On the stage: ${task}${arm ? `, ${arm.en}` : ""}.`,
        `舞台上的是：${task}${arm ? `，${arm.zh}` : ""}。`,
      ),
    );
    byId("servo-offer").hidden = !warning;
    say(byId("servo-warning"), warning ?? "");
    const offered = findTask(catalogue, task)?.conditions ?? [];
    for (const { key, element } of fields) element.hidden = !offered.includes(key);
  };
  panel.addEventListener("toggle", render);
  /** The version of the run's weights that the score belongs to. @type {number | undefined} */
  let scoredWeights;
  const forgetScore = () => {
    scoredWeights = undefined;
    setEvaluation();
    say(output, "");
  };
  byId("conditions").addEventListener("input", forgetScore);
  model.follow(["stage"], () => {
    forgetScore();
    render();
  });

  on("export-onnx", "click", () => downloadPolicy(model.copyShown(), "onnx", (player) => player.onnx()));
  on("export-c", "click", () => downloadPolicy(model.copyShown(), "h", (player) => player.c_header()));
  on("train-servo", "click", () => {
    model.run.keep();
    model.start({ task: SERVO_TASK, seed: Number(model.run.settings.start.seed) });
    notify(
      both(
        "Give your own arm’s lengths and limits under Settings, Everything else, This task.",
        "可在“设置 → 其余设置 → 当前任务”里填入你的机械臂的长度和限位。",
      ),
    );
  });
  on("conditions", "submit", () => {
    const pairs = fields.filter(({ element }) => !element.hidden).map(({ key, value }) => `${key}=${value}`);
    const player = model.copyShown();
    try {
      // Only so that bad conditions are refused here.
      player.begin_scoring(undefined, pairs.join(" "));
    } catch (error) {
      player.free();
      throw error;
    }
    // The score holds only while the weights stand still.
    if (model.isTraining) model.pause();
    scoredWeights = model.run.weightsVersion;
    setEvaluation(new Evaluation(player));
    evaluation?.begin(measurer, pairs.join(" "));
    say(output, both("Scoring…", "正在评分……"));
  });

  scheduler.every(50, () => {
    if (scoredWeights !== undefined && scoredWeights !== model.run.weightsVersion) forgetScore();
    const [score, { spec }] = [evaluation?.score, model.shown];
    if (!score) return;
    /** @type {[Phrase, string][]} */
    const figures = [
      [measureName(spec.goal), mark(towards(score, spec.goal), spec.goal, 1)],
      // An arm that keeps slipping off the block plays on, and so can earn more than one that succeeds.
      ...otherFigures({ ...score, mean_return: undefined }, spec),
    ];
    say(output, listFigures(figures));
    setEvaluation();
  });
}
