import { findTask } from "../core/catalogue.js";
import { byId, isShown, make } from "../ui/dom.js";
import { signed } from "../ui/format.js";
import { gauge } from "../ui/gauge.js";
import { both, say } from "../ui/language.js";
import { attempt } from "../ui/messages.js";
import { reducedMotion } from "../ui/theme.js";
import { Network } from "./network.js";

/** @import { Page } from "../main.js" */
/** @import { Phrase } from "#wasm" */

/** A row for each group of inputs that the task offers. Switching one starts a new run. @param {Page} page */
function senseRows({ model, catalogue }) {
  const chosen = model.shown.spec.input_groups;
  const offered = findTask(catalogue, model.task)?.inputs ?? [];
  /** @type {(name: string, box: HTMLInputElement) => Promise<void>} */
  async function toggle(name, box) {
    const isWanted = (/** @type {string} */ group) =>
      group === name ? box.checked : chosen.some((used) => used.name === group);
    const inputs = offered.map((group) => group.name).filter(isWanted);
    byId("unused", HTMLDetailsElement).open = true;
    if (await attempt(() => model.start({ ...model.run.trainer.restart_settings(), inputs })))
      byId(box.id).focus();
    else box.checked = !box.checked;
  }
  return (offered.length > 0 ? offered : chosen).map(({ name, label }) => {
    const size = chosen.find((group) => group.name === name)?.size ?? 0;
    const gauges = Array.from({ length: size }, gauge);
    const box = make("input", {
      type: "checkbox",
      id: `input-${name}`,
      checked: size > 0,
      onchange: () => toggle(name, box),
    });
    box.disabled = offered.length === 0 || Boolean(model.playback);
    const bars = make(
      "span",
      { className: "gauges" },
      gauges.map(({ element }) => element),
    );
    const element = make("label", {}, [box, make("span", {}, label), bars]);
    for (const type of ["pointerenter", "focusin"])
      element.addEventListener(type, () => model.lightInput(name));
    for (const type of ["pointerleave", "focusout"]) element.addEventListener(type, () => model.lightInput());
    return { name, element, gauges };
  });
}

/** @param {Phrase} label */
function actionRow(label) {
  const [bar, value] = [gauge(), make("small")];
  return { bar, value, element: make("div", {}, [make("span", {}, label), bar.element, value]) };
}

/** What the agent sees, its actor, and what it does. @param {Page} page */
export function mountLoop(page) {
  const { model, scheduler } = page;
  const network = new Network("network");
  /** One for each input, in the observation's order. @type {{row: HTMLElement, bar: ReturnType<typeof gauge>}[]} */
  let inputs = [];
  /** @type {ReturnType<typeof actionRow>[]} */
  let actions = [];
  let [drawn, drawnAt] = ["", 0];

  model.follow(["stage"], () => {
    const [{ spec, stage }, senses] = [model.shown, senseRows(page)];
    inputs = spec.input_groups.flatMap(({ name }) =>
      senses
        .filter((sense) => sense.name === name)
        .flatMap(({ element, gauges }) => gauges.map((bar) => ({ row: element, bar }))),
    );
    actions = spec.action_labels.map(actionRow);
    model.lightInput();
    /** @param {HTMLElement} row */
    const isSeen = (row) =>
      inputs.some((input, index) => input.row === row && spec.observation.scale[index] !== 0);
    const rows = senses.map(({ element }) => element);
    byId("senses").replaceChildren(...rows.filter(isSeen));
    byId("unused-senses").replaceChildren(...rows.filter((row) => !isSeen(row)));
    byId("unused").hidden = rows.every(isSeen);
    for (const { row } of inputs.filter(({ row }) => !isSeen(row))) {
      const words = both("given, but multiplied by 0", "有输入，但被乘以 0");
      say(/** @type {HTMLElement} */ (row.lastChild), words);
    }
    byId("actions").replaceChildren(...actions.map(({ element }) => element));
    const units = stage.activity().layers.slice(1, -1).flat().length;
    say(byId("network-name"), both(`its actor: ${units} neurons, live`, `Actor：${units} 个神经元，实时`));
    [drawn, drawnAt] = ["", Number.NEGATIVE_INFINITY];
  });

  scheduler.every(60, () => {
    const subject = `${scheduler.frame.observation} ${model.run.weightsVersion}`;
    const isDue = subject !== drawn && (!reducedMotion.matches || performance.now() - drawnAt > 1000);
    if (!isShown(network.canvas) || (!network.fit() && !isDue)) return;
    [drawn, drawnAt] = [subject, performance.now()];
    const activity = model.shown.stage.activity();
    /** @param {HTMLElement} row */
    const middle = (row) => row.offsetTop + row.offsetHeight / 2 - network.canvas.offsetTop;
    network.draw(
      activity,
      inputs.map(({ row }) => (row.parentElement === byId("senses") ? middle(row) : Number.NaN)),
      actions.map(({ element }) => middle(element)),
    );
    for (const [index, { bar }] of inputs.entries())
      bar.show(Math.tanh(0.7 * (activity.layers[0]?.[index] ?? 0)));
    for (const [index, { bar, value }] of actions.entries()) {
      const action = activity.layers.at(-1)?.[index] ?? 0;
      const isClaw = model.shown.spec.action.names[index] === "claw";
      bar.show(action);
      say(value, !isClaw ? signed(action, 2) : action > 0 ? both("closed", "夹紧") : both("open", "张开"));
    }
  });
}
