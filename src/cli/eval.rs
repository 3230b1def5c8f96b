//! `ddpg-arm eval`.

use std::io;
use std::path::PathBuf;

use clap::Args;
use ddpg_arm::files::{Content, PolicyFile};
use ddpg_arm::score::{Conditions, Score, Scorer};
use ddpg_arm::task::Task;

use super::{Result, count, input, output::Output, print};

#[derive(Args)]
pub struct Arguments {
    /// A policy file or a checkpoint
    policy: PathBuf,
    /// Another task that the policy fits [default: its own]
    #[arg(long)]
    task: Option<String>,
    /// How many episodes to play
    #[arg(long, default_value_t = Scorer::EPISODES, value_parser = count)]
    episodes: usize,
    /// Harsher conditions: sensor_noise, action_delay, length_error or start_at_limits
    #[arg(long, value_name = "KEY=VALUE", value_parser = ddpg_arm::settings::pair)]
    set: Vec<(String, serde_json::Value)>,
    /// Write every episode, step by step, as a line of JSON
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { policy, task, episodes, set, trace, json }: Arguments) -> Result {
    let conditions = Conditions::resolve(&set.into_iter().collect())?;
    let file = input::read(&policy, PolicyFile::read)?;
    let task = task.as_deref().unwrap_or(file.task_name());
    let mut scorer = file.scorer(Some(task), episodes, &conditions)?;
    let mut written = Ok(());
    if let Some(path) = trace {
        scorer = scorer.with_traces();
        written = Output::claim(&path, Content::Trace, [&policy])?
            .write_with(|file| write_traces(&mut scorer, file));
    }
    let score = scorer.finish();
    print(&if json {
        score.on_task(task).to_string()
    } else {
        describe(task, &*file.task(Some(task))?, &score)
    })
    .and(written)
}

fn write_traces(scorer: &mut Scorer, file: &mut dyn io::Write) -> io::Result<()> {
    loop {
        let is_over = scorer.advance().is_some();
        for trace in scorer.take_traces() {
            serde_json::to_writer(&mut *file, &trace)?;
            writeln!(file)?;
        }
        if is_over {
            return Ok(());
        }
    }
}

pub fn describe(name: &str, task: &dyn Task, score: &Score) -> String {
    let unit = task.extensions().goals.map_or("", |goals| goals.length_unit());
    let figures = [
        ("mean_return", Some(round_down(score.mean_return))),
        ("success_rate", score.success_rate.map(round_down)),
        ("reach_time", score.reach_time.map(|steps| format!("{steps:.3}"))),
        ("resting_error", score.resting_error.map(|error| format!("{error:.3} {unit}"))),
    ];
    let lines =
        figures.into_iter().filter_map(|(name, figure)| Some(format!("\n{name:<14} {}", figure?)));
    format!("task           {name}\nepisodes       {}{}", score.episodes, lines.collect::<String>())
}

/// So that a score is never shown at a goal that it missed.
pub fn round_down(score: f64) -> String {
    format!("{:.3}", (score * 1000.0 + 1e-6).floor() / 1000.0)
}
