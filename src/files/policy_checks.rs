//! What must hold of a policy that has been read.

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::agent::{Policy, PolicyRunner};
use crate::error::{ensure, excerpt};
use crate::space::{Actions, LARGEST_VALUE, Observations};

/// A test vector may be off by this share of the action's range.
pub const TOLERANCE: f32 = 1e-4;
const MAX_TEST_VECTORS: usize = 1000;

#[derive(Serialize, Deserialize)]
pub struct TestVector {
    pub observation: Vec<f32>,
    pub action: Vec<f32>,
}

/// Holds names to those that a task of this name has.
pub fn check_names(found: [&[String]; 2], wanted: [&[String]; 2], name: &str) -> Result<()> {
    for (part, (found, wanted)) in
        ["observation", "action"].into_iter().zip(found.into_iter().zip(wanted))
    {
        let (task, given) = (name.to_owned(), excerpt(found.join(", ")));
        ensure!(found == wanted, WrongNames { part, task, wanted: wanted.join(", "), given });
    }
    Ok(())
}

pub fn check_scaling(observation: &Observations, action: &Actions) -> Result<()> {
    let (inputs, outputs) = (observation.names.len(), action.names.len());
    for (part, values, names) in [
        ("observation.offset", &observation.offset, inputs),
        ("observation.scale", &observation.scale, inputs),
        ("action.low", &action.low, outputs),
        ("action.high", &action.high, outputs),
    ] {
        ensure!(values.len() == names, ScalingCount { part, count: values.len(), names });
        ensure!(values.iter().all(|value| value.abs() <= LARGEST_VALUE), ScalingTooLarge { part });
    }
    ensure!(action.low.iter().zip(&action.high).all(|(low, high)| low < high), BoundsCrossed);
    Ok(())
}

pub fn check_test_vectors(policy: &Policy, vectors: &[TestVector]) -> Result<()> {
    ensure!(vectors.len() <= MAX_TEST_VECTORS, TooManyTestVectors { most: MAX_TEST_VECTORS });
    let (mut runner, Actions { low, high, .. }) =
        (PolicyRunner::new(policy.clone()), &policy.action);
    let (inputs, outputs) = (policy.observation.names.len(), low.len());
    for (index, TestVector { observation, action }) in vectors.iter().enumerate() {
        ensure!(
            (observation.len(), action.len()) == (inputs, outputs),
            TestVectorShape { index, inputs, outputs }
        );
        let found = runner.act(observation);
        let agrees = (0..outputs).all(|joint| {
            (found[joint] - action[joint]).abs() <= TOLERANCE * (high[joint] - low[joint])
        });
        ensure!(agrees, TestVectorFails { index, expected: action.clone(), found: found.to_vec() });
    }
    Ok(())
}
