//! Works out the Terragrunt units among the listed folders, and checks what they name against the disk.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::folder::FolderFile;
use super::load::read_file;
use super::tree::FolderTree;
use crate::codemod::Reads;
use crate::module::terragrunt::{self, PassedText, Unit, UnitSource};
use crate::module::{
    CallTarget, File, FileKind, LooseUse, PossibleCall, SourcePattern, UNKNOWN, outputs_and_addresses_in, whole_text,
};
use crate::syntax::{Body, Expr, Node};
use crate::text::{FileId, Location, Span};

#[derive(Default)]
pub(super) struct Units {
    pub all: Vec<PlacedUnit>,
    /// The calls in code that Terragrunt or another generator writes, and the files that do not parse.
    pub loose_uses: Vec<LooseUse>,
}

/// A unit, with the positions of the folders that must be in its project.
pub(super) struct PlacedUnit {
    pub unit: Unit,
    pub own: usize,
    /// Those that hold the files which it includes, reads or passes on.
    pub read: Vec<usize>,
    /// That of its module, and those of the units that it depends on.
    pub used: Vec<usize>,
}

/// The folders of the units' modules are left to [`Units::add_modules`], which may have to list more.
pub(super) fn find(tree: &FolderTree, reads: Reads, base: &Path) -> Units {
    let all_files = tree
        .folders
        .iter()
        .enumerate()
        .flat_map(|(position, folder)| folder.files.iter().map(move |file| (position, file)));
    let is_hcl = |(_, file): &(usize, &FolderFile)| matches!(file.kind, FileKind::Terragrunt | FileKind::OtherHcl);
    let listed: Vec<(usize, &FolderFile)> = all_files.clone().filter(is_hcl).collect();
    if listed.is_empty() {
        return Units::default();
    }
    let parse = |&(position, file): &(usize, _)| {
        let file: &FolderFile = file;
        (
            file.path.as_path(),
            &*tree.folders[position].repository,
            read_file(FileId::default(), file, file.access, base).0,
        )
    };
    let parsed: Vec<(&Path, &Path, File)> = listed.par_iter().map(parse).collect();
    let mut loose_uses = Vec::new();
    if reads.calls {
        loose_uses.par_extend(parsed.par_iter().flat_map_iter(|(.., file)| loose_uses_in(file)));
    }
    let mut units = terragrunt::units(&parsed);

    // All these paths are in their normal form, and text is many times quicker to hash than a path.
    let holders: FxHashMap<&OsStr, usize> =
        all_files.map(|(position, file)| (file.real_path().as_os_str(), position)).collect();
    let own_folder = |unit: &Unit| {
        let main_file = unit.configs.first().or(unit.stack.as_ref().map(|(path, _)| path));
        tree.places.get(&unit.folder).or_else(|| holders.get(main_file?.as_os_str())).copied()
    };
    units.retain(|unit| own_folder(unit).is_some());
    let mut by_working_folder: FxHashMap<PathBuf, Vec<usize>> = FxHashMap::default();
    for unit in &units {
        by_working_folder.entry(unit.working_folder.clone()).or_default().extend(own_folder(unit));
    }

    let mut all = Vec::new();
    for mut unit in units {
        let Some(own) = own_folder(&unit) else { continue };
        if let Some((.., neighbour)) = parsed.first() {
            let repository = &tree.folders[own].repository;
            for path in &mut unit.variable_files {
                *path = dunce::canonicalize(&path).unwrap_or_else(|_| path.clone());
                // It has an unusual name, or is in an ignored folder.
                if !holders.contains_key(path.as_os_str()) {
                    unit.variable_texts.extend(whole_text(path, repository, &neighbour.source).map(PassedText::Piece));
                }
            }
        }
        let paths = unit.configs.iter().chain(&unit.read_files).chain(&unit.variable_files);
        let paths = paths.chain(unit.stack.iter().map(|(path, _)| path));
        let read = paths.filter_map(|path| holders.get(path.as_os_str()).copied()).collect();
        let used = folders_of_dependencies(&mut unit, &by_working_folder);
        all.push(PlacedUnit { unit, own, read, used });
    }
    Units { all, loose_uses }
}

impl Units {
    pub fn add_modules(&mut self, tree: &mut FolderTree, reads: Reads) {
        if reads.calls {
            for placed in &mut self.all {
                add_module(placed, tree);
            }
        }
    }
}

fn folders_of_dependencies(unit: &mut Unit, by_working_folder: &FxHashMap<PathBuf, Vec<usize>>) -> Vec<usize> {
    let mut folders = Vec::new();
    for folder in unit.dependencies.iter_mut().filter_map(|dependency| dependency.folder.as_mut()) {
        if !by_working_folder.contains_key(folder)
            && let Ok(real) = dunce::canonicalize(&folder)
        {
            *folder = real;
        }
        match by_working_folder.get(folder) {
            Some(positions) => folders.extend(positions),
            None if folder.join("terragrunt.stack.hcl").is_file() => {
                let in_stack = by_working_folder.iter().filter(|(other, _)| other.starts_with(&folder));
                folders.extend(in_stack.flat_map(|(_, positions)| positions));
            }
            None => {}
        }
    }
    folders
}

fn add_module(placed: &mut PlacedUnit, tree: &mut FolderTree) {
    let UnitSource::Folder(folder) = &mut placed.unit.source else { return };
    if let Some(&module) = tree.places.get(folder) {
        return placed.used.push(module);
    }
    match dunce::canonicalize(&folder) {
        Ok(real) => {
            placed.used.extend(tree.place_of(&real, placed.own));
            *folder = real;
        }
        // A stack elsewhere may copy the unit to a folder from which the path does lead somewhere.
        Err(_) => placed.unit.source = UnitSource::Elsewhere(folder.to_string_lossy().replace('\\', "/")),
    }
}

fn loose_uses_in(file: &File) -> Vec<LooseUse> {
    let mut uses = Vec::new();
    for (kind, range) in outputs_and_addresses_in(&file.source.text) {
        uses.push(LooseUse::Mention(kind, Location { source: file.source.clone(), range }));
    }
    if file.is_unread {
        uses.push(LooseUse::UnreadCaller(Location { source: file.source.clone(), range: 0..file.source.text.len() }));
    } else if file.text().contains("module") {
        file.each_generated(|code| add_generated_calls(file, code.body, |span| code.place_of(span), &mut uses));
        // Terramate's `generate_hcl` holds its code as blocks.
        for content in file.body().all("generate_hcl").flat_map(|block| block.all("content")) {
            if let Some(body) = content.body() {
                add_generated_calls(file, body, |span| span, &mut uses);
            }
        }
    }
    uses
}

/// Generated code lands in many folders, so its relative paths start from none that is known.
fn add_generated_calls<'a>(file: &File, code: &'a Body<'a>, place_of: impl Fn(Span) -> Span, uses: &mut Vec<LooseUse>) {
    for call in code.descendants().filter_map(Node::item).filter(|item| item.name() == "module") {
        let Some((label, source)) = call.label(0).zip(call.value_of("source")) else { continue };
        let text = with_unknown_parts(source);
        if !text.starts_with(['.', '/'])
            && !text.starts_with(UNKNOWN)
            && text.matches("//").count() <= text.matches("://").count()
        {
            continue;
        }
        let names: FxHashSet<&str> = call.items().iter().map(|argument| argument.name()).collect();
        let call = PossibleCall {
            location: file.location(place_of(call.span)),
            label: label.to_owned(),
            arguments: Some(names.into_iter().map(str::to_owned).collect()),
        };
        uses.push(LooseUse::Call(CallTarget::Pattern(SourcePattern::by_last_name(&text)), call));
    }
}

fn with_unknown_parts(source: &Expr<'_>) -> String {
    let Some(template) = source.as_template() else { return UNKNOWN.to_owned() };
    template.literals().map(|literal| source.slice(literal)).collect::<Vec<_>>().join(UNKNOWN)
}
