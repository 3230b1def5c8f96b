//! Running measures of an unknown environment's numbers, by which the networks see them.

use super::Source;
use crate::space::{LARGEST_VALUE, Observations};
use crate::transition::{Future, Segment};
use crate::{Phrase, phrase, random::Random};

/// No value that has been seen is scaled to more than this, however rare it is.
const FARTHEST: f64 = 6.0;

/// The mean and variance of one number, by Welford's method, and its range.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub count: f64,
    pub mean: f64,
    /// The sum of the squared distances from the mean.
    pub squares: f64,
    pub low: f64,
    pub high: f64,
}

impl Moments {
    fn add(&mut self, value: f64) {
        (self.low, self.high) = match self.count {
            0.0 => (value, value),
            _ => (self.low.min(value), self.high.max(value)),
        };
        let gap = value - self.mean;
        self.count += 1.0;
        self.mean += gap / self.count;
        self.squares += gap * (value - self.mean);
    }

    /// One over the typical distance from a centre, or 0 while every value lies on it.
    fn scale_round(&self, centre: f64) -> f64 {
        let offset = self.mean - centre;
        let typical = (self.squares / self.count.max(1.0) + offset * offset).sqrt();
        let size = typical.max((self.high - centre).max(centre - self.low) / FARTHEST);
        if size > 0.0 { 1.0 / size } else { 0.0 }
    }
}

/// Brings each observation to a mean of 0 and a deviation of 1, and returns to a size of about 1.
/// Replay holds raw numbers, so old transitions always follow the latest measures.
pub struct Scaling {
    pub observations: Vec<Moments>,
    pub returns: Moments,
    /// The discounted sum of this episode's rewards so far.
    pub running_return: f64,
    inputs: Observations,
    reward_scale: f64,
}

impl Scaling {
    pub const LABEL: Phrase = phrase("running normalisation", "滑动归一化");

    /// For this many observations, of which nothing is known.
    pub fn new(len: usize) -> Self {
        Self::from_moments(vec![Moments::default(); len], Moments::default(), 0.0)
    }

    /// Goes on from earlier measures.
    pub fn from_moments(observations: Vec<Moments>, returns: Moments, running_return: f64) -> Self {
        let inputs = Observations::numbered(observations.len());
        let mut scaling = Self { observations, returns, running_return, inputs, reward_scale: 0.0 };
        scaling.refresh();
        scaling
    }

    /// How the networks see an observation now.
    pub fn inputs(&self) -> &Observations {
        &self.inputs
    }

    /// Takes in one step of an episode.
    pub fn add(&mut self, observation: &[f32], reward: f32, gamma: f32) {
        for (moments, &value) in self.observations.iter_mut().zip(observation) {
            moments.add(value.into());
        }
        self.running_return = f64::from(gamma) * self.running_return + f64::from(reward);
        self.returns.add(self.running_return);
        self.refresh();
    }

    fn refresh(&mut self) {
        let Observations { offset, scale, .. } = &mut self.inputs;
        for (moments, (offset, scale)) in self.observations.iter().zip(offset.iter_mut().zip(scale))
        {
            *offset = moments.mean as f32;
            *scale = (moments.scale_round(moments.mean) as f32).min(LARGEST_VALUE);
        }
        // Rewards keep their zero: a shift would change what ending an episode is worth.
        self.reward_scale = self.returns.scale_round(0.0);
    }
}

impl Source for Scaling {
    fn revise(&mut self, sample: &mut Segment, _: Future, _: &mut Random) {
        for transition in sample.transitions() {
            *transition.reward = (f64::from(*transition.reward) * self.reward_scale) as f32;
        }
    }

    fn observe(&self, observation: &[f32], input: &mut [f32]) {
        input.copy_from_slice(observation);
        self.inputs.normalise(input);
    }
}
