//! Everything that touches the disk: finding modules, reading them, and writing them safely.

mod config;
mod discover;
mod excludes;
mod fetch;
mod folder;
mod lasting;
mod link;
mod load;
mod lock;
mod package;
mod paths;
mod plan;
mod programs;
mod questions;
mod read;
mod request;
mod scan;
mod scope;
mod survey;
mod tree;
mod units;
mod write;

pub(crate) use config::{Choices, Config};
pub(crate) use excludes::pattern_for;
pub(crate) use fetch::{FetchError, Fetcher};
pub(crate) use folder::is_never_listed;
pub(crate) use lasting::Workspace;
pub(crate) use lock::Lock;
pub(crate) use package::{CODEMODS, create_file, files_in};
pub(crate) use paths::{CONFIG_NAME, display_name, work_tree};
pub(crate) use plan::{Plan, plan, read_module};
pub(crate) use programs::Limits;
pub(crate) use request::{Focus, Progress, Request};
pub(crate) use scope::{DiscoveryError, Scope};
pub(crate) use survey::{Suggestion, Survey, Versions, survey};
pub(crate) use write::{check_writable, roll_back, write};
