//! Reports the blocks that Terragrunt generates into a module, where a provider upgrade would change their meaning.
//!
//! Generated code is not rewritten. What the new provider refuses is found by `generated-providers`, in every run.
//! A changed default or attribute gives no error, and only the rules know of it.

use crate::codemod::{Findings, Reminder};
use crate::declarative::actions::editor::{DraftPath, Editor};
use crate::declarative::definition::CodemodFile;
use crate::declarative::rule::{BlockKind, Rule};
use crate::declarative::select::conditions::{Applies, judge};
use crate::declarative::select::selected::Phase;
use crate::module::Module;
use crate::module::terragrunt::Generated;
use crate::rewrite::Draft;
use crate::syntax::{Item, Reference};

const HELP: &str = "Generated code is not rewritten. Change it by hand, or move it into the module and start again.";

pub(crate) fn check(module: Module<'_>, definition: &CodemodFile, findings: &mut Findings) {
    for requirement in definition.requirements.iter().filter(|requirement| requirement.is_upgrade) {
        let provider = requirement.provider.as_str();
        let type_prefix = format!("{provider}_");
        for text in module.generated_code() {
            module.read_generated(text, &type_prefix, |code| {
                for block in code.body.items.iter().filter(|block| block.provider_name() == Some(provider)) {
                    check_block(module, code, block, definition, findings);
                }
            });
        }
    }
}

fn check_block(
    module: Module<'_>,
    code: &Generated<'_>,
    block: &Item<'_>,
    definition: &CodemodFile,
    findings: &mut Findings,
) {
    let (Some(kind), Some(provider), Some(target)) =
        (BlockKind::of(block.name()), block.provider_name(), block.target())
    else {
        return;
    };
    for rule in definition.rules.selecting(kind, [block.label(0), block.label(1)]) {
        let Some(version) = rule.provider_below else { continue };
        let is_too_old = rule.provider_since.is_some_and(|since| module.ran_below(provider, since) == Some(true));
        if is_too_old || module.ran_below(provider, version) == Some(false) {
            continue;
        }
        let Some(what) = what_changes(module, code, block, rule) else { continue };
        let finding =
            findings.report(code.place_of(block.header()), format!("for the generated `{target}`, {what}"), HELP);
        finding.may_replace();
        if module.will_pass_for(provider, version) {
            finding.reminder = Reminder::AtBlock;
        }
    }
}

/// Tries a rule on a copy of the block. `None` where it would do nothing.
fn what_changes(module: Module<'_>, code: &Generated<'_>, block: &Item<'_>, rule: &Rule) -> Option<String> {
    let (place, target) = (code.place_of(block.span), block.target()?);
    let text = format!("{} {}", block.name(), block.value.text);
    let Ok(draft) = Draft::with_text_at(module.file_of(place), place, &text) else {
        return Some("tfmod cannot tell what changes".to_owned());
    };
    let mut editor = Editor { phase: Phase::Upgrade, ..Editor::new(module, draft) };
    let (copy, schema) = (editor.draft.item(&[]).ok()?, module.schemas_of(block).next());
    if matches!(judge(module, &rule.scope.conditions, &[copy], Phase::Afterwards, || schema), Applies::No) {
        return None;
    }
    if let Err(obstacle) = editor.run(&rule.scope, &DraftPath { path: Vec::new(), schema }) {
        return Some(obstacle.message);
    }
    if let Some((_, change)) = editor.changes.into_iter().next() {
        return Some(rule.message.clone().unwrap_or(change));
    }
    if let Some(report) = editor.reports.into_iter().next() {
        return Some(report.message);
    }
    let is_read = |name: &&String| {
        let is_read_here = |read: &Reference<'_>| read.attribute().and_then(|step| step.key()) == Some(name);
        let added = module.added_reads(target, name);
        module.references_to(target).iter().any(is_read_here)
            || added.iter().any(|read| read.written_text() == target.to_string())
    };
    let name = rule.attributes.iter().filter_map(|change| change.path.first()).find(is_read)?;
    Some(format!("the attribute `{name}` has changed, and is read"))
}
