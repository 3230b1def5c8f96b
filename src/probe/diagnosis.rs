//! What is happening in a run, judged from its measurements.

use serde::Serialize;

use crate::train::{CurvePoint, Recovery, Trainer};

/// The state of a run, in a word.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Diagnosis {
    /// No update has been made yet.
    WarmingUp,
    /// Hardly better than doing nothing.
    Flailing,
    /// On its way.
    Improving,
    /// Most of the way to the goal.
    Refining,
    /// At or above the goal.
    Solved,
    /// The actor is stuck at its limits, and the score is poor.
    Saturated,
    /// The score has fallen far below its best.
    Collapsed,
    /// It has learned next to nothing, with a setting far above the preset's.
    Stalled {
        /// That setting.
        suspect: &'static str,
    },
    /// The values blew up.
    Diverged {
        /// The setting most likely to blame.
        suspect: &'static str,
        /// The step whose weights were kept.
        kept_step: u64,
    },
}

impl Diagnosis {
    /// Whether something is wrong.
    pub fn is_trouble(&self) -> bool {
        matches!(
            self,
            Self::Saturated | Self::Collapsed | Self::Stalled { .. } | Self::Diverged { .. }
        )
    }
}

/// A fault must last this many curve points before it is named.
const PATIENCE: usize = 3;

impl Trainer {
    /// What [`Self::recover`] would do, if the run is in trouble.
    pub fn recovery(&self) -> Option<Recovery> {
        self.diagnosis().is_trouble().then(|| self.plan_recovery())
    }

    /// The latest scored point of the weights in training. After going back, it is the point
    /// gone back to until there is a newer one.
    pub fn latest_point(&self) -> Option<&CurvePoint> {
        match self.kept_step() {
            Some(kept) => self.history.point(kept),
            None => self.points_since_restore().last().or_else(|| self.restored_point()),
        }
    }

    fn restored_point(&self) -> Option<&CurvePoint> {
        self.history.point(self.settings().latest_restore(self.steps() + 1)?.1)
    }

    fn points_since_restore(&self) -> &[CurvePoint] {
        let (curve, restore) =
            (self.history.curve(), self.settings().latest_restore(self.steps() + 1));
        let is_earlier = |point: &CurvePoint| restore.is_some_and(|(step, _)| point.step <= step);
        &curve[curve.partition_point(is_earlier)..]
    }

    /// What is happening now.
    pub fn diagnosis(&self) -> Diagnosis {
        if let Some(kept_step) = self.kept_step() {
            return Diagnosis::Diverged { suspect: self.suspect().0, kept_step };
        }
        let Some(latest) = self.latest_point().filter(|_| self.agent.networks.updates > 0) else {
            return Diagnosis::WarmingUp;
        };
        let (points, skill) = (self.points_since_restore(), |point: &CurvePoint| self.skill(point));
        let lately = |holds: &dyn Fn(&CurvePoint) -> bool| {
            points.last_chunk::<PATIENCE>().is_some_and(|points| points.iter().all(holds))
        };
        let best = points.iter().chain(self.restored_point()).map(skill).fold(0.0, f64::max);
        let has_fallen = |by: f64| best > 0.8 && lately(&|point| skill(point) < best - by);
        // After a change, a smaller or briefer fall is no accident.
        let is_damaged = || {
            (has_fallen(0.1) || skill(latest) < best - 0.4)
                && !self.plan_recovery().blamed.is_empty()
        };
        // A car that stands still is far from the worst that it could do, but has learned nothing.
        let by_luck = self.history.curve().first().map_or(0.0, skill).max(0.0);
        match skill(latest) {
            _ if lately(&|point| point.saturation > Some(0.95) && skill(point) < 0.5) => {
                Diagnosis::Saturated
            }
            _ if has_fallen(0.4) || is_damaged() => Diagnosis::Collapsed,
            _ if self.agent.networks.updates > 1000
                && lately(&|point| skill(point) < 0.1)
                && self.excessive_setting().is_some() =>
            {
                Diagnosis::Stalled { suspect: self.suspect().0 }
            }
            1.0.. => Diagnosis::Solved,
            0.7.. => Diagnosis::Refining,
            now if now >= 0.1 + by_luck => Diagnosis::Improving,
            _ => Diagnosis::Flailing,
        }
    }
}
