import { Player, read_link } from "#wasm";
import { Playback } from "../core/model.js";
import { Pool } from "../core/pool.js";
import { editAddress } from "../keep/address.js";
import { KeptExperiments } from "../keep/experiments.js";
import { button, deleteButton } from "../ui/buttons.js";
import { byId, furnish, make } from "../ui/dom.js";
import { download, downloadCsv } from "../ui/downloads.js";
import { moment } from "../ui/format.js";
import { both, inBoth, language, say } from "../ui/language.js";
import { addressOf, copy, on, showError } from "../ui/messages.js";
import { goTo } from "../ui/tabs.js";
import { Builder } from "./builder.js";
import markup from "./panel.html";
import { Results } from "./results.js";

/** @import { Page } from "../main.js" */
/** @import { Plan } from "#wasm" */

const NOT_KEPT = both(
  "The browser’s storage is full or blocked, so these results are not kept. Download them",
  "浏览器存储已满或被禁用，这些结果未能保存。请下载它们",
);

/** @param {Page} page */
export function mount(page) {
  const { model, scheduler, catalogue } = page;
  const panel = byId("experiments");
  furnish(panel, markup);
  const choice = byId("kept-experiments", HTMLSelectElement);
  const [builder, results] = [new Builder(catalogue), new Results(catalogue)];
  const kept = new KeptExperiments(() => !panel.hidden && listKept());
  /** @type {Pool | undefined} */
  let current;

  /** @param {Pool} [pool] */
  function show(pool) {
    current?.free();
    current = pool;
    if (pool) builder.offer(pool.plan);
    results.show(pool);
    byId("copy-design").hidden = !pool;
    listKept();
  }

  /** @param {Pool} pool */
  function keep(pool) {
    const { link, progress, results: figures, policies } = pool;
    if (progress === 0) return;
    const entry = { id: link, title: results.titleOf(pool), progress };
    kept.save(entry, { results: figures, policies }).then(listKept, (error) => showError(error, NOT_KEPT));
  }

  /** @param {Pool} pool */
  function start(pool) {
    show(pool);
    model.setBusy(true);
    pool.start(page, (error) => {
      model.setBusy(false);
      keep(pool);
      if (error) showError(error, both("The experiment stopped", "实验中止了"));
    });
    results.update();
  }

  /** The link's own experiment is no longer the one on show. */
  const leaveLink = () =>
    editAddress((query) => {
      for (const key of ["plan", "experiment"]) query.delete(key);
    });

  /** @param {Plan} plan */
  function startChosen(plan) {
    start(new Pool(plan));
    leaveLink();
    goTo("experiments");
  }

  /** @param {string} [link] */
  async function readKept(link) {
    const found = link === undefined ? undefined : await kept.read(link);
    const plan = found && read_link(found.entry.id).plan;
    const [outcome] = found?.bulk ?? [];
    return plan && outcome && new Pool(plan, { ...outcome, link: found.entry.id });
  }

  async function listKept() {
    // Blocked storage is reported when there is something to keep.
    const entries = await kept.list().catch(() => []);
    choice.replaceChildren(
      ...entries.map(({ id, title, savedAt }) =>
        make(
          "option",
          { value: id },
          inBoth((code) => `${title[code]} · ${moment(savedAt)[code]}`),
        ),
      ),
    );
    choice.value = current?.link ?? "";
    byId("kept").hidden = entries.length === 0 || Boolean(current?.isRunning);
    return entries;
  }

  async function showLatest() {
    const pool = await readKept((await listKept())[0]?.id);
    if (current) pool?.free();
    else show(pool);
  }

  /** A link to an experiment that has been run to its end here shows those results. @param {Plan} plan */
  async function follow(plan) {
    const pool = new Pool(plan);
    show(pool);
    const earlier = await readKept(pool.link).catch(() => undefined);
    if (current === pool && earlier?.progress === 1) return show(earlier);
    earlier?.free();
    if (current === pool) start(new Pool(plan));
  }

  scheduler.every(600, () => !panel.hidden && results.update());
  const refresh = () => (current ? listKept() : showLatest()).catch(showError);
  panel.addEventListener("toggle", refresh);
  addEventListener("beforeunload", () => current?.isRunning && keep(current));

  for (const { question, plans } of catalogue.experiments)
    byId("ready-made").append(button(question, () => startChosen(plans[language])));
  on("plan", "submit", () => startChosen(builder.read()));
  on("copy-design", "click", () => current && builder.offer(current.plan, { force: true }));
  on("cancel", "click", () => current?.stop());
  on("kept-experiments", "change", async () => {
    show(await readKept(choice.value));
    leaveLink();
  });
  byId("kept").append(
    deleteButton(async () => {
      await kept.remove(choice.value);
      leaveLink();
      show();
      return showLatest();
    }),
  );
  on("stage-run", "click", () => {
    const [policy, words] = [
      current?.policies[Number(results.runs.value)],
      results.runs.selectedOptions[0]?.dataset,
    ];
    if (!policy) return;
    const description = both(`From the experiment: ${words?.en}.`, `来自实验：${words?.zh}。`);
    model.show(new Playback(new Player(policy), "experiment", description));
  });
  on("experiment-link", "click", () => current && copy(addressOf(current.link)));
  on(
    "table-csv",
    "click",
    () => current && downloadCsv("experiment-table", current.experiment.table_csv(results.measure.value)),
  );
  on(
    "bands-csv",
    "click",
    () => current && downloadCsv("experiment-curves", current.experiment.curves_csv(results.measure.value)),
  );
  on("bands-png", "click", async () => download("experiment.png", await results.toPng()));

  const plan = linkedPlan(page);
  if (plan) follow(plan).catch(showError);
  else refresh();
}

/** @param {Page} page */
function linkedPlan({ catalogue: { experiments }, link, query }) {
  const named = query.get("experiment");
  const plan = link.plan ?? experiments.find(({ name }) => name === named)?.plans[language];
  if (!plan && named !== null) {
    const names = experiments.map(({ name }) => name).join(", ");
    say(
      byId("error"),
      both(`In the link, experiment must be one of ${names}.`, `链接中的 experiment 必须是 ${names} 之一。`),
    );
  }
  return plan;
}
