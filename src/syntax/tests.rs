use proptest::prelude::*;

use super::error::Problem;
use super::*;
use crate::text::FileId;

fn parsed(text: &str, reading: Reading) -> Result<Tree<'_>, ParseError> {
    parse(Box::leak(Box::default()), FileId::default(), text, reading)
}

#[test]
fn an_item_gives_its_key_as_written() {
    let text = r#"a = { bare = 1, dotted.name = 2, "quoted" = 3, (var.computed) = 4, é = 5 }"#;
    let tree = parsed(text, Reading::Hcl2).unwrap();
    let keys: Vec<_> = tree.body.items[0].items().iter().map(|entry| (entry.key(), entry.key_node())).collect();
    assert!(keys.iter().all(|(key, _)| key.text == &text[key.span.range()]));
    assert_eq!(
        Vec::from_iter(keys.iter().map(|(key, node)| (key.text, node.is_some()))),
        [("bare", false), ("dotted.name", false), ("\"quoted\"", true), ("(var.computed)", true), ("é", false)]
    );
}

fn problem(text: String) -> Problem {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    thread.spawn(move || parsed(&text, Reading::Hcl2).unwrap_err().problem).unwrap().join().unwrap()
}

/// The tree with every group made explicit, in a form that both parsers can give.
fn shape(expr: &Expr<'_>) -> String {
    let all = |exprs: &[Expr<'_>]| exprs.iter().map(shape).collect::<Vec<_>>().join(" ");
    match &expr.kind {
        ExprKind::Binary(_, operands) => format!("(op {})", all(&**operands)),
        ExprKind::Conditional(operands) => format!("(if {})", all(&**operands)),
        ExprKind::Parenthesized(inner) => shape(inner),
        ExprKind::List(elements) => format!("(list {})", all(elements)),
        ExprKind::Call(call) => format!("(call {})", all(call.args)),
        _ => expr.text.to_owned(),
    }
}

fn authority_shape(expr: &hcl_edit::expr::Expression, text: &str) -> String {
    use hcl_edit::Span;
    use hcl_edit::expr::Expression as E;
    let all = |exprs: Vec<&E>| exprs.into_iter().map(|expr| authority_shape(expr, text)).collect::<Vec<_>>().join(" ");
    match expr {
        E::BinaryOp(op) => format!("(op {})", all(vec![&op.lhs_expr, &op.rhs_expr])),
        E::Conditional(it) => format!("(if {})", all(vec![&it.cond_expr, &it.true_expr, &it.false_expr])),
        E::Parenthesis(inner) => authority_shape(inner.inner(), text),
        E::Array(elements) => format!("(list {})", all(elements.iter().collect())),
        E::FuncCall(call) => format!("(call {})", all(call.args.iter().collect())),
        _ => text[expr.span().unwrap()].to_owned(),
    }
}

fn modern_expression() -> impl Strategy<Value = String> {
    let leaves = [
        "1",
        "2.5",
        "true",
        "null",
        "a.b[0].c",
        "a.*.b",
        "größe",
        "\"x${a.b}$${c}\"",
        "{ a = 1, b : 2 }",
        "[for x in y : x if z]",
    ];
    prop::sample::select(leaves.to_vec()).prop_map(String::from).prop_recursive(4, 24, 3, |inner| {
        let operator = prop::sample::select(vec!["+", "-", "*", "/", "%", "==", "!=", "<", ">=", "&&", "||"]);
        prop_oneof![
            (inner.clone(), operator, inner.clone()).prop_map(|(a, op, b)| format!("{a} {op} {b}")),
            (inner.clone(), inner.clone(), inner.clone()).prop_map(|(a, b, c)| format!("(({a}) ? {b} : {c})")),
            (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("f({a}, /* c */ {b})")),
            (inner.clone(), inner).prop_map(|(a, b)| format!("[\n{a}, # c\n{b},\n]")),
        ]
    })
}

fn fragments() -> impl Strategy<Value = String> {
    let pieces = [
        "a", "é", "=", " ", "\n", "\r\n", "{", "}", "[", "]", "(", ")", "\"", "'", "\\", "${", "$${", "%{", "if x",
        "<<E\n", "<<-E\n", "E", "#", "/*", "*/", ",", ".", "*", "1", "?", ":", "for ", "a = ", "~",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..14)
        .prop_map(|pieces| format!("a = {}", pieces.concat()))
}

proptest! {
    #![proptest_config(crate::seeded_properties())]

    #[test]
    fn the_tree_agrees_with_hcl_edit(text in modern_expression()) {
        let text = format!("({text})");
        let authority = hcl_edit::parser::parse_expr(&text).unwrap();
        prop_assert_eq!(shape(&parse_expression(&Arena::new(), &text).unwrap()), authority_shape(&authority, &text));
    }

    #[test]
    fn any_text_gives_an_error_in_range_or_a_tree_that_nests(text in fragments()) {
        for reading in [Reading::Hcl1, Reading::Hcl2] {
            match parsed(&text, reading) {
                Err(error) => prop_assert!(text.get(error.range).is_some()),
                Ok(tree) => for node in tree.body.descendants() {
                    prop_assert_eq!(tree.body.path_to(node.span()).last().map(Node::span), Some(node.span()));
                    prop_assert!(node.expr().is_none_or(|expr| expr.text == &text[expr.span.range()]));
                },
            }
        }
    }
}

#[test]
fn hcl1_spellings_parse() {
    let text =
        "a.b = 0x1F, \"c:d\" =\n 1e3 e \"f\" g\n{ h { } i = [[1] [\"j\"]] }\nk = \"$${l(\"m\")} ${not an expression}\"";
    let tree = parsed(text, Reading::Hcl2).unwrap();
    assert_eq!(tree.body.items.iter().map(Item::name).collect::<Vec<_>>(), ["a.b", "c:d", "e", "k"]);
    assert_eq!(tree.reading, Reading::Hcl1);
}

#[test]
fn the_reading_decides_where_a_heredoc_ends() {
    let text = "a = <<END\nlastEND\nb = <<-END\n  x\n  END\n";
    assert_eq!(parsed(text, Reading::Hcl1).unwrap().body.items.len(), 2);
    let modern = parsed(text, Reading::Hcl2).unwrap();
    assert!(modern.readings_part_at.is_some() && modern.body.items.len() == 1);
}

#[test]
fn comments_are_found_once_and_not_in_strings() {
    let text = "a = f( # one\r\n \"# no ${1 /* two */}\" /* three */ ) // four";
    let tree = parsed(text, Reading::Hcl2).unwrap();
    let comments: Vec<&str> = tree.comments.iter().map(|comment| &text[comment.range()]).collect();
    assert_eq!(comments, ["# one", "/* two */", "/* three */", "// four"]);
}

#[test]
fn errors_point_at_their_cause() {
    let place = |text: &str| parsed(text, Reading::Hcl2).unwrap_err().range.start;
    assert_eq!(place("a = \"open\nb = \"x\"\n"), 4);
    assert_eq!(place("a {\n b = 1\n"), 2);
    assert_eq!(place("a = [1 2]"), 7);
}

#[test]
fn a_character_that_cannot_be_seen_is_named() {
    let message = |text: &str| parsed(text, Reading::Hcl2).unwrap_err().to_string();
    assert_eq!(message("a\u{a0}= 1"), "a no-break space (U+00A0) stands outside a string");
    assert_eq!(message("a = “b”"), "a curly quote (U+201C) stands outside a string");
    assert_eq!(message("a = \u{1b}[1m1"), "a control character (U+001B) stands outside a string");
    assert_eq!(message("a {}\n\u{feff}b {}"), "an invisible character (U+FEFF) stands outside a string");
    assert_eq!(message("a { # b\r}\r"), "its lines end with CR alone, not with LF or CRLF");
}

#[test]
fn input_past_the_limits_is_refused() {
    for opener in ["[", "(", "{a=", "\"${", "-", "f(", "a ? b : "] {
        assert_eq!(problem(format!("a = {}", opener.repeat(100_000))), Problem::TooDeep, "{opener}");
    }
    assert_eq!(problem(format!("a = {}1", "1 + ".repeat(100_000))), Problem::TooManyOperators);
    assert_eq!(problem(format!("a = {}", format_args!("\"{}\"", "${a#}".repeat(10_000)))), Problem::TooManyRetries);
}
