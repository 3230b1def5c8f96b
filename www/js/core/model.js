import { Trainer } from "#wasm";
import { Exam, Run } from "./run.js";

/** @import { Phrase, Player, Values } from "#wasm" */
/** @typedef {"slow" | "watch" | "turbo"} Pace */

/** A policy that has the stage in place of the live one: from a file, the timeline or an experiment. */
export class Guest extends Exam {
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

/**
 * What the page is doing. It touches no DOM.
 *
 * Events: `run` (another run), `stage` (another policy on the stage), `settings` (this run's
 * changed), and `retire` (this run is about to be replaced).
 */
export class Model extends EventTarget {
  /** @type {Run | undefined} */
  previous;
  /** @type {Guest | undefined} */
  guest;
  /** @type {Pace} */
  pace = "watch";
  playing = true;
  /** An experiment has the processor. */
  busy = false;
  /** Training pauses when this many episodes have ended. @type {number | undefined} */
  lastEpisode;
  /** The stage plays this many more steps even while paused, to answer a visitor's touch. */
  stepsOfGrace = 0;
  #wasPlaying = true;

  /** @param {Values} settings */
  constructor(settings) {
    super();
    this.run = new Run(new Trainer(JSON.stringify(settings)));
  }

  /** Whatever has the stage. */
  get shown() {
    return this.guest ?? this.run;
  }

  get isTraining() {
    return this.playing && !this.guest && !this.busy && this.run.canTrain;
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

  /** Makes `run` the present one; the last that was not fleeting stays at hand. @param {Run} run */
  adopt(run) {
    this.#emit("retire");
    const older = this.previous === run ? undefined : this.previous;
    const keepsOlder = older && !older.isFleeting && this.run.isFleeting;
    (keepsOlder ? this.run : older)?.free();
    [this.previous, this.run] = [keepsOlder ? older : this.run, run];
    this.#dropGuest();
    this.setPlaying(true);
    this.#emit("run", "settings", "stage");
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.playing = playing;
    this.lastEpisode = undefined;
    this.stepsOfGrace = 0;
  }

  /** Gives the stage to a guest, or back to the run, which waits meanwhile. @param {Guest} [guest] */
  show(guest) {
    if (!guest && !this.guest) return;
    if (!this.guest) this.#wasPlaying = this.playing;
    (guest ?? this.run).stage.continue_from(this.shown.stage);
    this.#dropGuest();
    this.guest = guest;
    this.setPlaying(guest ? true : this.#wasPlaying);
    this.#emit("stage");
  }

  /** @type {(key: string, value: string | number) => void} */
  change(key, value) {
    this.run.edit((trainer) => trainer.change(key, value));
    this.run.changedByHand = true;
    this.#emit("settings");
  }

  /** Raises the budget by this many steps beyond those taken. @param {number} steps */
  extend(steps) {
    this.run.edit((trainer) => trainer.set_budget(this.run.statistics.steps + steps));
    this.#emit("settings");
  }

  /** A copy of the weights on the stage, which the caller frees. */
  copyShown() {
    const exam = this.guest ?? this.run.exam;
    return exam ? exam.player.on_task(exam.player.facts().task) : this.run.trainer.player();
  }

  #dropGuest() {
    this.guest?.stage.free();
    this.guest?.player.free();
    this.guest = undefined;
  }

  /** @param {string[]} types */
  #emit(...types) {
    for (const type of types) this.dispatchEvent(new Event(type));
  }
}
