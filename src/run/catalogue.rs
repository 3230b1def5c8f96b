//! The settings that every task has. Tasks add their own.

use crate::Text;
use crate::error::text;
use crate::nn::Mlp;
use crate::setting::{Kind, Setting, real, setting, whole};

/// Settings that belong together.
pub struct Group {
    /// Their heading.
    pub title: Text,
    /// The settings.
    pub settings: &'static [Setting],
}

const BILLION: u32 = 1_000_000_000;
const MAX_BATCH: u32 = 1024;
const MAX_REPLAY: u32 = 1_500_000;

/// Every task's settings, under headings.
pub const GROUPS: &[Group] = &[
    Group { title: text("Learning", "学习"), settings: LEARNING },
    Group { title: text("Exploration", "探索"), settings: EXPLORATION },
    Group { title: text("Networks", "网络"), settings: NETWORKS },
    Group { title: text("Beyond plain DDPG", "标准 DDPG 之外"), settings: EXTRAS },
    Group { title: text("The run", "运行"), settings: RUN },
];

const LEARNING: &[Setting] = &[
    setting(
        "actor_lr",
        real(0.0, 10.0),
        "3e-4",
        "Adam's learning rate for the actor.",
        "Actor 的 Adam 学习率。",
    )
    .live(),
    setting(
        "critic_lr",
        real(0.0, 10.0),
        "3e-3",
        "Adam's learning rate for the critic.",
        "Critic 的 Adam 学习率。",
    )
    .live(),
    setting(
        "gamma",
        real(0.0, 0.9999),
        "0.9",
        "Discount γ: how much the next step's value counts.",
        "折扣 γ：下一步的价值占多大分量。",
    )
    .live(),
    setting(
        "tau",
        real(0.0, 1.0),
        "0.01",
        "Share τ of the way that the targets move at each update; 1 means no target networks.",
        "每次更新时目标网络靠近的比例 τ；1 相当于没有目标网络。",
    )
    .live(),
    setting(
        "lr_decay",
        whole(0, BILLION),
        "0",
        "Both rates are divided by 1 + updates / this; 0 keeps them constant.",
        "两个学习率都除以 1 + 更新次数 / 此值；0 表示保持不变。",
    ),
    setting(
        "actor_weight_decay",
        real(0.0, 10.0),
        "0",
        "AdamW's decay of the actor's weights; it stops the arm steering so hard that it trembles.",
        "Actor 权重的 AdamW 衰减；可防止机械臂因修正过猛而抖动。",
    ),
    setting(
        "batch_size",
        whole(1, MAX_BATCH),
        "64",
        "Transitions in one update.",
        "每次更新使用的转移条数。",
    ),
    setting(
        "replay_size",
        whole(1, MAX_REPLAY),
        "100000",
        "Transitions that the replay buffer keeps.",
        "经验回放池保留的转移条数。",
    ),
    setting(
        "warmup_steps",
        whole(0, BILLION),
        "1000",
        "Steps before the first update.",
        "第一次更新之前的步数。",
    ),
];

const EXPLORATION: &[Setting] = &[
    setting(
        "noise",
        real(0.0, 10.0),
        "0.6",
        "Standard deviation of the noise on actions that run from −1 to 1.",
        "动作噪声的标准差（动作范围为 −1 到 1）。",
    )
    .live(),
    setting(
        "noise_kind",
        Kind::Choice(&["gaussian", "ou"]),
        "gaussian",
        "Fresh at every step, or Ornstein-Uhlenbeck, which drifts.",
        "每步独立的高斯噪声，或会漂移的 Ornstein-Uhlenbeck 噪声。",
    ),
    setting(
        "noise_correlation",
        real(0.0, 0.999),
        "0.85",
        "For ou: the share of the noise that carries over from one step to the next.",
        "用于 ou：噪声从一步延续到下一步的比例。",
    ),
    setting(
        "noise_decay",
        real(0.0, 1.0),
        "1",
        "The noise is multiplied by this at each update.",
        "每次更新后噪声乘以此值。",
    ),
    setting(
        "noise_floor",
        real(0.0, 10.0),
        "0",
        "Decay stops at this deviation.",
        "噪声衰减到此标准差为止。",
    ),
    setting(
        "episode_steps",
        whole(1, 10_000),
        "100",
        "Length of a practice episode.",
        "每个练习回合的步数。",
    ),
];

const NETWORKS: &[Setting] = &[
    setting(
        "hidden",
        whole(1, Mlp::MAX_WIDTH as u32).list(1, Mlp::MAX_HIDDEN_LAYERS),
        "64,64",
        "Units in each hidden layer, of both actor and critic.",
        "Actor 和 Critic 各隐藏层的单元数。",
    ),
    setting(
        "activation",
        Kind::Choice(&["relu", "relu6", "relu6-then-relu"]),
        "relu",
        "Of the hidden layers; the third has relu in the last of them only.",
        "隐藏层的激活函数；第三种只在最后一个隐藏层用 relu。",
    ),
    setting(
        "observation_scale",
        real(0.01, 100.0),
        "1",
        "Every input is multiplied by this.",
        "所有输入都乘以此值。",
    ),
    setting(
        "actor_bias",
        real(-1.0, 1.0),
        "0",
        "Starting value of the actor's hidden biases.",
        "Actor 隐藏层偏置的初始值。",
    ),
    setting(
        "critic_bias",
        real(-1.0, 1.0),
        "0",
        "Starting value of the critic's biases.",
        "Critic 偏置的初始值。",
    ),
];

const EXTRAS: &[Setting] = &[
    setting(
        "twin_critics",
        Kind::Switch,
        "false",
        "TD3: train two critics and trust the lower target.",
        "TD3：训练两个 Critic，取较低的目标值。",
    )
    .extra(text("twin critics", "双 Critic")),
    setting(
        "actor_delay",
        whole(1, 100),
        "1",
        "TD3: critic updates for each update of the actor and the targets.",
        "TD3：Critic 每更新多少次，Actor 和目标网络才更新一次。",
    )
    .extra(text("a delayed actor", "延迟更新 Actor")),
    setting(
        "target_noise",
        real(0.0, 2.0),
        "0",
        "TD3: deviation of the noise on the target's action.",
        "TD3：加在目标动作上的噪声标准差。",
    )
    .extra(text("target smoothing", "目标平滑")),
    setting(
        "target_noise_clip",
        real(0.0, 2.0),
        "0.5",
        "TD3: the most that this noise may add.",
        "TD3：该噪声的最大幅度。",
    ),
    setting(
        "saturation_penalty",
        real(0.0, 10.0),
        "0",
        "Pull on the actor's outputs, away from the flat ends of tanh.",
        "把 Actor 的输出从 tanh 的饱和区往回拉的力度。",
    )
    .extra(text("a saturation penalty", "饱和惩罚")),
    setting(
        "reward_scale",
        real(0.001, 100.0),
        "1",
        "Training rewards are multiplied by this.",
        "训练奖励乘以此值。",
    )
    .extra(text("scaled rewards", "奖励缩放")),
];

const RUN: &[Setting] = &[
    setting(
        "seed",
        whole(0, u32::MAX),
        "1",
        "Decides the first weights and all the luck of training.",
        "决定初始权重以及训练中的全部随机性。",
    ),
    setting(
        "steps",
        whole(0, BILLION),
        "60000",
        "Training stops after this many steps.",
        "训练到这么多步后停止。",
    ),
    setting(
        "episodes",
        whole(0, BILLION),
        "0",
        "Or after this many episodes; 0 means no such limit.",
        "或在这么多回合后停止；0 表示不限。",
    ),
    setting(
        "score_every",
        whole(10, BILLION),
        "500",
        "Steps between curve points, up to the 64th; then the gap doubles whenever the run's length does.",
        "前 64 个曲线点之间的步数；之后运行长度每翻一倍，间隔也翻一倍。",
    ),
    setting(
        "watch_speed",
        whole(1, 100_000),
        "800",
        "Steps a second at the Watch pace.",
        "“观看”节奏下每秒的步数。",
    ),
];
