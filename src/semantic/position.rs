//! What stands at a position in a file.

use crate::module::{File, Module, Project};
use crate::syntax::{Expr, ExprKind, Item, Node, Target, is_word_character};
use crate::text::Span;

/// A declaration that a name stands for.
pub(crate) struct Definition<'a> {
    pub module: Module<'a>,
    pub target: Target<'a>,
    /// The name at the position that was asked about, with no quotes.
    pub name: Span,
}

impl Project {
    /// What the name at a byte offset declares or uses. There are several where modules share the file.
    ///
    /// A name counts where [`Module::usages`] finds it, so each kind of usage leads back to its declaration.
    pub fn definitions_at(&self, file: &File, offset: usize) -> Vec<Definition<'_>> {
        if file.is_json {
            return Vec::new();
        }
        for name in [Some(word_at(file, offset)), name_round(file, offset)].into_iter().flatten() {
            let mut found = Vec::new();
            for module in self.modules() {
                let declared = module.declarations().map(|(target, _)| target);
                let mut targets: Vec<_> = declared.filter(|target| target.name() == module.text(name)).collect();
                targets.sort();
                targets.dedup();
                for target in targets {
                    let used = module.usages(target).found.into_iter().map(|usage| usage.span);
                    if module.declared_names(target).chain(used).any(|span| span.contains(name)) {
                        found.push(Definition { module, target, name });
                    }
                }
            }
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }
}

impl<'a> Module<'a> {
    /// The label or the key that gives the name, in each declaration of a target.
    pub fn declared_names(self, target: Target<'_>) -> impl Iterator<Item = Span> {
        self.declarations_of(target).map(|declaration| declaration.declared_name().span)
    }

    /// The declaration whose first line, up to its `{` or `=`, holds the start of a selection.
    pub fn declaration_at(self, selection: Span) -> Option<(Target<'a>, &'a Item<'a>)> {
        self.declarations().find(|(_, item)| item.header().through(item.value.span.head()).contains(selection.head()))
    }

    /// The smallest value that holds a selection. For a selection on the name of an argument, that is its whole value.
    pub fn value_at_selection(self, selection: Span) -> Option<&'a Expr<'a>> {
        let text = self.text(selection);
        let start = selection.start() + (text.len() - text.trim_start().len());
        let selection = selection.with(start..start + text.trim().len());

        let mut value = None;
        for node in self.path_to(selection) {
            match node {
                Node::Item(item) if item.is_block() => value = None,
                Node::Item(item) => {
                    value = Some(&item.value);
                    if !item.value.span.contains(selection) {
                        break;
                    }
                }
                // The first name of a reference is an expression too, and so is the body of a block.
                Node::Expr(expr) if value.is_some() && !matches!(expr.kind, ExprKind::Name) => {
                    value = Some(expr);
                }
                Node::Expr(_) => {}
            }
        }
        value
    }
}

/// The word that holds an offset, or ends there.
fn word_at(file: &File, offset: usize) -> Span {
    let (before, after) = file.text().split_at(offset);
    let start = before.trim_end_matches(is_word_character).len();
    let end = file.text().len() - after.trim_start_matches(is_word_character).len();
    Span::new(file.id, start..end)
}

/// The name in the reference or in the block's header that holds an offset, such as `web` for the `aws` in `aws_vpc.web`.
fn name_round(file: &File, offset: usize) -> Option<Span> {
    let place = Span::new(file.id, offset..offset);
    let mut name_end = None;
    for node in file.body().path_to(place) {
        match node {
            Node::Item(item) if item.target().is_some() && item.header().contains(place) => {
                let label = item.declared_name();
                name_end = Some(label.span.end() - usize::from(label.text.ends_with('"')));
            }
            Node::Expr(expr) => {
                if let Some(reference) = expr.as_reference()
                    && offset <= reference.name.span.end()
                {
                    name_end = Some(reference.name.span.end());
                }
            }
            Node::Item(_) => {}
        }
    }
    name_end.map(|end| word_at(file, end))
}
