import { figure, vector, whole } from "../ui/format.js";
import { both } from "../ui/language.js";

/** @import { Moved, Phrase, UpdateRecord } from "#wasm" */

/**
 * @typedef {object} Step
 * @property {Phrase} title
 * @property {Phrase} words
 * @property {string} formula
 * @property {(record: UpdateRecord) => Phrase | string} numbers Those of the batch's first sample.
 */

/** @type {(before: number, after: number, digits?: number) => string} */
const move = (before, after, digits = 5) => `${figure(before, digits)} → ${figure(after, digits)}`;

/** @type {(moved: Moved, effect: string) => Phrase} */
function adam({ parameters, rate, gradient, before, after }, effect) {
  const numbers = `∂/∂w = ${figure(gradient)}, α = ${figure(rate)}\nw: ${move(before, after)}\n${effect}`;
  return both(
    `steepest of ${whole(parameters)} weights:\n${numbers}`,
    `${whole(parameters)} 个权重中梯度最大的一个：\n${numbers}`,
  );
}

/** @param {UpdateRecord} record */
function target({ sampled, altered = sampled, reward_scale: scale, gamma, next_q, target }) {
  const reward = `${scale === 1 ? "" : `${figure(scale)} × `}${figure(altered.reward, 4)}`;
  return `y = ${reward}${altered.terminal ? "" : ` + ${figure(gamma)} × ${figure(next_q, 4)}`} = ${figure(target, 4)}`;
}

/** @type {Step[]} */
export const STEPS = [
  {
    title: both("Act", "行动"),
    words: both(
      "The actor looks at the state and picks an action. Noise is added, so that it also tries what it would not have chosen.",
      "Actor 观察状态并选出一个动作。再加上噪声，让它也会尝试自己本来不会选的动作。",
    ),
    formula: "a = clip(μ(s) + σ ε)",
    numbers: ({ choice, noise, taken }) =>
      `s = ${vector(taken.observation)}\nμ(s) = ${vector(choice)}, σ = ${figure(noise)}\na = ${vector(taken.action)}`,
  },
  {
    title: both("The environment answers", "环境作出回应"),
    words: both(
      "The action is carried out, and a reward and a new state come back. That is all the agent is ever told.",
      "动作被执行，环境返回奖励和新的状态。智能体得到的信息只有这些。",
    ),
    formula: "(s, a) → (r, s′)",
    numbers: ({ taken }) => `r = ${figure(taken.reward)}\ns′ = ${vector(taken.next_observation)}`,
  },
  {
    title: both("Store", "存储"),
    words: both(
      "The transition goes into the replay buffer. Once that is full, each new one replaces the oldest.",
      "这条转移被存入回放池。存满之后，每条新转移都会替换最旧的一条。",
    ),
    formula: "D ← D ∪ {(s, a, r, s′)}",
    numbers: ({ stored }) => `|D| = ${whole(stored)}`,
  },
  {
    title: both("Sample", "采样"),
    words: both(
      "A batch is drawn at random, so that learning mixes old moments with new. From here on, the numbers follow its first sample.",
      "随机抽取一批转移，让新旧经验混在一起学习。从这里开始，数字都取自这批中的第一条。",
    ),
    formula: "(s, a, r, s′) ~ D",
    numbers: ({ batch_size: size, sampled, altered }) => {
      const [stored, seen] = [sampled, altered].map(
        (sample) => sample && `a = ${vector(sample.action)}, r = ${figure(sample.reward)}`,
      );
      if (!seen) return `N = ${size}\ns = ${vector(sampled.observation)}\n${stored}`;
      return both(
        `N = ${size}\nas stored:\n${stored}\nas altered by the settings:\n${seen}`,
        `N = ${size}\n存储时：\n${stored}\n经设置变换后：\n${seen}`,
      );
    },
  },
  {
    title: both("Critic gradient", "Critic 的梯度"),
    words: both(
      "The two targets estimate what the next state is worth, which with the reward gives y. The critic’s error is how far its own guess lies from y.",
      "两个目标网络估计下一个状态的价值，加上奖励就得到 y。Critic 的误差就是它自己的估计与 y 的差距。",
    ),
    formula: "y = r + γ Q′(s′, μ′(s′))\nL = Σ (Q(s, a) − y)² / N",
    numbers: (record) =>
      `${target(record)}\nQ(s, a) = ${figure(record.q, 4)}\nL = ${figure(record.critic_loss)}`,
  },
  {
    title: both("Critic step", "Critic 更新"),
    words: both(
      "Adam moves every weight of the critic a little, to shrink that error. The batch as a whole improves, though one sample may not.",
      "Adam 把 Critic 的每个权重都挪动一点，以减小误差。改善的是整批样本，单独某一条未必变好。",
    ),
    formula: "w ← w − α Adam(∂L/∂w)",
    numbers: ({ critic, q, q_after }) => adam(critic, `Q(s, a): ${move(q, q_after, 4)}`),
  },
  {
    title: both("Policy gradient", "策略梯度"),
    words: both(
      "The critic is asked how Q would change if the actor’s action changed. That slope is carried back through the actor to each of its weights.",
      "询问 Critic：如果 Actor 的动作变一点，Q 会怎么变。这个斜率再反向传回 Actor 的每个权重。",
    ),
    formula: "∂J/∂w = Σ ∂Q/∂a · ∂μ/∂w / N",
    numbers: ({ action, action_gradient: slope }) =>
      `μ(s) = ${vector(action)}\n∂Q/∂a = (${slope.map((value) => figure(value)).join(", ")})`,
  },
  {
    title: both("Actor step", "Actor 更新"),
    words: both(
      "Adam moves the actor’s weights towards actions that the critic rates higher. The actor never sees a reward, only the critic’s opinion.",
      "Adam 把 Actor 的权重朝 Critic 评价更高的动作挪动。Actor 从来看不到奖励，只听 Critic 的意见。",
    ),
    formula: "w ← (1 − α λ) w − α Adam(−∂J/∂w)",
    numbers: ({ actor, action, action_after: after, actor_weight_decay: decay }) =>
      adam(actor, `λ = actor_weight_decay = ${figure(decay)}\nμ₁(s): ${move(action[0] ?? 0, after[0] ?? 0)}`),
  },
  {
    title: both("Move the targets", "移动目标网络"),
    words: both(
      "Each target network moves the small share τ of the way to its online twin. That keeps y steady while the critic chases it.",
      "每个目标网络朝对应的在线网络靠近一个很小的比例 τ。这样 Critic 追赶 y 的时候，y 不会乱跑。",
    ),
    formula: "w′ ← (1 − τ) w′ + τ w",
    numbers: ({ tau, critic, actor }) =>
      `τ = ${figure(tau)}\nQ′: ${move(critic.target_before, critic.target_after, 6)}\nμ′: ${move(actor.target_before, actor.target_after, 6)}`,
  },
];
