//! The places that name a release of a package, for an operation that does more to them than raise the version.

use super::call::{VersionedCall, calls_in, written_version};
use super::locals::{Pieces, Readers, UNKNOWN};
use super::remote::{Remote, Revision, WantedRelease};
use super::units::{NewRelease, file_with_source, follow, package_of};
use crate::module::terragrunt::Unit;
use crate::module::{Constraint, File, Module};
use crate::refactor::release::{Kept, Release, is_commit};
use crate::refactor::sources::{Package, Versioning};
use crate::refactor::{Obstacle, Outcome};
use crate::syntax::Item;
use crate::text::{Fix, Span};

pub(crate) struct Sites<'a> {
    pub all: Vec<Site<'a>>,
    /// The other modules that were seen.
    pub passed_over: Vec<String>,
    /// The calls that may be of the package, and that cannot be upgraded.
    pub out_of_reach: Vec<Obstacle>,
    package: Package,
    readers: Readers<'a>,
}

/// A `module` block, or the `terraform` block of some Terragrunt units.
pub(crate) struct Site<'a> {
    pub block: &'a Item<'a>,
    /// With the folder that it calls.
    pub package: Package,
    module: Module<'a>,
    call: VersionedCall<'a>,
}

/// The two releases between which a site moves.
pub(crate) struct Route {
    pub remote: Remote,
    pub old: WantedRelease,
    pub new: WantedRelease,
    /// Only the repository can tell which release a commit is. Where it is the new one, `--from` names the old.
    pub commit: Option<Option<WantedRelease>>,
    pub progress: BumpProgress,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BumpProgress {
    OnOldRelease,
    /// Someone has raised the version already, and perhaps done more.
    Raised,
}

impl<'a> Sites<'a> {
    pub fn of(module: Module<'a>, files: &[&'a File], package: &Package) -> Self {
        let (mut all, mut passed_over, mut out_of_reach) = (Vec::new(), Vec::new(), Vec::new());
        for call in files.iter().flat_map(|file| calls_in(file)).filter_map(|block| VersionedCall::of(module, block)) {
            match Package::of(&call.full_source) {
                Some(own) if package.holds(&own) => all.push(Site { block: call.block, package: own, module, call }),
                _ if call.may_be_of(module, package) => {
                    let message = "this is not upgraded: its source is computed, and may be this module";
                    out_of_reach.push(Obstacle::new(call.source, message, BY_HAND));
                }
                other => passed_over.extend(other.map(|other| other.to_string())),
            }
        }
        for file in files.iter().filter(|file| !file.kind.is_in_module() && file.text().contains("module")) {
            file.each_generated(|code| {
                for block in code.body.all("module") {
                    let source = block.value_of("source").and_then(|source| Package::of(&Pieces::literal(source).text));
                    if source.is_some_and(|source| package.holds(&source)) {
                        let message = "this is not upgraded: it is in code that Terragrunt generates";
                        let help = "Upgrade it by hand, or add a `tfmod-ignore` comment.";
                        out_of_reach.push(Obstacle::new(code.place_of(block.header()), message, help));
                    }
                }
            });
        }
        let readers = Readers::of(module, all.iter().map(|site| site.block.span).collect(), package);
        Self { all, passed_over, out_of_reach, package: package.clone(), readers }
    }

    /// Raises the version of one of them.
    pub fn bump(&self, site: &Site<'a>, release: &Release) -> Outcome<Fix> {
        if site.call.is_for_several_folders(&self.package) {
            let message = "this is not upgraded: its source may also serve other folders of the repository";
            return Err(Obstacle::new(site.span(), message, "Name the whole package, without a folder."));
        }
        site.call.bump(site.module, release, &self.readers)
    }
}

impl<'a> Site<'a> {
    /// Where its version is.
    pub fn span(&self) -> Span {
        self.call.version.unwrap_or(self.call.source).span
    }

    /// `None` where it asks for that release or a later one already, and `from` names no earlier one.
    pub fn route(&self, release: &Release, from: Option<&Release>) -> Outcome<Option<Route>> {
        let call = &self.call;
        let versions = call.version.map(|version| Pieces::of(self.module, version));
        let written =
            written_version(&call.full_source, (call.source, &call.pieces), call.version.zip(versions.as_ref()))?;
        let stays = |why: &str| Obstacle::new(self.span(), format!("this is not upgraded: {why}"), BY_HAND);
        let remote = Remote::of(&call.full_source).filter(|_| !call.full_source.contains(UNKNOWN));
        let remote = remote.ok_or_else(|| stays("its source is computed"))?;
        let wanted = |revision| WantedRelease { package: self.package.name().to_owned(), revision };
        let (old, is_constraint) =
            (written.text, matches!(written.versioning, Versioning::Argument | Versioning::Terragrunt));
        let own = |text: String| if is_constraint { Revision::Constraint(text) } else { Revision::Exact(text) };
        let named = |release: &Release| match is_constraint {
            true => Revision::Constraint(release.to_string()),
            false => Revision::Release(release.tags()[0].clone()),
        };
        let route = |old, new, progress| Route { remote, old: wanted(old), new: wanted(new), commit: None, progress };
        if written.versioning == Versioning::GitRef && is_commit(old) {
            let route = route(own(old.to_owned()), named(release), BumpProgress::OnOldRelease);
            return Ok(Some(Route { commit: Some(from.map(|from| wanted(named(from)))), ..route }));
        }

        let allowed = Constraint::parse(old).filter(|_| is_constraint);
        let spans_majors =
            allowed.is_some_and(|allowed| allowed.allows(release.version()) && allowed.lowest.0 < release.version().0);
        let is_later = match allowed {
            Some(allowed) => {
                allowed.lowest.0 > release.version().0 || (allowed.lowest > release.version() && !old.contains('~'))
            }
            None => old.parse::<Release>().is_ok_and(|own| own.version() > release.version()),
        };
        match (if is_constraint { release.constraint_like(old) } else { release.tag_like(old) }, from) {
            (Ok(new), Some(from)) if spans_majors => Ok(Some(route(named(from), own(new), BumpProgress::Raised))),
            (Ok(_), None) if spans_majors => Err(Obstacle::new(
                self.span(),
                "this is not upgraded: its constraint allows several major versions, so the old release is not known",
                "Run this again with `--from VERSION`. `.terraform/modules/modules.json` shows which one is installed.",
            )),
            (Ok(new), _) => Ok(Some(route(own(old.to_owned()), own(new), BumpProgress::OnOldRelease))),
            (Err(Kept::HighEnough), Some(from)) if !is_later => {
                Ok(Some(route(named(from), own(old.to_owned()), BumpProgress::Raised)))
            }
            (Err(Kept::HighEnough | Kept::OtherSeries), _) => Ok(None),
            (Err(Kept::Unclear(why)), _) => Err(stays(why)),
        }
    }

    /// The Terragrunt units that take their source from it. `None` where they do not all run the same module.
    pub fn units(&self) -> Option<Vec<&'a Unit>> {
        let file = self.block.span.file;
        let takes_source =
            |unit: &&Unit| file_with_source(self.module, unit).is_some_and(|with_source| with_source.id == file);
        let units: Vec<&Unit> = self.module.project().units_reading(file).filter(takes_source).collect();
        units.iter().all(|unit| package_of(unit).as_ref() == Some(&self.package)).then_some(units)
    }

    /// Renames the inputs of its units, and the reads of their outputs.
    pub fn follow_in_units(&self, units: &[&'a Unit], new: &NewRelease<'_>) -> Outcome<Fix> {
        follow(self.module, units, new).map_err(|why| super::units::left(self.span(), &why))
    }
}

const BY_HAND: &str = "Pin it to a release and run this again, or add a `tfmod-ignore` comment.";
