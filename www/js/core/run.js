/** @import { Measurer } from "./measurer.js" */
/** @import { CurvePoint, Player, Score, Trainer } from "#wasm" */

/** Fixed weights that are being scored over 1,000 episodes. */
export class Evaluation {
  /** @type {Score | undefined} */
  score;
  progress = 0;
  /** @type {(() => void) | undefined} */
  #cancel;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  /**
   * Asks for the score, unless that has been done.
   * @param {Measurer} measurer
   * @param {string} [conditions] Harsher than the task's own, as `key=value` pairs.
   */
  begin(measurer, conditions) {
    /** @param {{progress: number, score?: Score}} finding */
    const take = (finding) => {
      Object.assign(this, finding);
      if (finding.score && !conditions) this.player.set_score(finding.score);
    };
    this.#cancel ??= measurer.measure("score", this.player, take, conditions);
  }

  free() {
    this.#cancel?.();
    this.player.free();
  }
}

/** A run that trains for this long is saved without being asked for. */
const WORTH_KEEPING_MS = 60_000;
const FLEETING_MS = 5000;
/** Enough to keep the worker busy from one frame to the next. */
const POINTS_AT_ONCE = 4;

/** A trainer, with what the page last read from it. */
export class Run {
  /** @type {CurvePoint[]} */
  curve = [];
  /** The live weights' full score, while they are not changing. @type {Evaluation | undefined} */
  evaluation;
  /** Rises whenever the weights may have changed. */
  weightsVersion = 0;
  /** Rises whenever a saved copy goes out of date. */
  version = 0;
  #trainingMs = 0;
  #isKept = false;
  #isUnasked;
  /** How to cancel the scoring of each curve point that the worker has, by its index. @type {Map<number, () => void>} */
  #pointsOut = new Map();

  /**
   * @param {Trainer} trainer
   * @param {{isUnasked?: boolean}} origin The run that the page opens with is nobody's work yet.
   */
  constructor(trainer, { isUnasked = false } = {}) {
    this.trainer = trainer;
    this.name = trainer.name;
    this.stage = trainer.stage();
    this.spec = this.stage.spec();
    this.settings = trainer.settings();
    this.statistics = trainer.statistics();
    this.#isUnasked = isUnasked;
    this.#refresh();
  }

  /** Takes steps within the budget. @param {number} steps */
  train(steps) {
    this.#refresh(this.trainer.step_train(steps, true));
    this.#weightsChanged();
  }

  /**
   * Does anything else that moves the weights.
   * @template T
   * @param {(trainer: Trainer) => T} move
   */
  advance(move) {
    const result = this.edit(move);
    this.#weightsChanged();
    return result;
  }

  /**
   * @template T
   * @param {(trainer: Trainer) => T} change
   */
  edit(change) {
    const result = change(this.trainer);
    this.version += 1;
    this.settings = this.trainer.settings();
    this.#refresh();
    return result;
  }

  /** @param {string} name */
  rename(name) {
    this.trainer.name = name;
    this.name = name;
  }

  /** Asks for the scores of the next curve points that wait. @param {Measurer} measurer */
  scoreCurve(measurer) {
    const { points, backlog } = this.statistics;
    for (let index = points; index < points + Math.min(backlog, POINTS_AT_ONCE); index++) {
      const player = !this.#pointsOut.has(index) && this.trainer.waiting_player(index);
      if (!player) continue;
      const cancel = measurer.measure("point", player, ({ score }) => {
        if (!score) return;
        this.#pointsOut.delete(index);
        this.trainer.score_point(index, score);
        this.#refresh();
      });
      this.#pointsOut.set(index, cancel);
      player.free();
    }
  }

  /** Asks for the live weights' full score. @param {Measurer} measurer */
  evaluate(measurer) {
    this.evaluation ??= new Evaluation(this.trainer.player());
    this.evaluation.begin(measurer);
  }

  /** @param {number} milliseconds */
  countTraining(milliseconds) {
    this.#trainingMs += milliseconds;
  }

  /** Marks it as the user's own work. */
  keep() {
    this.#isKept = true;
  }

  /** Another run takes its place, so its address no longer leads back to it. */
  retire() {
    this.#isUnasked = false;
  }

  get canTrain() {
    return !this.statistics.finished && !this.statistics.diverged;
  }

  get isWorthKeeping() {
    const isResult = this.statistics.finished && this.statistics.steps > 0 && !this.#isUnasked;
    return this.#isKept || this.name !== "" || isResult || this.#trainingMs > WORTH_KEEPING_MS;
  }

  /** It was only passed through on the way to other settings. */
  get isFleeting() {
    return this.#trainingMs < FLEETING_MS && !this.isWorthKeeping;
  }

  free() {
    this.evaluation?.free();
    for (const cancel of this.#pointsOut.values()) cancel();
    this.stage.free();
    this.trainer.free();
  }

  #weightsChanged() {
    this.version += 1;
    this.weightsVersion += 1;
    this.evaluation?.free();
    this.evaluation = undefined;
  }

  #refresh(statistics = this.trainer.statistics()) {
    this.statistics = statistics;
    if (this.statistics.points > this.curve.length) this.curve.push(...this.trainer.curve(this.curve.length));
  }
}
