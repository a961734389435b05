//! Which module each unit runs, and which files and other units it reads.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::evaluate::{Config, Evaluator, Files, READ_CONFIG, UNKNOWN, Value, known_path};
use super::inputs::{input_parts, written_object};
use crate::module::{File, FileKind};
use crate::syntax::{Expr, Item};
use crate::text::Location;

pub(crate) struct Unit {
    pub folder: PathBuf,
    /// Its `terragrunt.hcl`, then the files that it includes, the last first. Links are resolved.
    pub configs: Vec<PathBuf>,
    /// The files that its `extra_arguments` pass with `-var-file`.
    pub variable_files: Vec<PathBuf>,
    /// The files that it reads with `read_terragrunt_config()`.
    pub read_files: Vec<PathBuf>,
    pub source: UnitSource,
    /// The label of each `dependency` block, and the folder of that unit where it is known.
    pub dependencies: Vec<(String, Option<PathBuf>)>,
    pub other_inputs: Vec<OtherInputs>,
}

pub(crate) enum UnitSource {
    Folder(PathBuf),
    /// A remote source, one that is fixed to a revision, or one with parts that only a run would show.
    Elsewhere(String),
}

/// Inputs that are not written out as the keys of an object, so that they cannot be edited.
pub(crate) struct OtherInputs {
    pub location: Location,
    /// `None` where they could be any.
    pub names: Option<Vec<String>>,
}

impl UnitSource {
    /// It is not known to be the module in `folder`, and its text does not rule that out.
    pub fn may_be(&self, folder: &Path) -> bool {
        let Self::Elsewhere(text) = self else { return false };
        let address = text.split('?').next().unwrap_or_default().trim_end_matches(['/', '.']);
        let last = address.rsplit('/').next().unwrap_or_default().trim_end_matches(".git");
        // The address of a registry module ends with its provider, not with a folder.
        let is_registry_root = address.strip_prefix("tfr://").is_some_and(|rest| !rest.contains("//"));
        !is_registry_root && (last.contains(UNKNOWN) || folder.file_name().is_some_and(|name| name == last))
    }
}

/// `listed` are the `.hcl` files of a repository, each with the path at which it is listed and the repository's root.
pub(crate) fn units(listed: &[(&Path, &Path, File)]) -> Vec<Unit> {
    let files: Files<'_> = listed.iter().map(|(path, _, file)| (*path, file)).collect();
    let candidates = listed.par_iter().filter(|(.., file)| file.kind == FileKind::Terragrunt);
    let mut units: Vec<Unit> =
        candidates.filter_map(|(path, repository, file)| unit(&files, repository, path, file)).collect();
    // A `terragrunt.hcl` that others include is no unit itself.
    let included: FxHashSet<PathBuf> = units.iter().flat_map(|unit| unit.configs[1..].to_vec()).collect();
    units.retain(|unit| !included.contains(&unit.configs[0]));
    units
}

fn unit<'f>(files: &Files<'f>, repository: &Path, path: &Path, file: &'f File) -> Option<Unit> {
    let folder = path.parent()?;
    let own = Config { file, path: path.to_owned(), folder: folder.to_owned() };
    let mut evaluator = Evaluator { files, repository, unit_folder: folder, includes: Vec::new(), steps: 0.into() };
    let mut other_inputs = Vec::new();
    for include in file.body().all("include") {
        let path = include.value_of("path").and_then(|path| evaluator.path(&own, path));
        match path.and_then(|path| Some((*files.get(path.as_path())?, path))) {
            Some((file, path)) if !file.is_unread => {
                evaluator.includes.push((include.label(0).unwrap_or_default(), Config { file, path, ..own.clone() }));
            }
            _ => other_inputs.push(OtherInputs { location: file.location(include.value.span), names: None }),
        }
    }
    let sees_all = other_inputs.is_empty() && !file.is_unread;

    // The unit's own settings win over those that it includes, and of those the later do.
    let includes = evaluator.includes.iter().rev().map(|(_, config)| config);
    let configs: Vec<&Config<'f>> = [&own].into_iter().chain(includes).collect();
    let blocks = |name: &'static str| {
        configs.iter().flat_map(move |&config| config.file.body().all(name).map(move |block| (config, block)))
    };
    let source = match blocks("terraform").find_map(|(config, block)| Some((config, block.value_of("source")?))) {
        Some((config, source)) => source_of(folder, evaluator.text(config, source)),
        None if sees_all => UnitSource::Folder(folder.to_owned()),
        None => UnitSource::Elsewhere(UNKNOWN.to_owned()),
    };
    let dependency = |(config, block): (&Config<'f>, &'f Item<'f>)| {
        let path = evaluator.path(config, block.value_of("config_path")?);
        let folder = path.map(|path| match path.parent() {
            Some(folder) if path.extension().is_some_and(|it| it == "hcl") => folder.to_owned(),
            _ => path,
        });
        Some((block.label(0)?.to_owned(), folder))
    };

    let mut variable_files = Vec::new();
    for (config, block) in blocks("terraform") {
        for path in
            block.all("extra_arguments").flat_map(|arguments| variable_file_paths(&evaluator, config, arguments))
        {
            match path {
                Some(path) => variable_files.push(path),
                None => {
                    other_inputs.push(OtherInputs { location: config.file.location(block.value.span), names: None })
                }
            }
        }
    }
    for &config in &configs {
        let parts = input_parts(config.file).into_iter().filter(|part| written_object(part).is_none());
        let other = |part: &'f Expr<'f>| OtherInputs {
            location: config.file.location(part.span),
            names: names_in(&evaluator, config, part),
        };
        other_inputs.extend(parts.map(other));
    }

    let mut read_files = Vec::new();
    for &config in configs.iter().filter(|config| config.file.text().contains(READ_CONFIG)) {
        let calls = config.file.expressions().iter().filter(|expr| expr.args_of(READ_CONFIG).is_some());
        read_files.extend(calls.filter_map(|call| match evaluator.value(config, call)? {
            Value::Config(read) => Some(read.file.source.path.clone()),
            _ => None,
        }));
    }

    Some(Unit {
        read_files,
        folder: folder.to_owned(),
        configs: configs.iter().map(|config| config.file.source.path.clone()).collect(),
        dependencies: blocks("dependency").filter_map(dependency).collect(),
        variable_files,
        source,
        other_inputs,
    })
}

fn source_of(folder: &Path, text: String) -> UnitSource {
    let path = text.strip_prefix("file://").unwrap_or(&text);
    let first = path.split('/').next().unwrap_or_default();
    let names_host = first.contains(['.', ':']) && !matches!(first, "." | "..") && !Path::new(path).is_absolute();
    match known_path(folder, path) {
        Some(path) if !names_host && !text.contains('?') => UnitSource::Folder(path),
        _ => UnitSource::Elsewhere(text),
    }
}

/// `None` stands for a path that is not known.
fn variable_file_paths<'f>(
    evaluator: &Evaluator<'_, 'f>,
    config: &Config<'f>,
    arguments: &'f Item<'f>,
) -> Vec<Option<PathBuf>> {
    let mut paths = Vec::new();
    for list in arguments.items().iter().filter(|it| it.name().ends_with("_var_files")) {
        match list.value.as_list() {
            Some(elements) => paths.extend(elements.iter().map(|path| evaluator.path(config, path))),
            None => paths.push(None),
        }
    }
    let flags = arguments.value_of("arguments").and_then(Expr::as_list).unwrap_or_default();
    let mut flags = flags.iter().map(|flag| evaluator.text(config, flag));
    while let Some(flag) = flags.next() {
        match flag.trim_start_matches('-').strip_prefix("var-file") {
            Some("") => paths.extend(flags.next().map(|path| known_path(&config.folder, &path))),
            Some(rest) => paths.push(known_path(&config.folder, rest.trim_start_matches('='))),
            None => {}
        }
    }
    paths
}

/// The keys of an object that another file, or a local with other readers, holds.
fn names_in<'f>(evaluator: &Evaluator<'_, 'f>, config: &Config<'f>, part: &'f Expr<'f>) -> Option<Vec<String>> {
    let entries = match evaluator.value(config, part)? {
        Value::Locals(config) => config.file.body().get("locals").map_or(&[][..], Item::items),
        Value::Expr(_, object) => written_object(object)?.items,
        Value::Config(_) => return None,
    };
    Some(entries.iter().map(|entry| entry.name().to_owned()).collect())
}
