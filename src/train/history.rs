//! A run's past: its curve, and a bounded timeline of earlier networks.

use std::collections::VecDeque;

use serde::Serialize;

use crate::agent::Trace;
use crate::nn::Mlp;
use crate::score::Score;
use crate::task::Goal;

/// The timeline keeps up to this many snapshots, and fewer of large networks.
const TIMELINE_LEN: usize = 60;
const TIMELINE_PARAMETERS: usize = 4_000_000;
/// Snapshots may wait for their scores until they hold this many parameters.
const WAITING_PARAMETERS: usize = 16_000_000;

/// A point of the curves. Figures from training are means since the point before.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct CurvePoint {
    /// Steps taken.
    pub step: u64,
    /// Noise-free marks.
    pub score: Score,
    /// The noise's deviation.
    pub noise: f32,
    /// The return of noisy practice episodes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub practice_return: Option<f64>,
    /// (Q − y)².
    #[serde(skip_serializing_if = "Option::is_none")]
    pub critic_loss: Option<f64>,
    /// Q(s, a).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_q: Option<f64>,
    /// The share of the actor's outputs beyond ±0.99.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saturation: Option<f64>,
}

/// The online networks at one step.
#[derive(Clone)]
pub struct Snapshot {
    /// Steps taken.
    pub step: u64,
    /// μ.
    pub actor: Mlp,
    /// Q, and its twin under TD3.
    pub critics: Vec<Mlp>,
}

impl Snapshot {
    fn parameter_count(&self) -> usize {
        self.critics.iter().chain([&self.actor]).map(|network| network.parameters().len()).sum()
    }
}

/// A mean in the making.
#[derive(Clone, Default)]
pub struct Mean {
    pub(crate) sum: f64,
    pub(crate) count: f64,
}

impl Mean {
    fn add(&mut self, value: f32) {
        (self.sum, self.count) = (self.sum + f64::from(value), self.count + 1.0);
    }

    fn take(&mut self) -> Option<f64> {
        let Self { sum, count } = std::mem::take(self);
        (count >= 1.0).then(|| sum / count)
    }
}

/// The curve so far, and the snapshots whose points still wait for a score.
#[derive(Default)]
pub struct History {
    pub(crate) curve: Vec<CurvePoint>,
    pub(crate) timeline: Vec<Snapshot>,
    pub(crate) waiting: VecDeque<(CurvePoint, Snapshot)>,
    /// Of the practice return, the critic's loss, Q and saturation, since the latest point.
    pub(crate) means: [Mean; 4],
}

impl History {
    /// The scored points.
    pub fn curve(&self) -> &[CurvePoint] {
        &self.curve
    }

    /// Earlier networks, spread over the run: always the first, the best and the latest.
    pub fn timeline(&self) -> &[Snapshot] {
        &self.timeline
    }

    /// The scored point at this step.
    pub fn point(&self, step: u64) -> Option<&CurvePoint> {
        self.curve
            .binary_search_by_key(&step, |point| point.step)
            .ok()
            .map(|index| &self.curve[index])
    }

    /// The latest snapshot up to this step, scored or not.
    pub(super) fn snapshot_by(&self, step: u64) -> Option<&Snapshot> {
        self.timeline.iter().chain(self.waiting()).rfind(|snapshot| snapshot.step <= step)
    }

    /// The point with the best score; among equals, the best return.
    pub fn best(&self, goal: Goal) -> Option<&CurvePoint> {
        let rank = |point: &CurvePoint| (point.score.towards(goal), point.score.mean_return);
        self.curve.iter().reduce(|best, point| if rank(point) > rank(best) { point } else { best })
    }

    /// The step of the first point at or above the goal.
    pub fn steps_to_goal(&self, goal: Goal) -> Option<u64> {
        self.curve
            .iter()
            .find(|point| point.score.towards(goal) >= goal.level())
            .map(|point| point.step)
    }

    /// The snapshots of the points that wait for their scores.
    pub fn waiting(&self) -> impl DoubleEndedIterator<Item = &Snapshot> {
        self.waiting.iter().map(|(_, snapshot)| snapshot)
    }

    /// How many points wait for their scores.
    pub fn backlog(&self) -> usize {
        self.waiting.len()
    }

    pub(super) fn is_backlog_full(&self) -> bool {
        self.waiting()
            .next()
            .is_some_and(|next| next.parameter_count() * self.backlog() > WAITING_PARAMETERS)
    }

    pub(super) fn note_episode(&mut self, total_reward: f32) {
        let [practice_return, ..] = &mut self.means;
        practice_return.add(total_reward);
    }

    pub(super) fn note_update(&mut self, trace: &Trace, actor_moved: bool) {
        let [_, critic_loss, mean_q, saturation] = &mut self.means;
        critic_loss.add(trace.critic_loss());
        mean_q.add(trace.mean_q());
        if actor_moved {
            saturation.add(trace.saturation());
        }
    }

    pub(super) fn add_point(&mut self, snapshot: Snapshot, noise: f32) {
        let [practice_return, critic_loss, mean_q, saturation] =
            self.means.each_mut().map(Mean::take);
        let (step, score) = (snapshot.step, Score::default());
        let point =
            CurvePoint { step, score, noise, practice_return, critic_loss, mean_q, saturation };
        self.waiting.push_back((point, snapshot));
    }

    pub(super) fn give_score(&mut self, score: Score, goal: Goal) {
        let Some((point, snapshot)) = self.waiting.pop_front() else { return };
        let room = (TIMELINE_PARAMETERS / snapshot.parameter_count()).clamp(4, TIMELINE_LEN);
        self.curve.push(CurvePoint { score, ..point });
        self.timeline.push(snapshot);
        if self.timeline.len() > room {
            self.thin_timeline(goal);
        }
    }

    /// Drops the snapshot that leaves the smallest gap for its age: early ones change most.
    fn thin_timeline(&mut self, goal: Goal) {
        let best = self.best(goal).map(|point| point.step);
        let step = |index: usize| self.timeline[index].step as f64;
        let gap = |&index: &usize| (step(index + 1) - step(index - 1)) / step(index + 1).sqrt();
        let spare =
            (1..self.timeline.len() - 1).filter(|&index| Some(self.timeline[index].step) != best);
        if let Some(index) = spare.min_by(|a, b| gap(a).total_cmp(&gap(b))) {
            self.timeline.remove(index);
        }
    }
}
