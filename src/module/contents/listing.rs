//! A module's files, and the blocks and expressions in them.

use std::cell::LazyCell;
use std::path::Path;

use crate::module::{File, FileKind, Module, Project};
use crate::schema::Schemas;
use crate::syntax::{Expr, Item, Node, Reference, is_word_character};
use crate::text::{Location, Span, Spanned};

impl<'a> Module<'a> {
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

    /// The bytes of text in its [`Self::files`].
    pub fn size(self) -> usize {
        self.files().map(|file| file.text().len()).sum()
    }

    pub fn has_override_files(self) -> bool {
        self.data().has_override_files
    }

    /// One of its files has a name that only OpenTofu reads.
    pub fn has_tofu_files(self) -> bool {
        self.data().has_tofu_files
    }

    /// What one of its Terragrunt units puts in the place of a file of this name: a `generate` block, or a unit's own file.
    pub fn generator_of(self, file_name: &str) -> Option<Span> {
        for unit in self.data().units.iter().map(|&index| &self.project.units()[index]) {
            if let Some(block) = self.project.files_of(unit).find_map(|file| file.generator_of(file_name)) {
                return Some(block.span);
            }
            let copied = self.project.file_at(&unit.folder.join(file_name)).filter(|file| file.exists);
            if let Some(file) = copied.filter(|_| unit.folder != self.folder()) {
                return Some(file.span());
            }
        }
        None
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

    /// Where a node was in the text as it was read.
    pub fn location(self, node: impl Spanned) -> Location {
        self.file_of(&node).location(node.span())
    }

    pub fn text(self, span: Span) -> &'a str {
        &self.file_of(span).text()[span.range()]
    }

    /// The top-level blocks, and the data sources inside `check` blocks.
    pub fn blocks(self) -> impl Iterator<Item = &'a Item<'a>> {
        // Nearly every rule loops over these, and nested `flat_map`s are slow to step through.
        let (mut files, mut top_level, mut in_check) = (self.configuration(), [].iter(), None);
        std::iter::from_fn(move || {
            while in_check.is_none() {
                match top_level.next() {
                    Some(block) => {
                        in_check = Item::scoped_data_source(block);
                        return Some(block);
                    }
                    None => top_level = files.next()?.body().items.iter(),
                }
            }
            in_check.take()
        })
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
        let mut items = Vec::with_capacity(self.size() / 32);
        for top in self.files().flat_map(|file| file.body().items) {
            items.push(top);
            collect(&top.value, &mut items);
        }
        items
    }

    /// Every item with this name, parents first. The text is searched, which is quicker than a walk of the tree.
    pub fn items_named(self, name: &str) -> impl Iterator<Item = &'a Item<'a>> {
        self.places_of_name(name).into_iter().filter_map(move |place| {
            let file = self.file_of(place);
            if file.text()[place.end()..].starts_with(is_word_character) {
                return None;
            }
            let item = file.body().path_to(place).filter_map(Node::item).last()?;
            (item.name() == name && item.key().span.contains(place)).then_some(item)
        })
    }

    /// Each place where the text holds `name`, in the files that may have an item or a function call of that name.
    fn places_of_name(self, name: &str) -> Vec<Span> {
        let (finder, mut places) = (LazyCell::new(|| memchr::memmem::Finder::new(name)), Vec::new());
        for file in self.files().filter(|file| file.tree().summary.may_hold_name(name)) {
            let starts = finder.find_iter(file.text().as_bytes());
            places.extend(starts.map(|start| Span::new(file.id, start..start + name.len())));
        }
        places
    }

    /// Every `"${x}"` and bare `${x}`, parents first.
    pub fn sole_interpolations(self) -> impl Iterator<Item = &'a Expr<'a>> {
        let files = self.files().filter(|file| file.tree().summary.may_hold_sole_interpolation);
        files.flat_map(File::expressions).copied().filter(|expr| expr.sole_interpolation().is_some())
    }

    /// Every expression, parents first.
    pub fn expressions(self) -> impl Iterator<Item = &'a Expr<'a>> {
        self.files().flat_map(File::expressions).copied()
    }

    /// Every expression in the top-level blocks whose text holds `word`: a quick way to pass over most of a module.
    pub fn expressions_near(self, word: &str) -> impl Iterator<Item = &'a Expr<'a>> {
        let inside = move |block: &Item<'_>| {
            let all = self.file_of(block).expressions();
            let rest = &all[all.partition_point(|expr| expr.span.start() < block.span.start())..];
            let end = block.span.end();
            rest.iter().copied().take_while(move |expr| expr.span.start() < end)
        };
        self.blocks_mentioning(word).flat_map(inside)
    }

    /// Every call of a function, parents first.
    pub fn expressions_calling(self, function: &str) -> impl Iterator<Item = &'a Expr<'a>> {
        self.places_of_name(function).into_iter().filter_map(move |name| {
            let file = self.file_of(name);
            if !file.text()[name.end()..].trim_ascii_start().starts_with(['(', '/', '#']) {
                return None;
            }
            let call = file.body().path_to(name).last()?.expr()?;
            (call.span.start() == name.start() && call.as_call()?.name == function).then_some(call)
        })
    }

    fn blocks_mentioning(self, word: &str) -> impl Iterator<Item = &'a Item<'a>> {
        self.files().flat_map(move |file| {
            let (finder, mut rest) = (memchr::memmem::Finder::new(word), file.body().items);
            std::iter::from_fn(move || {
                loop {
                    let start = rest.first()?.span.start();
                    let found = start + finder.find(&file.text().as_bytes()[start..])?;
                    rest = &rest[rest.partition_point(|block| block.span.end() <= found)..];
                    // The word may be in a comment between two blocks.
                    if rest.first()?.span.start() <= found {
                        return rest.split_off_first();
                    }
                }
            })
        })
    }

    pub fn references(self) -> impl Iterator<Item = Reference<'a>> {
        self.expressions().filter_map(Expr::as_reference)
    }
}
