//! Which expressions give a name its value.

use rustc_hash::FxHashSet;

use crate::module::{Module, Setter};
use crate::syntax::{Expr, Item, Target};

/// A value that one of a module's users gives to a variable.
pub(super) struct GivenValue<'a> {
    /// The module whose names the value reads.
    pub scope: Module<'a>,
    pub value: &'a Expr<'a>,
    pub setter: Setter,
}

impl<'a> Module<'a> {
    /// All that calls, variable files and Terragrunt units give to a variable. Tests have no state, and do not count.
    pub(super) fn settings(self, name: &str) -> Vec<GivenValue<'a>> {
        let project = self.project();
        let mut settings = Vec::new();
        for input in self.inputs(name) {
            let (value, setter) = (&input.item.value, input.setter);
            match setter {
                Setter::Test => {}
                Setter::VariableFile | Setter::Terragrunt | Setter::Component => {
                    settings.push(GivenValue { scope: self, value, setter })
                }
                Setter::Call => {
                    for &holder in project.holders(value.span.file) {
                        settings.push(GivenValue { scope: project.module(holder), value, setter });
                    }
                }
            }
        }
        settings
    }

    /// The expression is Terragrunt's, so it cannot read what the module declares.
    pub(super) fn is_outside_configuration(self, expr: &Expr<'_>) -> bool {
        let Some(id) = self.project().id_of(expr) else { return false };
        let kind = self.project().file(id.file).kind;
        !kind.is_in_module() && kind != crate::module::FileKind::Test
    }

    /// The item that defines `local.NAME` for the expression `reader`. A Terragrunt file has locals of its own.
    pub(super) fn local_for(self, reader: &Expr<'_>, name: &str) -> Option<&'a Item<'a>> {
        if self.is_outside_configuration(reader) {
            return self.file_of(reader).body().all("locals").find_map(|locals| locals.get(name));
        }
        if self.is_local_overridden_by_units(name) {
            return None;
        }
        self.owner(self.local(name)?)
    }

    /// The expression that a value stands for, through local values, which nothing outside the module can set.
    pub fn through_locals(self, value: &'a Expr<'a>) -> &'a Expr<'a> {
        let (mut value, mut seen) = (value.unwrapped(), FxHashSet::default());
        while let Some(reference) = value.as_reference()
            && let (Target::Local(name), []) = (reference.target, reference.rest)
            && seen.insert(name)
            && let Some(local) = self.local_for(value, name)
        {
            value = local.value.unwrapped();
        }
        value
    }

    /// One of the module's users gives the variable a value, or may.
    pub fn is_variable_set(self, name: &str) -> bool {
        !self.settings(name).is_empty() || !self.unclear_inputs(name).is_empty()
    }

    /// Whether a declaration has a flag such as `sensitive = true`. A flag that is computed counts as set.
    pub fn has_flag(self, target: Target<'_>, flag: &str) -> bool {
        self.arguments(target, flag).iter().any(|argument| argument.value.text.trim_matches('"') != "false")
    }

    /// Its real users are outside the repository: nothing here uses it, or only its own examples and tests do.
    pub fn has_users_elsewhere(self) -> bool {
        let mut callers = self.callers().map(|(caller, _)| caller);
        self.units().next().is_none()
            && self.components().is_empty()
            && callers.all(|caller| caller.is_example_of(self))
    }

    fn is_example_of(self, module: Module<'_>) -> bool {
        let shared = self.folder().components().zip(module.folder().components()).take_while(|(a, b)| a == b).count();
        let mut own_folders = self.folder().iter().skip(shared).filter_map(|name| name.to_str());
        own_folders.any(|name| {
            let name = name.trim_start_matches(['_', '.']).to_lowercase();
            matches!(name.trim_end_matches('s'), "example" | "test" | "fixture" | "sample" | "demo" | "wrapper")
        })
    }
}
