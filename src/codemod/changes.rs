//! Turns the result of an operation into a finding.

use super::findings::{Finding, Findings};
use crate::module::{Access, Module};
use crate::refactor::{self, Change, Obstacle, Outcome};
use crate::text::Span;

impl Findings {
    /// Proposes a change with its manual steps and notes, or says what stands in its way.
    pub fn propose(&mut self, module: Module<'_>, outcome: Outcome<Change>) -> &mut Finding {
        let Change { span, message, mut fix, steps, mut notes, required_terraform } = match outcome {
            Ok(change) => change,
            Err(Obstacle { span, message, help, cure, .. }) => {
                return self.report(shown(module, span), message, help).cured_by(cure);
            }
        };
        if let Some(version) = required_terraform {
            match refactor::require_terraform(module, version) {
                Some(raised) => fix.add(raised),
                None => notes.push(format!("The module now needs release {version} or later.")),
            }
        }
        let finding = self.fix(shown(module, span), message, fix);
        let mut help: Vec<String> =
            steps.iter().map(|step| format!("Left to do: {}. {}", step.message, step.help)).collect();
        help.append(&mut notes);
        match (steps.is_empty(), help.is_empty()) {
            (false, _) => finding.then(help.join(" ")),
            (true, false) => finding.warn(help.join(" ")),
            (true, true) => finding,
        }
    }
}

/// The engine shows nothing for a place that the run does not write, and an operation must not end in silence.
fn shown(module: Module<'_>, span: Span) -> Span {
    let file = module.file_of(span);
    if file.access == Access::Editable {
        return span;
    }
    module.configuration().find(|other| other.is_editable() && other.exists).unwrap_or(file).span()
}
