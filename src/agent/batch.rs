//! A batch of transitions, laid out as the critic reads them.

use ndarray::{ArrayView2, Axis};

use crate::nn::{Floats, matrix};

/// Rows of a scaled observation followed by an action in −1..1.
#[derive(Clone)]
pub struct Pairs {
    values: Floats,
    observation_len: usize,
    /// Not worked out from the width: LLVM 22 then divides by zero in `set_actions` if there is one observation.
    action_len: usize,
    width: usize,
}

impl Pairs {
    /// One row's observation and action.
    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> (&mut [f32], &mut [f32]) {
        self.values[row * self.width..][..self.width].split_at_mut(self.observation_len)
    }

    /// The critic's input.
    pub fn view(&self) -> ArrayView2<'_, f32> {
        matrix(&self.values, self.width)
    }

    /// The actor's input.
    pub fn observations(&self) -> ArrayView2<'_, f32> {
        self.view().split_at(Axis(1), self.observation_len).0
    }

    pub(super) fn observation_len(&self) -> usize {
        self.observation_len
    }

    /// Replaces every row's action.
    pub(super) fn set_actions(&mut self, actions: &[f32]) {
        self.set_spaced_actions(actions, self.action_len);
    }

    /// The same with actions that start `spacing` apart.
    pub(super) fn set_spaced_actions(&mut self, actions: &[f32], spacing: usize) {
        // Column by column: a row's few values are not worth a call to `memcpy`.
        for joint in 0..self.action_len {
            let rows = self.values.chunks_exact_mut(self.width).zip(actions.chunks(spacing));
            rows.for_each(|(row, action)| row[self.observation_len + joint] = action[joint]);
        }
    }
}

/// What one update learns from. The update overwrites the actions of both pairs.
pub struct Batch {
    /// (s, a).
    pub now: Pairs,
    /// s′, with room for an action.
    pub next: Pairs,
    /// r, or with multi-step returns the discounted sum of several.
    pub rewards: Vec<f32>,
    /// What the value of s′ counts for: γ, γⁿ after n steps, or 0 at a true terminal state.
    pub discounts: Vec<f32>,
}

impl Batch {
    /// An empty batch of `size` transitions.
    pub fn new(size: usize, observation_len: usize, action_len: usize) -> Self {
        let width = observation_len + action_len;
        let now = Pairs { values: Floats::zeros(size * width), observation_len, action_len, width };
        Self { next: now.clone(), now, rewards: vec![0.0; size], discounts: vec![0.0; size] }
    }
}
