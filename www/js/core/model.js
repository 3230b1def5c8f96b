import { Trainer } from "#wasm";
import { resolve } from "./catalogue.js";
import { refusal } from "./refusal.js";
import { Evaluation, Run } from "./run.js";

/** @import { Phrase, Player, Stage, Values } from "#wasm" */
/** @typedef {"slow" | "watch" | "turbo"} Pace */

/** Fixed weights that have the stage in place of the live ones: from a file, the timeline or an experiment. */
export class Playback extends Evaluation {
  /**
   * @param {Player} player
   * @param {"file" | "timeline" | "experiment"} source
   * @param {Phrase} description
   */
  constructor(player, source, description) {
    super(player);
    this.source = source;
    this.description = description;
    this.stage = player.stage();
    this.spec = this.stage.spec();
    this.facts = player.facts();
  }
}

const DIVERGED = {
  en: "The run has diverged, so it cannot train. Mend it with the button on the stage, or restart.",
  zh: "运行已发散，无法训练。请用舞台上的按钮修复，或者重来。",
};
const BUSY = {
  en: "An experiment has the processor. Wait for it, or cancel it.",
  zh: "实验正在占用处理器。请等它结束，或取消它。",
};

/**
 * What the page is doing. It touches no DOM, and changes only through its methods.
 *
 * Events: `run` (another run), `stage` (another policy on the stage), `settings` (this run's
 * changed), `pace`, and `retire` (this run is about to be replaced).
 */
export class Model extends EventTarget {
  #run;
  /** @type {Run | undefined} */
  #previous;
  /** Each other task's latest run, as it was left. @type {Map<unknown, Run>} */
  #waiting = new Map();
  /** @type {Playback | undefined} */
  #playback;
  /** @type {string | undefined} */
  #litInput;
  #pace;
  #playing;
  #wasPlaying = true;
  #busy = false;
  /** @type {number | undefined} */
  #lastEpisode;
  /** The stage plays this many more steps even while paused, to answer a visitor's touch. */
  #stepsOfGrace = 0;

  /**
   * @param {Values} settings
   * @param {{pace: Pace, playing: boolean}} opening
   */
  constructor(settings, { pace, playing }) {
    super();
    this.#run = new Run(new Trainer(JSON.stringify(settings)), { isUnasked: true });
    this.#pace = pace;
    this.#playing = playing;
  }

  get run() {
    return this.#run;
  }

  get previous() {
    return this.#previous;
  }

  /** Every run in memory. */
  get held() {
    return [...new Set([this.#run, this.#previous ?? this.#run, ...this.#waiting.values()])];
  }

  /** The run that `visit` would come to. @param {string} task */
  runOf(task) {
    return this.#run.settings.start.task === task ? this.#run : this.#waiting.get(task);
  }

  get playback() {
    return this.#playback;
  }

  /** Whatever has the stage. */
  get shown() {
    return this.#playback ?? this.#run;
  }

  /** The name of the task on the stage. */
  get task() {
    return this.#playback?.facts.task ?? String(this.#run.settings.start.task);
  }

  /** The group of inputs that is lit on the stage. */
  get litInput() {
    return this.#litInput;
  }

  /** @param {string} [group] */
  lightInput(group) {
    this.#litInput = group;
  }

  get pace() {
    return this.#pace;
  }

  /** An experiment has the processor. */
  get busy() {
    return this.#busy;
  }

  /** The stage moves, and the run trains if it has the stage and steps left. */
  get playing() {
    return this.#playing && (Boolean(this.#playback) || !this.#obstacle);
  }

  get isTraining() {
    return this.playing && !this.#playback && this.#run.canTrain;
  }

  get isStageMoving() {
    return this.playing || this.#stepsOfGrace > 0;
  }

  /** Training pauses when this episode ends. */
  get isOnOneEpisode() {
    return this.#lastEpisode !== undefined;
  }

  /** Why the run cannot take a step, whatever its budget. */
  get #obstacle() {
    return this.#run.statistics.diverged ? DIVERGED : this.#busy ? BUSY : undefined;
  }

  /**
   * Calls `listener` now, and after each of these events.
   * @param {string[]} types
   * @param {() => void} listener
   */
  follow(types, listener) {
    for (const type of types) this.addEventListener(type, listener);
    listener();
  }

  /** Starts a new run. Bad settings throw and change nothing. @param {Values} settings */
  start(settings) {
    this.adopt(new Run(new Trainer(JSON.stringify(settings))));
  }

  /** @param {string | number} seed */
  restart(seed = Number(this.#run.settings.start.seed)) {
    this.start({ ...this.#run.trainer.restart_settings(), seed });
  }

  /** Starts a run with another task or preset. @param {Values} choice */
  switchTo(choice) {
    this.start(this.#run.trainer.settings_with(JSON.stringify(choice)));
  }

  /** Starts again from the preset as it comes, with the same arm. */
  reset() {
    const { task, preset } = this.#run.settings.start;
    this.switchTo({ preset: String(preset), inputs: resolve({ task, preset }).inputs ?? [] });
  }

  /** Goes back to a task's run, or starts its first. @param {string} task */
  visit(task) {
    const run = this.runOf(task);
    if (run === this.#run) this.show();
    else if (run) this.adopt(run);
    else this.start({ task, seed: Number(this.#run.settings.start.seed) });
  }

  /** Makes `run` the present one; the last that was not fleeting stays at hand. @param {Run} run */
  adopt(run) {
    const [leaving, held] = [this.#run, this.held];
    leaving.retire();
    this.#emit("retire");
    const older = this.#previous === run ? undefined : this.#previous;
    const keepsOlder = older && !older.isFleeting && leaving.isFleeting;
    [this.#previous, this.#run] = [keepsOlder ? older : leaving, run];
    this.#waiting.set(leaving.settings.start.task, leaving).delete(run.settings.start.task);
    for (const dropped of held.filter((run) => !this.held.includes(run))) dropped.free();
    this.#dropPlayback();
    this.#setPlaying(true);
    this.#emit("run", "settings", "stage");
  }

  /** Throws the reason if nothing can move. */
  play() {
    if (!this.#playback) this.#ensureTrainable();
    this.#setPlaying(true);
  }

  pause() {
    this.#setPlaying(false);
  }

  /** Gives the run the stage, and holds it still for steps taken by hand. Throws if it can take none. */
  holdRun() {
    this.#ensureTrainable();
    this.show();
    this.pause();
  }

  playOneEpisode() {
    this.holdRun();
    const { statistics, settings } = this.#run;
    if (statistics.finished) this.#extend(Number(settings.start.episode_steps));
    this.#setPlaying(true);
    this.#lastEpisode = statistics.episodes + 1;
  }

  /** Trains on for as long again as the preset does. */
  trainMore() {
    const { task, preset } = this.#run.settings.start;
    this.#extend(Number(resolve({ task, preset }).steps));
    this.#setPlaying(true);
  }

  /** @param {Pace} pace */
  setPace(pace) {
    this.#pace = pace;
    this.#emit("pace");
  }

  /** @param {boolean} busy */
  setBusy(busy) {
    this.#busy = busy;
  }

  /** Gives the stage to other weights, or back to the run, which waits meanwhile. @param {Playback} [playback] */
  show(playback) {
    if (!playback && !this.#playback) return;
    if (!this.#playback) this.#wasPlaying = this.#playing;
    (playback ?? this.#run).stage.continue_from(this.shown.stage);
    this.#dropPlayback();
    this.#playback = playback;
    this.#setPlaying(playback ? true : this.#wasPlaying);
    this.#emit("stage");
  }

  /** @type {(key: string, value: string | number) => void} */
  change(key, value) {
    this.#run.edit((trainer) => trainer.change(key, value));
    this.#alteredByHand();
  }

  /** Brings back good weights and their settings, and trains on. */
  recover() {
    this.#trainOnFrom((trainer) => trainer.recover());
  }

  /** Trains on from a moment of the timeline. @param {number} step */
  goBack(step) {
    this.#trainOnFrom((trainer) => trainer.go_back(step));
  }

  /** Disturbs the stage, which then answers even if it is paused. @param {(stage: Stage) => void} disturb */
  touch(disturb) {
    disturb(this.shown.stage);
    this.#stepsOfGrace = this.shown.spec.time_limit;
  }

  /** @param {number} steps */
  train(steps) {
    this.#run.train(steps);
    const { diverged, episodes } = this.#run.statistics;
    if (diverged || episodes >= (this.#lastEpisode ?? Number.POSITIVE_INFINITY)) this.pause();
  }

  /** Plays noise-free steps, and returns the state to draw. @param {number} steps */
  stepStage(steps) {
    this.#stepsOfGrace = Math.max(0, this.#stepsOfGrace - steps);
    return (this.#playback?.player ?? this.#run.trainer).step_eval(steps);
  }

  /** A copy of the weights on the stage, which the caller frees. */
  copyShown() {
    const scored = this.#playback ?? this.#run.evaluation;
    return scored ? scored.player.on_task(scored.player.task) : this.#run.trainer.player();
  }

  #ensureTrainable() {
    if (this.#obstacle) throw refusal(this.#obstacle);
  }

  /** Raises the budget by this many steps beyond those taken. @param {number} steps */
  #extend(steps) {
    this.#run.edit((trainer) => trainer.set_budget(this.#run.statistics.steps + steps));
    this.#alteredByHand();
  }

  /** @param {(trainer: Trainer) => void} restore */
  #trainOnFrom(restore) {
    this.#run.advance(restore);
    this.show();
    if (this.#run.statistics.finished) this.trainMore();
    this.#setPlaying(true);
    this.#alteredByHand();
  }

  #alteredByHand() {
    this.#run.keep();
    this.#emit("settings");
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    this.#lastEpisode = undefined;
    this.#stepsOfGrace = 0;
  }

  #dropPlayback() {
    this.#playback?.stage.free();
    this.#playback?.free();
    this.#playback = undefined;
  }

  /** @param {string[]} types */
  #emit(...types) {
    for (const type of types) this.dispatchEvent(new Event(type));
  }
}
