import { check_file_size, open_file, Trainer } from "#wasm";
import { Playback } from "../core/model.js";
import { Run } from "../core/run.js";
import { byId } from "../ui/dom.js";
import { downloadPolicy } from "../ui/downloads.js";
import { both } from "../ui/language.js";
import { attempt, notify, on } from "../ui/messages.js";

/** @import { Page } from "../main.js" */
/** @import { Model } from "../core/model.js" */

/** @type {(model: Model, file: File) => Promise<unknown>} */
function load(model, file) {
  return attempt(
    async () => {
      check_file_size(file.size);
      const opened = open_file(await file.arrayBuffer());
      if (opened instanceof Trainer) {
        model.run.keep();
        model.adopt(new Run(opened));
        return notify(
          both(
            "This checkpoint is now the run. Settings has the way back to the one you had.",
            "已从此检查点继续。可在“设置”里回到之前的运行。",
          ),
        );
      }
      const { task, fitting_tasks: fitting } = opened.facts();
      if (fitting.length === 0)
        return (await import("../share/stageless.js")).offerExports(opened, file.name);
      const description = both(
        `Playing ${file.name}, a policy for ${task}. Your own run waits, and the curve is still its own.`,
        `正在演示 ${file.name}（${task} 的策略）。你自己的运行原样保留，曲线仍属于它。`,
      );
      model.show(new Playback(opened, "file", description));
    },
    both(`Could not load ${file.name}`, `无法加载 ${file.name}`),
  );
}

/** @param {Page} page */
export function mountFiles({ model }) {
  on("download", "click", () => downloadPolicy(model.copyShown()));
  const input = byId("load", HTMLInputElement);
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (file) await load(model, file);
    // Otherwise choosing the same file again would not count as a change.
    input.value = "";
  });

  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      const file = type === "drop" && event.dataTransfer.files[0];
      if (file) load(model, file);
    });
  }
}
