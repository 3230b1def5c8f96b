//! Step 4 of DDPG: drawing a batch from replay, through the task.

use super::practice::Transition;
use crate::agent::{Batch, Replay};
use crate::random::Random;
use crate::task::{Observations, Sample, Spec, Task};

pub struct Sampler {
    pub batch: Batch,
    /// The batch's transitions, as altered.
    pub rows: Vec<f32>,
    /// The first of them, as it was stored.
    pub first_as_stored: Vec<f32>,
}

impl Sampler {
    pub fn new(spec: &Spec, size: usize) -> Self {
        let width = Transition::width(spec);
        Self {
            batch: Batch::new(size, spec.observation.names.len(), spec.action.names.len()),
            rows: vec![0.0; size * width],
            first_as_stored: vec![0.0; width],
        }
    }

    pub fn sample(
        &mut self,
        replay: &Replay,
        (task, scaling): (&dyn Task, &Observations),
        random: &mut Random,
    ) -> &mut Batch {
        let (spec, width) = (task.spec(), self.first_as_stored.len());
        replay.sample(&mut self.rows, random);
        self.first_as_stored.copy_from_slice(&self.rows[..width]);
        for (index, row) in self.rows.chunks_exact_mut(width).enumerate() {
            let Transition { sample: Sample { state, action, next }, reward, terminal } =
                Transition::of(row, spec);
            task.alter(Sample { state, action, next }, random);
            *reward = task.training_reward(state, next, *reward);
            (self.batch.rewards[index], self.batch.terminal[index]) = (*reward, *terminal > 0.0);

            let (observation, taken) = self.batch.now.row_mut(index);
            task.observe(state, observation);
            scaling.normalise(observation);
            taken.copy_from_slice(action);
            let (observation, _) = self.batch.next.row_mut(index);
            task.observe(next, observation);
            scaling.normalise(observation);
        }
        &mut self.batch
    }
}
