//! The `expression` rules of a `codemod.hcl`, which match by a pattern wherever it stands.

use crate::codemod::{Author, Findings};
use crate::module::{FileKind, Module};
use crate::refactor::patterns::{self, Pattern, Rewrite};

pub(crate) struct ExpressionRule {
    pub action: OnMatch,
    pub message: String,
}

pub(crate) enum OnMatch {
    Rewrite(Rewrite),
    Report { pattern: Pattern, help: String },
}

impl ExpressionRule {
    /// `author` wrote the codemod.
    pub fn check(&self, module: Module<'_>, author: Author, findings: &mut Findings) {
        for file in module.all_files().filter(|file| file.kind.is_in_module() || file.kind == FileKind::Test) {
            match &self.action {
                OnMatch::Report { pattern, help } => {
                    for span in patterns::find(module, file, pattern) {
                        findings.report(span, self.message.clone(), help.clone()).author = author;
                    }
                }
                OnMatch::Rewrite(rewrite) => {
                    for outcome in rewrite.in_file(module, file, &self.message) {
                        findings.propose(module, outcome);
                    }
                }
            }
        }
    }
}
