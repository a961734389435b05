//! Which language a module was written in, and which one its new text must be in.
//!
//! `legacy/` works the answers out. Other code writes modern HCL, and need not ask: the policy holds back
//! a fix that Terraform 0.11 could not read, and [`Spelling`] covers what 0.11 only writes differently.

use std::any::Any;

use super::{Module, ModuleId, Project};
use crate::syntax::Expr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// Terraform 0.11 and earlier.
    Legacy,
    /// Terraform 0.12 and later, and OpenTofu.
    Modern,
    /// The text fits both, or is half of each.
    Unknown,
}

/// The syntax that a fix may write in a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Hcl1,
    Hcl2,
    /// Only what HCL1 and HCL2 read alike.
    Both,
}

/// Answers these questions for the modules of one project.
pub(crate) trait Dialects: Any + Send + Sync {
    fn dialect(&self, module: Module<'_>) -> Dialect;
    /// The dialect, unless it is being worked out right now.
    fn known_dialect(&self, module: ModuleId) -> Option<Dialect>;
    fn syntax(&self, module: Module<'_>) -> Syntax;
    fn spelling(&self, module: Module<'_>) -> &'static dyn Spelling;
    /// Works out what depends on the text as it was read, unless that is done already.
    fn settle(&self, project: &Project);
    /// Drops what was derived from the text of a module that is being edited.
    fn forget(&mut self, module: ModuleId);
}

/// How new text is written. Each method's default is the modern way.
pub(crate) trait Spelling {
    /// An expression as the whole value of an argument.
    fn argument_value(&self, expression: String) -> String {
        expression
    }

    /// What goes before and after a new call that takes an argument's value. `None` where no function can take it.
    fn around_call(&self, _value: &Expr<'_>) -> Option<(&'static str, &'static str)> {
        Some(("", ""))
    }

    /// A path such as `tags["Name"]` as an element of `ignore_changes`.
    fn ignored_path(&self, path: String) -> String {
        path
    }

    /// The call that makes a map of one entry, where an expression cannot hold `{ key = value }`.
    fn map_call(&self, _key: &str, _value: &str) -> Option<String> {
        None
    }

    /// Each `$` or `%` of a string's value for which the modern escape will not do: its offset, and what to write.
    fn special_escapes(&self, _text: &str) -> Vec<(usize, &'static str)> {
        Vec::new()
    }
}

impl Module<'_> {
    pub fn spelling(self) -> &'static dyn Spelling {
        self.project.dialects().spelling(self)
    }

    /// Whether the Terraform that reads this module can run this major version of a provider.
    pub fn can_run_provider(self, provider: &str, major: u64) -> bool {
        crate::schema::last_major_for_hcl1(provider).is_none_or(|last| major <= last) || !self.needs_hcl1()
    }

    /// The dialect that the module had when it was read.
    pub fn dialect(self) -> Dialect {
        self.project.dialects().dialect(self)
    }

    pub fn needs_hcl1(self) -> bool {
        self.project.dialects().syntax(self) == Syntax::Hcl1
    }
}
