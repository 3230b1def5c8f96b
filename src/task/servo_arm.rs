//! An arm like one on a desk: 2 to 4 links on servos, each angle relative to the link before and
//! held within limits. The base is the origin, lengths are in mm, and at angle 0 the arm points up.

use std::any::Any;
use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::fmt;
use std::sync::{Arc, OnceLock};

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::geometry::{angle_of, direction, wrap};
use super::inputs::{self, Inputs, Writer, inputs};
use super::reaching::{self, InputScales, Reaching};
use super::tricks::{Hindsight, Mirror};
use super::{Augment, Caveat, Entry, Extensions, Goals, Judge, Judgement, Outcome, Picture, Plane};
use super::{InputGroup, reward, sketch::joint_under};
use super::{Shape, Spec, Start, Task, state_len, view, view_mut};
use crate::random::{Random, Stream};
use crate::settings::{Group, Literals, Setting, Values, real, whole};
use crate::transition::{Future, Segment};
use crate::{Phrase, Result, error::ensure, literals, phrase, settings, space::Observations};

const MAX_LINKS: usize = 4;
const JOINTS: [Phrase; MAX_LINKS] = [
    phrase("Joint 1", "关节 1"),
    phrase("Joint 2", "关节 2"),
    phrase("Joint 3", "关节 3"),
    phrase("Joint 4", "关节 4"),
];

const FAST: Literals = literals! {
    batch_size = 256, gamma = 0.955, tau = 0.012, actor_lr = 1.7e-3, critic_lr = 7e-3,
    lr_decay = 6000, actor_weight_decay = 0.1, warmup_steps = 300, noise = 0.6, episode_steps = 20,
    observation_scale = 2, tip_scale = 3.5, flag_scale = 0, relabel = 1, relabel_near = 0.45,
    relabel_radius = 0.14, mirror = true, limit_starts = 0.35, block_bonus = 1.2,
    success_bonus = 0, saturation_penalty = 0.18, steps = 30_000, score_every = 250,
    watch_speed = 250,
};
const TEXTBOOK: Literals = literals! {
    gamma = 0.92, tau = 0.005, actor_lr = 3e-4, critic_lr = 5e-3, lr_decay = 20_000, noise = 0.9,
    episode_steps = 30, observation_scale = 1.5, tip_scale = 3, flag_scale = 0.1,
};

settings! {
    struct Parameters {
        links: Vec<f32> = [100, 100], real(1.0, 10_000.0).list(2, MAX_LINKS),
            "Length of each link in mm, from the base.",
            "从底座起每根连杆的长度（毫米）。";
        joint_min: Vec<f32> = [-90], real(-180.0, 180.0).list(1, MAX_LINKS),
            "Lowest angle in degrees, for all joints or for each. 0° is in line with the link before \
            (straight up, for the first), not the servo's own 0°; positive is anticlockwise.",
            "最小角度（度），所有关节共用或每个关节一个。0° 指与前一根连杆成一直线（第一根为竖直向上），\
            不是舵机自身的 0°；逆时针为正。";
        joint_max: Vec<f32> = [90], real(-180.0, 180.0).list(1, MAX_LINKS),
            "Highest angle in degrees, from the same 0° (in line with the link before). Most servos \
            can turn at most 180° from joint_min.",
            "最大角度（度），0° 同样指与前一根连杆成一直线。多数舵机从 joint_min 起最多只能转 180°。";
        top_speed: f32 = 171.887, real(1.0, 2000.0),
            "A joint's speed at action 1, in degrees a second.",
            "动作为 1 时的关节转速（度/秒）。";
        control_period: f32 = 0.0333333, real(0.001, 1.0),
            "Seconds between steps.",
            "相邻两步之间的秒数。";
        tolerance: f32 = 0, real(0.0, 10_000.0),
            "How near the tip must come, in mm; 0 means 7.5% of the reach.",
            "末端需要靠近到多少毫米以内；0 表示臂展的 7.5%。";
        hold_steps: u32 = 51, whole(1, 1000),
            "Consecutive steps on the block that make a success.",
            "连续停在方块上多少步算成功。";
        time_limit: u32 = 200, whole(1, 2000),
            "Steps in a scored episode.",
            "每个评分回合的步数。";
    }
}

inputs! {
    OnBlock = "on_block", ["on_block"], "On the block?", "是否在方块上";
    Gap = "gap", ["gap_along_link#", "gap_across_link#"], "Block from tip", "方块相对末端";
    BlockPosition = "block_position", ["block_x", "block_y"], "Block position", "方块位置";
    Angles = "angles", ["joint#_angle"], "Joint angles", "关节角度";
}

const PARAMETERS: [Setting; Parameters::SETTINGS.len() + 1] = {
    let mut all = [inputs::setting::<Input>(&Input::NAMES); Parameters::SETTINGS.len() + 1];
    all.split_at_mut(Parameters::SETTINGS.len()).0.copy_from_slice(Parameters::SETTINGS);
    all
};

settings! {
    struct Starts {
        limit_starts: f32 = 0, real(0.0, 1.0).extra(phrase("starts at the limits", "限位起步")),
            "Chance that a joint starts a practice episode at one of its limits.",
            "练习回合开始时关节位于限位处的概率。";
    }
}

pub const ENTRY: Entry = Entry {
    parameters: &PARAMETERS,
    inputs: Input::GROUPS,
    reward: reaching::REWARD,
    options: &[
        Hindsight::SETTINGS,
        InputScales::SETTINGS,
        Mirror::SETTINGS,
        Starts::SETTINGS,
        reward::PROGRESS,
    ],
    presets: &[("fast", FAST), ("textbook", TEXTBOOK)],
    vet: refuse_radians,
    ..Entry::new(
        "servo-arm",
        phrase(
            "Hold the tip on the block, with servo joints that have limits.",
            "用带限位的舵机关节，让末端停在方块上。",
        ),
        ServoArm::build,
    )
};

/// An arm that can hardly move is always on its block, and would score well untrained.
fn refuse_radians(values: &Values) -> Result<()> {
    let Parameters { joint_min, joint_max, .. } = Parameters::read(values);
    ensure!(
        joint_min.iter().chain(&joint_max).any(|limit| limit.abs() > TAU + 0.1),
        LimitsInRadians
    );
    Ok(())
}

/// A servo arm's measurements, in mm, radians and seconds.
#[derive(Clone, Debug)]
pub struct Geometry {
    /// Each link's length.
    pub lengths: Vec<f32>,
    /// Each joint's lowest angle.
    pub low: Vec<f32>,
    /// Each joint's highest angle.
    pub high: Vec<f32>,
    /// How far a joint turns in a step at action 1.
    pub radians_a_step: f32,
    /// How near the tip must come.
    pub tolerance: f32,
}

impl Geometry {
    /// Each joint's lowest and highest angle, rounded to undo the trip through radians.
    pub fn limits_in_degrees(&self) -> impl Iterator<Item = (f32, f32)> {
        let degrees = |angle: &f32| (angle.to_degrees() * 1000.0).round() / 1000.0;
        self.low.iter().map(degrees).zip(self.high.iter().map(degrees))
    }
}

impl fmt::Display for Geometry {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (length, (low, high)) in self.lengths.iter().zip(self.limits_in_degrees()) {
            write!(out, "{length} mm from {low} to {high} degrees, ")?;
        }
        write!(out, "tolerance {} mm", (self.tolerance * 1000.0).round() / 1000.0)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct State {
    angles: [f32; MAX_LINKS],
    /// Each link's unit vector.
    directions: [Vec2; MAX_LINKS],
    block: Vec2,
    hold: f32,
}

impl State {
    fn mirror(&mut self) {
        self.angles = self.angles.map(|angle| -angle);
        self.directions.iter_mut().chain([&mut self.block]).for_each(|vector| vector.x = -vector.x);
    }

    fn aim_links(&mut self, links: usize) {
        let mut heading = FRAC_PI_2;
        for (angle, unit) in self.angles.iter().zip(&mut self.directions).take(links) {
            heading += angle;
            *unit = direction(heading);
        }
    }
}

/// The `servo-arm` task.
#[derive(Clone)]
pub struct ServoArm {
    geometry: Geometry,
    reaching: Reaching,
    inputs: Vec<Input>,
    limit_starts: f32,
    scored_limit_starts: f32,
    /// Tips of random legal poses: hindsight blocks without the trigonometry, and the workspace.
    tips: OnceLock<Vec<Vec2>>,
    spec: Spec,
}

impl ServoArm {
    fn build(values: &Values) -> Result<Arc<dyn Task>> {
        let given = Parameters::read(values);
        let count = given.links.len();
        let limits = |key, degrees: &[f32]| -> Result<_> {
            ensure!([1, count].contains(&degrees.len()), LimitCount { key, links: count });
            Ok(degrees
                .iter()
                .cycle()
                .take(count)
                .map(|angle| angle.to_radians())
                .collect::<Vec<_>>())
        };
        let (low, high) =
            (limits("joint_min", &given.joint_min)?, limits("joint_max", &given.joint_max)?);
        ensure!(low.iter().zip(&high).all(|(low, high)| high - low > 0.017), LimitsCrossed);
        ensure!(given.hold_steps <= given.time_limit, HoldTooLong);

        let reach = given.links.iter().sum();
        let tolerance = if given.tolerance > 0.0 { given.tolerance } else { 0.075 * reach };
        let radians_a_step = given.top_speed.to_radians() * given.control_period;
        let geometry = Geometry { lengths: given.links, low, high, radians_a_step, tolerance };
        let reaching = Reaching::new(reach, tolerance, given.hold_steps, values);
        let actions: Vec<_> = (1..=count).map(|joint| format!("joint{joint}_speed")).collect();
        let inputs = Input::chosen(values);
        let spec = Spec {
            action_labels: JOINTS[..count].into(),
            state_fields: &[("angles", 0..MAX_LINKS), ("goal", 12..14)],
            time_limit: given.time_limit,
            steps_per_second: 1.0 / given.control_period,
            ..reaching.spec(
                observations(&inputs, &geometry, InputScales::read(values)),
                &actions,
                state_len::<State>(),
            )
        };
        let (limit_starts, tips) = (Starts::read(values).limit_starts, OnceLock::new());
        Ok(Arc::new(Self {
            geometry,
            reaching,
            inputs,
            limit_starts,
            scored_limit_starts: 0.0,
            tips,
            spec,
        }))
    }

    /// A task as a servo arm, if it is one.
    pub fn of(task: &dyn Task) -> Option<&Self> {
        (task as &dyn Any).downcast_ref()
    }

    /// The measurements that an export needs to drive servos.
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// Where each number of its observation stands among those of every input group.
    pub fn input_columns(&self) -> Vec<usize> {
        let (all, _) = Input::describe(Input::ALL, self.links(), |_| 1.0);
        (0..all.names.len())
            .filter(|&column| self.spec.observation.names.contains(&all.names[column]))
            .collect()
    }

    /// The same arm as it might really be built: with links longer by a share, or started with
    /// every joint at a limit.
    pub fn as_built(&self, length_error: f32, start_at_limits: bool) -> Self {
        let mut built = Self { scored_limit_starts: start_at_limits.into(), ..self.clone() };
        built.geometry.lengths.iter_mut().for_each(|length| *length *= 1.0 + length_error);
        built
    }

    fn links(&self) -> usize {
        self.geometry.lengths.len()
    }

    fn tip(&self, state: &State) -> Vec2 {
        state
            .directions
            .iter()
            .zip(&self.geometry.lengths)
            .map(|(&unit, &length)| unit * length)
            .sum()
    }

    fn joints(&self, state: &State) -> Vec<Vec2> {
        let mut joints = vec![Vec2::ZERO];
        for (link, &length) in self.geometry.lengths.iter().enumerate() {
            joints.push(joints[link] + state.directions[link] * length);
        }
        joints
    }

    fn gap(&self, state: &State) -> f32 {
        self.tip(state).distance(state.block)
    }

    fn turn(&self, state: &mut State, mut by: impl FnMut(usize) -> f32) {
        for (joint, (&low, &high)) in self.geometry.low.iter().zip(&self.geometry.high).enumerate()
        {
            state.angles[joint] = (state.angles[joint] + by(joint)).clamp(low, high);
        }
        state.aim_links(self.links());
    }

    fn random_pose(&self, at_limit: f32, random: &mut Random) -> State {
        let Geometry { low, high, .. } = &self.geometry;
        let mut state = State::zeroed();
        self.turn(&mut state, |joint| match random.chance(at_limit) {
            true => [low[joint], high[joint]][random.index(2)],
            false => random.between(low[joint], high[joint]),
        });
        state
    }

    fn tips(&self) -> &[Vec2] {
        self.tips.get_or_init(|| {
            let random = &mut Random::new(Stream::Display, 0);
            (0..8192).map(|_| self.tip(&self.random_pose(0.0, random))).collect()
        })
    }

    /// A mirror image is a legal motion only if every joint's limits are symmetric.
    fn is_symmetric(&self) -> bool {
        self.geometry.low.iter().zip(&self.geometry.high).all(|(low, high)| *low == -high)
    }
}

fn observations(
    inputs: &[Input],
    arm: &Geometry,
    scales: InputScales,
) -> (Observations, Vec<InputGroup>) {
    let (mut observations, groups) =
        Input::describe(inputs, arm.lengths.len(), |input| match input {
            Input::OnBlock => scales.flag_scale,
            Input::Gap => scales.tip_scale,
            _ => 1.0,
        });
    if inputs.contains(&Input::Angles) {
        // They come last, and each runs from −1 to 1 between its limits.
        let numbers = observations.offset.iter_mut().zip(&mut observations.scale).rev();
        for ((offset, scale), (low, high)) in numbers.zip(arm.low.iter().zip(&arm.high).rev()) {
            (*offset, *scale) = ((low + high) / 2.0, 2.0 / (high - low));
        }
    }
    (observations, groups)
}

impl Task for ServoArm {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn reset(&self, state: &mut [f32], start: Start, random: &mut Random) {
        let state: &mut State = view_mut(state);
        let pose = match start {
            Start::Practice => self.random_pose(self.limit_starts, random),
            Start::Scoring => self.random_pose(self.scored_limit_starts, random),
            Start::Stage => *state,
        };
        *state = State { block: self.tip(&self.random_pose(0.0, random)), hold: 0.0, ..pose };
    }

    fn step(&self, state: &mut [f32], action: &[f32]) -> Outcome {
        let state: &mut State = view_mut(state);
        let before = self.gap(state);
        self.turn(state, |joint| self.geometry.radians_a_step * action[joint].clamp(-1.0, 1.0));
        let distance = self.gap(state);
        state.hold = self.reaching.count_hold(state.hold, distance);
        self.reaching.outcome(self.reaching.judge(before, action, distance, state.hold))
    }

    fn observe(&self, state: &[f32], observation: &mut [f32]) {
        let (state, links, mut out) = (view::<State>(state), self.links(), Writer(observation));
        let (gap, reach) = (state.block - self.tip(state), self.reaching.reach);
        for input in &self.inputs {
            match input {
                Input::OnBlock => out.put([self.reaching.is_on_block(gap.length()).into()]),
                Input::Gap => {
                    for link in &state.directions[..links] {
                        out.put([link.dot(gap / reach), link.perp_dot(gap / reach)]);
                    }
                }
                Input::BlockPosition => out.put((state.block / reach).to_array()),
                Input::Angles => state.angles[..links].iter().for_each(|&angle| out.put([angle])),
            }
        }
    }

    fn extensions(&self) -> Extensions<'_> {
        Extensions::all(self)
    }
}

impl Judge for ServoArm {
    fn judge(&self, state: &[f32], action: &[f32], next: &[f32]) -> Judgement {
        let next: &State = view(next);
        self.reaching.judge(self.gap(view(state)), action, self.gap(next), next.hold)
    }

    fn clear_hidden_state(&self, state: &mut [f32]) {
        view_mut::<State>(state).hold = 0.0;
    }
}

impl Augment for ServoArm {
    fn alter(&self, sample: &mut Segment, future: Future, random: &mut Random) {
        let anywhere = |random: &mut Random| self.tips()[random.index(self.tips().len())];
        let block = self.reaching.new_block(self.tip(view(future.next_state(0))), random, anywhere);
        let is_mirrored = self.reaching.mirror && self.is_symmetric() && random.chance(0.5);
        if let Some(block) = block {
            sample.alter_states(|state: &mut State| (state.block, state.hold) = (block, 0.0));
        }
        if is_mirrored {
            sample.alter_states(State::mirror);
            sample
                .transitions()
                .flat_map(|transition| transition.action)
                .for_each(|speed| *speed = -*speed);
        }
    }
}

impl Goals for ServoArm {
    fn resting_error(&self, state: &[f32]) -> Option<f32> {
        Some(self.gap(view(state)))
    }

    fn length_unit(&self) -> &'static str {
        "mm"
    }
}

impl Plane for ServoArm {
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
        // The sampled tips are about this far apart, however tight the tolerance.
        let near = self.reaching.tolerance.max(0.04 * self.reaching.reach);
        let reachable = self.tips().iter().any(|tip| tip.distance_squared(block) < near * near);
        (!reachable).then_some(Caveat::OutOfReach)
    }
}

impl Picture for ServoArm {
    fn sketch(&self, state: &[f32]) -> Vec<Shape> {
        let state: &State = view(state);
        let guide = Reaching::reach_guide(
            FRAC_PI_2 + self.geometry.low[0],
            FRAC_PI_2 + self.geometry.high[0],
        );
        self.reaching.sketch(vec![guide], &self.joints(state), state.block, state.hold)
    }

    fn sketch_input(&self, state: &[f32], group: &str) -> Vec<Shape> {
        let state: &State = view(state);
        let path = Input::named(group).map(|input| match input {
            Input::OnBlock => vec![state.block; 2],
            Input::Gap => vec![self.tip(state), state.block],
            Input::BlockPosition => vec![Vec2::ZERO, state.block],
            Input::Angles => self.joints(state),
        });
        Shape::arrows(&path.unwrap_or_default(), self.reaching.zoom())
    }

    fn joint_at(&self, state: &[f32], point: Vec2) -> Option<usize> {
        let state: &State = view(state);
        joint_under(&self.joints(state), state.block, self.reaching.zoom(), point)
    }

    fn pull(&self, state: &mut [f32], held: usize, point: Vec2) {
        let state: &mut State = view_mut(state);
        let wanted = angle_of(self.reaching.to_world(point) - self.joints(state)[held]);
        let turn = wrap(wanted - angle_of(state.directions[held]));
        self.turn(state, |joint| if joint == held { turn } else { 0.0 });
    }

    fn shove(&self, state: &mut [f32], strength: f32) {
        self.turn(view_mut(state), |_| strength * PI / 4.0);
    }
}
