//! The manual steps for uses that an operation can see, and cannot rewrite.

use super::remark::Remark;
use crate::module::Module;
use crate::semantic::Uses;
use crate::syntax::{Item, Target};
use crate::text::{Location, Span};

/// Thousands of changed objects may go into one list that has thousands of readers.
const MAX_READS_PER_OBJECT: usize = 20;

/// The reads of `name` that may or may not be of a changed object.
pub(crate) fn unfollowed<'a>(module: Module<'a>, uses: &Uses<'a>, name: &str) -> Vec<Remark> {
    let reads = module.possible_reads(uses, name, MAX_READS_PER_OBJECT);
    let help = match reads.len() >= MAX_READS_PER_OBJECT {
        true => "If it does, change it by hand. There may be more such reads than are listed.",
        false => "If it does, change it by hand.",
    };
    let mut remarks = Vec::new();
    for read in reads {
        let file = &module.file_of(read).source.name;
        remarks.push(Remark::new(read, format!("`{}` in {file} may read the old `{name}`", read.text), help));
    }
    remarks
}

/// The uses of a target in code that is added to its module from elsewhere.
pub(super) fn generated_uses(module: Module<'_>, target: Target<'_>, at: Span) -> Option<Remark> {
    other_uses(target, module.generated_uses(target), at)
}

pub(super) fn other_uses(target: Target<'_>, uses: Vec<Location>, at: Span) -> Option<Remark> {
    if uses.is_empty() {
        return None;
    }
    let uses = Location::list(uses);
    let message =
        format!("text that tfmod does not rewrite, such as a script or generated code, may use `{target}` at {uses}");
    Some(Remark::new(at, message, "Where it does, change it by hand."))
}

/// The reads of a changed attribute in code that Terragrunt adds to the module.
pub(crate) fn added_reads(module: Module<'_>, block: &Item<'_>, path: &[String]) -> Option<Remark> {
    let (target, first, last) = (block.target()?, path.first()?, path.last()?);
    let mut reads = module.added_reads(target, first);
    // Code that cannot be read would be named for every attribute of every block.
    reads.retain(|read| {
        let line = read.source.text[read.range.end..].lines().next().unwrap_or_default();
        read.written_text() == target.to_string() && line.contains(last.as_str())
    });
    if reads.is_empty() {
        return None;
    }
    let message = format!("`{}` is read at {}, which Terragrunt adds", path.join("."), Location::list(reads));
    Some(Remark::new(block.header(), message, "Change it by hand."))
}

/// An override that Terragrunt adds to the module, and that may set the same argument.
pub(super) fn added_override(module: Module<'_>, block: &Item<'_>, argument: &str) -> Option<Remark> {
    if !module.file_of(block).kind.is_configuration() {
        return None;
    }
    let target = if block.name() == "locals" { Target::Local(argument) } else { block.target()? };
    let places: Vec<Location> =
        module.added_declarations(target).iter().flat_map(|declaration| declaration.find_word(argument)).collect();
    if places.is_empty() {
        return None;
    }
    let message = format!("Terragrunt adds an override of `{argument}` from {}, which wins", Location::list(places));
    Some(Remark::new(block.header(), message, "Set it there too."))
}
