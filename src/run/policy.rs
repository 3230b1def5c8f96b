//! A policy, and running it without noise.

use crate::nn::{Mlp, Tape, matrix};
use crate::task::{Actions, Observations, Task};

/// Everything needed to act, and the critic if there is one.
#[derive(Clone, Debug, PartialEq)]
pub struct Policy {
    /// How observations are scaled.
    pub observation: Observations,
    /// How outputs become actions.
    pub action: Actions,
    /// μ.
    pub actor: Mlp,
    /// Q: takes the scaled observation, then the action in −1..1.
    pub critic: Option<Mlp>,
}

/// A policy with the working memory to act on a batch of states.
pub struct Pilot {
    pub(super) policy: Policy,
    tape: Tape,
    inputs: Vec<f32>,
    actions: Vec<f32>,
}

impl Pilot {
    /// The most rows in a batch.
    pub const ROWS: usize = 64;

    /// Makes the room.
    pub fn new(policy: Policy) -> Self {
        Self {
            tape: Tape::new(&policy.actor, Self::ROWS),
            inputs: vec![0.0; Self::ROWS * policy.observation.names.len()],
            actions: vec![0.0; Self::ROWS * policy.action.names.len()],
            policy,
        }
    }

    /// The real action for one raw observation.
    pub fn act(&mut self, observation: &[f32]) -> &[f32] {
        let input = &mut self.inputs[..observation.len()];
        input.copy_from_slice(observation);
        self.policy.observation.normalise(input);
        self.decide(1)
    }

    /// Puts a state's scaled observation in a row of the batch.
    pub(super) fn look(&mut self, task: &dyn Task, row: usize, state: &[f32]) {
        let width = self.policy.observation.names.len();
        let input = &mut self.inputs[row * width..][..width];
        task.observe(state, input);
        self.policy.observation.normalise(input);
    }

    /// Adds errors, in the raw observation's units, to a row.
    pub(super) fn disturb(&mut self, row: usize, mut error: impl FnMut() -> f32) {
        let scale = &self.policy.observation.scale;
        for (input, scale) in self.inputs[row * scale.len()..].iter_mut().zip(scale) {
            *input += scale * error();
        }
    }

    /// The real actions for the first `rows` rows.
    pub(super) fn decide(&mut self, rows: usize) -> &[f32] {
        let Policy { observation, action, actor, .. } = &self.policy;
        let (width, len) = (observation.names.len(), action.names.len());
        let outputs = actor.forward(matrix(&self.inputs[..rows * width], width), &mut self.tape);
        for (output, real) in outputs.chunks_exact(len).zip(self.actions.chunks_exact_mut(len)) {
            action.realise(output, real);
        }
        &self.actions[..rows * len]
    }

    /// The critic's input for each state and the actor's choice there.
    pub(super) fn pairs(&mut self, task: &dyn Task, states: &[f32]) -> Vec<f32> {
        let state_len = task.spec().state_len;
        let (width, len) = (self.policy.observation.names.len(), self.policy.action.names.len());
        let mut pairs = Vec::new();
        for batch in states.chunks(Self::ROWS * state_len) {
            for (row, state) in batch.chunks_exact(state_len).enumerate() {
                self.look(task, row, state);
            }
            let inputs = &self.inputs[..batch.len() / state_len * width];
            let outputs = self.policy.actor.forward(matrix(inputs, width), &mut self.tape);
            for (input, output) in inputs.chunks_exact(width).zip(outputs.chunks_exact(len)) {
                pairs.extend(input.iter().chain(output));
            }
        }
        pairs
    }

    /// How many batches make a slice of work: a fraction of a millisecond, or one batch.
    pub(super) fn batches_a_slice(&self) -> usize {
        (60_000 / self.policy.actor.parameters().len()).clamp(1, 16)
    }
}

/// Q for each row of `pairs`.
pub(super) fn values(critic: &Mlp, pairs: &[f32]) -> Vec<f32> {
    let (width, mut tape) = (critic.layers()[0].inputs, Tape::new(critic, Pilot::ROWS));
    let mut values = Vec::new();
    for batch in pairs.chunks(Pilot::ROWS * width) {
        values.extend(critic.forward(matrix(batch, width), &mut tape));
    }
    values
}
