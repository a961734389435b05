//! One line of a [digest](super::digest), decoded: what a block may hold, and the type of each member.

use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::digest::flag;
use crate::text::{CHUNK_BYTES, length_until, line_end};

/// The arguments and nested blocks of a block, or the attributes of an object.
#[derive(Clone, Copy)]
pub(crate) struct BlockSchema(&'static DecodedLine);

/// It lasts as long as its digest, which is the whole run.
struct DecodedLine {
    /// The text that holds this line, and those of its nested blocks.
    lines: &'static str,
    entries: Box<[DecodedMember]>,
    /// One for each entry, and then a chunk of zeros, as the search is quickest in whole chunks. They are searched first,
    /// as they lie close together and the names do not.
    name_hashes: Box<[u8]>,
    /// The positions of the required entries, which every check of a block goes through.
    required: Box<[usize]>,
    is_deprecated: bool,
}

struct DecodedMember {
    name: &'static str,
    code: &'static str,
    flags: Flags,
    /// The line that the `#ID` at the end of `code` names.
    nested: OnceLock<Option<BlockSchema>>,
}

impl BlockSchema {
    /// The line that starts at an offset. Each is decoded once, for all threads and all the releases that have it.
    pub(super) fn at(lines: &'static str, start: usize) -> Option<Self> {
        static BY_ADDRESS: LazyLock<Mutex<FxHashMap<usize, BlockSchema>>> = LazyLock::new(Mutex::default);
        let rest = lines.get(start..)?;
        let mut known = BY_ADDRESS.lock().unwrap_or_else(PoisonError::into_inner);
        let decode = || Self(Box::leak(DecodedLine::decode(lines, &rest[..line_end(rest, 0)]).into()));
        Some(*known.entry(rest.as_ptr().addr()).or_insert_with(decode))
    }

    /// Terraform defines it, not a provider.
    pub fn is_built_in(self) -> bool {
        std::ptr::eq(self.0.lines, super::LANGUAGE.lines)
    }

    /// The whole resource type or data source is deprecated.
    pub fn is_deprecated(self) -> bool {
        self.0.is_deprecated
    }

    /// A member named `*` stands for every name that is not listed.
    pub fn member(self, name: &str) -> Option<Member> {
        let DecodedLine { entries, name_hashes, .. } = self.0;
        let hash = [hash_of(name)];
        let mut position = length_until(name_hashes, hash);
        while let Some(entry) = entries.get(position) {
            if entry.name == name {
                return Some(self.member_of(entry));
            }
            position += 1 + length_until(&name_hashes[position + 1..], hash);
        }
        entries.first().filter(|first| first.name == "*").map(|any| self.member_of(any))
    }

    /// The member that names lead to through nested blocks and objects.
    pub fn member_at<'n>(self, path: impl IntoIterator<Item = &'n str>) -> Option<Member> {
        let mut names = path.into_iter();
        let first = self.member(names.next()?)?;
        names.try_fold(first, |member, name| member.value.block()?.member(name))
    }

    pub fn members(self) -> impl Iterator<Item = Member> {
        self.0.entries.iter().map(move |entry| self.member_of(entry))
    }

    pub fn required_members(self) -> impl Iterator<Item = Member> {
        self.0.required.iter().map(move |&position| self.member_of(&self.0.entries[position]))
    }

    fn member_of(self, entry: &'static DecodedMember) -> Member {
        Member { name: entry.name, flags: entry.flags, value: Type { code: entry.code, source: Some((self, entry)) } }
    }
}

impl DecodedLine {
    fn decode(lines: &'static str, text: &'static str) -> Self {
        let ends = memchr::memchr_iter(b' ', text.as_bytes()).chain([text.len()]);
        let words = ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]));
        let mut words = words.skip(1).peekable();
        let is_deprecated = words.next_if_eq(&"!").is_some();
        let mut entries = Vec::with_capacity(memchr::memchr_iter(b' ', text.as_bytes()).count());
        for member in words {
            let Some((name, rest)) = split_at_colon(member) else { continue };
            let Some((flags, code)) = split_at_colon(rest) else { continue };
            entries.push(DecodedMember { name, code, flags: Flags::of(flags), nested: OnceLock::new() });
        }
        let name_hashes = entries.iter().map(|entry| hash_of(entry.name)).chain([0; CHUNK_BYTES]).collect();
        Self {
            lines,
            required: (0..entries.len()).filter(|&position| entries[position].flags.contains(flag::REQUIRED)).collect(),
            entries: entries.into(),
            name_hashes,
            is_deprecated,
        }
    }
}

/// These texts are a few bytes long, too short for a general search to pay.
fn split_at_colon(text: &str) -> Option<(&str, &str)> {
    let at = text.bytes().position(|byte| byte == b':')?;
    Some((&text[..at], &text[at + 1..]))
}

/// Few names in one block have the same length, first letter and last letter.
fn hash_of(name: &str) -> u8 {
    let (first, last) = (name.bytes().next().unwrap_or_default(), name.bytes().next_back().unwrap_or_default());
    first.wrapping_mul(29).wrapping_add(last.wrapping_mul(7)).wrapping_add(name.len() as u8)
}

/// One bit for each of the characters in [`flag`].
#[derive(Clone, Copy)]
struct Flags(u8);

impl Flags {
    fn of(characters: &str) -> Self {
        Self(characters.chars().fold(0, |bits, flag| bits | Self::bit(flag)))
    }

    fn contains(self, flag: char) -> bool {
        self.0 & Self::bit(flag) != 0
    }

    fn bit(flag: char) -> u8 {
        let all = [
            flag::BLOCK,
            flag::REQUIRED,
            flag::OPTIONAL,
            flag::COMPUTED,
            flag::SENSITIVE,
            flag::DEPRECATED,
            flag::AT_MOST_ONE,
            flag::NESTED,
        ];
        all.iter().position(|&known| known == flag).map_or(0, |position| 1 << position)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub name: &'static str,
    pub value: Type,
    flags: Flags,
}

impl Member {
    pub fn is_block(self) -> bool {
        self.flags.contains(flag::BLOCK)
    }

    /// A block, or an argument of objects, which Terraform also takes as blocks.
    pub fn accepts_blocks(self) -> bool {
        let holds_objects = self.value.code.starts_with("L#") || self.value.code.starts_with("S#");
        self.is_block() || (holds_objects && !self.flags.contains(flag::NESTED))
    }

    pub fn is_required(self) -> bool {
        self.flags.contains(flag::REQUIRED)
    }

    pub fn is_computed(self) -> bool {
        self.flags.contains(flag::COMPUTED)
    }

    /// An argument whose objects may leave out the attributes that are not required.
    pub fn has_nested_attributes(self) -> bool {
        self.flags.contains(flag::NESTED)
    }

    pub fn is_deprecated(self) -> bool {
        self.flags.contains(flag::DEPRECATED)
    }

    pub fn is_sensitive(self) -> bool {
        self.flags.contains(flag::SENSITIVE)
    }

    /// A configuration may set it.
    pub fn is_settable(self) -> bool {
        self.is_block() || self.is_required() || self.flags.contains(flag::OPTIONAL)
    }

    pub fn holds_one(self) -> bool {
        self.flags.contains(flag::AT_MOST_ONE)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Type {
    code: &'static str,
    /// The member that has this type, or a collection of it.
    source: Option<(BlockSchema, &'static DecodedMember)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    String,
    Number,
    Bool,
    Any,
    List(Type),
    Set(Type),
    Map(Type),
    Object(BlockSchema),
}

impl Type {
    pub const ANY: Self = Self { code: "?", source: None };

    pub fn shape(self) -> Shape {
        let inner = Self { code: self.code.get(1..).unwrap_or_default(), ..self };
        match self.code.as_bytes().first() {
            Some(b's') => Shape::String,
            Some(b'n') => Shape::Number,
            Some(b'b') => Shape::Bool,
            Some(b'L') => Shape::List(inner),
            Some(b'S') => Shape::Set(inner),
            Some(b'M') => Shape::Map(inner),
            Some(b'#') => self.nested().map_or(Shape::Any, Shape::Object),
            _ => Shape::Any,
        }
    }

    fn nested(self) -> Option<BlockSchema> {
        let (BlockSchema(line), entry) = self.source?;
        *entry.nested.get_or_init(|| BlockSchema::at(line.lines, self.code[1..].parse().ok()?))
    }

    /// The type of the elements of a list or a set.
    pub fn element(self) -> Option<Self> {
        self.code.strip_prefix(['L', 'S']).map(|code| Self { code, ..self })
    }

    /// This type with every list and set round it taken off.
    pub fn innermost(self) -> Self {
        Self { code: self.code.trim_start_matches(['L', 'S']), ..self }
    }

    /// The members of a nested block, or of the objects in an argument.
    pub fn block(self) -> Option<BlockSchema> {
        if let Shape::Object(block) = self.innermost().shape() { Some(block) } else { None }
    }
}
