//! One parsed file and its text, as it stands between passes.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use self_cell::MutBorrow;

use super::kind::FileKind;
use super::refusal::Refusal;
use super::translation::OriginalOffsets;
use super::words::word_ranges;
use crate::syntax::{self, Arena, BeforeEdit, Body, Expr, FileSummary, Parents, ParseError, Reading, Tree};
use crate::text::{FileId, Location, OffsetMap, Source, Span};

/// A smaller file keeps its old tree while it gets a new one, and so can copy the blocks that an edit has not touched.
const SMALL_FILE_BYTES: usize = 1 << 20;

struct Storage {
    text: Arc<str>,
    arena: MutBorrow<Arena>,
}

impl Storage {
    fn new(text: Arc<str>) -> Self {
        Self { arena: MutBorrow::new(Arena::with_capacity(2 * text.len())), text }
    }
}

self_cell::self_cell!(
    struct TextAndTree {
        owner: Storage,
        #[covariant]
        dependent: Tree,
    }
);

self_cell::self_cell!(
    struct Linked {
        owner: Arc<TextAndTree>,
        #[covariant]
        dependent: Parents,
    }
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    /// Read for what it declares: ignored, excluded, or not among the paths given.
    ReadOnly,
    /// A link to a file outside the repository. Its findings are reported, not fixed.
    Outside,
    /// Part of a module that is left alone. Its findings are reported, not fixed.
    Frozen,
    Editable,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum FileError {
    #[error(transparent)]
    Syntax(#[from] ParseError),
    #[error("this is not valid JSON: {0}")]
    Json(#[from] serde_json::Error),
    #[error("a string in it is not a template: {0}")]
    JsonValue(ParseError),
}

pub(crate) struct File {
    pub id: FileId,
    pub kind: FileKind,
    pub access: Access,
    /// A file that is not on the disk is empty, and is created if a fix fills it.
    pub exists: bool,
    /// It could not be read or parsed, and stands here with no items.
    pub is_unread: bool,
    /// JSON is read in an HCL form, and never written.
    pub is_json: bool,
    /// Both dialects parse it, but end a string in different places: what is code in one is text in the other.
    pub has_two_shapes: bool,
    /// The text as it was read.
    pub source: Arc<Source>,
    parsed: Arc<TextAndTree>,
    /// The tree of the text as it was read, where the project is small enough to keep that through edits.
    original: Option<Arc<TextAndTree>>,
    /// Built when first needed, as many files are only parsed and found to hold nothing of interest.
    parents: OnceLock<Linked>,
    /// Where the parts of the HCL form are in a JSON file.
    json_offsets: Option<Arc<OriginalOffsets>>,
    /// One map for each pass that edited the file.
    history: Vec<OffsetMap>,
    original_comments: Vec<Span>,
    pub(super) refusal: OnceLock<Option<Refusal>>,
}

impl File {
    pub fn parse(id: FileId, source: Arc<Source>, kind: FileKind, access: Access) -> Result<Self, FileError> {
        // 0.11 took JSON in a `.tfvars` file too.
        let opens_object = source.text.trim_start_matches('\u{feff}').trim_start().starts_with('{');
        if source.path.as_os_str().as_encoded_bytes().ends_with(b".json")
            || (kind == FileKind::Variables && opens_object)
        {
            let hcl = super::json::to_hcl(&source.text, kind)?;
            let parsed = parse(id, hcl.text.into(), Reading::Hcl2).map_err(FileError::JsonValue)?;
            return Ok(Self {
                is_json: true,
                json_offsets: Some(hcl.offsets.into()),
                ..Self::new(id, source, kind, access, parsed)
            });
        }
        let parsed = parse(id, source.text.clone(), Reading::Hcl2)?;
        Ok(Self::new(id, source, kind, access, parsed))
    }

    /// A scratch file after its first edit. The text before that edit is never parsed.
    pub fn edited(id: FileId, source: Arc<Source>, text: String, offsets: OffsetMap) -> Result<Self, ParseError> {
        let parsed = parse(id, text.into(), Reading::Hcl2)?;
        Ok(Self { history: vec![offsets], ..Self::new(id, source, FileKind::Configuration, Access::Editable, parsed) })
    }

    /// Stands in for a file that cannot be read.
    pub fn unread(id: FileId, source: Arc<Source>, kind: FileKind) -> Self {
        // No codemod may take it for configuration that declares nothing.
        let kind = if kind.is_configuration() { FileKind::Variables } else { kind };
        Self { is_unread: true, ..Self::new(id, source, kind, Access::ReadOnly, no_items(id)) }
    }

    fn new(
        id: FileId,
        source: Arc<Source>,
        kind: FileKind,
        access: Access,
        parsed: impl Into<Arc<TextAndTree>>,
    ) -> Self {
        Self {
            id,
            kind,
            access,
            exists: true,
            is_unread: false,
            is_json: false,
            has_two_shapes: false,
            source,
            parsed: parsed.into(),
            original: None,
            parents: OnceLock::new(),
            json_offsets: None,
            history: Vec::new(),
            original_comments: Vec::new(),
            refusal: OnceLock::new(),
        }
    }

    /// Another handle on the present text and its tree, which knows of no earlier edit.
    pub fn share(&self) -> Self {
        let file = Self::new(self.id, self.source.clone(), self.kind, self.access, self.parsed.clone());
        Self { exists: self.exists, is_json: self.is_json, json_offsets: self.json_offsets.clone(), ..file }
    }

    pub fn text(&self) -> &str {
        &self.parsed.borrow_owner().text
    }

    pub fn shared_text(&self) -> Arc<str> {
        self.parsed.borrow_owner().text.clone()
    }

    pub fn tree(&self) -> &Tree<'_> {
        self.parsed.borrow_dependent()
    }

    pub fn body(&self) -> &Body<'_> {
        &self.tree().body
    }

    /// Every expression, parents first. A list is quicker to go through than a tree.
    pub fn expressions(&self) -> &[&Expr<'_>] {
        self.parents().expressions()
    }

    pub fn parents(&self) -> &Parents<'_> {
        let link = || Linked::new(self.parsed.clone(), |parsed| Parents::of(&parsed.borrow_dependent().body));
        self.parents.get_or_init(link).borrow_dependent()
    }

    pub fn span(&self) -> Span {
        Span::new(self.id, 0..self.text().len())
    }

    pub fn name(&self) -> &str {
        let name = &self.source.name;
        &name[name.bytes().rposition(|byte| byte == b'/').map_or(0, |slash| slash + 1)..]
    }

    /// Its blocks are merged into those of the same address in the other files.
    pub fn is_override(&self) -> bool {
        self.kind == FileKind::Override
    }

    pub fn is_editable(&self) -> bool {
        self.access == Access::Editable && !self.is_json
    }

    pub fn is_changed(&self) -> bool {
        !self.history.is_empty() && self.text() != &*self.source.text
    }

    /// The comments that name tfmod, such as `# tfmod-ignore`.
    pub fn comments_for_tfmod(&self) -> impl Iterator<Item = Span> {
        let comments = if self.tree().summary.may_hold_comment_for_tfmod { &self.tree().comments[..] } else { &[] };
        comments.iter().copied().filter(|comment| self.text()[comment.range()].contains("tfmod"))
    }

    /// The comments that lie within a span.
    pub fn comments_in(&self, span: Span) -> &[Span] {
        let comments = &self.tree().comments;
        let first = comments.partition_point(|comment| comment.start() < span.start());
        let count = comments[first..].partition_point(|comment| comment.end() <= span.end());
        &comments[first..first + count]
    }

    /// The first such ASCII character of a span that is not in a comment.
    pub fn find_in_code(&self, span: Span, wanted: char) -> Option<Span> {
        let offsets = self.text()[span.range()].match_indices(wanted).map(|(at, _)| span.start() + at);
        let comments = &self.tree().comments;
        offsets.map(|at| span.with(at..at + 1)).find(|&found| {
            let nearest = comments.get(comments.partition_point(|comment| comment.end() <= found.start()));
            nearest.is_none_or(|comment| !comment.contains(found))
        })
    }

    /// Each place in a span where one of `words` is not part of a longer name.
    pub fn find_words(&self, span: Span, words: &[String]) -> Vec<Location> {
        let text = &self.text()[span.range()];
        let found = words.iter().flat_map(|word| word_ranges(text, word));
        found.map(|word| self.location(span.with(span.start() + word.start..span.start() + word.end))).collect()
    }

    /// Where a span was in the text as it was read.
    pub fn location(&self, span: Span) -> Location {
        Location { source: self.source.clone(), range: self.original_range(span.range()) }
    }

    /// To HCL, a line break inside `/* … */` ends no line.
    pub fn ends_line_in(&self, span: Span) -> bool {
        // Most gaps are a few blanks.
        match self.text().as_bytes()[span.range()].iter().find(|byte| matches!(byte, b'\n' | b'/' | b'#')) {
            None => false,
            Some(b'\n') => true,
            Some(_) => self.find_in_code(span, '\n').is_some(),
        }
    }

    /// Where a range of the present text was in the text as it was read.
    pub fn original_range(&self, range: Range<usize>) -> Range<usize> {
        if let Some(offsets) = &self.json_offsets {
            // The blocks of the HCL form do not reach to the ends of the file.
            return if range == self.span().range() { 0..self.source.text.len() } else { offsets.back(range) };
        }
        self.history.iter().rev().fold(range, |range, map| map.back(range))
    }

    /// The comments of an edited file, in the text as it was read.
    pub fn original_comments(&self) -> &[Span] {
        &self.original_comments
    }

    /// Whether a comment held `part`, in the text as it was read.
    pub fn had_comment_with(&self, part: &str) -> bool {
        let comments = if self.history.is_empty() { &self.tree().comments } else { &self.original_comments };
        !self.is_json && comments.iter().any(|comment| self.source.text[comment.range()].contains(part))
    }

    /// Takes edited text, unless it does not parse. The error then points into the present text.
    pub fn update(&mut self, text: String, offsets: OffsetMap, reading: Reading) -> Result<(), ParseError> {
        if self.history.is_empty() {
            self.original_comments = self.tree().comments.clone();
        }
        let parsed = match self.text().len() {
            ..SMALL_FILE_BYTES => self.parse_edited(text.into(), &offsets, reading),
            _ => self.reparse(text.into(), reading),
        };
        parsed.map_err(|error| ParseError { range: offsets.back(error.range), ..error })?;
        self.history.push(offsets);
        Ok(())
    }

    /// Keeps the present tree of an unedited file, so that nothing has to parse the old text again after an edit.
    pub(in crate::module) fn keep_original_tree(&mut self) {
        self.original = Some(self.parsed.clone());
    }

    /// Hands over the tree of the text as it was read, in the present reading. `None` where that does not parse.
    pub fn with_original_tree<T>(&self, visit: impl for<'t> FnOnce(&'t Tree<'t>) -> T) -> Option<T> {
        if self.history.is_empty() {
            return Some(visit(self.tree()));
        }
        if let Some(original) = self.original_read_as(self.tree().reading) {
            return Some(visit(original.borrow_dependent()));
        }
        let arena = Arena::new();
        let tree = syntax::parse(&arena, self.id, &self.source.text, self.tree().reading).ok()?;
        Some(visit(&tree))
    }

    /// [`Self::with_original_tree`] need not parse.
    pub fn has_original_tree(&self) -> bool {
        self.history.is_empty() || self.original_read_as(self.tree().reading).is_some()
    }

    fn original_read_as(&self, reading: Reading) -> Option<&Arc<TextAndTree>> {
        self.original.as_ref().filter(|original| original.borrow_dependent().reading == reading)
    }

    /// Goes back to the text as it was read.
    pub(in crate::module) fn restore(&mut self, reading: Reading) {
        if let Some(original) = self.original_read_as(reading) {
            self.parsed = original.clone();
            (self.parents, self.refusal) = (OnceLock::new(), OnceLock::new());
            return self.history.clear();
        }
        // One of the readings has parsed this text before.
        if !self.is_json && self.reparse(self.source.text.clone(), reading).is_ok() {
            self.history.clear();
        }
    }

    /// Parses an unedited file again, with another reading.
    pub fn read_as(&mut self, reading: Reading) {
        let before = self.string_ends();
        self.restore(reading);
        self.has_two_shapes |= before != self.string_ends();
    }

    /// Reads the present text again, the modern way if that parses.
    pub fn read_as_hcl2(&mut self) {
        // One of the readings has parsed this text before.
        let _ = self.reparse(self.shared_text(), Reading::Hcl2);
    }

    /// Where the strings end that stand in no other.
    fn string_ends(&self) -> Vec<usize> {
        let strings = self.expressions().iter().filter(|expr| expr.as_template().is_some());
        let mut ends: Vec<usize> = strings.map(|string| string.span.end()).collect();
        ends.dedup_by(|inner, outer| inner < outer);
        ends
    }

    /// The file as a later run would read it, with this text on disk. JSON keeps its own.
    pub fn with_text(&self, id: FileId, text: Arc<str>) -> Option<Self> {
        if self.is_unread {
            return Some(Self::unread(id, self.source.clone(), self.kind));
        }
        let text = if self.is_json { self.source.text.clone() } else { text };
        let source = Source { path: self.source.path.clone(), name: self.source.name.clone(), text };
        Some(Self { exists: self.exists, ..Self::parse(id, source.into(), self.kind, self.access).ok()? })
    }

    pub(in crate::module) fn has_history(&self) -> bool {
        !self.history.is_empty()
    }

    fn parse_edited(&mut self, text: Arc<str>, offsets: &OffsetMap, reading: Reading) -> Result<(), ParseError> {
        let before = BeforeEdit { text: self.text(), tree: self.tree(), offsets };
        let parsed = TextAndTree::try_new(Storage::new(text), |storage| {
            syntax::parse_edited(storage.arena.borrow_mut(), &storage.text, reading, before)
        })?;
        (self.parsed, self.parents, self.refusal) = (parsed.into(), OnceLock::new(), OnceLock::new());
        Ok(())
    }

    fn reparse(&mut self, text: Arc<str>, reading: Reading) -> Result<(), ParseError> {
        // The old tree goes first, so that a large file never has two.
        let (old_text, old_reading) = (self.shared_text(), self.tree().reading);
        self.parents.take();
        self.parsed = no_items(self.id).into();
        match parse(self.id, text, reading) {
            Ok(parsed) => self.parsed = parsed.into(),
            Err(error) => {
                self.parsed = parse(self.id, old_text, old_reading)?.into();
                return Err(error);
            }
        }
        self.refusal = OnceLock::new();
        Ok(())
    }
}

fn parse(id: FileId, text: Arc<str>, reading: Reading) -> Result<TextAndTree, ParseError> {
    TextAndTree::try_new(Storage::new(text), |storage| {
        syntax::parse(storage.arena.borrow_mut(), id, &storage.text, reading)
    })
}

fn no_items(id: FileId) -> TextAndTree {
    TextAndTree::new(Storage::new("".into()), |_| {
        let body = Body::new(Span::new(id, 0..0), &[]);
        Tree {
            body,
            comments: Vec::new(),
            traversals: Vec::new(),
            summary: FileSummary::default(),
            reading: Reading::Hcl2,
            readings_part_at: None,
            blocks_stand_alone: true,
        }
    })
}
