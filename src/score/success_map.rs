//! Where a policy succeeds, measured by playing episodes with the goal at each place.

use std::sync::Arc;

use glam::Vec2;

use super::rollouts::Rollouts;
use crate::agent::Policy;
use crate::random::{Random, Stream};
use crate::task::{MAP_SPACING, Start, Task};

/// Places over the workspace, each with its share of successes.
pub struct SuccessMap {
    task: Arc<dyn Task>,
    places: Vec<Vec2>,
    shares: Vec<f32>,
    /// How many episodes each place has, each from its own random start.
    tries: usize,
    /// The same at every sweep, so that only learning changes the picture.
    starts: Vec<f32>,
    sweep: Option<Rollouts>,
}

impl SuccessMap {
    /// The distance between neighbouring places of a honeycomb.
    pub const SPACING: f32 = MAP_SPACING;

    /// An unmeasured map. It is empty for a task without a goal to move.
    pub fn new(task: Arc<dyn Task>) -> Self {
        let goals = task.extensions().goals;
        let places = goals.map(|goals| goals.map_places()).unwrap_or_default();
        let tries = (400 / places.len().max(1)).clamp(3, 20);
        let (mut starts, random) = (Vec::new(), &mut Random::new(Stream::Display, 0));
        for &place in places.iter().flat_map(|place| std::iter::repeat_n(place, tries)) {
            let mut state = task.first_state(Start::Scoring, random);
            goals.inspect(|goals| goals.place(&mut state, place));
            starts.extend(state);
        }
        Self { shares: vec![0.0; places.len()], task, places, tries, starts, sweep: None }
    }

    /// Each place, and the share of its episodes that succeeded.
    pub fn cells(&self) -> impl Iterator<Item = (Vec2, f32)> {
        self.places.iter().copied().zip(self.shares.iter().copied())
    }

    /// Takes the shares that another map of the same task has measured.
    pub fn set_shares(&mut self, shares: &[f32]) {
        self.shares.iter_mut().zip(shares).for_each(|(share, measured)| *share = *measured);
    }

    /// Whether a sweep is under way.
    pub fn is_sweeping(&self) -> bool {
        self.sweep.is_some()
    }

    /// Starts measuring this policy. Cells keep their old shares until they are reached.
    pub fn begin(&mut self, policy: Policy) {
        self.sweep = Some(Rollouts::new(self.task.clone(), policy, self.starts.clone()));
    }

    /// Does a slice of the sweep.
    pub fn advance(&mut self) {
        let Some(sweep) = &mut self.sweep else { return };
        let from = sweep.finished() / self.tries;
        let done = sweep.advance();
        let (goals, len) = (self.task.extensions().goals, self.task.spec().state_len);
        let has_succeeded = |&episode: &usize| {
            sweep.results[episode].success.is_some()
                || goals.is_some_and(|goals| goals.is_met(&sweep.states[episode * len..][..len]))
        };
        for cell in from..sweep.finished() / self.tries {
            let episodes = cell * self.tries..(cell + 1) * self.tries;
            self.shares[cell] = episodes.filter(has_succeeded).count() as f32 / self.tries as f32;
        }
        if done {
            self.sweep = None;
        }
    }
}
