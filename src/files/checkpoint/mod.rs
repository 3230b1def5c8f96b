//! The checkpoint: all of a trainer's state, as JSON with its bulk arrays in base64.
//!
//! Each format version has its own records, which never change once released. An older version is
//! upgraded to the next on reading, and only the newest meets the engine.

pub(super) mod agent;
mod base64_floats;
mod capture;
mod restore;
mod v1;
mod v2;

use std::io;

use super::json::parse;
use crate::{Result, train::Trainer};

pub const FORMAT: &str = "ddpg-arm-checkpoint";
pub const VERSION: u32 = 2;

/// A run, read back.
pub struct Checkpoint {
    /// What the user called it; may be empty.
    pub name: String,
    /// The run, ready to go on.
    pub trainer: Trainer,
}

impl Checkpoint {
    /// The file's bytes.
    pub fn write(trainer: &Trainer, name: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        Self::write_to(&mut bytes, trainer, name).expect("a trainer is plain data");
        bytes
    }

    /// The same, a piece at a time.
    pub fn write_to(writer: &mut dyn io::Write, trainer: &Trainer, name: &str) -> io::Result<()> {
        base64_floats::write_json(writer, &capture::file(trainer, name))
    }

    pub(super) fn parse(json: &str, version: u32) -> Result<Self> {
        let file = if version == 1 { parse::<v1::File>(json)?.upgrade() } else { parse(json)? };
        Ok(Self { name: file.name.clone(), trainer: restore::trainer(file)? })
    }
}
