import { Exam } from "../core/run.js";
import { byId } from "../ui/dom.js";
import { Field } from "../ui/field.js";
import { mark, measureName, towards } from "../ui/format.js";
import { both, say } from "../ui/language.js";
import { notify, on } from "../ui/messages.js";
import { downloadPolicy } from "../watch/files.js";
import { otherFigures } from "../watch/score.js";

/** @import { Page } from "../main.js" */
/** @import { Phrase } from "#wasm" */

const SERVO_TASK = "servo-arm";
const SERVO_CONDITIONS = ["length_error", "start_at_limits"];

/** @param {Page} page */
export function mountExports({ model, scheduler, catalogue }) {
  const [panel, output] = [byId("export", HTMLDetailsElement), byId("harsh-score")];
  const fields = catalogue.conditions.map((setting) => new Field(setting));
  byId("condition-fields").append(...fields.map(({ element }) => element));
  /** @type {Exam | undefined} */
  let exam;
  /** @param {Exam} [next] */
  const setExam = (next) => {
    exam?.player.free();
    exam = next;
  };

  const render = () => {
    if (!panel.open) return;
    const player = model.copyShown();
    const { task, servo_warning: warning } = player.facts();
    player.free();
    byId("servo-offer").hidden = !warning;
    say(byId("servo-warning"), warning ?? "");
    for (const { key, element } of fields)
      element.hidden = task !== SERVO_TASK && SERVO_CONDITIONS.includes(key);
  };
  panel.addEventListener("toggle", render);
  const forgetScore = () => {
    setExam();
    say(output, "");
  };
  byId("conditions").addEventListener("input", forgetScore);
  model.addEventListener("stage", () => {
    forgetScore();
    render();
  });

  on("export-onnx", "click", () => downloadPolicy(model.copyShown(), "onnx", (player) => player.onnx()));
  on("export-c", "click", () => downloadPolicy(model.copyShown(), "h", (player) => player.c_header()));
  on("train-servo", "click", () => {
    model.run.mustKeep = true;
    model.start({ task: SERVO_TASK, seed: Number(model.run.settings.start.seed) });
    byId("stage").scrollIntoView({ block: "nearest" });
    notify(
      both(
        "Give your own arm’s lengths and limits under Settings, This task.",
        "可在“设置”的“当前任务”里填入你的机械臂的长度和限位。",
      ),
    );
  });
  on("conditions", "submit", () => {
    const pairs = fields
      .filter(({ element }) => !element.hidden)
      .map(({ key, value }) => `${key}=${value.trim()}`);
    const player = model.copyShown();
    try {
      player.begin_scoring(undefined, pairs.join(" "));
    } catch (error) {
      player.free();
      throw error;
    }
    setExam(new Exam(player));
    say(output, both("Scoring…", "正在评分……"));
  });

  scheduler.job(() => {
    if (!exam) return false;
    exam.advance();
    const [{ score }, { spec }] = [exam, model.shown];
    if (!score) return true;
    /** @type {[Phrase, string][]} */
    const figures = [
      [measureName(spec.goal), mark(towards(score, spec.goal), spec.goal, 1)],
      // An arm that keeps slipping off the block plays on, and so can earn more than one that succeeds.
      ...otherFigures({ ...score, mean_return: undefined }, spec),
    ];
    const [en = "", zh = ""] = /** @type {const} */ (["en", "zh"]).map((code) =>
      figures.map(([name, value]) => `${name[code]}: ${value}`).join(" · "),
    );
    say(output, both(en, zh));
    setExam();
    return false;
  });
}
