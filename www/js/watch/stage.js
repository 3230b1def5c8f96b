import { survey } from "../core/survey.js";
import { byId } from "../ui/dom.js";
import { figure, vector } from "../ui/format.js";
import { both, say } from "../ui/language.js";
import { Scene } from "../ui/scene.js";
import { wordsOf } from "../ui/tasks.js";
import { reducedMotion } from "../ui/theme.js";
import { listenToHands } from "./hands.js";

/** @import { Page } from "../main.js" */

const CAVEATS = {
  out_of_reach: both("That is out of its reach.", "这里超出了它的臂展。"),
  never_practised: both("It never practises with a goal here.", "它从未练习过这个位置的目标。"),
};
const TITLES = {
  live: both("its best effort", "它的最佳发挥"),
  file: both("loaded policy", "已加载的策略"),
  timeline: both("earlier policy", "早先的策略"),
  experiment: both("trial policy", "实验策略"),
};
const PRACTICE = both("recent practice", "最近的练习");

/** @param {Page} page */
export function mountStage(page) {
  const { model, scheduler } = page;
  const scene = new Scene("stage");
  const [caveat, freeGoal] = [byId("caveat"), byId("free-block")];
  let drawn = "";
  scheduler.everyFrame(() => {
    const [{ frame, blend }, { shown, litInput }] = [scheduler, model];
    // A still stage is left alone, so that an experiment gets the whole processor.
    const subject = `${frame.observation} ${frame.point} ${frame.object} ${frame.step} ${frame.placed} ${blend} ${litInput}`;
    if (!scene.frame(shown.spec) && subject === drawn) return;
    drawn = subject;
    // Turbo gives training the time that the trail would take.
    const isFlatOut = model.pace === "turbo" && model.isTraining;
    scene.painter.draw_stage(shown.stage, blend, !reducedMotion.matches && !isFlatOut);
    if (litInput) scene.painter.draw_input(shown.stage, litInput);
    freeGoal.toggleAttribute("hidden", !frame.placed);
    caveat.toggleAttribute("hidden", !frame.caveat);
    byId("stage-title").className = frame.object ? "series-block" : "series-accent";
    if (frame.caveat) say(caveat, CAVEATS[frame.caveat]);
  });
  model.follow(["stage"], () => {
    drawn = "";
    const { map, free } = wordsOf(model.task);
    say(byId("stage-title"), TITLES[model.playback?.source ?? "live"]);
    say(byId("map-legend"), map ?? "").hidden = !map;
    byId("reach-legend").hidden = !model.shown.spec.has_block;
    say(freeGoal, free ?? "");
  });
  listenToHands(page, scene);
  mountMap(page);
  mountPractice(page);
}

/** The success map has a canvas of its own, drawn less often than the arm. @param {Page} page */
function mountMap(page) {
  const { model, scheduler } = page;
  const measure = survey(page, "map", (shares) => model.shown.stage.set_map_shares(shares));
  const scene = new Scene("map");
  let easing = 1;
  model.follow(["stage"], () => {
    // Lamps in the floor would be hidden by it.
    scene.canvas.classList.toggle("in-front", model.task === "throw");
    easing = 1;
  });
  scheduler.every(80, () => {
    const { stage, spec } = model.shown;
    if (spec.has_block && !model.busy) measure();
    const isStale = scene.frame(spec) || easing === 1;
    const hasRings = scene.painter.draw_map(
      stage,
      reducedMotion.matches || scheduler.stretch > 1 ? 1 : easing,
      isStale,
    );
    byId("failing-legend").hidden = !hasRings;
    easing = 0.35;
  });
}

/** Practice is faint paths; when it is slow enough to follow, its arm is there too. @param {Page} page */
function mountPractice({ model, scheduler }) {
  const scene = new Scene("practice", "ghost");
  const detail = byId("practice-detail");
  let [drawnAt, drawn] = [Number.NEGATIVE_INFINITY, ""];
  model.addEventListener("run", () => {
    [drawnAt, drawn] = [Number.NEGATIVE_INFINITY, ""];
  });
  scheduler.everyFrame(() => {
    const { run, pace, playback, isOnOneEpisode } = model;
    const { steps, finished } = run.statistics;
    const [isStudied, isOver] = [pace === "slow" || isOnOneEpisode, Boolean(playback) || finished];
    for (const part of [scene.canvas, detail]) part.toggleAttribute("hidden", isOver);
    scene.canvas.classList.toggle("studied", isStudied);
    // At hundreds of steps a second, new paths in every frame would only flicker.
    const pause = isStudied ? 0 : reducedMotion.matches ? 2000 : 200 * scheduler.stretch;
    const subject = `${steps} ${isStudied}`;
    const isDue = subject !== drawn && performance.now() - drawnAt >= pause;
    if (isOver || (!scene.frame(run.spec) && !isDue)) return;
    [drawnAt, drawn] = [performance.now(), subject];
    scene.painter.draw_practice(run.trainer, isStudied);
    const step = isStudied && steps > 0 ? run.trainer.latest_step() : undefined;
    const [action, reward] = step ? [vector(step.action), figure(step.reward, 2)] : [];
    const told = both(`practice: action ${action}, reward ${reward}`, `练习：动作 ${action}，奖励 ${reward}`);
    say(detail, step ? told : PRACTICE).classList.toggle("studied", Boolean(step));
  });
}
