//! How fast a run is best watched: slowly while something new is happening, and quickly otherwise.

use crate::train::Trainer;

/// Seconds that the pace stays slow after news.
const LINGER: f64 = 2.5;
/// The way from no skill to the goal is cut into this many levels.
const LEVELS: f64 = 8.0;
/// A fall by this many of them is news too.
const FALL: f64 = 3.0;

impl Trainer {
    /// Steps a second: `watch_speed` after news, and rising from there while there is none.
    pub fn watch_speed(&self) -> f64 {
        let slow = f64::from(self.settings().start().schedule.watch_speed);
        let haste = (self.steps() - self.latest_news()) as f64 / (slow * LINGER);
        slow * (haste * haste).max(1.0)
    }

    /// The step of the first update, a milestone, a change of settings, or a new level of score.
    fn latest_news(&self) -> u64 {
        let (settings, mut best) = (self.settings(), 0.0);
        let new_levels = self.history().curve().iter().filter(|point| {
            let level = (LEVELS * self.skill(point)).floor().clamp(0.0, LEVELS);
            let is_new = level > best || level <= best - FALL;
            best = if is_new { level } else { best };
            is_new
        });
        let news = new_levels
            .map(|point| point.step)
            .chain(self.milestones().into_iter().filter_map(|milestone| milestone.step))
            .chain(settings.changes().iter().map(|change| change.step))
            .chain([settings.start().agent.learning.warmup_steps]);
        news.filter(|&step| step <= self.steps()).max().unwrap_or(0)
    }
}
