//! The evaluator: what a value can be, as far as the repository shows.
//!
//! | Question | Method of `Module` | File |
//! |---|---|---|
//! | Which expressions may it come from? Can it be null? | `origins`, `may_be_null` | `origins.rs` |
//! | Which type has it? | `kinds` | `origins.rs`, `kinds.rs` |
//! | Is it sensitive or ephemeral? | `secrecy`, `is_ephemeral` | `marks.rs` |
//! | May a report repeat its text? | `spells_secret`, `is_input_value` | `private.rs` |
//! | Which constants can it be? | `constants` | `constants.rs` |
//! | What is it in one instance of the module? | `value_in` | `constants.rs`, `forms.rs` |
//! | Where is each part of a string written? | `string_parts` | `strings.rs` |

mod budget;
mod constant;
mod constants;
mod conversion;
mod definitions;
mod forms;
mod functions;
mod graph;
mod kinds;
mod marks;
mod origins;
mod parts;
mod paths;
mod private;
mod queries;
mod question;
mod strings;
#[cfg(test)]
mod tests;
mod variables;

pub(crate) use constant::{Attribute, Constant, Presence, Symbol, TypeConstraint};
pub(crate) use constants::{Bindings, Given, Names, Possibility};
pub(crate) use conversion::{convert, or_default};
pub(crate) use kinds::Kinds;
pub(crate) use parts::{Elements, elements_of};
pub(crate) use paths::PathRules;
pub(crate) use queries::Secrecy;
pub(crate) use question::{Mark, Origin};
pub(crate) use strings::{Defaults, StringPart};
