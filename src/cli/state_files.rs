//! Reads the states and plans that commands are given.

use std::io::Read;
use std::path::Path;

use miette::miette;

use crate::refactor::{FormatError, SavedPlan, State};

const MAKE_STATE: &str = "Make the file with `terraform state pull > FILE`.";
const MAKE_PLAN: &str = "Make the file with `terraform plan -out=saved` and `terraform show -json saved > FILE`.";

pub(super) fn read_state(path: &Path) -> miette::Result<State> {
    read(path, MAKE_STATE, |name, bytes| State::parse(name.to_owned(), bytes))
}

pub(super) fn read_plan(path: &Path) -> miette::Result<SavedPlan> {
    read(path, MAKE_PLAN, |_, bytes| SavedPlan::parse(bytes))
}

fn read<T>(path: &Path, help: &str, parse: impl Fn(&str, &[u8]) -> Result<T, FormatError>) -> miette::Result<T> {
    let (name, bytes) = if path == "-" {
        let mut bytes = Vec::new();
        ("standard input".to_owned(), std::io::stdin().read_to_end(&mut bytes).map(|_| bytes))
    } else {
        (path.display().to_string(), std::fs::read(path))
    };
    let bytes = bytes.map_err(|error| miette!(help = help, "cannot read {name}: {error}"))?;
    parse(&name, &bytes).map_err(|error| miette!(help = help, "{name} {error}"))
}
