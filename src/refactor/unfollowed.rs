//! The manual steps for uses that an operation can see, and cannot rewrite.

use super::remark::Remark;
use crate::module::Module;
use crate::semantic::Uses;
use crate::syntax::Target;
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
