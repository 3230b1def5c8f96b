import { Player } from "#wasm";
import { Guest } from "../core/model.js";
import { byId, download, make } from "../ui/dom.js";
import { percent } from "../ui/format.js";
import { both, language, say } from "../ui/language.js";
import { attempt, copyLink, on, showError } from "../ui/messages.js";
import { Builder, sharedSettings, spell } from "./builder.js";
import { Pool } from "./pool.js";
import { Results } from "./results.js";

/** @import { Page } from "../main.js" */
/** @import { Catalogue, Plan } from "#wasm" */

/** @param {Page} page */
export function mountExperiments(page) {
  const { model, scheduler, catalogue, link, query } = page;
  const [panel, builder, results] = [
    byId("experiments", HTMLDetailsElement),
    new Builder(catalogue),
    new Results(),
  ];
  /** @type {{pool: Pool, plan: Plan} | undefined} */
  let current;
  let shownReports = -1;

  /** @type {(plan: Plan, ready?: Catalogue["experiments"][number]) => void} */
  function start(plan, ready) {
    const pool = new Pool(plan);
    current?.pool.cancel();
    current?.pool.experiment.free();
    [current, shownReports, model.busy, panel.open] = [{ pool, plan }, -1, true, true];
    pool.start(page, (error) => {
      model.busy = false;
      if (error) showError(error, both("The experiment stopped", "实验中止了"));
    });
    const { others, ...basics } = sharedSettings(plan);
    builder.show(plan);
    results.runs.replaceChildren();
    say(byId("question"), ready?.question ?? both("Your experiment", "你的实验"));
    say(byId("look-for"), ready?.look_for ?? "");
    say(byId("shared-settings"), spell({ ...basics, ...others }));
    byId("results").hidden = false;
    render();
    byId("results").scrollIntoView({ block: "nearest" });
  }

  function render() {
    if (!current || !panel.open || shownReports === current.pool.reports) return;
    const { pool, plan } = current;
    shownReports = pool.reports;
    results.show(pool, plan);
    const [count, done] = [pool.runs.length, percent(pool.progress)];
    const ended =
      pool.progress < 1
        ? both(`Stopped at ${done}`, `已在 ${done} 处停止`)
        : both(`All ${count} runs done`, `${count} 次运行全部完成`);
    say(
      byId("experiment-state"),
      pool.isRunning ? both(`${done} of ${count} runs`, `共 ${count} 次运行，已完成 ${done}`) : ended,
    );
    byId("experiment-progress", HTMLProgressElement).value = pool.progress;
    byId("cancel").hidden = !pool.isRunning;
  }
  scheduler.every(600, render);

  for (const ready of catalogue.experiments) {
    const onclick = () => attempt(() => start(ready.plans[language], ready));
    byId("ready-made").append(make("button", { type: "button", onclick }, ready.question));
  }
  on("plan", "submit", () => start(builder.read()));
  on("cancel", "click", () => {
    current?.pool.cancel();
    model.busy = false;
  });
  on("stage-run", "click", () => {
    const [policy, words] = [
      current?.pool.policies[Number(results.runs.value)],
      results.runs.selectedOptions[0]?.dataset,
    ];
    if (!policy) return;
    model.show(
      new Guest(
        new Player(policy),
        "experiment",
        both(`From the experiment: ${words?.en}.`, `来自实验：${words?.zh}。`),
      ),
    );
    byId("stage").scrollIntoView({ block: "nearest" });
  });
  on("experiment-link", "click", () => current && copyLink(current.pool.experiment.link()));
  on(
    "table-csv",
    "click",
    () => current && download("experiment-table.csv", current.pool.experiment.table_csv()),
  );
  on(
    "bands-csv",
    "click",
    () => current && download("experiment-curves.csv", current.pool.experiment.curves_csv()),
  );
  on("bands-png", "click", async () => download("experiment.png", await results.toPng()));

  const named = query.get("experiment");
  const linked = catalogue.experiments.find(({ name }) => name === named);
  const plan = link.plan ?? linked?.plans[language];
  if (plan) start(plan, link.plan ? undefined : linked);
  else if (named !== null) {
    const names = catalogue.experiments.map(({ name }) => name).join(", ");
    say(
      byId("error"),
      both(`In the link, experiment must be one of ${names}.`, `链接中的 experiment 必须是 ${names} 之一。`),
    );
  }
}
