//! Writes a change set so that each file is whole at every moment, and all change or none.

use std::io::{self, Write};
use std::path::Path;

use tempfile::TempPath;

use crate::engine::{Change, ChangeSet, Diagnostic};

pub(crate) fn write(set: &ChangeSet) -> Result<(), Box<Diagnostic>> {
    let failed = |change: &Change, error: io::Error| {
        let help = "Its module, and those whose edits belong with it, are left as they were.";
        Box::new(Diagnostic::error(format!("{} cannot be written: {error}", change.source.name), help))
    };
    // All the new text is on the disk before any file is replaced, so a full disk changes nothing.
    let stage_new = |change| stage(change, &change.text).map_err(|error| failed(change, error));
    let staged = set.files.iter().map(stage_new).collect::<Result<Vec<_>, _>>()?;
    for (done, (change, temporary)) in set.files.iter().zip(staged).enumerate() {
        if let Err(error) = replace(change, temporary) {
            let restored = set.files[..done].iter().try_for_each(restore);
            return Err(failed(change, restored.err().unwrap_or(error)));
        }
    }
    Ok(())
}

/// Writes text beside its file, under a name that Terraform does not read.
fn stage(change: &Change, text: &str) -> io::Result<TempPath> {
    let path = &change.source.path;
    let create = |path: &Path| std::fs::File::create_new(path);
    let mut temporary =
        tempfile::Builder::new().prefix(".tfmod-").suffix(".tmp").make_in(path.parent().unwrap_or(path), create)?;
    if !change.is_new {
        temporary.as_file().set_permissions(path.metadata()?.permissions())?;
    }
    temporary.write_all(text.as_bytes())?;
    temporary.as_file().sync_data()?;
    Ok(temporary.into_temp_path())
}

fn replace(change: &Change, temporary: TempPath) -> io::Result<()> {
    let path = &change.source.path;
    if change.is_new {
        return Ok(temporary.persist_noclobber(path)?);
    }
    if std::fs::read(path)? != change.source.text.as_bytes() {
        return Err(io::Error::other("it changed after it was read"));
    }
    Ok(temporary.persist(path)?)
}

fn restore(change: &Change) -> io::Result<()> {
    let path = &change.source.path;
    if change.is_new { std::fs::remove_file(path) } else { Ok(stage(change, &change.source.text)?.persist(path)?) }
}
