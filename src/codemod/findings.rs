//! What a codemod says about a module: fixes, and messages for a person.

use std::borrow::Cow;

use crate::refactor::{Flag, Remark, Risk};
use crate::text::{Fix, Span, Spanned};

type Text = Cow<'static, str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attention {
    None,
    /// Worth knowing; the run still counts as done.
    Warning,
    /// A person has a step to take.
    Person,
    /// A person has a step to take first, so the module is left alone.
    Blocks,
}

/// Who wrote a message. tfmod may reword its own in any release, so `tfmod test` compares only a user's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Author {
    Tfmod,
    User,
}

/// The comment that keeps a manual step open, where a later run could not find the step again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Reminder {
    #[default]
    None,
    /// The step itself, above its block.
    AtBlock,
    /// The same with this help, which leaves out what is only worth knowing.
    AtBlockWith(Box<str>),
    /// As `AtBlock`, unless the module has a comment already. A later run finds the step again, but without any comment
    /// it would take the module for one whose constraint a bot has raised.
    IfModuleHasNone,
    /// This comment, once in the module. It gives a later run what it needs to find the step.
    InModule(Box<str>),
}

pub(crate) struct Finding {
    pub span: Span,
    /// What is wrong, as a clause in lower case.
    pub message: Text,
    /// What to do, as sentences.
    pub help: Option<Text>,
    pub fix: Option<Fix>,
    pub attention: Attention,
    /// The fix is right whichever dialect the module is in.
    pub is_right_in_any_version: bool,
    /// The span is only a place to show it, so a comment there does not hide it.
    pub is_about_module: bool,
    /// The fix does no harm to another module that links to the file and has no need of it.
    pub suits_linked_modules: bool,
    pub author: Author,
    pub cure: Option<Flag>,
    pub risk: Risk,
    pub reminder: Reminder,
}

#[derive(Default)]
pub(crate) struct Findings(Vec<Finding>);

impl Findings {
    pub fn fix(&mut self, node: impl Spanned, message: impl Into<Text>, fix: Fix) -> &mut Finding {
        self.push(node.span(), message.into(), Some(fix))
    }

    /// Leaves something to a person.
    pub fn report(&mut self, node: impl Spanned, message: impl Into<Text>, help: impl Into<Text>) -> &mut Finding {
        self.push(node.span(), message.into(), None).then(help)
    }

    /// Leaves a manual step that an operation has described.
    pub fn report_remark(&mut self, remark: Remark) -> &mut Finding {
        let finding = self.report(remark.span, remark.message, remark.help);
        (finding.cure, finding.risk) = (remark.cure, remark.risk);
        finding
    }

    pub fn warn(&mut self, node: impl Spanned, message: impl Into<Text>, help: impl Into<Text>) {
        self.push(node.span(), message.into(), None).warn(help);
    }

    /// Leaves the whole module alone until a person has acted.
    pub fn block(&mut self, node: impl Spanned, message: impl Into<Text>, help: impl Into<Text>) {
        self.report(node, message, help).attention = Attention::Blocks;
    }

    fn push(&mut self, span: Span, message: Text, mut fix: Option<Fix>) -> &mut Finding {
        // A pass may hold a great many fixes, and most have fewer edits than a growing list makes room for.
        // `shrink_to_fit` would not do, as the allocator keeps a block that is still half used.
        if let Some(fix) = &mut fix
            && fix.edits.capacity() > fix.edits.len()
        {
            let mut exact = Vec::with_capacity(fix.edits.len());
            exact.append(&mut fix.edits);
            fix.edits = exact;
        }
        let index = self.0.len();
        self.0.push(Finding {
            span,
            message,
            help: None,
            fix,
            attention: Attention::None,
            is_right_in_any_version: false,
            is_about_module: false,
            suits_linked_modules: false,
            author: Author::Tfmod,
            cure: None,
            risk: Risk::None,
            reminder: Reminder::None,
        });
        &mut self.0[index]
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Finding> {
        self.0.iter()
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn into_vec(self) -> Vec<Finding> {
        self.0
    }
}

impl Finding {
    /// Adds a step that a person must take after the fix.
    pub fn then(&mut self, help: impl Into<Text>) -> &mut Self {
        (self.help, self.attention) = (Some(help.into()), Attention::Person);
        self
    }

    pub fn warn(&mut self, help: impl Into<Text>) -> &mut Self {
        (self.help, self.attention) = (Some(help.into()), Attention::Warning);
        self
    }

    /// Says that a run with this flag would settle it, and all others like it.
    pub fn cured_by(&mut self, flag: Option<Flag>) -> &mut Self {
        self.cure = flag;
        self
    }

    pub fn may_replace(&mut self) -> &mut Self {
        self.risk = Risk::Replacement;
        self
    }

    pub fn about_module(&mut self) -> &mut Self {
        self.is_about_module = true;
        self
    }

    /// Says that modern Terraform refuses the old text, so the fix needs no known dialect.
    pub fn right_in_any_version(&mut self) -> &mut Self {
        self.is_right_in_any_version = true;
        self
    }
}
