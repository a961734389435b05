//! What every operation returns, whether a command, a `codemod.hcl` or a codemod in Rust has called it.

use super::remark::Remark;
use crate::module::Version;
use crate::text::{Fix, Span, Spanned};

/// Edits that apply whole or not at all, with what the user must know about them.
#[derive(Default)]
pub(crate) struct Change {
    /// Where it is shown.
    pub span: Span,
    /// What it does.
    pub message: String,
    pub fix: Fix,
    /// What is left to do by hand. With any of these, the exit code is 1.
    pub steps: Vec<Remark>,
    /// What is worth knowing about the change as a whole, as sentences.
    pub notes: Vec<String>,
    /// The first release of Terraform that reads the new text. Whoever applies the change raises `required_version`.
    pub required_terraform: Option<Version>,
}

impl Change {
    pub fn new(node: impl Spanned, message: impl Into<String>, fix: Fix) -> Self {
        Self { span: node.span(), message: message.into(), fix, ..Self::default() }
    }

    pub fn add_step(&mut self, node: impl Spanned, message: impl Into<String>, help: impl Into<String>) {
        self.steps.push(Remark::new(node, message, help));
    }

    pub fn add_note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    pub fn require_terraform(&mut self, version: Version) {
        self.required_terraform = self.required_terraform.max(Some(version));
    }
}
