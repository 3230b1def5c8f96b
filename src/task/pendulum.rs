//! Gymnasium's Pendulum-v1. The angle is measured anticlockwise from upright.

use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::geometry::{angle_of, direction, wrap};
use super::inputs::{self, Inputs, Writer, inputs};
use super::{Augment, Entry, Extensions, Goal, Outcome, Picture, Plane, Shape, Spec, Start, Task};
use super::{state_len, tricks::Mirror, view, view_mut};
use crate::settings::{Group, Literals, Values};
use crate::space::Actions;
use crate::transition::{Future, Segment};
use crate::{Phrase, literals, phrase, random::Random};

const TOP_SPEED: f32 = 8.0;
const TOP_TORQUE: f32 = 2.0;
const SECONDS_A_STEP: f32 = 0.05;
/// The rod's length in the picture.
const ROD: f32 = 0.72;

const TEXTBOOK: Literals = literals! {
    gamma = 0.98, tau = 0.02, actor_lr = 5e-4, critic_lr = 5e-3, lr_decay = 2000,
    warmup_steps = 500, noise = 0.5, episode_steps = 60, observation_scale = 1.5, steps = 20_000,
    score_every = 250, watch_speed = 300,
};
const FAST: Literals = literals! {
    gamma = 0.99, tau = 0.05, actor_lr = 2e-3, critic_lr = 5e-3, lr_decay = 1000,
    warmup_steps = 100, noise = 0.5, episode_steps = 60, observation_scale = 1.5, mirror = true,
    reward_scale = 0.1, saturation_penalty = 0.003, steps = 8000, score_every = 100,
    watch_speed = 120,
};

inputs! {
    Angle = "angle", ["cos_angle", "sin_angle"], "Rod angle", "摆杆角度";
    Speed = "speed", ["angular_speed"], "Rod speed", "摆杆转速";
}

pub const ENTRY: Entry = Entry {
    parameters: &[inputs::setting::<Input>(&Input::NAMES)],
    inputs: Input::GROUPS,
    options: &[Mirror::SETTINGS],
    presets: &[("textbook", TEXTBOOK), ("fast", FAST)],
    ..Entry::new(
        "pendulum",
        phrase(
            "Swing the rod upright with a weak motor, and keep it there.",
            "用力量不足的电机把摆杆荡到竖直向上并保持住。",
        ),
        |values| Ok(Arc::new(Pendulum::new(values))),
    )
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct State {
    angle: f32,
    speed: f32,
    cos_sin: Vec2,
}

impl State {
    fn new(angle: f32, speed: f32) -> Self {
        let angle = wrap(angle);
        Self { angle, speed: speed.clamp(-TOP_SPEED, TOP_SPEED), cos_sin: direction(angle) }
    }
}

struct Pendulum {
    mirror: bool,
    inputs: Vec<Input>,
    spec: Spec,
}

impl Pendulum {
    fn new(values: &Values) -> Self {
        let inputs = Input::chosen(values);
        let scale = |input| if input == Input::Speed { 0.25 } else { 1.0 };
        let (observation, input_groups) = Input::describe(&inputs, 1, scale);
        let spec = Spec {
            input_groups,
            action_labels: vec![phrase("Torque", "力矩")],
            state_fields: &[("angle", 0..1), ("speed", 1..2)],
            state_len: state_len::<State>(),
            steps_per_second: 1.0 / SECONDS_A_STEP,
            ..Spec::new(
                observation,
                Actions::within(&["torque"], TOP_TORQUE),
                Goal::MeanReturn(-160.0),
            )
        };
        Self { mirror: Mirror::read(values).mirror, inputs, spec }
    }
}

impl Task for Pendulum {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn reset(&self, state: &mut [f32], _: Start, random: &mut Random) {
        *view_mut(state) = State::new(random.within(PI), random.within(1.0));
    }

    fn step(&self, state: &mut [f32], action: &[f32]) -> Outcome {
        let State { angle, speed, cos_sin } = *view(state);
        let torque = action[0].clamp(-TOP_TORQUE, TOP_TORQUE);
        let cost = angle * angle + 0.1 * speed * speed + 0.001 * torque * torque;
        // 3g/2l and 3/ml², with g = 10 and a rod of mass and length 1.
        let speed = (speed + (15.0 * cos_sin.y + 3.0 * torque) * SECONDS_A_STEP)
            .clamp(-TOP_SPEED, TOP_SPEED);
        *view_mut(state) = State::new(angle + speed * SECONDS_A_STEP, speed);
        Outcome { reward: -cost, ..Outcome::default() }
    }

    fn observe(&self, state: &[f32], observation: &mut [f32]) {
        let State { speed, cos_sin, .. } = *view(state);
        let mut out = Writer(observation);
        for input in &self.inputs {
            match input {
                Input::Angle => out.put(cos_sin.to_array()),
                Input::Speed => out.put([speed]),
            }
        }
    }

    fn extensions(&self) -> Extensions<'_> {
        Extensions {
            augment: Some(self),
            plane: Some(self),
            picture: Some(self),
            ..Default::default()
        }
    }
}

impl Augment for Pendulum {
    fn alter(&self, sample: &mut Segment, _: Future, random: &mut Random) {
        if self.mirror && random.chance(0.5) {
            sample.alter_states(|State { angle, speed, cos_sin }| {
                (*angle, *speed, cos_sin.y) = (-*angle, -*speed, -cos_sin.y);
            });
            sample.alter_actions(|torque: &mut f32| *torque = -*torque);
        }
    }
}

impl Plane for Pendulum {
    fn axes(&self) -> [Phrase; 2] {
        [
            phrase("angle from upright, −π to π", "偏离竖直的角度，−π 到 π"),
            phrase("speed, −8 to 8", "角速度，−8 到 8"),
        ]
    }

    fn place(&self, state: &mut [f32], point: Vec2) {
        *view_mut(state) = State::new(point.x * PI, point.y * TOP_SPEED);
    }

    fn locate(&self, state: &[f32]) -> Vec2 {
        let State { angle, speed, .. } = *view(state);
        Vec2::new(angle / PI, speed / TOP_SPEED)
    }
}

impl Picture for Pendulum {
    fn sketch(&self, state: &[f32]) -> Vec<Shape> {
        let tip = view::<State>(state).cos_sin.perp().normalize_or(Vec2::Y) * ROD;
        let upright = Shape::Guide(vec![Vec2::ZERO, Vec2::Y * (ROD + 0.14)]);
        vec![Shape::arc(ROD, -PI, PI), upright, Shape::Chain(vec![Vec2::ZERO, tip])]
    }

    fn pull(&self, state: &mut [f32], _: usize, point: Vec2) {
        *view_mut(state) = State::new(angle_of(point) - FRAC_PI_2, 0.0);
    }

    fn shove(&self, state: &mut [f32], strength: f32) {
        let State { angle, speed, .. } = *view(state);
        *view_mut(state) = State::new(angle, speed - 3.0 * strength);
    }
}
