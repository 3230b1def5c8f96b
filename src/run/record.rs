//! The numbers of one real step and its update, read from the trainer's working memory.

use serde::Serialize;

use super::practice::Transition;
use super::{Pilot, Trainer, policy::values};
use crate::agent::{Learner, Weights};
use crate::task::Task;

/// A transition, with raw observations and the action in −1..1.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Seen {
    state: Vec<f32>,
    next_state: Vec<f32>,
    observation: Vec<f32>,
    action: Vec<f32>,
    reward: f32,
    next_observation: Vec<f32>,
    terminal: bool,
}

impl Seen {
    fn of(row: &[f32], task: &dyn Task) -> Self {
        let mut row = row[..Transition::width(task.spec())].to_vec();
        let Transition { sample, reward, terminal } = Transition::of(&mut row, task.spec());
        Self {
            observation: task.observation(sample.state),
            next_observation: task.observation(sample.next),
            state: sample.state.to_vec(),
            next_state: sample.next.to_vec(),
            action: sample.action.to_vec(),
            reward: *reward,
            terminal: *terminal > 0.0,
        }
    }
}

/// What happened to a network, shown by its parameter with the steepest gradient.
#[derive(Clone, Debug, Serialize)]
pub struct Moved {
    parameters: usize,
    rate: f32,
    gradient: f32,
    before: f32,
    after: f32,
    target_before: f32,
    target_after: f32,
}

impl Moved {
    fn of(before: &Weights, learner: &Learner, rate: f32) -> Self {
        let (gradient, after) = (learner.gradient(), learner.weights());
        let steepest = (0..gradient.len())
            .max_by(|&a, &b| gradient[a].abs().total_cmp(&gradient[b].abs()))
            .unwrap_or(0);
        let [before, after, target_before, target_after] =
            [&before.online, &after.online, &before.target, &after.target]
                .map(|network| network.parameters()[steepest]);
        Self {
            parameters: gradient.len(),
            rate,
            gradient: gradient[steepest],
            before,
            after,
            target_before,
            target_after,
        }
    }
}

/// One pass through the nine steps. Figures of single samples are those of the batch's first.
#[derive(Clone, Debug, Serialize)]
pub struct Record {
    step: u64,
    choice: Vec<f32>,
    noise: f32,
    taken: Seen,
    stored: usize,
    batch_size: usize,
    sampled: Seen,
    /// The sample as the critic saw it, if the settings changed it.
    altered: Option<Seen>,
    gamma: f32,
    reward_scale: f32,
    next_action: Vec<f32>,
    next_q: f32,
    target: f32,
    q: f32,
    critic_loss: f32,
    critic: Moved,
    q_after: f32,
    action: Vec<f32>,
    action_gradient: Vec<f32>,
    actor: Moved,
    actor_weight_decay: f32,
    action_after: Vec<f32>,
    tau: f32,
}

impl Trainer {
    /// The latest practice step since this trainer was made or resumed.
    pub fn latest_step(&self) -> Seen {
        Seen::of(&self.latest.row, &**self.settings().task())
    }

    /// Steps until the next is one in which the actor learns: 0 once warm-up is over, unless TD3
    /// delays the actor.
    pub fn steps_before_full_update(&self) -> u64 {
        let delay = self.in_force.update.actor_delay;
        self.in_force.schedule.warmup_steps.saturating_sub(self.progress.step)
            + (delay - 1 - self.agent.updates % delay)
    }

    /// Trains up to and including the next full update, and reports that step. It is the same
    /// training as ever. There is no record if the run diverges.
    pub fn record_update(&mut self) -> Option<Record> {
        self.train(self.steps_before_full_update());
        let (before, noise) = (self.agent.networks(), self.statistics().noise);
        let now = self.in_force.update.after(before.updates);
        self.train(1);
        (self.agent.updates > before.updates).then_some(())?;

        let (task, trace) = (&**self.settings().task(), &self.agent.trace);
        let [sampled, altered] =
            [&self.sampler.first_as_stored, &self.sampler.rows].map(|row| Seen::of(row, task));
        let first = |actions: &[f32]| actions[..altered.action.len()].to_vec();
        let mut pair = Pilot::new(self.policy()).pairs(task, &altered.state);
        let action_after =
            pair.splice(altered.observation.len().., altered.action.clone()).collect();
        Some(Record {
            step: self.progress.step,
            choice: self.latest.choice.clone(),
            noise,
            taken: self.latest_step(),
            stored: self.progress.replay.stored(),
            batch_size: trace.q.len(),
            gamma: now.gamma,
            reward_scale: now.reward_scale,
            next_action: first(&trace.next_action),
            next_q: trace.next_q[0],
            target: trace.target[0],
            q: trace.q[0],
            critic_loss: trace.critic_loss(),
            critic: Moved::of(&before.critics[0], &self.agent.critics[0], now.critic_lr),
            q_after: values(&self.agent.critics[0].weights().online, &pair)[0],
            action: first(&trace.action),
            action_gradient: first(&trace.action_gradient),
            actor: Moved::of(&before.actor, &self.agent.actor, now.actor_lr),
            actor_weight_decay: now.actor_weight_decay,
            action_after,
            tau: now.tau,
            altered: (altered != sampled).then_some(altered),
            sampled,
        })
    }
}
