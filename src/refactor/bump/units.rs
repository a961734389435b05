//! Moves Terragrunt units to a release of a remote module that renames inputs and outputs.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::call::VersionedCall;
use super::locals::Readers;
use crate::module::terragrunt::{Unit, UnitSource};
use crate::module::{File, Module};
use crate::refactor::rename::rename_reads;
use crate::refactor::{Change, Obstacle, Outcome, Package, Release};
use crate::rewrite;
use crate::syntax::Item;
use crate::text::{FileId, Fix, Span};

/// A release of a remote module, and what it changes.
pub(crate) struct NewRelease<'r> {
    pub package: &'r Package,
    pub release: &'r Release,
    pub inputs: Vec<NameChange<'r>>,
    pub outputs: Vec<NameChange<'r>>,
}

pub(crate) struct NameChange<'r> {
    pub old: &'r str,
    /// `None` where more than the name changes, which is left to a person.
    pub new: Option<&'r str>,
}

/// One result for each `terraform.source` of the package in a module's folder. It covers all the units that
/// take that source, with the files that they include and the units that depend on them.
pub(crate) fn bump_units(module: Module<'_>, new: &NewRelease<'_>) -> Vec<Outcome<Change>> {
    let mut bumped = Vec::new();
    for file in module.other_files() {
        let Some(call) = settings_with_source(file).and_then(|block| VersionedCall::of(module, block)) else {
            continue;
        };
        let takes_source =
            |unit: &&Unit| file_with_source(module, unit).is_some_and(|with_source| with_source.id == file.id);
        let (units, others): (Vec<&Unit>, Vec<&Unit>) = module
            .project()
            .units_reading(file.id)
            .filter(takes_source)
            .partition(|unit| package_of(unit).as_ref() == Some(new.package));
        if units.is_empty() {
            continue;
        }
        let span = call.source.span;
        let fix = match call.bump(
            module,
            new.release,
            &Readers::of(module, [call.block.span].into_iter().collect(), new.package),
        ) {
            Ok(bump) if bump.is_empty() => Ok(bump),
            Ok(_) if !others.is_empty() => Err(left(span, "this source also serves units of other modules")),
            Ok(bump) => follow(module, &units, new).map(|fix| bump.and(fix)).map_err(|why| left(span, &why)),
            Err(obstacle) => Err(obstacle),
        };
        bumped.push(fix.map(|fix| Change::new(span, format!("this source moves to {}", new.release), fix)));
    }
    bumped
}

/// Says why the units of a source keep their version.
pub(crate) fn left(source: Span, why: &str) -> Obstacle {
    let help = "Change the version, the `inputs` and what reads the outputs by hand, or add a `tfmod-ignore` comment.";
    Obstacle::new(source, format!("this keeps its version: {why}"), help)
}

pub(super) fn package_of(unit: &Unit) -> Option<Package> {
    let UnitSource::Elsewhere(source) = &unit.source else { return None };
    Package::of(source)
}

fn settings_with_source(file: &File) -> Option<&Item<'_>> {
    file.body().all("terraform").find(|block| block.get("source").is_some())
}

/// A unit's files come in the order in which their settings win.
pub(super) fn file_with_source<'a>(module: Module<'a>, unit: &Unit) -> Option<&'a File> {
    module.project().files_of(unit).find(|file| settings_with_source(file).is_some())
}

pub(super) fn follow(module: Module<'_>, units: &[&Unit], new: &NewRelease<'_>) -> Result<Fix, String> {
    let mut fix = rename_inputs(module, units, new)?;
    for NameChange { old, new } in &new.outputs {
        let readers = module.readers_of_unit_output(units, old);
        let shown = |&span: &Span| module.location(span);
        if let Some(place) = readers.disputed.first().map(shown).or(readers.unclear.first().cloned()) {
            return Err(format!("{place} may read the output `{old}`, in a way that cannot be followed"));
        }
        match (new, readers.reads.first()) {
            (Some(new), _) => fix.add(rename_reads(module, &readers, new)),
            (None, Some(read)) => return Err(format!("{} reads the output `{old}`, which changes", shown(read))),
            (None, None) => {}
        }
    }
    Ok(fix)
}

fn rename_inputs(module: Module<'_>, units: &[&Unit], release: &NewRelease<'_>) -> Result<Fix, String> {
    let project = module.project();
    let moving: FxHashSet<_> = units.iter().map(|unit| unit.id).collect();
    // Several units may include one file.
    let mut renamed: BTreeMap<Span, Fix> = BTreeMap::new();
    for unit in units {
        let inputs: Vec<&Item<'_>> = project.inputs_of(unit);
        for change in &release.inputs {
            check_input(module, unit, &inputs, change, &release.inputs)?;
            let Some(new) = change.new else { continue };
            for &input in inputs.iter().filter(|input| input.name() == change.old && !has_copy(module, input, new)) {
                if renamed.contains_key(&input.span) {
                    continue;
                }
                let file = module.file_of(input);
                let mut readers = project.units_reading(file.id).chain(project.units_made_by(input.span));
                let fix = match readers.find(|reader| !moving.contains(&reader.id)) {
                    None => rewrite::rename(&input.key(), new),
                    // Each of the package's units has its own version, and needs the old name until it moves.
                    Some(_) if package_of_all_readers(module, file) == Some(release.package) => {
                        rewrite::copy_under_name(file, input, new)
                    }
                    Some(_) => {
                        return Err(format!("{} sets `{}` for other units too", file.location(input.span), change.old));
                    }
                };
                renamed.insert(input.span, fix);
            }
        }
    }
    Ok(renamed.into_values().collect())
}

/// The package that every unit which reads the file runs, if they all run the same.
fn package_of_all_readers<'a>(module: Module<'a>, file: &File) -> Option<&'a Package> {
    struct SharedPackages(FxHashMap<FileId, Package>);

    let project = module.project();
    let SharedPackages(by_file) = project.remembered(|| {
        let mut by_file = FxHashMap::default();
        for file in project.files() {
            let mut packages = project.units_reading(file.id).map(package_of);
            if let Some(Some(first)) = packages.next()
                && packages.all(|other| other.as_ref() == Some(&first))
            {
                by_file.insert(file.id, first);
            }
        }
        SharedPackages(by_file)
    });
    by_file.get(&file.id)
}

/// The same value stands beside an input under the name `other`, as the move of another unit leaves it.
fn has_copy(module: Module<'_>, input: &Item<'_>, other: &str) -> bool {
    module.siblings(input).iter().any(|sibling| sibling.name() == other && sibling.value.text == input.value.text)
}

/// Says why a unit that sets `inputs` cannot follow one of the `changes`.
fn check_input(
    module: Module<'_>,
    unit: &Unit,
    inputs: &[&Item<'_>],
    change: &NameChange<'_>,
    changes: &[NameChange<'_>],
) -> Result<(), String> {
    let (old, place) = (change.old, |input: &Item<'_>| module.location(input));
    let named = |name| inputs.iter().copied().filter(move |input| input.name() == name);
    let own_code = module.project().module_in(&unit.folder).into_iter().flat_map(Module::configuration);
    let mut unclear = module.unclear_inputs_of(unit, old).into_iter().map(|(_, place)| place);
    if let Some(place) = unclear.next() {
        return Err(format!("{place} may set `{old}`, in a way that cannot be followed"));
    }
    let mut reads = own_code.flat_map(|file| file.find_words(file.span(), &[format!("var.{old}")]));
    if let Some(place) = reads.next().or_else(|| named(old).next().and(module.reads_of_input(old).pop())) {
        return Err(format!("{place} may read the input `{old}`"));
    }
    let Some(new) = change.new else {
        return named(old).next().map_or(Ok(()), |input| Err(format!("{} sets `{old}`, which changes", place(input))));
    };
    // A value under the new name has had no effect so far, unless that name is an old one too.
    let is_old_name = changes.iter().any(|other| other.old == new);
    let idle = named(new).find(|input| !is_old_name && !has_copy(module, input, old));
    let mut rivals =
        changes.iter().filter(|other| other.new == change.new && other.old != old).flat_map(|other| named(other.old));
    match idle.or_else(|| named(old).next().and(rivals.next())) {
        Some(input) => Err(format!("{} would set `{new}` in place of `{old}`", place(input))),
        None => Ok(()),
    }
}
