//! Reads the `case.hcl` of a test case.

use super::reader::{Mistake, Reader, entries, list, mistake, only, parse_strictly};
use crate::codemod::Setting;
use crate::module::WrittenFor;
use crate::syntax::Arena;

/// The flags that a case runs with.
#[derive(Default)]
pub(crate) struct CaseSettings {
    pub from: WrittenFor,
    /// The codemods that run before the one under test.
    pub with: Vec<String>,
    pub settings: Vec<Setting>,
}

impl CaseSettings {
    pub fn read(text: &str) -> Result<Self, Mistake> {
        let arena = Arena::new();
        let (tree, reader) = (parse_strictly(&arena, text)?, Reader::default());
        only(tree.body.items, &["from", "with", "set"], &[])?;
        let mut case = Self::default();
        if let Some(from) = tree.body.get("from") {
            case.from = reader.parsed(&from.value, WrittenFor::default(), "0.11,aws=2.70", |text| text.parse().ok())?;
        }
        for name in tree.body.get("with").map_or(Ok(&[][..]), |argument| list(&argument.value))? {
            case.with.push(reader.text(name)?);
        }
        for entry in tree.body.get("set").map_or(Ok(&[][..]), |argument| entries(&argument.value))? {
            let setting = format!("{}={}", reader.key(&entry.key())?, reader.text(&entry.value)?).parse();
            let help = "Write `\"CODEMOD.OPTION\" = \"VALUE\"`.";
            case.settings.push(setting.map_err(|_| mistake(entry.key(), "this does not name an option", help))?);
        }
        Ok(case)
    }
}
