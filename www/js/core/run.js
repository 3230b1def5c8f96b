/** @import { CurvePoint, Player, Score, Trainer, Values } from "#wasm" */

/** Fixed weights that are being scored over 1,000 episodes. */
export class Exam {
  /** @type {Score | undefined} */
  score;
  progress = 0;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  /** Does a slice of the work, and says whether any is left. */
  advance() {
    if (!this.score) Object.assign(this, this.player.score_slice());
    return !this.score;
  }
}

/** A run that trains for this long is saved without being asked for. */
const WORTH_KEEPING_MS = 60_000;
const FLEETING_MS = 5000;

/** A trainer, with what the page last read from it. */
export class Run {
  /** @type {CurvePoint[]} */
  curve = [];
  /** The live weights' full score, while they are not changing. @type {Exam | undefined} */
  exam;
  /** Its place in the browser's storage, once it has one. @type {{id: string, revision: string} | undefined} */
  saved;
  /** Counts whatever makes a saved copy out of date. */
  edits = 0;
  savedEdits = -1;
  trainingMs = 0;
  mustKeep = false;
  changedByHand = false;
  /** The user deleted its saved copy, and does not want another. */
  isForgotten = false;

  /** @param {Trainer} trainer */
  constructor(trainer) {
    this.trainer = trainer;
    this.stage = trainer.stage();
    this.spec = this.stage.spec();
    this.settings = trainer.settings();
    this.statistics = trainer.statistics();
    this.refresh();
  }

  /** @param {number} steps */
  train(steps) {
    this.statistics = this.trainer.step_train(steps, true);
    this.moved();
  }

  /** Call this after the trainer has taken steps. */
  moved() {
    this.edits += 1;
    this.exam?.player.free();
    this.exam = undefined;
  }

  refresh() {
    this.statistics = this.trainer.statistics();
    if (this.statistics.points > this.curve.length) this.curve.push(...this.trainer.curve(this.curve.length));
  }

  /** @param {(trainer: Trainer) => void} change */
  edit(change) {
    change(this.trainer);
    this.edits += 1;
    this.settings = this.trainer.settings();
    this.refresh();
  }

  get canTrain() {
    return !this.statistics.finished && !this.statistics.diverged;
  }

  get #isWorthKeeping() {
    const isTheUsers = this.mustKeep || this.saved || this.trainer.name || this.settings.altered;
    return Boolean(isTheUsers) || this.trainingMs > WORTH_KEEPING_MS;
  }

  get needsSaving() {
    return this.#isWorthKeeping && !this.isForgotten && this.edits !== this.savedEdits;
  }

  /** It was only passed through on the way to other settings. */
  get isFleeting() {
    return this.trainingMs < FLEETING_MS && !this.statistics.finished && !this.#isWorthKeeping;
  }

  /**
   * What a restart begins with: a link's changes are played again, the user's own apply at once.
   * @returns {Values}
   */
  get restartSettings() {
    const { start, now } = this.trainer.settings();
    return this.changedByHand ? { ...start, ...now, changes: [] } : start;
  }

  free() {
    this.exam?.player.free();
    this.stage.free();
    this.trainer.free();
  }
}
