//! Runs codemods on one module, and decides which of their fixes may be applied.

use std::collections::BTreeSet;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::shields::Shields;
use super::{Diagnostic, Halt, Level, Location};
use crate::codemod::{Attention, Caution, Duty, Finding, Findings, Step};
use crate::module::{Access, Dialect, Module};
use crate::syntax::Node;
use crate::text::{Coverage, FileId, Fix, Span};

/// A range, in the text as it was read, whose 0.11 meaning this run does not secure.
pub(super) type Doubt = (FileId, Range<usize>);

pub(super) struct Triaged {
    pub span: Span,
    /// As it reads once the fix, if there is one, is applied.
    pub diagnostic: Diagnostic,
    pub fix: Option<Fix>,
    pub raises_doubt: bool,
    /// It only holds back other fixes.
    pub is_silent: bool,
}

pub(super) struct Triage<'a> {
    module: Module<'a>,
    doubts: &'a [Doubt],
    doubted_text: Coverage<(FileId, usize)>,
    shields: Shields<'a>,
    pub findings: Vec<Triaged>,
    pub halts: Vec<Halt>,
}

impl<'a> Triage<'a> {
    pub fn new(module: Module<'a>, doubts: &'a [Doubt]) -> Self {
        let doubted_text = doubts.iter().map(|(file, range)| (*file, range.start)..(*file, range.end)).collect();
        Self { module, doubts, doubted_text, shields: Shields::new(module), findings: Vec::new(), halts: Vec::new() }
    }

    pub fn check(&mut self, step: &Step<'_>) {
        let (module, codemod) = (self.module, step.codemod);
        if step.codemod.stage.keeps_values() && module.dialect() == Dialect::Modern {
            return;
        }
        let mut findings = Findings::default();
        match catch_unwind(AssertUnwindSafe(|| codemod.rules.check(module, &step.options, &mut findings))) {
            Ok(()) => findings.into_vec().into_iter().for_each(|finding| self.judge(step, finding)),
            Err(panic) => {
                let cause =
                    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
                let problem = format!("`{}` crashed ({})", codemod.name, cause.unwrap_or("no cause given"));
                self.halts.push(super::guards::halt(module, &problem));
            }
        }
    }

    fn judge(&mut self, step: &Step<'_>, finding: Finding) {
        let file = self.module.file_of(finding.span);
        // JSON is read for what it declares, so only a finding about the whole file stands.
        let is_unwanted = file.access == Access::ReadOnly || (file.is_json && finding.span != file.span());
        if is_unwanted || finding.fix.as_ref().is_some_and(Fix::is_empty) {
            return;
        }
        let Some(finding) = self.shields.let_through(step, finding) else { return };
        let Finding { span, message, mut help, mut fix, attention, is_certain, .. } = finding;
        let file = self.module.file_of(span);
        if self.must_wait(step, span, fix.as_ref()) {
            return;
        }
        let needs_dialect =
            (step.codemod.stage.keeps_values() && !is_certain) || (file.has_two_shapes && fix.is_some());
        let in_doubt = needs_dialect && self.module.dialect() == Dialect::Unknown;
        let obstacle = if in_doubt {
            Some("The module could be in either dialect. Say which with `--from 0.11` or `--from 1.0`.".to_owned())
        } else if step.duty != Duty::Chosen {
            Some(format!("Add `{}` to `--codemod`, or use `upgrade`, so that this keeps its value.", step.codemod.name))
        } else {
            fix.iter().flat_map(|fix| &fix.edits).find_map(|edit| self.obstacle(step, edit.span))
        };
        let level = match (attention, fix.is_some()) {
            _ if obstacle.is_some() => Level::Manual,
            (Attention::None, _) => Level::Fixed,
            (Attention::Warning, true) => Level::FixedWithWarning,
            (Attention::Warning, false) => Level::Warning,
            (_, true) => Level::FixedWithStep,
            (_, false) => Level::Manual,
        };
        // An upgrade that is under way must be recorded, or the next would respell its strings again.
        let raises_doubt =
            in_doubt || (step.codemod.stage.keeps_values() && obstacle.is_some() && !self.module.is_upgrading());
        if let Some(obstacle) = obstacle {
            (fix, help) = (None, Some(obstacle.into()));
        }
        let diagnostic = Diagnostic {
            level,
            codemod: Some(step.codemod.name.clone()),
            message,
            help,
            location: Some(Location::of(file, span.range())),
            fixed_in: None,
        };
        match attention {
            Attention::Blocks => self.halts.push(Halt { module: self.module.id, diagnostic }),
            _ => self.findings.push(Triaged {
                span,
                diagnostic,
                fix,
                raises_doubt,
                is_silent: step.duty == Duty::Reserves,
            }),
        }
    }

    /// A rewritten argument may no longer be read as 0.11's, which would hide a doubt in it from the next run.
    pub fn withhold_beside_doubts(&mut self) {
        let help =
            "This waits, as more in the same value differs between the dialects. Run all of `upgrade`, with `--from`.";
        let module = self.module;
        let raised = self.findings.iter().filter(|it| it.raises_doubt);
        let raised = raised.map(|it| (it.span.file, module.file_of(it.span).original_range(it.span.range()).start));
        let doubts: BTreeSet<_> = raised.chain(self.doubts.iter().map(|(file, range)| (*file, range.start))).collect();
        for finding in self.findings.iter_mut().filter(|it| it.fix.is_some() && !doubts.is_empty()) {
            let Some(argument) = module.owner(finding.span) else { continue };
            let (file, range) = (argument.span.file, module.file_of(argument).original_range(argument.span.range()));
            if doubts.range((file, range.start)..(file, range.end)).next().is_some() {
                (finding.fix, finding.raises_doubt, finding.diagnostic.level) = (None, true, Level::Manual);
                finding.diagnostic.help = Some(help.into());
            }
        }
    }

    /// The doubt itself is reported, so what waits for it is not.
    fn must_wait(&self, step: &Step<'_>, span: Span, fix: Option<&Fix>) -> bool {
        let is_doubted = |span: Span| {
            let Range { start, end } = self.module.file_of(span).original_range(span.range());
            self.doubted_text.overlaps((span.file, start)..(span.file, end))
        };
        match step.codemod.caution {
            _ if self.doubts.is_empty() => false,
            Caution::None => false,
            Caution::Moved => fix.iter().flat_map(|fix| &fix.edits).any(|edit| is_doubted(edit.span)),
            Caution::Expression => {
                // One modern part makes a whole string modern.
                let string = self.module.path_to(span).filter_map(Node::expr).find(|it| it.as_template().is_some());
                is_doubted(string.map_or(span, |it| it.span))
            }
            Caution::Module => true,
        }
    }

    /// Why a place cannot be edited.
    fn obstacle(&mut self, step: &Step<'_>, span: Span) -> Option<String> {
        let file = self.module.file_of(span);
        let reason = match file.access {
            _ if file.is_json => "is JSON",
            Access::Editable if self.shields.cover(step, span) => "has a `tfmod-ignore` comment there",
            Access::Editable => return self.shields.misspelling(step, span),
            Access::ReadOnly => "this run does not write: it is ignored, excluded or not among the paths given",
            Access::Outside => "is outside the repository",
            Access::Frozen => "belongs to a module that is left alone",
        };
        Some(format!("Nothing was changed, as the fix must edit {}, which {reason}.", file.source.name))
    }
}
