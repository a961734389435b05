//! Has all that reads an output follow its new name.

use crate::module::Module;
use crate::refactor::{Change, Obstacle, Outcome};
use crate::rewrite;
use crate::semantic::OutputReaders;
use crate::text::{Fix, Location};

pub(super) fn follow(module: Module<'_>, old: &str, new: &str, change: &mut Change) -> Outcome {
    let readers = module.readers_of_output(old);
    if let Some(&read) = readers.disputed.first() {
        let location = module.location(read);
        let message = format!(
            "`output.{old}` is not renamed: {location} is in a shared file, and also reads another module's `{old}`"
        );
        return Err(Obstacle::new(
            change.span,
            message,
            "Give each user its own copy of that line, and run this again.",
        ));
    }
    change.fix.add(rename_reads(module, &readers, new));
    if !readers.unclear.is_empty() {
        let message = format!("these may read the old `{old}`: {}", Location::list(readers.unclear));
        change.add_step(change.span, message, "Where one does, change it by hand.");
    }
    change.add_note("Callers in other repositories and readers of the state must follow.");
    Ok(())
}

/// Has all that surely read an output, or stand in for it, use its new name.
pub(crate) fn rename_reads(module: Module<'_>, readers: &OutputReaders<'_>, new: &str) -> Fix {
    let mut fix = Fix::default();
    for &read in &readers.reads {
        let is_index = module.text(read).starts_with('[');
        fix.add(Fix::replace(read, if is_index { format!("[{}]", rewrite::quote(new)) } else { format!(".{new}") }));
    }
    for key in &readers.keys {
        fix.add(rewrite::rename(key, new));
    }
    fix
}
