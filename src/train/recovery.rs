//! Going back to weights that scored well, from before whatever damaged them.

use serde::Serialize;
use serde_json::Value;

use super::{Change, CurvePoint, Snapshot, Trainer, changes::WEIGHTS_FROM};
use crate::agent::Weights;
use crate::{ErrorKind, Result, settings::Values};

/// A setting this many times the preset's is a likely cause of trouble.
const EXCESSIVE: f64 = 10.0;
/// Skills this close are the same, as far as a curve point can tell.
const SAME_SKILL: f64 = 0.02;
/// More skill than this is worth keeping.
const SOME_SKILL: f64 = 0.1;

/// What mends a run in trouble.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Recovery {
    /// The step whose weights come back.
    pub weights_from: u64,
    /// The mid-run changes that are undone.
    pub blamed: Vec<Change>,
    /// The settings that get other values.
    pub settings: Values,
}

impl Trainer {
    /// Brings back good weights and the settings that they were trained under.
    pub fn recover(&mut self) -> Result<()> {
        self.score_curve();
        let Recovery { weights_from, settings, .. } = self.plan_recovery();
        self.restore(weights_from, settings)
    }

    /// Trains on from the weights and settings of a moment on the timeline.
    pub fn go_back(&mut self, step: u64) -> Result<()> {
        self.score_curve();
        let moment = self.history.snapshot_by(step).filter(|_| step <= self.steps());
        let moment = moment.ok_or(ErrorKind::NotOnTimeline { step })?;
        self.restore(moment.step, self.settings_to_undo(moment.step))
    }

    fn restore(&mut self, step: u64, settings: Values) -> Result<()> {
        settings.iter().try_for_each(|(key, value)| self.change(key, value))?;
        self.change(WEIGHTS_FROM, &step.into())
    }

    /// After diverging: keeps the good weights, and waits for a change.
    pub(super) fn fall_back(&mut self) {
        self.score_curve();
        let kept = self.good_step(self.steps());
        self.restore_weights(kept);
        self.divergence = Some((self.steps(), kept));
    }

    pub(super) fn restore_weights(&mut self, from: u64) {
        // Scoring thins the timeline, and what is found there must not depend on the pace.
        while self.history.waiting().next().is_some_and(|next| next.step < self.steps()) {
            self.score_slice();
        }
        let Some(Snapshot { actor, critics, .. }) = self.history.snapshot_by(from) else { return };
        self.agent.networks.actor.set_weights(Weights::restored(actor));
        for (network, critic) in self.agent.networks.critics.iter_mut().zip(critics) {
            network.set_weights(Weights::restored(critic));
        }
    }

    /// 0 is no skill and 1 is the goal.
    pub(crate) fn skill(&self, point: &CurvePoint) -> f64 {
        let spec = self.settings().task().spec();
        (point.score.towards(spec.goal) - spec.hopeless) / (spec.goal.level() - spec.hopeless)
    }

    pub(crate) fn plan_recovery(&self) -> Recovery {
        let weights_from = self.kept_step().unwrap_or_else(|| self.good_step(self.steps() + 1));
        let mut settings = self.settings_to_undo(weights_from);
        let (suspect, excess) = self.suspect();
        if settings.is_empty() && (excess >= EXCESSIVE || self.is_diverged()) {
            settings.insert(suspect.into(), self.settings().preset_values()[suspect].clone());
        }
        let changes = self.recent_changes(self.steps() + 1);
        let is_blamed =
            |change: &&Change| settings.get(&change.key).is_some_and(|old| *old != change.value);
        Recovery { weights_from, blamed: changes.filter(is_blamed).cloned().collect(), settings }
    }

    /// The live settings that have changed since a moment, with the values that led up to it.
    fn settings_to_undo(&self, moment: u64) -> Values {
        let now = self.settings().values_at(self.steps());
        let mut then = self.settings().values_before(moment);
        then.retain(|key, value| now[key] != *value);
        then
    }

    /// The changes made before a step that no going back has dealt with.
    fn recent_changes(&self, before: u64) -> impl Iterator<Item = &Change> {
        let since = self.settings().latest_restore(before).map_or(0, |restore| restore.0);
        let changes = self.settings().changes().iter();
        changes.filter(move |change| (since..before).contains(&change.step))
    }

    /// The step of the best weights from before the damage. A critic can be ruined while its actor
    /// still scores, so any change made once the run was at its best counts as damage.
    fn good_step(&self, before: u64) -> u64 {
        let history = &self.history;
        // A critic on its way to absurd values is no place to come back to.
        let plausible = f64::from(self.agent.settings.absurd_value()) / 100.0;
        let kept = history.timeline().iter().filter_map(|snapshot| history.point(snapshot.step));
        let kept: Vec<&CurvePoint> =
            kept.filter(|point| point.mean_q.is_none_or(|q| q.abs() < plausible)).collect();
        let best_by = |step: u64| {
            let earlier = kept.iter().filter(|point| point.step <= step);
            let skills = earlier.map(|point| (self.skill(point), point.step));
            skills.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, 0))
        };
        let overall = best_by(before);
        let at_changes: Vec<_> =
            self.recent_changes(before).map(|change| best_by(change.step)).collect();
        let top = at_changes.last().map_or(0.0, |best| best.0);
        let undamaged = at_changes.into_iter().find(|best| best.0 >= top - SAME_SKILL);
        let (skill, step) =
            undamaged.filter(|best| best.0 >= overall.0 - SOME_SKILL).unwrap_or(overall);
        if skill >= SOME_SKILL { step } else { 0 }
    }

    /// The setting that lies far beyond the preset's, if one does.
    pub(crate) fn excessive_setting(&self) -> Option<&'static str> {
        let (suspect, excess) = self.suspect();
        (excess >= EXCESSIVE).then_some(suspect)
    }

    /// The setting that lies furthest beyond the preset's, and the ratio.
    pub(crate) fn suspect(&self) -> (&'static str, f64) {
        let (now, preset) =
            (self.settings().values_at(self.steps()), self.settings().preset_values());
        let excess = |key: &str| {
            let [now, usual] =
                [&now, &preset].map(|values| Value::as_f64(&values[key]).unwrap_or(0.0));
            if key == "gamma" { (1.0 - usual) / (1.0 - now) } else { now / usual }
        };
        // Everything else rests on the critic, so its own rate is blamed first.
        let others =
            ["actor_lr", "tau", "gamma"].into_iter().max_by(|a, b| excess(a).total_cmp(&excess(b)));
        let critic = excess("critic_lr");
        let key =
            others.filter(|&key| critic < EXCESSIVE && excess(key) > critic).unwrap_or("critic_lr");
        (key, excess(key))
    }
}
