//! Finds what one folder's files call or may call, before any project is loaded.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, LazyLock};

use memchr::memmem::Finder;

use super::folder::{Folder, FolderFile, FolderPositions};
use super::load::{self, FolderGroup};
use super::paths::display_name;
use super::read::{KeptTexts, ReadError, read_listed};
use super::request::Request;
use crate::codemod::Reads;
use crate::module::terragrunt::{object_parts, written_object};
use crate::module::{
    CallTarget, Caller, File, FileKind, LooseUse, Mention, Module, ModuleId, PossibleCall, SourcePattern, UNKNOWN,
    environment_variables_in, local_folder,
};
use crate::refactor::Package;
use crate::semantic::{Constant, Defaults};
use crate::syntax::{Expr, Item, Node, Target};
use crate::text::{FileId, Location, Source};

/// What one folder's files show. The trees are not kept, so that memory holds only the projects in progress.
#[derive(Default)]
pub(super) struct Scan {
    pub calls: Vec<LocalCall>,
    /// It reads some module's outputs from its state. Only a run that follows outputs looks for that.
    pub reads_state: bool,
    pub loose_uses: Vec<LooseUse>,
}

pub(super) struct LocalCall {
    pub caller: Caller,
    /// As `Expr::source_key` gives it.
    pub source: String,
    pub folder: PathBuf,
    /// The `source` reads a variable. If the module turns out to have users who could set that, this stands for the call.
    pub otherwise: Option<LooseUse>,
}

impl Scan {
    /// Whether the two join their folder to the same others.
    pub fn links_like(&self, other: &Self) -> bool {
        let is_same = |(own, other): (&LocalCall, &LocalCall)| {
            (own.caller, &own.source, &own.folder) == (other.caller, &other.source, &other.folder)
                && own.otherwise.is_none()
                && other.otherwise.is_none()
        };
        self.reads_state == other.reads_state
            && self.calls.len() == other.calls.len()
            && self.calls.iter().zip(&other.calls).all(is_same)
    }
}

pub(super) struct Scanner<'s> {
    pub request: &'s Request,
    pub places: &'s FolderPositions,
    pub kept_texts: &'s KeptTexts,
    pub reads: Reads,
    pub base: &'s Path,
}

impl Scanner<'_> {
    pub fn scan(&self, folder: &Folder) -> Scan {
        let mut scan = Scan::default();
        let mut has_computed_source = false;
        for listed in &folder.files {
            if !listed.kind.is_configuration() && !matches!(listed.kind, FileKind::Test | FileKind::Component) {
                continue;
            }
            let Some(file) = self.parse_if_needed(folder, listed, &mut scan) else { continue };
            for (caller, call) in calls_in(&file) {
                let Some(source) = call.value_of("source") else { continue };
                match source.as_string() {
                    Some(text) => self.add_call(folder, &file, (caller, call), &text, &mut scan),
                    None => has_computed_source = true,
                }
            }
            scan.loose_uses.extend(addresses_in_callees(&file));
            scan.loose_uses.extend(names_in_workspaces(&file));
        }
        if has_computed_source {
            // A crash is reported when the folder's own project is loaded and run.
            let _ = catch_unwind(AssertUnwindSafe(|| self.add_computed_calls(folder, &mut scan)));
        }
        scan.calls.sort_by(|a, b| (a.caller, &a.source).cmp(&(b.caller, &b.source)));
        scan.calls.dedup_by(|a, b| (a.caller, &a.source) == (b.caller, &b.source) && a.otherwise.is_none());
        scan
    }

    /// Notes what the text alone shows, and parses the file if it may hold more.
    fn parse_if_needed(&self, folder: &Folder, listed: &FolderFile, scan: &mut Scan) -> Option<File> {
        let (text, is_utf8) = match read_listed(listed) {
            Ok(text) => (text, true),
            Err(ReadError::NotUtf8(error)) => (encoding_rs::UTF_8.decode(error.as_bytes()).0.into(), false),
            // It is reported when its project is loaded.
            Err(_) => return None,
        };
        if is_utf8 {
            self.kept_texts.offer(listed, &text);
        }
        scan.reads_state |= self.reads.output_readers && text.contains("terraform_remote_state");
        let variables = if TF_VAR.is_in(&text) { environment_variables_in(&text) } else { Vec::new() };
        // JSON may spell any word with escapes.
        let needs_tree = listed.path.as_os_str().as_encoded_bytes().ends_with(b".json")
            || listed.kind == FileKind::Component
            || (TFE.is_in(&text) && (text.contains("tfe_variable") || text.contains("tfe_outputs")))
            || (MODULE.is_in(&text)
                && ((may_call_module(&text) && self.may_have_source_nearby(folder, &text))
                    || may_hold_address(listed.kind, &text)));
        if !needs_tree && variables.is_empty() {
            return None;
        }

        let source = Arc::new(Source { path: listed.path.clone(), name: display_name(&listed.path, self.base), text });
        let at = |range| Location { source: source.clone(), range };
        scan.loose_uses.extend(variables.into_iter().map(|name| LooseUse::Mention(Mention::Variable, at(name))));
        let parse = || File::parse(FileId::default(), source.clone(), listed.kind, listed.access);
        match catch_unwind(AssertUnwindSafe(parse)) {
            Ok(Ok(file)) => Some(file),
            _ => {
                scan.loose_uses.push(LooseUse::UnreadCaller(at(0..source.text.len())));
                None
            }
        }
    }

    /// Most calls are of a registry's modules. A file with no other kind of `source` need not be parsed twice.
    fn may_have_source_nearby(&self, folder: &Folder, text: &str) -> bool {
        SOURCE.as_key_in(text, "re").any(|rest| {
            let value = rest.trim_start_matches([' ', '\t']).strip_prefix('=').map(str::trim_start);
            let literal = value.and_then(|value| value.strip_prefix('"')?.split_once('"'));
            let Some((source, after)) = literal else { return true };
            source.starts_with('.')
                || source.contains(['$', '%', '\\'])
                || !after.trim_start_matches([' ', '\t']).starts_with(['\r', '\n', '#', '}'])
                || Package::folder_in_git(source).is_some()
                || self.folder_named(folder, source).is_some()
        })
    }

    fn add_call(&self, folder: &Folder, file: &File, (caller, call): (Caller, &Item<'_>), text: &str, scan: &mut Scan) {
        if let Some(path) = self.folder_named(folder, text) {
            let source = call.value_of("source").map(Expr::source_key).unwrap_or_default().to_owned();
            return scan.calls.push(LocalCall { caller, source, folder: path, otherwise: None });
        }
        // Terragrunt copies a unit's files to another folder, from which their relative paths start.
        let is_copied = folder.files.iter().any(|listed| listed.kind == FileKind::Terragrunt);
        let target = match Package::folder_in_git(text) {
            Some(inner) => CallTarget::InGit(folder.repository.join(inner)),
            None if is_copied && text.starts_with('.') => CallTarget::Pattern(SourcePattern::by_last_name(text)),
            None => return,
        };
        scan.loose_uses.push(LooseUse::Call(target, possible_call(folder, file, call)));
    }

    fn folder_named(&self, folder: &Folder, source: &str) -> Option<PathBuf> {
        // Terraform takes `.\` for the start of a local path on every system.
        let source = source.replace('\\', "/");
        let source = source.strip_prefix("file://").unwrap_or(&source);
        let found = listed_folder(&folder.path, source, self.places).or_else(|| local_folder(&folder.path, source));
        // `terraform test` runs in the folder above `tests/`, even if that holds no module.
        let has_only_tests = !folder.has_configuration() && folder.files.iter().any(|file| file.kind == FileKind::Test);
        if found.is_none() && has_only_tests {
            return local_folder(folder.path.parent()?, source);
        }
        found
    }

    /// A `source` may read locals and `const` variables, so the evaluator needs the whole module.
    fn add_computed_calls(&self, folder: &Folder, scan: &mut Scan) {
        let project = load::load(std::slice::from_ref(folder), &FolderGroup::of_one(), self.request, self.base).project;
        let module = project.module(ModuleId(0));
        for file in module.all_files() {
            for (caller, call) in calls_in(file) {
                let Some(source) = call.value_of("source").filter(|source| source.as_string().is_none()) else {
                    continue;
                };
                let text = known_text(module, source);
                if !text.contains(UNKNOWN) {
                    self.add_call(folder, file, (caller, call), &text, scan);
                    continue;
                }
                let pattern = SourcePattern::of_call(&folder.path, &text.replace('\\', "/"));
                let otherwise = pattern
                    .map(|pattern| LooseUse::Call(CallTarget::Pattern(pattern), possible_call(folder, file, call)));
                let values = module.constants(source).all;
                let value = match &values[..] {
                    [only] if matches!(only.value, Constant::String(_)) => only.value.to_text(),
                    _ => None,
                };
                match value.and_then(|value| self.folder_named(folder, &value)) {
                    Some(path) => {
                        let source = source.source_key().to_owned();
                        scan.calls.push(LocalCall { caller, source, folder: path, otherwise });
                    }
                    None => scan.loose_uses.extend(otherwise),
                }
            }
        }
    }
}

/// The text of a `source`, as far as nothing outside its module can change it.
fn known_text<'a>(module: Module<'a>, source: &'a Expr<'a>) -> String {
    let parts = module.string_parts(source, Defaults::Ignored);
    parts.iter().map(|part| part.value().unwrap_or(UNKNOWN.into())).collect()
}

fn calls_in(file: &File) -> Vec<(Caller, &Item<'_>)> {
    let body = file.body();
    match file.kind {
        FileKind::Test => body.all("run").flat_map(|run| run.all("module")).map(|call| (Caller::Test, call)).collect(),
        FileKind::Component => body.all("component").map(|call| (Caller::Component, call)).collect(),
        kind if kind.is_configuration() => body.all("module").map(|call| (Caller::ModuleBlock, call)).collect(),
        _ => Vec::new(),
    }
}

fn possible_call(folder: &Folder, file: &File, call: &Item<'_>) -> PossibleCall {
    let names = |items: &[Item<'_>]| items.iter().map(|item| item.name().to_owned()).collect::<Vec<_>>();
    let arguments = match file.kind {
        // The `variables` of the whole file and of the run may set any name.
        FileKind::Test => None,
        FileKind::Component => {
            let parts = call.all("inputs").flat_map(|inputs| object_parts(file, &inputs.value));
            let objects: Option<Vec<_>> = parts.map(written_object).collect();
            objects.map(|objects| objects.iter().flat_map(|object| names(object.items)).collect())
        }
        // An override file may add arguments to the call.
        _ if folder.files.iter().any(|other| other.kind == FileKind::Override) => None,
        _ => Some(names(call.items())),
    };
    PossibleCall { location: file.location(call.span), label: call.label(0).unwrap_or_default().to_owned(), arguments }
}

/// The variables that the `tfe` provider sets in workspaces of HCP Terraform, and the outputs that it reads there.
fn names_in_workspaces(file: &File) -> Vec<LooseUse> {
    let mut uses = Vec::new();
    for variable in file.body().all("resource").filter(|block| block.label(0) == Some("tfe_variable")) {
        if let Some(key) = variable.value_of("key").and_then(Expr::as_template) {
            uses.push(LooseUse::Mention(Mention::Variable, file.location(key.content)));
        }
    }
    if file.text().contains("tfe_outputs") {
        for reference in file.expressions().iter().filter_map(|expr| expr.as_reference()) {
            if let (Target::Data("tfe_outputs", _), (_, [_values, output, ..])) =
                (reference.target, reference.split_instance())
                && let Some(name) = output.key()
            {
                let places = file.location(output.span).find_word(name);
                uses.extend(places.into_iter().map(|place| LooseUse::Mention(Mention::Output, place)));
            }
        }
    }
    uses
}

fn may_hold_address(kind: FileKind, text: &str) -> bool {
    let has_block = |keyword: &SoughtWord| keyword.as_key_in(text, "_").any(|rest| rest.trim_start().starts_with('{'));
    text.contains("module.") && (kind == FileKind::Test || has_block(&IMPORT) || has_block(&REMOVED))
}

/// The addresses inside called modules, for those calls that cannot be followed.
fn addresses_in_callees(file: &File) -> Vec<LooseUse> {
    let is_searched = |block: &&Item<'_>| file.kind == FileKind::Test || matches!(block.name(), "import" | "removed");
    let nodes = file.body().items.iter().filter(is_searched).flat_map(|block| Node::Item(block).descendants());
    let arguments =
        nodes.filter_map(Node::item).filter(|item| matches!(item.name(), "to" | "from" | "target" | "replace"));
    let addresses = arguments.filter(|argument| argument.value.text.contains("module."));
    addresses.map(|argument| LooseUse::Address(file.location(argument.value.span))).collect()
}

/// The paths of listed folders hold no links, so a source that spells one needs no look at the disk.
fn listed_folder(caller: &Path, source: &str, places: &FolderPositions) -> Option<PathBuf> {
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
    MODULE.as_key_in(text, "path.").next().is_some() && SOURCE.as_key_in(text, "re").next().is_some()
}

/// A word that every file is searched for. To prepare the search takes as long as to run it on a small file.
struct SoughtWord(LazyLock<Finder<'static>>);

static MODULE: SoughtWord = SoughtWord(LazyLock::new(|| Finder::new("module")));
static SOURCE: SoughtWord = SoughtWord(LazyLock::new(|| Finder::new("source")));
static IMPORT: SoughtWord = SoughtWord(LazyLock::new(|| Finder::new("import")));
static REMOVED: SoughtWord = SoughtWord(LazyLock::new(|| Finder::new("removed")));
static TFE: SoughtWord = SoughtWord(LazyLock::new(|| Finder::new("tfe_")));
static TF_VAR: SoughtWord = SoughtWord(LazyLock::new(|| Finder::new("TF_VAR_")));

impl SoughtWord {
    fn is_in(&self, text: &str) -> bool {
        self.0.find(text.as_bytes()).is_some()
    }

    /// The text after each place where the word may be a key.
    fn as_key_in<'t>(&'t self, text: &'t str, never_after: &'t str) -> impl Iterator<Item = &'t str> {
        let starts = self.0.find_iter(text.as_bytes()).filter(move |&at| !text[..at].ends_with(never_after));
        let rests = starts.map(move |at| &text[at + self.0.needle().len()..]);
        rests.filter(|rest| !rest.starts_with(|next: char| next.is_ascii_alphanumeric() || "._-".contains(next)))
    }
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
