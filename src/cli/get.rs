//! `get`.

use std::sync::Arc;

use super::args::GetArgs;
use super::search::{self, MatchFormat, Matches};
use super::{Exit, output};
use crate::catalogue::Catalogue;
use crate::refactor;
use crate::report;

pub(super) fn run(catalogue: &Catalogue, args: GetArgs) -> miette::Result<Exit> {
    let listing = if args.address.has_wildcard() { MatchFormat::WithPlaces } else { MatchFormat::BareIfAlone };
    let matches = Arc::new(Matches::default());
    let (address, seen) = (args.address.clone(), matches.clone());
    let codemod = search::codemod("get", move |module, files, findings| {
        let lookup = refactor::get(files, &address);
        seen.record(lookup.places.len(), lookup.passed_over);
        for found in lookup.places {
            // A `tfmod-ignore` comment keeps edits out, and does not hide a value.
            let finding = findings.report(found.span, module.text(found.span).to_owned(), "");
            finding.warn(found.address).about_module();
        }
    });
    let exit = search::list(catalogue, &codemod, args.paths, args.format, listing)?;
    if let Err(error) = matches.require_address(&args.address) {
        output::talk(&report::render_error(error.as_ref()));
    }
    Ok(exit)
}
