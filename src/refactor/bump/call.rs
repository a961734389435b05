//! One place that names a release of a remote module, and the edit that raises it.

use std::ops::Range;

use super::locals::{Pieces, Readers, UNKNOWN, target_of};
use crate::module::terragrunt::UnitSource;
use crate::module::{Constraint, File, FileKind, Module};
use crate::refactor::release::{Kept, Release};
use crate::refactor::sources::{Package, Versioning, query_value};
use crate::refactor::{Obstacle, Outcome};
use crate::syntax::{Expr, Item};
use crate::text::{Fix, Span, line_end};

pub(super) fn calls_in(file: &File) -> Vec<&Item<'_>> {
    let blocks = file.body().items.iter();
    match file.kind {
        FileKind::Configuration | FileKind::Override => blocks.filter(|block| block.name() == "module").collect(),
        FileKind::Test => blocks.flat_map(|run| run.all("module")).collect(),
        FileKind::Component => {
            blocks.filter(|block| matches!(block.name(), "component" | "stack" | "removed")).collect()
        }
        FileKind::Terragrunt | FileKind::OtherHcl => {
            let added_by_stack = blocks.clone().flat_map(|unit| unit.all("autoinclude")).flat_map(Item::items);
            let all = blocks.chain(added_by_stack);
            all.filter(|block| matches!(block.name(), "terraform" | "unit" | "stack" | "module")).collect()
        }
        FileKind::Variables | FileKind::Backend => Vec::new(),
    }
}

pub(super) struct VersionedCall<'a> {
    pub block: &'a Item<'a>,
    pub source: &'a Expr<'a>,
    pub version: Option<&'a Expr<'a>>,
    pub pieces: Pieces<'a>,
    /// The source with what other Terragrunt files put into it.
    pub full_source: String,
    is_included: bool,
}

impl<'a> VersionedCall<'a> {
    pub fn of(module: Module<'a>, block: &'a Item<'a>) -> Option<Self> {
        let file = module.file_of(block);
        // An override may give the one and leave the other.
        let merged = |name| {
            let target = if file.kind.is_configuration() { block.target() } else { None };
            block.value_of(name).or_else(|| module.argument(target?, name))
        };
        block.get("source").or(block.get("version"))?;
        let source = merged("source")?;
        let pieces = Pieces::of(module, source);
        let mut full_source = pieces.text.clone();
        if full_source.contains(UNKNOWN) && block.name() == "terraform" {
            match module.project().units_reading(file.id).next().map(|unit| &unit.source) {
                Some(UnitSource::Elsewhere(text)) => full_source.clone_from(text),
                Some(UnitSource::Folder(_)) => return None,
                None => {}
            }
        } else if full_source.contains(UNKNOWN)
            && let [only] = &module.constants(source).all[..]
            && let Some(text) = only.value.to_text()
        {
            full_source = text.to_string();
        }
        let is_included = file.kind == FileKind::OtherHcl;
        Some(Self { block, source, version: merged("version"), pieces, full_source, is_included })
    }

    /// Its address has a part that only a run would show, and the rest does not rule the package out.
    pub fn may_be_of(&self, module: Module<'a>, package: &Package) -> bool {
        let (address, query) = self.full_source.split_once('?').unwrap_or((&self.full_source, ""));
        let address = address.split_once("://").map_or(address, |(_, rest)| rest).trim_start_matches('/');
        let address = address.split("//").next().unwrap_or_default().to_lowercase();
        let Some((_, end)) = address.rsplit_once(UNKNOWN) else { return false };
        let package = package.to_string();
        let name = package.split("//").next().unwrap_or_default();
        if address.starts_with('.') || !name.ends_with(end.trim_end_matches(".git")) {
            return false;
        }
        let last_name = name.rsplit('/').next().unwrap_or_default();
        let origins = module.origins(self.source).into_iter().map(|origin| origin.expr);
        let mut parts =
            origins.chain([self.source]).flat_map(Expr::descendants).map(|part| module.through_locals(part));
        !query.is_empty() || self.version.is_some() || parts.any(|part| part.text.to_lowercase().contains(last_name))
    }

    /// Each unit that includes it may put another folder in, and only one of those is wanted.
    pub fn is_for_several_folders(&self, package: &Package) -> bool {
        package.is_folder() && self.is_included && self.pieces.text.contains(UNKNOWN)
    }

    pub fn bump(&self, module: Module<'a>, release: &Release, readers: &Readers<'a>) -> Outcome<Fix> {
        let versions = self.version.map(|version| Pieces::of(module, version));
        let new = bumped(&self.full_source, (self.source, &self.pieces), self.version.zip(versions.as_ref()), release)?;
        let Some((fix, locals)) = new else { return Ok(Fix::default()) };
        for (depth, local) in locals.iter().enumerate() {
            let is_on_the_way = |reader: &Span| locals[..depth].iter().any(|outer| outer.span.contains(*reader));
            if !readers.others_of(local).iter().all(is_on_the_way) {
                return Err(left(local.span, &format!("other things read `{}` too", target_of(local))));
            }
        }
        let tag = release.commit.as_ref().and_then(|commit| commit.tag.as_ref());
        let comment = tag.zip(version_in_comment(module, &fix)).map(|(tag, old)| Fix::replace(old, tag));
        Ok(fix.and(comment.unwrap_or_default()))
    }

    /// The major version that it asks for.
    pub fn major(&self, module: Module<'a>) -> Option<u64> {
        let versions = self.version.map(|version| Pieces::of(module, version));
        let written =
            written_version(&self.full_source, (self.source, &self.pieces), self.version.zip(versions.as_ref()))
                .ok()?;
        let of_tag = written.text.parse::<Release>().ok().map(|release| release.version());
        Some(of_tag.or_else(|| Some(Constraint::parse(written.text)?.lowest))?.0)
    }
}

/// A commit says nothing to a reader, so the comment after one often names its tag. This finds that name.
pub(super) fn version_in_comment(module: Module<'_>, bump: &Fix) -> Option<Span> {
    let place = bump.edits.first()?.span;
    let file = module.file_of(place);
    let comment = *file.comments_in(place.with(place.end()..line_end(file.text(), place.end()))).first()?;
    let text = module.text(comment);
    let mut words =
        text.split(|c: char| c.is_whitespace() || "#:=(),".contains(c)).map(|word| word.trim_start_matches('/'));
    let word = words.find(|word| word.parse::<Release>().is_ok())?;
    let start = comment.start() + text.find(word)?;
    Some(comment.with(start..start + word.len()))
}

type ValueWithPieces<'w, 'a> = (&'w Expr<'w>, &'w Pieces<'a>);

/// The version that a call asks for, and where it stands.
pub(super) struct WrittenVersion<'w, 'a> {
    pub versioning: Versioning,
    pub text: &'w str,
    string: ValueWithPieces<'w, 'a>,
    /// Its place in the text of that string, unless another file puts it there.
    range: Option<Range<usize>>,
}

pub(super) fn written_version<'w, 'a>(
    full_source: &'w str,
    source: ValueWithPieces<'w, 'a>,
    version: Option<ValueWithPieces<'w, 'a>>,
) -> Outcome<WrittenVersion<'w, 'a>> {
    let versioning =
        Versioning::of(full_source).ok_or_else(|| left(source.0.span, "this kind of source has no version"))?;
    let unpinned = || left(source.0.span, "it names no version, so it takes the newest");
    let parameter = match versioning {
        Versioning::Argument => {
            let string = version.ok_or_else(unpinned)?;
            return Ok(WrittenVersion {
                versioning,
                text: &string.1.text,
                string,
                range: Some(0..string.1.text.len()),
            });
        }
        Versioning::GitRef => "ref",
        Versioning::Terragrunt => "version",
        Versioning::OciTag => "tag",
    };
    if query_value(full_source, "digest").is_some() {
        return Err(left(
            source.0.span,
            "it is pinned to a digest, and only the registry knows that of another release",
        ));
    }
    let computed = || left(source.0.span, "its version is computed");
    let place = query_value(full_source, parameter);
    let place = place.ok_or_else(|| if full_source.ends_with(UNKNOWN) { computed() } else { unpinned() })?;
    Ok(WrittenVersion {
        versioning,
        text: &full_source[place],
        string: source,
        range: query_value(&source.1.text, parameter),
    })
}

/// The edit, and the locals through which its place is read. `None` where the version is high enough.
pub(super) fn bumped<'a>(
    full_source: &str,
    source: ValueWithPieces<'_, 'a>,
    version: Option<ValueWithPieces<'_, 'a>>,
    release: &Release,
) -> Outcome<Option<(Fix, Vec<&'a Item<'a>>)>> {
    let WrittenVersion { versioning, text: old, string: (expr, pieces), range } =
        written_version(full_source, source, version)?;
    let new = match versioning {
        _ if old.contains(UNKNOWN) => Err(Kept::Unclear("its version is computed")),
        Versioning::GitRef => release.tag_like(old),
        _ if release.is_commit() => Err(Kept::Unclear("only a git source can be pinned to a commit")),
        Versioning::OciTag if old.parse::<Release>().is_err() => Err(Kept::Unclear("its `tag` is no version")),
        Versioning::OciTag => release.tag_like(old),
        Versioning::Argument | Versioning::Terragrunt => release.constraint_like(old),
    };
    match new {
        Ok(new) => match range.and_then(|range| pieces.edit(range, &new)) {
            Some(edit) => Ok(Some(edit)),
            None => Err(left(expr.span, "its version is not written out here")),
        },
        Err(Kept::Unclear(why)) => Err(left(expr.span, why)),
        Err(Kept::HighEnough | Kept::OtherSeries) => Ok(None),
    }
}

pub(super) fn left(span: Span, why: &str) -> Obstacle {
    Obstacle::new(
        span,
        format!("this is not bumped: {why}"),
        "Set the version by hand, or add a `tfmod-ignore` comment.",
    )
}
