//! What Terraform would refuse about a new value, given the declaration that it goes into.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use crate::module::Module;
use crate::semantic::{Kinds, Mark, Secrecy};
use crate::syntax::{Expr, Item, Target};

pub(super) struct ValueChecks<'a> {
    module: Module<'a>,
    value: &'a Expr<'a>,
    /// All that the value reads, directly or through others. One value may go into thousands of places.
    read: OnceCell<FxHashSet<Target<'a>>>,
}

impl<'a> ValueChecks<'a> {
    pub fn new(module: Module<'a>, value: &'a Expr<'a>) -> Self {
        Self { module, value, read: OnceCell::new() }
    }

    /// Why the value cannot go into this argument of a top-level block.
    pub fn refusal(&self, block: &Item<'a>, argument: &'a str) -> Option<String> {
        let holder = if block.name() == "locals" { Target::Local(argument) } else { block.target()? };
        match (holder, argument) {
            // A validation reads its own variable, and a call may take one of its outputs as an input.
            (Target::Variable(_) | Target::Module(_), _) => None,
            (Target::Output(_), "value") if self.is_unmarked_secret(holder) => {
                Some(format!("it is sensitive, and `{holder}` does not say `sensitive = true`"))
            }
            _ if self.read().contains(&holder) => Some(format!("`{holder}` would then depend on itself")),
            _ => None,
        }
    }

    /// Why the value cannot be the whole `default` or `type` of a variable.
    pub fn refusal_for_variable(&self, variable: Target<'_>, argument: &str) -> Option<String> {
        if argument == "type" && self.value.as_template().is_some() {
            return Some("a type has no quotes".to_owned());
        }
        let constraint = self.module.argument(variable, "type").filter(|_| argument == "default")?;
        let (given, text) = (self.module.kinds(self.value), self.value.as_string());
        let fits = match constraint.as_call().map(|call| call.name).or(constraint.word())? {
            _ if given.intersects(Kinds::NULL | Kinds::UNKNOWN) => true,
            "string" => !given.intersects(Kinds::LIST | Kinds::MAP),
            "number" => given == Kinds::NUMBER || text.is_some_and(|text| text.parse::<f64>().is_ok()),
            "bool" => given == Kinds::BOOL || text.is_some_and(|text| text.parse::<bool>().is_ok()),
            "list" | "set" | "tuple" => given == Kinds::LIST,
            "map" | "object" => given == Kinds::MAP,
            _ => true,
        };
        (!fits).then(|| format!("it does not fit the type of `{variable}`"))
    }

    fn is_unmarked_secret(&self, output: Target<'_>) -> bool {
        !self.module.has_flag(output, "sensitive")
            && self.module.secrecy(self.value, Mark::Sensitive) == Secrecy::Sensitive
            && self.module.is_surely_root()
    }

    fn read(&self) -> &FxHashSet<Target<'a>> {
        self.read.get_or_init(|| {
            let references = self.value.descendants().filter_map(Expr::as_reference);
            let mut pending: Vec<Target<'a>> = references.map(|reference| reference.target).collect();
            let mut read = FxHashSet::default();
            while let Some(target) = pending.pop() {
                // An output of a call depends on only some of its inputs, so a way through one proves no cycle.
                if !matches!(target, Target::Module(_)) && read.insert(target) {
                    pending.extend(self.module.directly_read_by(target));
                }
            }
            read
        })
    }
}
