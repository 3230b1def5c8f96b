import { Trainer } from "#wasm";
import { Run } from "../core/run.js";
import { byId, download, make } from "../ui/dom.js";
import { whole } from "../ui/format.js";
import { both, say } from "../ui/language.js";
import { attempt, on } from "../ui/messages.js";
import { autosave } from "./autosave.js";
import * as storage from "./storage.js";

/** @import { Page } from "../main.js" */
/** @import { Model } from "../core/model.js" */
/** @import { Phrase } from "#wasm" */
/** @import { Entry } from "./storage.js" */

/** @param {Trainer} trainer */
function downloadCheckpoint(trainer) {
  const { task, seed } = trainer.settings().start;
  download(`${task}-seed${seed}-step${trainer.statistics().steps}.checkpoint.json`, trainer.checkpoint());
}

/** A saved run, under the name that the list gives it. @param {string} id */
async function open(id) {
  const { entry, checkpoint } = await storage.read(id);
  const trainer = Trainer.resume(checkpoint);
  trainer.name = entry.name;
  return { trainer, saved: { id, revision: entry.revision } };
}

/** @type {(model: Model, entry: Entry, refresh: () => Promise<void>) => HTMLElement} */
function item(model, { id, name, task, preset, seed, steps, bytes, savedAt }, refresh) {
  /** @type {(words: Phrase, action: (button: HTMLElement) => unknown) => HTMLElement} */
  const button = (words, action) => {
    const element = make("button", { type: "button", className: "small" }, words);
    element.addEventListener("click", () => attempt(() => action(element)));
    return element;
  };
  const inMemory = () => [model.run, model.previous].flatMap((run) => (run?.saved?.id === id ? [run] : []));

  /** @param {string} name */
  const rename = (name) => {
    for (const run of inMemory()) run.trainer.name = name;
    byId("run-name", HTMLInputElement).value = model.run.trainer.name;
  };

  const nameBox = make("input", { value: name, maxLength: 200, placeholder: task });
  nameBox.addEventListener("change", () =>
    attempt(() => {
      rename(nameBox.value);
      return storage.rename(id, nameBox.value);
    }),
  );
  const resume = button(both("Resume", "继续"), async () => {
    const [held] = inMemory();
    if (held) return held === model.run ? model.show() : model.adopt(held);
    const { trainer, saved } = await open(id);
    model.adopt(Object.assign(new Run(trainer), { saved, savedEdits: 0 }));
  });
  const keep = button(both("Download", "下载"), async () => {
    const { trainer } = await open(id);
    downloadCheckpoint(trainer);
    trainer.free();
  });
  const sure = both("Delete for good?", "确定永久删除？");
  const discard = button(both("Delete", "删除"), async (element) => {
    if (element.dataset.en !== sure.en) return say(element, sure);
    rename("");
    for (const run of inMemory()) Object.assign(run, { isForgotten: true, saved: undefined });
    await storage.remove(id);
    return refresh();
  });

  const [count, size] = [whole(steps), `${(bytes / 1e6).toFixed(1)} MB`];
  const [en, zh] = ["en-GB", "zh"].map((locale) =>
    new Date(savedAt).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" }),
  );
  const facts = both(
    `${task} · ${preset} · seed ${seed} · ${count} steps · ${size} · ${en}`,
    `${task} · ${preset} · 种子 ${seed} · ${count} 步 · ${size} · ${zh}`,
  );
  const label = make("label", { className: "stacked wide" }, [
    make("span", { className: "unseen" }, both("Name", "名称")),
    nameBox,
  ]);
  return make("li", { className: "row" }, [
    label,
    resume,
    keep,
    discard,
    make("p", { className: "muted" }, facts),
  ]);
}

/** @param {Page} page */
export function mountSavedRuns({ model }) {
  const [panel, list, nameBox] = [
    byId("runs", HTMLDetailsElement),
    byId("saved"),
    byId("run-name", HTMLInputElement),
  ];
  let isProtected = false;

  async function refresh() {
    if (!panel.open) return;
    const entries = await storage.list();
    list.replaceChildren(...entries.map((entry) => item(model, entry, refresh)));
    const atRisk = both(
      "This page never deletes a run, but the browser has not promised to keep them if the disk fills. Download any that matter.",
      "本页面从不删除运行，但浏览器没有承诺在磁盘空间不足时保留它们。重要的运行请下载保存。",
    );
    say(
      byId("storage-note"),
      entries.length === 0
        ? both("Nothing is saved yet.", "还没有保存任何运行。")
        : isProtected
          ? ""
          : atRisk,
    );
  }

  /** Asks the browser not to evict our storage. It may ask the user, so this waits for a reason. */
  async function protect() {
    isProtected ||= (await navigator.storage?.persist().catch(() => false)) ?? false;
  }

  let hasAsked = false;
  const saveNow = autosave(model, () => {
    if (!hasAsked) protect();
    hasAsked = true;
    // Rebuilding the list would take the focus from someone who is using it.
    if (!list.contains(document.activeElement)) refresh().catch(() => {});
  });
  panel.addEventListener(
    "toggle",
    () => panel.open && attempt(refresh, both("The browser’s storage is blocked", "浏览器存储被禁用")),
  );
  model.follow(["run"], () => {
    nameBox.value = model.run.trainer.name;
  });
  on("run-name", "change", () => {
    model.run.edit((trainer) => {
      trainer.name = nameBox.value.trim();
    });
    model.run.isForgotten = false;
    return saveNow();
  });
  on("download-checkpoint", "click", () => downloadCheckpoint(model.run.trainer));
}
