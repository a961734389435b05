//! Writes a change set so that each file is whole at every moment, and all change or none.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use tempfile::TempPath;

use super::paths::about_file;
use crate::engine::{ChangeSet, Diagnostic, FileAction, FileChange, Level};

const LEFT_ALONE: &str = "Its module, and those whose edits belong with it, are left as they were.";

fn problem(change: &FileChange, what: impl std::fmt::Display, help: impl Into<String>) -> Diagnostic {
    let source = &change.source;
    Diagnostic::error(format!("{} {what}", source.name), help.into()).at(about_file(&source.path, &source.name))
}

/// Finds what would stop `write`, without writing.
pub(crate) fn check_writable<'s>(set: &'s ChangeSet) -> Result<(), Vec<Diagnostic>> {
    let mut open_folder = None;
    let refusal = |change: &'s FileChange| {
        let path = &change.source.path;
        // A rename could replace a read-only file, so the system is asked whether this user may write it.
        let is_marked = change.action != FileAction::Create
            && path.metadata().is_ok_and(|metadata| metadata.permissions().readonly());
        let what = if is_marked && File::options().write(true).open(path).is_err() {
            "is read-only"
        } else if path.parent() != open_folder && nearest_folder(change).is_some_and(is_closed_to_new_files) {
            "is in a read-only folder"
        } else {
            // The files of a set mostly share one folder.
            open_folder = path.parent();
            return None;
        };
        Some(problem(change, what, format!("{LEFT_ALONE} Make it writable, or `--exclude` it.")))
    };
    let refusals: Vec<_> = set.files.iter().filter_map(refusal).collect();
    if refusals.is_empty() { Ok(()) } else { Err(refusals) }
}

/// The folder of a new file may not exist yet.
fn nearest_folder(change: &FileChange) -> Option<&Path> {
    change.source.path.ancestors().skip(1).find(|folder| change.action != FileAction::Create || folder.exists())
}

#[cfg(unix)]
fn is_closed_to_new_files(folder: &Path) -> bool {
    rustix::fs::access(folder, rustix::fs::Access::WRITE_OK).is_err()
}

/// Windows ignores the read-only mark of a folder.
#[cfg(not(unix))]
fn is_closed_to_new_files(_: &Path) -> bool {
    false
}

pub(crate) fn write(set: &ChangeSet) -> Result<(), Vec<Diagnostic>> {
    let failed = |change, error: io::Error| vec![problem(change, format!("cannot be written: {error}"), LEFT_ALONE)];
    // All the new text is on the disk before any file is replaced, so a full disk changes nothing.
    let files = in_write_order(set);
    let stage_new = |&change| stage(change, &change.text).map_err(|error| failed(change, error));
    let written = files.iter().map(stage_new).collect::<Result<Vec<_>, _>>().and_then(|staged| {
        for (done, (change, temporary)) in files.iter().zip(staged).enumerate() {
            if let Err(error) = replace(change, temporary) {
                return Err([failed(change, error), roll_back(files[..done].iter().copied())].concat());
            }
        }
        Ok(())
    });
    written.inspect_err(|_| set.files.iter().for_each(remove_empty_folders))
}

/// Takes away the folders that were made for a new file, once that is gone again.
fn remove_empty_folders(change: &FileChange) {
    if change.action == FileAction::Create {
        // This stops at the first folder that holds anything.
        let _ = change.source.path.ancestors().skip(1).try_for_each(fs::remove_dir);
    }
}

/// A new `required_version` says that the module is upgraded, so it comes last: a run that is killed
/// must not leave old files that the next run takes for new ones.
fn in_write_order(set: &ChangeSet) -> Vec<&FileChange> {
    fn constraints(text: &str) -> impl Iterator<Item = &str> {
        text.split("required_version").skip(1).filter_map(|rest| rest.split('"').nth(1))
    }
    let mut files: Vec<&FileChange> = set.files.iter().collect();
    files.sort_by_cached_key(|change| constraints(&change.source.text).ne(constraints(&change.text)));
    files
}

/// Gives written files their old bytes again, and returns what a person must know about that.
pub(crate) fn roll_back<'a>(files: impl IntoIterator<Item = &'a FileChange>) -> Vec<Diagnostic> {
    let restore = |change: &FileChange| -> io::Result<Option<Diagnostic>> {
        let (path, notice) = (&change.source.path, keep_later_edit(change)?);
        match change.action {
            FileAction::Create if !path.exists() => {}
            FileAction::Create => fs::remove_file(path)?,
            FileAction::Edit | FileAction::Delete => stage(change, &change.source.text)?.persist(path)?,
        }
        remove_empty_folders(change);
        Ok(notice)
    };
    let help = "It still has its new text, and the rest of its module may not. Restore it from version control.";
    let stuck = |change, error| Some(problem(change, format!("cannot be put back: {error}"), help));
    files.into_iter().filter_map(|change| restore(change).unwrap_or_else(|error| stuck(change, error))).collect()
}

/// Somebody may have edited the file since it was written.
fn keep_later_edit(change: &FileChange) -> io::Result<Option<Diagnostic>> {
    let Some(present) = fs::read(&change.source.path).ok().filter(|bytes| bytes != change.text.as_bytes()) else {
        return Ok(None);
    };
    let mut copy = tempfile::Builder::new().prefix("tfmod-kept-").tempfile()?;
    copy.write_all(&present)?;
    let help = format!("That edit is undone too. The edited text is kept in {}", copy.keep()?.1.display());
    Ok(Some(Diagnostic { level: Level::Warning, ..problem(change, "was edited after tfmod wrote it", help) }))
}

/// Writes text beside its file, under a name that Terraform does not read.
fn stage(change: &FileChange, text: &str) -> io::Result<TempPath> {
    let path = &change.source.path;
    if change.action == FileAction::Create {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
    }
    let create = |path: &Path| File::create_new(path);
    let mut temporary =
        tempfile::Builder::new().prefix(".tfmod-").suffix(".tmp").make_in(path.parent().unwrap_or(path), create)?;
    if let Ok(old) = path.metadata() {
        inherit(temporary.as_file(), &old)?;
    }
    temporary.as_file_mut().write_all(text.as_bytes())?;
    temporary.as_file().sync_data()?;
    Ok(temporary.into_temp_path())
}

fn inherit(new: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and a run in a container often is root.
        let _ = fchown(new, Some(old.uid()), Some(old.gid()));
    }
    new.set_permissions(old.permissions())
}

fn replace(change: &FileChange, temporary: TempPath) -> io::Result<()> {
    let path = &change.source.path;
    if change.action == FileAction::Create {
        return Ok(temporary.persist_noclobber(path)?);
    }
    if fs::read(path)? != change.source.text.as_bytes() {
        return Err(io::Error::other("it changed after it was read"));
    }
    if change.action == FileAction::Delete {
        return fs::remove_file(path);
    }
    Ok(temporary.persist(path)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Source;

    /// `a.tf` and `c.tf` exist, and `b.tf` is new.
    fn three_changes(folder: &Path) -> ChangeSet {
        let change = |(name, is_new): (&str, bool)| {
            let source = Source { path: folder.join(name), name: name.into(), text: "old".into() };
            if !is_new {
                fs::write(&source.path, "old").unwrap();
            }
            FileChange {
                source: source.into(),
                text: "new".into(),
                action: if is_new { FileAction::Create } else { FileAction::Edit },
            }
        };
        ChangeSet {
            modules: Vec::new(),
            files: [("a.tf", false), ("b.tf", true), ("c.tf", false)].map(change).into(),
            is_private: false,
        }
    }

    fn contents(folder: &Path) -> Vec<String> {
        let files = walkdir::WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().map(Result::unwrap);
        files
            .map(|entry| format!("{}: {}", entry.file_name().display(), fs::read_to_string(entry.path()).unwrap()))
            .collect()
    }

    #[test]
    fn a_file_that_changed_after_it_was_read_keeps_that_change_and_undoes_the_rest() {
        let folder = tempfile::tempdir().unwrap();
        let set = three_changes(folder.path());
        fs::write(folder.path().join("c.tf"), "theirs").unwrap();
        let messages: Vec<_> = write(&set).err().unwrap().into_iter().map(|error| error.message).collect();
        assert_eq!(messages, ["c.tf cannot be written: it changed after it was read"]);
        assert_eq!(contents(folder.path()), ["a.tf: old", "c.tf: theirs"]);
    }

    #[test]
    fn a_new_file_never_replaces_one_that_appeared() {
        let folder = tempfile::tempdir().unwrap();
        let set = three_changes(folder.path());
        fs::write(folder.path().join("b.tf"), "theirs").unwrap();
        assert!(write(&set).is_err());
        assert_eq!(contents(folder.path()), ["a.tf: old", "b.tf: theirs", "c.tf: old"]);
    }

    #[test]
    fn the_file_that_records_an_upgrade_is_replaced_last() {
        let folder = tempfile::tempdir().unwrap();
        let mut set = three_changes(folder.path());
        set.files[0].text = "terraform { required_version = \">= 0.12.26\" }".into();
        let names: Vec<_> = in_write_order(&set).iter().map(|change| &*change.source.name).collect();
        assert_eq!(names, ["b.tf", "c.tf", "a.tf"]);
    }

    #[test]
    fn rolling_back_removes_a_new_file_and_its_folders() {
        let folder = tempfile::tempdir().unwrap();
        let mut set = three_changes(folder.path());
        let source = Source { path: folder.path().join("new/folder/b.tf"), name: "b.tf".into(), text: "".into() };
        set.files[1].source = source.into();
        assert!(write(&set).is_ok());
        assert_eq!(fs::read_to_string(&set.files[1].source.path).unwrap(), "new");
        assert!(roll_back(&set.files).is_empty());
        assert_eq!(contents(folder.path()), ["a.tf: old", "c.tf: old"]);
    }
}
