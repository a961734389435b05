//! Runs codemods on one module, and finds what stands in the way of each of their fixes.

use std::any::Any;
use std::borrow::Cow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::prelude::*;

use super::ignored::{Ignored, IgnoredCode};
use super::outcome::{Diagnostic, LeftAlone, Level, Location};
use crate::codemod::{Attention, Author, Finding, Findings, Flag, Reminder, Risk, SelectedCodemod, Stage};
use crate::module::{Access, Module};
use crate::text::{Fix, Span};

/// In a module with more text than this, the codemods of a pass are worth a thread each.
const LARGE_MODULE_BYTES: usize = 1 << 20;

/// A finding on its way to being fixed or reported.
pub(crate) struct Proposal<'s> {
    pub selected: &'s SelectedCodemod<'s>,
    pub span: Span,
    /// Where `span` is in the text as it was read.
    pub location: Location,
    pub fix: Option<Fix>,
    /// Why the fix is not applied. It takes the place of the finding's help.
    pub obstacle: Option<Cow<'static, str>>,
    /// An ignore comment covers it, so it is dropped unless the policy has something to say about that.
    pub is_ignored: bool,
    /// The fix is right whichever Terraform the module was written for.
    pub is_right_in_any_version: bool,
    pub cure: Option<Flag>,
    pub(super) suits_linked_modules: bool,
    pub(super) attention: Attention,
    message: Cow<'static, str>,
    help: Option<Cow<'static, str>>,
    author: Author,
    risk: Risk,
    reminder: Reminder,
}

/// What the codemods find in a module. A codemod that crashes stops the module.
pub(super) fn check<'s>(
    module: Module<'_>,
    codemods: &[&'s SelectedCodemod<'s>],
) -> Result<Vec<Proposal<'s>>, Box<LeftAlone>> {
    let run = |selected: &&'s SelectedCodemod<'s>| {
        let mut findings = Findings::default();
        let check = || selected.codemod.rules.check(module, &selected.options, &mut findings);
        match catch_unwind(AssertUnwindSafe(check)) {
            Ok(()) => Ok(findings.into_vec()),
            Err(panic) => {
                let problem = format!("`{}` crashed ({})", selected.codemod.name, panic_cause(&*panic));
                Err(Box::new(LeftAlone::by_fault(module, &problem)))
            }
        }
    };
    let results: Vec<_> = match codemods {
        [only] => match run(only)? {
            findings if findings.is_empty() => return Ok(Vec::new()),
            findings => vec![Ok(findings)],
        },
        _ if module.size() > LARGE_MODULE_BYTES => codemods.par_iter().map(run).collect(),
        _ => codemods.iter().map(run).collect(),
    };

    let mut ignored = IgnoredCode::new(module);
    let mut proposals = Vec::with_capacity(results.iter().flatten().map(Vec::len).sum());
    for (selected, findings) in codemods.iter().zip(results) {
        proposals.extend(findings?.into_iter().filter_map(|finding| propose(module, selected, finding, &mut ignored)));
    }
    Ok(proposals)
}

pub(crate) fn panic_cause(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause given")
}

fn propose<'a, 's>(
    module: Module<'a>,
    selected: &'s SelectedCodemod<'s>,
    mut finding: Finding,
    ignored: &mut IgnoredCode<'a>,
) -> Option<Proposal<'s>> {
    let file = module.file_of(finding.span);
    if file.access == Access::ReadOnly {
        return None;
    }
    // JSON is read for what it declares, and has none of the old spellings that the earlier stages look for.
    if file.is_json && finding.span != file.span() && !matches!(selected.codemod.stage, Stage::Command | Stage::Migrate)
    {
        return None;
    }
    if finding.fix.as_ref().is_some_and(Fix::is_empty) {
        return None;
    }

    let is_ignored = match ignored.apply_to(selected, &mut finding) {
        Ignored::Wholly => return None,
        Ignored::WithItsFix => true,
        Ignored::No => false,
    };
    let mut edits = finding.fix.iter().flat_map(|fix| &fix.edits);
    let obstacle = edits.find_map(|edit| why_not_editable(module, selected, edit.span, ignored));

    Some(Proposal {
        selected,
        span: finding.span,
        location: Location::of(module.file_of(finding.span), finding.span.range()),
        fix: finding.fix,
        obstacle: obstacle.map(Into::into),
        is_ignored,
        is_right_in_any_version: finding.is_right_in_any_version,
        suits_linked_modules: finding.suits_linked_modules,
        attention: finding.attention,
        message: finding.message,
        help: finding.help,
        author: finding.author,
        cure: finding.cure,
        risk: finding.risk,
        reminder: finding.reminder,
    })
}

fn why_not_editable<'a>(
    module: Module<'a>,
    selected: &SelectedCodemod<'_>,
    span: Span,
    ignored: &mut IgnoredCode<'a>,
) -> Option<String> {
    let file = module.file_of(span);
    let reason = match file.access {
        _ if file.is_json => "is JSON",
        Access::Editable if ignored.covers(selected, span) => "has a `tfmod-ignore` comment there",
        Access::Editable => return ignored.misspelling(selected, span),
        Access::ReadOnly => "this run does not write: it is ignored, excluded or not among the paths given",
        Access::Outside => "is outside the repository",
        Access::Frozen => "belongs to a module that is left alone",
    };
    Some(format!("Nothing was changed, as the fix must edit {}, which {reason}.", file.source.name))
}

impl Proposal<'_> {
    /// Leaves the finding to a person, and says why.
    pub fn hold_back(&mut self, reason: impl Into<Cow<'static, str>>) {
        self.obstacle = Some(reason.into());
    }

    /// Gives a warning in place of an ignored fix.
    pub fn warn_instead(&mut self, help: &'static str) {
        (self.fix, self.obstacle, self.is_ignored) = (None, None, false);
        (self.attention, self.help) = (Attention::Warning, Some(help.into()));
    }

    /// The fix, if it may be applied, and the message as it reads once it is.
    pub(super) fn decide(self) -> (Option<Fix>, Diagnostic) {
        let level = match (self.attention, &self.fix) {
            _ if self.obstacle.is_some() => Level::Manual,
            (Attention::None, _) => Level::Fixed,
            (Attention::Warning, Some(_)) => Level::FixedWithWarning,
            (Attention::Warning, None) => Level::Warning,
            (Attention::Person | Attention::Blocks, Some(_)) => Level::FixedWithStep,
            (Attention::Person | Attention::Blocks, None) => Level::Manual,
        };
        let fix = if self.obstacle.is_some() { None } else { self.fix };
        // A command's message says what it has done.
        let message = match (self.selected.codemod.stage, &self.obstacle) {
            (Stage::Command, Some(_)) => format!("not done: {}", self.message).into(),
            _ => self.message,
        };
        let diagnostic = Diagnostic {
            level,
            codemod: Some(self.selected.name.clone()),
            message,
            author: self.author,
            cure: self.cure,
            risk: self.risk,
            // The fix takes away what showed the step.
            reminder: match self.reminder {
                Reminder::None if level == Level::FixedWithStep => Reminder::AtBlock,
                // The fix was held back, so a later run finds the same.
                Reminder::AtBlockWith(_) if level != Level::FixedWithStep => Reminder::None,
                reminder => reminder,
            },
            help: self.obstacle.or(self.help),
            location: Some(self.location),
            fixed_in: None,
        };
        (fix, diagnostic)
    }
}
