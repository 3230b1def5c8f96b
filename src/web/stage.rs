//! `Stage`: a handle on the arm on show, for pointers, keys and probes.

use std::cell::{Ref, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use glam::Vec2;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::boundary::{count, to_js};
use super::catalogue::Spec;
use crate::probe::{self, ActionValues, Calibration, Comparison, CriticViews, Frame, ValueMap};
use crate::{Result, agent::Policy, score::SuccessMap, task::Reward, task::Task, train::Settings};

/// The settings that trained a policy, and for how many steps.
type Training = (Settings, u64);

/// Probes are built on first use, so that they cost nothing until they are looked at.
pub(super) struct Shared {
    pub stage: probe::Stage,
    pub reach: Option<SuccessMap>,
    reach_is_stale: bool,
    training: Option<Training>,
    views: Option<CriticViews>,
    calibration: Option<Calibration>,
}

/// The stage of a `Trainer` or a `Player`. Points are in the picture's units, with y up.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Stage(Rc<RefCell<Shared>>);

impl Stage {
    pub(super) fn new(
        task: Arc<dyn Task>,
        policy: Policy,
        own_reward: Reward,
        training: Option<Training>,
    ) -> Self {
        let mut stage = probe::Stage::new(
            task,
            policy,
            training.as_ref().map_or(0, |(settings, _)| settings.seed()),
        );
        stage.set_weights(
            training
                .as_ref()
                .map_or(own_reward, |(settings, step)| settings.in_force(*step).reward),
        );
        Self(Rc::new(RefCell::new(Shared {
            stage,
            reach: None,
            reach_is_stale: true,
            training,
            views: None,
            calibration: None,
        })))
    }

    pub(super) fn shared(&self) -> Ref<'_, Shared> {
        self.0.borrow()
    }

    pub(super) fn with<T>(&self, work: impl FnOnce(&mut probe::Stage) -> T) -> T {
        work(&mut self.0.borrow_mut().stage)
    }

    pub(super) fn hand_over(&self, policy: Policy, training: Training) {
        let mut shared = self.0.borrow_mut();
        shared.reach_is_stale |= shared.stage.policy().actor != policy.actor;
        shared.stage.set_policy(policy);
        shared.stage.set_weights(training.0.in_force(training.1).reward);
        shared.training = Some(training);
    }

    pub(super) fn play(&self, steps: f64) -> Result<Ts<Frame>> {
        let steps = count("steps", steps)?;
        Ok(self.with(|stage| {
            (0..steps).for_each(|_| stage.step());
            to_js(&stage.frame())
        }))
    }

    fn with_views<T>(
        &self,
        work: impl FnOnce(&mut CriticViews, &probe::Stage) -> Option<T>,
    ) -> Option<T> {
        let Shared { stage, views, .. } = &mut *self.0.borrow_mut();
        let critic = stage.policy().critic.as_ref()?;
        work(views.get_or_insert_with(|| CriticViews::new(&**stage.task(), critic)), stage)
    }
}

#[wasm_bindgen]
impl Stage {
    /// The task's sizes and rules.
    pub fn spec(&self) -> Ts<Spec> {
        to_js(&Spec::of(&**self.shared().stage.task()))
    }

    /// A pointer goes down: on the object or a joint to take hold of it, anywhere else to place the goal.
    pub fn press(&self, x: f32, y: f32) {
        self.with(|stage| stage.press(Vec2::new(x, y)));
    }

    /// The pointer moves.
    pub fn drag(&self, x: f32, y: f32) {
        self.with(|stage| stage.drag(Vec2::new(x, y)));
    }

    /// The pointer lets go.
    pub fn release(&self) {
        self.with(probe::Stage::release);
    }

    /// Puts the block at a point, or a task without one in that state of its value map.
    pub fn place(&self, x: f32, y: f32) {
        self.with(|stage| stage.place(Vec2::new(x, y)));
    }

    /// An arrow key.
    pub fn nudge(&self, x: f32, y: f32) {
        self.with(|stage| stage.nudge(Vec2::new(x, y)));
    }

    /// An arrow key for the puck or the block.
    pub fn nudge_object(&self, x: f32, y: f32) {
        self.with(|stage| stage.nudge_object(Vec2::new(x, y)));
    }

    /// A hard push.
    pub fn shove(&self) {
        self.with(probe::Stage::shove);
    }

    /// Lets the task choose the blocks again.
    pub fn free_block(&self) {
        self.with(probe::Stage::free_block);
    }

    /// Takes up another stage's pose and block, if both come from one run.
    pub fn continue_from(&self, other: &Stage) {
        if !Rc::ptr_eq(&self.0, &other.0) {
            self.with(|stage| stage.continue_from(&other.shared().stage));
        }
    }

    /// Does a slice of measuring the reach map, and says whether there was any to do.
    pub fn map_slice(&self) -> bool {
        let Shared { stage, reach, reach_is_stale, .. } = &mut *self.0.borrow_mut();
        let reach = reach.get_or_insert_with(|| SuccessMap::new(stage.task().clone()));
        if !reach.is_sweeping() && std::mem::take(reach_is_stale) {
            reach.begin(stage.policy().clone());
        }
        let busy = reach.is_sweeping();
        reach.advance();
        busy
    }

    /// The map's shares of successes, cell by cell.
    pub fn map_shares(&self) -> Vec<f32> {
        self.shared().reach.iter().flat_map(SuccessMap::cells).map(|(_, share)| share).collect()
    }

    /// Takes those that a copy of the policy has measured elsewhere.
    pub fn set_map_shares(&self, shares: &[f32]) {
        let Shared { stage, reach, .. } = &mut *self.0.borrow_mut();
        reach.get_or_insert_with(|| SuccessMap::new(stage.task().clone())).set_shares(shares);
    }

    /// Whether the policy came with a critic.
    pub fn has_critic(&self) -> bool {
        self.shared().stage.policy().critic.is_some()
    }

    /// Q(s, ·) over the actions with these two indices.
    pub fn action_values(&self, across: usize, up: usize) -> Option<Ts<ActionValues>> {
        let noise = self.shared().training.as_ref().map_or(0.0, |(settings, step)| {
            let agent = settings.in_force(*step).agent;
            agent.exploration.deviation(step.saturating_sub(agent.learning.warmup_steps))
        });
        self.with_views(|views, stage| views.action_values(stage, [across, up], noise))
            .as_ref()
            .map(to_js)
    }

    /// Q(s, μ(s)) over the task's plane.
    pub fn value_map(&self) -> Option<Ts<ValueMap>> {
        self.with_views(|views, stage| views.value_map(stage)).as_ref().map(to_js)
    }

    /// Starts comparing Q with real returns. It cannot without a critic and its training settings.
    pub fn begin_comparison(&self) -> bool {
        let Shared { stage, training, calibration, .. } = &mut *self.0.borrow_mut();
        *calibration = training
            .as_ref()
            .and_then(|(settings, step)| Calibration::new(stage.policy().clone(), settings, *step));
        calibration.is_some()
    }

    /// Does a slice of that comparison, and gives it once all is done.
    pub fn comparison_slice(&self) -> Option<Ts<Comparison>> {
        self.0.borrow_mut().calibration.as_mut().and_then(Calibration::advance).map(to_js)
    }
}
