//! The options that a codemod takes through `--set`.

use std::collections::BTreeMap;
use std::str::FromStr;

#[derive(PartialEq, Eq)]
pub(crate) struct OptionSpec {
    pub name: String,
    pub description: String,
    /// An option with no default must be set.
    pub default: Option<String>,
    /// Empty where any text will do.
    pub choices: Vec<String>,
}

impl OptionSpec {
    /// An option with fixed choices, of which the first is the default.
    pub fn choice(name: &str, description: &str, choices: &[&str]) -> Self {
        let choices: Vec<String> = choices.iter().map(|&choice| choice.to_owned()).collect();
        Self { name: name.to_owned(), description: description.to_owned(), default: choices.first().cloned(), choices }
    }

    pub fn switch(name: &str, description: &str) -> Self {
        Self::choice(name, description, &["false", "true"])
    }
}

/// The value of each of a codemod's options, checked against its specs.
#[derive(Default)]
pub(crate) struct Options(pub BTreeMap<String, String>);

impl Options {
    pub fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.get(name) == "true"
    }
}

/// `NAME.KEY=VALUE`, where the name is a codemod's or a preset's.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub codemod: String,
    pub key: String,
    pub value: String,
}

impl FromStr for Setting {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('=').and_then(|(path, value)| Some((path.split_once('.')?, value)));
        let ((codemod, key), value) =
            parts.ok_or("write it as NAME.KEY=VALUE, such as file-interpolation.form=call")?;
        Ok(Self { codemod: codemod.to_owned(), key: key.to_owned(), value: value.to_owned() })
    }
}
