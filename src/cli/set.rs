//! `set`.

use std::sync::Arc;

use super::args::SetArgs;
use super::search::{self, Matches};
use super::{Exit, command};
use crate::catalogue::Catalogue;
use crate::refactor;

pub(super) fn run(catalogue: &Catalogue, args: SetArgs) -> miette::Result<Exit> {
    let matches = Arc::new(Matches::default());
    let (address, value, seen) = (args.address.clone(), args.value, matches.clone());
    let codemod = search::codemod("set", move |module, files, findings| {
        let lookup = refactor::set(module, files, &address, &value);
        seen.record(lookup.places.len(), lookup.passed_over);
        for outcome in lookup.places {
            findings.propose(module, outcome);
        }
    });
    // Only the module that a call leads to shows which arguments that takes, and only a module's units show
    // which names Terragrunt adds to it.
    let codemod = codemod.following_calls();
    let exit = command::run(catalogue, &codemod, command::request(args.paths), args.write)?;
    matches.require_address(&args.address).map(|()| exit)
}
