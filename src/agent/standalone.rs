//! The agent for an environment of the caller's own, who also owns the loop.

use super::{AgentSettings, Ddpg, Policy, Scaling, Source};
use crate::error::ensure;
use crate::nn::{Mlp, Tape, matrix};
use crate::settings::{Field, Literals, Setting, Values, from_literals, resolve, whole};
use crate::space::{Actions, LARGEST_VALUE};
use crate::transition::{Layout, Transition};
use crate::{ErrorKind, Phrase, Result, literals, random::fresh_seed};

/// Chosen for reliability across environments. Noise that is strong and drifts at first finds distant
/// rewards, but multi-step returns would then learn the noise's mistakes as the actor's.
const DEFAULTS: Literals = literals! {
    hidden = [64, 64, 64], gamma = 0.99, tau = 0.01, actor_lr = 1e-3, critic_lr = 2e-3, lr_decay = 50_000,
    noise = 2, noise_kind = "ou", noise_correlation = 0.6, noise_decay = 0.9995, noise_floor = 0.2,
    twin_critics = true, target_noise = 0.1, saturation_penalty = 0.003, reward_scale = 5,
};
const SEED: Setting = whole(0, u32::MAX).named("seed");
const USUAL_REPLAY: usize = 300_000;
/// What keeps a checkpoint well within the largest file that is read.
const MAX_REPLAY_FLOATS: usize = 90_000_000;
/// Steps between the copies of the actor that outlast a divergence.
const KEEP_EVERY: u64 = 1000;

/// Learns to act in an environment of which it knows only the sizes and the actions' bounds.
///
/// It takes raw observations and rewards and gives real actions, and scales them all by itself.
/// A call that is refused changes nothing.
pub struct Agent {
    pub(crate) ddpg: Ddpg,
    pub(crate) scaling: Scaling,
    pub(crate) bounds: Actions,
    pub(crate) settings: Values,
    /// The next observation of the latest transition, unless that ended its episode.
    pub(crate) expected: Vec<f32>,
    /// An earlier actor and its step. It acts once training has diverged.
    kept: (Policy, u64),
    has_diverged: bool,
    tape: Tape,
    row: Vec<f32>,
    input: Vec<f32>,
    output: Vec<f32>,
    action: Vec<f32>,
}

impl Agent {
    pub(crate) const OBSERVATIONS: Setting = whole(1, Mlp::MAX_WIDTH as u32).named("observations");
    /// About the most memory that one can take.
    pub const MOST_BYTES: usize = size_of::<f32>() * (MAX_REPLAY_FLOATS + 32 * Mlp::MAX_PARAMETERS);

    /// Starts from random weights. `settings` may hold `seed` and any learning setting.
    pub fn new(observations: usize, low: &[f32], high: &[f32], settings: Values) -> Result<Self> {
        Self::OBSERVATIONS.check(&observations.into())?;
        let bounds = Actions::numbered(low, high)?;
        let layout = Layout { state_len: observations, action_len: low.len() };
        let settings = Self::resolve(settings, layout)?;
        let typed = AgentSettings::read(&settings);
        typed.check_size(observations, layout.action_len)?;
        let ddpg = Ddpg::new(typed, observations, layout, u32::convert(&settings["seed"]));
        let (scaling, actor) = (Scaling::new(observations), &ddpg.networks.actor.weights().online);
        let (observation, action) = (scaling.inputs().clone(), bounds.clone());
        Ok(Self {
            kept: (Policy { observation, action, actor: actor.clone(), critic: None }, 0),
            has_diverged: false,
            tape: Tape::new(actor, 1),
            expected: Vec::with_capacity(observations),
            row: vec![0.0; layout.width()],
            input: vec![0.0; observations],
            output: vec![0.0; layout.action_len],
            action: vec![0.0; layout.action_len],
            ddpg,
            scaling,
            bounds,
            settings,
        })
    }

    fn resolve(given: Values, layout: Layout) -> Result<Values> {
        let most = MAX_REPLAY_FLOATS / layout.width();
        let mut values = from_literals(DEFAULTS);
        values.insert("replay_size".into(), USUAL_REPLAY.min(most).into());
        values.insert("seed".into(), fresh_seed().into());
        values.extend(given);
        // Its own scaling leaves nothing for that setting to do.
        let known = AgentSettings::known().filter(|setting| setting.key != "observation_scale");
        let known: Vec<_> = known.chain([SEED]).collect();
        let values = resolve(&known, &values, "Agent")?;
        whole(1, most as u32).named("replay_size").check(&values["replay_size"])?;
        Ok(values)
    }

    /// Step 1: the action to practise with, which has noise.
    pub fn explore(&mut self, observation: &[f32]) -> Result<&[f32]> {
        self.check_observation("observation", observation)?;
        self.check_sound()?;
        self.scaling.observe(observation, &mut self.input);
        self.ddpg.explore(&self.input, &mut self.output);
        self.bounds.realise_within(&self.output, &mut self.action);
        Ok(&self.action)
    }

    /// Its best action, without noise. This never changes what it learns.
    pub fn act(&mut self, observation: &[f32]) -> Result<&[f32]> {
        self.check_observation("observation", observation)?;
        let (inputs, actor) = match self.has_diverged {
            true => (&self.kept.0.observation, &self.kept.0.actor),
            false => (self.scaling.inputs(), &self.ddpg.networks.actor.weights().online),
        };
        self.input.copy_from_slice(observation);
        inputs.normalise(&mut self.input);
        let output = actor.forward(matrix(&self.input, observation.len()), &mut self.tape);
        self.bounds.realise_within(output, &mut self.action);
        Ok(&self.action)
    }

    /// Steps 3 to 9, for one transition. As in Gymnasium, `terminated` says that nothing follows
    /// `next`, and `truncated` that the episode was only cut short there.
    pub fn learn(
        &mut self,
        observation: &[f32],
        action: &[f32],
        reward: f32,
        next: &[f32],
        terminated: bool,
        truncated: bool,
    ) -> Result<()> {
        self.check_observation("observation", observation)?;
        self.bounds.check(action)?;
        ensure!(reward.is_finite(), NotANumber { argument: "reward" });
        self.check_observation("next", next)?;
        self.check_sound()?;

        // Multi-step returns must not run across a reset that came without either flag.
        if self.expected != observation {
            self.ddpg.replay.end_episode();
            self.scaling.running_return = 0.0;
        }
        let ends_episode = terminated || truncated;
        self.expected.clear();
        self.expected.extend(if ends_episode { &[] } else { next });
        self.scaling.add(observation, reward, self.ddpg.settings.learning.gamma);

        let layout = Layout { state_len: observation.len(), action_len: action.len() };
        let row: Transition = layout.split(&mut self.row);
        row.state.copy_from_slice(observation);
        self.bounds.normalise(action, row.action);
        row.next.copy_from_slice(next);
        (*row.reward, *row.terminal) = (reward, terminated.into());
        self.has_diverged = self.ddpg.learn(&self.row, ends_episode, &mut self.scaling).is_err();
        self.check_sound()?;
        if self.steps().is_multiple_of(KEEP_EVERY) {
            self.keep_actor();
        }
        Ok(())
    }

    pub(crate) fn keep_actor(&mut self) {
        let (Policy { observation, actor, .. }, step) = &mut self.kept;
        observation.offset.copy_from_slice(&self.scaling.inputs().offset);
        observation.scale.copy_from_slice(&self.scaling.inputs().scale);
        actor
            .parameters_mut()
            .copy_from_slice(self.ddpg.networks.actor.weights().online.parameters());
        *step = self.ddpg.steps;
    }

    fn check_observation(&self, argument: &'static str, values: &[f32]) -> Result<()> {
        let (count, is_finite) = (self.input.len(), |value: &f32| value.is_finite());
        ensure!(
            values.len() == count && values.iter().all(is_finite),
            NotNumbers { argument, count }
        );
        ensure!(
            values.iter().all(|value| value.abs() <= LARGEST_VALUE),
            ScalingTooLarge { part: argument }
        );
        Ok(())
    }

    pub(crate) fn check_sound(&self) -> Result<()> {
        let diverged = ErrorKind::Diverged { step: self.steps(), kept: self.kept.1 };
        if self.has_diverged { Err(diverged.into()) } else { Ok(()) }
    }

    /// What [`Self::act`] follows, and the step that it comes from.
    pub fn policy(&self) -> (Policy, u64) {
        if self.has_diverged {
            return self.kept.clone();
        }
        let networks = &self.ddpg.networks;
        let policy = Policy {
            observation: self.scaling.inputs().clone(),
            action: self.bounds.clone(),
            actor: networks.actor.weights().online.clone(),
            critic: Some(networks.critics[0].weights().online.clone()),
        };
        (policy, self.steps())
    }

    /// How many transitions it has learned from.
    pub fn steps(&self) -> u64 {
        self.ddpg.steps
    }

    /// How many numbers make an observation, and how many an action.
    pub fn sizes(&self) -> (usize, usize) {
        (self.input.len(), self.action.len())
    }

    /// The value of every setting.
    pub fn settings(&self) -> &Values {
        &self.settings
    }

    /// The labels of whatever it does beyond plain DDPG.
    pub fn extras(&self) -> Vec<Phrase> {
        let extras = AgentSettings::known().filter_map(|setting| {
            setting.extra.filter(|_| self.settings[setting.key] != setting.default_value())
        });
        extras.chain([Scaling::LABEL]).collect()
    }
}
