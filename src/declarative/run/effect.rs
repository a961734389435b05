//! What one rule does to one block, and how that is told.

use rustc_hash::FxHashSet;

use crate::codemod::{Author, Finding, Findings, Reminder, Risk};
use crate::module::Version;
use crate::refactor::Obstacle;
use crate::text::{Fix, Span};

#[derive(Default)]
pub(crate) struct Effect {
    pub fix: Fix,
    pub what: Option<(Span, String)>,
    /// The rule's `message` says what it does.
    pub has_own_message: bool,
    pub reports: Vec<Obstacle>,
    pub warnings: Vec<Obstacle>,
    /// What must be done by hand after the fix.
    pub steps: Vec<String>,
    pub notes: Vec<String>,
    pub escapes: Vec<(Span, String)>,
    pub terraform: Option<Version>,
    /// That of the `steps`.
    pub risk: Risk,
    /// For the `reports` of an effect with no fix, or for a fix that cannot be applied.
    pub reminder: Reminder,
    /// The address that the fix gives up.
    pub old_address: Option<String>,
    pub new_address: Option<String>,
    /// The text that the fix copies from the block, where no other fix of this pass can edit it.
    pub copied_text: String,
    /// The data sources that the new text reads, by address, each with the fix that declares it.
    pub data_sources: Vec<(String, Fix)>,
}

impl Effect {
    pub fn of_obstacle(obstacle: Obstacle) -> Self {
        Self { reports: vec![obstacle], ..Self::default() }
    }

    pub fn may_replace(&self) -> bool {
        self.risk == Risk::Replacement || self.reports.iter().any(|report| report.risk == Risk::Replacement)
    }

    /// Where it first acts, and how. `None` if it does nothing.
    pub fn place(&self) -> Option<(Span, &str)> {
        if let Some((span, what)) = &self.what
            && !self.fix.is_empty()
        {
            return Some((*span, what));
        }
        self.reports.first().or(self.warnings.first()).map(|remark| (remark.span, remark.message.as_str()))
    }

    pub fn only_warns(&self) -> bool {
        self.fix.is_empty() && self.reports.is_empty() && !(self.warnings.is_empty() && self.escapes.is_empty())
    }

    /// `author` wrote the messages in the rule.
    pub fn tell(mut self, author: Author, findings: &mut Findings) {
        let (Some((span, message)), false) = (self.what.take(), self.fix.is_empty()) else {
            return self.tell_without_fix(author, findings);
        };
        // After the fix the rule may select the block no more, so all that it has to say goes with the fix.
        let also = |found: &Obstacle| format!("Also, {}. {}", found.message, found.help);
        self.steps.extend(self.reports.iter().map(also));
        let may_replace = self.may_replace();
        self.notes.extend(self.warnings.iter().map(also));
        if let Some((_, name)) = self.escapes.first() {
            self.notes.push(format!("The whole object is passed on too: check what reads its `{name}`."));
        }
        drop_repeats(&mut self.notes);
        drop_repeats(&mut self.steps);
        let finding = findings.fix(span, message, self.fix);
        finding.reminder = self.reminder.clone();
        if self.has_own_message {
            finding.author = author;
        }
        if !self.steps.is_empty() {
            finding.risk = if may_replace { Risk::Replacement } else { Risk::None };
            if self.reminder == Reminder::None {
                finding.reminder = Reminder::AtBlockWith(self.steps.join(" ").into());
            }
            finding.then([self.steps, self.notes].concat().join(" "));
        } else if !self.notes.is_empty() {
            finding.warn(self.notes.join(" "));
        }
    }

    fn tell_without_fix(self, author: Author, findings: &mut Findings) {
        let finish = |finding: &mut Finding, is_quoted| {
            finding.help.take_if(|help| help.is_empty());
            finding.author = if is_quoted { author } else { Author::Tfmod };
        };
        for report in self.reports {
            let is_quoted = report.is_quoted;
            let finding = findings.report_remark(report);
            finding.reminder = self.reminder.clone();
            finish(finding, is_quoted);
        }
        for warning in self.warnings {
            let (is_quoted, help) = (warning.is_quoted, warning.help.clone());
            finish(findings.report_remark(warning).warn(help), is_quoted);
        }
        for (span, name) in self.escapes {
            let help = "Check what reads it from there.";
            findings.warn(span, format!("this passes on a whole object, whose `{name}` changed"), help);
        }
    }
}

fn drop_repeats(sentences: &mut Vec<String>) {
    if sentences.len() > 1 {
        let mut seen = FxHashSet::default();
        sentences.retain(|sentence| seen.insert(sentence.clone()));
    }
}
