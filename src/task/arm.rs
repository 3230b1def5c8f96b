//! The tutorial's arm: two links with absolute, unlimited angles. The base is our origin, and
//! (200, 200) in the tutorial's world.

use std::f32::consts::PI;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};

use super::inputs::{self, Inputs, Writer, inputs};
use super::pose::{self, Pose};
use super::reaching::{self, InputScales, Reaching};
use super::tricks::{Hindsight, Mirror, SYMMETRY, SwapLinks};
use super::{Augment, Caveat, Entry, Extensions, Goals, Judge, Judgement, Outcome, Picture, Plane};
use super::{
    Shape, Spec, Start, Task, geometry::in_disc, reward, sketch::joint_under, state_len, view,
    view_mut,
};
use crate::settings::{Group, Literals, Values, switch};
use crate::transition::{Future, Segment};
use crate::{Phrase, Result, literals, phrase, random::Random, settings};

const LINK: f32 = 100.0;
const REACH: f32 = 2.0 * LINK;
const TOLERANCE: f32 = 15.0;
const EASY_BLOCK: Vec2 = Vec2::new(50.0, 103.0);
/// Half the side of the square that `arm-hard` clips its blocks to.
const HARD_SQUARE: f32 = 100.0;
/// In place of a tip, until a step has put one somewhere.
const NOWHERE: Vec2 = Vec2::splat(1e6);

const TEXTBOOK: Literals = literals! {
    tau = 0.005, actor_lr = 4e-4, critic_lr = 8e-3, lr_decay = 20_000, actor_weight_decay = 0.3,
    noise = 0.9, episode_steps = 50, observation_scale = 1.5, tip_scale = 2.5, flag_scale = 0,
    score_every = 250, watch_speed = 400,
};
const FAST: Literals = literals! {
    hidden = [64, 32], gamma = 0.3, tau = 0.01, actor_lr = 3e-3, critic_lr = 9e-3, lr_decay = 2500,
    warmup_steps = 20, noise = 0.7, episode_steps = 20, observation_scale = 1.7, tip_scale = 3.5,
    flag_scale = 0, relabel = 1, relabel_near = 1, relabel_radius = 0.5, rotate = true,
    mirror = true, swap_links = true, progress_reward = true, block_bonus = 0, success_bonus = 0,
    saturation_penalty = 3e-4, steps = 20_000, score_every = 25, watch_speed = 35,
};
const TUTORIAL: Literals = literals! {
    hidden = [200, 200, 10], activation = "relu6-then-relu", actor_bias = 0.001,
    critic_bias = 0.01, batch_size = 16, actor_lr = 1e-4, critic_lr = 1e-4, gamma = 0.9,
    tau = 0.001, replay_size = 5000, warmup_steps = 5000, noise = 2, noise_decay = 0.9999,
    noise_floor = 0.1, episode_steps = 200, episodes = 600, steps = 120_000, score_every = 1000,
    watch_speed = 1500,
};

inputs! {
    OnBlock = "on_block", ["on_block"], "On the block?", "是否在方块上";
    Elbow = "elbow", ["elbow_dx", "elbow_dy"], "Elbow from block", "肘部相对方块";
    Tip = "tip", ["tip_dx", "tip_dy"], "Tip from block", "末端相对方块";
    Base = "base", ["base_dx", "base_dy"], "Base from block", "底座相对方块";
    Angles = "angles", ["angle1", "angle2"], "Joint angles", "关节角度";
    BlockPosition = "block_position", ["block_x", "block_y"], "Block position", "方块位置";
}

settings! {
    struct Rotate {
        rotate: bool = false, switch().extra(SYMMETRY),
            "Turn each sampled transition round the base by a random angle.",
            "把每个采样转移绕底座随机旋转。";
    }
}

pub const ANYWHERE: Entry = Entry {
    parameters: &[inputs::setting::<Input>(&["on_block", "elbow", "tip", "base"])],
    inputs: Input::GROUPS,
    reward: reaching::REWARD,
    options: &[
        Hindsight::SETTINGS,
        InputScales::SETTINGS,
        Mirror::SETTINGS,
        Rotate::SETTINGS,
        SwapLinks::SETTINGS,
        reward::PROGRESS,
    ],
    presets: &[("textbook", TEXTBOOK), ("fast", FAST), ("tutorial", TUTORIAL)],
    ..Entry::new(
        "arm-anywhere",
        phrase(
            "Hold the tip on a block that may lie anywhere in reach.",
            "让末端停在方块上；方块可能出现在够得着的任何位置。",
        ),
        |values| Arm::build(Blocks::Anywhere, values),
    )
};

pub const HARD: Entry = Entry {
    name: "arm-hard",
    description: phrase(
        "Hold the tip on a block in a square round the base, as in the tutorial.",
        "让末端停在方块上；与教程相同，方块位于底座周围的正方形内。",
    ),
    build: |values| Arm::build(Blocks::InSquare, values),
    ..ANYWHERE
};

pub const EASY: Entry = Entry {
    name: "arm-easy",
    description: phrase(
        "Hold the tip on a block that is always in the same place.",
        "让末端停在方块上；方块的位置始终不变。",
    ),
    build: |values| Arm::build(Blocks::Fixed, values),
    ..ANYWHERE
};

#[derive(Clone, Copy, PartialEq)]
enum Blocks {
    Fixed,
    InSquare,
    Anywhere,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct State {
    pose: Pose,
    block: Vec2,
    /// The tip after the previous step: the tutorial's `on_block` flag lags by one.
    earlier_tip: Vec2,
    has_moved: f32,
    hold: f32,
}

impl State {
    fn distance(&self) -> f32 {
        self.pose.tip().distance(self.block)
    }

    fn transform(&mut self, map: impl Fn(Vec2) -> Vec2) {
        self.pose.links = self.pose.links.map(&map);
        (self.block, self.earlier_tip) = (map(self.block), map(self.earlier_tip));
    }
}

struct Arm {
    blocks: Blocks,
    reaching: Reaching,
    inputs: Vec<Input>,
    rotate: bool,
    swap_links: bool,
    spec: Spec,
}

impl Arm {
    fn build(blocks: Blocks, values: &Values) -> Result<Arc<dyn Task>> {
        let reaching = Reaching::new(REACH, TOLERANCE, 51, values);
        let InputScales { tip_scale, flag_scale } = InputScales::read(values);
        let inputs = Input::chosen(values);
        let observation = Input::describe(&inputs, 2, |input| match input {
            Input::OnBlock => flag_scale,
            Input::Tip => tip_scale,
            Input::Angles => 0.5,
            _ => 1.0,
        });
        let spec = Spec {
            action_labels: pose::LABELS.into(),
            state_fields: &[("angles", 0..2), ("goal", 6..8)],
            ..reaching.spec(observation, &pose::ACTIONS, state_len::<State>())
        };
        let (rotate, swap_links) =
            (Rotate::read(values).rotate, SwapLinks::read(values).swap_links);
        Ok(Arc::new(Self { blocks, reaching, inputs, rotate, swap_links, spec }))
    }

    fn draw_block(&self, random: &mut Random) -> Vec2 {
        let mut clipped = || random.within(REACH).clamp(-HARD_SQUARE, HARD_SQUARE).floor();
        match self.blocks {
            Blocks::Fixed => EASY_BLOCK,
            Blocks::InSquare => Vec2::new(clipped(), clipped()),
            Blocks::Anywhere => REACH * in_disc(random),
        }
    }
}

impl Task for Arm {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn reset(&self, state: &mut [f32], start: Start, random: &mut Random) {
        let state: &mut State = view_mut(state);
        let stays = match start {
            Start::Practice => self.blocks == Blocks::InSquare,
            Start::Scoring => false,
            Start::Stage => self.blocks != Blocks::Fixed,
        };
        state.pose =
            Pose::new(if stays { state.pose.angles } else { pose::random_angles(random) }, LINK);
        *state = State {
            block: self.draw_block(random),
            earlier_tip: NOWHERE,
            has_moved: 0.0,
            hold: 0.0,
            ..*state
        };
    }

    fn step(&self, state: &mut [f32], action: &[f32]) -> Outcome {
        let state: &mut State = view_mut(state);
        state.earlier_tip = if state.has_moved > 0.0 { state.pose.tip() } else { NOWHERE };
        state.has_moved = 1.0;
        state.pose =
            Pose::new([0, 1].map(|link| state.pose.angles[link] + pose::turn(action[link])), LINK);
        let distance = state.distance();
        state.hold = self.reaching.count_hold(state.hold, distance);
        // The task's own reward pays nothing for progress, so where the tip was does not matter.
        self.reaching.outcome(self.reaching.judge(distance, action, distance, state.hold))
    }

    fn observe(&self, state: &[f32], observation: &mut [f32]) {
        let (State { pose, block, earlier_tip, .. }, mut out) = (*view(state), Writer(observation));
        // Four divisions cost no more than one.
        let scaled = |first: Vec2, second: Vec2| Vec4::from((first, second)) / REACH;
        let moving = scaled(pose.links[0] - block, pose.tip() - block);
        let fixed = scaled(Vec2::ZERO - block, block);
        for input in &self.inputs {
            match input {
                Input::OnBlock => {
                    out.put([self.reaching.is_on_block(earlier_tip.distance(block)).into()])
                }
                Input::Elbow => out.put([moving.x, moving.y]),
                Input::Tip => out.put([moving.z, moving.w]),
                Input::Base => out.put([fixed.x, fixed.y]),
                Input::Angles => out.put(pose.seen_angles()),
                Input::BlockPosition => out.put([fixed.z, fixed.w]),
            }
        }
    }

    fn extensions(&self) -> Extensions<'_> {
        Extensions::all(self)
    }
}

impl Judge for Arm {
    fn judge(&self, state: &[f32], action: &[f32], next: &[f32]) -> Judgement {
        let (state, next) = (view::<State>(state), view::<State>(next));
        self.reaching.judge(state.distance(), action, next.distance(), next.hold)
    }

    fn clear_hidden_state(&self, state: &mut [f32]) {
        view_mut::<State>(state).hold = 0.0;
    }
}

impl Augment for Arm {
    fn alter(&self, sample: &mut Segment, future: Future, random: &mut Random) {
        let tip = view::<State>(future.next_state(0)).pose.tip();
        if let Some(block) = self.reaching.new_block(tip, random, |random| self.draw_block(random))
        {
            sample.alter_states(|state: &mut State| (state.block, state.hold) = (block, 0.0));
        }
        if self.rotate {
            let turn = in_disc(random).normalize_or(Vec2::X);
            sample.alter_states(|state: &mut State| state.transform(|vector| turn.rotate(vector)));
        }
        // Neither branches on its coin, since that could not be predicted.
        if self.reaching.mirror {
            let flip = Vec2::new(1.0, if random.chance(0.5) { -1.0 } else { 1.0 });
            sample.alter_states(|state: &mut State| state.transform(|vector| vector * flip));
            sample.alter_actions(|speeds: &mut [f32; 2]| {
                *speeds = speeds.map(|speed| speed * flip.y)
            });
        }
        if self.swap_links {
            let other = usize::from(random.chance(0.5));
            sample.alter_states(|state: &mut State| state.pose.links.swap(0, other));
            sample.alter_actions(|speeds: &mut [f32; 2]| speeds.swap(0, other));
        }
    }
}

impl Goals for Arm {
    fn resting_error(&self, state: &[f32]) -> Option<f32> {
        Some(view::<State>(state).distance())
    }

    fn length_unit(&self) -> &'static str {
        "px"
    }
}

impl Plane for Arm {
    fn axes(&self) -> [Phrase; 2] {
        reaching::AXES
    }

    fn place(&self, state: &mut [f32], point: Vec2) {
        view_mut::<State>(state).block = self.reaching.to_world(point);
    }

    fn locate(&self, state: &[f32]) -> Vec2 {
        self.reaching.to_picture(view::<State>(state).block)
    }

    fn caveat(&self, point: Vec2) -> Option<Caveat> {
        let block = self.reaching.to_world(point);
        let practised = match self.blocks {
            Blocks::Fixed => block.distance(EASY_BLOCK) < TOLERANCE,
            Blocks::InSquare => block.abs().max_element() < HARD_SQUARE + 0.5,
            Blocks::Anywhere => block.length() < REACH + 0.5,
        };
        if block.length() >= REACH + TOLERANCE {
            Some(Caveat::OutOfReach)
        } else {
            (!practised).then_some(Caveat::NeverPractised)
        }
    }
}

impl Picture for Arm {
    fn sketch(&self, state: &[f32]) -> Vec<Shape> {
        let state: &State = view(state);
        let mut guides = vec![Reaching::reach_guide(-PI, PI)];
        if self.blocks == Blocks::InSquare {
            let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (1.0, 1.0)];
            let square =
                corners.map(|corner| self.reaching.to_picture(Vec2::from(corner) * HARD_SQUARE));
            guides.push(Shape::Guide(square.into()));
        }
        self.reaching.sketch(guides, &state.pose.joints(), state.block, state.hold)
    }

    fn sketch_input(&self, state: &[f32], group: &str) -> Vec<Shape> {
        let State { pose, block, .. } = *view(state);
        let path = Input::named(group).map(|input| match input {
            Input::OnBlock => vec![block; 2],
            Input::Elbow => vec![block, pose.links[0]],
            Input::Tip => vec![block, pose.tip()],
            Input::Base => vec![block, Vec2::ZERO],
            Input::Angles => pose.joints().into(),
            Input::BlockPosition => vec![Vec2::ZERO, block],
        });
        Shape::arrows(&path.unwrap_or_default(), self.reaching.zoom())
    }

    fn joint_at(&self, state: &[f32], point: Vec2) -> Option<usize> {
        let state: &State = view(state);
        joint_under(&state.pose.joints(), state.block, self.reaching.zoom(), point)
    }

    fn pull(&self, state: &mut [f32], joint: usize, point: Vec2) {
        let State { pose, .. } = view_mut(state);
        *pose = Pose::new(pose.aimed(joint, self.reaching.to_world(point)), LINK);
    }

    fn shove(&self, state: &mut [f32], strength: f32) {
        let State { pose, .. } = view_mut(state);
        *pose = Pose::new(pose.shoved(strength), LINK);
    }
}
