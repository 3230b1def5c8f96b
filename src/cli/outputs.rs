//! Checking, before any work, that a command's outputs can be written and destroy nothing.

use std::path::{Path, PathBuf};

use ddpg_arm::files::Document;

use super::{Result, disk};

/// What a command writes to a file.
#[derive(Clone, Copy)]
pub enum Output {
    Policy,
    /// A later checkpoint of the run that the file holds.
    Resumed,
    Other,
}

/// Fails if `path` cannot be written, is one of the `others`, or holds work of another kind.
pub fn check<'a>(
    path: &Path,
    output: Output,
    others: impl IntoIterator<Item = &'a PathBuf>,
) -> Result {
    disk::check_writable(path)?;
    let name = path.display();
    let refuse = |cause: &str| Err(format!("cannot write {name}: {cause}").into());
    if others.into_iter().any(|other| disk::is_same(path, other)) {
        return refuse("the command uses that file for something else");
    }
    if matches!(output, Output::Resumed) {
        return Ok(());
    }
    match (disk::read(path, Document::read), output) {
        (Err(_), _) | (Ok(Document::Policy(_)), Output::Policy) => Ok(()),
        (Ok(Document::Policy(_)), _) => refuse("it holds a policy; choose another name"),
        (Ok(Document::Checkpoint(_)), _) => refuse(&format!(
            "it holds a run; go on with --resume {name}, or delete it, or choose another name"
        )),
    }
}
