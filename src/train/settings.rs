//! Resolving a task, a preset and overrides into everything that decides a run.

use std::sync::Arc;

use serde_json::{Value, json};

use super::changes::{Change, read_changes};
use super::{GROUPS, Schedule};
use crate::agent::{AgentSettings, Policy};
use crate::nn::Layer;
use crate::score::Scorer;
use crate::settings::{Group, Setting, Values, from_literals, resolve, spell, values_from_json};
use crate::space::Observations;
use crate::task::{self, Entry, Preset, Reward, TASKS, Task};
use crate::{ErrorKind, Phrase, Result};

const CURVE_EPISODES: usize = 200;

/// The settings as they stand at some step of a run.
#[derive(Clone)]
pub struct InForce {
    /// For acting and learning.
    pub agent: AgentSettings,
    /// For the loop.
    pub schedule: Schedule,
    /// For the reward that is learned from.
    pub reward: Reward,
}

impl InForce {
    pub(super) fn read(values: &Values) -> Self {
        Self {
            agent: AgentSettings::read(values),
            schedule: Schedule::read(values),
            reward: Reward::read(values),
        }
    }
}

/// A run's identity: a value for every setting, the mid-run changes and the budget.
#[derive(Clone)]
pub struct Settings {
    pub(super) entry: &'static Entry,
    preset: &'static Preset,
    pub(super) task: Arc<dyn Task>,
    pub(super) values: Values,
    start: InForce,
    pub(super) changes: Vec<Change>,
}

/// Lays settings over others. Whoever asks for a number of steps does not expect an earlier limit
/// on episodes to stop them sooner.
pub fn overlay(mut base: Values, given: Values) -> Values {
    if given.contains_key("steps") {
        base.remove("episodes");
    }
    base.extend(given);
    base
}

impl Settings {
    /// Resolves one flat JSON object.
    pub fn from_json(json: &str) -> Result<Self> {
        Self::resolve(values_from_json(json)?)
    }

    /// Takes `task`, `preset` and `changes`, and lays the other keys over that preset.
    pub fn resolve(given: Values) -> Result<Self> {
        let settings = Self::assemble(given, from_literals)?;
        (settings.entry.vet)(&settings.values)?;
        Ok(settings)
    }

    /// Takes the settings that a file has stored. One that its release did not have gets its
    /// default, which leaves a run as it was, and not the preset's value.
    pub fn stored(values: Values) -> Result<Self> {
        Self::assemble(values, |_| Values::new())
    }

    fn assemble(mut given: Values, base: fn(crate::settings::Literals) -> Values) -> Result<Self> {
        let mut take = |key| given.remove(key).as_ref().map(spell);
        let (task, preset) = (take("task"), take("preset"));
        let usual_task =
            if preset.as_deref() == Some("tutorial") { "arm-hard" } else { TASKS[0].name };
        let entry = task::find(task.as_deref().unwrap_or(usual_task))?;
        let preset = entry.preset(preset.as_deref())?;
        let changes = given.remove("changes");

        let layered = overlay(base(preset.1), given);
        refuse_other_tasks_keys(entry, &layered)?;
        let values = resolve(&Self::known(entry), &layered, entry.name)?;
        let (task, start) = ((entry.build)(&values)?, InForce::read(&values));
        start
            .agent
            .check_size(task.spec().observation.names.len(), task.spec().action.names.len())?;
        let mut settings = Self { entry, preset, task, values, start, changes: Vec::new() };
        for Change { step, key, value } in changes.map_or(Ok(Vec::new()), read_changes)? {
            settings.change(step, &key, &value).map_err(|cause| cause.at("changes"))?;
        }
        Ok(settings)
    }

    /// The settings that a task has, apart from `task`, `preset` and `changes`.
    pub fn known(entry: &Entry) -> Vec<Setting> {
        GROUPS.iter().flat_map(|group| group.1).copied().chain(entry.settings()).collect()
    }

    /// The same settings, stopping after this many steps in all.
    pub fn with_budget(&self, steps: &Value) -> Result<Self> {
        let budget = Values::from_iter([("steps".into(), steps.clone())]);
        self.with(budget)
    }

    pub(super) fn with(&self, given: Values) -> Result<Self> {
        Self::stored(overlay(self.to_values(), given))
    }

    /// The settings of a new run for which the user has chosen another task or preset. The seed
    /// stays; so do the task's parameters with the task, and a preset that was picked.
    pub fn switched(&self, given: Values) -> Result<Self> {
        let entry = given.get("task").map_or(Ok(self.entry), |name| task::find(&spell(name)))?;
        let mut kept =
            if entry.name == self.entry.name { self.task_parameters() } else { Values::new() };
        kept.extend([("task".into(), entry.name.into()), ("seed".into(), self.seed().into())]);
        if self.preset() != self.entry.presets[0].0 && entry.preset(Some(self.preset())).is_ok() {
            kept.insert("preset".into(), self.preset().into());
        }
        Self::resolve(overlay(kept, given))
    }

    /// Every key and its value at the start, so that a retuned preset cannot change the run.
    pub fn to_values(&self) -> Values {
        let mut values = self.values.clone();
        values.insert("task".into(), self.entry.name.into());
        values.insert("preset".into(), self.preset().into());
        values.insert("changes".into(), json!(self.changes));
        values
    }

    /// The settings at the start, typed.
    pub fn start(&self) -> &InForce {
        &self.start
    }

    /// The preset's own values.
    pub fn preset_values(&self) -> Values {
        resolve(&Self::known(self.entry), &from_literals(self.preset.1), self.entry.name)
            .unwrap_or_default()
    }

    /// Whether the user changed how the preset learns.
    pub fn is_altered(&self) -> bool {
        let harmless = ["seed", "steps", "episodes", "watch_speed"];
        let differs = |(key, value): (String, Value)| {
            self.values[&key] != value && !harmless.contains(&key.as_str())
        };
        !self.changes.is_empty() || self.preset_values().into_iter().any(differs)
    }

    /// The labels of whatever goes beyond plain DDPG, at any time in the run.
    pub fn extras(&self) -> Vec<Phrase> {
        let mut labels = Vec::new();
        for setting in self.entry.settings().chain(Self::known(self.entry)) {
            let changed = self.changes.iter().filter(|change| change.key == setting.key);
            let mut values = changed.map(|change| &change.value).chain([&self.values[setting.key]]);
            let is_in_use = |label: &Phrase| {
                !labels.contains(label) && values.any(|value| *value != setting.default_value())
            };
            labels.extend(setting.extra.filter(is_in_use));
        }
        labels
    }

    /// The preset's name.
    pub fn preset(&self) -> &'static str {
        self.preset.0
    }

    /// The task's registration.
    pub fn entry(&self) -> &'static Entry {
        self.entry
    }

    /// The task, with these settings' parameters and tricks.
    pub fn task(&self) -> &Arc<dyn Task> {
        &self.task
    }

    /// The task's parameters alone.
    pub fn task_parameters(&self) -> Values {
        let mut values = self.values.clone();
        values.retain(|key, _| self.entry.parameters.iter().any(|setting| setting.key == key));
        values
    }

    /// The seed.
    pub fn seed(&self) -> u32 {
        self.start.schedule.seed
    }

    /// How the networks see the task.
    pub fn observations(&self) -> Observations {
        let mut observations = self.task.spec().observation.clone();
        let factor = self.start.agent.architecture.observation_scale;
        observations.scale.iter_mut().for_each(|scale| *scale *= factor);
        observations
    }

    /// Begins scoring the policy of the curve's point at this step.
    pub fn point_scorer(&self, policy: Policy, step: u64) -> Scorer {
        Scorer::brief(self.task.clone(), policy, CURVE_EPISODES)
            .with_earnings(self.edited_reward(step.saturating_sub(1)))
    }

    /// How many weights and biases the actor and a critic have together.
    pub fn parameter_count(&self) -> usize {
        let spec = self.task.spec();
        let layers = self
            .start
            .agent
            .architecture
            .layers(spec.observation.names.len(), spec.action.names.len());
        layers.iter().flatten().map(Layer::parameter_count).sum()
    }

    /// About how much memory a trainer takes: its replay, and its networks with their history.
    pub fn bytes_to_train(&self) -> usize {
        let replay =
            self.start.agent.learning.replay_size * (self.task.spec().layout().width() + 1);
        size_of::<f32>() * (replay + 16 * self.parameter_count())
    }
}

fn refuse_other_tasks_keys(entry: &Entry, given: &Values) -> Result<()> {
    let has = |entry: &Entry, key: &str| entry.settings().any(|setting| setting.key == key);
    let known = Settings::known(entry);
    for key in given.keys().filter(|key| known.iter().all(|setting| setting.key != *key)) {
        if let Some(owner) = TASKS.iter().find(|other| has(other, key)) {
            return Err(ErrorKind::OtherTasksSetting {
                key: key.clone(),
                task: entry.name,
                owner: owner.name,
            }
            .into());
        }
    }
    Ok(())
}
