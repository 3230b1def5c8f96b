import { read_pairs, resolve_settings } from "#wasm";
import { byId, fillSelect, make } from "../ui/dom.js";
import { both } from "../ui/language.js";
import { findTask } from "../watch/controls.js";

/** @import { Catalogue, Change, Plan, Values } from "#wasm" */

const [FEWEST, MOST] = [2, 4];

/** Settings as `key=value` pairs. @param {Values} settings */
export function spell(settings) {
  /** @param {number | Change} item */
  const part = (item) => (typeof item === "object" ? `${item.step}:${item.key}:${item.value}` : item);
  return Object.entries(settings)
    .map(([key, value]) => `${key}=${Array.isArray(value) ? value.map(part) : value}`)
    .join(" ");
}

/** A plan's shared settings, less those that its preset gives anyway. @param {Plan} plan */
export function sharedSettings({ settings }) {
  const usual = resolve_settings(JSON.stringify({ task: settings.task, preset: settings.preset }));
  const differing = Object.entries(settings).filter(
    ([key, value]) => key !== "steps" && String(value) !== String(usual[key]),
  );
  return {
    task: String(usual.task),
    preset: String(usual.preset),
    steps: String(settings.steps ?? usual.steps),
    others: Object.fromEntries(differing),
  };
}

/** The form in which an experiment is designed. */
export class Builder {
  #task = byId("plan-task", HTMLSelectElement);
  #preset = byId("plan-preset", HTMLSelectElement);
  #steps = byId("plan-steps", HTMLInputElement);
  #seeds = byId("plan-seeds", HTMLInputElement);
  #shared = byId("plan-shared", HTMLInputElement);
  #variants = byId("variants");

  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    this.catalogue = catalogue;
    this.#task.addEventListener("change", () => this.#listPresets(this.#preset.value));
    byId("add-variant").addEventListener("click", () => this.#addVariant({ name: "", settings: {} }));
    this.show({
      settings: { steps: 10000 },
      seeds: 6,
      variants: [0.3, 1].map((noise) => ({ name: "", settings: { noise } })),
    });
  }

  /** @param {Plan} plan */
  show(plan) {
    const { task, preset, steps, others } = sharedSettings(plan);
    fillSelect(
      this.#task,
      this.catalogue.tasks.map(({ name }) => name),
      task,
    );
    this.#listPresets(preset);
    [this.#steps.value, this.#seeds.value, this.#shared.value] = [
      steps,
      String(plan.seeds ?? 10),
      spell(others),
    ];
    this.#variants.replaceChildren();
    for (const variant of plan.variants) this.#addVariant(variant);
  }

  /** @returns {Plan} */
  read() {
    const variants = [...this.#variants.children].map((row) => {
      const [name = "", pairs = ""] = [...row.querySelectorAll("input")].map((input) => input.value.trim());
      return { name, settings: read_pairs(pairs) };
    });
    const chosen = { task: this.#task.value, preset: this.#preset.value, steps: this.#steps.value };
    return { settings: { ...chosen, ...read_pairs(this.#shared.value) }, seeds: this.#seeds.value, variants };
  }

  /** @param {string} chosen */
  #listPresets(chosen) {
    fillSelect(this.#preset, findTask(this.catalogue, this.#task.value)?.presets ?? [], chosen);
  }

  /** @param {Plan["variants"][number]} variant */
  #addVariant({ name, settings }) {
    const remove = () => {
      row.remove();
      this.#limitCount();
    };
    const row = make("div", { className: "variant" }, [
      make("label", { className: "stacked" }, [
        make("span", {}, both("Name", "名称")),
        make("input", { value: name, maxLength: 60 }),
      ]),
      make("label", { className: "stacked" }, [
        make("span", {}, both("What differs", "不同之处")),
        make("input", {
          value: spell(settings),
          className: "code",
          spellcheck: false,
          autocapitalize: "off",
          placeholder: "gamma=0.95 tau=0.1",
        }),
      ]),
      make("button", { type: "button", className: "small", onclick: remove }, both("Remove", "移除")),
    ]);
    this.#variants.append(row);
    this.#limitCount();
  }

  #limitCount() {
    const count = this.#variants.childElementCount;
    byId("add-variant", HTMLButtonElement).disabled = count >= MOST;
    for (const button of this.#variants.querySelectorAll("button")) button.disabled = count <= FEWEST;
  }
}
