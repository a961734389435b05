//! Works out the paths and sources in a Terragrunt file.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::module::File;
use crate::module::disk::{self, whole_text};
use crate::module::source::{UNKNOWN, normalized};
use crate::syntax::{Body, Expr, ExprKind, Item, PartKind, Step};
use crate::text::{Location, Source};

pub(super) const READ_CONFIG: &str = "read_terragrunt_config";

/// Far more than a real file takes. Locals may form a cycle, or double a text again and again.
pub(super) const MAX_STEPS: usize = 1000;

/// The files that all units share.
pub(super) struct Files<'f> {
    /// The `.hcl` files of a repository, by the path at which they are listed.
    parsed: FxHashMap<&'f Path, &'f File>,
    /// The `unit`, `stack` and `locals` blocks by their file, keyword and label. A stack may have thousands of blocks.
    blocks: FxHashMap<(&'f Path, &'f str, &'f str), Vec<&'f Item<'f>>>,
    /// Thousands of units may take their generated code from one template.
    texts: Mutex<FxHashMap<PathBuf, Option<Location>>>,
    /// The words that look like paths, in each script that a unit runs.
    paths_in_scripts: Mutex<FxHashMap<PathBuf, Arc<BTreeSet<String>>>>,
    /// The names in each folder, in lower case.
    listings: Mutex<FxHashMap<OsString, Option<FxHashSet<String>>>>,
}

impl<'f> Files<'f> {
    pub fn new(parsed: FxHashMap<&'f Path, &'f File>) -> Self {
        let mut blocks = FxHashMap::<_, Vec<_>>::default();
        for file in parsed.values() {
            for block in file.body().items.iter().filter(|block| matches!(block.name(), "unit" | "stack" | "locals")) {
                let key = (file.source.path.as_path(), block.name(), block.label(0).unwrap_or_default());
                blocks.entry(key).or_default().push(block);
            }
        }
        Self { parsed, blocks, texts: Mutex::default(), paths_in_scripts: Mutex::default(), listings: Mutex::default() }
    }

    fn blocks(&self, file: &'f File, keyword: &'f str, label: &'f str) -> &[&'f Item<'f>] {
        self.blocks.get(&(file.source.path.as_path(), keyword, label)).map_or(&[], Vec::as_slice)
    }

    pub fn get(&self, path: &Path) -> Option<&'f File> {
        self.parsed.get(path).copied()
    }

    /// Whether a path from this folder may lead to a file. Many words of a script look like a path, and to list the
    /// folder once is quicker than to ask the disk about each.
    pub fn may_lead_to_file(&self, folder: &Path, path: &str) -> bool {
        let first = path.split(['/', '\\']).next().unwrap_or_default();
        if matches!(first, "" | ".") || !first.is_ascii() || first.contains(':') || path.contains("..") {
            return true;
        }
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        let names = listings.entry(folder.into()).or_insert_with(|| disk::lower_case_names_in(folder));
        names.as_ref().is_none_or(|names| names.contains(&first.to_ascii_lowercase()))
    }

    /// The words of a script that may be relative paths. Thousands of units may run the same script.
    pub fn paths_in(&self, script: &Location) -> Arc<BTreeSet<String>> {
        let search = || {
            let words = script.written_text().split(|sign: char| sign.is_whitespace() || "\"'`()<>,;=".contains(sign));
            let mut paths = BTreeSet::new();
            for word in words.filter(|word| word.contains(['.', '/'])) {
                // A path may start with a variable that holds the script's folder.
                let after_variable = word.strip_prefix('$').and_then(|rest| rest.split_once('/'));
                paths.insert(after_variable.map_or(word, |(_, path)| path).trim_start_matches('/').to_owned());
            }
            Arc::new(paths)
        };
        let mut known = self.paths_in_scripts.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(script.source.path.clone()).or_insert_with(search).clone()
    }

    /// The text of any file in the repository. Its name is worked out from that of `neighbour`.
    pub fn text_of(&self, path: &Path, repository: &Path, neighbour: &Source) -> Option<Location> {
        let mut texts = self.texts.lock().unwrap_or_else(PoisonError::into_inner);
        texts.entry(path.to_owned()).or_insert_with(|| whole_text(path, repository, neighbour)).clone()
    }
}

/// A file as it is read for one unit.
#[derive(Clone)]
pub(super) struct UnitFile<'f> {
    pub file: &'f File,
    /// Its settings: the whole file, or an `autoinclude` block of a stack.
    pub body: &'f Body<'f>,
    pub path: PathBuf,
    /// What `get_terragrunt_dir()` gives in it.
    pub folder: PathBuf,
    /// The `values` that a stack gives it, with the file in which they stand.
    pub values: Option<Rc<(UnitFile<'f>, &'f Expr<'f>)>>,
}

impl<'f> UnitFile<'f> {
    /// The text of its settings.
    pub fn text(&self) -> &'f str {
        &self.file.text()[self.body.span.range()]
    }

    /// The file at `path`, read by itself.
    pub fn new(file: &'f File, path: PathBuf) -> Self {
        let folder = path.parent().unwrap_or(&path).to_owned();
        Self { file, body: file.body(), path, folder, values: None }
    }
}

pub(super) struct PathEvaluator<'e, 'f> {
    pub files: &'e Files<'f>,
    pub repository: &'e Path,
    /// Where the unit runs.
    pub unit_folder: &'e Path,
    /// Each with its label, which may be empty.
    pub includes: Vec<(&'f str, UnitFile<'f>)>,
    steps: Cell<usize>,
}

/// What a traversal leads to.
pub(super) enum TraversalResult<'f> {
    Expr(UnitFile<'f>, &'f Expr<'f>),
    /// What `read_terragrunt_config()` or `include.NAME` gives.
    Config(UnitFile<'f>),
    Locals(UnitFile<'f>),
}

impl<'e, 'f> PathEvaluator<'e, 'f> {
    pub fn new(files: &'e Files<'f>, repository: &'e Path, unit_folder: &'e Path) -> Self {
        Self { files, repository, unit_folder, includes: Vec::new(), steps: Cell::new(0) }
    }

    /// The folder into which Terragrunt copies a `unit` or a `stack` block of a stack.
    pub fn generated_folder(&self, stack: &UnitFile<'f>, block: &'f Item<'f>) -> Option<PathBuf> {
        let is_beside_stack = block.value_of("no_dot_terragrunt_stack").is_some_and(|flag| flag.text == "true");
        let base = if is_beside_stack { stack.folder.clone() } else { stack.folder.join(".terragrunt-stack") };
        known_path(&base, &self.text_of(stack, block.value_of("path")?))
    }

    pub fn text(&self, config: &UnitFile<'f>, expr: &'f Expr<'f>) -> String {
        self.steps.set(0);
        self.text_of(config, expr)
    }

    /// The path that an expression gives, if all of it is known.
    pub fn path(&self, config: &UnitFile<'f>, expr: &'f Expr<'f>) -> Option<PathBuf> {
        known_path(&config.folder, &self.text(config, expr))
    }

    pub fn value(&self, config: &UnitFile<'f>, expr: &'f Expr<'f>) -> Option<TraversalResult<'f>> {
        self.steps.set(0);
        self.value_of(config, expr)
    }

    fn text_of(&self, config: &UnitFile<'f>, expr: &'f Expr<'f>) -> String {
        let Some(TraversalResult::Expr(config, expr)) = self.value_of(config, expr) else { return UNKNOWN.to_owned() };
        let text = match &expr.kind {
            ExprKind::Template(template) if !expr.is_heredoc() => {
                let (mut text, mut parts) = (String::new(), template.parts.iter());
                for literal in template.literals() {
                    text += expr.literal_at(literal).as_deref().unwrap_or(UNKNOWN);
                    match parts.next().map(|part| &part.kind) {
                        Some(PartKind::Interpolation(inner)) => text += &self.text_of(&config, inner),
                        Some(_) => return UNKNOWN.to_owned(),
                        None => {}
                    }
                }
                Some(text)
            }
            ExprKind::Call(call) if !call.expands => self.call(&config, call.name, call.args),
            // Only `unit.NAME.path` and `stack.NAME.path` are left as they are.
            ExprKind::Access(keyword, [label, _]) => {
                let block = self.files.blocks(config.file, keyword.text, label.key().unwrap_or_default()).first();
                let folder = block.and_then(|block| self.generated_folder(&config, block));
                folder.map(|folder| folder.to_string_lossy().into_owned())
            }
            _ => None,
        };
        text.unwrap_or_else(|| UNKNOWN.to_owned())
    }

    fn call(&self, config: &UnitFile<'f>, function: &str, args: &'f [Expr<'f>]) -> Option<String> {
        if let ("join", [separator, list]) = (function, args) {
            let parts: Vec<String> = list.as_list()?.iter().map(|part| self.text_of(config, part)).collect();
            return Some(parts.join(&self.text_of(config, separator)));
        }
        let args: Vec<String> = args.iter().map(|arg| self.text_of(config, arg)).collect();
        let args: Vec<&str> = args.iter().map(String::as_str).collect();
        let shown = |path: &Path| Some(path.to_str().filter(|text| !text.is_empty()).unwrap_or(".").replace('\\', "/"));
        let relative = |path: &Path, base: &Path| shown(&pathdiff::diff_paths(path, base)?);
        match (function, args.as_slice()) {
            ("format", [pattern, values @ ..]) if pattern.matches('%').count() == pattern.matches("%s").count() => {
                let values = values.iter().copied().chain([""]);
                Some(pattern.split("%s").zip(values).flat_map(|(text, value)| [text, value]).collect())
            }
            (_, args) if args.iter().any(|arg| arg.contains(UNKNOWN)) => None,
            ("get_terragrunt_dir", []) => shown(&config.folder),
            ("get_original_terragrunt_dir", []) => shown(self.unit_folder),
            ("get_repo_root", []) => shown(self.repository),
            ("get_path_to_repo_root", []) => relative(self.repository, &config.folder),
            ("get_path_from_repo_root", []) => relative(&config.folder, self.repository),
            ("get_parent_terragrunt_dir", label) => shown(self.include_folder(config, label)?),
            ("path_relative_to_include", label) => relative(self.unit_folder, self.include_folder(config, label)?),
            ("path_relative_from_include", label) => relative(self.include_folder(config, label)?, self.unit_folder),
            ("find_in_parent_folders", names) => {
                let name = names.first().copied().unwrap_or("terragrunt.hcl");
                let mut candidates = config.folder.ancestors().skip(1).map(|folder| normalized(&folder.join(name)));
                if name.ends_with(".hcl") {
                    return shown(&candidates.find(|path| self.files.get(path).is_some())?);
                }
                shown(&candidates.find(|path| path.starts_with(self.repository) && disk::exists(path))?)
            }
            ("basename", [path]) => shown(Path::new(Path::new(path).file_name()?)),
            ("dirname", [path]) => shown(Path::new(path).parent()?),
            ("abspath", [path]) => shown(&known_path(&config.folder, path)?),
            ("trimprefix", [text, prefix]) => Some(text.strip_prefix(prefix).unwrap_or(text).to_owned()),
            ("trimsuffix", [text, suffix]) => Some(text.strip_suffix(suffix).unwrap_or(text).to_owned()),
            // Between slashes, the pattern is a regular expression.
            ("replace", [text, old, new]) if old.len() < 2 || !(old.starts_with('/') && old.ends_with('/')) => {
                (text.len() * new.len() < 1 << 16).then(|| text.replace(old, new))
            }
            _ => None,
        }
    }

    /// The folder of the included file that a function such as `path_relative_to_include()` means.
    fn include_folder<'s>(&'s self, config: &'s UnitFile<'f>, label: &[&str]) -> Option<&'s Path> {
        let is_included = self.includes.iter().any(|(_, include)| include.path == config.path);
        let meant = match (label, self.includes.as_slice()) {
            ([label], includes) => &includes.iter().find(|(name, _)| name == label)?.1,
            ([], [(_, only)]) => only,
            ([], includes) if is_included || includes.is_empty() => config,
            _ => return None,
        };
        meant.path.parent()
    }

    fn value_of(&self, config: &UnitFile<'f>, expr: &'f Expr<'f>) -> Option<TraversalResult<'f>> {
        if self.steps.replace(self.steps.get() + 1) > MAX_STEPS {
            return None;
        }
        let expr = expr.unwrapped();
        if let Some([path, ..]) = expr.args_of(READ_CONFIG) {
            let path = known_path(&config.folder, &self.text_of(config, path))?;
            let file = self.files.get(&path)?;
            return (!file.is_unread).then(|| TraversalResult::Config(UnitFile::new(file, path)));
        }
        if let ("values", Some(given)) = (expr.text, &config.values) {
            return self.value_of(&given.0, given.1);
        }
        let ExprKind::Access(base, steps) = &expr.kind else {
            return Some(TraversalResult::Expr(config.clone(), expr));
        };
        if matches!((base.text, *steps), ("unit" | "stack", [_, last]) if last.key() == Some("path")) {
            return Some(TraversalResult::Expr(config.clone(), expr));
        }
        self.value_after(config, base, steps)
    }

    /// What the first steps of a traversal lead to.
    pub fn value_of_start(
        &self,
        config: &UnitFile<'f>,
        base: &'f Expr<'f>,
        steps: &[Step<'_>],
    ) -> Option<TraversalResult<'f>> {
        self.steps.set(0);
        self.value_after(config, base, steps)
    }

    fn value_after(
        &self,
        config: &UnitFile<'f>,
        base: &'f Expr<'f>,
        steps: &[Step<'_>],
    ) -> Option<TraversalResult<'f>> {
        let (start, steps) = match base.text {
            "local" => (TraversalResult::Locals(config.clone()), steps),
            "include" => match self.includes.as_slice() {
                [("", only)] => (TraversalResult::Config(only.clone()), steps),
                includes => {
                    let named = includes.iter().find(|(label, _)| steps.first().and_then(Step::key) == Some(label))?;
                    (TraversalResult::Config(named.1.clone()), &steps[1..])
                }
            },
            _ => (self.value_of(config, base)?, steps),
        };
        steps.iter().try_fold(start, |value, step| self.step(value, step))
    }

    fn step(&self, value: TraversalResult<'f>, step: &Step<'_>) -> Option<TraversalResult<'f>> {
        let name = step.key()?;
        match value {
            TraversalResult::Config(config) if name == "locals" => Some(TraversalResult::Locals(config)),
            TraversalResult::Config(config) => self.value_of(&config, &config.file.body().get(name)?.value),
            TraversalResult::Locals(config) => self.value_of(
                &config,
                self.files.blocks(config.file, "locals", "").iter().find_map(|locals| locals.value_of(name))?,
            ),
            TraversalResult::Expr(config, object) => self.value_of(&config, &object.as_object()?.get(name)?.value),
        }
    }
}

pub(super) fn known_path(base: &Path, text: &str) -> Option<PathBuf> {
    (!text.contains(UNKNOWN)).then(|| normalized(&base.join(text)))
}
