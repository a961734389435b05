//! Every codemod and preset that a run can name.

use include_dir::{Dir, include_dir};

use super::{Codemod, Preset, SelectionError, builtin};

static EMBEDDED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/codemods");

pub(super) fn embedded_page(name: &str) -> String {
    EMBEDDED.get_file(format!("{name}/README.md")).and_then(|file| file.contents_utf8()).unwrap_or_default().to_owned()
}

pub(crate) struct Catalogue {
    pub codemods: Vec<Codemod>,
    pub presets: Vec<Preset>,
}

#[derive(Clone, Copy)]
pub(crate) enum Entry<'c> {
    Codemod(&'c Codemod),
    Preset(&'c Preset),
}

impl<'c> Entry<'c> {
    pub fn name(self) -> &'c str {
        match self {
            Self::Codemod(codemod) => &codemod.name,
            Self::Preset(preset) => &preset.name,
        }
    }

    pub fn page(self) -> &'c str {
        match self {
            Self::Codemod(codemod) => &codemod.page,
            Self::Preset(preset) => &preset.page,
        }
    }

    /// The first line of prose on its page.
    pub fn summary(self) -> &'c str {
        self.page().lines().map(str::trim).find(|line| !line.is_empty() && !line.contains("# ")).unwrap_or_default()
    }
}

impl Catalogue {
    pub fn builtin() -> Self {
        Self { codemods: builtin::codemods(), presets: builtin::presets() }
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.presets.iter().map(Entry::Preset).chain(self.codemods.iter().map(Entry::Codemod))
    }

    pub fn find(&self, name: &str) -> Result<Entry<'_>, SelectionError> {
        self.entries().find(|entry| entry.name() == name).ok_or_else(|| SelectionError::UnknownCodemod {
            name: name.to_owned(),
            help: did_you_mean(name, self.entries().map(Entry::name)) + "`tfmod list` shows them all.",
        })
    }

    /// The codemods that a name stands for, in order, each once.
    pub fn expand(&self, name: &str) -> Result<Vec<&Codemod>, SelectionError> {
        let (mut pending, mut seen, mut codemods) = (vec![name], Vec::new(), Vec::new());
        while let Some(name) = pending.pop() {
            if seen.contains(&name) {
                continue;
            }
            seen.push(name);
            match self.find(name)? {
                Entry::Codemod(codemod) => codemods.push(codemod),
                Entry::Preset(preset) => pending.extend(preset.members.iter().rev().map(String::as_str)),
            }
        }
        Ok(codemods)
    }
}

/// A sentence that names the closest candidate, with a space after it; empty where none is close.
pub(crate) fn did_you_mean<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let scored = candidates.into_iter().map(|name| (strsim::jaro_winkler(wrong, name), name));
    let best = scored.filter(|(score, _)| *score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, name)| format!("did you mean `{name}`? ")).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_has_a_page_and_resolves() {
        let catalogue = Catalogue::builtin();
        for entry in catalogue.entries() {
            assert!(!entry.summary().is_empty(), "{} has no page", entry.name());
            assert!(!catalogue.expand(entry.name()).unwrap().is_empty());
        }
    }
}
