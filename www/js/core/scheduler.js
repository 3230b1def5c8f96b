import { Pacer } from "./pacer.js";

/** @import { Measurer } from "./measurer.js" */
/** @import { Model } from "./model.js" */
/** @import { Frame } from "#wasm" */

/** Training goes on after a frame is drawn, until this long after the frame began. */
const FRAME_MS = 16.8;
/** What training has within the frame itself, however slow the device. */
const LEAST_MS = 1.5;
/** Widgets come round this many times less often while frames are late, or training could use their time. */
const THRIFT = 3;
const HIDDEN_TICK_MS = 40;
/** A longer gap means that the page was suspended, and is not made up for. */
const LONGEST_FRAME_MS = 100;
/** A page that has been still for this long dozes, and looks round once a period. */
const DOZE_AFTER_MS = 1500;
const DOZING_PERIOD_MS = 500;
const WAKING_EVENTS =
  "pointerdown pointermove pointerup keydown click input change focusin toggle scroll resize".split(" ");

/** @type {(deadline: number, slice: () => boolean) => void} */
function workUntil(deadline, slice) {
  while (slice() && performance.now() < deadline);
}

/** The one clock: shares each frame between the stage, the widgets and training. */
export class Scheduler {
  /** The stage after its latest step. @type {Frame} */
  frame;
  /** How far the picture is through that step. */
  blend = 1;
  /** By how much to stretch the time between drawings that can wait. */
  stretch = 1;
  /** @type {(() => void)[]} */
  #painters = [];
  /** @type {{period: number, due: number, work: () => void}[]} */
  #chores = [];
  /** @type {(() => boolean)[]} */
  #jobs = [];
  #pacer;
  #measurer;
  #lastTick = 0;
  #activeAt = 0;
  /** The share of recent frames that came late. */
  #lateness = 0;
  /** Ends a doze. @type {(() => void) | undefined} */
  #endDoze;

  /**
   * @param {Model} model
   * @param {Measurer} measurer
   */
  constructor(model, measurer) {
    this.model = model;
    this.frame = model.run.trainer.step_eval(0);
    this.#pacer = new Pacer(model);
    this.#measurer = measurer;
  }

  /** @param {() => void} paint */
  everyFrame(paint) {
    this.#painters.push(paint);
  }

  /**
   * Work for a visible page, about once a period. Chores take turns, so they never pile up.
   * @type {(period: number, work: () => void) => void}
   */
  every(period, work) {
    this.#chores.push({ period, due: 0, work });
  }

  /** Long work in slices. A slice says whether there is more to do. @param {() => boolean} slice */
  job(slice) {
    this.#jobs.push(slice);
  }

  /** @param {() => Worker} makeWorker */
  start(makeWorker) {
    this.#followFrames();
    this.#followVisibility(makeWorker);
    const wake = () => {
      this.#activeAt = performance.now();
      this.#endDoze?.();
    };
    for (const type of WAKING_EVENTS) addEventListener(type, wake, { capture: true, passive: true });
    for (const type of ["stage", "settings", "pace"]) this.model.addEventListener(type, wake);
  }

  #followFrames() {
    // A message sent during a frame arrives once the browser has drawn it.
    const afterDrawing = new MessageChannel();
    afterDrawing.port1.onmessage = () => this.#train(Math.min(this.#lastTick, performance.now()) + FRAME_MS);
    /** @param {number} now */
    const onFrame = (now) => {
      if (now - this.#activeAt < DOZE_AFTER_MS) requestAnimationFrame(onFrame);
      else this.#doze(() => requestAnimationFrame(onFrame));
      this.#tick(now);
      if (this.#pacer.hasStepsToTake) afterDrawing.port2.postMessage(undefined);
    };
    this.#activeAt = performance.now();
    requestAnimationFrame(onFrame);
  }

  /** @param {() => void} resume */
  #doze(resume) {
    const end = () => {
      clearTimeout(timer);
      this.#endDoze = undefined;
      resume();
    };
    const timer = setTimeout(end, DOZING_PERIOD_MS);
    this.#endDoze = end;
  }

  /**
   * A hidden tab gets no frames and few timers, but a worker's messages still arrive.
   * @param {() => Worker} makeWorker
   */
  #followVisibility(makeWorker) {
    /** @type {Worker | undefined} */
    let metronome;
    const follow = () => {
      metronome?.terminate();
      metronome = document.hidden ? makeWorker() : undefined;
      metronome?.addEventListener("message", () => metronome?.postMessage({ beatIn: this.#tickHidden() }));
      metronome?.postMessage({ beatIn: 0 });
    };
    document.addEventListener("visibilitychange", follow);
    follow();
  }

  /** @param {number} now */
  #tick(now) {
    const { model } = this;
    const elapsed = Math.min(Math.max(now - this.#lastTick, 0), LONGEST_FRAME_MS);
    this.#lastTick = now;
    this.#lateness += 0.1 * (Number(elapsed > 1.5 * FRAME_MS && model.isTraining) - this.#lateness);
    this.stretch = this.#pacer.hasStepsToTake || this.#lateness > 0.05 ? THRIFT : 1;
    this.#pacer.owe(elapsed);
    this.#train(performance.now() + LEAST_MS);
    this.#playStage(elapsed);
    for (const paint of this.#painters) paint();
    this.#doChores(now);
    const hasJobs = this.#doJobs();
    if (!hasJobs) this.#askForScores();
    if (hasJobs || model.isStageMoving || model.busy || this.#measurer.isBusy) {
      this.#activeAt = now;
      this.#endDoze?.();
    }
  }

  /** Returns how long to wait before the next. */
  #tickHidden() {
    const { model } = this;
    if (model.pace !== "turbo") return 1000;
    this.#pacer.owe(HIDDEN_TICK_MS);
    this.#train(performance.now() + HIDDEN_TICK_MS);
    this.#askForScores();
    if (this.#pacer.hasStepsToTake) return 0;
    return this.#measurer.isBusy ? HIDDEN_TICK_MS : 1000;
  }

  /** @param {number} deadline */
  #train(deadline) {
    if (performance.now() < deadline) workUntil(deadline, () => this.#pacer.train());
  }

  /** @param {number} elapsed */
  #playStage(elapsed) {
    const { model } = this;
    if (model.isStageMoving) this.blend += (elapsed / 1000) * model.shown.spec.steps_per_second;
    const steps = Math.max(0, Math.ceil(this.blend) - 1);
    this.blend -= steps;
    this.frame = model.stepStage(steps);
  }

  /** Weights that stand still get their full score. */
  #askForScores() {
    const { run, playback, isTraining } = this.model;
    if (playback) playback.begin(this.#measurer);
    else if (!isTraining) run.evaluate(this.#measurer);
    run.scoreCurve(this.#measurer);
  }

  /** Says whether any has more to do. */
  #doJobs() {
    let hasMore = false;
    workUntil(performance.now() + FRAME_MS / 2, () => {
      hasMore = this.#jobs.map((slice) => slice()).includes(true);
      return hasMore;
    });
    return hasMore;
  }

  /** @param {number} now */
  #doChores(now) {
    const due = this.#chores.filter((chore) => chore.due <= now).sort((a, b) => a.due - b.due);
    workUntil(performance.now() + 0.3, () => {
      const chore = due.shift();
      if (!chore) return false;
      const began = performance.now();
      chore.work();
      // A costly chore, such as a large critic's picture, comes round less often.
      chore.due = now + this.stretch * Math.max(chore.period, 8 * (performance.now() - began));
      return true;
    });
  }
}
