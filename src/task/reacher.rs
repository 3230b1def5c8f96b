//! Gymnasium's MuJoCo Reacher-v5, in metres. The joints' armature dwarfs the links' inertia, so each
//! joint moves on its own: ω′ = 200 a − ω.

use std::f32::consts::PI;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::geometry::{angle_of, direction, in_disc, wrap};
use super::inputs::{self, Inputs, Writer, inputs};
use super::reward::{self, term};
use super::sketch::{FILL, joint_under};
use super::tricks::{Hindsight, Mirror, NewGoal};
use super::{Augment, Caveat, Entry, Extensions, Goal, Goals, Judge, Judgement, Outcome, Picture};
use super::{
    Plane, Reward, Shape, Spec, Start, Task, Term, Terms, pose, state_len, view, view_mut,
};
use crate::settings::{Group, Literals, Values, real};
use crate::transition::{Future, Segment};
use crate::{literals, phrase, random::Random, settings, space::Actions};

const LINKS: [f32; 2] = [0.1, 0.11];
const REACH: f32 = LINKS[0] + LINKS[1];
const TARGETS: f32 = 0.2;
const GEAR: f32 = 200.0;
const SECONDS_A_STEP: f32 = 0.02;
const ELBOW_LIMIT: f32 = 3.0;
/// Picture units to the metre.
const ZOOM: f32 = FILL / REACH;

const TEXTBOOK: Literals = literals! {
    hidden = [64, 64, 64], gamma = 0.95, tau = 0.01, actor_lr = 5e-4, critic_lr = 3e-3, lr_decay = 6000,
    noise = 0.1, episode_steps = 50, steps = 50_000, score_every = 1000, watch_speed = 2000,
};
const FAST: Literals = literals! {
    hidden = [64, 64, 64], gamma = 0.945, tau = 0.018, actor_lr = 7e-4, critic_lr = 6e-3, lr_decay = 2700,
    actor_weight_decay = 0.02, noise = 0.38, observation_scale = 1.3, episode_steps = 50,
    warmup_steps = 500, n_step = 3, reward_scale = 3.5, torque_limit = 0.2, relabel = 0.8,
    relabel_near = 0.45, relabel_radius = 0.28, mirror = true, steps = 50_000, watch_speed = 1500,
};

const REWARD: &[Term] =
    &[term("distance_cost", 1.0, "Cost: tip from target", "代价：末端离目标"), reward::effort(1.0)];

inputs! {
    Pose = "pose", ["cos_angle1", "cos_angle2", "sin_angle1", "sin_angle2"], "Arm pose", "手臂姿态";
    Target = "target", ["target_x", "target_y"], "Target position", "目标位置";
    Speeds = "speeds", ["speed1", "speed2"], "Joint speeds", "关节转速";
    Tip = "tip", ["tip_dx", "tip_dy"], "Tip from target", "末端相对目标";
}

settings! {
    struct Torque {
        torque_limit: f32 = 1, real(0.01, 1.0).extra(phrase("limited torques", "力矩限幅")),
            "The most that the agent may ask of a motor, as a share of what it can give.",
            "智能体最多能使用电机力矩的多大比例。";
    }
}

pub const ENTRY: Entry = Entry {
    parameters: &[inputs::setting::<Input>(&Input::NAMES)],
    inputs: Input::GROUPS,
    reward: REWARD,
    options: &[Hindsight::SETTINGS, Mirror::SETTINGS, Torque::SETTINGS],
    presets: &[("textbook", TEXTBOOK), ("fast", FAST)],
    ..Entry::new(
        "reacher",
        phrase(
            "Bring the tip to the target with motors, and spend little effort.",
            "用电机把末端送到目标处，并尽量省力。",
        ),
        |values| Ok(Arc::new(Reacher::new(values))),
    )
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct State {
    /// The elbow's is from the first link.
    angles: Vec2,
    speeds: Vec2,
    target: Vec2,
    /// The cosine and sine of each angle.
    turns: [Vec2; 2],
}

impl State {
    fn set_angles(&mut self, [shoulder, elbow]: [f32; 2]) {
        self.angles = Vec2::new(wrap(shoulder), elbow);
        self.turns = self.angles.to_array().map(direction);
    }

    fn joints(&self) -> [Vec2; 3] {
        let elbow = LINKS[0] * self.turns[0];
        [Vec2::ZERO, elbow, elbow + LINKS[1] * self.turns[0].rotate(self.turns[1])]
    }

    fn gap(&self) -> Vec2 {
        self.joints()[2] - self.target
    }
}

/// A joint's angle and speed after one step.
fn spin(mut angle: f32, mut speed: f32, torque: f32, limit: f32) -> (f32, f32) {
    const PARTS: u8 = 8;
    let seconds = SECONDS_A_STEP / f32::from(PARTS);
    for _ in 0..PARTS {
        let (free, side) = (GEAR * torque.clamp(-1.0, 1.0) - speed, angle.signum());
        // MuJoCo's default limit is a critically damped spring with a time constant of 0.02 s, which only pushes.
        let sprung = -105.0 * speed - 2630.0 * (angle - side * limit);
        let is_stopped = angle.abs() > limit && side * sprung < side * free;
        let acceleration = if is_stopped { 0.95 * sprung + 0.05 * free } else { free };
        angle += (speed + acceleration * seconds / 2.0) * seconds;
        speed += acceleration * seconds;
    }
    (angle, speed)
}

struct Reacher {
    spec: Spec,
    inputs: Vec<Input>,
    own_reward: Reward,
    hindsight: Hindsight,
    mirror: bool,
}

impl Reacher {
    fn new(values: &Values) -> Self {
        let inputs = Input::chosen(values);
        let (observation, input_groups) = Input::describe(&inputs, 2, |input| match input {
            Input::Pose => 1.0,
            Input::Target => 5.0,
            Input::Speeds => 0.15,
            Input::Tip => 10.0,
        });
        let action = Actions::within(&["torque1", "torque2"], Torque::read(values).torque_limit);
        let spec = Spec {
            input_groups,
            action_labels: pose::LABELS.into(),
            state_len: state_len::<State>(),
            state_fields: &[("angles", 0..2), ("speeds", 2..4), ("goal", 4..6)],
            time_limit: 50,
            steps_per_second: 1.0 / SECONDS_A_STEP,
            hopeless: -13.0,
            ..Spec::new(observation, action, Goal::MeanReturn(-4.5))
        };
        let (hindsight, mirror) = (Hindsight::read(values), Mirror::read(values).mirror);
        Self { spec, inputs, own_reward: Reward::of(REWARD), hindsight, mirror }
    }
}

impl Task for Reacher {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn reset(&self, state: &mut [f32], _: Start, random: &mut Random) {
        let state: &mut State = view_mut(state);
        state.set_angles([random.within(0.1), random.within(0.1)]);
        state.speeds = Vec2::new(random.within(0.005), random.within(0.005));
        state.target = TARGETS * in_disc(random);
    }

    fn step(&self, numbers: &mut [f32], action: &[f32]) -> Outcome {
        let state: &mut State = view_mut(numbers);
        let [shoulder, elbow] = [(0, f32::MAX), (1, ELBOW_LIMIT)].map(|(joint, limit)| {
            spin(state.angles[joint], state.speeds[joint], action[joint], limit)
        });
        state.set_angles([shoulder.0, elbow.0]);
        state.speeds = Vec2::new(shoulder.1, elbow.1);
        self.judge(numbers, action, numbers).outcome(&self.own_reward)
    }

    fn observe(&self, state: &[f32], observation: &mut [f32]) {
        let (state, mut out) = (view::<State>(state), Writer(observation));
        let [shoulder, elbow] = state.turns;
        for input in &self.inputs {
            match input {
                Input::Pose => out.put([shoulder.x, elbow.x, shoulder.y, elbow.y]),
                Input::Target => out.put(state.target.to_array()),
                Input::Speeds => out.put(state.speeds.to_array()),
                Input::Tip => out.put(state.gap().to_array()),
            }
        }
    }

    fn extensions(&self) -> Extensions<'_> {
        Extensions::all(self)
    }
}

impl Judge for Reacher {
    fn judge(&self, _: &[f32], action: &[f32], next: &[f32]) -> Judgement {
        // Gymnasium charges for metres, and for the action as given, before clipping.
        let (distance, effort) =
            (view::<State>(next).gap().length(), Vec2::from_slice(action).length_squared());
        Judgement { terms: Terms { distance, effort, ..Terms::default() }, terminal: false }
    }
}

impl Augment for Reacher {
    fn alter(&self, sample: &mut Segment, future: Future, random: &mut Random) {
        let target = self.hindsight.choose(random).map(|source| match source {
            NewGoal::Achieved => {
                let later: &State = view(future.next_state(random.index(future.steps)));
                later.joints()[2] + self.hindsight.offset(REACH, random)
            }
            NewGoal::Anywhere => TARGETS * in_disc(random),
        });
        let flip = Vec2::new(1.0, if self.mirror && random.chance(0.5) { -1.0 } else { 1.0 });
        sample.alter_states(|state: &mut State| {
            (state.angles, state.speeds) = (state.angles * flip.y, state.speeds * flip.y);
            state.turns = state.turns.map(|turn| turn * flip);
            state.target = target.unwrap_or(state.target) * flip;
        });
        sample.alter_actions(|torques: &mut Vec2| *torques *= flip.y);
    }
}

impl Plane for Reacher {
    fn place(&self, state: &mut [f32], point: Vec2) {
        view_mut::<State>(state).target = point / ZOOM;
    }

    fn locate(&self, state: &[f32]) -> Vec2 {
        view::<State>(state).target * ZOOM
    }

    fn caveat(&self, point: Vec2) -> Option<Caveat> {
        (point.length() > (REACH + 0.01) * ZOOM).then_some(Caveat::OutOfReach)
    }
}

impl Goals for Reacher {
    fn resting_error(&self, state: &[f32]) -> Option<f32> {
        Some(1000.0 * view::<State>(state).gap().length())
    }

    fn length_unit(&self) -> &'static str {
        "mm"
    }

    /// It has no success, so its map shows where the tip comes to rest on the target's ball.
    fn is_met(&self, state: &[f32]) -> bool {
        view::<State>(state).gap().length() < 0.019
    }
}

impl Picture for Reacher {
    fn sketch(&self, numbers: &[f32]) -> Vec<Shape> {
        let state: &State = view(numbers);
        vec![
            Shape::arc(FILL, -PI, PI),
            Shape::Spot {
                at: state.target * ZOOM,
                radius: 0.019 * ZOOM,
                held: self.is_met(numbers).into(),
            },
            Shape::Chain(state.joints().map(|joint| joint * ZOOM).into()),
            Shape::Peg { at: state.joints()[2] * ZOOM, radius: 0.01 * ZOOM },
        ]
    }

    fn sketch_input(&self, state: &[f32], group: &str) -> Vec<Shape> {
        let state: &State = view(state);
        let path = Input::named(group).map(|input| match input {
            Input::Pose | Input::Speeds => state.joints().into(),
            Input::Target => vec![Vec2::ZERO, state.target],
            Input::Tip => vec![state.target, state.joints()[2]],
        });
        Shape::arrows(&path.unwrap_or_default(), ZOOM)
    }

    fn joint_at(&self, state: &[f32], point: Vec2) -> Option<usize> {
        let state: &State = view(state);
        joint_under(&state.joints(), state.target, ZOOM, point)
    }

    fn pull(&self, state: &mut [f32], joint: usize, point: Vec2) {
        let state: &mut State = view_mut(state);
        let (heading, [shoulder, elbow]) =
            (angle_of(point / ZOOM - state.joints()[joint]), state.angles.to_array());
        let bend = wrap(heading - shoulder).clamp(-ELBOW_LIMIT, ELBOW_LIMIT);
        state.set_angles(if joint == 0 { [heading, elbow] } else { [shoulder, bend] });
        state.speeds = Vec2::ZERO;
    }

    fn shove(&self, state: &mut [f32], strength: f32) {
        view_mut::<State>(state).speeds += Vec2::new(8.0, -8.0) * strength;
    }
}
