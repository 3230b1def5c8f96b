//! The list of tasks.

use std::sync::Arc;

use super::{Task, arm, mountain_car, pendulum, servo_arm};
use crate::error::{excerpt, fault};
use crate::setting::{Setting, Values, resolve};
use crate::{Result, Text};

/// Every task. The first is the default.
pub const TASKS: &[Entry] =
    &[arm::ANYWHERE, arm::HARD, arm::EASY, servo_arm::ENTRY, pendulum::ENTRY, mountain_car::ENTRY];

/// All that is known of a task before it is built.
#[derive(Clone, Copy)]
pub struct Entry {
    /// Its name in settings and files.
    pub name: &'static str,
    /// One sentence on what is to be done.
    pub description: Text,
    /// Settings that change the problem itself. Policy files record them.
    pub parameters: &'static [Setting],
    /// Settings that change only how it is practised.
    pub options: &'static [&'static [Setting]],
    /// Named settings, as `key=value` separated by spaces. The first is the default.
    pub presets: &'static [(&'static str, &'static str)],
    /// Builds it from resolved values.
    pub build: fn(&Values) -> Result<Arc<dyn Task>>,
}

/// The task with this name.
pub fn find(name: &str) -> Result<&'static Entry> {
    TASKS.iter().find(|entry| entry.name == name).ok_or_else(|| {
        let (name, names) =
            (excerpt(name), TASKS.iter().map(|entry| entry.name).collect::<Vec<_>>().join(", "));
        fault!(
            "task must be one of {names}, not \"{name}\"",
            "task 必须是 {names} 之一，而不是“{name}”"
        )
    })
}

impl Entry {
    /// Its parameters, then its options.
    pub fn settings(&self) -> impl Iterator<Item = &'static Setting> + use<> {
        self.parameters.iter().chain(self.options.iter().copied().flatten())
    }

    /// Checks parameters and fills in their defaults.
    pub fn resolve_parameters(&self, given: &Values) -> Result<Values> {
        resolve(&self.parameters.iter().collect::<Vec<_>>(), given, self.name)
    }

    /// The task with these parameters and no tricks.
    pub fn plain(&self, parameters: &Values) -> Result<Arc<dyn Task>> {
        let parameters = self.resolve_parameters(parameters)?;
        (self.build)(&resolve(&self.settings().collect::<Vec<_>>(), &parameters, self.name)?)
    }
}
