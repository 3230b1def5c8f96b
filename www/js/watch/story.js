import { mark, towards, whole } from "../ui/format.js";
import { both } from "../ui/language.js";

/** @import { Model } from "../core/model.js" */
/** @import { Diagnosis, Phrase, Spec } from "#wasm" */

const ARM = {
  flailing: both(
    "Still flailing. The critic is learning which moves pay, and the actor has begun to follow it.",
    "还在乱挥。Critic 正在学习哪些动作有回报，Actor 开始跟着它调整。",
  ),
  improving: both(
    "Now it reaches for the block, but it often misses or slips off before the ring fills.",
    "它开始伸向方块了，但常常够不准，或在圆环填满之前滑开。",
  ),
  refining: both(
    "It finds most blocks. Now it is working on the awkward places, and on holding still.",
    "大多数方块都能抓到了。现在它在攻克别扭的位置，并练习保持不动。",
  ),
  solved: both(
    "It has learned, from rewards alone. Drag the block or shove the arm to test it.",
    "它只靠奖励就学会了。拖动方块或推一下机械臂来考考它。",
  ),
};

const OTHER = {
  flailing: both(
    "No skill yet. The critic is learning which moves pay, and the actor has begun to follow it.",
    "还没学会。Critic 正在学习哪些动作有回报，Actor 开始跟着它调整。",
  ),
  improving: both(
    "It is still far from the goal, and is trying out what the critic suggests.",
    "离目标还很远，它正在尝试 Critic 的建议。",
  ),
  refining: both(
    "It is most of the way to the goal, and is working on the harder starts.",
    "已经接近目标，正在攻克更难的起点。",
  ),
  solved: both(
    "It has learned, from rewards alone. Drag it or shove it to test it.",
    "它只靠奖励就学会了。拖动或推一下来考考它。",
  ),
};

/** @type {(diagnosis: Diagnosis, spec: Spec) => Phrase} */
function explain(diagnosis, spec) {
  switch (diagnosis.kind) {
    case "warming_up":
      return both(
        "The weights are random. It is gathering experience by trial and error before it learns.",
        "权重还是随机的。开始学习之前，它先通过试错积累经验。",
      );
    case "saturated":
      return both(
        "The actor is saturated: its outputs are stuck at their limits, where tanh passes no gradient. Try a lower actor_lr.",
        "Actor 饱和了：输出卡在极限处，而 tanh 在那里传不回梯度。试试调低 actor_lr。",
      );
    case "collapsed":
      return both(
        "The score has collapsed from its best, as DDPG’s can. The best policy is still on the timeline.",
        "得分从最好水平崩塌了，DDPG 有时就会这样。最好的策略仍保存在时间线上。",
      );
    case "stalled":
      return both(
        `It is not learning, probably because ${diagnosis.suspect} is far too high. Lower it and restart.`,
        `它学不动了，很可能是 ${diagnosis.suspect} 高得太多。请调低后重来。`,
      );
    case "diverged": {
      const [step, { suspect }] = [whole(diagnosis.kept_step), diagnosis];
      return both(
        `Training diverged: the critic’s values blew up, probably because ${suspect} is too high. It has paused with the last good weights, from step ${step}.`,
        `训练发散了：Critic 的估值爆炸，很可能是 ${suspect} 太高。已暂停，并保留了第 ${step} 步最后一组正常的权重。`,
      );
    }
    default:
      return (spec.has_block ? ARM : OTHER)[diagnosis.kind];
  }
}

/** @param {Diagnosis} diagnosis */
export const isTrouble = ({ kind }) => ["saturated", "collapsed", "stalled", "diverged"].includes(kind);

/**
 * One plain sentence or two on what is happening now.
 * @type {(model: Model, diagnosis: Diagnosis) => Phrase}
 */
export function story({ guest, run, busy, playing }, diagnosis) {
  if (guest) return guest.description;
  if (busy)
    return both(
      "This run waits while the experiment has the processor.",
      "实验正在占用处理器，这次运行先等一等。",
    );
  if (isTrouble(diagnosis)) return explain(diagnosis, run.spec);
  const [steps, goal] = [whole(run.statistics.steps), mark(run.spec.goal.level, run.spec.goal)];
  if (run.statistics.finished) {
    // The verdict follows the score on show, which rests on more episodes than the curve's last point.
    const score = run.exam?.score ?? run.curve.at(-1)?.score;
    const verdict =
      score && towards(score, run.spec.goal) >= run.spec.goal.level
        ? explain({ kind: "solved" }, run.spec)
        : both(`It is short of the goal of ${goal}.`, `它还没有达到 ${goal} 的目标。`);
    return both(
      `Training ended after ${steps} steps. ${verdict.en}`,
      `训练在 ${steps} 步后结束。${verdict.zh}`,
    );
  }
  if (!playing)
    return both(
      `Paused after ${steps} steps. You can still touch the stage and see what the policy does.`,
      `已在 ${steps} 步后暂停。你仍然可以在舞台上试探策略的反应。`,
    );
  return explain(diagnosis, run.spec);
}
