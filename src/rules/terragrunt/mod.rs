//! Rewrites what Terragrunt 1.0 has deprecated or removed.

mod names;
mod root_file;
mod run_settings;

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::{File, FileKind, Module};

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("terragrunt", Stage::Migrate, check).following_calls().reading_terragrunt()
}

fn check(module: Module<'_>, findings: &mut Findings) {
    for file in module.other_files().filter(|file| is_read_by_terragrunt(module, file)) {
        names::check(module, file, findings);
        run_settings::check(module, file, findings);
        // This fix overlaps any other in the file, so it is applied last, once the text is final.
        root_file::check(module, file, findings);
    }
}

/// Packer's and Nomad's files end in `.hcl` too.
fn is_read_by_terragrunt(module: Module<'_>, file: &File) -> bool {
    let project = module.project();
    file.kind == FileKind::Terragrunt
        || (file.kind == FileKind::OtherHcl
            && project.units_reading(file.id).chain(project.units_looking_into(file.id)).next().is_some())
}
