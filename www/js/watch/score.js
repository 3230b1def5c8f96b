import { resolve_settings } from "#wasm";
import { Guest } from "../core/model.js";
import { byId, fillSelect, make } from "../ui/dom.js";
import { mark, measureName, methodName, percent, towards, whole } from "../ui/format.js";
import { both, say } from "../ui/language.js";
import { on } from "../ui/messages.js";
import { findTask } from "./controls.js";
import { isTrouble, story } from "./story.js";

/** @import { Page } from "../main.js" */
/** @import { Model } from "../core/model.js" */
/** @import { Phrase, Score, Spec } from "#wasm" */

const ANNOUNCE_EVERY_MS = 15_000;

/**
 * The best measurement there is of the policy on the stage, and what it rests on.
 * @param {Model} model
 * @returns {{score?: Score, basis: Phrase, isFull?: boolean}}
 */
function measurement({ guest, run }) {
  const [score, point] = [(guest ?? run.exam)?.score, run.curve.at(-1)];
  if (score) {
    const episodes = whole(score.episodes);
    return {
      score,
      isFull: true,
      basis: both(`over ${episodes} episodes without noise`, `${episodes} 个无噪声回合`),
    };
  }
  if (guest || !point) {
    const done = percent(guest?.progress ?? 0);
    return { basis: both(`being scored: ${done} done`, `正在评分：已完成 ${done}`) };
  }
  const [episodes, step] = [point.score.episodes, whole(point.step)];
  return {
    score: point.score,
    basis: both(
      `over ${episodes} episodes without noise, at step ${step}`,
      `第 ${step} 步时，${episodes} 个无噪声回合`,
    ),
  };
}

/**
 * The figures that stand beside the headline one.
 * @type {(score: Omit<Score, "mean_return"> & {mean_return?: number | undefined}, spec: Spec) => [Phrase, string][]}
 */
export function otherFigures(
  { success_rate, reach_time, resting_error, mean_return },
  { goal, length_unit: unit },
) {
  /** @type {[Phrase, string | false | undefined][]} */
  const figures = [
    [
      both("Success rate", "成功率"),
      goal.measure !== "success_rate" && success_rate !== undefined && percent(success_rate),
    ],
    [both("Reach time, steps", "到达用时（步）"), reach_time?.toFixed(1)],
    [both(`Resting error, ${unit}`, `静止误差（${unit}）`), resting_error?.toFixed(1)],
    [both("Mean return", "平均回报"), goal.measure !== "mean_return" && mean_return?.toFixed(1)],
  ];
  return figures.flatMap(([name, value]) => (value ? [[name, value]] : []));
}

/** @param {Page} page */
export function mountScore({ model, scheduler, catalogue }) {
  /** @type {Score | undefined} */
  let listed;
  let announcedAt = Number.NEGATIVE_INFINITY;
  const render = () => {
    const { spec } = model.shown;
    const { score, basis, isFull } = measurement(model);
    const [diagnosis, name] = [model.run.trainer.diagnosis(), measureName(spec.goal)];
    const [headline, words] = [
      score ? mark(towards(score, spec.goal), spec.goal) : "–",
      story(model, diagnosis),
    ];
    say(byId("score"), headline).dataset.testid = spec.goal.measure.replace("_", "-");
    say(byId("score-name"), name);
    say(byId("score-basis"), basis);
    say(byId("story"), words).classList.toggle("trouble", !model.guest && isTrouble(diagnosis));

    const full = isFull ? score : undefined;
    if (full !== listed) {
      const entries = full ? otherFigures(full, spec) : [];
      byId("figures").replaceChildren(
        ...entries.map(([term, value]) => make("div", {}, [make("dt", {}, term), make("dd", {}, value)])),
      );
      listed = full;
    }
    byId("train-more").hidden =
      Boolean(model.guest) || !model.run.statistics.finished || diagnosis.kind === "diverged";
    byId("mend").hidden = Boolean(model.guest) || diagnosis.kind !== "diverged";
    if (diagnosis.kind === "diverged")
      say(byId("mend"), both(`Reset ${diagnosis.suspect} and go on`, `重置 ${diagnosis.suspect} 并继续`));
    if (score && performance.now() - announcedAt > ANNOUNCE_EVERY_MS) {
      say(
        byId("announcer"),
        both(`${name.en} ${headline}. ${words.en}`, `${name.zh} ${headline}。${words.zh}`),
      );
      announcedAt = performance.now();
    }
  };
  scheduler.every(120, render);

  const guestTask = byId("guest-task", HTMLSelectElement);
  model.follow(["stage"], () => {
    const { guest, run } = model;
    const extras = guest ? guest.facts.extras : run.settings.extras;
    const method = extras ? methodName(extras) : both("Trained elsewhere", "在别处训练");
    const aim = findTask(catalogue, guest?.facts.task ?? run.settings.start.task)?.description;
    say(byId("method"), both(`${method.en}. ${aim?.en}`, `${method.zh}。${aim?.zh}`));
    fillSelect(guestTask, guest?.facts.fitting_tasks ?? [], guest?.facts.task);
    byId("guest-task-field").hidden = guest?.source !== "file" || guestTask.length < 2;
    byId("back-to-run").hidden = !guest;
    render();
  });
  listen(model, guestTask);
}

/** @type {(model: Model, guestTask: HTMLSelectElement) => void} */
function listen(model, guestTask) {
  const presetValues = () => {
    const { task, preset } = model.run.settings.start;
    return resolve_settings(JSON.stringify({ task, preset }));
  };
  // Each offer goes once it is taken up, and would take the focus with it.
  byId("offers").addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) byId("play").focus({ preventScroll: true });
  });
  on("back-to-run", "click", () => model.show());
  on("guest-task", "change", () => {
    const { guest } = model;
    if (guest) model.show(new Guest(guest.player.on_task(guestTask.value), guest.source, guest.description));
  });
  on("train-more", "click", () => {
    model.extend(Number(presetValues().steps));
    model.setPlaying(true);
  });
  on("mend", "click", () => {
    const diagnosis = model.run.trainer.diagnosis();
    if (diagnosis.kind === "diverged")
      model.change(diagnosis.suspect, Number(presetValues()[diagnosis.suspect]));
    model.setPlaying(true);
  });
}
