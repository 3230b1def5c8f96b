//! The command line. Results go to standard output, progress and errors to standard error.

mod disk;
mod eval;
mod export;
mod outputs;
mod settings;
mod sweep;
mod train;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// A robot arm that teaches itself by DDPG.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Train a policy
    Train(train::Arguments),
    /// Score a policy, without noise, on a fixed sequence of episodes
    Eval(eval::Arguments),
    /// Write a policy as an ONNX model or a C header
    Export(export::Arguments),
    /// Compare variants of the settings over many seeds, on all cores
    Sweep(sweep::Arguments),
    /// List the settings, as Markdown tables
    Settings,
}

pub fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Train(arguments) => train::run(arguments),
        Command::Eval(arguments) => eval::run(arguments).map(|()| ExitCode::SUCCESS),
        Command::Export(arguments) => export::run(arguments).map(|()| ExitCode::SUCCESS),
        Command::Sweep(arguments) => sweep::run(arguments).map(|()| ExitCode::SUCCESS),
        Command::Settings => print(&settings::tables()).map(|()| ExitCode::SUCCESS),
    };
    result.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

/// Writes a result. A reader that has seen enough, such as `head`, is no error.
fn print(result: &str) -> Result {
    match writeln!(std::io::stdout(), "{}", result.trim_end()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn progress_bar(length: u64, unit: &str) -> Result<indicatif::ProgressBar> {
    let template = format!("{{wide_bar}} {{pos}}/{{len}} {unit}, {{eta}} left {{msg}}");
    Ok(indicatif::ProgressBar::new(length)
        .with_style(indicatif::ProgressStyle::with_template(&template)?))
}
