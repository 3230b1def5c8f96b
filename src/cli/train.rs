//! `ddpg-arm train`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Args;
use ddpg_arm::files::{Checkpoint, Content, PolicyFile, table};
use ddpg_arm::probe::Diagnosis;
use ddpg_arm::score::{Conditions, Score, Scorer};
use ddpg_arm::settings::Values;
use ddpg_arm::train::{Change, Episode, Settings, Trainer};

use super::output::Output;
use super::signals::{self, is_interrupted};
use super::{Result, eval, input, print, progress_bar, settings::Flags, tell};

const SAVE_EVERY: Duration = Duration::from_secs(30);
/// The log is written about this often.
const GLANCE: Duration = Duration::from_millis(50);
const DEFAULT_NAME: &str = "policy";

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    settings: Flags,
    /// Where to write the policy [default: policy.json, or a numbered name if that is taken]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Keep the whole run here: every 30 seconds, at the end and on Ctrl-C
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Go on from this checkpoint; --steps and live settings may change
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Write the learning curves as CSV
    #[arg(long, value_name = "FILE")]
    curve: Option<PathBuf>,
    /// Leave out the episode log
    #[arg(long, short)]
    quiet: bool,
}

struct Outputs {
    policy: Output,
    checkpoint: Option<Output>,
    curve: Option<Output>,
}

impl Outputs {
    fn claim(Arguments { out, checkpoint, resume, curve, .. }: &Arguments) -> Result<Self> {
        let runs = || checkpoint.iter().chain(resume);
        let policy =
            out.as_ref().map(|out| Output::claim(out, Content::Policy, runs().chain(curve)));
        let policy = policy.transpose()?;
        let curve =
            curve.as_ref().map(|path| Output::claim(path, Content::Curve, runs())).transpose()?;
        let checkpoint =
            checkpoint.as_ref().map(|path| Output::claim_checkpoint(path, resume.as_deref()));
        let checkpoint = checkpoint.transpose()?;
        // Last, so that it steps round the names that were given.
        let unused = || Output::claim_unused(Path::new(DEFAULT_NAME), "", Content::Policy);
        Ok(Self { policy: policy.map_or_else(unused, Ok)?, checkpoint, curve })
    }
}

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    // Before the checkpoint is read, so that no other command can move it on in between.
    let mut outputs = Outputs::claim(&arguments)?;
    let given = arguments.settings.values();
    let mut run = match &arguments.resume {
        Some(path) => resume(path, given)?,
        None => {
            Checkpoint { name: String::new(), trainer: Trainer::new(Settings::resolve(given)?) }
        }
    };
    signals::catch_interruptions();
    announce(run.trainer.settings());
    train(&mut run, arguments.quiet, outputs.checkpoint.as_mut())?;
    match run.trainer.is_finished() || run.trainer.is_diverged() {
        true => finish(run, outputs),
        false => keep_unfinished(&run, outputs),
    }
}

fn resume(path: &Path, given: Values) -> Result<Checkpoint> {
    let mut run = input::read(path, Checkpoint::read)?;
    run.trainer.amend(given)?;
    if run.trainer.is_finished() {
        let step = run.trainer.steps();
        tell(format!(
            "the run is already at step {step}; to train more, give a larger --steps, which counts from its start"
        ));
    }
    Ok(run)
}

fn announce(settings: &Settings) {
    let extras: Vec<_> = settings.extras().iter().map(|label| label.en).collect();
    let method = if extras.is_empty() {
        "plain DDPG".into()
    } else {
        format!("DDPG with {}", extras.join(", "))
    };
    tell(format!("{}, seed {}: {method}", settings.entry().name, settings.seed()));
}

fn save(Checkpoint { name, trainer }: &Checkpoint, output: &mut Output) -> Result {
    output.write_with(|file| Checkpoint::write_to(file, trainer, name))
}

fn train(run: &mut Checkpoint, quiet: bool, mut checkpoint: Option<&mut Output>) -> Result {
    let bar = progress_bar(run.trainer.settings().start().schedule.steps, "steps")?;
    let (mut logged, mut saved) = (run.trainer.practice().episodes(), Instant::now());
    let is_over =
        |trainer: &Trainer| trainer.is_finished() || trainer.is_diverged() || is_interrupted();
    while !is_over(&run.trainer) {
        let (began, mut lines, trainer) = (Instant::now(), Vec::new(), &mut run.trainer);
        while began.elapsed() < GLANCE && !is_over(trainer) {
            trainer.train_within_budget(8);
            let practice = trainer.practice();
            if !quiet && practice.episodes() > logged {
                lines.extend(practice.episodes_after(logged).map(log_line));
                logged = practice.episodes();
            }
        }
        bar.set_position(trainer.steps());
        if let Some(output) = checkpoint.as_mut().filter(|_| saved.elapsed() > SAVE_EVERY) {
            lines.extend(save(run, output).err().map(|cause| format!("{cause}; training goes on")));
            saved = Instant::now();
        }
        if !lines.is_empty() {
            bar.suspend(|| tell(lines.join("\n")));
        }
    }
    bar.finish_and_clear();
    Ok(())
}

fn log_line(Episode { number, success, total_reward, noise }: &Episode) -> String {
    let verdict =
        success.map_or("", |success| if success { " | success" } else { " | no success" });
    format!("episode {number} | return {total_reward:.1} | noise {noise:.2}{verdict}")
}

/// An unfinished policy must not replace a finished one, so the run is kept instead.
fn keep_unfinished(
    run: &Checkpoint,
    Outputs { policy, checkpoint, .. }: Outputs,
) -> Result<ExitCode> {
    let beside = |suffix, content| Output::claim_unused(&policy.path, suffix, content);
    let output = checkpoint.map_or_else(|| beside(".checkpoint", Content::Checkpoint), Ok);
    let step = run.trainer.steps();
    match output.and_then(|mut output| save(run, &mut output).map(|()| output)) {
        Ok(output) => {
            tell(format!(
                "interrupted at step {step}; go on with --resume {}",
                output.path.display()
            ));
            Ok(signals::INTERRUPTED.into())
        }
        Err(cause) => {
            let written =
                write_policy(&PolicyFile::of(&run.trainer), beside(".unfinished", Content::Policy));
            all([Err(cause), written])
        }
    }
}

/// Writes every result that it can, whatever else fails.
fn finish(mut run: Checkpoint, Outputs { policy, checkpoint, curve }: Outputs) -> Result<ExitCode> {
    let saved = checkpoint.map_or(Ok(()), |mut output| save(&run, &mut output));
    let trainer = &mut run.trainer;
    let mut file = PolicyFile::of(trainer);
    let score = file.scorer(None, Scorer::EPISODES, &Conditions::default())?.finish();
    file.set_evaluation(file.task_name(), &score);
    let policy = match trainer.is_diverged() && policy.path.exists() {
        true => Output::claim_unused(&policy.path, ".last-good", Content::Policy),
        false => Ok(policy),
    };
    let name = policy.as_ref().map_or(String::new(), |output| output.path.display().to_string());
    let written = write_policy(&file, policy);
    let charted = curve.map_or(Ok(()), |mut output| {
        trainer.score_curve();
        output.write(table::curve(trainer.history().curve()))
    });
    let printed = print(&eval::describe(file.task_name(), &**trainer.settings().task(), &score));
    all([saved, written, charted, printed, judge(trainer, &score, &name)])
}

/// If its own place fails, the policy is kept in the working folder.
fn write_policy(file: &PolicyFile, output: Result<Output>) -> Result {
    let write = |mut output: Output| {
        output.write(file.to_json()).map(|()| tell(format!("wrote {}", output.path.display())))
    };
    output.and_then(write).inspect_err(|_| {
        Output::claim_unused(Path::new(DEFAULT_NAME), "", Content::Policy).and_then(write).ok();
    })
}

/// Missing the goal is said, and only diverging is an error.
fn judge(trainer: &Trainer, score: &Score, policy: &str) -> Result {
    let goal = trainer.settings().task().spec().goal;
    let Diagnosis::Diverged { suspect, kept_step } = trainer.diagnosis() else {
        if score.towards(goal) < goal.level() {
            let (found, level) = (eval::round_down(score.towards(goal)), goal.level());
            tell(format!(
                "the goal was missed: {} is {found}, and the goal is {level}",
                goal.measure()
            ));
        }
        return Ok(());
    };
    let name = |Change { step, key, value }: &Change| {
        format!("{key} was changed to {value} at step {step}")
    };
    let blamed: Vec<_> =
        trainer.recovery().iter().flat_map(|recovery| &recovery.blamed).map(name).collect();
    let cause = match blamed.is_empty() {
        true => format!("probably because {suspect} is too high"),
        false => format!("after {}", blamed.join(" and ")),
    };
    let step = trainer.steps();
    Err(format!(
        "diverged at step {step}, {cause}; {policy} holds the last good weights, from step {kept_step}"
    ))?
}

fn all(results: impl IntoIterator<Item = Result>) -> Result<ExitCode> {
    let causes: Vec<_> =
        results.into_iter().filter_map(|result| Some(result.err()?.to_string())).collect();
    if causes.is_empty() { Ok(ExitCode::SUCCESS) } else { Err(causes.join("\nerror: ").into()) }
}
