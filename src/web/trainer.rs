//! `Trainer`: a run, and the stage on which its live weights play.

use js_sys::JsString;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::boundary::{Bytes, FileContent, JsValues, Typed, bytes_to_js, check_memory, count};
use super::boundary::{document, pieces_to_js, string, to_js, typed, values, values_to_js};
use super::{player::Player, player::score_from_js, stage::Stage};
use crate::files::{Checkpoint, Document, Link, PolicyFile, table};
use crate::probe::{Diagnosis, Frame, Passed, TransitionRecord, UpdateRecord};
use crate::train::{self, Change, CurvePoint, Episode, Recovery, Settings, Statistics};
use crate::{ErrorKind, Phrase, Result, score::Score, settings::Values, task::Reward};

/// The steps at which earlier weights are kept, and the best of them.
#[derive(Serialize, Tsify)]
pub struct Timeline {
    steps: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<u64>,
}

/// A run's settings at the start and now, and what goes beyond plain DDPG.
#[derive(Serialize, Tsify)]
pub struct RunSettings {
    start: Values,
    now: Values,
    changes: Vec<Change>,
    extras: Vec<Phrase>,
    /// Whether they change how the preset learns.
    altered: bool,
}

/// An agent, learning a task.
#[wasm_bindgen]
pub struct Trainer {
    run: train::Trainer,
    name: String,
    stage: Stage,
    /// The step whose weights the stage has.
    staged_step: Option<u64>,
}

/// Opens a run's checkpoint as a `Trainer`, and any other file as a `Player`.
#[wasm_bindgen(unchecked_return_type = "Player | Trainer")]
pub fn open_file(file: &FileContent) -> Result<JsValue> {
    Ok(match document(file)? {
        Document::Checkpoint(checkpoint) => Trainer::of(*checkpoint).into(),
        other => Player::of(other.into_policy(), None)?.into(),
    })
}

impl Trainer {
    fn of(Checkpoint { name, trainer: run }: Checkpoint) -> Self {
        let (settings, step) = (run.settings(), run.steps());
        let stage = Stage::new(
            settings.task().clone(),
            run.policy(),
            Reward::of(settings.entry().reward),
            Some((settings.clone(), step)),
        );
        Self { run, name, stage, staged_step: Some(step) }
    }

    pub(super) fn run(&self) -> &train::Trainer {
        &self.run
    }

    fn restage(&mut self) {
        let step = self.run.steps();
        if self.staged_step.replace(step) != Some(step) {
            self.stage.hand_over(self.run.policy(), (self.run.settings().clone(), step));
        }
    }
}

#[wasm_bindgen]
impl Trainer {
    /// Starts from random weights, with settings given as one flat JSON object.
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &JsString) -> Result<Trainer> {
        let settings = Settings::resolve(values(settings)?)?;
        check_memory(settings.bytes_to_train())?;
        let trainer = train::Trainer::new(settings);
        Ok(Self::of(Checkpoint { name: String::new(), trainer }))
    }

    /// Goes on from a checkpoint.
    pub fn resume(file: &FileContent) -> Result<Trainer> {
        document(file)?.into_checkpoint().map(Self::of)
    }

    /// Takes exactly this many steps, with their updates. It stops sooner only if the run
    /// diverges, or if `within_budget` is set and the budget is spent.
    pub fn step_train(
        &mut self,
        steps: f64,
        within_budget: Option<bool>,
    ) -> Result<Ts<Statistics>> {
        let steps = count("steps", steps)?.into();
        match within_budget {
            Some(true) => self.run.train_within_budget(steps),
            _ => self.run.train(steps),
        }
        Ok(self.statistics())
    }

    /// Plays noise-free steps on the stage with the live weights. With 0 it only hands them over.
    pub fn step_eval(&mut self, steps: f64) -> Result<Ts<Frame>> {
        self.restage();
        self.stage.play(steps)
    }

    /// The policy file, with the live weights.
    pub fn policy_json(&self) -> String {
        PolicyFile::of(&self.run).to_json()
    }

    /// A handle on the stage.
    pub fn stage(&self) -> Stage {
        self.stage.clone()
    }

    /// A copy of the live weights, or of the timeline's at this step.
    pub fn player(&self, step: Option<f64>) -> Result<Player> {
        let Some(step) = step else { return Player::of(PolicyFile::of(&self.run), None) };
        let step = count("step", step)?.into();
        let snapshot = self.run.history().timeline().iter().find(|snapshot| snapshot.step == step);
        let snapshot = snapshot.ok_or(ErrorKind::NotOnTimeline { step })?;
        Player::of(PolicyFile::of_snapshot(&self.run, snapshot), None)
    }

    /// Where the run stands.
    pub fn statistics(&self) -> Ts<Statistics> {
        to_js(&self.run.statistics())
    }

    /// What is happening, in a word.
    pub fn diagnosis(&self) -> Ts<Diagnosis> {
        to_js(&self.run.diagnosis())
    }

    /// Does a slice of the scoring of curve points, and says whether any is left.
    pub fn score_slice(&mut self) -> bool {
        self.run.score_slice()
    }

    /// The weights of the curve's point with this index, if it waits for its score. Another thread
    /// can score them with `Player.begin_point`.
    pub fn waiting_player(&self, index: usize) -> Result<Option<Player>> {
        let history = self.run.history();
        let snapshot =
            index.checked_sub(history.curve().len()).and_then(|nth| history.waiting().nth(nth));
        snapshot
            .map(|snapshot| Player::of(PolicyFile::of_snapshot(&self.run, snapshot), None))
            .transpose()
    }

    /// Takes that score, unless the point is not the next to be scored.
    pub fn score_point(&mut self, index: usize, score: Ts<Score>) -> Result<()> {
        self.run.score_point(index, score_from_js(&score)?);
        Ok(())
    }

    /// Steps a second that suit this moment of the run's story.
    pub fn watch_speed(&self) -> f64 {
        self.run.watch_speed()
    }

    /// The scored curve points, after the first `skip`.
    pub fn curve(&self, skip: Option<usize>) -> Vec<Ts<CurvePoint>> {
        self.run.history().curve().iter().skip(skip.unwrap_or(0)).map(to_js).collect()
    }

    /// Every milestone of the task, with the step at which the curve first showed it.
    pub fn milestones(&self) -> Vec<Ts<Passed>> {
        self.run.milestones().iter().map(to_js).collect()
    }

    /// The scored curve points as CSV.
    pub fn curve_csv(&self) -> String {
        table::curve(self.run.history().curve())
    }

    /// The steps at which earlier weights are kept, and the best of them.
    pub fn timeline(&self) -> Ts<Timeline> {
        let history = self.run.history();
        let steps: Vec<_> = history.timeline().iter().map(|snapshot| snapshot.step).collect();
        let best = history.best(self.run.settings().task().spec().goal).map(|point| point.step);
        to_js(&Timeline { steps, best })
    }

    /// The remembered practice episodes after the one with this number.
    pub fn episodes_after(&self, number: f64) -> Vec<Ts<Episode>> {
        self.run.practice().episodes_after(number as u64).map(to_js).collect()
    }

    /// The latest practice step.
    pub fn latest_step(&self) -> Ts<TransitionRecord> {
        to_js(&self.run.latest_step())
    }

    /// How many steps come before the next in which the actor learns.
    pub fn steps_before_full_update(&self) -> f64 {
        self.run.steps_before_full_update() as f64
    }

    /// Trains through the next full update and returns its numbers.
    pub fn record_update(&mut self) -> Option<Ts<UpdateRecord>> {
        self.run.record_update().as_ref().map(to_js)
    }

    /// The settings at the start and now, and what goes beyond plain DDPG.
    pub fn settings(&self) -> Ts<RunSettings> {
        let settings = self.run.settings();
        to_js(&RunSettings {
            start: settings.to_values(),
            now: settings.values_at(self.run.steps()),
            changes: settings.changes().to_vec(),
            extras: settings.extras(),
            altered: settings.is_altered(),
        })
    }

    /// Changes a live setting from this step on.
    pub fn change(&mut self, key: &JsString, value: &Typed) -> Result<()> {
        self.staged_step = None;
        self.run.change(&string("key", key)?, &typed(value))
    }

    /// What `recover` would do, if the run is in trouble.
    pub fn recovery(&self) -> Option<Ts<Recovery>> {
        self.run.recovery().as_ref().map(to_js)
    }

    /// Brings back good weights and the settings that they were trained under.
    pub fn recover(&mut self) -> Result<()> {
        self.staged_step = None;
        self.run.recover()
    }

    /// Trains on from the weights and settings of a moment on the timeline.
    pub fn go_back(&mut self, step: f64) -> Result<()> {
        self.staged_step = None;
        self.run.go_back(count("step", step)?.into())
    }

    /// The latest scored point of the weights in training, which after going back is an earlier one.
    pub fn latest_point(&self) -> Option<Ts<CurvePoint>> {
        self.run.latest_point().map(to_js)
    }

    /// What a restart begins with.
    pub fn restart_settings(&self) -> JsValues {
        values_to_js(&self.run.restart_settings())
    }

    /// The settings of a new run with another task or preset, given as JSON.
    pub fn settings_with(&self, json: &JsString) -> Result<JsValues> {
        Ok(values_to_js(&self.run.settings().switched(values(json)?)?.to_values()))
    }

    /// Sets the budget to this many steps in all.
    pub fn set_budget(&mut self, steps: f64) -> Result<()> {
        self.run.set_budget(&steps.into())
    }

    /// The query string that replays this run, to its budget or to another step.
    pub fn link(&self, steps: Option<Typed>) -> Result<String> {
        let stopping =
            steps.map(|steps| self.run.settings().with_budget(&typed(&steps))).transpose()?;
        Ok(Link::to_run(&stopping.unwrap_or_else(|| self.run.identity())))
    }

    /// The whole run, as the bytes of a checkpoint file.
    pub fn checkpoint(&self) -> Bytes {
        bytes_to_js(&Checkpoint::write(&self.run, &self.name))
    }

    /// The same in pieces, which is quicker for a large run.
    pub fn checkpoint_pieces(&self) -> Vec<Bytes> {
        pieces_to_js(|writer| Checkpoint::write_to(writer, &self.run, &self.name))
    }

    /// What the user calls this run. Its checkpoints carry it.
    #[wasm_bindgen(getter)]
    pub fn name(&self) -> String {
        self.name.clone()
    }

    /// Names the run.
    #[wasm_bindgen(setter)]
    pub fn set_name(&mut self, name: &JsString) -> Result<()> {
        self.name = string("name", name)?;
        Ok(())
    }
}
