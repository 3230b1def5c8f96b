//! From the newest records to a trainer: each part replaces a new trainer's, if it fits there.

use super::v2;
use crate::agent::{ActorCritic, Network, Noise, Replay, Weights};
use crate::nn::{Adam, Mlp};
use crate::train::{CurvePoint, Episode, History, Mean, Practice, Settings, Snapshot, Trainer};
use crate::{ErrorKind, Result, error::ensure, random::Random, score::Score, transition::Layout};

pub fn trainer(v2::File { settings, networks, mut progress, .. }: v2::File) -> Result<Trainer> {
    let mut trainer =
        Trainer::new(Settings::stored(settings).map_err(|cause| cause.at("settings"))?);
    let damaged = |part| ErrorKind::Damaged { part };
    ensure!(progress.step < 1 << 48, Damaged { part: "progress.step" });
    trainer.agent.steps = progress.step;
    trainer.read_settings();

    upgrade_states(&mut progress, trainer.settings())?;
    let v2::Progress { step, replay, .. } = progress;
    self::networks(&mut trainer.agent.networks, networks, step).ok_or(damaged("networks"))?;
    restore_practice(&mut trainer, progress.practice).ok_or(damaged("progress.practice"))?;
    trainer.history = history(progress.history, &trainer.agent.networks, step)
        .ok_or(damaged("progress.history"))?;
    self::replay(&mut trainer.agent.replay, &replay).ok_or(damaged("progress.replay"))?;
    trainer.agent.random = Random::from_state(progress.random).ok_or(damaged("progress.random"))?;
    (trainer.divergence, trainer.restart) = (progress.divergence, progress.restart);
    Ok(trainer)
}

/// Brings the states in practice and in replay up to the task's present version.
fn upgrade_states(progress: &mut v2::Progress, settings: &Settings) -> Result<()> {
    let (known, version) = (settings.entry().state_upgrades, progress.state_version);
    let newest = known.len() as u32 + 1;
    ensure!(
        version <= newest as usize,
        NewerVersion { given: format!("{version} of the task's state"), newest }
    );
    let upgrades = known
        .get(version.wrapping_sub(1)..)
        .ok_or(ErrorKind::Damaged { part: "progress.state_version" })?;
    if upgrades.is_empty() {
        return Ok(());
    }
    let upgraded = |state: &[f32]| {
        let mut state = state.to_vec();
        upgrades.iter().for_each(|upgrade| upgrade(&mut state));
        state
    };
    let old =
        Layout { state_len: progress.practice.state.len(), ..settings.task().spec().layout() };
    let rows = progress.replay.rows.0.to_mut().chunks_exact_mut(old.width()).flat_map(|row| {
        let row = old.split(row);
        [&[*row.reward, *row.terminal], &*upgraded(row.state), &upgraded(row.next), row.action]
            .concat()
    });
    progress.replay.rows.0 = rows.collect();
    progress.practice.state = upgraded(&progress.practice.state);
    Ok(())
}

fn finite(values: &[f32]) -> Option<&[f32]> {
    values.iter().all(|value| value.is_finite()).then_some(values)
}

/// One finite value for each of the model's parameters.
fn sized<'a>(values: &'a [f32], model: &Network) -> Option<&'a [f32]> {
    finite(values).filter(|values| values.len() == model.weights().online.parameters().len())
}

fn network(v2::Network { layers, parameters }: v2::Network, model: &Network) -> Option<Mlp> {
    let parameters = sized(&parameters.0, model)?;
    (layers == model.weights().online.layers()).then(|| Mlp::new(layers, parameters))
}

pub fn replay(replay: &mut Replay, saved: &v2::Replay) -> Option<()> {
    replay.refill(finite(&saved.rows.0)?, saved.oldest, &saved.episode_lengths)
}

pub fn noise(noise: &mut Noise, saved: Vec<f32>) -> Option<()> {
    let fits = saved.len() == noise.memory.len() && saved.iter().all(|value| value.abs() < 1e3);
    fits.then(|| noise.memory = saved)
}

pub fn networks(networks: &mut ActorCritic, saved: v2::Networks, step: u64) -> Option<()> {
    (saved.critics.len() == networks.critics.len() && saved.updates <= step).then_some(())?;
    networks.updates = saved.updates;
    let pairs =
        networks.critics.iter_mut().zip(saved.critics).chain([(&mut networks.actor, saved.actor)]);
    for (model, v2::Weights { online, target, adam }) in pairs {
        let v2::Adam { mean, square, corrections } = adam;
        let is_sound = square.0.len() == mean.0.len()
            && square.0.iter().all(|&square| square >= 0.0)
            && corrections.iter().all(|correction| (0.0..=1.0).contains(correction));
        let adam =
            Adam { mean: sized(&mean.0, model)?.into(), square: (*square.0).into(), corrections };
        let (online, target) = (network(online, model)?, network(target, model)?);
        model.set_weights(is_sound.then_some(Weights { online, target, adam })?);
    }
    Some(())
}

fn restore_practice(
    Trainer { practice, agent, .. }: &mut Trainer,
    saved: v2::Practice,
) -> Option<()> {
    let v2::Practice { state, noise, steps, total_reward, episodes, log } = saved;
    let fits = state.len() == practice.state.len()
        && state.iter().all(|value| value.abs() < 1e9)
        && total_reward.abs() < 1e9
        && steps < 1 << 30
        && episodes <= agent.steps
        && log.len() <= Practice::LOG_LEN;
    self::noise(&mut agent.noise, noise)?;
    fits.then(|| {
        practice.state = state;
        (practice.steps, practice.total_reward, practice.episodes) =
            (steps, total_reward, episodes);
        let episode = |v2::Episode { number, success, total_reward, noise }| Episode {
            number,
            success,
            total_reward,
            noise,
        };
        practice.log.extend(log.into_iter().map(episode));
    })
}

fn history(saved: v2::History, models: &ActorCritic, step: u64) -> Option<History> {
    let v2::History { curve, timeline, waiting, means } = saved;
    let steps = curve.iter().chain(waiting.iter().map(|due| &due.0)).map(|point| point.step);
    steps.chain([step]).is_sorted().then_some(())?;
    let snapshot = |v2::Snapshot { step: taken, actor, critics }| {
        (taken <= step && critics.len() == models.critics.len()).then_some(())?;
        let critics = critics.into_iter().map(|critic| network(critic, &models.critics[0]));
        Some(Snapshot {
            step: taken,
            actor: network(actor, &models.actor)?,
            critics: critics.collect::<Option<_>>()?,
        })
    };
    Some(History {
        curve: curve.into_iter().map(point).collect(),
        timeline: timeline.into_iter().map(snapshot).collect::<Option<_>>()?,
        waiting: waiting
            .into_iter()
            .map(|(due, kept)| Some((point(due), snapshot(kept)?)))
            .collect::<Option<_>>()?,
        means: means.map(|v2::Mean { sum, count }| Mean { sum, count }),
    })
}

fn point(saved: v2::Point) -> CurvePoint {
    let v2::Point { step, score, noise, practice_return, critic_loss, mean_q, saturation } = saved;
    let v2::Score { episodes, mean_return, success_rate, reach_time, earnings, milestones } = score;
    let score = Score {
        episodes,
        mean_return,
        success_rate,
        reach_time,
        resting_error: None,
        earnings,
        milestones,
    };
    CurvePoint { step, score, noise, practice_return, critic_loss, mean_q, saturation }
}
