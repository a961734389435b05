//! Writes text as a string literal.

/// A string literal with exactly this value in modern HCL.
pub(crate) fn quote(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\' | b'{')) {
        return ["\"", text, "\""].concat();
    }
    // hcl-edit writes `\b` and `\f`, which Terraform does not read, so those are spelled out.
    let pieces = text.split_inclusive(['\x08', '\x0c']).map(|piece| {
        let plain = piece.trim_end_matches(['\x08', '\x0c']);
        let literal = hcl_edit::expr::Expression::from(plain).to_string();
        let control = piece[plain.len()..].chars().map(|c| format!("\\u{:04x}", u32::from(c)));
        literal[1..literal.len() - 1].to_owned() + &control.collect::<String>()
    });
    format!("\"{}\"", pieces.collect::<String>())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn quoted_text_stays_text(text in "[a$%{}\"\\\\\n\r\t\x08\x0cé ]{0,12}") {
            let literal = quote(&text);
            let arena = crate::syntax::Arena::new();
            let parsed = crate::syntax::parse_expression(&arena, &literal).unwrap();
            let value = parsed.as_string().unwrap();
            prop_assert_eq!(value, text);
        }
    }
}
