import init, { catalogue, fresh_seed, read_link } from "#wasm";
import { mountEarnings } from "./agent/earnings.js";
import { mountLesson } from "./agent/lesson.js";
import { mountLoop } from "./agent/loop.js";
import { Measurer } from "./core/measurer.js";
import { Model } from "./core/model.js";
import { refusal } from "./core/refusal.js";
import { Scheduler } from "./core/scheduler.js";
import { keepAddress } from "./keep/address.js";
import { byId } from "./ui/dom.js";
import { both, say } from "./ui/language.js";
import { mountMessages, notify, showError } from "./ui/messages.js";
import { mountViews, VIEWS } from "./views.js";
import { mountControls } from "./watch/controls.js";
import { mountFiles } from "./watch/files.js";
import { mountLadder } from "./watch/ladder.js";
import { mountMasthead } from "./watch/masthead.js";
import { mountRecipe } from "./watch/recipe.js";
import { mountScore } from "./watch/score.js";
import { mountStage } from "./watch/stage.js";
import { mountTimeline } from "./watch/timeline.js";

/** @import { Catalogue, Link } from "#wasm" */

/**
 * What every widget is given.
 * @typedef {object} Page
 * @property {Model} model
 * @property {Scheduler} scheduler
 * @property {Measurer} measurer
 * @property {Catalogue} catalogue
 * @property {Link} link
 * @property {URLSearchParams} query
 * @property {typeof choices} choices
 * @property {WebAssembly.Module} module
 * @property {() => Worker} makeWorker
 */

const WIDGETS = [mountStage, mountControls, mountScore, mountTimeline];
/** What an embedded page leaves out. */
const TOOLS = [mountFiles, mountLadder, mountRecipe, mountLoop, mountEarnings, mountLesson];

const query = new URLSearchParams(location.search);
/** @param {string} key */
const isOn = (key) => ["", "1", "true"].includes(query.get(key) ?? "off");

/**
 * The values that the link gives one of the page's own keys. A mangled one is named, and left out.
 * @template {string} T
 * @param {string} key
 * @param {T[]} allowed
 */
function choices(key, allowed) {
  const given = query.getAll(key);
  const found = given.flatMap((value) => allowed.filter((word) => word === value));
  if (found.length < given.length) {
    say(
      byId("error"),
      both(
        `In the link, ${key} must be one of ${allowed.join(", ")}.`,
        `链接中的 ${key} 必须是 ${allowed.join("、")} 之一。`,
      ),
    );
  }
  return found;
}

/** @returns {Link} */
function readLink() {
  try {
    return read_link(location.search);
  } catch (error) {
    showError(
      error,
      both("The link was not followed, and this is a default run", "未能按链接运行，现在是默认设置"),
    );
    return { settings: {} };
  }
}

/** @param {WebAssembly.Module} module */
function open(module) {
  const link = readLink();
  const model = new Model(
    { seed: fresh_seed(), ...link.settings },
    { pace: choices("pace", ["slow", "watch", "turbo"])[0] ?? "watch", playing: !isOn("paused") },
  );
  keepAddress(model);
  const makeWorker = () =>
    new Worker(import.meta.url.replace(/main\.js(?=\?|$)/, "worker.js"), { type: "module" });
  const measurer = new Measurer(makeWorker(), module, (error) =>
    showError(error, both("Scores cannot be measured; reload the page", "无法测量得分，请刷新页面")),
  );
  const page = {
    model,
    measurer,
    scheduler: new Scheduler(model, measurer),
    catalogue: catalogue(),
    link,
    query,
    choices,
    module,
    makeWorker,
  };
  for (const mount of isOn("embed") ? WIDGETS : [...WIDGETS, ...TOOLS]) mount(page);
  if (link.other_release !== undefined) {
    const [theirs, ours] = [link.other_release.slice(0, 40), page.catalogue.release];
    notify(
      both(
        `This link was made with release ${theirs} and this is ${ours}, so results may differ.`,
        `此链接由 ${theirs} 版生成，当前为 ${ours} 版，结果可能不同。`,
      ),
    );
  }
  if (!isOn("embed")) mountViews(page, choices("open", VIEWS));
  page.scheduler.start(makeWorker);
}

/** Not compileStreaming, which fails on hosts that send wasm with the wrong type. */
async function compile() {
  const response = await fetch(byId("wasm", HTMLLinkElement).href);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  const bytes = await response.arrayBuffer();
  if (/^\s*</.test(new TextDecoder().decode(bytes.slice(0, 1000)))) {
    throw refusal(
      both(
        `${response.url} came back as an HTML page. The host lacks that file, or the network wants you to sign in.`,
        `${response.url} 返回的是一个 HTML 页面。可能是网站缺少这个文件，或网络要求先登录。`,
      ),
    );
  }
  try {
    return await WebAssembly.compile(bytes);
  } catch {
    throw refusal(
      both(
        "either this browser lacks WebAssembly SIMD, or the download was damaged. Reload, or use a newer browser.",
        "此浏览器不支持 WebAssembly SIMD，或下载的文件已损坏。请刷新，或换用较新的浏览器。",
      ),
    );
  }
}

async function main() {
  document.body.classList.toggle("embed", isOn("embed"));
  mountMessages();
  mountMasthead(choices("lang", ["en", "zh"])[0]);
  try {
    const module = await compile();
    await init({ module_or_path: module });
    open(module);
  } catch (error) {
    document.body.classList.add("unsupported");
    showError(error, both("The page could not start", "页面无法启动"));
  }
}

main();
