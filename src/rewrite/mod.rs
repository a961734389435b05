//! Building blocks for fixes. Each keeps comments, and gives new lines the file's own style.

mod items;
mod layout;
mod lines;
mod maps;
mod tokens;
mod values;

pub(crate) use items::{
    add_setting, append_block, append_item, append_lines, blanks_before, cut, insert_after_item, open_block,
    remove_item, rename, with_comments,
};
pub(crate) use layout::keep_formatted;
pub(crate) use lines::Style;
pub(crate) use maps::{blocks_to_list, blocks_to_map, quote_key};
pub(crate) use values::{
    append_element, call_with, escape, heredoc, interpolation_to_parentheses, needs_parentheses, quote, remove_element,
    rename_call, wrap_in_call, wrap_in_operator,
};
