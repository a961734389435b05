//! Which names a declaration can have.

use crate::syntax::{Target, is_identifier, is_word_character};

/// A `module` block uses these names for its own arguments and blocks, so no variable can have one.
pub(crate) const RESERVED_VARIABLES: [&str; 9] =
    ["count", "depends_on", "for_each", "lifecycle", "locals", "provider", "providers", "source", "version"];

#[derive(Debug, thiserror::Error)]
pub(crate) enum NameError {
    #[error("`{0}` is not a name")]
    NotAName(String),
    #[error("a variable cannot be called `{0}`")]
    Reserved(String),
}

impl NameError {
    pub fn help(&self) -> &'static str {
        match self {
            Self::NotAName(_) => "A name starts with a letter or `_`, and holds letters, digits, `_` and `-`.",
            Self::Reserved(_) => "A `module` block uses that name for itself. Choose another.",
        }
    }
}

/// Whether Terraform takes a declaration with this address.
pub(crate) fn check_name(target: Target<'_>) -> Result<(), NameError> {
    let name = target.name();
    if !is_identifier(name) {
        return Err(NameError::NotAName(name.to_owned()));
    }
    if matches!(target, Target::Variable(_)) && RESERVED_VARIABLES.contains(&name) {
        return Err(NameError::Reserved(name.to_owned()));
    }
    Ok(())
}

/// The name that is closest to some text, such as the name of a folder.
pub(crate) fn name_from(text: &str) -> String {
    let name = text.replace(|character| !is_word_character(character), "_");
    if is_identifier(&name) { name } else { format!("_{name}") }
}
