//! Keeps users' text from acting on a terminal.

/// Puts a visible stand-in for each character that could move the cursor, start an escape
/// sequence or reorder the line. Tabs and line feeds stay.
pub(super) fn inert(text: &str) -> String {
    let stand_in = |c: char| match c {
        '\t' | '\n' => c,
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(stand_in).collect()
}
