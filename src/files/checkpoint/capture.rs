//! From a trainer to the newest records.

use super::{FORMAT, VERSION, base64_floats::Base64, v2};
use crate::agent::{ActorCritic, Network, Replay, Weights};
use crate::train::{CurvePoint, Episode, History, Mean, Snapshot, Trainer};
use crate::{RELEASE, nn::Mlp, score::Score};

pub fn file<'a>(trainer: &'a Trainer, name: &str) -> v2::File<'a> {
    let agent = trainer.agent();
    v2::File {
        format: FORMAT,
        version: VERSION,
        release: RELEASE.into(),
        name: name.into(),
        settings: trainer.settings().to_values(),
        networks: networks(&agent.networks),
        progress: v2::Progress {
            step: trainer.steps(),
            state_version: trainer.settings().entry().state_upgrades.len() + 1,
            practice: practice(trainer),
            history: history(trainer.history()),
            replay: replay(&agent.replay),
            random: agent.random.state(),
            divergence: trainer.divergence,
            restart: trainer.restart.clone(),
        },
    }
}

pub fn networks(ActorCritic { actor, critics, updates, .. }: &ActorCritic) -> v2::Networks<'_> {
    v2::Networks {
        actor: weights(actor),
        critics: critics.iter().map(weights).collect(),
        updates: *updates,
    }
}

pub fn replay(replay: &Replay) -> v2::Replay<'_> {
    let (rows, oldest) = replay.ring();
    v2::Replay { oldest, episode_lengths: replay.episode_lengths(), rows: floats(rows) }
}

fn floats(values: &[f32]) -> Base64<'_> {
    Base64(values.into())
}

fn network(mlp: &Mlp) -> v2::Network<'_> {
    v2::Network { layers: mlp.layers().to_vec(), parameters: floats(mlp.parameters()) }
}

fn weights(of: &Network) -> v2::Weights<'_> {
    let Weights { online, target, adam } = of.weights();
    let adam = v2::Adam {
        mean: floats(&adam.mean),
        square: floats(&adam.square),
        corrections: adam.corrections,
    };
    v2::Weights { online: network(online), target: network(target), adam }
}

fn practice(trainer: &Trainer) -> v2::Practice {
    let practice = trainer.practice();
    let episode = |&Episode { number, success, total_reward, noise }| v2::Episode {
        number,
        success,
        total_reward,
        noise,
    };
    v2::Practice {
        state: practice.state.clone(),
        noise: trainer.agent().noise.memory.clone(),
        steps: practice.steps,
        total_reward: practice.total_reward,
        episodes: practice.episodes,
        log: practice.log.iter().map(episode).collect(),
    }
}

fn history(History { curve, timeline, waiting, means }: &History) -> v2::History<'_> {
    v2::History {
        curve: curve.iter().map(point).collect(),
        timeline: timeline.iter().map(snapshot).collect(),
        waiting: waiting.iter().map(|(due, kept)| (point(due), snapshot(kept))).collect(),
        means: means.each_ref().map(|&Mean { sum, count }| v2::Mean { sum, count }),
    }
}

fn snapshot(Snapshot { step, actor, critics }: &Snapshot) -> v2::Snapshot<'_> {
    v2::Snapshot {
        step: *step,
        actor: network(actor),
        critics: critics.iter().map(network).collect(),
    }
}

fn point(point: &CurvePoint) -> v2::Point {
    let CurvePoint { step, noise, practice_return, critic_loss, mean_q, saturation, .. } = *point;
    let Score { episodes, mean_return, success_rate, reach_time, earnings, milestones, .. } =
        point.score.clone();
    let score = v2::Score { episodes, mean_return, success_rate, reach_time, earnings, milestones };
    v2::Point { step, score, noise, practice_return, critic_loss, mean_q, saturation }
}
