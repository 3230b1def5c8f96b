//! The policy file: weights and everything needed to act on them, as JSON.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::policy_checks::{TestVector, check_names, check_scaling, check_test_vectors};
use super::{json::parse, network::Network};
use crate::agent::{Policy, PolicyRunner};
use crate::error::{ensure, excerpt};
use crate::score::{Conditions, Score, Scorer};
use crate::space::{Actions, Observations, numbered};
use crate::task::{self, CUSTOM, Entry, TASKS, Task};
use crate::train::{Settings, Snapshot, Trainer};
use crate::{
    Agent, ErrorKind, Phrase, RELEASE, Result, nn::Activation, probe::Stage, settings::Values,
};

pub const FORMAT: &str = "ddpg-arm-policy";
pub const VERSION: u32 = 1;
const TEST_VECTORS: usize = 8;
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

/// What a policy is for.
#[derive(Clone)]
enum Home {
    Task {
        entry: &'static Entry,
        parameters: Values,
        task: Arc<dyn Task>,
    },
    /// Someone else's environment, of which only a few observations are known.
    Custom {
        observations: Vec<Vec<f32>>,
    },
}

/// A policy, the task that it is for, and what is known of its making.
#[derive(Clone)]
pub struct PolicyFile {
    policy: Policy,
    home: Home,
    training: Option<Value>,
    evaluation: Option<Value>,
}

fn training(settings: &Values, extras: &[Phrase], steps: u64) -> Option<Value> {
    let extras: Vec<_> = extras.iter().map(|label| label.en).collect();
    Some(
        json!({"release": RELEASE, "steps": steps, "settings": settings, "beyond_plain_ddpg": extras}),
    )
}

fn names<'a>(observation: &'a Observations, action: &'a Actions) -> [&'a [String]; 2] {
    [&observation.names, &action.names]
}

impl TaskRecord {
    fn home(&self, found: [&[String]; 2], vectors: &[TestVector]) -> Result<Home> {
        if self.name == CUSTOM {
            Agent::OBSERVATIONS
                .named("the count of observation.names")
                .check(&found[0].len().into())?;
            // Exports spell out the names, so none may be a user's own text.
            let [observations, actions] = [("observation", found[0]), ("action", found[1])]
                .map(|(stem, names)| numbered(stem, names.len()));
            check_names(found, [&observations, &actions], CUSTOM)?;
            let observations =
                vectors.iter().take(TEST_VECTORS).map(|vector| vector.observation.clone());
            return Ok(Home::Custom { observations: observations.collect() });
        }
        let entry = task::find(&self.name)?;
        let parameters = self.parameters(entry)?;
        let task = entry.plain(&parameters).map_err(|cause| cause.at("task.params"))?;
        check_names(found, names(&task.spec().observation, &task.spec().action), entry.name)?;
        Ok(Home::Task { entry, parameters, task })
    }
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
        let (entry, parameters, task) =
            (settings.entry(), settings.task_parameters(), settings.task().clone());
        let training = training(&settings.to_values(), &settings.extras(), steps);
        Self { policy, home: Home::Task { entry, parameters, task }, training, evaluation: None }
    }

    /// What an agent has learned in its caller's environment.
    pub fn of_agent(agent: &Agent) -> Self {
        let ((policy, steps), replay) = (agent.policy(), &agent.ddpg.replay);
        let rows = (0..replay.stored()).step_by(replay.stored().div_ceil(TEST_VECTORS).max(1));
        let observations = rows.map(|row| replay.future(row).state(0).to_vec()).collect();
        let training = training(agent.settings(), &agent.extras(), steps);
        Self { policy, home: Home::Custom { observations }, training, evaluation: None }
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
        let home = task.home(names(&observation, &action), &test_vectors)?;
        check_scaling(&observation, &action)?;
        let (inputs, outputs) = (observation.names.len(), action.names.len());
        let actor = actor.check("actor", inputs, outputs, Activation::Tanh)?;
        let critic = critic
            .map(|critic| critic.check("critic", inputs + outputs, 1, Activation::Linear))
            .transpose()?;
        let policy = Policy { observation, action, actor, critic };
        check_test_vectors(&policy, &test_vectors)?;
        Ok(Self { policy, home, training, evaluation })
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
                name: self.task_name().into(),
                description: self
                    .entry()
                    .map_or("An environment of its maker's own.", |entry| entry.description.en)
                    .into(),
                params: self.parameters(),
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
        let played = |task: &Arc<dyn Task>, index: u32| {
            let mut stage = Stage::new(task.clone(), self.policy.clone(), index);
            (0..index * index).for_each(|_| stage.step());
            stage.frame().observation
        };
        let observations = match &self.home {
            Home::Task { task, .. } => {
                (0..TEST_VECTORS as u32).map(|index| played(task, index)).collect()
            }
            Home::Custom { observations } if observations.is_empty() => {
                vec![self.policy.observation.offset.clone()]
            }
            Home::Custom { observations } => observations.clone(),
        };
        let mut runner = PolicyRunner::new(self.policy.clone());
        let vector = |observation: Vec<f32>| TestVector {
            action: runner.act(&observation).to_vec(),
            observation,
        };
        observations.into_iter().map(vector).collect()
    }

    /// The policy.
    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    /// The registration of its own task, unless it is for someone else's environment.
    pub fn entry(&self) -> Option<&'static Entry> {
        if let Home::Task { entry, .. } = self.home { Some(entry) } else { None }
    }

    /// The name of that task, or `custom`.
    pub fn task_name(&self) -> &'static str {
        self.entry().map_or(CUSTOM, |entry| entry.name)
    }

    /// The parameters of that task.
    pub fn parameters(&self) -> Values {
        if let Home::Task { parameters, .. } = &self.home {
            parameters.clone()
        } else {
            Values::new()
        }
    }

    pub(super) fn own_task(&self) -> Option<&dyn Task> {
        if let Home::Task { task, .. } = &self.home { Some(&**task) } else { None }
    }

    /// Its own task, or another by name if the policy fits it.
    pub fn task(&self, name: Option<&str>) -> Result<Arc<dyn Task>> {
        let Home::Task { entry: own, parameters, task } = &self.home else {
            return Err(ErrorKind::NoTask.into());
        };
        let Some(name) = name.filter(|&name| name != own.name) else { return Ok(task.clone()) };
        let entry = task::find(name)?;
        // It goes on seeing what it was trained to see, if that task has the same groups.
        let mut inputs = parameters.clone();
        inputs.retain(|key, _| key == "inputs" && entry.inputs == own.inputs);
        let task = entry.plain(&inputs)?;
        let (Policy { observation, action, .. }, spec) = (&self.policy, task.spec());
        check_names(names(observation, action), names(&spec.observation, &spec.action), name)?;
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
        let same_task = settings.entry().name == self.task_name()
            && settings.task_parameters() == self.parameters();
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
