//! Upgrades all calls of a package in one module of the repository.

use std::collections::BTreeSet;

use super::blocks;
use super::releases::Releases;
use super::stage::{Done, RenamedByPair, SiteUpgrade};
use super::units;
use crate::codemod::{Findings, Reminder};
use crate::module::{File, FileKind, Module};
use crate::refactor::bump::{BumpProgress, Route, Site, Sites, WantedRelease};
use crate::refactor::{Obstacle, Outcome, Package, Release};
use crate::text::Span;

/// What `upgrade-module` is asked to do.
pub(crate) struct Upgrade {
    pub package: Package,
    release: Release,
    from: Option<Release>,
    /// The names of the presets that tfmod has.
    presets: Vec<String>,
    releases: Releases,
    renamed: RenamedByPair,
}

impl Upgrade {
    pub fn new(
        package: Package,
        release: Release,
        from: Option<Release>,
        presets: Vec<String>,
        releases: Releases,
    ) -> Self {
        let from = from.map(|from| from.in_series_of(&release));
        Self { package, release, from, presets, releases, renamed: RenamedByPair::default() }
    }

    /// `None` where the site has nothing to do.
    pub fn route_of(&self, module: Module<'_>, site: &Site<'_>) -> Outcome<Option<Route>> {
        let Some(route) = site.route(&self.release, self.from.as_ref())? else { return Ok(None) };
        let file = module.file_of(site.block);
        let is_overridden = |name| {
            let layers = site.block.target().into_iter().flat_map(|call| module.declarations_of(call));
            layers.filter(|layer| module.file_of(*layer).is_override()).any(|layer| layer.get(name).is_some())
        };
        let why = match (file.kind, site.block.name()) {
            _ if file.is_json => "it is written in JSON",
            (FileKind::Configuration | FileKind::Override, _)
                if is_overridden("source") || is_overridden("version") =>
            {
                "an override file sets its source or its version"
            }
            (FileKind::Configuration, _) | (_, "terraform") => return Ok(Some(route)),
            _ => "only `module` blocks and the `terraform` blocks of Terragrunt units are",
        };
        let help = "Upgrade it by hand, or add a `tfmod-ignore` comment. `tfmod bump` raises just the version.";
        Err(Obstacle::new(site.span(), format!("this is not upgraded: {why}"), help))
    }

    pub fn check<'a>(&self, module: Module<'a>, files: &[&'a File], findings: &mut Findings) {
        let mut sites = Sites::of(module, files, &self.package);
        let (mut of_blocks, mut results) = (Vec::new(), Vec::from_iter(sites.out_of_reach.drain(..).map(Err)));
        for site in &sites.all {
            match self.move_of(module, site) {
                Ok(None) => {}
                Ok(Some(found)) if site.block.name() == "module" => of_blocks.push(found),
                Ok(Some(found)) => results.push(units::upgrade(&found, &sites, &self.presets)),
                Err(obstacle) => results.push(Err(obstacle)),
            }
        }
        results.extend(blocks::upgrade(&of_blocks, &sites, &self.presets));
        self.keep_shared_versions(&sites, &mut results);

        let mut said = BTreeSet::new();
        for result in results {
            let Done { mut change, steps } = match result {
                Ok(done) => done,
                Err(obstacle) => {
                    findings.propose(module, Err(obstacle));
                    continue;
                }
            };
            change.notes.retain(|note| said.insert(note.clone()) || !note.starts_with("It needs"));
            if !change.fix.is_empty() || !change.notes.is_empty() {
                findings.propose(module, Ok(change));
            }
            // Once the version is raised, a later run has nothing to compare.
            for step in steps.into_iter().filter(|step| said.insert(step.message.clone())) {
                findings.report_remark(step).reminder = Reminder::AtBlock;
            }
        }
    }

    /// A version in a local may also be that of a call that must stay as it is. Then all that share it stay.
    fn keep_shared_versions(&self, sites: &Sites<'_>, results: &mut [Outcome<Done>]) {
        let stopped: Vec<Span> = results.iter().filter_map(|result| Some(result.as_ref().err()?.span)).collect();
        let staying = sites.all.iter().filter(|site| stopped.iter().any(|&span| site.block.span.contains(span)));
        let bumps = staying.filter_map(|site| sites.bump(site, &self.release).ok());
        let shared: BTreeSet<Span> = bumps.flat_map(|bump| bump.edits).map(|edit| edit.span).collect();
        for result in results {
            if let Ok(done) = result
                && done.change.fix.edits.iter().any(|edit| shared.contains(&edit.span))
            {
                let message = "this is not upgraded: it shares its version with a call that cannot be";
                *result = Err(Obstacle::new(
                    done.change.span,
                    message,
                    "Deal with that call, or give it a version of its own.",
                ));
            }
        }
    }

    fn move_of<'m, 'a>(&'m self, module: Module<'a>, site: &'m Site<'a>) -> Outcome<Option<SiteUpgrade<'m, 'a>>> {
        let Some(route) = self.route_of(module, site)? else { return Ok(None) };
        let fetched = |wanted: &WantedRelease| match self.releases.get(wanted) {
            Some(Ok(fetched)) => Ok(&**fetched),
            missing => {
                let message = format!("this is not upgraded: its release {} cannot be fetched", wanted.revision.text());
                let why = missing.and_then(|result| result.as_ref().err());
                Err(Obstacle::new(site.span(), message, why.map_or("Run this again.", String::as_str)))
            }
        };
        let (old, new) = (fetched(&route.old)?, fetched(&route.new)?);
        let mut found = SiteUpgrade {
            module,
            site,
            old,
            new,
            release: self.release.clone(),
            progress: route.progress,
            renamed: &self.renamed,
        };
        if let (Some(from), Some(commit)) = (&route.commit, &new.commit) {
            found.release = self.release.at_commit(commit, &new.name);
            match from {
                Some(from) if old.commit == new.commit => {
                    (found.old, found.progress) = (fetched(from)?, BumpProgress::Raised)
                }
                _ if old.earlier_releases.iter().any(|earlier| earlier.includes(&self.release)) => return Ok(None),
                _ => {}
            }
        }
        Ok(Some(found))
    }
}
