//! A task from outside the crate is a full citizen.

#[path = "../../examples/own_task.rs"]
#[expect(dead_code, reason = "its main")]
mod example;

use std::sync::Arc;

use ddpg_arm::files::{Checkpoint, PolicyFile};
use ddpg_arm::random::Random;
use ddpg_arm::task::{self, Entry, Outcome, Spec, Start, Task};
use example::PARK;

use crate::{assert_refused, score, trained};

#[test]
fn a_task_with_nothing_optional_is_registered_trained_and_exported() {
    assert!(include_str!("../../examples/own_task.rs").lines().count() < 60);
    task::register(&PARK).unwrap();
    assert_refused(task::register(&PARK), "another task is already called park");
    let trainer = trained("task=park", 10_000);
    assert!(score(&trainer, 200).success_rate > Some(0.95));

    let file = PolicyFile::read(PolicyFile::of(&trainer).to_json().as_bytes()).unwrap();
    assert_eq!((file.task_name(), file.policy()), ("park", &trainer.policy()));
    assert!(file.to_c_header().contains("position, speed"));
    assert!(file.to_onnx().len() > 4 * file.policy().actor.parameters().len());
}

/// The same cart, whose state has gained an odometer in front.
struct Metered(Arc<dyn Task>, Spec);

impl Task for Metered {
    fn spec(&self) -> &Spec {
        &self.1
    }

    fn reset(&self, state: &mut [f32], start: Start, random: &mut Random) {
        self.0.reset(&mut state[1..], start, random);
    }

    fn step(&self, state: &mut [f32], action: &[f32]) -> Outcome {
        state[0] += state[2].abs();
        self.0.step(&mut state[1..], action)
    }

    fn observe(&self, state: &[f32], observation: &mut [f32]) {
        self.0.observe(&state[1..], observation);
    }
}

#[test]
fn a_task_can_gain_a_field_without_damaging_saved_runs() {
    const BEFORE: Entry = Entry { name: "park-before", ..PARK };
    const AFTER: Entry = Entry {
        name: "park-after",
        build: |values| {
            let park = (PARK.build)(values)?;
            Ok(Arc::new(Metered(park.clone(), Spec { state_len: 3, ..park.spec().clone() })))
        },
        state_upgrades: &[|state| state.insert(0, 0.0)],
        ..PARK
    };
    [&BEFORE, &AFTER].into_iter().try_for_each(task::register).unwrap();
    let written = "task=park-before warmup_steps=50 replay_size=130";
    let saved = String::from_utf8(Checkpoint::write(&trained(written, 150), "")).unwrap();
    let mut resumed =
        Checkpoint::read(saved.replace("park-before", "park-after").as_bytes()).unwrap().trainer;
    resumed.train(100);
    assert_eq!(resumed.policy(), trained(written, 250).policy());

    let newer = String::from_utf8(Checkpoint::write(&resumed, "")).unwrap();
    assert_refused(
        Checkpoint::read(newer.replace("park-after", "park-before").as_bytes()),
        "newer than this release",
    );
}
