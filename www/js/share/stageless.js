import { button } from "../ui/buttons.js";
import { make } from "../ui/dom.js";
import { download } from "../ui/downloads.js";
import { both } from "../ui/language.js";

/** @import { Player } from "#wasm" */

/**
 * A policy for someone else's environment cannot be played here, only exported.
 * @param {Player} player It is freed when the offer is closed.
 * @param {string} name Its file's.
 */
export function offerExports(player, name) {
  const stem = name.replace(/\.json$/i, "");
  /** @type {HTMLDialogElement} */
  const dialog = make("dialog", { className: "flow" }, [
    make(
      "h2",
      { id: "stageless-title" },
      both("This page has no stage for that policy", "本页面没有适合这个策略的舞台"),
    ),
    make(
      "p",
      {},
      both(
        `${name} was trained in an environment of its maker’s own, so it cannot be played or scored here. You can export it: both formats take raw observations and give real actions.`,
        `${name} 是在其作者自己的环境中训练的，因此无法在这里演示或评分。你可以导出它：两种格式都接收原始观测、给出真实动作。`,
      ),
    ),
    make("div", { className: "row" }, [
      button(both("Export ONNX", "导出 ONNX"), () => download(`${stem}.onnx`, player.onnx())),
      button(both("Export C header", "导出 C 头文件"), () => download(`${stem}.h`, player.c_header())),
      make("a", { href: "run_policy.py", download: "" }, both("Run it in NumPy", "用 NumPy 运行")),
      button(both("Close", "关闭"), () => dialog.close()),
    ]),
  ]);
  dialog.setAttribute("aria-labelledby", "stageless-title");
  dialog.addEventListener("close", () => {
    dialog.remove();
    player.free();
  });
  document.body.append(dialog);
  dialog.showModal();
}
