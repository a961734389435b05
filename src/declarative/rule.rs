//! What one rule of a `codemod.hcl` says, once it is read.

use super::glob::Glob;
use super::snippet::Snippet;
use crate::module::Version;
use crate::refactor::{Bound, Package, Release, Risk};

pub(crate) struct Requirement {
    pub provider: String,
    pub source: String,
    pub bound: Bound,
    /// It is a `provider_upgrade` block: the file is the upgrade of this provider to a major version.
    pub is_upgrade: bool,
}

impl Requirement {
    pub fn lowest(&self) -> Version {
        self.bound.range().lowest
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BlockKind {
    Resource,
    Data,
    Module,
    Provider,
    Variable,
    Output,
    Locals,
    Terraform,
}

impl BlockKind {
    pub const KEYWORDS: [(&'static str, Self); 8] = [
        ("resource", Self::Resource),
        ("data", Self::Data),
        ("module", Self::Module),
        ("provider", Self::Provider),
        ("variable", Self::Variable),
        ("output", Self::Output),
        ("locals", Self::Locals),
        ("terraform", Self::Terraform),
    ];

    #[inline(always)]
    pub fn of(keyword: &str) -> Option<Self> {
        Self::KEYWORDS.iter().find(|(name, _)| *name == keyword).map(|&(_, kind)| kind)
    }

    pub fn labels(self) -> usize {
        match self {
            Self::Resource | Self::Data => 2,
            Self::Module | Self::Provider | Self::Variable | Self::Output => 1,
            Self::Locals | Self::Terraform => 0,
        }
    }
}

/// Names that lead through nested blocks and objects. Never empty.
pub(crate) type ArgumentPath = Vec<String>;

/// What happens to the top-level blocks that it selects: all of it, or nothing.
#[derive(Clone)]
pub(crate) struct Rule {
    pub kind: BlockKind,
    pub labels: Vec<Glob>,
    pub provider_below: Option<Version>,
    pub provider_since: Option<Version>,
    pub message: Option<String>,
    pub note: Option<String>,
    pub scope: RuleBody,
    pub attributes: Vec<AttributeChange>,
    pub address: Option<Box<BlockRename>>,
    pub new_resource: Option<Box<NewResource>>,
    /// The block itself goes.
    pub removes_block: bool,
    /// The type and the name of each data source that the new text may read.
    pub needs_data: Vec<(String, String)>,
    /// What the state holds afterwards at each new path. The path `*` is all the rest of an imported object.
    pub state: Vec<(ArgumentPath, InState)>,
}

/// What becomes of a value in the state, once its argument is renamed or moved, or its object is imported.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum InState {
    /// The provider fills it in when it reads, imports or upgrades the object.
    Refreshed,
    /// It stays empty, so the next apply updates the object in place.
    Updates,
    /// It stays empty, and a change of it replaces the object.
    Replaces,
}

impl Rule {
    /// It renames or removes its block, or adds a resource beside it.
    pub fn acts_on_whole_block(&self) -> bool {
        self.address.is_some() || self.new_resource.is_some() || self.removes_block
    }

    /// A rule that selects these blocks and does nothing yet.
    pub fn new(kind: BlockKind, labels: Vec<Glob>) -> Self {
        Self {
            kind,
            labels,
            provider_below: None,
            provider_since: None,
            message: None,
            note: None,
            scope: RuleBody::default(),
            attributes: Vec::new(),
            address: None,
            new_resource: None,
            removes_block: false,
            needs_data: Vec::new(),
            state: Vec::new(),
        }
    }

    /// Whether it may select blocks of this kind whose first label is `label`.
    pub fn is_for(&self, kind: BlockKind, label: &str) -> bool {
        self.kind == kind && self.labels.first().is_none_or(|glob| glob.matches(label))
    }

    pub fn imports(&self) -> bool {
        self.new_resource.is_some() || self.address.as_ref().is_some_and(|address| address.import_id.is_some())
    }

    /// The text that it may write at the top of a block, or beside the block.
    pub fn snippets(&self) -> Vec<&Snippet> {
        let mut snippets = Vec::from_iter(self.address.as_ref().and_then(|address| address.import_id.as_ref()));
        for action in &self.scope.actions {
            match action {
                Action::Set { value, .. } | Action::Default { value, .. } => snippets.push(value),
                Action::SetBlock { content, repeat: Repeat::Once, .. } => snippets.push(content),
                Action::SetBlock { content, repeat: Repeat::When(source) | Repeat::ForEach(source), .. } => {
                    snippets.extend([content, source]);
                }
                Action::Rename { conversion, .. } | Action::Move { conversion, .. } | Action::Change(_, conversion) => {
                    snippets.extend(&conversion.wrap);
                }
                _ => {}
            }
        }
        snippets
    }

    pub fn depends_on_old_version(&self) -> bool {
        self.provider_below.is_some() || self.provider_since.is_some()
    }
}

#[derive(Clone, Default)]
pub(crate) struct RuleBody {
    pub conditions: Vec<Condition>,
    pub actions: Vec<Action>,
}

#[derive(Clone)]
pub(crate) enum Condition {
    Has(ArgumentPath),
    Lacks(ArgumentPath),
    /// It was not set when the run read the block.
    Lacked(ArgumentPath),
    Is(ArgumentPath, Glob),
    IsNot(ArgumentPath, Glob),
    Accepts(String),
    /// An `import` block names the resource, in its own module or in a caller.
    Imported,
    /// `None` only while an option in it has no value.
    Calls(Option<Package>),
}

#[derive(Clone)]
pub(crate) enum Action {
    Nested(String, RuleBody),
    Rename {
        from: String,
        to: String,
        conversion: Conversion,
    },
    Move {
        from: ArgumentPath,
        to: ArgumentPath,
        conversion: Conversion,
    },
    Change(String, Conversion),
    Set {
        path: ArgumentPath,
        value: Snippet,
        existing: Existing,
    },
    Default {
        name: String,
        value: Snippet,
    },
    SetBlock {
        name: String,
        content: Snippet,
        existing: Existing,
        repeat: Repeat,
    },
    Remove(String),
    RemoveUnless(String, Snippet),
    IgnoreChanges(ArgumentPath),
    ToArgument {
        name: String,
        form: ArgumentForm,
        /// The argument that should differ between the blocks.
        unique: Option<String>,
    },
    ToBlock {
        name: String,
        to: String,
        keys: Vec<String>,
    },
    /// The blocks of this name become one `dynamic` block, where there are several and one is `dynamic`.
    JoinBlocks(String),
    /// On the list or the map that is the value of this name.
    Collection(String, CollectionAction),
    Report(Report),
    /// `None` only while an option in it has no value.
    Bump(Option<Release>),
}

#[derive(Clone)]
pub(crate) enum CollectionAction {
    /// Acts in each object that it holds. Those that lack the key `key_as` first get their own key or position there.
    Each { scope: RuleBody, key_as: Option<String> },
    /// Each element's key is its value of `key`, or else `prefix` and its position.
    ToMap { key: Option<String>, prefix: String },
    /// With `pick`, the list holds only that key of each element.
    ToList { pick: Option<String> },
    /// Those of its entries that meet the conditions go into the map `into`.
    Join { into: String, conditions: Vec<Condition> },
    /// Each of its entries goes to the element of `into` whose key or position its `by` gives, into the map `under` there.
    Distribute { into: String, by: String, under: String },
    /// Its entries go into each object in the collection of this name, unless that has its own.
    Spread(String),
}

#[derive(Clone)]
pub(crate) struct Report {
    pub at: Option<String>,
    /// It is made only where the code shows such a value.
    pub values: Option<Glob>,
    /// It is made unless the code shows that the value is one of these.
    pub other_than: Option<Glob>,
    pub risk: Risk,
    pub message: String,
    pub help: String,
    pub severity: Severity,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Severity {
    NeedsPerson,
    Warning,
}

/// How many of a new block are written.
#[derive(Clone)]
pub(crate) enum Repeat {
    Once,
    When(Snippet),
    ForEach(Snippet),
}

/// What blocks become as an argument.
#[derive(Clone)]
pub(crate) enum ArgumentForm {
    Object,
    List,
    /// A list that holds this argument of each block.
    ListOf(String),
    /// Whether there is a block.
    Flag,
}

/// What becomes of a value that is there already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Existing {
    Replaced,
    Kept,
}

#[derive(Clone, Default)]
pub(crate) struct Conversion {
    /// For literals. `None` removes the argument.
    pub values: Vec<(String, Option<Snippet>)>,
    pub case: Option<LetterCase>,
    pub id_of: Option<IdOf>,
    pub wrap: Option<Snippet>,
    pub others: Others,
}

impl Conversion {
    pub fn is_none(&self) -> bool {
        self.values.is_empty() && self.wrap.is_none() && self.case.is_none() && self.id_of.is_none()
    }

    /// Whether it has something else for this literal.
    pub fn changes(&self, literal: &str) -> bool {
        self.values.iter().any(|(old, _)| old == literal)
            || self.case.as_ref().is_some_and(|case| case.respell(literal).is_some())
    }
}

#[derive(Clone)]
pub(crate) enum LetterCase {
    Lower,
    Upper,
    Spellings(Vec<String>),
}

impl LetterCase {
    /// The right spelling of a text, where that is another.
    pub fn respell(&self, text: &str) -> Option<String> {
        let new = match self {
            Self::Lower => text.to_lowercase(),
            Self::Upper => text.to_uppercase(),
            Self::Spellings(all) if all.iter().any(|spelling| spelling == text) => return None,
            Self::Spellings(all) => all.iter().find(|spelling| spelling.eq_ignore_ascii_case(text))?.clone(),
        };
        (new != text).then_some(new)
    }
}

/// A read of an object's name becomes a read of another of its attributes.
#[derive(Clone)]
pub(crate) struct IdOf {
    pub types: Glob,
    pub attribute: String,
    /// The attributes whose reads it replaces.
    pub in_place_of: Vec<String>,
    /// A local module's output counts as the read that it gives.
    pub through_outputs: bool,
}

/// What becomes of an expression that a conversion has no answer for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Others {
    #[default]
    Reported,
    Kept,
    /// A list of literals is converted element by element, and all else gets the `wrap`.
    Wrapped,
}

/// What becomes of the places that read an attribute.
#[derive(Clone)]
pub(crate) struct AttributeChange {
    pub path: ArgumentPath,
    pub reads: ReadChange,
    /// Its spelling in `ignore_changes`, where that is known.
    pub ignored_as: Option<String>,
    /// A read stays where it is the whole value of such an argument, which is named as `TYPE.NAME`.
    pub except_in: Option<Glob>,
}

#[derive(Clone)]
pub(crate) enum ReadChange {
    /// A `references` block says.
    Stated { to: Option<String>, wrap: Option<Snippet> },
    /// This top-level attribute has the same value.
    Instead(String),
    /// Its meaning changed, and this says what to do.
    Reported(String),
    /// They follow the argument's new name.
    Renamed(String),
    /// The attribute kept its name, and is now this kind of value.
    Retyped(Collection),
    /// The argument is now at this path. They follow where a schema shows the way, and else are stale.
    Moved(ArgumentPath),
    /// The argument is gone, so a person must look.
    Removed,
    /// The argument changed its form, so a person must look.
    Stale,
}

impl ReadChange {
    /// An action takes the argument away, and the rule does not say what its reads become.
    pub fn is_implied_loss(&self) -> bool {
        matches!(self, Self::Moved(_) | Self::Removed | Self::Stale)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Collection {
    /// It was one object.
    List,
    /// It was a list of one.
    Object,
    /// It was a list.
    Set,
}

/// A resource that takes over some of the selected block's arguments.
#[derive(Clone)]
pub(crate) struct NewResource {
    pub kind: String,
    /// The old path and the new name of each.
    pub takes: Vec<(ArgumentPath, String)>,
    /// Further attributes that are now read from it.
    pub reads: Vec<String>,
    pub import_id: Snippet,
    pub content: Snippet,
}

#[derive(Clone)]
pub(crate) struct BlockRename {
    pub kind: Option<String>,
    pub name: Option<String>,
    pub import_id: Option<Snippet>,
}

impl Action {
    /// A word that a block must hold for this to do anything: a quick first test.
    pub fn trigger(&self) -> Option<&str> {
        match self {
            Self::Nested(name, scope) => Some(scope.sole_trigger().unwrap_or(name)),
            Self::Rename { from: name, .. } | Self::Change(name, _) => Some(name),
            Self::Remove(name) | Self::RemoveUnless(name, _) | Self::Collection(name, _) => Some(name),
            Self::ToArgument { name, .. } | Self::ToBlock { name, .. } | Self::JoinBlocks(name) => Some(name),
            Self::Move { from, .. } => from.last().map(String::as_str),
            Self::Report(report) => report.at.as_deref(),
            Self::Set { .. }
            | Self::Default { .. }
            | Self::SetBlock { .. }
            | Self::IgnoreChanges(_)
            | Self::Bump(_) => None,
        }
    }
}

impl RuleBody {
    /// The paths of its `has`.
    pub fn required_paths(&self) -> Vec<&ArgumentPath> {
        let paths = self
            .conditions
            .iter()
            .map(|condition| if let Condition::Has(path) = condition { Some(path) } else { None });
        paths.flatten().collect()
    }

    fn sole_trigger(&self) -> Option<&str> {
        if let [action] = self.actions.as_slice() { action.trigger() } else { None }
    }
}
