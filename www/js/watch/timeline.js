import { byId } from "../ui/dom.js";
import { both, inBoth, language, say } from "../ui/language.js";
import { attempt, on } from "../ui/messages.js";
import { caption, showMoment, shownStep } from "./moments.js";
import { drawCurves, drawMarks, heightAt, lastStepOf, marksOf } from "./track.js";

/** @import { Page } from "../main.js" */
/** @import { Model } from "../core/model.js" */

/** @type {(steps: number[], step: number) => number | undefined} */
const nearest = (steps, step) => steps.toSorted((a, b) => Math.abs(a - step) - Math.abs(b - step))[0];

/** The curve is a scrubber: it plays the policy of any earlier moment. @param {Page} page */
export function mountTimeline({ model, scheduler }) {
  const [track, scrubber] = [byId("score-chart"), byId("scrubber", HTMLInputElement)];
  let [drawn, width] = ["", 0];
  new ResizeObserver(() => {
    width = track.clientWidth;
  }).observe(track);

  function render() {
    const { run, previous } = model;
    const [step, { steps: trained }] = [shownStep(model), run.statistics];
    const subject = `${run.version} ${run.curve.length} ${step} ${width}`;
    if (subject === drawn) return;
    drawn = subject;
    track.style.setProperty("--x", String((step ?? trained) / lastStepOf(run)));
    track.style.setProperty("--y", String(heightAt(run, step ?? trained)));
    byId("steps").style.setProperty("--x", String(trained / lastStepOf(run)));
    const isComparable = previous?.settings.start.task === run.settings.start.task && previous?.curve[2];
    drawCurves(run, isComparable ? previous : undefined);
    drawMarks(run);

    // The slider's last place is the live policy.
    const { steps } = run.trainer.timeline();
    scrubber.max = String(steps.length);
    scrubber.value = String(step === undefined ? steps.length : steps.findLastIndex((kept) => kept <= step));
    const words = step === undefined ? both("now", "现在") : caption(run, step);
    scrubber.ariaValueText = words[language];
  }
  scheduler.every(200, render);
  model.follow(["stage", "settings"], () => {
    drawn = "";
    render();
  });

  on("scrubber", "input", () => {
    const isLive = scrubber.value === scrubber.max;
    showMoment(model, isLive ? undefined : model.run.trainer.timeline().steps[scrubber.valueAsNumber]);
  });
  listen(model, track);
}

/** Pointing reads a value out, and pressing goes to that moment. @type {(model: Model, track: HTMLElement) => void} */
function listen(model, track) {
  const readout = byId("readout");
  /** @param {PointerEvent} event */
  function follow({ clientX, pointerId }) {
    const [{ left, width }, { run }] = [track.getBoundingClientRect(), model];
    const [lastStep, trained] = [lastStepOf(run), run.statistics.steps];
    const pointed = ((clientX - left) / width) * lastStep;
    const kept = run.trainer.timeline().steps;
    const isScrubbing = track.hasPointerCapture(pointerId);
    const step = nearest(isScrubbing ? kept : run.curve.map(({ step }) => step), pointed) ?? 0;
    if (isScrubbing)
      attempt(() =>
        showMoment(model, pointed >= trained - 0.01 * lastStep ? undefined : nearest(kept, pointed)),
      );
    const marks = marksOf(run).filter((mark) => Math.abs(mark.step - pointed) < (8 * lastStep) / width);
    const parts = [caption(run, step), ...marks.map(({ label }) => label)];
    say(
      readout,
      inBoth((code) => parts.map((part) => part[code]).join(" · ")),
    ).hidden = false;
    readout.style.setProperty("--x", String(step / lastStep));
  }
  track.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    track.setPointerCapture(event.pointerId);
    follow(event);
  });
  track.addEventListener("pointermove", follow);
  track.addEventListener("pointerleave", () => {
    readout.hidden = true;
  });
}
