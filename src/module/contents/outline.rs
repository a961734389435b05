//! Finds a module's top-level items by name, so that a codemod can ask once for each of thousands of blocks.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::module::{File, FileKind, Module};
use crate::syntax::Item;
use crate::text::FileId;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Heading<'a> {
    Keyword(&'a str),
    Resource(&'a str),
    /// A value in a `.tfvars` file.
    Input(&'a str),
}

/// The file and position of each item, by the hash of each of its headings.
struct Outline(FxHashMap<u64, Vec<(FileId, usize)>>);

fn headings<'a>(file: &File, item: &Item<'a>) -> impl Iterator<Item = Heading<'a>> {
    let name = item.name();
    let own = if file.kind == FileKind::Variables { Heading::Input(name) } else { Heading::Keyword(name) };
    let resource = (own == Heading::Keyword("resource")).then(|| item.label(0)).flatten();
    [own].into_iter().chain(resource.map(Heading::Resource))
}

impl Outline {
    fn of(module: Module<'_>) -> Self {
        let mut places = FxHashMap::<_, Vec<_>>::default();
        for file in module.files() {
            for (position, item) in file.body().items.iter().enumerate() {
                for heading in headings(file, item) {
                    places.entry(FxBuildHasher.hash_one(heading)).or_default().push((file.id, position));
                }
            }
        }
        Self(places)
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
        places.get(&FxBuildHasher.hash_one(heading)).into_iter().flatten().filter_map(move |&(file, position)| {
            let file = self.project.file(file);
            file.body().items.get(position).filter(|item| headings(file, item).any(|own| own == heading))
        })
    }
}
