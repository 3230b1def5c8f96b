//! Telling our own outputs from other files, so that only the former are replaced.

use std::fmt;

use super::{Document, table::CURVE_COLUMNS};

/// What one of our files holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// A policy file.
    Policy,
    /// A checkpoint.
    Checkpoint,
    /// The checkpoint of an agent.
    Agent,
    /// A run's curves, as CSV.
    Curve,
    /// Scored episodes, as JSON lines.
    Trace,
    /// An ONNX model.
    Onnx,
    /// A C header.
    CHeader,
}

impl Content {
    /// Which of the files that we write but never read starts with these bytes.
    pub fn of_export(start: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(start);
        let line = text.trim_start_matches('\u{feff}').lines().next()?;
        // The model's second field is its producer's name.
        if start.get(2..).is_some_and(|fields| fields.starts_with(b"\x12\x08ddpg-arm")) {
            Some(Self::Onnx)
        } else if line.starts_with(r#"{"states":[{"#) {
            Some(Self::Trace)
        } else if line.starts_with("/* A policy for") && line.contains("written by ddpg-arm") {
            Some(Self::CHeader)
        } else {
            line.strip_prefix(CURVE_COLUMNS)
                .is_some_and(|more| ["", ",earnings"].contains(&more))
                .then_some(Self::Curve)
        }
    }
}

impl Document {
    /// Which of them it is.
    pub fn content(&self) -> Content {
        match self {
            Self::Policy(_) => Content::Policy,
            Self::Checkpoint(_) => Content::Checkpoint,
            Self::Agent(_) => Content::Agent,
        }
    }
}

impl fmt::Display for Content {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Policy => "a policy",
            Self::Checkpoint => "a run",
            Self::Agent => "an agent",
            Self::Curve => "a table of curves",
            Self::Trace => "a trace",
            Self::Onnx => "an ONNX model",
            Self::CHeader => "a C header",
        })
    }
}
