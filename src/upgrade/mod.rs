//! Compares two releases of a module: to move its calls from one to the other, and to tell its author what would break.
//!
//! | File | Job |
//! |---|---|
//! | `calls.rs` | Finds the calls of one module, and hands them to `blocks.rs` or `units.rs` |
//! | `stage.rs` | Runs the built-in and the shipped codemods on a call |
//! | `call.rs` | Then searches for the inputs that keep the plan, and lists what is left |
//! | `pair.rs`, `renames.rs` | What holds for two releases of a folder, whoever calls it |
//! | `differences.rs` | Matches the resources of two plans, and lists where they differ |
//! | `search.rs` | Tries changes of the inputs, and keeps those that bring the plans closer |
//! | `same_value.rs` | What changes a plan though every value stays the same |
//! | `breaking.rs` | The same comparison, for any caller |

mod addresses;
mod blocks;
mod breaking;
mod built_in;
mod call;
mod calls;
mod differences;
mod fit;
mod inputs;
mod outputs;
mod pair;
mod paths;
mod releases;
mod renames;
mod requirements;
mod same_value;
mod search;
mod stage;
mod steps;
mod surroundings;
mod units;

pub(crate) use breaking::{Breaking, codemod_text};
pub(crate) use calls::Upgrade;
pub(crate) use releases::{Fetched, Releases, Shipped};
