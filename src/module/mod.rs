//! A folder's files, dialect, declarations, references and kinds, as codemods see them.

mod declarations;
mod dialect;
mod disk;
mod file;
mod json;
mod kinds;
mod outline;
mod project;
mod refusal;
mod requirements;
mod rereading;
mod slot;
mod sources;
mod suspects;
mod test_files;
mod uses;
mod version;

use std::path::Path;

pub(crate) use dialect::Dialect;
pub(crate) use disk::{PathError, PathRules, local_folder};
pub(crate) use file::{Access, File, FileError, Role};
pub(crate) use kinds::{
    Kind, LegacyType, Parameter, READ_AS_BOOL, Scalars, becomes_digit, is_known_function, parameter,
};
pub(crate) use project::{ModuleData, ModuleId, Project};
pub(crate) use slot::Slot;
pub(crate) use test_files::TestFiles;
pub(crate) use uses::{Read, ReferenceIndex, Uses};
pub(crate) use version::{Constraint, Version};

use crate::schema::Schemas;
use crate::syntax::{Expr, ExprKind, Item, Node, Reference};
use crate::text::{Span, Spanned};

/// A read-only view of one module.
#[derive(Clone, Copy)]
pub(crate) struct Module<'a> {
    project: &'a Project,
    pub id: ModuleId,
}

impl<'a> Module<'a> {
    fn data(self) -> &'a ModuleData {
        &self.project.modules[self.id.0]
    }

    pub fn folder(self) -> &'a Path {
        &self.data().folder
    }

    pub fn schemas(self) -> &'a Schemas {
        &self.project.schemas
    }

    /// The dialect that the module had when it was read.
    pub fn dialect(self) -> Dialect {
        self.project.dialects()[self.id.0]
    }

    /// This run takes the whole module from 0.11 to 1.x and records that.
    pub fn is_upgrading(self) -> bool {
        self.project.upgrades && self.dialect() == Dialect::Legacy && self.is_whole() && self.data().has_editable_block
    }

    /// New text may use syntax that 0.11 cannot read.
    pub fn takes_modern_syntax(self) -> bool {
        self.is_upgrading() || self.dialect() == Dialect::Modern || self.has_modern_syntax()
    }

    /// Nothing yet keeps a later run from giving the present text its 0.11 meaning.
    pub fn may_stay_legacy(self) -> bool {
        self.dialect() != Dialect::Modern && !self.is_upgrading() && !self.excludes_legacy()
    }

    /// Every `.tf` and `.tofu` file may be edited, in this module and in those that share its files.
    pub fn is_whole(self) -> bool {
        self.data().is_whole
    }

    /// Its `required_version` cannot be written: it is no constraint, or a comment shields it.
    pub fn refuses_record(self) -> bool {
        self.data().refuses_record
    }

    /// A link makes the file part of another module too.
    pub fn shares(self, file: &File) -> bool {
        self.project.holders(file.id).len() > 1
    }

    /// All files: configuration, `.tfvars`, and `.tf.json` in its HCL form.
    pub fn files(self) -> impl Iterator<Item = &'a File> {
        self.data().files.iter().map(move |&id| self.project.file(id))
    }

    pub fn configuration(self) -> impl Iterator<Item = &'a File> {
        self.files().filter(|file| file.role != Role::Variables)
    }

    /// The values that the module's `.tfvars` files set.
    pub fn tfvars(self) -> impl Iterator<Item = &'a Item<'a>> {
        self.files().filter(|file| file.role == Role::Variables).flat_map(|file| file.body().items)
    }

    /// The file that holds a node, in this module or in one linked to it.
    pub fn file_of(self, node: impl Spanned) -> &'a File {
        self.project.file(node.span().file)
    }

    pub fn text(self, span: Span) -> &'a str {
        &self.file_of(span).text()[span.range()]
    }

    /// The top-level blocks.
    pub fn blocks(self) -> impl Iterator<Item = &'a Item<'a>> {
        self.configuration().flat_map(|file| file.body().items)
    }

    fn nodes(self) -> impl Iterator<Item = Node<'a>> {
        self.files().flat_map(|file| file.body().descendants())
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
        self.nodes_mentioning(name).filter_map(Node::item).filter(move |item| item.name() == name)
    }

    /// Every expression, parents first.
    pub fn expressions(self) -> impl Iterator<Item = &'a Expr<'a>> {
        self.nodes().filter_map(Node::expr)
    }

    /// Every expression in the top-level blocks whose text holds `word`: a quick first sieve.
    pub fn expressions_near(self, word: &str) -> impl Iterator<Item = &'a Expr<'a>> {
        self.nodes_mentioning(word).filter_map(Node::expr)
    }

    pub fn expressions_calling(self, function: &str) -> impl Iterator<Item = &'a Expr<'a>> {
        self.expressions_near(function).filter(move |expr| expr.as_call().is_some_and(|call| call.name == function))
    }

    fn nodes_mentioning(self, word: &str) -> impl Iterator<Item = Node<'a>> {
        let blocks = self.files().filter(move |file| file.text().contains(word)).flat_map(move |file| {
            file.body().items.iter().filter(move |block| file.text()[block.span.range()].contains(word))
        });
        blocks.flat_map(|block| Node::Item(block).descendants())
    }

    pub fn references(self) -> impl Iterator<Item = Reference<'a>> {
        self.expressions().filter_map(Expr::as_reference)
    }

    /// The nodes that hold `node`, outermost first, down to the node itself.
    pub fn path_to(self, node: impl Spanned) -> impl Iterator<Item = Node<'a>> {
        self.file_of(&node).body().path_to(node.span())
    }

    /// The top-level block that holds a node.
    pub fn block_of(self, node: impl Spanned) -> Option<&'a Item<'a>> {
        self.path_to(node).next()?.item()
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
        self.file_of(&node).role == Role::Variables
            || items.next().is_some_and(|block| block.holds_constant(|| items.next().map(Item::name)))
    }

    /// The nearest item above a node.
    pub fn owner(self, node: impl Spanned) -> Option<&'a Item<'a>> {
        let span = node.span();
        self.path_to(span).filter_map(Node::item).take_while(|above| above.span != span).last()
    }
}
