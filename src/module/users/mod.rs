//! Who uses a module: calls, variable files, tests and Terragrunt units.

mod inputs;
mod loose;
mod test_files;

pub(crate) use inputs::{Input, Setter, UnclearInput};
pub(crate) use loose::{GitCall, LooseUsers};
pub(crate) use test_files::{TestFile, TestFiles};
