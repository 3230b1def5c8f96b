//! The replay buffer: a ring of rows whose meaning is the caller's.

use serde::{Deserialize, Serialize};

use crate::{nn::Floats, random::Random};

/// The latest `capacity` transitions.
#[derive(Serialize, Deserialize)]
pub struct Replay {
    width: usize,
    capacity: usize,
    /// The row that is overwritten next, once the ring is full.
    oldest: usize,
    rows: Floats,
}

impl Replay {
    /// An empty ring for rows of `width` values.
    pub fn new(width: usize, capacity: usize) -> Self {
        Self { width, capacity, oldest: 0, rows: Floats::zeros(0) }
    }

    /// Takes all the memory that it will need, so that storing allocates nothing.
    pub fn reserve(&mut self) {
        self.rows.reserve(self.width * self.capacity);
    }

    /// How many transitions it holds.
    pub fn stored(&self) -> usize {
        self.rows.len() / self.width
    }

    /// Stores a transition, over the oldest if the ring is full.
    pub fn store(&mut self, row: &[f32]) {
        if self.stored() < self.capacity {
            self.rows.extend(row);
        } else {
            self.rows[self.oldest * self.width..][..self.width].copy_from_slice(row);
            self.oldest = (self.oldest + 1) % self.capacity;
        }
    }

    /// Copies uniformly drawn transitions into `rows`, all at once so that cache misses overlap.
    pub fn sample(&self, rows: &mut [f32], random: &mut Random) {
        let stored = self.stored();
        for row in rows.chunks_exact_mut(self.width) {
            row.copy_from_slice(&self.rows[random.index(stored) * self.width..][..self.width]);
        }
    }

    /// Whether this ring, read from a file, can stand in for `model`.
    pub fn is_shaped_like(&self, model: &Self) -> bool {
        (self.width, self.capacity) == (model.width, model.capacity)
            && self.rows.len().is_multiple_of(self.width)
            && self.stored() <= self.capacity
            && self.oldest < self.capacity
            && self.rows.is_finite()
    }
}
