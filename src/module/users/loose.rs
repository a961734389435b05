//! What may use a module without a path that leads to it. It is never edited, and only reported.

use std::ffi::OsString;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::scripts::{Mention, mentions_in_script};
use crate::module::SourcePattern;
use crate::text::{Location, Source};

/// Fewer scripts than this are not worth a thread.
const SCRIPTS_FOR_A_THREAD: usize = 128;

/// Reads the files that may run Terraform. Only the workspace knows where those are.
pub(crate) struct ScriptReader {
    pub count: usize,
    /// Takes a position below `count`. It gives `None` for a file that holds no text.
    pub read: Box<dyn Fn(usize) -> Option<Source> + Send + Sync>,
}

#[derive(Default)]
pub(crate) struct LooseUsers {
    /// The values in variable files that belong to no module, by name.
    /// Only a `-var-file` flag tells whom `envs/prod.tfvars` serves, so it may reach any root module.
    inputs: FxHashMap<String, Vec<Location>>,
    /// By the text of the folder's path, which is quicker to look up than its parts.
    git_calls: FxHashMap<OsString, Vec<PossibleCall>>,
    computed_calls: Vec<(SourcePattern, PossibleCall)>,
    addresses: Vec<Location>,
    mentions_in_hcl: FxHashMap<Mention, Vec<Location>>,
    unread_callers: Vec<Location>,
    scripts: Option<ScriptReader>,
    /// The scripts are read when the first question needs them, which most runs never ask.
    mentions: OnceLock<FxHashMap<Mention, Vec<Location>>>,
}

/// What the search for calls finds besides the calls that it can follow.
#[derive(Clone)]
pub(crate) enum LooseUse {
    Call(CallTarget, PossibleCall),
    /// The name in a variable file that belongs to no module.
    Input(String, Location),
    /// An address inside a called module, in an `import` block, a `removed` block or a test.
    Address(Location),
    /// What Terraform's or Terragrunt's own files name for another run, as a script would.
    Mention(Mention, Location),
    /// All the text of a file that may hold a call, and does not parse.
    UnreadCaller(Location),
}

#[derive(Clone)]
pub(crate) enum CallTarget {
    /// The folder that a git `source` would name, if that were the caller's own repository.
    InGit(PathBuf),
    Pattern(SourcePattern),
}

/// A `module` or `component` block that may call a module of the repository.
#[derive(Clone)]
pub(crate) struct PossibleCall {
    pub location: Location,
    pub label: String,
    /// The names that it sets. `None` where they could be any.
    pub arguments: Option<Vec<String>>,
}

impl PossibleCall {
    pub fn may_set(&self, name: &str) -> bool {
        self.arguments.as_ref().is_none_or(|arguments| arguments.iter().any(|argument| argument == name))
    }
}

impl LooseUsers {
    pub fn new(uses: impl IntoIterator<Item = LooseUse>, scripts: ScriptReader) -> Self {
        let mut users = Self { scripts: Some(scripts), ..Self::default() };
        for found in uses {
            match found {
                LooseUse::Call(CallTarget::InGit(folder), call) => {
                    users.git_calls.entry(PathBuf::from_iter(folder.components()).into()).or_default().push(call)
                }
                LooseUse::Call(CallTarget::Pattern(pattern), call) => users.computed_calls.push((pattern, call)),
                LooseUse::Input(name, location) => users.inputs.entry(name).or_default().push(location),
                LooseUse::Address(location) => users.addresses.push(location),
                LooseUse::Mention(kind, location) => users.mentions_in_hcl.entry(kind).or_default().push(location),
                LooseUse::UnreadCaller(location) => users.unread_callers.push(location),
            }
        }
        users
    }

    /// The places in variable files of no module that set this name.
    pub fn inputs(&self, repository: &Path, name: &str) -> impl Iterator<Item = &Location> {
        let all = self.inputs.get(name).into_iter().flatten();
        all.filter(move |location| is_in(location, repository))
    }

    pub fn possible_calls(&self, folder: &Path) -> Vec<&PossibleCall> {
        let mut calls: Vec<&PossibleCall> = self.git_calls.get(folder.as_os_str()).into_iter().flatten().collect();
        for (pattern, call) in &self.computed_calls {
            if pattern.may_be(folder) && call.location.source.path.parent() != Some(folder) {
                calls.push(call);
            }
        }
        calls
    }

    pub fn addresses(&self) -> &[Location] {
        &self.addresses
    }

    /// The files that do not parse, and have a `source` that may name the folder.
    pub fn unread_callers(&self, folder: &Path) -> impl Iterator<Item = &Location> {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        self.unread_callers.iter().filter(move |file| {
            let is_below = file.source.path.starts_with(folder);
            let may_name_it = |line: &str| line.contains(&*name) || (is_below && line.contains(".."));
            file.source.text.lines().any(|line| line.contains("source") && may_name_it(line))
        })
    }

    /// The names, addresses or paths that the repository's scripts and pipelines give to Terraform.
    pub fn mentions(&self, repository: &Path, kind: Mention) -> impl Iterator<Item = &Location> {
        self.all_mentions(kind).filter(move |location| is_in(location, repository))
    }

    /// Those of the [`Self::mentions`] that set one variable. Its name is compared first, as paths are slow to compare.
    pub fn variable_mentions(&self, repository: &Path, name: &str) -> impl Iterator<Item = &Location> {
        let named = self.all_mentions(Mention::Variable).filter(move |location| location.written_text() == name);
        named.filter(move |location| is_in(location, repository))
    }

    fn all_mentions(&self, kind: Mention) -> impl Iterator<Item = &Location> {
        self.mentions.get_or_init(|| self.read_scripts()).get(&kind).into_iter().flatten()
    }

    fn read_scripts(&self) -> FxHashMap<Mention, Vec<Location>> {
        let mut mentions = self.mentions_in_hcl.clone();
        let Some(scripts) = &self.scripts else { return mentions };
        // Scripts differ much in size, so each thread takes the next one that is left.
        let next = AtomicUsize::new(0);
        let search = || {
            let positions = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let read = positions.take_while(|&position| position < scripts.count).filter_map(&scripts.read);
            read.flat_map(mentions_in).collect::<Vec<_>>()
        };
        // The pool's threads may all be waiting for this answer, so others do the work.
        let threads = rayon::current_num_threads().min(scripts.count / SCRIPTS_FOR_A_THREAD);
        let mut found = std::thread::scope(|scope| {
            let helpers: Vec<_> = (1..threads).map(|_| scope.spawn(search)).collect();
            let of_helpers =
                helpers.into_iter().flat_map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
            search().into_iter().chain(of_helpers).collect::<Vec<_>>()
        });
        found.sort_by(|(_, a), (_, b)| a.source.path.as_os_str().cmp(b.source.path.as_os_str()));
        for (kind, location) in found {
            mentions.entry(kind).or_default().push(location);
        }
        mentions
    }
}

/// Both paths have their normal form, so their bytes are compared, which is many times quicker than their parts.
fn is_in(location: &Location, repository: &Path) -> bool {
    let (path, start) =
        (location.source.path.as_os_str().as_encoded_bytes(), repository.as_os_str().as_encoded_bytes());
    let is_separator = |byte: &u8| std::path::is_separator(char::from(*byte));
    path.strip_prefix(start)
        .is_some_and(|rest| rest.first().is_none_or(is_separator) || start.last().is_some_and(is_separator))
}

fn mentions_in(script: Source) -> impl Iterator<Item = (Mention, Location)> {
    let found = mentions_in_script(script.name.rsplit('/').next().unwrap_or_default(), &script.text);
    let source = Arc::new(script);
    found.into_iter().map(move |(kind, range)| (kind, Location { source: source.clone(), range }))
}
