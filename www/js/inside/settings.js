import { byId, make } from "../ui/dom.js";
import { Field } from "../ui/field.js";
import { both } from "../ui/language.js";
import { attempt, on } from "../ui/messages.js";
import { findTask } from "../watch/controls.js";
import { followRun, line } from "../watch/curves.js";

/** @import { Page } from "../main.js" */
/** @import { Phrase, Setting, Values } from "#wasm" */

/** @param {Page} page */
export function mountSettings(page) {
  const { model, scheduler, catalogue } = page;
  followRun(page, "loss-chart", (run) => ({
    lines: [line(run, "accent", (point) => point.critic_loss)],
    fromZero: true,
  }));
  followRun(page, "q-chart", (run) => ({ lines: [line(run, "accent", (point) => point.mean_q)] }));
  followRun(page, "saturation-chart", (run) => ({
    lines: [line(run, "accent", (point) => point.saturation)],
    isShare: true,
  }));

  const panel = byId("settings", HTMLDetailsElement);
  const live = catalogue.groups
    .flatMap(({ settings }) => settings.filter(({ live }) => live))
    .map((setting) => new Field(setting));
  byId("live-settings").append(...live.map(({ element }) => element));
  for (const field of live) {
    field.control.addEventListener("change", async () => {
      field.control.ariaInvalid = String(!(await attempt(() => model.change(field.key, field.value))));
    });
  }

  /** @type {Field[]} */
  let fixed = [];
  /** @param {{title: Phrase, settings: Setting[]}} group */
  function section({ title, settings }) {
    // The seed has its own box, under the stage.
    const fields = settings
      .filter(({ live, key }) => !live && key !== "seed")
      .map((setting) => new Field(setting));
    fixed.push(...fields);
    const body = make(
      "div",
      { className: "fields" },
      fields.map(({ element }) => element),
    );
    return make("details", { className: "group", hidden: fields.length === 0 }, [
      make("summary", {}, title),
      body,
    ]);
  }

  // The form is built when it is first looked at, and again for another task.
  let [builtTask, isStale, dueChanges] = ["", true, 0];
  /** @type {Values} */
  let shown = {};
  function render() {
    const { run } = model;
    const due = run.settings.changes.filter(({ step }) => step <= run.statistics.steps).length;
    if (!panel.open || (!isStale && due === dueChanges)) return;
    const { start, now } = run.trainer.settings();
    if (builtTask !== start.task) {
      [builtTask, fixed] = [String(start.task), []];
      const own = {
        title: both("This task", "当前任务"),
        settings: findTask(catalogue, builtTask)?.settings ?? [],
      };
      byId("setting-groups").replaceChildren(...[own, ...catalogue.groups].map(section));
    }
    // Writing to the other fields would wipe out what is being typed in them.
    const changed = live.filter(({ key }) => now[key] !== shown[key]);
    for (const field of isStale ? [...live, ...fixed] : changed) field.show(now[field.key]);
    byId("previous-run").hidden = !model.previous;
    [isStale, dueChanges, shown] = [false, due, now];
  }
  model.addEventListener("run", () => {
    isStale = true;
    render();
  });
  model.addEventListener("settings", () => {
    dueChanges = -1;
  });
  panel.addEventListener("toggle", render);
  scheduler.every(300, render);

  on("new-run-settings", "submit", () => {
    const { start, now } = model.run.trainer.settings();
    const typed = Object.fromEntries(fixed.map((field) => [field.key, field.value]));
    model.run.mustKeep = true;
    model.start({ ...start, ...now, ...typed, changes: [] });
  });
  on("previous-run", "click", () => model.previous && model.adopt(model.previous));
}
