//! Every usage of a declaration, of whatever kind and in whatever file.

use super::addresses::Purpose;
use crate::module::Module;
use crate::syntax::Target;
use crate::text::{Location, Span};

#[derive(Default)]
pub(crate) struct Usages {
    /// In the order of their files.
    pub found: Vec<Usage>,
    /// Uses in text that tfmod searches and does not rewrite, such as a query or a file that does not parse.
    pub in_other_text: Vec<Location>,
    /// What may use it in a way that cannot be followed. While there is any, "no usages" is not known.
    pub unclear: Vec<Location>,
}

pub(crate) struct Usage {
    pub span: Span,
    pub kind: UsageKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum UsageKind {
    /// An expression takes its value.
    Read,
    /// A call, a variable file, a test or a Terragrunt unit gives it a value, or a mock stands in for it.
    Set,
    /// It stands in `depends_on`, in an `import` block or the like.
    Address,
    /// It stands in a `moved` or `removed` block, which needs no declaration.
    History,
}

impl Module<'_> {
    pub fn usages(self, target: Target<'_>) -> Usages {
        let mut usages = Usages { in_other_text: self.generated_uses(target), ..Usages::default() };
        let mut add = |span, kind| usages.found.push(Usage { span, kind });
        for reference in self.references_to(target) {
            add(reference.expr.span.through(reference.name.span), UsageKind::of(self.purpose_of(reference.expr)));
        }
        for string in self.quoted_dependencies_on(target) {
            add(string.span, UsageKind::Address);
        }
        match target {
            Target::Variable(name) => {
                for input in self.inputs(name) {
                    add(input.item.key().span, UsageKind::Set);
                }
                usages.unclear.extend(self.unclear_inputs(name).into_iter().map(|(_, location)| location));
            }
            Target::Output(name) => {
                let readers = self.readers_of_output(name);
                for read in readers.reads.into_iter().chain(readers.disputed) {
                    add(read, UsageKind::Read);
                }
                for key in readers.keys {
                    add(key.span, UsageKind::Set);
                }
                usages.unclear = readers.unclear;
            }
            Target::Local(_) => {}
            _ => {
                for address in self.addresses_in_callers(target) {
                    add(address.own, UsageKind::of(address.purpose));
                }
            }
        }
        usages.found.sort_by_key(|usage| usage.span);
        usages
    }
}

impl UsageKind {
    fn of(purpose: Purpose) -> Self {
        match purpose {
            Purpose::Value => Self::Read,
            Purpose::Moved | Purpose::Removed => Self::History,
            _ => Self::Address,
        }
    }
}
