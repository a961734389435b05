//! A folder's files, declarations and references, as codemods see them.

mod declarations;

mod disk;
mod file;
mod json;
mod kind;
mod known_lists;
mod language;
mod loose_users;
mod merged;
mod old_providers;
mod outline;
mod project;
mod providers;
mod refusal;
mod requirements;
pub(crate) mod terragrunt;
mod users;

mod possible_reads;
mod slot;
mod sources;
mod test_files;
mod uses;
mod version;

use std::path::Path;

pub(crate) use disk::{PathError, PathRules, local_folder};
pub(crate) use file::{Access, File, FileError};
pub(crate) use kind::FileKind;
pub(crate) use known_lists::Element;
pub(crate) use language::{Dialect, Dialects, Spelling, Syntax};
pub(crate) use loose_users::{GitCall, LooseUsers};
pub(crate) use merged::{Program, Repetition};
pub(crate) use possible_reads::reads_key;
pub(crate) use project::{Call, Caller, ModuleData, ModuleId, Project};
pub(crate) use requirements::provider_at;
pub(crate) use slot::Slot;
pub(crate) use test_files::{TestFile, TestFiles};
pub(crate) use users::{Input, Setter, UnclearInput};
pub(crate) use uses::{Indexes, Read, ReferenceIndex, Uses};
pub(crate) use version::{Constraint, Version, WrittenFor};

use crate::schema::Schemas;
use crate::syntax::{Expr, ExprKind, Item, Node, Reference};
use crate::text::{Span, Spanned};

/// A read-only view of one module.
#[derive(Clone, Copy)]
pub(crate) struct Module<'a> {
    project: &'a Project,
    pub id: ModuleId,
    /// See [`Module::for_copies_from`].
    copied_block: Option<&'a Item<'a>>,
}

impl<'a> Module<'a> {
    fn data(self) -> &'a ModuleData {
        &self.project.modules[self.id.0]
    }

    pub fn folder(self) -> &'a Path {
        &self.data().folder
    }

    /// Its folder as it is shown.
    pub fn name(self) -> &'a str {
        &self.data().name
    }

    pub fn schemas(self) -> &'a Schemas {
        &self.project.schemas
    }

    pub fn project(self) -> &'a Project {
        self.project
    }

    /// Nothing outside this folder is written.
    pub fn repository(self) -> &'a Path {
        &self.data().repository
    }

    /// One of its `.tf` or `.tofu` files could not be read.
    pub fn has_unread_files(self) -> bool {
        self.data().has_unread_files
    }

    /// The `generate` block of one of its Terragrunt units that writes a file of this name into it.
    pub fn generator_of(self, file_name: &str) -> Option<&'a Item<'a>> {
        let units = self.data().units.iter().map(|&index| &self.project.units()[index]);
        units.flat_map(|unit| self.project.files_of(unit)).find_map(|file| file.generator_of(file_name))
    }

    /// A link makes the file part of another module too.
    pub fn shares(self, file: &File) -> bool {
        self.project.holders(file.id).len() > 1
    }

    /// All files: configuration, `.tfvars`, and `.tf.json` in its HCL form.
    pub fn files(self) -> impl Iterator<Item = &'a File> {
        self.data().files.iter().map(move |&id| self.project.file(id))
    }

    /// The files that belong to its folder and are no part of the module: tests, backend settings,
    /// Terragrunt's and other HCL. A run has only those that its codemods ask for.
    pub fn other_files(self) -> impl Iterator<Item = &'a File> {
        self.data().other_files.iter().map(move |&id| self.project.file(id))
    }

    pub fn all_files(self) -> impl Iterator<Item = &'a File> {
        self.files().chain(self.other_files())
    }

    pub fn configuration(self) -> impl Iterator<Item = &'a File> {
        self.files().filter(|file| file.kind.is_configuration())
    }

    /// The values that the module's `.tfvars` files set.
    pub fn tfvars(self) -> impl Iterator<Item = &'a Item<'a>> {
        self.files().filter(|file| file.kind == FileKind::Variables).flat_map(|file| file.body().items)
    }

    /// The file that holds a node, in this module or in one linked to it.
    pub fn file_of(self, node: impl Spanned) -> &'a File {
        self.project.file(node.span().file)
    }

    pub fn text(self, span: Span) -> &'a str {
        &self.file_of(span).text()[span.range()]
    }

    /// The top-level blocks, and the data sources inside `check` blocks.
    pub fn blocks(self) -> impl Iterator<Item = &'a Item<'a>> {
        let top_level = self.configuration().flat_map(|file| file.body().items);
        top_level.flat_map(|block| [block].into_iter().chain(block.scoped_data_source()))
    }

    /// Every block, argument and entry that only blocks, objects and lists hold. Parents come first.
    pub fn literal_items(self) -> Vec<&'a Item<'a>> {
        fn collect<'a>(value: &'a Expr<'a>, items: &mut Vec<&'a Item<'a>>) {
            for item in value.as_object().into_iter().flat_map(|body| body.items) {
                items.push(item);
                collect(&item.value, items);
            }
            value.as_list().into_iter().flatten().for_each(|element| collect(element, items));
        }
        let mut items = Vec::new();
        for top in self.files().flat_map(|file| file.body().items) {
            items.push(top);
            collect(&top.value, &mut items);
        }
        items
    }

    /// Every item with this name. Files that do not hold the word are not walked.
    pub fn items_named(self, name: &str) -> impl Iterator<Item = &'a Item<'a>> {
        let nodes = self.blocks_mentioning(name).flat_map(|block| Node::Item(block).descendants());
        nodes.filter_map(Node::item).filter(move |item| item.name() == name)
    }

    /// Every expression, parents first.
    pub fn expressions(self) -> impl Iterator<Item = &'a Expr<'a>> {
        self.files().flat_map(File::expressions).copied()
    }

    /// Every expression in the top-level blocks whose text holds `word`: a quick first sieve.
    pub fn expressions_near(self, word: &str) -> impl Iterator<Item = &'a Expr<'a>> {
        let inside = move |block: &Item<'_>| {
            let all = self.file_of(block).expressions();
            let rest = &all[all.partition_point(|expr| expr.span.start() < block.span.start())..];
            let end = block.span.end();
            rest.iter().copied().take_while(move |expr| expr.span.start() < end)
        };
        self.blocks_mentioning(word).flat_map(inside)
    }

    pub fn expressions_calling(self, function: &str) -> impl Iterator<Item = &'a Expr<'a>> {
        self.expressions_near(function).filter(move |expr| expr.as_call().is_some_and(|call| call.name == function))
    }

    fn blocks_mentioning(self, word: &str) -> impl Iterator<Item = &'a Item<'a>> {
        self.files().filter(move |file| file.text().contains(word)).flat_map(move |file| {
            file.body().items.iter().filter(move |block| file.text()[block.span.range()].contains(word))
        })
    }

    pub fn references(self) -> impl Iterator<Item = Reference<'a>> {
        self.expressions().filter_map(Expr::as_reference)
    }

    /// The nodes that hold `node`, outermost first, down to the node itself.
    pub fn path_to(self, node: impl Spanned) -> impl Iterator<Item = Node<'a>> {
        self.file_of(&node).body().path_to(node.span())
    }

    /// The one of [`Self::blocks`] that holds a node.
    pub fn block_of(self, node: impl Spanned) -> Option<&'a Item<'a>> {
        let top = self.path_to(&node).next()?.item()?;
        top.scoped_data_source().filter(|data| data.span.contains(node.span())).or(Some(top))
    }

    /// A loop or a `dynamic` block round this place binds `name`, so new text there cannot use it as a reference.
    pub fn binds_at(self, place: impl Spanned, name: &str) -> bool {
        self.file_of(&place).body().binds_at(place.span(), name)
    }

    /// It is part of a type, in which `list(string)` is no call and `string` no reference.
    pub fn is_type(self, node: impl Spanned) -> bool {
        let mut items = self.path_to(&node).filter_map(Node::item).map(Item::name);
        if matches!((items.next(), items.next()), (Some("variable" | "output"), Some("type"))) {
            return true;
        }
        let mut conversions =
            self.path_to(&node).filter_map(Node::expr).filter_map(|call| call.args_of("convert")?.get(1));
        conversions.any(|wanted| wanted.span.contains(node.span()))
    }

    /// The node right above an item or an expression.
    pub fn parent(self, node: impl Spanned) -> Option<Node<'a>> {
        let span = node.span();
        self.path_to(span).take_while(|above| above.span() != span).last()
    }

    /// The items of the file, block or object that holds `item`, itself among them.
    pub fn siblings(self, item: &Item<'_>) -> &'a [Item<'a>] {
        let object = self.parent(item).and_then(Node::expr).and_then(Expr::as_object);
        object.unwrap_or(self.file_of(item).body()).items
    }

    /// Only objects and lists hold the expression, so HCL1 read it, and not the `${…}` language.
    pub fn is_structural(self, expr: &Expr<'_>) -> bool {
        let mut above = self.path_to(expr).filter_map(Node::expr).take_while(|above| above.span != expr.span);
        above.all(|above| matches!(above.kind, ExprKind::Object(_) | ExprKind::List(_)))
    }

    /// It stands where no Terraform interpolates, such as in a default or a `.tfvars` file.
    pub fn is_constant(self, node: impl Spanned) -> bool {
        let mut items = self.path_to(&node).filter_map(Node::item);
        self.file_of(&node).kind == FileKind::Variables
            || items.next().is_some_and(|block| block.holds_constant(|| items.next().map(Item::name)))
            || self.is_type(&node)
    }

    /// The nearest item above a node.
    pub fn owner(self, node: impl Spanned) -> Option<&'a Item<'a>> {
        let span = node.span();
        self.path_to(span).filter_map(Node::item).take_while(|above| above.span != span).last()
    }
}
