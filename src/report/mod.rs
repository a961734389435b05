//! Shows a plan: as a diff, as diagnostics with a summary, and in formats for other programs.

mod diagnostics;
mod diff;
mod edits;
mod fingerprints;
mod github;
mod grouped;
mod json;
mod listing;
mod markdown;
mod mode;
mod one_flag;
mod place;
mod sarif;
mod status;
mod summary;
mod terminal;

pub(crate) use diagnostics::{render_diagnostics, render_error};
pub(crate) use diff::{colour_diff, diff_under_name, unified_diff};
pub(crate) use edits::{TextEdit, text_edits};
pub(crate) use github::github;
pub(crate) use grouped::render_for_a_person;
pub(crate) use json::json;
pub(crate) use listing::listing;
pub(crate) use markdown::markdown;
pub(crate) use mode::{Mode, Places};
pub(crate) use one_flag::say_once;
pub(crate) use place::diff_folder;
pub(crate) use sarif::sarif;
pub(crate) use status::Status;
pub(crate) use summary::Summary;
pub(crate) use terminal::inert;
