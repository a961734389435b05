//! 0.11 merged a map from a `.tfvars` file into the variable's default. Now it replaces the default.

use rustc_hash::FxHashSet;

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::{File, Module};
use crate::rewrite::{self, Style};
use crate::syntax::{Item, Target};
use crate::text::Fix;

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("tfvars-maps", Stage::Normalize, check)
}

fn check(module: Module<'_>, findings: &mut Findings) {
    let mut maps: Vec<&Item<'_>> =
        module.tfvars().filter(|input| input.body().is_some() && input.labels.is_empty()).collect();
    maps.sort_by_key(|map| (map.name(), load_order(module, module.file_of(map))));
    for maps in maps.chunk_by(|a, b| a.name() == b.name()) {
        let Some(variable) = module.declaration(Target::Variable(maps[0].name())) else { continue };
        for (index, map) in maps.iter().enumerate() {
            let is_automatic = |other: &&&Item<'_>| {
                load_order(module, module.file_of(other)) != LoadOrder::ByFlag && other.span.file != map.span.file
            };
            let beneath = variable.all("default").chain(maps[..index].iter().filter(is_automatic).copied());
            let own = maps.iter().filter(|other| other.span.file == map.span.file).flat_map(|other| other.items());
            let mut keys: FxHashSet<&str> = own.map(Item::name).collect();
            let entries: Vec<&Item<'_>> = beneath.flat_map(Item::items).collect();
            let mut inherited: Vec<&Item<'_>> =
                entries.into_iter().rev().filter(|entry| keys.insert(entry.name())).collect();
            inherited.reverse();
            if !inherited.is_empty() {
                let message = format!("0.11 merged the map in {} with the ones before it", module.file_of(map).name());
                findings.fix(variable.header(), message, append(module, map, &inherited));
            }
        }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum LoadOrder {
    Main,
    /// `*.auto.tfvars`, by name.
    Automatic,
    /// With `-var-file`, so never together with another of its kind, as far as the code shows.
    ByFlag,
}

fn load_order(module: Module<'_>, file: &File) -> LoadOrder {
    match file.name().trim_end_matches(".json") {
        _ if file.source.path.parent() != Some(module.folder()) && !module.shares(file) => LoadOrder::ByFlag,
        "terraform.tfvars" => LoadOrder::Main,
        name if name.ends_with(".auto.tfvars") => LoadOrder::Automatic,
        _ => LoadOrder::ByFlag,
    }
}

fn append(module: Module<'_>, map: &Item<'_>, entries: &[&Item<'_>]) -> Fix {
    let file = module.file_of(map);
    let (style, indent) = (Style::of(file), Style::of(file).inner_indent(map));
    let line = |entry: &&Item<'_>| {
        let source = Style::of(module.file_of(entry));
        let text =
            source.reindented(entry.span, source.indent(entry.span), &indent).replace(source.newline, style.newline);
        format!("{indent}{text}{}", style.newline)
    };
    rewrite::append_lines(file, map, &entries.iter().map(line).collect::<String>())
}
