import { button } from "../ui/buttons.js";
import { byId, make } from "../ui/dom.js";
import { mark, towards } from "../ui/format.js";
import { both, inBoth } from "../ui/language.js";
import { wordsOf } from "../ui/tasks.js";

/** @import { Page } from "../main.js" */
/** @import { Run } from "../core/run.js" */
/** @import { Lesson, Phrase } from "#wasm" */

/**
 * A lesson that has been guessed at.
 * @typedef {object} Attempt
 * @property {number} guess
 * @property {string[]} scores Those of its runs that have ended.
 * @property {Run} [run] The one under way.
 */

/** @type {(words: Phrase | string, className?: string) => HTMLElement} */
const line = (words, className = "") => make("p", { className }, words);
/** @param {HTMLElement[]} buttons */
const row = (...buttons) => make("div", { className: "row" }, buttons);

/** It names the task, which may not be the one on the stage. @param {Lesson} lesson */
function invitation({ runs }) {
  const { title } = wordsOf(String(runs[0]?.settings.task));
  const isOneTask = runs.every(({ settings }) => settings.task === runs[0]?.settings.task);
  return isOneTask ? both(`Try this on ${title.en}`, `在“${title.zh}”上试一试`) : both("Try this", "试一试");
}

/** One question at a time: guess, run it, and see. @param {Page} page */
export function mountLesson({ model, scheduler, choices, catalogue: { lessons } }) {
  const card = byId("lesson");
  let [index, isGuessing] = [0, false];
  /** @type {Attempt | undefined} */
  let attempt;

  /** @param {number} chosen */
  function offer(chosen, { asks = false } = {}) {
    [index, isGuessing, attempt] = [chosen % lessons.length, asks, undefined];
    render();
  }

  /** @type {(lesson: Lesson, begun: Attempt) => void} */
  function runNext({ runs }, begun) {
    attempt = begun;
    if (!model.run.isFleeting) model.run.keep();
    model.start({ ...runs[begun.scores.length]?.settings, seed: Number(model.run.settings.start.seed) });
    model.setPace("turbo");
    attempt = { ...begun, run: model.run };
    render();
  }

  /** @type {(lesson: Lesson) => HTMLElement[]} */
  function contents(lesson) {
    const { question, guesses, right, answer, runs } = lesson;
    const another = button(both("Another question", "换一个问题"), () => offer(index + 1), "link aside");
    /** @param {Phrase} title */
    const opening = (title) => [make("h2", {}, title), line(question)];
    if (!attempt && !isGuessing) {
      const begin = () => offer(index, { asks: true });
      return [
        ...opening(invitation(lesson)),
        row(button(both("Guess, then run it →", "先猜，再运行 →"), begin, "link")),
      ];
    }
    if (!attempt) {
      const choices = guesses.map((words, guess) =>
        button(words, () => runNext(lesson, { guess, scores: [] })),
      );
      return [
        ...opening(both("Your guess?", "你猜呢？")),
        make("div", { className: "guesses" }, choices),
        row(another),
      ];
    }

    const [begun, { guess, scores, run }] = [attempt, attempt];
    const results = runs.slice(0, scores.length + Number(Boolean(run))).map(({ label }, place) => {
      const outcome = scores[place] ? both(scores[place], scores[place]) : both("training…", "训练中……");
      return line(
        inBoth((code) => `${label[code]}${code === "en" ? ": " : "："}${outcome[code]}`),
        "result",
      );
    });
    if (scores.length === runs.length) {
      const verdict =
        guess === right
          ? both("You guessed right", "你猜对了")
          : both("Not what you guessed", "和你猜的不一样");
      return [
        ...opening(verdict),
        ...results,
        line(answer),
        row(
          button(both("Next question →", "下一个问题 →"), () => offer(index + 1), "link"),
          button(both("Train it as usual", "恢复正常训练"), () => model.reset(), "link aside"),
        ),
      ];
    }
    const [guessed, next] = [guesses[guess], runs[scores.length]?.label];
    const goOn = run
      ? []
      : [
          button(
            both(`Now run: ${next?.en} →`, `接着运行：${next?.zh} →`),
            () => runNext(lesson, begun),
            "link",
          ),
        ];
    return [
      ...opening(both("Watch the stage", "看舞台")),
      line(both(`You guessed: ${guessed?.en}`, `你猜的是：${guessed?.zh}`), "muted"),
      ...results,
      row(...goOn, another),
    ];
  }

  function render() {
    const [lesson, hadFocus] = [lessons[index], card.contains(document.activeElement)];
    card.replaceChildren(...(lesson ? contents(lesson) : []));
    if (hadFocus) card.querySelector("button")?.focus({ preventScroll: true });
    if (hadFocus) card.scrollIntoView({ block: "nearest" });
  }

  // A question about the task on the stage comes first. Another run ends the one under way.
  model.follow(["run"], () => {
    if (attempt && !attempt.run && attempt.scores.length < (lessons[index]?.runs.length ?? 0)) return;
    const task = model.run.settings.start.task;
    offer(
      Math.max(
        0,
        lessons.findIndex(({ runs }) => runs[0]?.settings.task === task),
      ),
    );
  });
  const names = lessons.map(({ name }) => name);
  const [linked] = choices("lesson", names);
  if (linked) offer(names.indexOf(linked), { asks: true });

  scheduler.every(400, () => {
    const run = attempt?.run;
    const score = run && !run.canTrain && run.evaluation?.score;
    if (!attempt || !score) return;
    attempt = {
      guess: attempt.guess,
      scores: [...attempt.scores, mark(towards(score, run.spec.goal), run.spec.goal)],
    };
    render();
  });
}
