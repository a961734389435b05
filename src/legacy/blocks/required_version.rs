//! Lets Terraform 1.x read the module, and records that 0.11 no longer may.

use crate::codemod::{Codemod, Findings, Modernizes, Stage};
use crate::module::{Constraint, Dialect, File, Module, Version};
use crate::refactor;
use crate::text::Fix;

/// The first release that reads all that the upgrade writes. The state must still pass through it.
const UPGRADED: Version = Version(0, 12, 26);
const CURRENT: Version = Version(1, 0, 0);

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("required-version", Stage::Migrate, check).modernizing(Modernizes::Module)
}

fn check(module: Module<'_>, findings: &mut Findings) {
    let Some(first) = module.blocks().next() else { return };
    let written = || module.required_versions().filter(|argument| !module.file_of(argument).is_json);
    let constraints: Vec<_> =
        written().filter_map(|argument| Some((&argument.value, Constraint::parse(argument.value.word()?)?))).collect();
    let must_record = !module.requires_modern()
        && (module.dialect() == Dialect::Legacy
            || (module.dialect() == Dialect::Unknown && module.files().any(File::is_changed)));
    // A finding in a file that the run only reads would not be shown.
    let open_place = module.blocks().find(|block| module.file_of(block).is_editable()).unwrap_or(first).header();
    if must_record && module.cannot_record_upgrade() {
        findings.report(
            written().next().map_or(open_place, |argument| argument.span),
            "the upgrade cannot be recorded in `required_version`",
            set_by_hand(),
        );
        return;
    }
    if must_record && !module.is_whole() {
        let mut help =
            "Run `upgrade` on the module's whole folder, and on each module that shares a file with it.".to_owned();
        if let Some(file) = module
            .configuration()
            .find(|file| !file.is_editable() && !file.is_json && !crate::legacy::state::reads_alike_in_both(file))
        {
            help += &format!(" It must edit {}, which this run does not write.", file.source.name);
        }
        findings
            .report(
                open_place,
                "the upgrade is not recorded in `required_version`, as part of the module was not upgraded",
                help,
            )
            .about_module();
        return;
    }
    for (value, constraint) in &constraints {
        // `~> 0.12` and `< 1.0` shut out 1.x. A bound within 1.x is the module's own choice.
        if must_record || !constraint.reaches(CURRENT) {
            let lowest = if must_record || constraint.lowest < Version::MODERN { UPGRADED } else { constraint.lowest };
            findings.fix(
                if module.file_of(value).is_editable() { value.span } else { open_place },
                "this constraint must allow Terraform 1.x and exclude 0.11",
                Fix::replace(value, format!("\">= {lowest}\"")),
            );
        }
    }
    if must_record && constraints.is_empty() {
        let message = "the module needs a `required_version` that excludes 0.11";
        match (written().next(), refactor::add_setting(module, &format!("required_version = \">= {UPGRADED}\""))) {
            (None, Some((place, fix))) => findings.fix(place, message, fix).about_module(),
            (found, _) => findings.report(found.unwrap_or(first).header(), message, set_by_hand()),
        };
    }
}

fn set_by_hand() -> String {
    format!("Set `required_version = \">= {UPGRADED}\"` in a `terraform` block.")
}
