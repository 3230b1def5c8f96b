//! Looking at a run or a policy without changing it: the stage, the critic's pictures, one update's
//! numbers, and what is going wrong.

mod attempts;
mod calibration;
mod critic_views;
mod diagnosis;
mod milestones;
mod pace;
mod record;
mod stage;

pub use calibration::{Calibration, Comparison};
pub use critic_views::{ActionValues, CriticViews, ValueMap};
pub use diagnosis::Diagnosis;
pub use milestones::Passed;
pub use record::{TransitionRecord, UpdateRecord, WeightRecord};
pub use stage::{Frame, Stage, TermShare};
