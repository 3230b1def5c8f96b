/**
 * Milliseconds between frames, and since the page was opened.
 * @typedef {object} Watch
 * @property {number[]} gaps
 * @property {number} firstFrameAt
 * @property {number} firstStepAt
 * @property {number} lastStepAt
 * @property {number} learnedAt When the page first said so.
 * @property {number} scoredAt When it first showed a full score.
 */

/** Runs in the page, before its own scripts, and leaves what it sees in `watch`. */
export function watchPage() {
  /** @type {Watch} */
  const watch = { gaps: [], firstFrameAt: 0, firstStepAt: 0, lastStepAt: 0, learnedAt: 0, scoredAt: 0 };
  /** @type {(id: string, words: string) => boolean | undefined} */
  const says = (id, words) => document.getElementById(id)?.textContent.includes(words);
  const original = requestAnimationFrame;
  let last = 0;
  Object.assign(window, {
    watch,
    requestAnimationFrame: (/** @type {FrameRequestCallback} */ callback) =>
      original((now) => {
        callback(now);
        if (last > 0 && now > last) watch.gaps.push(now - last);
        last = now;
        watch.firstFrameAt ||= performance.now();
        if (says("story", "It has learned")) watch.learnedAt ||= performance.now();
        if (says("score-basis", "1,000 episodes")) watch.scoredAt ||= performance.now();
      }),
  });
  addEventListener("DOMContentLoaded", async () => {
    const { prototype } = (await import(new URL("ddpg-arm.js", location.href).href)).Trainer;
    const { step_train } = prototype;
    prototype.step_train = function (/** @type {unknown[]} */ ...args) {
      watch.firstStepAt ||= performance.now();
      const statistics = step_train.apply(this, args);
      watch.lastStepAt = performance.now();
      return statistics;
    };
  });
}
