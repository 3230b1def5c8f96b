//! Random streams that give the same numbers on every platform.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

/// What a stream is for. Streams are separate so that watching or scoring never changes a run.
#[derive(Clone, Copy)]
pub enum Stream {
    /// Initial weights, practice episodes, noise and sampling.
    Training,
    /// The fixed sequence of scored episodes.
    Scoring,
    /// The stage and its pictures.
    Display,
}

/// The project's one generator.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro128PlusPlus);

impl Random {
    /// Starts the stream with this purpose and seed.
    pub fn new(stream: Stream, seed: u32) -> Self {
        Self(Xoshiro128PlusPlus::seed_from_u64((stream as u64) << 32 | u64::from(seed)))
    }

    /// Uniform in `low..high`.
    #[inline(always)]
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    /// Uniform in `-limit..limit`.
    pub fn within(&mut self, limit: f32) -> f32 {
        self.between(-limit, limit)
    }

    /// True with this probability.
    #[inline(always)]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.random::<f32>() < probability
    }

    /// Uniform in `0..count`, drawn as a `u32` because `usize` differs between platforms.
    pub fn index(&mut self, count: usize) -> usize {
        self.0.random_range(0..count as u32) as usize
    }

    /// Standard normal, by Box-Muller on `libm`: `rand_distr` would use the platform's maths.
    pub fn normal(&mut self) -> f32 {
        let radius = (-2.0 * libm::logf(1.0 - self.0.random::<f32>())).sqrt();
        radius * libm::cosf(self.within(std::f32::consts::PI))
    }

    /// Its state, in words that survive any JSON tool.
    pub fn state(&self) -> [u32; 4] {
        bytemuck::cast(self.0.state())
    }

    /// Goes on from a state. All zeros is none, and only a damaged file can hold it.
    pub fn from_state(state: [u32; 4]) -> Option<Self> {
        (state != [0; 4]).then(|| Self(Xoshiro128PlusPlus::from_seed(bytemuck::cast(state))))
    }
}

/// A new seed from the operating system, short enough to read out in a classroom.
pub fn fresh_seed() -> u32 {
    getrandom::u32().expect("the platform supplies randomness") % 1_000_000
}
