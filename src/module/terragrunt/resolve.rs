//! Finds the units of a repository, and works out each from its files.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::evaluate::{Files, PathEvaluator, READ_CONFIG, TraversalResult, UnitFile, known_path};
use super::inputs::{input_parts, written_object};
use super::passed_text::PassedTextFinder;
use super::stacks::{self, STACK_FILE, StackUnit};
use super::unit::{Dependency, OtherInputs, PassedText, Unit, UnitSource};
use crate::module::disk;
use crate::module::source::UNKNOWN;
use crate::module::{File, FileKind};
use crate::syntax::{Expr, Item, Node};

/// `listed` are the `.hcl` files of a repository, each with the path at which it is listed and the repository's root.
pub(crate) fn units(listed: &[(&Path, &Path, File)]) -> Vec<Unit> {
    let files = Files::new(listed.iter().map(|(path, _, file)| (*path, file)).collect());
    let mut units = units_of_stacks(listed, &files);
    let copied: FxHashSet<PathBuf> = units.iter().map(|unit| unit.folder.clone()).collect();
    let standing_alone = |(path, repository, file): &(&Path, &Path, File)| {
        let own = UnitFile::new(file, path.to_path_buf());
        resolve(&files, repository, &own.folder, &own, None)
    };
    let own_files = listed.par_iter().filter(|(.., file)| file.kind == FileKind::Terragrunt);
    let (originals, in_place): (Vec<Unit>, Vec<Unit>) =
        own_files.map(standing_alone).partition(|unit| copied.contains(&unit.folder));
    units.extend(in_place);
    if !originals.is_empty() {
        let also_in_place = originals.into_iter().filter(|original| runs_in_place_too(original, &units));
        units.extend(also_in_place.collect::<Vec<_>>());
    }

    // A `terragrunt.hcl` that others include is no unit itself.
    let included: FxHashSet<PathBuf> = units.iter().flat_map(|unit| unit.configs.iter().skip(1).cloned()).collect();
    units.retain(|unit| unit.configs.first().is_none_or(|own| !included.contains(own)));

    // `--config` runs a file of any name, and a file may be included by a path that only a run would show.
    let read: FxHashSet<&PathBuf> = units.iter().flat_map(|unit| &unit.read_files).chain(&included).collect();
    let may_be_unit = |(_, _, file): &&(&Path, &Path, File)| {
        let has_source = file.body().all("terraform").any(|block| block.get("source").is_some());
        file.kind == FileKind::OtherHcl
            && (has_source || file.body().get("inputs").is_some())
            && !read.contains(&file.source.path)
    };
    let mut others: Vec<Unit> = listed.par_iter().filter(may_be_unit).map(standing_alone).collect();
    others.retain(|unit| unit.source.pattern().is_none_or(|pattern| pattern.folder_name().is_some()));
    units.append(&mut others);
    units
}

/// A unit that a stack copies is most often only a template, whose paths lead nowhere from its own folder.
fn runs_in_place_too(original: &Unit, others: &[Unit]) -> bool {
    let dependencies = others.iter().flat_map(|unit| &unit.dependencies);
    let is_needed =
        dependencies.filter_map(|dependency| dependency.folder.as_ref()).any(|folder| *folder == original.folder);
    let UnitSource::Folder(module) = &original.source else { return is_needed };
    let runs_it = |unit: &Unit| matches!(&unit.source, UnitSource::Folder(other) if other == module);
    is_needed || (disk::exists(module) && !others.iter().any(|copy| copy.folder == original.folder && runs_it(copy)))
}

fn units_of_stacks<'f>(listed: &'f [(&Path, &Path, File)], files: &Files<'f>) -> Vec<Unit> {
    let expand = |(path, repository, file): &'f (&Path, &Path, File)| {
        let expansion = stacks::expand(files, repository, UnitFile::new(file, path.to_path_buf()));
        let units: Vec<Unit> = expansion.units.iter().filter_map(|made| of_stack(files, repository, made)).collect();
        (path.to_path_buf(), units, expansion.nested)
    };
    let stacks: Vec<_> = listed.par_iter().filter(|(path, ..)| path.ends_with(STACK_FILE)).map(expand).collect();
    let nested: FxHashSet<PathBuf> =
        stacks.iter().flat_map(|(own, _, nested)| nested.iter().filter(move |path| *path != own).cloned()).collect();
    stacks.into_iter().filter(|(path, ..)| !nested.contains(path)).flat_map(|(_, units, _)| units).collect()
}

fn of_stack<'f>(files: &Files<'f>, repository: &Path, made: &StackUnit<'f>) -> Option<Unit> {
    let stack = Some((made.stack.file.source.path.clone(), made.position));
    if let Some((file, path)) = &made.original {
        let own = made.copy_of(file, "terragrunt.hcl");
        return Some(Unit { stack, ..resolve(files, repository, path.parent()?, &own, made.autoinclude()) });
    }
    // The unit's own file is elsewhere, so only what the stack adds to it is known.
    let (added, folder) = (made.autoinclude()?, made.stack.file.source.path.parent()?);
    let mut unit = resolve(files, repository, folder, &added, None);
    if added.body.all("terraform").all(|block| block.get("source").is_none()) {
        unit.source = UnitSource::Elsewhere(UNKNOWN.to_owned());
    }
    Some(Unit { stack, configs: Vec::new(), working_folder: made.working_folder.clone(), ..unit })
}

/// `folder` holds the unit's files, and `own` is its main one.
fn resolve<'f>(
    files: &Files<'f>,
    repository: &Path,
    folder: &Path,
    own: &UnitFile<'f>,
    autoinclude: Option<UnitFile<'f>>,
) -> Unit {
    let mut unit = Unit {
        id: 0,
        folder: folder.to_owned(),
        working_folder: own.folder.clone(),
        configs: vec![own.file.source.path.clone()],
        stack: None,
        variable_files: Vec::new(),
        read_files: Vec::new(),
        source: UnitSource::Elsewhere(UNKNOWN.to_owned()),
        dependencies: Vec::new(),
        other_inputs: Vec::new(),
        generated_code: Vec::new(),
        variable_texts: Vec::new(),
        flags: Vec::new(),
    };
    let mut evaluator = PathEvaluator::new(files, repository, &own.folder);
    let (merged, unmerged) = read_includes(&mut evaluator, own, &mut unit);
    let sees_all = unit.other_inputs.is_empty() && !own.file.is_unread;

    let path = folder.join("terragrunt.autoinclude.hcl");
    let beside = files.get(&path).map(|file| UnitFile { file, body: file.body(), path, ..own.clone() });
    unit.configs.extend(beside.iter().chain(merged.iter().rev()).map(|config| config.file.source.path.clone()));
    // What a stack adds wins over the unit's own settings, those over the included ones, and of these the later do.
    let configs: Vec<&UnitFile<'f>> =
        autoinclude.iter().chain(&beside).chain([own]).chain(merged.iter().rev()).collect();

    let mut sources = configs.iter().flat_map(|&config| {
        config.body.all("terraform").filter_map(move |block| Some((config, block.value_of("source")?)))
    });
    match sources.next() {
        Some((config, source)) => unit.source = source_of(&own.folder, evaluator.text(config, source)),
        None if sees_all => unit.source = UnitSource::Folder(folder.to_owned()),
        None => {}
    }
    for &config in &configs {
        unit.dependencies.extend(dependencies(&evaluator, config, None));
        for part in input_parts(config.file, config.body).into_iter().filter(|part| written_object(part).is_none()) {
            let names = names_in(&evaluator, config, part);
            unit.other_inputs.push(OtherInputs { location: config.file.location(part.span), names });
        }
        let mut collector = PassedTextFinder::new(&evaluator, &mut unit);
        collector.add_generated_files(config);
        collector.add_extra_arguments(config);
    }
    add_read_files(&evaluator, &configs, unmerged, &mut unit);
    unit
}

/// Returns the included files that are merged into the unit, and those that it only reads.
fn read_includes<'f>(
    evaluator: &mut PathEvaluator<'_, 'f>,
    own: &UnitFile<'f>,
    unit: &mut Unit,
) -> (Vec<UnitFile<'f>>, Vec<UnitFile<'f>>) {
    let (mut merged, mut unmerged) = (Vec::new(), Vec::new());
    for include in own.body.all("include") {
        let strategy = include.value_of("merge_strategy").map(|strategy| evaluator.text(own, strategy));
        let is_merged = strategy.as_deref() != Some("no_merge");
        let path = include.value_of("path").and_then(|path| evaluator.path(own, path));
        match path.and_then(|path| Some((evaluator.files.get(&path)?, path))) {
            Some((file, path)) if !file.is_unread => {
                let config = UnitFile { file, body: file.body(), path, ..own.clone() };
                evaluator.includes.push((include.label(0).unwrap_or_default(), config.clone()));
                if is_merged { merged.push(config) } else { unmerged.push(config) }
            }
            _ if is_merged => {
                let location = own.file.location(include.value.span);
                unit.generated_code.push(PassedText::Unknown(location.clone()));
                unit.other_inputs.push(OtherInputs { location, names: None });
                unit.dependencies.push(Dependency::unknown(None));
            }
            _ => {}
        }
    }
    (merged, unmerged)
}

/// Follows `read_terragrunt_config()` from file to file, as a unit can read the dependencies that those declare.
fn add_read_files<'f>(
    evaluator: &PathEvaluator<'_, 'f>,
    configs: &[&UnitFile<'f>],
    unmerged: Vec<UnitFile<'f>>,
    unit: &mut Unit,
) {
    let read_by = |config: &UnitFile<'f>| {
        let mut read = Vec::new();
        if config.text().contains(READ_CONFIG) {
            let expressions = config.body.descendants().filter_map(Node::expr);
            for call in expressions.filter(|expr| expr.args_of(READ_CONFIG).is_some()) {
                if let Some(TraversalResult::Config(other)) = evaluator.value(config, call) {
                    read.push(other);
                }
            }
        }
        read
    };
    let mut pending = unmerged;
    pending.extend(configs.iter().flat_map(|config| read_by(config)));
    while let Some(config) = pending.pop() {
        let path = &config.file.source.path;
        if !unit.read_files.contains(path) {
            unit.read_files.push(path.clone());
            unit.dependencies.extend(dependencies(evaluator, &config, Some(path)));
            pending.extend(read_by(&config));
        }
    }
    // The file whose dependency it reads may be one that was not found, and that may lead to any unit.
    let reads_dependency_elsewhere = configs.iter().any(|config| config.text().contains(".dependency"));
    if reads_dependency_elsewhere {
        unit.dependencies.push(Dependency::unknown(Some(PathBuf::new())));
    }
}

fn dependencies<'f>(
    evaluator: &PathEvaluator<'_, 'f>,
    config: &UnitFile<'f>,
    read_from: Option<&Path>,
) -> Vec<Dependency> {
    let mut dependencies = Vec::new();
    for block in config.body.all("dependency") {
        let Some((label, path)) = block.label(0).zip(block.value_of("config_path")) else { continue };
        let mut folder = evaluator.path(config, path);
        if let Some(file) = &mut folder
            && file.extension().is_some_and(|ending| ending == "hcl" || ending == "json")
        {
            file.pop();
        }
        dependencies.push(Dependency { label: label.to_owned(), folder, read_from: read_from.map(Path::to_owned) });
    }
    dependencies
}

fn source_of(folder: &Path, text: String) -> UnitSource {
    let path = text.strip_prefix("file://").unwrap_or(&text).replace('\\', "/");
    let first = path.split('/').next().unwrap_or_default();
    let names_host = first.contains(['.', ':']) && !matches!(first, "." | "..") && !Path::new(&path).is_absolute();
    match known_path(folder, &path) {
        Some(path) if !names_host && !text.contains('?') => UnitSource::Folder(path),
        _ => UnitSource::Elsewhere(text),
    }
}

/// The keys of an object that another file, or a local with other readers, holds.
fn names_in<'f>(evaluator: &PathEvaluator<'_, 'f>, config: &UnitFile<'f>, part: &'f Expr<'f>) -> Option<Vec<String>> {
    let entries = match evaluator.value(config, part)? {
        TraversalResult::Locals(config) => config.file.body().get("locals").map_or(&[][..], Item::items),
        TraversalResult::Expr(_, object) => written_object(object)?.items,
        TraversalResult::Config(_) => return None,
    };
    Some(entries.iter().map(|entry| entry.name().to_owned()).collect())
}
