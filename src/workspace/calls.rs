//! Finds the calls of local modules, before any project is loaded.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::folder::Folder;
use super::paths::display_name;
use super::read::read_listed;
use super::request::Focus;
use crate::codemod::Reads;
use crate::module::{Call, Caller, File, FileKind, GitCall, ModuleId, local_folder};
use crate::refactor::Package;
use crate::text::{FileId, Source};

/// This much of the text that the search reads is kept, so that loading need not read it again.
const KEPT_BYTES: usize = 32 << 20;

/// The place of each folder, by its path.
pub(super) type Places = FxHashMap<PathBuf, usize>;

#[derive(Default)]
pub(super) struct Found {
    pub calls: Vec<Call>,
    /// The folders that read some module's outputs from its state.
    pub state_readers: Vec<usize>,
    /// Each with the folder that it would name in its own repository.
    pub git_calls: Vec<(PathBuf, GitCall)>,
}

/// What one folder's files show.
#[derive(Default)]
struct Scanned {
    sources: Vec<(Caller, String, PathBuf)>,
    reads_state: bool,
    git_calls: Vec<(PathBuf, GitCall)>,
}

/// A called folder that was not listed, as it is ignored or elsewhere, is added read-only.
pub(super) fn find(
    folders: &mut Vec<Folder>,
    places: &mut Places,
    reads: Reads,
    focus: Option<&Focus>,
    base: &Path,
) -> Found {
    let mut pending: Vec<usize> = (0..folders.len()).collect();
    if let Some(Focus { folder, word: Some(word), .. }) = focus {
        let finder = memchr::memmem::Finder::new(word);
        let has_word = |other: &Folder| {
            let mut texts = other.files.iter().filter_map(|file| read_listed(file).ok());
            other.path == *folder || texts.any(|text| finder.find(text.as_bytes()).is_some())
        };
        pending = pending.into_par_iter().filter(|&index| has_word(&folders[index])).collect();
    }
    let mut is_queued = vec![false; folders.len()];
    pending.iter().for_each(|&index| is_queued[index] = true);

    let (mut found, bytes_read) = (Found::default(), AtomicUsize::new(0));
    while !pending.is_empty() {
        let scanned: Vec<(usize, Scanned)> =
            pending.par_drain(..).map(|index| (index, scan(&folders[index], places, &bytes_read, base))).collect();
        for (from, Scanned { sources, reads_state, git_calls }) in scanned {
            found.git_calls.extend(git_calls);
            found.state_readers.extend(reads_state.then_some(from));
            for (caller, source, path) in sources {
                let Some(to) = place_of(&path, from, folders, places, reads) else { continue };
                is_queued.resize(folders.len(), false);
                if !std::mem::replace(&mut is_queued[to], true) {
                    pending.push(to);
                }
                found.calls.push(Call { from: ModuleId(from), source, to: ModuleId(to), caller });
            }
        }
    }
    found
}

/// Lists the folder if that has not been done, as part of the repository of the folder at `user`.
pub(super) fn place_of(
    path: &Path,
    user: usize,
    folders: &mut Vec<Folder>,
    places: &mut Places,
    reads: Reads,
) -> Option<usize> {
    if let Some(&place) = places.get(path) {
        return Some(place);
    }
    let listing = Folder::list(path.to_owned(), folders[user].repository.clone(), reads).ok()?;
    places.insert(path.to_owned(), folders.len());
    folders.push(listing.folder);
    Some(folders.len() - 1)
}

/// The trees are not kept, so that memory holds only the groups in progress.
fn scan(folder: &Folder, places: &Places, bytes_read: &AtomicUsize, base: &Path) -> Scanned {
    let (mut sources, mut reads_state, mut git_calls) = (Vec::new(), false, Vec::new());
    for listed in folder.files.iter().filter(|file| file.kind.is_configuration() || file.kind == FileKind::Test) {
        // A file that cannot be read is reported when its group is loaded.
        let Ok(text) = read_listed(listed) else { continue };
        if bytes_read.fetch_add(text.len(), Ordering::Relaxed) < KEPT_BYTES {
            listed.kept_text.get_or_init(|| text.clone());
        }
        reads_state |= text.contains("terraform_remote_state");
        // JSON may spell any word with escapes.
        if listed.path.extension().is_none_or(|it| it != "json") && !may_call_module(&text) {
            continue;
        }
        let source = Source { path: listed.path.clone(), name: display_name(&listed.path, base), text };
        let parse = || File::parse(FileId::default(), source.into(), listed.kind, listed.access);
        let Ok(Ok(file)) = catch_unwind(AssertUnwindSafe(parse)) else { continue };
        for call in file.body().items {
            let Some(inner) = call.module_source().and_then(Package::folder_in_git) else { continue };
            let path = folder.repository.join(inner);
            if places.contains_key(&path) {
                let arguments = call.items().iter().map(|argument| argument.name().to_owned()).collect();
                git_calls.push((path, GitCall { location: file.location(call.span), arguments }));
            }
        }
        let of_blocks = file.body().items.iter().map(|block| (Caller::ModuleBlock, block));
        let of_runs = file.body().all("run").flat_map(|run| run.all("module")).map(|block| (Caller::Test, block));
        sources.extend(
            of_blocks.chain(of_runs).filter_map(|(caller, block)| Some((caller, block.module_source()?.to_owned()))),
        );
    }
    sources.sort();
    sources.dedup();
    let resolve = |(caller, source): (Caller, String)| {
        let path = listed_folder(&folder.path, &source, places).or_else(|| local_folder(&folder.path, &source))?;
        Some((caller, source, path))
    };
    Scanned { sources: sources.into_iter().filter_map(resolve).collect(), reads_state, git_calls }
}

/// The paths of listed folders hold no links, so a source that spells one needs no look at the disk.
fn listed_folder(caller: &Path, source: &str, places: &Places) -> Option<PathBuf> {
    let (mut path, mut has_descended) = (caller.to_owned(), false);
    for component in Path::new(source).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if !has_descended => drop(path.pop()),
            Component::Normal(name) => {
                has_descended = true;
                path.push(name);
            }
            _ => return None,
        }
    }
    (source.starts_with('.') && places.contains_key(&path)).then_some(path)
}

/// A sieve that saves parsing. It rules out only what cannot be the key of a call, as 0.11 lets
/// a key follow almost anything.
fn may_call_module(text: &str) -> bool {
    let has_key = |key: &str, never_after: &str| {
        memchr::memmem::find_iter(text.as_bytes(), key).any(|at| {
            let goes_on = text[at + key.len()..].starts_with(|c: char| c.is_ascii_alphanumeric() || "._-".contains(c));
            !goes_on && !text[..at].ends_with(never_after)
        })
    };
    has_key("module", "path.") && has_key("source", "re")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{Arena, Reading, parse};

    #[test]
    fn the_sieve_passes_every_spelling_of_a_call() {
        let leads =
            ["", "\u{feff}", "a = 1 ", "a = 1", "a = \"b\"", "a = [] ", "a {}", "\r", "/**/", "# é\n", "a = 1,"];
        let headers = ["module \"m\"", "module\"m\"", "\"module\" m", "module/**/m", "module\nm", "module m ="];
        let arguments = ["source = ", "\"source\"=", "n = 1 source\t= ", "source/**/= ", "source: "];
        let mut calls = 0;
        for (lead, header) in leads.iter().flat_map(|lead| headers.map(|header| (lead, header))) {
            for text in arguments.map(|argument| format!("{lead}{header} {{{argument}\"./m\"}}")) {
                let arena = Arena::new();
                let Ok(tree) = parse(&arena, FileId::default(), &text, Reading::Hcl2) else { continue };
                calls += tree.body.items.iter().filter_map(|item| item.module_source()).count();
                assert!(may_call_module(&text), "{text}");
            }
        }
        assert!(calls > 250, "only {calls} spellings parse as a call");
    }

    #[test]
    fn the_sieve_holds_back_references() {
        assert!(!may_call_module("resource \"a\" \"b\" {\n source = \"${path.module}/${module.m.x}\"\n}"));
        assert!(!may_call_module("# This module has one resource\nresource \"a\" \"b\" {}"));
    }
}
