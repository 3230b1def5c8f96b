use ddpg_arm::agent::{Agent, Batch, Networks, Noise, Replay, Weights};
use ddpg_arm::nn::{Activation, Adam, Layer, Mlp, Stride};
use ddpg_arm::random::{Random, Stream};
use ddpg_arm::run::Settings;

use crate::{assert_close, data, floats, json, settings, trained};

fn random() -> Random {
    Random::new(Stream::Training, 1)
}

#[test]
fn ten_whole_updates_agree_with_pytorch_for_ddpg_and_td3() {
    for case in json(data("pytorch-updates.json"))["cases"].as_array().unwrap() {
        let mut weights =
            case["start"].as_array().unwrap().iter().enumerate().map(|(index, values)| {
                let (inputs, outputs, last) =
                    if index == 0 { (3, 2, Activation::Tanh) } else { (5, 1, Activation::Linear) };
                let shapes =
                    [(inputs, 9, Activation::Relu6), (9, 5, Activation::Relu), (5, outputs, last)];
                let layers = shapes.map(|(inputs, outputs, activation)| Layer {
                    inputs,
                    outputs,
                    activation,
                });
                Weights::new(Mlp::new(layers.into(), &floats(values)))
            });
        let networks =
            Networks { actor: weights.next().unwrap(), critics: weights.collect(), updates: 0 };
        let mut update =
            Settings::from_json(&case["settings"].to_string()).unwrap().in_force(0).update;
        update.lr_decay = 0.0;
        let (mut agent, mut batch) = (Agent::new(networks, 6), Batch::new(6, 3, 2));
        for given in case["batches"].as_array().unwrap() {
            for (index, row) in floats(&given["rows"]).chunks(9).enumerate() {
                let (state, action) = batch.now.row_mut(index);
                state.copy_from_slice(&row[..3]);
                action.copy_from_slice(&row[6..8]);
                batch.next.row_mut(index).0.copy_from_slice(&row[3..6]);
                (batch.rewards[index], batch.terminal[index]) =
                    (row[8], given["terminal"][index] == true);
            }
            agent.update(&mut batch, &update, &mut random()).unwrap();
        }
        for (index, learner) in [&agent.actor].into_iter().chain(&agent.critics).enumerate() {
            assert_close(
                learner.weights().online.parameters(),
                &floats(&case["online"][index]),
                3e-6,
            );
            assert_close(
                learner.weights().target.parameters(),
                &floats(&case["targets"][index]),
                3e-6,
            );
        }
    }
}

fn after_one_update(written: &str, batch: &mut Batch) -> Agent {
    let mut agent = Agent::new(trained(written, 0).agent().networks(), batch.rewards.len());
    agent.update(batch, &settings(written).in_force(0).update, &mut random()).unwrap();
    agent
}

#[test]
fn the_target_is_the_reward_alone_only_at_a_true_terminal() {
    let mut batch = Batch::new(2, 7, 2);
    (batch.rewards, batch.terminal) = (vec![3.0, 3.0], vec![true, false]);
    let trace = after_one_update("gamma=0.9 critic_bias=0.5", &mut batch).trace;
    assert!(trace.next_q[0].abs() > 0.01);
    assert_eq!(trace.target, [3.0, 3.0 + 0.9 * trace.next_q[1]]);
}

fn deviation(values: &[f32]) -> f32 {
    (values.iter().map(|value| value * value).sum::<f32>() / values.len() as f32).sqrt()
}

#[test]
fn target_noise_is_drawn_for_each_sample_and_joint_and_clipped() {
    // On all-zero states a new actor's action is 0, which leaves the noise alone.
    let noise = after_one_update("target_noise=0.2", &mut Batch::new(1000, 7, 2)).trace.next_action;
    assert!((deviation(&noise) - 0.2).abs() < 0.01);
    assert_eq!(noise.iter().fold(0.0f32, |largest, value| largest.max(value.abs())), 0.5);
    assert!(noise.windows(3).filter(|near| near[0] == near[1] || near[0] == near[2]).count() < 5);
}

#[test]
fn noise_has_its_stated_deviation_and_correlation() {
    for (kind, correlation) in [("gaussian", 0.0), ("ou", 0.85)] {
        let settings = settings(&format!("noise=0.1 noise_kind={kind}")).in_force(0).noise;
        let (mut noise, mut random, mut values) = (Noise::new(1), random(), vec![0.0; 50_000]);
        values.chunks_mut(1).for_each(|action| noise.disturb(action, &settings, 0, &mut random));
        let lagged = values.windows(2).map(|pair| pair[0] * pair[1]).sum::<f32>() / 50_000.0;
        assert_close(&[10.0 * deviation(&values), 100.0 * lagged], &[1.0, correlation], 0.04);
    }
}

#[test]
fn the_tutorials_noise_decays_to_its_floor() {
    let noise = settings("preset=tutorial").in_force(0).noise;
    assert_close(
        &[0, 10_000, 100_000].map(|updates| noise.deviation(updates)),
        &[2.0, 0.7357, 0.1],
        1e-4,
    );
}

#[test]
fn replay_keeps_the_latest_and_samples_them_evenly() {
    let (mut replay, mut drawn) = (Replay::new(1, 4), vec![0.0; 8000]);
    (0..10).for_each(|value| replay.store(&[value as f32]));
    replay.sample(&mut drawn, &mut random());
    let shares = [6.0, 7.0, 8.0, 9.0]
        .map(|value| drawn.iter().filter(|&&found| found == value).count() as f32 / 8000.0);
    assert_close(&shares, &[0.25; 4], 0.02);
}

#[test]
fn a_dead_units_moments_never_become_subnormal() {
    let (mut adam, mut weight) = (Adam::new(1), [0.5]);
    let stride = Stride { rate: 1e-3, weight_decay: 0.0, tau: 0.01 };
    for step in 0..150_000 {
        assert!(adam.step(&mut weight, &[f32::from(step == 0)], &mut [0.0], stride));
    }
    let saved = serde_json::json!(adam);
    for moment in ["mean", "square"] {
        assert!(
            serde_json::from_value::<ddpg_arm::nn::Floats>(saved[moment].clone()).unwrap()[0]
                .is_normal()
        );
    }
    assert!(!adam.step(&mut weight, &[f32::NAN], &mut [0.0], stride));
}
