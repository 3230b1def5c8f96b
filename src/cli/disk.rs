//! Reading files, and writing them so that a crash leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use ddpg_arm::files::{MAX_FILE_BYTES, check_size};
use tempfile::NamedTempFile;

use super::Result;

/// Reads and parses a file, and names it in any error.
pub fn read<T>(path: &Path, parse: impl FnOnce(&[u8]) -> ddpg_arm::Result<T>) -> Result<T> {
    let attempt = || -> Result<T> {
        let file = File::open(path)?;
        check_size(file.metadata()?.len())?;
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        Ok(parse(&bytes)?)
    };
    attempt().map_err(|cause| format!("{}: {cause}", path.display()).into())
}

/// Where a path leads, through any links, whether or not the file exists yet.
fn destination(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| {
        let path = std::path::absolute(path)?;
        let name = path.file_name().ok_or(io::ErrorKind::InvalidFilename)?;
        Ok(path.parent().unwrap_or(&path).canonicalize()?.join(name))
    })
}

/// A new file beside the destination, with the permissions that the destination has or would get.
fn draft(destination: &Path) -> io::Result<NamedTempFile> {
    if destination.exists() && !destination.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let folder = destination.parent().unwrap_or(destination);
    let draft = tempfile::Builder::new()
        .prefix(".ddpg-arm-")
        .make_in(folder, |path| File::create_new(path))?;
    if let Ok(metadata) = fs::metadata(destination) {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    Ok(draft)
}

fn explain<T>(path: &Path, result: io::Result<T>) -> Result<T> {
    result.map_err(|cause| format!("cannot write {}: {cause}", path.display()).into())
}

/// Fails now, not after the work, if `path` cannot be written.
pub fn check_writable(path: &Path) -> Result {
    explain(path, destination(path).and_then(|target| draft(&target)).map(drop))
}

/// Whether two paths lead to one file.
pub fn is_same(first: &Path, second: &Path) -> bool {
    destination(first).is_ok_and(|first| destination(second).is_ok_and(|second| first == second))
}

/// Writes a whole new file, then renames it over the old.
pub fn write(path: &Path, bytes: &[u8]) -> Result {
    let attempt = || {
        let target = destination(path)?;
        let mut draft = draft(&target)?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(target)?;
        Ok(())
    };
    explain(path, attempt())
}
