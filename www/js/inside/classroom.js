import { byId, download } from "../ui/dom.js";
import { both } from "../ui/language.js";
import { copyLink, notify, on } from "../ui/messages.js";

/** @import { Page } from "../main.js" */

/** The commas in a count, as the page writes it. */
const THOUSANDS = /,(?=\d{3}\b)/g;

/** @param {Page} page */
export function mountClassroom({ model }) {
  on("one-episode", "click", () => {
    const { run } = model;
    if (run.statistics.diverged)
      return notify(both("The run has diverged: change a setting first.", "运行已发散：请先修改设置。"));
    model.show();
    if (run.statistics.finished) model.extend(Number(run.settings.start.episode_steps));
    model.setPlaying(true);
    model.lastEpisode = run.statistics.episodes + 1;
  });

  on("curve-csv", "click", () => {
    const { trainer, settings } = model.run;
    download(`${settings.start.task}-seed${settings.start.seed}-curves.csv`, trainer.curve_csv());
  });

  on("copy-link", "click", () => {
    const stop = byId("link-stop", HTMLInputElement).value.trim().replace(THOUSANDS, "");
    const parts = [model.run.trainer.link(stop || undefined), `pace=${model.pace}`];
    const ticked = ["paused", "embed"].filter((key) => byId(`link-${key}`, HTMLInputElement).checked);
    return copyLink([...parts, ...ticked.map((key) => `${key}=1`)].join("&"));
  });
}
