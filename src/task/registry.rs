//! The list of tasks.

use std::sync::{Arc, PoisonError, RwLock};

use super::{
    InputGroup, Reward, Task, Term, arm, basket, mountain_car, pendulum, push, reacher, servo_arm,
};
use crate::error::{ensure, excerpt, listed};
use crate::settings::{Group, Literals, Setting, Values, resolve};
use crate::{ErrorKind, Phrase, Result};

/// The tasks that come with the crate. The first is the default.
pub const TASKS: &[Entry] = &[
    arm::ANYWHERE,
    arm::HARD,
    arm::EASY,
    push::ENTRY,
    basket::PICK_PLACE,
    basket::THROW,
    servo_arm::ENTRY,
    reacher::ENTRY,
    pendulum::ENTRY,
    mountain_car::ENTRY,
];

static REGISTERED: RwLock<Vec<&'static Entry>> = RwLock::new(Vec::new());

/// A name, and the settings that differ from their defaults.
pub type Preset = (&'static str, Literals);

/// All that is known of a task before it is built.
#[derive(Clone, Copy)]
pub struct Entry {
    /// Its name in settings and files.
    pub name: &'static str,
    /// One sentence on what is to be done.
    pub description: Phrase,
    /// Builds it from checked values.
    pub build: fn(&Values) -> Result<Arc<dyn Task>>,
    /// Settings that change the problem itself. Policy files record them.
    pub parameters: &'static [Setting],
    /// The groups that its `inputs` parameter chooses among.
    pub inputs: &'static [InputGroup],
    /// The weights of [`Reward`] that it offers.
    pub reward: &'static [Term],
    /// Settings that change only how it is practised.
    pub options: &'static [&'static [Setting]],
    /// The first is the default.
    pub presets: &'static [Preset],
    /// Refuses values that are surely a slip. Stored files are exempt, so that they always open.
    pub vet: fn(&Values) -> Result<()>,
    /// Each turns a state of one version into the next, from version 1. Add one with each change to
    /// the state's numbers, and saved runs go on.
    pub state_upgrades: &'static [fn(&mut Vec<f32>)],
}

/// What a file has in place of a task's name, if it is for an environment that we do not have.
pub const CUSTOM: &str = "custom";

/// Adds a task of your own, which settings and files can then name.
pub fn register(entry: &'static Entry) -> Result<()> {
    ensure!(entry.name != CUSTOM && find(entry.name).is_err(), TaskNameTaken { name: entry.name });
    REGISTERED.write().unwrap_or_else(PoisonError::into_inner).push(entry);
    Ok(())
}

/// The task with this name.
pub fn find(name: &str) -> Result<&'static Entry> {
    let registered = REGISTERED.read().unwrap_or_else(PoisonError::into_inner);
    let all = || TASKS.iter().chain(registered.iter().copied());
    all().find(|entry| entry.name == name).ok_or_else(|| {
        let known = listed(all().map(|entry| entry.name));
        ErrorKind::UnknownTask { name: excerpt(name), known }.into()
    })
}

impl Entry {
    /// A task with no settings of its own, and the defaults as its one preset.
    pub const fn new(
        name: &'static str,
        description: Phrase,
        build: fn(&Values) -> Result<Arc<dyn Task>>,
    ) -> Self {
        Self {
            name,
            description,
            build,
            parameters: &[],
            inputs: &[],
            reward: &[],
            options: &[],
            presets: &[("textbook", &[])],
            vet: |_| Ok(()),
            state_upgrades: &[],
        }
    }

    /// Its parameters, then its options, then its reward's settings.
    pub fn settings(&self) -> impl Iterator<Item = Setting> + use<> {
        let reward = self.reward.iter().filter_map(|Term { key, weight, .. }| {
            let setting = Reward::SETTINGS.iter().find(|setting| setting.key == *key)?;
            Some(Setting { default: weight, ..*setting })
        });
        let options = self.options.iter().copied().flatten().copied();
        self.parameters.iter().copied().chain(options).chain(reward)
    }

    /// The preset with this name, or the default one.
    pub fn preset(&self, name: Option<&str>) -> Result<&'static Preset> {
        let name = name.unwrap_or(self.presets[0].0);
        self.presets.iter().find(|preset| preset.0 == name).ok_or_else(|| {
            let known = listed(self.presets.iter().map(|preset| preset.0));
            ErrorKind::UnknownPreset { name: excerpt(name), task: self.name, known }.into()
        })
    }

    /// Checks parameters and fills in their defaults.
    pub fn resolve_parameters(&self, given: &Values) -> Result<Values> {
        resolve(self.parameters, given, self.name)
    }

    /// The task with these parameters and no tricks.
    pub fn plain(&self, parameters: &Values) -> Result<Arc<dyn Task>> {
        (self.build)(&self.resolve_parameters(parameters)?)
    }
}
