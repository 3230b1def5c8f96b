//! The critic's predictions beside the discounted returns that really follow.
//!
//! The return is the very thing that the critic was trained to predict: its training reward, its
//! γ, and bootstrapping through time limits and successes. Anything else would invent a gap.

use std::sync::Arc;

use serde::Serialize;

use super::{Pilot, Policy, Settings, policy::values, scoring::starts};
use crate::task::Task;

/// Episodes are followed until γᵏ is below this.
const NEGLIGIBLE: f64 = 0.001;

/// Predictions and outcomes for the first states of the scored episodes.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    /// Q(s, μ(s)).
    pub predicted: Vec<f32>,
    /// The discounted return from s under μ.
    pub obtained: Vec<f64>,
    /// The discount in force.
    pub gamma: f32,
}

/// That comparison, in progress.
pub struct Calibration {
    task: Arc<dyn Task>,
    pilot: Pilot,
    reward_scale: f32,
    episode_steps: u32,
    states: Vec<f32>,
    /// Each episode's steps since a practice episode would have begun; nothing once it is terminal.
    ages: Vec<Option<u32>>,
    discount: f64,
    comparison: Comparison,
}

impl Calibration {
    /// For a policy trained with these settings for this many steps. There is none without a critic.
    pub fn new(policy: Policy, settings: &Settings, step: u64) -> Option<Self> {
        let (task, in_force) = (settings.task().clone(), settings.in_force(step));
        let update = &in_force.update;
        let (states, mut pilot) = (starts(&*task, Pilot::ROWS), Pilot::new(policy));
        let pairs = pilot.pairs(&*task, &states);
        let predicted = values(pilot.policy.critic.as_ref()?, &pairs);
        Some(Self {
            comparison: Comparison {
                predicted,
                obtained: vec![0.0; Pilot::ROWS],
                gamma: update.gamma,
            },
            reward_scale: update.reward_scale,
            episode_steps: in_force.schedule.episode_steps,
            ages: vec![Some(0); Pilot::ROWS],
            discount: 1.0,
            task,
            pilot,
            states,
        })
    }

    /// Does a slice of the work, and gives the result once all is done.
    pub fn advance(&mut self) -> Option<&Comparison> {
        for _ in 0..self.pilot.batches_a_slice() {
            if self.discount < NEGLIGIBLE {
                return Some(&self.comparison);
            }
            self.step();
        }
        None
    }

    fn step(&mut self) {
        let (task, spec) = (&*self.task, self.task.spec());
        for (row, state) in self.states.chunks_exact(spec.state_len).enumerate() {
            self.pilot.look(task, row, state);
        }
        let actions = self.pilot.decide(Pilot::ROWS).chunks_exact(spec.action.names.len());
        let mut before = vec![0.0; spec.state_len];
        for (row, (state, action)) in
            self.states.chunks_exact_mut(spec.state_len).zip(actions).enumerate()
        {
            let Some(age) = self.ages[row] else { continue };
            before.copy_from_slice(state);
            let outcome = task.step(state, action);
            let reward = self.reward_scale * task.training_reward(&before, state, outcome.reward);
            self.comparison.obtained[row] += self.discount * f64::from(reward);
            // The critic never saw a hold outlast a practice episode, nor a bonus that needs one to.
            let episode_ended = outcome.success || age + 1 >= self.episode_steps;
            if episode_ended {
                task.clear_hidden_state(state);
            }
            self.ages[row] = (!outcome.terminal).then_some(if episode_ended { 0 } else { age + 1 });
        }
        self.discount *= f64::from(self.comparison.gamma);
    }
}
