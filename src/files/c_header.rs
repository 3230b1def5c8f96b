//! The actor as one C99 header. Only numbers and the task's own names go into it, never users' text.

use std::fmt::Write;

use super::{PolicyFile, policy_checks::TOLERANCE};
use crate::task::{Geometry, ServoArm, Task};
use crate::{Phrase, RELEASE, agent::Policy, phrase};

const POLICY: &str = include_str!("c/policy.h");
const SERVO: &str = include_str!("c/servo.h");

/// A constant array. Rust's shortest spelling of an `f32` reads back exactly in C.
fn array(name: &str, values: &[f32]) -> String {
    let mut source =
        format!("static const float ddpg_arm_{name}[{}] DDPG_ARM_FLASH = {{", values.len());
    for (index, value) in values.iter().enumerate() {
        let gap = if index % 6 == 0 { "\n    " } else { " " };
        write!(source, "{gap}{value:e}f,").expect("a string takes writes");
    }
    source + "\n};\n"
}

fn fill(template: &str, blanks: &[(&str, String)]) -> String {
    blanks.iter().fold(template.to_owned(), |source, (name, value)| {
        source.replace(&format!("@{name}@"), value)
    })
}

impl PolicyFile {
    /// A header with the policy, its time step, a self-test and, for servos, a step function.
    pub fn to_c_header(&self) -> String {
        let (Policy { observation, action, actor, .. }, task) = (self.policy(), self.own_task());
        let vectors = self.test_vectors();
        let tests: Vec<f32> = vectors
            .iter()
            .flat_map(|vector| vector.observation.iter().chain(&vector.action))
            .copied()
            .collect();
        let mut data = [
            array("offset", &observation.offset),
            array("scale", &observation.scale),
            array("low", &action.low),
            array("high", &action.high),
            array("tests", &tests),
        ]
        .concat();
        let mut calls = Vec::new();
        for (index, layer) in actor.layers().iter().enumerate() {
            let (weights, bias) = actor.weights_and_bias(index);
            data +=
                &array(&format!("weights{index}"), weights.as_slice().expect("contiguous weights"));
            data += &array(&format!("bias{index}"), bias);
            let (from, to, activation) =
                (index % 2, (index + 1) % 2, format!("{:?}", layer.activation).to_uppercase());
            let (inputs, outputs) = (layer.inputs, layer.outputs);
            calls.push(format!(
                "ddpg_arm_layer(x[{from}], {inputs}, ddpg_arm_weights{index}, ddpg_arm_bias{index}, DDPG_ARM_{activation}, x[{to}], {outputs});"
            ));
        }
        let widest =
            actor.layers().iter().map(|layer| layer.inputs.max(layer.outputs)).max().unwrap_or(0);
        let floats = actor.parameters().len()
            + tests.len()
            + 2 * (observation.names.len() + action.names.len());
        let largest_array = actor.layers().iter().map(|layer| layer.inputs * layer.outputs).max();
        let arm = task
            .and_then(ServoArm::of)
            .map(|arm| format!("\n * The arm:           {}", arm.geometry()));
        fill(
            POLICY,
            &[
                ("ARM", arm.unwrap_or_default()),
                ("RELEASE", RELEASE.into()),
                ("TASK", self.task_name().into()),
                ("OBSERVATION_NAMES", observation.names.join(", ")),
                ("ACTION_NAMES", action.names.join(", ")),
                ("OBSERVATIONS", observation.names.len().to_string()),
                ("ACTIONS", action.names.len().to_string()),
                ("TIME_STEP", task.map(time_step).unwrap_or_default()),
                ("FLASH", (4 * floats).to_string()),
                ("LARGEST_ARRAY", (4 * largest_array.unwrap_or(0)).to_string()),
                ("STACK", (8 * widest).to_string()),
                ("WIDEST", widest.to_string()),
                ("LAYERS", calls.join("\n    ")),
                ("LAST", (actor.layers().len() % 2).to_string()),
                ("TESTS", vectors.len().to_string()),
                ("TOLERANCE", format!("{TOLERANCE:e}f")),
                ("SERVO", task.and_then(ServoArm::of).map(servo).unwrap_or_default()),
                ("DATA", data),
            ],
        )
    }

    /// Why this policy cannot drive hobby servos, if it is for an arm that cannot.
    pub fn servo_warning(&self) -> Option<Phrase> {
        let task = self.own_task()?;
        (task.extensions().goals.is_some() && ServoArm::of(task).is_none()).then_some(phrase(
            "This task's arm is not built from servos with limits, so its policy will not drive servos. For those, train the servo-arm task.",
            "这个任务的机械臂不是由带限位的舵机构成的，因此它的策略无法驱动舵机。要驱动舵机，请训练 servo-arm 任务。",
        ))
    }
}

fn time_step(task: &dyn Task) -> String {
    let seconds = 1.0 / task.spec().steps_per_second;
    format!("/* Seconds from one action to the next. */\n#define DDPG_ARM_TIME_STEP {seconds:e}f\n")
}

fn servo(task: &ServoArm) -> String {
    let arm = task.geometry();
    let Geometry { lengths, low, high, radians_a_step, tolerance } = arm;
    let span = arm.limits_in_degrees().map(|(low, high)| high - low).fold(0.0, f32::max);
    fill(
        SERVO,
        &[
            (
                "GEOMETRY",
                [array("lengths", lengths), array("joint_min", low), array("joint_max", high)]
                    .concat(),
            ),
            // The preprocessor compares only whole numbers.
            ("SPAN", (span - 0.001).ceil().to_string()),
            (
                "INPUTS",
                task.input_columns().iter().map(usize::to_string).collect::<Vec<_>>().join(", "),
            ),
            ("REACH", format!("{:e}f", lengths.iter().sum::<f32>())),
            ("RADIANS_A_STEP", format!("{radians_a_step:e}f")),
            ("BLOCK_TOLERANCE", format!("{tolerance:e}f")),
        ],
    )
}
