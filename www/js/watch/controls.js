import { fresh_seed } from "#wasm";
import { byId, fillSelect } from "../ui/dom.js";
import { both, say } from "../ui/language.js";
import { on } from "../ui/messages.js";

/** @import { Page } from "../main.js" */
/** @import { Pace } from "../core/model.js" */
/** @import { Catalogue } from "#wasm" */

/** @type {(catalogue: Catalogue, name: unknown) => Catalogue["tasks"][number] | undefined} */
export const findTask = (catalogue, name) => catalogue.tasks.find((task) => task.name === name);

/** @param {Page} page */
export function mountControls({ model, scheduler, catalogue }) {
  const [task, preset] = [byId("task", HTMLSelectElement), byId("preset", HTMLSelectElement)];
  const seed = byId("seed", HTMLInputElement);
  model.follow(["run"], () => {
    const { start } = model.run.settings;
    fillSelect(
      task,
      catalogue.tasks.map(({ name }) => name),
      String(start.task),
    );
    fillSelect(preset, findTask(catalogue, start.task)?.presets ?? [], String(start.preset));
    seed.value = String(start.seed);
  });

  /** @param {string | number} seed */
  const restart = (seed) => model.start({ ...model.run.restartSettings, seed });
  const seedNow = () => Number(model.run.settings.start.seed);
  on("restart", "click", () => restart(seedNow()));
  on("new-seed", "click", () => restart(fresh_seed()));
  on("seed", "change", () => restart(seed.value));
  byId("setup").addEventListener("submit", (event) => event.preventDefault());
  on("task", "change", () => {
    // A preset that the user picked stays; otherwise each task brings its own default.
    const wasPicked =
      preset.selectedIndex > 0 && findTask(catalogue, task.value)?.presets.includes(preset.value);
    model.start({ task: task.value, seed: seedNow(), ...(wasPicked ? { preset: preset.value } : {}) });
  });
  on("preset", "change", () => {
    // The tutorial's preset brings its own task. Any other keeps the arm as the user built it.
    const { start } = model.run.settings;
    const kept = ["task", ...(findTask(catalogue, start.task)?.parameters ?? [])].map((key) => [
      key,
      start[key],
    ]);
    model.start({
      ...(preset.value === "tutorial" ? {} : Object.fromEntries(kept)),
      preset: preset.value,
      seed: seedNow(),
    });
  });

  const play = byId("play");
  on("play", "click", () => model.setPlaying(!model.playing));
  scheduler.everyFrame(() => say(play, model.playing ? both("Pause", "暂停") : both("Play", "播放")));
  for (const radio of byId("pace").querySelectorAll("input")) {
    radio.checked = radio.value === model.pace;
    radio.addEventListener("change", () => {
      model.pace = /** @type {Pace} */ (radio.value);
    });
  }
}
