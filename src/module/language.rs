//! Which language a module was written in, and which one its new text must be in.
//!
//! `legacy/` works the answers out. Other code writes modern HCL, and need not ask: the policy holds back
//! a fix that Terraform 0.11 could not read, and [`Spelling`] covers what 0.11 only writes differently.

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
