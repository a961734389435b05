//! Keeps users' text from acting on a terminal.

/// It could move the cursor, start an escape sequence or reorder the line.
pub(super) fn is_active(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn stand_in(c: char) -> char {
    match c {
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER),
        _ if is_active(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

/// Puts a visible stand-in for each active character. Tabs and line feeds stay.
pub(crate) fn inert(text: &str) -> String {
    text.chars().map(|c| if matches!(c, '\t' | '\n') { c } else { stand_in(c) }).collect()
}

/// The same, for text that must stay on its line.
pub(super) fn inert_line(text: &str) -> String {
    text.chars().map(stand_in).collect()
}
