import { Playback } from "../core/model.js";
import { byId, fillSelect } from "../ui/dom.js";
import { mark, measureName, percent, towards, whole } from "../ui/format.js";
import { both, say } from "../ui/language.js";
import { on } from "../ui/messages.js";
import { wordsOf } from "../ui/tasks.js";
import { story } from "./story.js";

/** @import { Page } from "../main.js" */
/** @import { Model } from "../core/model.js" */
/** @import { Phrase, Score } from "#wasm" */

const ANNOUNCE_EVERY_MS = 15_000;

/**
 * The best measurement there is of the policy on the stage, and what it rests on.
 * @param {Model} model
 * @returns {{score?: Score, basis: Phrase}}
 */
function measurement({ playback, run }) {
  const [score, point] = [(playback ?? run.evaluation)?.score, run.trainer.latest_point()];
  if (score) {
    const episodes = whole(score.episodes);
    return {
      score,
      basis: both(`over ${episodes} episodes`, `${episodes} 个测试回合`),
    };
  }
  if (playback || !point) {
    const done = percent(playback?.progress ?? 0);
    return { basis: both(`being scored: ${done} done`, `正在评分：已完成 ${done}`) };
  }
  const [episodes, step] = [point.score.episodes, whole(point.step)];
  return {
    score: point.score,
    basis: both(`over ${episodes} episodes, at step ${step}`, `第 ${step} 步时，${episodes} 个测试回合`),
  };
}

/** @param {Page} page */
export function mountScore({ model, scheduler }) {
  let announcedAt = Number.NEGATIVE_INFINITY;
  const render = () => {
    const { spec } = model.shown;
    const { score, basis } = measurement(model);
    const name = measureName(spec.goal);
    const headline = score ? mark(towards(score, spec.goal), spec.goal) : "–";
    const { words, isTrouble, remedy } = story(model);
    say(byId("score"), headline).dataset.testid = spec.goal.measure.replace("_", "-");
    say(byId("score-name"), wordsOf(model.task).counts ?? name);
    say(byId("score-basis"), basis);
    // Written together, so that the score is never from a later step than the count.
    const steps = whole(model.run.statistics.steps);
    say(byId("steps"), both(`${steps} steps`, `${steps} 步`));
    say(byId("story"), words).classList.toggle("trouble", isTrouble);

    const { finished, diverged } = model.run.statistics;
    byId("train-more").hidden = Boolean(model.playback) || !finished || diverged;
    say(byId("mend"), remedy ?? "").hidden = !remedy;
    if (score && performance.now() - announcedAt > ANNOUNCE_EVERY_MS) {
      say(
        byId("announcer"),
        both(`${name.en} ${headline}. ${words.en}`, `${name.zh} ${headline}。${words.zh}`),
      );
      announcedAt = performance.now();
    }
  };
  scheduler.every(120, render);

  const playbackTask = byId("playback-task", HTMLSelectElement);
  model.follow(["stage"], () => {
    const { playback } = model;
    fillSelect(playbackTask, playback?.facts.fitting_tasks ?? [], playback?.facts.task);
    byId("playback-task-field").hidden = playback?.source !== "file" || playbackTask.length < 2;
    const isEarlier = playback?.source === "timeline";
    const back = isEarlier ? both("Back to now", "回到现在") : both("Back to training", "回到训练");
    say(byId("back-to-run"), back).hidden = !playback;
    byId("train-from").hidden = !isEarlier;
    render();
  });
  listen(model, playbackTask);
}

/** @type {(model: Model, playbackTask: HTMLSelectElement) => void} */
function listen(model, playbackTask) {
  // Each offer goes once it is taken up, and would take the focus with it.
  byId("offers").addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) byId("play").focus({ preventScroll: true });
  });
  on("back-to-run", "click", () => model.show());
  on("playback-task", "change", () => {
    const { playback } = model;
    if (playback)
      model.show(
        new Playback(playback.player.on_task(playbackTask.value), playback.source, playback.description),
      );
  });
  on("train-from", "click", () => model.goBack(model.playback?.facts.steps ?? 0));
  on("train-more", "click", () => model.trainMore());
  on("mend", "click", () => model.recover());
}
