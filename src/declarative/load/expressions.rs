//! Reads an `expression` rule.

use super::reader::{OrMistake, Reader, mistake, only, required};
use crate::declarative::expressions::{ExpressionRule, OnMatch};
use crate::refactor::patterns::{Pattern, PatternError, Rewrite};
use crate::syntax::Item;

impl ExpressionRule {
    pub fn read(reader: Reader<'_>, block: &Item<'_>) -> OrMistake<Self> {
        only(block.items(), &["matches", "to", "message", "help"], &[])?;
        let pattern = reader.text(required(block, "matches")?)?;
        let wrong = |error: PatternError| mistake(block.header(), error.message, error.help);
        let message = reader.optional_text(block, "message")?;
        let Some(replacement) = reader.optional_text(block, "to")? else {
            let help = reader.optional_text(block, "help")?.unwrap_or_else(|| "Change it by hand.".to_owned());
            let action = OnMatch::Report { pattern: Pattern::parse(&pattern).map_err(wrong)?, help };
            return Ok(Self { action, message: reader.text(required(block, "message")?)? });
        };
        only(block.items(), &["matches", "to", "message"], &[])?;
        let rewrite = Rewrite::parse(&pattern, &replacement).map_err(wrong)?;
        // Until the options have their values, two texts that hold them look alike.
        if rewrite.repeats_itself() && (reader.values.is_some() || reader.declared.is_empty()) {
            let help = "A second run must change nothing. Match more of what is round it, or use `tfmod rewrite` once.";
            return Err(mistake(required(block, "to")?, "the pattern matches this replacement too", help));
        }
        let message = message.unwrap_or_else(|| format!("`{pattern}` becomes `{replacement}`"));
        Ok(Self { action: OnMatch::Rewrite(rewrite), message })
    }
}
