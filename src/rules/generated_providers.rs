//! Reports what does not fit an upgraded provider, in the code that presets do not rewrite: Terragrunt's `generate`
//! blocks, and the `provider` blocks of tests.

use crate::codemod::{Codemod, Findings, Reminder, Stage};
use crate::module::terragrunt::Generated;
use crate::module::{Constraint, File, FileKind, Module, provider_at};
use crate::refactor::schema_check::{Extent, Fit, compare};
use crate::schema::{self, Subject};
use crate::syntax::Item;
use crate::text::Span;

const IN_GENERATED_CODE: &str =
    "Generated code is not rewritten. Change it by hand, as the provider's upgrade guide says.";
const IN_TEST: &str =
    "The settings in a test are not rewritten. Change them by hand, as the provider's upgrade guide says.";

pub(super) fn codemod() -> Codemod {
    Codemod::builtin("generated-providers", Stage::Audit, check).reading_terragrunt().following_calls()
}

fn check(module: Module<'_>, findings: &mut Findings) {
    for file in module.other_files() {
        file.each_generated(|code| {
            check_constraints(module, code, findings);
            for (span, message) in misfits(module, code.body.items) {
                findings.report(code.place_of(span), message, IN_GENERATED_CODE);
            }
        });
        if file.kind == FileKind::Test {
            for (span, message) in misfits(module, file.body().items) {
                findings.report(span, message, IN_TEST);
            }
        }
    }
}

fn check_constraints(module: Module<'_>, code: &Generated<'_>, findings: &mut Findings) {
    for (source, version) in code.provider_constraints() {
        let Some((provider, &new)) = module.new_providers().get_key_value(provider_at(source)) else { continue };
        let (at, help) = (code.place_of(version.span), format!("Require {provider} {new} or later here"));
        match version.word().and_then(Constraint::parse) {
            Some(allowed) if allowed.lowest >= new => {}
            Some(_) => {
                let help = format!("{help}, once the modules that get it are ready for that.");
                findings.report(at, format!("this generated constraint on {provider} is not raised"), help);
            }
            None => {
                let message = format!("this generated constraint on {provider} is computed");
                let project = module.project();
                let mut served = project.units_reading(at.file).filter_map(|unit| project.module_of(unit));
                // Rewritten code fails on the old provider.
                if served.any(|served| served.configuration().any(File::is_changed)) {
                    findings.report(at, message, help + ".").reminder = Reminder::AtBlock;
                } else if !module.file_of(at).text().contains(&message) {
                    findings.warn(at, message, help + ".");
                }
            }
        }
    }
}

/// Each place in the blocks that the new provider refuses, with a message.
fn misfits<'a>(module: Module<'_>, blocks: &'a [Item<'a>]) -> Vec<(Span, String)> {
    let mut misfits = Vec::new();
    for block in blocks {
        let (Some(subject), Some(provider), Some(label)) = (block.subject(), block.provider_name(), block.label(0))
        else {
            continue;
        };
        let Some(new) = module.new_providers().get(provider) else { continue };
        let kind = if subject == Subject::Provider { provider } else { label };
        let schema_in = |major| schema::release(provider, major)?.block(subject, kind);
        let Some(schema) = schema_in(new.0) else {
            if schema::release(provider, new.0).is_some() && (0..new.0).any(|major| schema_in(major).is_some()) {
                misfits.push((block.header(), format!("{provider} {} has no `{kind}`", new.0)));
            }
            continue;
        };
        compare(block, &[schema], &[], Extent::Part, |compared| {
            // A name that no older release had may be newer than the embedded schema.
            let path = || compared.parents.iter().copied().chain([compared.name]);
            let was_known = || (0..new.0).filter_map(schema_in).any(|old| old.member_at(path()).is_some());
            let problem = match compared.fit {
                Fit::Unknown if was_known() => "is gone",
                Fit::ReadOnly => "can no longer be set",
                Fit::NotABlock => "is an argument, and no longer a block",
                Fit::MustBeABlock => "is a block",
                _ => return,
            };
            misfits.push((compared.item.header(), format!("in {provider} {}, `{}` {problem}", new.0, compared.name)));
        });
    }
    misfits
}
