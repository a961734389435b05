//! Building blocks for fixes. Each keeps comments, and gives new lines the file's own style.

mod builder;
mod collections;
mod draft;
mod items;
mod layout;
mod lines;
mod maps;
mod placing;

mod quoting;
mod tokens;
mod values;

pub(crate) use builder::Block;
pub(crate) use collections::{key_for, key_text, list_to_element, list_to_map, map_to_list};
pub(crate) use draft::Draft;
pub(crate) use items::{
    append_block, append_item, append_lines, append_top_level, blanks_before, copy_under_name, cut, in_block,
    open_block, remove_item, rename, replace_and_end_line, replace_with_last_comment, with_comments,
};
pub(crate) use layout::{keep_formatted, was_formatted};
pub(crate) use lines::Style;
pub(crate) use maps::{blocks_to_list, blocks_to_map, key_as_expression, quote_key};
pub(crate) use placing::{
    add_argument_text, add_entry, add_to_object, as_operand, carried, edited_span, edited_text, import_block,
    insert_after_block, spliced,
};

pub(crate) use quoting::quote;
pub(crate) use values::{
    append_element, append_to_list, call_with, escape, heredoc, interpolation_to_parentheses, needs_parentheses,
    remove_element, remove_from_list, rename_call, wrap_in_call, wrap_in_operator,
};
