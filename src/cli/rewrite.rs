//! `rewrite`.

use super::args::RewriteArgs;
use super::{Exit, command, search};
use crate::catalogue::Catalogue;
use crate::refactor::patterns::Rewrite;

pub(super) fn run(catalogue: &Catalogue, args: RewriteArgs) -> miette::Result<Exit> {
    let rewrite = Rewrite::parse(&args.pattern, &args.replacement)?;
    let message = format!("`{}` becomes `{}`", args.pattern, args.replacement);
    let codemod = search::codemod("rewrite", move |module, files, findings| {
        for outcome in files.iter().flat_map(|file| rewrite.in_file(module, file, &message)) {
            findings.propose(module, outcome);
        }
    });
    command::run(catalogue, &codemod, command::request(args.paths), args.write)
}
