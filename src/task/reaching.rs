//! What all arms share: the reward, the hold, and the tricks that apply to any block.

use glam::Vec2;
use serde::Deserialize;

use super::{Actions, Goal, Observations, Outcome, Shape, Spec};
use crate::error::text;
use crate::setting::{Kind, Setting, real, setting};
use crate::{Text, random::Random};

pub const SYMMETRY: Text = text("symmetry", "对称性");
const HINDSIGHT: Text = text("hindsight goals", "事后目标");
const SHAPING: Text = text("a shaped reward", "奖励塑形");

pub const MIRROR: Setting = setting(
    "mirror",
    Kind::Switch,
    "false",
    "Reflect half of the sampled transitions, if the task's limits are symmetric.",
    "把一半的采样转移做镜像（仅当任务的限位对称时）。",
)
.extra(SYMMETRY);

pub const OPTIONS: &[Setting] = &[
    setting(
        "relabel",
        real(0.0, 1.0),
        "0",
        "Share of sampled transitions that are given a new block.",
        "采样的转移中被换上新方块的比例。",
    )
    .extra(HINDSIGHT),
    setting(
        "relabel_near",
        real(0.0, 1.0),
        "0.5",
        "Share of those new blocks that are put near the tip.",
        "新方块中放在末端附近的比例。",
    ),
    setting(
        "relabel_radius",
        real(0.0, 2.0),
        "0.3",
        "How near, as a share of the arm's reach.",
        "“附近”的半径，以臂展为单位。",
    ),
    setting(
        "progress_reward",
        Kind::Switch,
        "false",
        "Learn from the distance gained in a step instead of the distance left.",
        "用每步缩短的距离代替剩余距离作为学习信号。",
    )
    .extra(SHAPING),
    setting(
        "block_bonus",
        real(0.0, 100.0),
        "1",
        "Training reward for a step on the block.",
        "停在方块上每一步的训练奖励。",
    )
    .extra(SHAPING),
    setting(
        "success_bonus",
        real(0.0, 100.0),
        "10",
        "Training reward for completing the hold.",
        "完成保持时的训练奖励。",
    )
    .extra(SHAPING),
    setting(
        "tip_scale",
        real(0.01, 100.0),
        "1",
        "Further scale on the inputs that give the tip's offset from the block.",
        "末端相对方块偏移这几项输入的额外缩放。",
    ),
    setting(
        "flag_scale",
        real(0.0, 100.0),
        "1",
        "Further scale on the on_block input; 0 hides it.",
        "on_block 输入的额外缩放；0 表示忽略它。",
    ),
    MIRROR,
];

#[derive(Clone, Deserialize)]
pub struct Options {
    relabel: f32,
    relabel_near: f32,
    relabel_radius: f32,
    progress_reward: bool,
    block_bonus: f32,
    success_bonus: f32,
    pub tip_scale: f32,
    pub flag_scale: f32,
    pub mirror: bool,
}

/// The rules of reaching, in the arm's own unit of length with the base at the origin.
#[derive(Clone)]
pub struct Reaching {
    pub reach: f32,
    pub tolerance: f32,
    pub hold_steps: u32,
    pub options: Options,
}

/// The share of the picture's half-width that the arm's reach fills.
const FILL: f32 = 0.88;
/// Progress is paid per this share of the reach: the most that the tutorial's tip moves in a step.
const STRIDE: f32 = 0.1;

impl Reaching {
    pub fn spec(&self, observation: Observations, actions: &[String], state_len: usize) -> Spec {
        Spec {
            observation,
            action: Actions::within(actions, 1.0),
            state_len,
            time_limit: 200,
            steps_to_succeed: Some(self.hold_steps),
            steps_per_second: 30.0,
            goal: Goal::SuccessRate(0.95),
            hopeless: 0.0,
            has_block: true,
            length_unit: "px",
            plane: [text("block x", "方块 x"), text("block y", "方块 y")],
        }
    }

    pub fn is_on_block(&self, distance: f32) -> bool {
        distance < self.tolerance
    }

    /// Counts the hold and pays the task's own reward, after a step that ended `distance` away.
    pub fn judge(&self, distance: f32, hold: &mut f32) -> Outcome {
        *hold = if self.is_on_block(distance) { *hold + 1.0 } else { 0.0 };
        let reward = -distance / self.reach + self.bonus(distance, *hold, 1.0, 10.0);
        // Success is not terminal: the agent cannot see the hold count, so it could not foresee it.
        Outcome { reward, success: *hold == self.hold_steps as f32, terminal: false }
    }

    fn bonus(&self, distance: f32, hold: f32, on_block: f32, success: f32) -> f32 {
        f32::from(self.is_on_block(distance)) * on_block
            + f32::from(hold == self.hold_steps as f32) * success
    }

    /// With the default options, this is the task's own reward.
    pub fn training_reward(&self, before: f32, distance: f32, hold: f32) -> f32 {
        let Options { progress_reward, block_bonus, success_bonus, .. } = self.options;
        let pull = if progress_reward { (before - distance) / STRIDE } else { -distance };
        pull / self.reach + self.bonus(distance, hold, block_bonus, success_bonus)
    }

    /// A block in hindsight for a sampled transition, if it is to have one.
    pub fn new_block(
        &self,
        tip: Vec2,
        random: &mut Random,
        anywhere: impl FnOnce(&mut Random) -> Vec2,
    ) -> Option<Vec2> {
        let Options { relabel, relabel_near, relabel_radius, .. } = self.options;
        (relabel > 0.0 && random.chance(relabel)).then(|| {
            if random.chance(relabel_near) {
                // The second factor crowds blocks towards the tip, where precision is learned.
                tip + in_disc(random) * random.between(0.0, relabel_radius * self.reach)
            } else {
                anywhere(random)
            }
        })
    }

    pub fn to_picture(&self, position: Vec2) -> Vec2 {
        position * (FILL / self.reach)
    }

    pub fn to_world(&self, point: Vec2) -> Vec2 {
        point * (self.reach / FILL)
    }

    pub fn sketch(
        &self,
        mut guides: Vec<Shape>,
        joints: &[Vec2],
        block: Vec2,
        hold: f32,
    ) -> Vec<Shape> {
        guides.push(Shape::Block {
            at: self.to_picture(block),
            radius: self.tolerance * FILL / self.reach,
            held: (hold / self.hold_steps as f32).min(1.0),
        });
        guides.push(Shape::Chain(joints.iter().map(|&joint| self.to_picture(joint)).collect()));
        guides
    }

    pub fn reach_guide(from: f32, to: f32) -> Shape {
        Shape::arc(FILL, from, to)
    }

    /// The link whose far end is under the pointer. The block wins where they overlap.
    pub fn joint_at(&self, joints: &[Vec2], block: Vec2, point: Vec2) -> Option<usize> {
        let is_under = |position: Vec2| self.to_picture(position).distance(point) < 0.1;
        joints[1..].iter().position(|&joint| is_under(joint)).filter(|_| !is_under(block))
    }
}

/// Uniform by area over the unit disc.
pub fn in_disc(random: &mut Random) -> Vec2 {
    loop {
        let point = Vec2::new(random.within(1.0), random.within(1.0));
        if point.length_squared() < 1.0 {
            return point;
        }
    }
}
