//! Reads a digest in place, so that nothing is decoded before it is asked for.
//!
//! A digest has one line for each block, in the order of the keys: `KEY name:flags:type …`.
//! A key is `r:TYPE`, `d:TYPE`, `p:NAME`, `t:KEYWORD`, or `#ID` for a nested block or an object.
//! A deprecated type has a second line, which holds only its key after a `!`.
//! A type is `s`, `n`, `b`, `?` or `#ID`, after any of `L` (list), `S` (set) and `M` (map).

use std::cmp::Ordering;

use super::memo::{Sought, remembered};

pub(super) mod flag {
    pub const BLOCK: char = 'B';
    pub const REQUIRED: char = 'r';
    pub const OPTIONAL: char = 'o';
    pub const COMPUTED: char = 'c';
    pub const SENSITIVE: char = 'x';
    pub const DEPRECATED: char = 'd';
    pub const AT_MOST_ONE: char = '1';
    /// An argument with nested attributes, which never takes the block syntax.
    pub const NESTED: char = 'N';
}

/// What a top-level schema describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Resource,
    Data,
    Provider,
    /// A block of the language, such as `variable`.
    Keyword,
}

impl Subject {
    pub(super) fn prefix(self) -> &'static str {
        match self {
            Self::Resource => "r:",
            Self::Data => "d:",
            Self::Provider => "p:",
            Self::Keyword => "t:",
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Digest(pub(super) &'static str);

impl Digest {
    pub fn block(self, subject: Subject, name: &str) -> Option<BlockSchema> {
        let members =
            remembered(self.0, Sought::TopLevel(subject.prefix()), name, || self.search(subject.prefix(), name))?;
        Some(BlockSchema { digest: self, members })
    }

    pub fn deprecates_type(self, subject: Subject, name: &str) -> bool {
        let search = || self.search(&format!("!{}", subject.prefix()), name);
        remembered(self.0, Sought::DeprecatedType(subject.prefix()), name, search).is_some()
    }

    /// The line with this whole key, such as `#ID`.
    pub(super) fn line(self, key: &str) -> Option<BlockSchema> {
        let members = remembered(self.0, Sought::Nested, key, || self.search("", key))?;
        Some(BlockSchema { digest: self, members })
    }

    /// Bisects the text, as building an index would take longer than a small run.
    fn search(self, prefix: &str, name: &str) -> Option<&'static str> {
        let bytes = self.0.as_bytes();
        let line_after = |at: usize| memchr::memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |end| at + end + 1);
        let mut range = 0..bytes.len();
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            let start = memchr::memrchr(b'\n', &bytes[..middle]).map_or(0, |end| end + 1);
            let key = bytes[start..].iter().copied().take_while(|byte| !matches!(byte, b' ' | b'\n'));
            match key.cmp(prefix.bytes().chain(name.bytes())) {
                Ordering::Less => range.start = line_after(middle),
                Ordering::Greater => range.end = start,
                Ordering::Equal => {
                    return Some(self.0[start + prefix.len() + name.len()..line_after(middle)].trim_end());
                }
            }
        }
        None
    }
}

/// The arguments and nested blocks of a block, or the attributes of an object.
#[derive(Clone, Copy)]
pub(crate) struct BlockSchema {
    digest: Digest,
    /// Each member with a space before it.
    members: &'static str,
}

impl BlockSchema {
    /// Terraform defines it, not a provider.
    pub fn is_built_in(self) -> bool {
        self.digest.0 == super::LANGUAGE.0
    }

    /// A member named `*` stands for every name that is not listed.
    pub fn member(self, name: &str) -> Option<Member> {
        let bytes = self.members.as_bytes();
        let named = |name: &str| {
            let is_whole = |&at: &usize| bytes[..at].ends_with(b" ") && bytes.get(at + name.len()) == Some(&b':');
            let start = memchr::memmem::find_iter(bytes, name).find(is_whole)?;
            Some(&self.members[start..memchr::memchr(b' ', &bytes[start..]).map_or(bytes.len(), |end| start + end)])
        };
        let search = || named(name).or_else(|| self.members.starts_with(" *").then(|| named("*"))?);
        let member = remembered(self.members, Sought::Member, name, search)?;
        self.decode_after_name(member, if member.starts_with('*') { 1 } else { name.len() })
    }

    /// The member that names lead to through nested blocks and objects.
    pub fn member_at<'n>(self, path: impl IntoIterator<Item = &'n str>) -> Option<Member> {
        let mut names = path.into_iter();
        let first = self.member(names.next()?)?;
        names.try_fold(first, |member, name| member.value.block()?.member(name))
    }

    pub fn members(self) -> impl Iterator<Item = Member> {
        self.members.split(' ').filter_map(move |member| self.decode(member))
    }

    /// Few of a type's members are required, and every block of that type asks for them.
    pub fn required_members(self) -> impl Iterator<Item = Member> {
        let select = || {
            let is_required = |text: &&'static str| self.decode(text).is_some_and(Member::is_required);
            let required: Vec<&str> = self.members.split(' ').filter(is_required).collect();
            (!required.is_empty()).then(|| &*required.join(" ").leak())
        };
        let required = remembered(self.members, Sought::RequiredMembers, "", select);
        required.into_iter().flat_map(|text| text.split(' ')).filter_map(move |member| self.decode(member))
    }

    /// Whether an argument or an attribute at any depth is deprecated. Most types have none.
    pub fn has_deprecated_member(self) -> bool {
        let is_deprecated =
            |member: &Member| member.is_deprecated() || member.value.block().is_some_and(Self::has_deprecated_member);
        let search = || self.members().find(is_deprecated).map(|member| member.name);
        remembered(self.members, Sought::DeprecatedMember, "", search).is_some()
    }

    fn decode(self, member: &'static str) -> Option<Member> {
        self.decode_after_name(member, colon_in(member)?)
    }

    fn decode_after_name(self, member: &'static str, name_length: usize) -> Option<Member> {
        let (name, rest) = (member.get(..name_length)?, member.get(name_length + 1..)?);
        let (flags, code) = colon_in(rest).map(|at| (&rest[..at], &rest[at + 1..]))?;
        Some(Member { name, flags, value: Type { digest: self.digest, code } })
    }
}

/// These texts are a few bytes long, too short for a general search to pay.
fn colon_in(text: &str) -> Option<usize> {
    text.bytes().position(|byte| byte == b':')
}

#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub name: &'static str,
    pub value: Type,
    flags: &'static str,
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
        self.flags.contains([flag::BLOCK, flag::REQUIRED, flag::OPTIONAL])
    }

    pub fn holds_one(self) -> bool {
        self.flags.contains(flag::AT_MOST_ONE)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Type {
    digest: Digest,
    code: &'static str,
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
    pub const ANY: Self = Self { digest: super::LANGUAGE, code: "?" };

    pub fn shape(self) -> Shape {
        let inner = Self { code: self.code.get(1..).unwrap_or_default(), ..self };
        match self.code.as_bytes().first() {
            Some(b's') => Shape::String,
            Some(b'n') => Shape::Number,
            Some(b'b') => Shape::Bool,
            Some(b'L') => Shape::List(inner),
            Some(b'S') => Shape::Set(inner),
            Some(b'M') => Shape::Map(inner),
            Some(b'#') => self.digest.line(self.code).map_or(Shape::Any, Shape::Object),
            _ => Shape::Any,
        }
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
