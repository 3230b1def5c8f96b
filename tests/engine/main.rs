//! The library and the command line, tested from outside. One program, so that it links once.

mod agent;
mod checkpoint;
mod cli;
mod editing;
mod experiment;
mod folder;
mod golden;
mod gradients;
mod identity;
mod learning;
mod objects;
#[cfg(unix)]
mod outputs;
mod own_task;
mod policy_file;
mod probes;
mod recovery;
mod settings;
mod source;
mod standalone;
mod tasks;
mod trainer;

use ddpg_arm::agent::ActorCritic;
use ddpg_arm::files::PolicyFile;
use ddpg_arm::score::{Conditions, Score};
use ddpg_arm::settings::pairs;
use ddpg_arm::train::{Settings, Trainer};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

fn settings(written: &str) -> Settings {
    Settings::resolve(pairs(written).unwrap()).unwrap()
}

fn trained(written: &str, steps: u64) -> Trainer {
    let mut trainer = Trainer::new(settings(written));
    trainer.train(steps);
    trainer
}

/// A run's first networks, for batches of another size.
fn fresh_networks(written: &str, batch_size: usize) -> ActorCritic {
    let trainer = trained(written, 0);
    let ActorCritic { actor, critics, .. } = &trainer.agent().networks;
    let critics = critics.iter().map(|critic| critic.weights().clone()).collect();
    ActorCritic::new(actor.weights().clone(), critics, batch_size)
}

fn score(trainer: &Trainer, episodes: usize) -> Score {
    PolicyFile::of(trainer).scorer(None, episodes, &Conditions::default()).unwrap().finish()
}

fn data(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/data/{name}")).unwrap()
}

fn json(bytes: impl AsRef<[u8]>) -> Value {
    serde_json::from_slice(bytes.as_ref()).unwrap()
}

fn floats(value: &Value) -> Vec<f32> {
    serde_json::from_value(value.clone()).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
fn assert_close(found: &[f32], expected: &[f32], tolerance: f32) {
    assert_eq!(found.len(), expected.len());
    for (index, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!((found - expected).abs() <= tolerance, "at {index}: {found} is not {expected}");
    }
}

#[track_caller]
fn assert_refused<T>(result: ddpg_arm::Result<T>, cause: &str) {
    let error = result.err().unwrap_or_else(|| panic!("accepted, but expected: {cause}"));
    assert!(error.to_string().contains(cause), "\"{error}\" does not say: {cause}");
    assert_ne!(error.in_chinese(), error.to_string());
    for leak in ["struct ", "f32", "expected", "invalid", "`"] {
        assert!(!format!("{error} {}", error.in_chinese()).contains(leak), "{error}");
    }
}

/// The same JSON as editors, Python and PowerShell save it.
fn as_people_save_it(clean: &[u8]) -> Vec<Vec<u8>> {
    // A `Value` sorts the keys, and prints each number as the nearest double would.
    let pretty = serde_json::to_string_pretty(&json(clean)).unwrap().replace('\n', "\r\n") + "\r\n";
    let marked = format!("\u{feff}{pretty}");
    vec![
        pretty.into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into_bytes(),
    ]
}

/// The pointer to every value in some JSON, but only to the first two items of a list.
fn pointers(value: &Value, path: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(entries) => entries.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Value::Array(items) => items
            .iter()
            .take(2)
            .enumerate()
            .map(|(index, child)| (index.to_string(), child))
            .collect(),
        _ => Vec::new(),
    };
    children
        .into_iter()
        .flat_map(|(key, child)| pointers(child, &format!("{path}/{key}")))
        .chain([path.to_owned()])
        .collect()
}

/// The file with each of its values in turn replaced by each of some awkward ones.
fn with_each_value_spoilt(clean: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let file = json(clean);
    let awkward = json(
        r#"[null, 0, -1, 3, 1e30, 18446744073709551615, "", "AAAAAA==", [], [0, 0, 0, 0], {}, true]"#,
    );
    pointers(&file, "").into_iter().flat_map(move |pointer| {
        let spoil = |value: &Value| {
            let mut spoilt = file.clone();
            *spoilt.pointer_mut(&pointer).unwrap() = value.clone();
            spoilt.to_string().into_bytes()
        };
        awkward.as_array().unwrap().iter().map(spoil).collect::<Vec<_>>()
    })
}
