import { byId } from "./dom.js";
import { both, say } from "./language.js";

/** @import { Phrase } from "#wasm" */

/**
 * Errors from Rust carry their Chinese with them.
 * @param {unknown} error
 * @param {Phrase} [context] What could not be done.
 */
export function showError(error, context) {
  const en = error instanceof Error ? error.message || error.name : String(error);
  const zh = error instanceof Error && "zh" in error ? String(error.zh) : en;
  say(byId("error"), context ? both(`${context.en}: ${en}`, `${context.zh}：${zh}`) : both(en, zh));
}

/** @param {Phrase} words */
export const notify = (words) => void say(byId("notice"), words);

/**
 * Does something that the user asked for, and shows why if it fails.
 * @param {() => unknown} action
 * @param {Phrase} [context]
 */
export async function attempt(action, context) {
  say(byId("error"), "");
  try {
    await action();
    return true;
  } catch (error) {
    showError(error, context);
    return false;
  }
}

/** @type {(id: string, type: string, action: () => unknown) => void} */
export function on(id, type, action) {
  byId(id).addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    attempt(action);
  });
}

export function mountMessages() {
  for (const id of ["error", "notice"]) {
    byId(`dismiss-${id}`).addEventListener("click", () => say(byId(id), ""));
  }
}

/**
 * Copies the page's address with another query string. Where that is not allowed, as on plain
 * http, the link is shown instead.
 * @param {string} query
 */
export async function copyLink(query) {
  const link = new URL(`?${query}`, location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    notify(both("Link copied.", "链接已复制。"));
  } catch {
    notify(both(`Copy this link: ${link}`, `请复制此链接：${link}`));
  }
}
