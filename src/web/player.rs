//! `Player`: fixed weights to play, score and export.

use js_sys::JsString;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::boundary::{
    Bytes, FileContent, Numbers, bytes_to_js, check_memory, count, document, numbers, string, to_js,
};
use super::stage::Stage;
use crate::agent::PolicyRunner;
use crate::score::{Conditions, Score, Scorer};
use crate::settings::{Values, pairs};
use crate::task::{Entry, Reward};
use crate::{Error, ErrorKind, JsonType, Phrase, Result, files::PolicyFile, probe::Frame};

/// A policy's task, and what is known of its training.
#[derive(Serialize, Tsify)]
pub struct PolicyFacts {
    task: String,
    parameters: Values,
    /// None, if it is for someone else's environment.
    fitting_tasks: Vec<&'static str>,
    steps: Option<u64>,
    seed: Option<u32>,
    extras: Option<Vec<Phrase>>,
    servo_warning: Option<Phrase>,
}

/// How far scoring has come, and its result at the end.
#[derive(Serialize, Tsify)]
pub struct Scoring {
    progress: f64,
    score: Option<Score>,
}

/// A loaded policy.
#[wasm_bindgen]
pub struct Player {
    file: PolicyFile,
    task: String,
    /// There is none for someone else's environment.
    stage: Option<Stage>,
    runner: Option<PolicyRunner>,
    /// Scoring under way, and whether it is by the task's own rules.
    scoring: Option<(Scorer, bool)>,
    score: Option<Score>,
}

pub(super) fn score_from_js(score: &Ts<Score>) -> Result<Score> {
    let refusal = || Error::from(ErrorKind::WrongType { wanted: JsonType::Object }).at("score");
    score.to_rust().map_err(|_| refusal())
}

impl Player {
    pub(super) fn of(file: PolicyFile, task: Option<String>) -> Result<Self> {
        check_memory(0)?;
        let task = task.unwrap_or_else(|| file.task_name().into());
        let stage = |entry: &Entry| -> Result<_> {
            let (played, reward) = (file.task(Some(&task))?, Reward::of(entry.reward));
            Ok(Stage::new(played, file.policy().clone(), reward, file.training()))
        };
        let stage = file.entry().map(stage).transpose()?;
        Ok(Self { file, task, stage, runner: None, scoring: None, score: None })
    }
}

#[wasm_bindgen]
impl Player {
    /// Reads a policy file (or a checkpoint's live weights). Throws an `Error` that names any fault.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &FileContent) -> Result<Player> {
        Self::of(document(file)?.into_policy(), None)
    }

    /// The same policy on another task that it fits, or a copy on the same.
    pub fn on_task(&self, task: &JsString) -> Result<Player> {
        Self::of(self.file.clone(), Some(string("task", task)?))
    }

    /// Plays noise-free steps on the stage, and returns the state to draw.
    pub fn step_eval(&mut self, steps: f64) -> Result<Ts<Frame>> {
        self.stage()?.play(steps)
    }

    /// The real action for a raw observation.
    pub fn act(&mut self, observation: &Numbers) -> Result<Vec<f32>> {
        let len = self.file.policy().observation.names.len();
        let observation = numbers("an observation", observation, len)?;
        let runner =
            self.runner.get_or_insert_with(|| PolicyRunner::new(self.file.policy().clone()));
        Ok(runner.act(&observation).to_vec())
    }

    /// A handle on the stage.
    pub fn stage(&self) -> Result<Stage> {
        Ok(self.stage.clone().ok_or(ErrorKind::NoTask)?)
    }

    /// The name of the task that it plays.
    #[wasm_bindgen(getter)]
    pub fn task(&self) -> String {
        self.task.clone()
    }

    /// Its task, and what is known of its training.
    pub fn facts(&self) -> Ts<PolicyFacts> {
        let training = self.file.training();
        to_js(&PolicyFacts {
            task: self.task.clone(),
            parameters: self.file.parameters(),
            fitting_tasks: self.file.fitting_tasks(),
            steps: training.as_ref().map(|(_, steps)| *steps),
            seed: training.as_ref().map(|(settings, _)| settings.seed()),
            extras: training.as_ref().map(|(settings, _)| settings.extras()),
            servo_warning: self.file.servo_warning(),
        })
    }

    /// Starts scoring over this many episodes (1,000 if not given), under conditions written as
    /// `key=value` pairs separated by spaces.
    pub fn begin_scoring(
        &mut self,
        episodes: Option<f64>,
        conditions: Option<JsString>,
    ) -> Result<()> {
        let episodes =
            episodes.map_or(Ok(Scorer::EPISODES as u32), |episodes| count("episodes", episodes))?;
        let written =
            conditions.map_or(Ok(String::new()), |written| string("conditions", &written))?;
        let conditions = Conditions::resolve(&pairs(&written)?)?;
        let scorer = self.file.scorer(Some(&self.task), episodes as usize, &conditions)?;
        (self.scoring, self.score) = (Some((scorer, conditions == Conditions::default())), None);
        Ok(())
    }

    /// Starts scoring them as a point of their run's curve.
    pub fn begin_point(&mut self) -> Result<()> {
        let (settings, step) =
            self.file.training().ok_or(ErrorKind::MissingKey { key: "training".into() })?;
        let scorer = settings.point_scorer(self.file.policy().clone(), step);
        (self.scoring, self.score) = (Some((scorer, false)), None);
        Ok(())
    }

    /// Does a slice of that scoring. The score is there once all is done.
    pub fn score_slice(&mut self) -> Result<Ts<Scoring>> {
        if self.scoring.is_none() && self.score.is_none() {
            self.begin_scoring(None, None)?;
        }
        let mut progress = 1.0;
        if let Some((scorer, by_own_rules)) = &mut self.scoring {
            (self.score, progress) = (scorer.advance(), scorer.progress());
            if let Some(score) = self.score.as_ref().filter(|_| *by_own_rules) {
                self.file.set_evaluation(&self.task, score);
            }
        }
        self.scoring.take_if(|_| self.score.is_some());
        Ok(to_js(&Scoring { progress, score: self.score.clone() }))
    }

    /// Takes the score that a copy has earned elsewhere, by the task's own rules.
    pub fn set_score(&mut self, score: Ts<Score>) -> Result<()> {
        self.file.set_evaluation(&self.task, &score_from_js(&score)?);
        Ok(())
    }

    /// A policy file that is quick to write and read, for making such a copy.
    pub fn brief_json(&self, with_critic: bool) -> String {
        self.file.to_brief_json(with_critic)
    }

    /// The policy file, with its score if it has been given one.
    pub fn policy_json(&self) -> String {
        self.file.to_json()
    }

    /// The actor as an ONNX model.
    pub fn onnx(&self) -> Bytes {
        bytes_to_js(&self.file.to_onnx())
    }

    /// The actor as a C99 header.
    pub fn c_header(&self) -> String {
        self.file.to_c_header()
    }
}
