//! The settings of the agent itself, whatever its environment.

use strum::{EnumString, VariantNames};

use crate::error::ensure;
use crate::nn::{Activation, Layer, Mlp, StepSize};
use crate::settings::{Choice, Group, Setting, Values, choice, real, switch, whole};
use crate::{Result, phrase, settings};

const BILLION: u32 = 1_000_000_000;
/// Batch size × parameters: what keeps one update well under a second.
const MAX_UPDATE_WORK: usize = 160_000_000;

settings! {
    /// How the networks learn.
    pub struct Learning {
        actor_lr: f32 = 3e-4, real(0.0, 10.0).live(),
            "Adam's learning rate for the actor.",
            "Actor 的 Adam 学习率。";
        critic_lr: f32 = 3e-3, real(0.0, 10.0).live(),
            "Adam's learning rate for the critic.",
            "Critic 的 Adam 学习率。";
        gamma: f32 = 0.9, real(0.0, 0.9999).live(),
            "Discount γ: how much the next step's value counts.",
            "折扣 γ：下一步的价值占多大分量。";
        tau: f32 = 0.01, real(0.0, 1.0).live(),
            "Share τ of the way that the targets move at each update; 1 means no target networks.",
            "每次更新时目标网络靠近的比例 τ；1 相当于没有目标网络。";
        lr_decay: f32 = 0, whole(0, BILLION),
            "Both rates are divided by 1 + updates / this; 0 keeps them constant.",
            "两个学习率都除以 1 + 更新次数 / 此值；0 表示保持不变。";
        actor_weight_decay: f32 = 0, real(0.0, 10.0),
            "AdamW's decay of the actor's weights; it stops the arm steering so hard that it trembles.",
            "Actor 权重的 AdamW 衰减；可防止机械臂因修正过猛而抖动。";
        batch_size: usize = 64, whole(1, 1024),
            "Transitions in one update.",
            "每次更新使用的转移条数。";
        replay_size: usize = 100_000, whole(1, 1_500_000),
            "Transitions that the replay buffer keeps.",
            "经验回放池保留的转移条数。";
        warmup_steps: u64 = 1000, whole(0, BILLION),
            "Steps before the first update.",
            "第一次更新之前的步数。";
    }
}

settings! {
    /// The noise on practice actions.
    pub struct Exploration {
        noise: f32 = 0.6, real(0.0, 10.0).live(),
            "Standard deviation of the noise on actions that run from −1 to 1.",
            "动作噪声的标准差（动作范围为 −1 到 1）。";
        noise_kind: NoiseKind = "gaussian", choice::<NoiseKind>(),
            "Fresh at every step, or Ornstein-Uhlenbeck, which drifts.",
            "每步独立的高斯噪声，或会漂移的 Ornstein-Uhlenbeck 噪声。";
        noise_correlation: f32 = 0.85, real(0.0, 0.999),
            "For ou: the share of the noise that carries over from one step to the next.",
            "用于 ou：噪声从一步延续到下一步的比例。";
        noise_decay: f64 = 1, real(0.0, 1.0),
            "The noise is multiplied by this at each update.",
            "每次更新后噪声乘以此值。";
        noise_floor: f32 = 0, real(0.0, 10.0),
            "Decay stops at this deviation.",
            "噪声衰减到此标准差为止。";
    }
}

settings! {
    /// The networks' shape and first weights.
    pub struct Architecture {
        hidden: Vec<usize> = [64, 64], whole(1, Mlp::MAX_WIDTH as u32).list(1, Mlp::MAX_HIDDEN_LAYERS),
            "Units in each hidden layer, of both actor and critic.",
            "Actor 和 Critic 各隐藏层的单元数。";
        activation: HiddenActivation = "relu", choice::<HiddenActivation>(),
            "Of the hidden layers; the third has relu in the last of them only.",
            "隐藏层的激活函数；第三种只在最后一个隐藏层用 relu。";
        observation_scale: f32 = 1, real(0.01, 100.0),
            "Every input is multiplied by this.",
            "所有输入都乘以此值。";
        actor_bias: f32 = 0, real(-1.0, 1.0),
            "Starting value of the actor's hidden biases.",
            "Actor 隐藏层偏置的初始值。";
        critic_bias: f32 = 0, real(-1.0, 1.0),
            "Starting value of the critic's biases.",
            "Critic 偏置的初始值。";
    }
}

settings! {
    /// What goes beyond plain DDPG.
    pub struct Extras {
        twin_critics: bool = false, switch().extra(phrase("twin critics", "双 Critic")),
            "TD3: train two critics and trust the lower target.",
            "TD3：训练两个 Critic，取较低的目标值。";
        actor_delay: u64 = 1, whole(1, 100).extra(phrase("a delayed actor", "延迟更新 Actor")),
            "TD3: critic updates for each update of the actor and the targets.",
            "TD3：Critic 每更新多少次，Actor 和目标网络才更新一次。";
        target_noise: f32 = 0, real(0.0, 2.0).extra(phrase("target smoothing", "目标平滑")),
            "TD3: deviation of the noise on the target's action.",
            "TD3：加在目标动作上的噪声标准差。";
        target_noise_clip: f32 = 0.5, real(0.0, 2.0),
            "TD3: the most that this noise may add.",
            "TD3：该噪声的最大幅度。";
        n_step: usize = 1, whole(1, 20).extra(phrase("multi-step returns", "多步回报")),
            "Real rewards that go into the critic's target before its own estimate takes over.",
            "Critic 的目标值先累计多少步真实奖励，再接上它自己的估计。";
        saturation_penalty: f32 = 0, real(0.0, 10.0).extra(phrase("a saturation penalty", "饱和惩罚")),
            "Pull on the actor's outputs, away from the flat ends of tanh.",
            "把 Actor 的输出从 tanh 的饱和区往回拉的力度。";
        reward_scale: f32 = 1, real(0.001, 100.0).extra(phrase("scaled rewards", "奖励缩放")),
            "Training rewards are multiplied by this.",
            "训练奖励乘以此值。";
    }
}

/// Whether one step's noise depends on the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum NoiseKind {
    /// Drawn afresh at every step.
    #[default]
    Gaussian,
    /// Ornstein-Uhlenbeck, with a time step of one environment step.
    Ou,
}

impl Choice for NoiseKind {}

/// The activation of the hidden layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs)]
pub enum HiddenActivation {
    #[default]
    Relu,
    Relu6,
    Relu6ThenRelu,
}

impl Choice for HiddenActivation {}

/// All of them.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct AgentSettings {
    pub learning: Learning,
    pub exploration: Exploration,
    pub architecture: Architecture,
    pub extras: Extras,
}

impl AgentSettings {
    /// Their declarations.
    pub fn known() -> impl Iterator<Item = Setting> {
        [Learning::SETTINGS, Exploration::SETTINGS, Architecture::SETTINGS, Extras::SETTINGS]
            .into_iter()
            .flatten()
            .copied()
    }

    /// Takes them from checked values.
    pub fn read(values: &Values) -> Self {
        Self {
            learning: Learning::read(values),
            exploration: Exploration::read(values),
            architecture: Architecture::read(values),
            extras: Extras::read(values),
        }
    }

    /// Refuses networks or batches past the limits, for this many observations and actions.
    pub fn check_size(&self, observations: usize, actions: usize) -> Result<()> {
        let layers = self.architecture.layers(observations, actions);
        let [actor, critic] =
            layers.map(|layers| Mlp::check_size(&layers).map_err(|cause| cause.at("hidden")));
        let parameters = actor?.max(critic?);
        let most = MAX_UPDATE_WORK / parameters;
        ensure!(self.learning.batch_size <= most, BatchTooLarge { most, parameters });
        Ok(())
    }

    /// Whether the actor and the targets move in the update that follows this many.
    pub fn is_actors_turn(&self, updates: u64) -> bool {
        (updates + 1).is_multiple_of(self.extras.actor_delay)
    }

    /// How far the actor and the critics go in that update.
    pub fn step_sizes(&self, updates: u64) -> [StepSize; 2] {
        let Learning { actor_lr, critic_lr, tau, lr_decay, actor_weight_decay, .. } = self.learning;
        let share = if lr_decay > 0.0 { lr_decay / (lr_decay + updates as f32) } else { 1.0 };
        let tau = if self.is_actors_turn(updates) { tau } else { 0.0 };
        [
            StepSize { rate: actor_lr * share, weight_decay: actor_weight_decay, tau },
            StepSize { rate: critic_lr * share, weight_decay: 0.0, tau },
        ]
    }

    /// A value 100 times beyond what rewards of 100 at every step could add up to.
    pub fn absurd_value(&self) -> f32 {
        1e4 * self.extras.reward_scale.max(1.0) / (1.0 - self.learning.gamma)
    }
}

impl Exploration {
    /// The noise's standard deviation after this many updates.
    pub fn deviation(&self, updates: u64) -> f32 {
        let decayed = self.noise * libm::pow(self.noise_decay, updates as f64) as f32;
        decayed.max(self.noise_floor.min(self.noise))
    }
}

impl Architecture {
    /// The shapes of the actor and of a critic.
    pub fn layers(&self, observations: usize, actions: usize) -> [Vec<Layer>; 2] {
        let depth = self.hidden.len();
        let hidden_activation = |index: usize| match self.activation {
            HiddenActivation::Relu6 => Activation::Relu6,
            HiddenActivation::Relu6ThenRelu if index + 1 < depth => Activation::Relu6,
            _ => Activation::Relu,
        };
        [(observations, actions, Activation::Tanh), (observations + actions, 1, Activation::Linear)]
            .map(|(inputs, outputs, last)| {
                let widths = [&[inputs], self.hidden.as_slice(), &[outputs]].concat();
                let layer = |index: usize| Layer {
                    inputs: widths[index],
                    outputs: widths[index + 1],
                    activation: if index < depth { hidden_activation(index) } else { last },
                };
                (0..=depth).map(layer).collect()
            })
    }
}
