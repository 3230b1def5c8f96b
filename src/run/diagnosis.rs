//! What is happening in a run, judged from its measurements.

use serde::Serialize;

use super::{Point, Trainer};

/// The state of a run, in a word.
#[derive(Clone, Debug, PartialEq, Serialize)]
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

/// A fault must last this many curve points before it is named.
const PATIENCE: usize = 3;
/// A setting this many times the preset's is a likely cause of trouble.
const EXCESSIVE: f64 = 10.0;

impl Trainer {
    /// What is happening now.
    pub fn diagnosis(&self) -> Diagnosis {
        if self.is_diverged() {
            return Diagnosis::Diverged {
                suspect: self.suspect().0,
                kept_step: self.last_good_step(),
            };
        }
        let (spec, history) = (self.settings().task().spec(), &self.progress.history);
        let Some(latest) = history.curve().last().filter(|_| self.agent.updates > 0) else {
            return Diagnosis::WarmingUp;
        };
        // 0 is no skill and 1 is the goal.
        let skill = |point: &Point| {
            (point.score.towards(spec.goal) - spec.hopeless) / (spec.goal.level() - spec.hopeless)
        };
        let lately = |holds: &dyn Fn(&Point) -> bool| {
            history.curve().last_chunk::<PATIENCE>().is_some_and(|points| points.iter().all(holds))
        };
        let best = history.best(spec.goal).map_or(0.0, skill);
        match skill(latest) {
            _ if lately(&|point| point.saturation > Some(0.95) && skill(point) < 0.5) => {
                Diagnosis::Saturated
            }
            _ if best > 0.8 && lately(&|point| skill(point) < best - 0.4) => Diagnosis::Collapsed,
            _ if self.agent.updates > 1000
                && lately(&|point| skill(point) < 0.1)
                && self.suspect().1 >= EXCESSIVE =>
            {
                Diagnosis::Stalled { suspect: self.suspect().0 }
            }
            1.0.. => Diagnosis::Solved,
            0.7.. => Diagnosis::Refining,
            0.1.. => Diagnosis::Improving,
            _ => Diagnosis::Flailing,
        }
    }

    /// The setting that lies furthest beyond the preset's, and the ratio.
    fn suspect(&self) -> (&'static str, f64) {
        let (now, preset) =
            (self.settings().values_at(self.progress.step), self.settings().preset_values());
        let excess = |key: &str| {
            let [now, usual] = [&now, &preset].map(|values| values[key].as_f64().unwrap_or(0.0));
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
