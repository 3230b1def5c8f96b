//! Step 4 of DDPG: drawing a batch from replay.

use super::{Batch, Replay};
use crate::random::Random;
use crate::transition::{Future, Layout, Segment};

/// Turns what replay holds into what the networks learn from.
pub trait Source {
    /// May give a sample another goal, mirror it, or work its rewards out again.
    fn revise(&mut self, _sample: &mut Segment, _future: Future, _random: &mut Random) {}
    /// Writes the networks' input for a state.
    fn observe(&self, state: &[f32], input: &mut [f32]);
}

/// Room for a batch, which afterwards holds how it was drawn.
pub struct Sampler {
    batch: Batch,
    layout: Layout,
    n_step: usize,
    /// Where each sample is in replay.
    indices: Vec<usize>,
    /// How many transitions each has.
    lengths: Vec<usize>,
    /// Room for `n_step` rows of each.
    rows: Vec<f32>,
}

impl Sampler {
    /// For batches of `size`, whose rewards span up to `n_step` transitions.
    pub fn new(layout: Layout, observation_len: usize, size: usize, n_step: usize) -> Self {
        Self {
            batch: Batch::new(size, observation_len, layout.action_len),
            layout,
            n_step,
            indices: vec![0; size],
            lengths: vec![0; size],
            rows: vec![0.0; size * n_step * layout.width()],
        }
    }

    /// Draws transitions uniformly.
    pub fn sample(
        &mut self,
        replay: &Replay,
        source: &mut impl Source,
        gamma: f32,
        random: &mut Random,
    ) -> &mut Batch {
        let (layout, width) = (self.layout, self.layout.width());
        // All are copied first, so that their cache misses overlap.
        for (sample, rows) in self.rows.chunks_exact_mut(self.n_step * width).enumerate() {
            let future = replay.future(random.index(replay.stored()));
            let length = if self.n_step == 1 { 1 } else { future.steps.min(self.n_step) };
            for ahead in 0..length {
                rows[ahead * width..][..width].copy_from_slice(future.row(ahead));
            }
            (self.indices[sample], self.lengths[sample]) = (future.first, length);
        }
        for (sample, rows) in self.rows.chunks_exact_mut(self.n_step * width).enumerate() {
            let mut segment = Segment { layout, rows: &mut rows[..self.lengths[sample] * width] };
            source.revise(&mut segment, replay.future(self.indices[sample]), random);
            source.observe(segment.first().state, self.batch.now.row_mut(sample).0);

            // r₀ + γ r₁ + γ² r₂ + …, up to a terminal state, after which nothing counts.
            let (mut reward, mut discount, mut length) = (0.0, 1.0, 0);
            for transition in segment.transitions() {
                reward += discount * *transition.reward;
                (discount, length) = (discount * gamma, length + 1);
                if *transition.terminal > 0.0 {
                    discount = 0.0;
                    break;
                }
            }
            let last = layout.split(&mut rows[(length - 1) * width..][..width]);
            source.observe(last.next, self.batch.next.row_mut(sample).0);
            (self.batch.rewards[sample], self.batch.discounts[sample]) = (reward, discount);
            self.lengths[sample] = length;
        }
        self.batch
            .now
            .set_spaced_actions(&self.rows[width - layout.action_len..], self.n_step * width);
        &mut self.batch
    }

    /// The latest batch.
    pub fn batch(&self) -> &Batch {
        &self.batch
    }

    /// Where a sample of that batch is in replay, and its rows as revised.
    pub fn drawn(&self, sample: usize) -> (usize, &[f32]) {
        let width = self.layout.width();
        (
            self.indices[sample],
            &self.rows[sample * self.n_step * width..][..self.lengths[sample] * width],
        )
    }
}
