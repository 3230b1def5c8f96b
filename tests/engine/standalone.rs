//! `Agent`, in an environment that the test owns.

use ddpg_arm::agent::PolicyRunner;
use ddpg_arm::files::{Checkpoint, PolicyFile};
use ddpg_arm::random::{Random, Stream};
use ddpg_arm::settings::pairs;
use ddpg_arm::task::Start;
use ddpg_arm::{Agent, ErrorKind};
use serde_json::json;

use super::{json, settings};

/// The pendulum, with what the agent sees, does and earns shifted and then multiplied.
struct World {
    units: [f32; 3],
    shift: f32,
    state: Vec<f32>,
    random: Random,
}

impl World {
    fn new(units: [f32; 3], shift: f32) -> Self {
        Self { units, shift, state: Vec::new(), random: Random::new(Stream::Training, 5) }
    }

    fn agent(&self, written: &str) -> Agent {
        let [low, high] = [-2.0, 2.0].map(|bound| [(bound + self.shift) * self.units[1]]);
        Agent::new(3, &low, &high, pairs(&format!("seed=1 {written}")).unwrap()).unwrap()
    }

    /// Plays episodes, and returns their mean return.
    fn play(&mut self, agent: &mut Agent, episodes: u32, learns: bool) -> ddpg_arm::Result<f32> {
        let (task, mut total) = (settings("task=pendulum").task().clone(), 0.0);
        let observe = |state: &[f32]| -> Vec<f32> {
            task.observation(state).iter().map(|x| (x + self.shift) * self.units[0]).collect()
        };
        for step in 0..200 * episodes {
            if step % 200 == 0 {
                self.state = task.first_state(Start::Scoring, &mut self.random);
            }
            let seen = observe(&self.state);
            let action = if learns { agent.explore(&seen) } else { agent.act(&seen) }?[0];
            let reward = task.step(&mut self.state, &[action / self.units[1] - self.shift]).reward;
            total += reward;
            if learns {
                let (reward, next) = (reward * self.units[2], observe(&self.state));
                agent.learn(&seen, &[action], reward, &next, false, step % 200 == 199)?;
            }
        }
        Ok(total / episodes as f32)
    }
}

fn trained(written: &str, episodes: u32) -> Agent {
    let mut world = World::new([1.0; 3], 0.0);
    let mut agent = world.agent(written);
    world.play(&mut agent, episodes, true).unwrap();
    agent
}

#[test]
fn it_learns_in_any_units_and_its_policy_file_acts_as_it_does() {
    for (units, shift) in [([1.0; 3], 0.0), ([1e3, 1e-3, 1e20], 50.0), ([1e-3, 1e3, 1e-20], -50.0)]
    {
        let mut world = World::new(units, shift);
        let mut agent = world.agent("");
        world.play(&mut agent, 60, true).unwrap();
        let score = world.play(&mut agent, 50, false).unwrap();
        assert!(score > -200.0, "{units:?}: {score}");

        let file = PolicyFile::read(agent.policy_json().as_bytes()).unwrap();
        let seen = [0.9, 0.1, -0.5].map(|x| (x + shift) * units[0]);
        assert_eq!(PolicyRunner::new(file.policy().clone()).act(&seen), agent.act(&seen).unwrap());
        assert_eq!(file.to_json(), agent.policy_json());
        assert_eq!(file.task(None).err().unwrap().kind(), &ErrorKind::NoTask);
    }
}

#[test]
fn terminated_ends_the_sum_of_rewards_and_truncated_does_not() {
    // Every step pays 1 and ends its episode, so Q is one reward or else 1 / (1 − γ) of them.
    let value = |terminated: bool| {
        let given = pairs("seed=1 gamma=0.5 warmup_steps=0 reward_scale=1 tau=0.2").unwrap();
        let mut agent = Agent::new(1, &[0.0], &[1.0], given).unwrap();
        for _ in 0..1500 {
            let action = agent.explore(&[7.0]).unwrap().to_vec();
            agent.learn(&[7.0], &action, 1.0, &[7.0], terminated, !terminated).unwrap();
        }
        let (policy, _) = agent.policy();
        policy.critic.as_ref().unwrap().outputs(&policy.critic_inputs(vec![7.0]))[0]
    };
    assert!((value(true) - 1.0).abs() < 0.05 && (value(false) - 2.0).abs() < 0.1);
}

#[test]
fn a_reset_without_a_flag_counts_as_truncated() {
    let policy = |is_flagged: bool| {
        let given = pairs("seed=1 warmup_steps=10 n_step=3").unwrap();
        let mut agent = Agent::new(1, &[0.0], &[1.0], given).unwrap();
        for step in 0..200u8 {
            let x = f32::from(step % 5);
            agent.learn(&[x], &[0.5], x, &[x + 1.0], false, is_flagged && x == 4.0).unwrap();
        }
        agent.policy().0
    };
    assert_eq!(policy(true), policy(false));
}

#[test]
fn a_refusal_names_its_argument_and_changes_nothing() {
    let mut agent = trained("", 6);
    let (before, good) = (agent.checkpoint().unwrap(), [1.0, 0.0, 0.0]);
    let mut learn = |seen: &[f32], action: &[f32], reward, next: &[f32]| {
        agent.learn(seen, action, reward, next, false, false).unwrap_err().to_string()
    };
    for (message, start) in [
        (learn(&[1.0], &[0.0], 0.0, &good), "observation must be 3 finite"),
        (learn(&good, &[], 0.0, &good), "action must be 1 finite"),
        (learn(&good, &[2.001], 0.0, &good), "action[0] must be from -2 to 2"),
        (learn(&good, &[0.0], f32::NAN, &good), "reward must"),
        (learn(&good, &[0.0], 0.0, &[0.0, f32::INFINITY, 0.0]), "next must"),
        (learn(&good, &[0.0], 0.0, &[0.0, 1e10, 0.0]), "next must lie within"),
    ] {
        assert!(message.starts_with(start), "{message}");
    }
    assert!(agent.explore(&[f32::NAN; 3]).is_err() && agent.act(&good).is_ok());
    assert_eq!(agent.checkpoint().unwrap(), before);

    for (observations, low, high, written, word) in [
        (0, &[0.0][..], &[1.0][..], "", "observations"),
        (1, &[1.0], &[1.0], "", "actions"),
        (1, &[0.0], &[1.0, 1.0], "", "actions"),
        (1, &[0.0], &[1.0], "gama=0.9", "gama"),
        (1000, &[0.0], &[1.0], "replay_size=1000000", "replay_size"),
    ] {
        let refusal = Agent::new(observations, low, high, pairs(written).unwrap()).err().unwrap();
        assert!(refusal.to_string().contains(word), "{refusal}");
    }
}

#[test]
fn a_checkpoint_resumes_to_the_same_bits_from_any_step() {
    let given = pairs("seed=2 warmup_steps=5 replay_size=30 n_step=3 hidden=8").unwrap();
    let [mut whole, mut broken] =
        [(); 2].map(|()| Agent::new(1, &[0.0], &[3.0], given.clone()).unwrap());
    for step in 0..80u8 {
        broken = Agent::resume(&broken.checkpoint().unwrap()).unwrap();
        for agent in [&mut whole, &mut broken] {
            let x = f32::from(step % 11);
            let action = agent.explore(&[x]).unwrap().to_vec();
            agent.learn(&[x], &action, action[0] - x, &[x + 1.0], step % 22 == 10, false).unwrap();
        }
    }
    let bytes = whole.checkpoint().unwrap();
    assert_eq!(bytes, broken.checkpoint().unwrap());

    assert_eq!(Checkpoint::read(&bytes).err().unwrap().kind(), &ErrorKind::AgentsCheckpoint);
    assert_eq!(PolicyFile::read(&bytes).unwrap().to_json(), whole.policy_json());
    for (key, value) in
        [("noise", json!([])), ("observations", json!([[1, 0, -1, 0, 0]])), ("step", json!(0))]
    {
        let mut file = json(&bytes);
        file[key] = value;
        let refusal = Agent::resume(file.to_string().as_bytes()).err().unwrap();
        assert!(matches!(refusal.kind(), ErrorKind::Damaged { .. }), "{key}: {refusal}");
    }
}

#[test]
fn divergence_is_reported_and_earlier_weights_go_on_acting() {
    let mut world = World::new([1.0; 3], 0.0);
    let mut agent = world.agent("critic_lr=10 hidden=64,64,64,64,64,64");
    let refusal = world.play(&mut agent, 50, true).unwrap_err();
    assert!(matches!(refusal.kind(), ErrorKind::Diverged { kept: 1000, .. }), "{refusal}");
    assert_eq!(agent.explore(&[0.0; 3]).unwrap_err(), refusal);
    assert_eq!(agent.checkpoint().unwrap_err(), refusal);
    assert!(world.play(&mut agent, 1, false).unwrap().is_finite());
    assert_eq!(json(agent.policy_json())["training"]["steps"], 1000);
}

#[test]
fn a_custom_policy_takes_no_names_that_exports_would_spell_out() {
    for names in [json!(["observation0", "*/ x", "observation2"]), json!([])] {
        let mut file = json(trained("", 0).policy_json());
        file["observation"]["names"] = names;
        let refusal = PolicyFile::read(file.to_string().as_bytes()).err().unwrap();
        assert!(refusal.to_string().contains("observation.names"), "{refusal}");
    }
}

#[test]
fn a_step_allocates_nothing() {
    let mut agent = trained("", 6);
    let counted = allocation_counter::measure(|| {
        for _ in 0..1000 {
            let action = agent.explore(&[1.0, 0.0, 0.0]).unwrap()[0];
            agent.learn(&[1.0, 0.0, 0.0], &[action], 1.0, &[0.0; 3], false, false).unwrap();
        }
    });
    assert_eq!(counted.count_total, 0);
}
