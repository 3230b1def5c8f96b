/** @import { Model } from "./model.js" */

/** Training waits when this many curve points lack their scores. */
const MOST_BACKLOG = { slow: 2, watch: 3, turbo: 100 };
const SLOW_STEPS_A_SECOND = 2;
/** How long one call of `step_train` should take. */
const CHUNK_MS = 0.7;

/** Works out how many steps the pace asks for, and takes them in the time that it is given. */
export class Pacer {
  #model;
  #stepsOwed = 0;
  #msAStep = 1;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
    model.addEventListener("run", () => {
      this.#msAStep = 50;
    });
  }

  /** Lets this many milliseconds pass. @param {number} elapsed */
  owe(elapsed) {
    const model = this.#model;
    // A device that cannot keep the pace goes slower; it never runs up a debt.
    if (this.#stepsOwed >= 1) this.#stepsOwed = 0;
    if (!model.isTraining || elapsed === 0) return;
    model.run.countTraining(elapsed);
    this.#stepsOwed += (elapsed / 1000) * this.#stepsASecond();
  }

  get hasStepsToTake() {
    const { isTraining, run, pace } = this.#model;
    return isTraining && this.#stepsOwed >= 1 && run.statistics.backlog <= MOST_BACKLOG[pace];
  }

  /** Takes a few of the steps that are owed, and says whether there were any. */
  train() {
    if (!this.hasStepsToTake) return false;
    const began = performance.now();
    const steps = Math.max(1, Math.floor(Math.min(this.#stepsOwed, this.#chunk())));
    this.#model.train(steps);
    this.#stepsOwed -= steps;
    // Coarse clocks often read no time at all, so the estimate falls slowly and rises at once.
    this.#msAStep = Math.max((performance.now() - began) / steps, 0.8 * this.#msAStep, 0.002);
    return true;
  }

  #stepsASecond() {
    const { pace, run, isOnOneEpisode } = this.#model;
    if (pace === "slow") return SLOW_STEPS_A_SECOND;
    if (isOnOneEpisode) return run.spec.steps_per_second;
    return pace === "watch" ? run.trainer.watch_speed() : Number.POSITIVE_INFINITY;
  }

  /** Steps cost far more once warm-up ends, so the estimate starts again there. */
  #chunk() {
    const { run, isOnOneEpisode } = this.#model;
    const warmUpLeft = Number(run.settings.start.warmup_steps) - run.statistics.steps;
    if (warmUpLeft === 0) this.#msAStep = 1;
    if (isOnOneEpisode) return 1;
    return Math.min(CHUNK_MS / this.#msAStep, warmUpLeft > 0 ? warmUpLeft : Number.POSITIVE_INFINITY);
  }
}
