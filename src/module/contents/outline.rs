//! Finds a module's top-level items by name, so that a codemod can ask once for each of thousands of blocks.

use crate::module::{File, FileKind, HashIndex, HashIndexBuilder, Module};
use crate::syntax::Item;
use crate::text::FileId;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Heading<'a> {
    Keyword(&'a str),
    Resource(&'a str),
    /// A value in a `.tfvars` file.
    Input(&'a str),
}

/// The file and position of each item, by each of its headings.
struct Outline(HashIndex<(FileId, u32)>);

fn headings<'a>(file: &File, item: &Item<'a>) -> impl Iterator<Item = Heading<'a>> {
    let name = item.name();
    let own = if file.kind == FileKind::Variables { Heading::Input(name) } else { Heading::Keyword(name) };
    let resource = (own == Heading::Keyword("resource")).then(|| item.label(0)).flatten();
    [own].into_iter().chain(resource.map(Heading::Resource))
}

impl Outline {
    fn of(module: Module<'_>) -> Self {
        let mut places = HashIndexBuilder::with_capacity(48);
        for file in module.files() {
            for (item, position) in file.body().items.iter().zip(0..) {
                headings(file, item).for_each(|heading| places.add(heading, (file.id, position)));
            }
        }
        Self(places.finish())
    }
}

impl<'a> Module<'a> {
    /// The top-level blocks with one keyword, such as `variable`.
    pub fn blocks_of(self, keyword: &str) -> impl Iterator<Item = &'a Item<'a>> {
        self.items_under(Heading::Keyword(keyword))
    }

    pub fn resources(self, resource_type: &str) -> impl Iterator<Item = &'a Item<'a>> {
        self.items_under(Heading::Resource(resource_type))
    }

    /// The values that the module's `.tfvars` files give to one variable.
    pub fn tfvars_of(self, variable: &str) -> impl Iterator<Item = &'a Item<'a>> {
        self.items_under(Heading::Input(variable))
    }

    fn items_under(self, heading: Heading<'_>) -> impl Iterator<Item = &'a Item<'a>> {
        let Outline(places) = self.remembered(|| Outline::of(self));
        places.candidates(heading).filter_map(move |(file, position)| {
            let file = self.project.file(file);
            file.body().items.get(position as usize).filter(|item| headings(file, item).any(|own| own == heading))
        })
    }
}
