//! `find`.

use super::Exit;
use super::args::FindArgs;
use super::search::{self, MatchFormat};
use crate::catalogue::Catalogue;
use crate::refactor::patterns::{self, Pattern};

pub(super) fn run(catalogue: &Catalogue, args: FindArgs) -> miette::Result<Exit> {
    let pattern = Pattern::parse(&args.pattern)?;
    let codemod = search::codemod("find", move |module, files, findings| {
        for span in files.iter().flat_map(|file| patterns::find(module, file, &pattern)) {
            // One line for each match suits the tools that read the list.
            let lines: Vec<&str> = module.text(span).lines().map(str::trim).collect();
            findings.warn(span, lines.join(" "), "");
        }
    });
    search::list(catalogue, &codemod, args.paths, args.format, MatchFormat::WithPlaces)
}
