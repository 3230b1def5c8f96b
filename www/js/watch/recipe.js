import { fresh_seed } from "#wasm";
import { findTask } from "../core/catalogue.js";
import { byId, fillSelect } from "../ui/dom.js";
import { methodName } from "../ui/format.js";
import { both, say } from "../ui/language.js";
import { on } from "../ui/messages.js";

/** @import { Page } from "../main.js" */

/** The method's name, the preset and the seed. @param {Page} page */
export function mountRecipe({ model, catalogue }) {
  const [preset, seed] = [byId("preset", HTMLSelectElement), byId("seed", HTMLInputElement)];
  model.follow(["run"], () => {
    const { start } = model.run.settings;
    fillSelect(preset, findTask(catalogue, start.task)?.presets ?? [], String(start.preset));
    seed.value = String(start.seed);
  });
  model.follow(["stage", "settings"], () => {
    const extras = model.playback ? model.playback.facts.extras : model.run.settings.extras;
    say(byId("method"), extras ? methodName(extras) : both("Trained elsewhere", "在别处训练"));
    byId("reset").hidden = !model.run.settings.altered;
  });

  on("reset", "click", () => {
    model.reset();
    preset.focus({ preventScroll: true });
  });
  on("new-seed", "click", () => model.restart(fresh_seed()));
  on("seed", "change", () => {
    try {
      model.restart(seed.value);
    } finally {
      seed.value = String(model.run.settings.start.seed);
    }
  });
  byId("setup").addEventListener("submit", (event) => event.preventDefault());
  on("preset", "change", () => model.switchTo({ preset: preset.value }));
}
