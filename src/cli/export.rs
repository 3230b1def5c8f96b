//! `ddpg-arm export`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use ddpg_arm::files::PolicyFile;

use super::outputs::{self, Output};
use super::{Result, disk};

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// An ONNX model for any batch size
    Onnx,
    /// One C99 header
    C,
}

#[derive(Args)]
pub struct Arguments {
    /// A policy file or a checkpoint
    policy: PathBuf,
    /// Both take raw observations and give real actions
    #[arg(long)]
    to: Format,
    /// Where to write it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(Arguments { policy, to, out }: Arguments) -> Result {
    let file = disk::read(&policy, PolicyFile::read)?;
    outputs::check(&out, Output::Other, [&policy])?;
    if let Some(warning) = file.servo_warning() {
        eprintln!("note: {}\n      ddpg-arm train --task servo-arm --out servo.json", warning.en);
    }
    match to {
        Format::Onnx => disk::write(&out, &file.to_onnx()),
        Format::C => disk::write(&out, file.to_c_header().as_bytes()),
    }
}
