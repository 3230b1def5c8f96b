//! The problems to be solved, a file or a small folder each. Nothing here knows about networks.

mod arm;
mod basket;
mod extensions;
mod geometry;
mod inputs;
mod mountain_car;
mod pendulum;
mod pose;
mod push;
mod reacher;
mod reaching;
mod registry;
mod reward;
mod servo_arm;
mod sketch;
mod spec;
mod tricks;

use std::any::Any;

pub use extensions::{
    Augment, Caveat, Extensions, Goals, Judge, MAP_SPACING, Picture, Plane, honeycomb,
};
pub use inputs::InputGroup;
pub use registry::{CUSTOM, Entry, Preset, TASKS, find, register};
pub use reward::{Judgement, Reward, Term, Terms};
pub use servo_arm::{Geometry, ServoArm};
pub use sketch::{Shape, is_under};
pub use spec::{Goal, Milestone, Spec};

use crate::random::Random;
use crate::transition::{view, view_mut};

/// An environment. It holds only parameters: states are plain numbers that callers own.
pub trait Task: Any + Send + Sync {
    /// Sizes and rules.
    fn spec(&self) -> &Spec;
    /// Starts an episode.
    fn reset(&self, state: &mut [f32], start: Start, random: &mut Random);
    /// Applies a real action, which the task clips.
    fn step(&self, state: &mut [f32], action: &[f32]) -> Outcome;
    /// Writes the raw observation.
    fn observe(&self, state: &[f32], observation: &mut [f32]);

    /// What else it can do.
    fn extensions(&self) -> Extensions<'_> {
        Extensions::default()
    }
}

impl dyn Task {
    /// The raw observation, newly allocated.
    pub fn observation(&self, state: &[f32]) -> Vec<f32> {
        let mut observation = vec![0.0; self.spec().observation.names.len()];
        self.observe(state, &mut observation);
        observation
    }

    /// The first state of an episode that follows no other.
    pub fn first_state(&self, start: Start, random: &mut Random) -> Vec<f32> {
        let mut state = vec![0.0; self.spec().state_len];
        self.reset(&mut state, start, random);
        state
    }
}

/// What a step brought.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    /// The task's own reward.
    pub reward: f32,
    /// The episode succeeded with this step, which ends it.
    pub success: bool,
    /// Nothing follows this state, so its value is zero.
    pub terminal: bool,
    /// It can no longer succeed. A scored episode runs on, but others make way for the next.
    pub is_lost: bool,
    /// A bit for each of the spec's milestones that this step met.
    pub milestones: u8,
}

impl Outcome {
    fn flags<const N: usize>(met: [bool; N]) -> u8 {
        met.iter().rev().fold(0, |bits, &is_met| bits << 1 | u8::from(is_met))
    }
}

/// Why an episode is starting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// To train. The state is the last episode's, or zeros.
    Practice,
    /// To be scored.
    Scoring,
    /// To be watched, after another episode: nothing should jump that need not.
    Stage,
}

const fn state_len<T>() -> usize {
    size_of::<T>() / size_of::<f32>()
}
