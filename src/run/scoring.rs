//! Marking a policy: no noise, the task's own rules, and a fixed sequence of episodes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Policy, rollouts::Rollouts, summary::quantile};
use crate::Result;
use crate::error::ensure;
use crate::random::{Random, Stream};
use crate::setting::{Kind, Setting, Values, real, resolve, setting, typed, whole};
use crate::task::{Goal, Start, Task};

const MAX_EPISODES: usize = 100_000;

/// The ways in which scoring can be made harsher than the task.
pub const CONDITIONS: &[Setting] = &[
    setting(
        "sensor_noise",
        real(0.0, 1.0),
        "0",
        "Deviation of the error on each raw observation; for arms, 0.01 is 1% of the reach.",
        "每个原始观测值的误差标准差；对机械臂而言 0.01 即臂展的 1%。",
    ),
    setting(
        "action_delay",
        whole(0, 30),
        "0",
        "Steps before an action takes effect. No policy practises this, so even 1 is harsh.",
        "动作延迟多少步才生效。策略从未练习过延迟，所以即使是 1 也很严苛。",
    ),
    setting(
        "length_error",
        real(-0.5, 0.5),
        "0",
        "Share by which each link is longer than the policy believes (servo-arm).",
        "每根连杆比策略所认为的长出的比例（servo-arm）。",
    ),
    setting(
        "start_at_limits",
        Kind::Switch,
        "false",
        "Start with every joint at a limit (servo-arm).",
        "开始时所有关节都处于限位（servo-arm）。",
    ),
];

/// Values for [`CONDITIONS`]. The default is the task as it is.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Conditions {
    pub(super) sensor_noise: f32,
    pub(super) action_delay: usize,
    length_error: f32,
    start_at_limits: bool,
}

impl Conditions {
    /// Checks values for [`CONDITIONS`].
    pub fn resolve(given: &Values) -> Result<Self> {
        Ok(typed(&resolve(&CONDITIONS.iter().collect::<Vec<_>>(), given, "evaluation")?))
    }
}

/// A policy's marks. A figure that is not defined is left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// How many episodes were played.
    pub episodes: usize,
    /// The mean sum of an episode's rewards.
    pub mean_return: f64,
    /// The share of episodes that succeeded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub success_rate: Option<f64>,
    /// The mean step at which a successful episode's final hold began.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reach_time: Option<f64>,
    /// The median distance from the block at the time limit, when episodes are left running.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resting_error: Option<f64>,
}

impl Score {
    /// As JSON, with the name of the task that it was earned on.
    pub fn on_task(&self, task: &str) -> serde_json::Value {
        let mut object = serde_json::json!(self);
        object["task"] = task.into();
        object
    }

    /// The figure that a goal is set on.
    pub fn towards(&self, goal: Goal) -> f64 {
        match goal {
            Goal::SuccessRate(_) => self.success_rate.unwrap_or(0.0),
            Goal::MeanReturn(_) => self.mean_return,
        }
    }
}

/// The first states of the fixed sequence of episodes.
pub(super) fn starts(task: &dyn Task, episodes: usize) -> Vec<f32> {
    let (len, random) = (task.spec().state_len, &mut Random::new(Stream::Scoring, 0));
    let mut states = vec![0.0; episodes * len];
    states.chunks_exact_mut(len).for_each(|state| task.reset(state, Start::Scoring, random));
    states
}

/// Scoring in progress.
pub struct Scorer(Rollouts);

impl Scorer {
    /// How many episodes a final score has, unless another number is asked for.
    pub const EPISODES: usize = 1000;

    /// Scores every figure over the first `episodes` of the sequence.
    pub fn new(
        task: Arc<dyn Task>,
        policy: Policy,
        episodes: usize,
        conditions: &Conditions,
    ) -> Result<Self> {
        ensure!(
            (1..=MAX_EPISODES).contains(&episodes),
            "episodes must be from 1 to {MAX_EPISODES}, not {episodes}",
            "episodes 必须在 1 到 {MAX_EPISODES} 之间，而不是 {episodes}"
        );
        let Conditions { length_error, start_at_limits, .. } = *conditions;
        let world = match length_error != 0.0 || start_at_limits {
            true => task.as_built(length_error, start_at_limits)?,
            false => task.clone(),
        };
        let mut rollouts = Rollouts::new(task, policy, starts(&*world, episodes));
        (rollouts.run_on, rollouts.conditions) = (world.spec().has_block, conditions.clone());
        rollouts.world = world;
        Ok(Self(rollouts))
    }

    /// Leaves out the resting error, and so can stop each episode at its success.
    pub(super) fn brief(task: Arc<dyn Task>, policy: Policy, episodes: usize) -> Self {
        let starts = starts(&*task, episodes);
        Self(Rollouts::new(task, policy, starts))
    }

    /// Does a slice of the work, and gives the score once all is done.
    pub fn advance(&mut self) -> Option<Score> {
        self.0.advance().then(|| self.score())
    }

    /// The share of the episodes that are over.
    pub fn progress(&self) -> f64 {
        self.0.finished() as f64 / self.0.results.len() as f64
    }

    /// Does all the rest of the work.
    pub fn finish(mut self) -> Score {
        while !self.0.advance() {}
        self.score()
    }

    fn score(&self) -> Score {
        let Rollouts { world, states, results, run_on, .. } = &self.0;
        let (spec, episodes) = (world.spec(), results.len());
        let successes: Vec<f64> =
            results.iter().filter_map(|result| result.success).map(f64::from).collect();
        let distances =
            states.chunks_exact(spec.state_len).filter_map(|state| world.distance(state));
        let mut distances: Vec<f64> = distances.map(f64::from).collect();
        distances.sort_unstable_by(f64::total_cmp);
        Score {
            episodes,
            mean_return: results.iter().map(|result| result.total_reward).sum::<f64>()
                / episodes as f64,
            success_rate: spec.steps_to_succeed.map(|_| successes.len() as f64 / episodes as f64),
            reach_time: spec.steps_to_succeed.filter(|_| !successes.is_empty()).map(|hold| {
                successes.iter().map(|steps| steps - f64::from(hold - 1)).sum::<f64>()
                    / successes.len() as f64
            }),
            resting_error: run_on.then(|| quantile(&distances, 0.5)),
        }
    }
}
