//! Writing files that another process may be reading, or writing too.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::Context;
use tempfile::NamedTempFile;

/// Makes a file that only its owner can read. If another process gets there first, its file stays.
pub fn create_secret(path: &Path, content: &[u8]) -> anyhow::Result<()> {
    let create = || match draft(path, content)?.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error),
        _ => Ok(()),
    };
    create().with_context(|| format!("cannot write {}", path.display()))
}

/// Replaces a file that anyone may read, in one step. One that is up to date is left alone.
pub fn publish(path: &Path, content: &[u8]) -> anyhow::Result<()> {
    if std::fs::read(path).is_ok_and(|it| it == content) {
        return Ok(());
    }
    let replace = || {
        let file = draft(path, content)?;
        #[cfg(unix)]
        file.as_file()
            .set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o644))?;
        io::Result::Ok(file.persist(path)?)
    };
    let replaced = replace().map(drop);
    replaced.with_context(|| format!("cannot write {}", path.display()))
}

/// A temporary file beside `path`. From its start, only its owner can read it.
fn draft(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().ok_or(ErrorKind::InvalidInput)?;
    std::fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(content)?;
    file.as_file().sync_all()?;
    Ok(file)
}
