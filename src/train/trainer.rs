//! The training loop.

use serde::Serialize;
use serde_json::Value;

use super::practice::TaskSource;
use super::{History, InForce, Practice, Schedule, Settings, Snapshot};
use crate::Result;
use crate::agent::{Ddpg, Diverged, Policy};
use crate::nn::Mlp;
use crate::score::{Score, Scorer};
use crate::settings::Values;
use crate::space::Observations;
use crate::task::Reward;

/// Where a run stands.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Statistics {
    /// Environment steps taken.
    pub steps: u64,
    /// Updates made.
    pub updates: u64,
    /// Practice episodes finished.
    pub episodes: u64,
    /// The noise's standard deviation now.
    pub noise: f32,
    /// Curve points that have their scores.
    pub points: usize,
    /// Curve points that wait for them.
    pub backlog: usize,
    /// Whether the budget of steps or episodes is spent.
    pub finished: bool,
    /// Whether it has diverged, and waits for a setting to change.
    pub diverged: bool,
}

/// An agent, learning a task.
pub struct Trainer {
    settings: Settings,
    schedule: Schedule,
    reward: Reward,
    scaling: Observations,
    pub(crate) agent: Ddpg,
    pub(crate) practice: Practice,
    pub(crate) history: History,
    /// The step at which it last diverged, and the step whose weights it then fell back on.
    pub(crate) divergence: Option<(u64, u64)>,
    /// What a restart begins with, once the settings have been edited by hand.
    pub(crate) restart: Option<Values>,
    scorer: Option<Scorer>,
    real_action: Vec<f32>,
}

impl Trainer {
    /// Starts from random weights.
    pub fn new(settings: Settings) -> Self {
        let (InForce { agent, schedule, reward }, task) = (settings.in_force(0), settings.task());
        let scaling = settings.observations();
        let mut agent = Ddpg::new(agent, scaling.names.len(), task.spec().layout(), schedule.seed);
        let mut trainer = Self {
            practice: Practice::new(&**task, &mut agent.random),
            real_action: vec![0.0; task.spec().action.names.len()],
            history: History::default(),
            divergence: None,
            restart: None,
            scorer: None,
            settings,
            schedule,
            reward,
            scaling,
            agent,
        };
        trainer.add_point();
        trainer
    }

    /// Takes exactly this many steps, whatever the budget, unless the run diverges.
    pub fn train(&mut self, steps: u64) {
        self.train_while(steps, |_| true);
    }

    /// Takes up to this many steps, and stops when the budget is spent.
    pub fn train_within_budget(&mut self, steps: u64) {
        self.train_while(steps, |trainer| !trainer.is_finished());
    }

    fn train_while(&mut self, steps: u64, wanted: impl Fn(&Self) -> bool) {
        for _ in 0..steps {
            if self.is_diverged() || !wanted(self) {
                break;
            }
            if self.step().is_err() {
                self.fall_back();
            }
            if self.schedule.is_point(self.steps()) {
                self.add_point();
            }
            if self.has_change_now() {
                self.apply_changes();
            }
        }
    }

    /// One pass through the nine steps.
    fn step(&mut self) -> std::result::Result<(), Diverged> {
        let Self { agent, practice, history, scaling, reward, real_action, .. } = self;
        let task = &**self.settings.task();
        let source =
            &mut TaskSource { task, extensions: task.extensions(), scaling, reward, real_action };

        // 1. Act, and 2. the environment answers.
        let episode = practice.step(source, agent, self.schedule.episode_steps);
        let has_ended =
            episode.inspect(|episode| history.note_episode(episode.total_reward)).is_some();
        // 3. Store, 4. sample, and 5. to 9. update.
        let is_actors_turn = agent.settings.is_actors_turn(agent.networks.updates);
        if agent.learn(&practice.row, has_ended, source)? {
            history.note_update(&agent.networks.trace, is_actors_turn);
        }
        Ok(())
    }

    fn has_change_now(&self) -> bool {
        self.settings.changes().binary_search_by_key(&self.steps(), |change| change.step).is_ok()
    }

    /// A point comes first, so that the weights from just before a change are scored and kept.
    fn apply_changes(&mut self) {
        let step = self.steps();
        if self.history.snapshot_by(step).is_none_or(|latest| latest.step < step) {
            self.add_point();
        }
        self.read_settings();
        if let Some((_, earlier)) =
            self.settings.latest_restore(step + 1).filter(|restore| restore.0 == step)
        {
            self.restore_weights(earlier);
        }
    }

    /// Takes up the settings as they stand at this step.
    pub(crate) fn read_settings(&mut self) {
        InForce { agent: self.agent.settings, schedule: self.schedule, reward: self.reward } =
            self.settings.in_force(self.steps());
    }

    fn add_point(&mut self) {
        let networks = &self.agent.networks;
        let snapshot = Snapshot {
            step: self.steps(),
            actor: networks.actor.weights().online.clone(),
            critics: networks
                .critics
                .iter()
                .map(|critic| critic.weights().online.clone())
                .collect(),
        };
        self.history.add_point(snapshot, self.agent.noise_deviation());
        while self.history.is_backlog_full() {
            self.score_slice();
        }
    }

    /// Does a slice of the scoring of curve points, and says whether any is left.
    pub fn score_slice(&mut self) -> bool {
        let Some(snapshot) = self.history.waiting().next() else { return false };
        let mut scorer = self
            .scorer
            .take()
            .unwrap_or_else(|| self.settings.point_scorer(self.policy_at(snapshot), snapshot.step));
        match scorer.advance() {
            Some(score) => self.score_point(self.history.curve().len(), score),
            None => self.scorer = Some(scorer),
        }
        self.history.backlog() > 0
    }

    /// Takes what [`Settings::point_scorer`] gave for the curve's point with this index, unless
    /// that is not the next to be scored.
    pub fn score_point(&mut self, index: usize, score: Score) {
        if index == self.history.curve().len() {
            self.history.give_score(score, self.settings.task().spec().goal);
            self.scorer = None;
        }
    }

    /// Scores every curve point that waits.
    pub fn score_curve(&mut self) {
        while self.score_slice() {}
    }

    /// Changes a live setting from this step on. A diverged run can then go on.
    pub fn change(&mut self, key: &str, value: &Value) -> Result<()> {
        let mut restart = self.restart_settings();
        self.settings.change(self.steps(), key, value)?;
        self.apply_changes();
        let now = self.settings.values_at(self.steps());
        restart.extend(
            self.settings.live().map(|setting| (setting.key.into(), now[setting.key].clone())),
        );
        restart.remove("changes");
        self.restart = Some(restart);
        Ok(())
    }

    /// Sets the budget to this many steps in all.
    pub fn set_budget(&mut self, steps: &Value) -> Result<()> {
        self.amend(Values::from_iter([("steps".into(), steps.clone())]))
    }

    /// Applies settings to a run under way, as if they had been given at its start. The budget and
    /// later changes are taken over, a live setting changes now, and any other must be a repeat.
    pub fn amend(&mut self, given: Values) -> Result<()> {
        let (settings, changed) = self.settings.amended(self.steps(), given)?;
        self.restart = Some(self.restart_settings());
        self.settings = settings;
        self.read_settings();
        changed.iter().try_for_each(|(key, value)| self.change(key, value))
    }

    /// What a restart begins with: the budget first asked for, with scheduled changes played again
    /// or, once a setting has been changed by hand, the live settings as they then stood.
    pub fn restart_settings(&self) -> Values {
        self.restart.clone().unwrap_or_else(|| self.settings.to_values())
    }

    /// The settings that replay this run, with a budget that covers any steps taken past it.
    pub fn identity(&self) -> Settings {
        let Schedule { steps, episodes, .. } = self.schedule;
        let begun = self.practice.episodes + u64::from(self.practice.steps > 0);
        let is_overrun = self.steps() > steps || (episodes > 0 && begun > episodes);
        let covering = is_overrun.then(|| self.settings.with_budget(&self.steps().into()).ok());
        covering.flatten().unwrap_or_else(|| self.settings.clone())
    }

    /// Whether the budget is spent.
    pub fn is_finished(&self) -> bool {
        let Schedule { steps, episodes, .. } = self.schedule;
        self.steps() >= steps || (episodes > 0 && self.practice.episodes >= episodes)
    }

    /// Whether it has diverged, gone back to its last good weights, and waits for a change.
    pub fn is_diverged(&self) -> bool {
        self.kept_step().is_some()
    }

    /// If so, the step that those weights come from.
    pub fn kept_step(&self) -> Option<u64> {
        let (step, kept) = self.divergence?;
        (step == self.steps() && !self.has_change_now()).then_some(kept)
    }

    /// Where the run stands.
    pub fn statistics(&self) -> Statistics {
        Statistics {
            steps: self.steps(),
            updates: self.agent.networks.updates,
            episodes: self.practice.episodes,
            noise: self.agent.noise_deviation(),
            points: self.history.curve().len(),
            backlog: self.history.backlog(),
            finished: self.is_finished(),
            diverged: self.is_diverged(),
        }
    }

    /// The live weights.
    pub fn policy(&self) -> Policy {
        let networks = &self.agent.networks;
        self.policy_with(&networks.actor.weights().online, &networks.critics[0].weights().online)
    }

    /// The weights of a snapshot from the timeline.
    pub fn policy_at(&self, snapshot: &Snapshot) -> Policy {
        self.policy_with(&snapshot.actor, &snapshot.critics[0])
    }

    fn policy_with(&self, actor: &Mlp, critic: &Mlp) -> Policy {
        let (observation, action) =
            (self.scaling.clone(), self.settings.task().spec().action.clone());
        Policy { observation, action, actor: actor.clone(), critic: Some(critic.clone()) }
    }

    /// Environment steps taken.
    pub fn steps(&self) -> u64 {
        self.agent.steps
    }

    /// The settings, with the changes made so far.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The agent.
    pub fn agent(&self) -> &Ddpg {
        &self.agent
    }

    /// The episode in progress.
    pub fn practice(&self) -> &Practice {
        &self.practice
    }

    /// The curve and the timeline.
    pub fn history(&self) -> &History {
        &self.history
    }
}
