//! Who uses a module: calls, variable files, tests, Terragrunt units, components of stacks and scripts.

mod added_code;
mod components;
mod inputs;
mod loose;
mod scripts;
mod test_files;
mod units;

pub(crate) use components::Component;
pub(crate) use inputs::{Input, Setter, UnclearInput};
pub(crate) use loose::{CallTarget, LooseUse, LooseUsers, PossibleCall, ScriptReader};
pub(crate) use scripts::{Mention, environment_variables_in, may_be_script, outputs_and_addresses_in};
pub(crate) use test_files::{TestFile, TestFiles};
