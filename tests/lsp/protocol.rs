//! The life of a server, and messages that are wrong, late or cancelled.

use serde_json::{Value, json};

use crate::editor::{Editor, framed};
use crate::repository;

const MAIN: &str = "variable \"zone\" {}\n";

fn code(answer: Result<Value, Value>) -> Value {
    answer.unwrap_err()["code"].clone()
}

#[test]
fn requests_count_only_between_initialize_and_shutdown() {
    let tree = repository(&[("main.tf", MAIN)]);
    let mut editor = Editor::uninitialized(&tree);
    assert_eq!(code(editor.request("shutdown", Value::Null)), -32002);
    assert_eq!(code(editor.request("initialize", json!({ "capabilities": 7 }))), -32602);

    let capabilities = editor.request("initialize", json!({ "capabilities": {} })).unwrap()["capabilities"].clone();
    assert_eq!(capabilities["renameProvider"]["prepareProvider"], true);
    assert!(capabilities.get("completionProvider").or(capabilities.get("documentFormattingProvider")).is_none());
    assert_eq!(code(editor.request("initialize", json!({ "capabilities": {} }))), -32600);

    assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
    assert_eq!(code(editor.request("textDocument/rename", Value::Null)), -32600);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.exit_code(), Some(0));
}

#[test]
fn an_end_without_shutdown_gives_exit_code_1() {
    let tree = repository(&[]);
    assert_eq!(tree.run("lsp").code, 1);
    let mut editor = Editor::start(&tree);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.exit_code(), Some(1));
}

#[test]
fn malformed_messages_get_errors_and_the_server_goes_on() {
    let tree = repository(&[("main.tf", MAIN)]);
    let mut editor = Editor::start(&tree);
    let bodies = [
        ("{ not json", Value::Null, -32700),
        ("[1, 2]", Value::Null, -32600),
        (r#"{ "id": 41 }"#, json!(41), -32600),
        (r#"{ "id": 1.5, "method": "shutdown" }"#, json!(1.5), -32600),
    ];
    for (body, id, code) in bodies {
        editor.send_bytes(framed(&body).as_bytes());
        let response = editor.next_response();
        assert_eq!((&response["id"], &response["error"]["code"]), (&id, &json!(code)), "{body}");
    }
    editor.send_bytes(b"Content-Length: many\r\n\r\n{\xff}");
    editor.notify("textDocument/didChange", json!({ "textDocument": 3 }));
    editor.notify("$/somethingNew", Value::Null);

    assert_eq!(code(editor.request("textDocument/hover", json!({}))), -32601);
    assert_eq!(code(editor.request("textDocument/rename", json!({ "newName": 1 }))), -32602);
    let data = json!({ "title": "", "data": { "task": "Other" } });
    assert_eq!(code(editor.request("codeAction/resolve", data)), -32602);
    let unopened = json!({ "textDocument": { "uri": "untitled:1" }, "position": { "line": 0, "character": 0 } });
    assert_eq!(code(editor.request("textDocument/prepareRename", unopened)), -32602);

    let mut beyond = editor.at("main.tf", "‹zone");
    beyond["position"] = json!({ "line": 900, "character": 900 });
    assert_eq!(editor.request("textDocument/prepareRename", beyond), Ok(Value::Null));
    editor.rename("main.tf", "‹zone", "area").unwrap();
    assert_eq!(editor.text("main.tf"), "variable \"area\" {}\n");
}

#[test]
fn a_cancelled_request_gets_one_answer_that_says_so() {
    // The cancellation comes in the same write as its request, and the work before them keeps the server busy.
    let locals: String = (0..2000).map(|number| format!("locals {{\n  n{number} = var.zone\n}}\n")).collect();
    let tree = repository(&[("main.tf", MAIN), ("locals.tf", &locals)]);
    let mut editor = Editor::start(&tree);
    let mut params = editor.at("main.tf", "‹zone");
    params["newName"] = "area".into();
    let rename = |id: &str| framed(&json!({ "id": id, "method": "textDocument/rename", "params": params }));
    let cancel = |id: &str| framed(&json!({ "method": "$/cancelRequest", "params": { "id": id } }));
    editor.send_bytes([rename("kept"), rename("dropped"), cancel("dropped"), cancel("unknown")].concat().as_bytes());

    assert!(editor.next_response()["result"]["documentChanges"].is_array());
    let response = editor.next_response();
    assert_eq!((&response["id"], &response["error"]["code"]), (&json!("dropped"), &json!(-32800)));
    editor.send_bytes(cancel("kept").as_bytes());
    assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
}

#[test]
fn changes_with_ranges_are_taken_too() {
    let tree = repository(&[("main.tf", "/* 🚀 */ variable \"zone\" {}\r\n")]);
    let mut editor = Editor::start(&tree);
    let params = editor.at("main.tf", "z‹one›");
    let document = json!({ "uri": editor.uri("main.tf"), "version": 2 });
    let changes = json!([{ "range": params["range"], "text": "ip" }]);
    editor.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
    assert_eq!(editor.request("textDocument/prepareRename", params).unwrap()["placeholder"], "zip");
}

#[test]
fn an_editor_that_can_watch_files_is_asked_to() {
    let tree = repository(&[]);
    let capabilities = json!({ "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } });
    let request = Editor::with_capabilities(&tree, &capabilities).next_message();
    assert_eq!(request["params"]["registrations"][0]["method"], "workspace/didChangeWatchedFiles");
}
