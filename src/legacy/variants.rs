//! What the codemods of `rules/` do in a module that may be written for 0.11.

use super::expressions::collection_types;
use super::state::UpgradeProgress;
use crate::codemod::{Codemod, Findings, Options, Rules};
use crate::module::{Dialect, Module};
use crate::rules::keys::key_pair_import;
use crate::rules::modern::collection_literals::{self, Literal};
use crate::rules::modern::required_providers::{self, ProvidersToDeclare};
use crate::rules::modern::unwrap_interpolation;
use crate::rules::repairs::file_interpolation::{self, RepairedForm};
use crate::rules::repairs::user_data::{self, Bytes, Lines};
use crate::rules::templatefile::{self, FirstMajor};
use crate::syntax::Expr;

/// One call of a codemod's rules, which a variant may pass on to the modern ones.
struct ModernCheck<'c> {
    module: Module<'c>,
    options: &'c Options,
    findings: &'c mut Findings,
    modern: &'c dyn Rules,
}

impl ModernCheck<'_> {
    fn run_modern_rules(self) {
        self.modern.check(self.module, self.options, self.findings);
    }
}

/// Has the codemod run its variant, if it has one, in every module that is not known to be modern.
pub(crate) fn with_variant(codemod: Codemod) -> Codemod {
    let variant: fn(ModernCheck<'_>) = match codemod.name.as_str() {
        "collection-literals" => |check| collection_literals::check(check.module, Literal::Bare, check.findings),
        "file-interpolation" => keep_quotes,
        "key-pair-import" => quote_ignored_key,
        "required-providers" => {
            |check| required_providers::check(check.module, ProvidersToDeclare::ForVersionsAndSources, check.findings)
        }
        "schema-check" => skip_until_upgraded,
        "templatefile" => convert_upgraded_templates,
        "unwrap-interpolation" => unwrap_unless_literal,
        "user-data" => write_old_script,
        "variable-types" => |check| collection_types::check(check.module, check.findings),
        _ => return codemod,
    };
    let modern = codemod.rules;
    let rules = move |module: Module<'_>, options: &Options, findings: &mut Findings| {
        if module.dialect() == Dialect::Modern {
            modern.check(module, options, findings);
        } else {
            variant(ModernCheck { module, options, findings, modern: &*modern });
        }
    };
    Codemod { rules: Box::new(rules), ..codemod }
}

fn keep_quotes(check: ModernCheck<'_>) {
    if check.module.dialect() == Dialect::Legacy {
        file_interpolation::check(check.module, check.options, RepairedForm::Quoted, check.findings);
    } else {
        check.run_modern_rules();
    }
}

/// Every Terraform reads a quoted name in `ignore_changes`.
fn quote_ignored_key(check: ModernCheck<'_>) {
    if check.module.takes_hcl2() {
        check.run_modern_rules();
    } else {
        key_pair_import::check(check.module, r#""public_key""#, check.findings);
    }
}

/// 0.11 did not tell blocks from arguments, so a schema says little about its code.
fn skip_until_upgraded(check: ModernCheck<'_>) {
    if !check.module.needs_hcl1() {
        check.run_modern_rules();
    }
}

/// Even a template that becomes a plain string must wait for the upgrade, as 0.11 reads its `$$` differently.
fn convert_upgraded_templates(check: ModernCheck<'_>) {
    if check.module.needs_hcl1() {
        for block in check.module.blocks() {
            if let Some(kind @ ("template_file" | "template_cloudinit_config")) = block.label(0) {
                let message = format!("this `{kind}` stays: its replacement needs Terraform 0.12");
                check.findings.report(block.header(), message, "Put `upgrade` in `--codemod` too.");
            }
        }
    } else if check.module.dialect() == Dialect::Legacy {
        templatefile::check(check.module, FirstMajor::Possible, check.findings);
    } else {
        check.run_modern_rules();
    }
}

/// Until the upgrade is recorded, a literal keeps the quotes that give it its meaning.
fn unwrap_unless_literal(check: ModernCheck<'_>) {
    let module = check.module;
    if module.upgrade() != UpgradeProgress::Pending {
        return check.run_modern_rules();
    }
    for template in module.sole_interpolations() {
        let Some(inner) = template.sole_interpolation() else { continue };
        if !(reads_differently_unquoted(inner) && module.is_structural(template)) {
            unwrap_interpolation::unwrap(module, template, check.findings);
        }
    }
}

/// Outside `${…}`, 0.11 read `true` as "1", `010` as 8, and strings and lists by other rules.
fn reads_differently_unquoted(inner: &Expr<'_>) -> bool {
    let core = unwrap_interpolation::innermost(inner);
    let is_plain_integer = core.text.parse::<i64>().is_ok_and(|number| number.to_string() == core.text);
    core.is_hcl1_form() && !is_plain_integer
}

/// 0.11 has no list inside an expression and no `filebase64`, and its `file` reads any bytes.
fn write_old_script(check: ModernCheck<'_>) {
    let is_legacy = check.module.dialect() == Dialect::Legacy;
    let lines = if check.module.takes_hcl2() {
        Lines::Joined
    } else if is_legacy {
        Lines::HeredocOrReported
    } else {
        Lines::HeredocOrJoined
    };
    let bytes = if is_legacy { Bytes::EncodedFile } else { Bytes::Filebase64 };
    user_data::check(check.module, lines, bytes, check.findings);
}
