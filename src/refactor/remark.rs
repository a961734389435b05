//! What an operation tells the user about one place.

use crate::text::{Span, Spanned};

pub(crate) struct Remark {
    pub span: Span,
    /// What is wrong, as a clause in lower case.
    pub message: String,
    /// What to do, as sentences.
    pub help: String,
    /// A `codemod.hcl` gave the message, word for word.
    pub is_quoted: bool,
    pub cure: Option<Flag>,
    pub risk: Risk,
}

/// What the next plan could do if a remark is passed over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Risk {
    #[default]
    None,
    /// It could replace or destroy something that exists.
    Replacement,
}

/// A remark that stops an operation, which then changes nothing.
pub(crate) type Obstacle = Remark;

pub(crate) type Outcome<T = ()> = Result<T, Obstacle>;

impl Remark {
    pub fn new(node: impl Spanned, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            span: node.span(),
            message: message.into(),
            help: help.into(),
            is_quoted: false,
            cure: None,
            risk: Risk::None,
        }
    }

    pub fn cured_by(self, flag: Flag) -> Self {
        Self { cure: Some(flag), ..self }
    }

    pub fn may_replace(self) -> Self {
        Self { risk: Risk::Replacement, ..self }
    }

    pub fn internal(node: impl Spanned) -> Self {
        Self::new(node, "the edits to this block would not give valid HCL", "Make the change by hand.")
    }
}

/// A flag that tells a run what the repository does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Flag {
    Schema,
    FromTerraform,
    FromProvider,
}
