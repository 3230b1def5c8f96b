import { byId, make } from "../ui/dom.js";
import { whole } from "../ui/format.js";
import { both, say } from "../ui/language.js";
import { on } from "../ui/messages.js";
import { Surface } from "../ui/surface.js";
import { drawDiagram } from "./diagram.js";
import { STEPS } from "./nine-steps.js";

/** @import { Page } from "../main.js" */
/** @import { UpdateRecord } from "#wasm" */

const SAMPLING = 3;
const INVITATION = both(
  "This pauses the run and fills in the numbers of one real update.",
  "这会暂停运行，并填入一次真实更新的数字。",
);

/** @param {Page} page */
export function mountSlowMotion({ model, scheduler }) {
  const panel = byId("update", HTMLDetailsElement);
  const light = drawDiagram(byId("diagram", SVGSVGElement));
  const buttons = STEPS.map((_, index) =>
    make("button", { type: "button", onclick: () => go(index) }, String(index + 1)),
  );
  byId("stage-choice").append(...buttons);
  /** @type {UpdateRecord | undefined} */
  let record;
  let [shown, isWanted] = [0, false];

  /** @param {number} index */
  function go(index) {
    shown = (index + STEPS.length) % STEPS.length;
    const step = STEPS[shown];
    if (!step) return;
    light(shown + 1);
    for (const [index, button] of buttons.entries()) button.ariaPressed = String(index === shown);
    byId("stage-text").replaceChildren(
      make("h3", {}, both(`${shown + 1}. ${step.title.en}`, `${shown + 1}. ${step.title.zh}`)),
      make("p", {}, step.words),
      make("p", { className: "formula code" }, step.formula),
      ...(record ? [make("p", { className: "formula code" }, step.numbers(record))] : []),
    );
    byId("sample-pictures").hidden = shown !== SAMPLING || !record?.altered;
    const taken = whole(record?.step ?? 0);
    say(
      byId("record-note"),
      record ? both(`These are the numbers of step ${taken}.`, `以下是第 ${taken} 步的数字。`) : INVITATION,
    );
  }

  model.follow(["run"], () => {
    [record, isWanted] = [undefined, false];
    go(0);
  });
  on("stage-back", "click", () => go(shown - 1));
  on("stage-next", "click", () => go(shown + 1));
  on("record", "click", () => {
    model.show();
    model.setPlaying(false);
    isWanted = true;
  });

  // Warm-up may come first, and may be long, so the way to the update is taken in slices.
  scheduler.job(() => {
    const { run } = model;
    isWanted &&= !model.playing;
    if (!isWanted) return false;
    const ahead = run.trainer.steps_before_full_update();
    const isWarmingUp = run.statistics.steps < Number(run.settings.start.warmup_steps);
    isWanted = ahead > 0 && !run.statistics.diverged;
    if (isWanted)
      run.trainer.step_train(
        isWarmingUp ? Math.min(Number(run.settings.start.warmup_steps) - run.statistics.steps, 50) : 1,
      );
    else record = run.trainer.record_update();
    run.moved();
    run.refresh();
    if (!isWanted) go(0);
    return isWanted;
  });

  const pictures = /** @type {const} */ ([
    ["sample-stored", "sampled"],
    ["sample-altered", "altered"],
  ]).map(([id, part]) => {
    const surface = new Surface(id);
    return { surface, painter: surface.painter("practice"), part };
  });
  scheduler.every(100, () => {
    if (!panel.open || shown !== SAMPLING || !record?.altered) return;
    for (const { surface, painter, part } of pictures) {
      surface.fit();
      painter.draw_state(model.run.trainer, record[part]?.state ?? []);
    }
  });
}
