//! The policy file: weights and everything needed to act on them, as JSON.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{json::parse, network::Network};
use crate::agent::{Policy, PolicyRunner};
use crate::error::{ensure, excerpt};
use crate::score::{Conditions, Score, Scorer};
use crate::space::{Actions, Observations};
use crate::task::{self, Entry, TASKS, Task};
use crate::train::{Settings, Snapshot, Trainer};
use crate::{RELEASE, Result, nn::Activation, probe::Stage, settings::Values};

pub const FORMAT: &str = "ddpg-arm-policy";
pub const VERSION: u32 = 1;
/// A test vector may be off by this share of the action's range.
pub const TOLERANCE: f32 = 1e-4;
const MAX_TEST_VECTORS: usize = 1000;
/// Room for the largest networks, indented by any tool.
const MAX_BYTES: usize = 100_000_000;

#[derive(Serialize, Deserialize)]
struct Layout {
    #[serde(skip_deserializing)]
    format: String,
    #[serde(skip_deserializing)]
    version: u32,
    task: TaskRecord,
    observation: Observations,
    action: Actions,
    #[serde(skip_serializing_if = "Option::is_none")]
    training: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    evaluation: Option<Value>,
    test_vectors: Vec<TestVector>,
    actor: Network,
    #[serde(skip_serializing_if = "Option::is_none")]
    critic: Option<Network>,
}

#[derive(Serialize, Deserialize)]
struct TaskRecord {
    name: String,
    #[serde(skip_deserializing)]
    description: String,
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    params: Values,
    #[serde(flatten)]
    unknown: Values,
}

impl TaskRecord {
    /// Unknown keys are ignored, but not if the policy would then be scored on another arm.
    fn parameters(&self, entry: &Entry) -> Result<Values> {
        let is_parameter = |key: &String| entry.parameters.iter().any(|setting| setting.key == key);
        for (key, value) in &self.unknown {
            let holds_one = value.as_object().is_some_and(|inner| inner.keys().any(is_parameter));
            ensure!(!holds_one && !is_parameter(key), MisplacedParameters { key: excerpt(key) });
        }
        entry.resolve_parameters(&self.params).map_err(|cause| cause.at("task.params"))
    }
}

#[derive(Serialize, Deserialize)]
pub struct TestVector {
    pub observation: Vec<f32>,
    pub action: Vec<f32>,
}

/// A policy, the task that it is for, and what is known of its making.
#[derive(Clone)]
pub struct PolicyFile {
    policy: Policy,
    entry: &'static Entry,
    parameters: Values,
    task: Arc<dyn Task>,
    training: Option<Value>,
    evaluation: Option<Value>,
}

impl PolicyFile {
    /// A trainer's live weights.
    pub fn of(trainer: &Trainer) -> Self {
        Self::trained(&trainer.identity(), trainer.policy(), trainer.steps())
    }

    /// Earlier weights, from a trainer's timeline.
    pub fn of_snapshot(trainer: &Trainer, snapshot: &Snapshot) -> Self {
        Self::trained(&trainer.identity(), trainer.policy_at(snapshot), snapshot.step)
    }

    fn trained(settings: &Settings, policy: Policy, steps: u64) -> Self {
        let extras: Vec<_> = settings.extras().iter().map(|label| label.en).collect();
        let training = json!({"release": RELEASE, "steps": steps, "settings": settings.to_values(), "beyond_plain_ddpg": extras});
        let (entry, parameters, task) =
            (settings.entry(), settings.task_parameters(), settings.task().clone());
        Self { policy, entry, parameters, task, training: Some(training), evaluation: None }
    }

    pub(super) fn parse(json: &str) -> Result<Self> {
        ensure!(json.len() <= MAX_BYTES, PolicyTooLarge { most: MAX_BYTES / 1_000_000 });
        let Layout {
            task,
            observation,
            action,
            training,
            evaluation,
            test_vectors,
            actor,
            critic,
            ..
        } = parse(json)?;
        let entry = task::find(&task.name)?;
        let parameters = task.parameters(entry)?;
        let task = entry.plain(&parameters).map_err(|cause| cause.at("task.params"))?;
        check_names(&observation, &action, &*task, entry.name)?;
        check_scaling(&observation, &action)?;
        let (inputs, outputs) = (observation.names.len(), action.names.len());
        let actor = actor.check("actor", inputs, outputs, Activation::Tanh)?;
        let critic = critic
            .map(|critic| critic.check("critic", inputs + outputs, 1, Activation::Linear))
            .transpose()?;
        let policy = Policy { observation, action, actor, critic };
        check_test_vectors(&policy, &test_vectors)?;
        Ok(Self { policy, entry, parameters, task, training, evaluation })
    }

    /// The file's text.
    pub fn to_json(&self) -> String {
        self.write(self.test_vectors(), true)
    }

    /// The same without test vectors, and with the critic only if it is asked for.
    pub fn to_brief_json(&self, with_critic: bool) -> String {
        self.write(Vec::new(), with_critic)
    }

    fn write(&self, test_vectors: Vec<TestVector>, with_critic: bool) -> String {
        let layout = Layout {
            format: FORMAT.into(),
            version: VERSION,
            task: TaskRecord {
                name: self.entry.name.into(),
                description: self.entry.description.en.into(),
                params: self.parameters.clone(),
                unknown: Values::new(),
            },
            observation: self.policy.observation.clone(),
            action: self.policy.action.clone(),
            training: self.training.clone(),
            evaluation: self.evaluation.clone(),
            test_vectors,
            actor: Network::of(&self.policy.actor),
            critic: self.policy.critic.as_ref().filter(|_| with_critic).map(Network::of),
        };
        serde_json::to_string(&layout).expect("a policy is plain data")
    }

    /// Moments of real play, from the swing to the hold.
    pub(super) fn test_vectors(&self) -> Vec<TestVector> {
        let vector = |index: u32| {
            let mut stage = Stage::new(self.task.clone(), self.policy.clone(), index);
            (0..index * index).for_each(|_| stage.step());
            let observation = stage.frame().observation;
            TestVector { action: stage.act(&observation).to_vec(), observation }
        };
        (0..8).map(vector).collect()
    }

    /// The policy.
    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    /// The registration of its own task.
    pub fn entry(&self) -> &'static Entry {
        self.entry
    }

    /// The parameters of its own task.
    pub fn parameters(&self) -> &Values {
        &self.parameters
    }

    pub(super) fn own_task(&self) -> &dyn Task {
        &*self.task
    }

    /// Its own task, or another by name if the policy fits it.
    pub fn task(&self, name: Option<&str>) -> Result<Arc<dyn Task>> {
        let Some(name) = name.filter(|&name| name != self.entry.name) else {
            return Ok(self.task.clone());
        };
        let entry = task::find(name)?;
        // It goes on seeing what it was trained to see, if that task has the same groups.
        let mut inputs = self.parameters.clone();
        inputs.retain(|key, _| key == "inputs" && entry.inputs == self.entry.inputs);
        let task = entry.plain(&inputs)?;
        check_names(&self.policy.observation, &self.policy.action, &*task, name)?;
        Ok(task)
    }

    /// The names of the tasks that it fits.
    pub fn fitting_tasks(&self) -> Vec<&'static str> {
        TASKS.iter().map(|entry| entry.name).filter(|name| self.task(Some(name)).is_ok()).collect()
    }

    /// The settings that trained it and for how many steps, if the file says and they fit it.
    pub fn training(&self) -> Option<(Settings, u64)> {
        let training = self.training.as_ref()?;
        let settings = Settings::stored(training["settings"].as_object()?.clone()).ok()?;
        let same_task = settings.entry().name == self.entry.name
            && settings.task_parameters() == self.parameters;
        same_task.then_some((settings, training["steps"].as_u64()?))
    }

    /// Begins scoring it on its own task, or on another by name.
    pub fn scorer(
        &self,
        task: Option<&str>,
        episodes: usize,
        conditions: &Conditions,
    ) -> Result<Scorer> {
        Scorer::new(self.task(task)?, self.policy.clone(), episodes, conditions)
    }

    /// Records what these very weights scored on a task, under its own rules.
    pub fn set_evaluation(&mut self, task: &str, score: &Score) {
        self.evaluation = Some(score.on_task(task));
    }
}

fn check_names(
    observation: &Observations,
    action: &Actions,
    task: &dyn Task,
    name: &str,
) -> Result<()> {
    let spec = task.spec();
    for (part, found, wanted) in [
        ("observation", &observation.names, &spec.observation.names),
        ("action", &action.names, &spec.action.names),
    ] {
        let (task, given) = (name.to_owned(), excerpt(found.join(", ")));
        ensure!(found == wanted, WrongNames { part, task, wanted: wanted.join(", "), given });
    }
    Ok(())
}

fn check_scaling(observation: &Observations, action: &Actions) -> Result<()> {
    let (inputs, outputs) = (observation.names.len(), action.names.len());
    for (part, values, names) in [
        ("observation.offset", &observation.offset, inputs),
        ("observation.scale", &observation.scale, inputs),
        ("action.low", &action.low, outputs),
        ("action.high", &action.high, outputs),
    ] {
        ensure!(values.len() == names, ScalingCount { part, count: values.len(), names });
        ensure!(values.iter().all(|value| value.abs() <= 1e9), ScalingTooLarge { part });
    }
    ensure!(action.low.iter().zip(&action.high).all(|(low, high)| low < high), BoundsCrossed);
    Ok(())
}

fn check_test_vectors(policy: &Policy, vectors: &[TestVector]) -> Result<()> {
    ensure!(vectors.len() <= MAX_TEST_VECTORS, TooManyTestVectors { most: MAX_TEST_VECTORS });
    let (mut runner, Actions { low, high, .. }) =
        (PolicyRunner::new(policy.clone()), &policy.action);
    let (inputs, outputs) = (policy.observation.names.len(), low.len());
    for (index, TestVector { observation, action }) in vectors.iter().enumerate() {
        ensure!(
            (observation.len(), action.len()) == (inputs, outputs),
            TestVectorShape { index, inputs, outputs }
        );
        let found = runner.act(observation);
        let agrees = (0..outputs).all(|joint| {
            (found[joint] - action[joint]).abs() <= TOLERANCE * (high[joint] - low[joint])
        });
        ensure!(agrees, TestVectorFails { index, expected: action.clone(), found: found.to_vec() });
    }
    Ok(())
}
