//! Turns a list into a map or into its one element, and a map into a list.
//! One that is written out keeps its lines and its comments.

use super::{Style, quote};
use crate::module::File;
use crate::syntax::{Expr, Item, is_identifier};
use crate::text::{Fix, Span};

/// A key as an object spells it.
pub(crate) fn key_text(name: &str) -> String {
    if is_identifier(name) && name != "for" { name.to_owned() } else { quote(name) }
}

/// The key that has the value of an expression, and goes on following it.
pub(crate) fn key_for(value: &Expr<'_>) -> String {
    match (value.as_string(), value.sole_interpolation().is_none() && value.as_template().is_some()) {
        (Some(literal), _) => key_text(&literal),
        (None, true) => value.text.to_owned(),
        (None, false) => format!("({})", value.text),
    }
}

/// `keys` has the text of one for each element that is written out. Without them, a key is `prefix` and the element's position.
pub(crate) fn list_to_map(file: &File, list: &Expr<'_>, keys: Option<Vec<String>>, prefix: &str) -> Fix {
    let Some(elements) = list.as_list() else {
        let quoted = quote(prefix);
        let key =
            if prefix.is_empty() { "index".to_owned() } else { format!("{}${{index}}\"", &quoted[..quoted.len() - 1]) };
        return Fix::wrap(list, "{ for index, element in ", format!(" : {key} => element }}"));
    };
    let keys = keys.unwrap_or_else(|| (0..elements.len()).map(|index| key_text(&format!("{prefix}{index}"))).collect());
    let opens_on_same_line =
        elements.first().is_some_and(|first| !file.ends_line_in(list.span.head().gap_to(first.span)));
    let mut fix = with_brackets(list.span, if opens_on_same_line { ("{ ", " }") } else { ("{", "}") });
    for (element, key) in elements.iter().zip(keys) {
        fix.add(Fix::insert_before(element, format!("{key} = ")));
    }
    // Entries on lines of their own need no commas.
    let nexts = elements.iter().skip(1).map(|next| next.span).chain([list.span.tail()]);
    for (element, next) in elements.iter().zip(nexts) {
        let gap = element.span.gap_to(next);
        let Some(comma) = file.find_in_code(gap, ',') else { continue };
        if file.ends_line_in(comma.gap_to(next)) {
            fix.add(Fix::delete(comma));
        } else if file.ends_line_in(element.span.gap_to(comma)) {
            let after = &file.text()[comma.end()..next.start()];
            fix.add(Fix::delete(comma.with(comma.start()..next.start() - after.trim_start_matches(' ').len())));
        }
    }
    fix
}

/// Terraform goes through a map in the order of its keys, so that is the order of the list. With `pick`, the list
/// holds only that key of each element.
pub(crate) fn map_to_list(file: &File, map: &Expr<'_>, pick: Option<&str>) -> Fix {
    let can_stay_in_place = |entry: &Item<'_>| {
        let has_pick = pick.is_none_or(|key| entry.get(key).is_some() && file.comments_in(entry.span).is_empty());
        has_pick && !entry.name().is_empty()
    };
    let entries = map.as_object().map(|object| object.items);
    let Some(entries) = entries.filter(|all| all.iter().all(can_stay_in_place) && all.is_sorted_by_key(Item::name))
    else {
        let picked = pick.map(|key| format!(".{key}")).unwrap_or_default();
        return Fix::wrap(map, "[for element in ", format!(" : element{picked}]"));
    };
    let mut fix = with_brackets(map.span, ("[", "]"));
    for (position, entry) in entries.iter().enumerate() {
        let kept = pick.and_then(|key| entry.value_of(key)).unwrap_or(&entry.value).span;
        let needs_comma = position + 1 < entries.len() || file.ends_line_in(entry.span.gap_to(map.span.tail()));
        fix.add(Fix::delete(entry.span.head().gap_to(kept)));
        fix.add(Fix::replace(
            kept.gap_to(entry.span.tail()),
            if entry.comma().is_none() && needs_comma { "," } else { "" },
        ));
    }
    fix
}

/// The value of `item` is a list of at most one element. Comments between the brackets and the element go above the item.
pub(crate) fn list_to_element(file: &File, item: &Item<'_>) -> Fix {
    let (list, style) = (&item.value, Style::of(file));
    let indent = style.indent(item.span);
    let (text, gaps) = match list.as_list() {
        Some([]) => ("null".to_owned(), vec![list.span]),
        Some([only]) if only.as_object().is_some() => {
            let gaps = vec![list.span.head().gap_to(only.span), only.span.gap_to(list.span.tail())];
            (style.reindented(only.span, style.indent(only.span), indent), gaps)
        }
        _ => return Fix::wrap(list, "one(", ")"),
    };
    let comments = gaps.into_iter().flat_map(|gap| file.comments_in(gap));
    Fix::insert_before(item, style.comment_lines(comments, indent)).and(Fix::replace(list, text))
}

fn with_brackets(collection: Span, (open, close): (&str, &str)) -> Fix {
    let (start, end) = (collection.start(), collection.end());
    Fix::replace(collection.with(start..start + 1), open).and(Fix::replace(collection.with(end - 1..end), close))
}
