//! Finds a module's top-level items by name, so that a codemod can ask once for each of thousands of blocks.

use crate::module::indexes::{ItemIndex, KEYWORD_GROUPS, Outline};
use crate::module::{File, FileKind, HashIndex, HashIndexBuilder, Module};
use crate::syntax::{FileSummary, Item};
use crate::text::FileId;

const OTHER_KEYWORDS: usize = KEYWORD_GROUPS - 1;

#[inline(always)]
fn group_of(keyword: &str) -> usize {
    match keyword {
        "resource" => 0,
        "variable" => 1,
        "output" => 2,
        "data" => 3,
        "module" => 4,
        "locals" => 5,
        "provider" => 6,
        "terraform" => 7,
        "moved" => 8,
        "import" => 9,
        "removed" => 10,
        "check" => 11,
        _ => OTHER_KEYWORDS,
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Heading<'a> {
    Resource(&'a str),
    /// A value in a `.tfvars` file.
    Input(&'a str),
}

/// The file and position of each item, by its heading.
struct Headings(HashIndex<(FileId, u32)>);

fn heading_of<'a>(file: &File, item: &Item<'a>) -> Option<Heading<'a>> {
    match (file.kind, item.name()) {
        (FileKind::Variables, name) => Some(Heading::Input(name)),
        (_, "resource") => item.label(0).map(Heading::Resource),
        _ => None,
    }
}

impl<'a> Module<'a> {
    /// The top-level blocks with one keyword, such as `variable`.
    #[inline]
    pub fn blocks_of(self, keyword: &str) -> impl Iterator<Item = &'a Item<'a>> {
        let (outline, group) = (self.outline(), group_of(keyword));
        let places = outline.keyword_starts[group] as usize..outline.keyword_starts[group + 1] as usize;
        let blocks = outline.by_keyword[places]
            .iter()
            .map(move |&(file, position)| &self.project.file(file).body().items[position as usize]);
        blocks.filter(move |block| group != OTHER_KEYWORDS || block.name() == keyword)
    }

    /// What its [`Self::files`] may hold.
    pub fn summary(self) -> &'a FileSummary {
        let of_all = || self.files().fold(FileSummary::default(), |all, file| all.joined(&file.tree().summary));
        self.data().indexes.summary.get_or_init(of_all)
    }

    /// Those of [`Self::blocks`] that a provider's schema describes.
    pub fn blocks_with_provider(self) -> impl Iterator<Item = &'a Item<'a>> {
        self.outline().with_provider.iter().filter_map(move |&place| self.item_in(place))
    }

    #[inline]
    pub(super) fn item_in(self, place: ItemIndex) -> Option<&'a Item<'a>> {
        let block = self.project.file(place.file).body().items.get(place.block as usize)?;
        place.inner.map_or(Some(block), |inner| block.items().get(inner as usize))
    }

    #[inline]
    fn outline(self) -> &'a Outline {
        self.data().indexes.outline.get_or_init(|| self.find_outline())
    }

    fn find_outline(self) -> Outline {
        // The blocks are counted first, so that one list can hold those of all keywords.
        let mut keyword_starts = [0; KEYWORD_GROUPS + 1];
        for block in self.configuration().flat_map(|file| file.body().items) {
            keyword_starts[group_of(block.name()) + 1] += 1;
        }
        for group in 0..KEYWORD_GROUPS {
            keyword_starts[group + 1] += keyword_starts[group];
        }
        let count = keyword_starts[KEYWORD_GROUPS] as usize;
        let (mut by_keyword, mut with_provider) = (vec![Default::default(); count], Vec::with_capacity(count));

        let mut next_places = keyword_starts;
        for file in self.configuration() {
            for (block, position) in file.body().items.iter().zip(0..) {
                let next_place = &mut next_places[group_of(block.name())];
                by_keyword[*next_place as usize] = (file.id, position);
                *next_place += 1;
                let place = |inner| ItemIndex { file: file.id, block: position, inner };
                if block.subject().is_some() {
                    with_provider.push(place(None));
                } else if let Some(data) = block.scoped_data_source() {
                    let inner = block.items().partition_point(|item| item.span < data.span);
                    with_provider.push(place(Some(inner as u32)));
                }
            }
        }
        Outline { by_keyword, keyword_starts, with_provider }
    }

    pub fn resources(self, resource_type: &str) -> impl Iterator<Item = &'a Item<'a>> {
        self.items_under(Heading::Resource(resource_type))
    }

    /// The values that the module's `.tfvars` files give to one variable.
    pub fn tfvars_of(self, variable: &str) -> impl Iterator<Item = &'a Item<'a>> {
        self.items_under(Heading::Input(variable))
    }

    fn items_under(self, heading: Heading<'_>) -> impl Iterator<Item = &'a Item<'a>> {
        let (Heading::Resource(name) | Heading::Input(name)) = heading;
        let headings = self.summary().may_hold_name(name).then(|| self.remembered(|| self.headings()));
        headings.into_iter().flat_map(move |Headings(places)| places.candidates(heading)).filter_map(
            move |(file, position)| {
                let file = self.project.file(file);
                file.body().items.get(position as usize).filter(|item| heading_of(file, item) == Some(heading))
            },
        )
    }

    fn headings(self) -> Headings {
        let mut places = HashIndexBuilder::with_capacity(self.top_level_count());
        for file in self.files() {
            for (item, position) in file.body().items.iter().zip(0..) {
                if let Some(heading) = heading_of(file, item) {
                    places.add(heading, (file.id, position));
                }
            }
        }
        Headings(places.finish())
    }

    pub(super) fn top_level_count(self) -> usize {
        self.files().map(|file| file.body().items.len()).sum()
    }
}
