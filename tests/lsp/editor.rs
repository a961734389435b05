//! A small editor: it keeps buffers, talks to the real server, and makes the edits that it gets.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_types::Url;
use serde_json::{Value, json};

use crate::support::Tree;

/// Only a server that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Editor<'t> {
    tree: &'t Tree,
    server: Child,
    incoming: Receiver<Value>,
    last_id: i32,
    /// The text and the version of each open file.
    buffers: BTreeMap<String, (String, i32)>,
    /// The last diagnostics of each file, as they were published.
    published: BTreeMap<String, Value>,
    /// What the server has shown to the user.
    pub shown: Vec<String>,
}

impl<'t> Editor<'t> {
    pub fn start(tree: &'t Tree) -> Self {
        let operations = json!({ "documentChanges": true, "resourceOperations": ["create", "delete"] });
        let actions = json!({ "resolveSupport": { "properties": ["edit"] }, "disabledSupport": true });
        let capabilities =
            json!({ "workspace": { "workspaceEdit": operations }, "textDocument": { "codeAction": actions } });
        Self::with_capabilities(tree, &capabilities)
    }

    pub fn with_capabilities(tree: &'t Tree, capabilities: &Value) -> Self {
        let mut editor = Self::uninitialized(tree);
        editor.request("initialize", json!({ "rootUri": editor.uri(""), "capabilities": capabilities })).unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn uninitialized(tree: &'t Tree) -> Self {
        let mut server = tree.command().arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, incoming) = mpsc::channel();
        std::thread::spawn(move || {
            while let Some(message) = read_message(&mut output) {
                let _ = sender.send(message);
            }
        });
        let (buffers, published) = (BTreeMap::new(), BTreeMap::new());
        Self { tree, server, incoming, last_id: 0, buffers, published, shown: Vec::new() }
    }

    pub fn uri(&self, name: &str) -> String {
        Url::from_file_path(self.tree.join(name)).unwrap().into()
    }

    fn name_of(&self, uri: &Value) -> String {
        let path = Url::parse(uri.as_str().unwrap()).unwrap().to_file_path().unwrap();
        path.strip_prefix(self.tree.path()).unwrap().to_string_lossy().replace('\\', "/")
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_bytes(framed(&json!({ "jsonrpc": "2.0", "method": method, "params": params })).as_bytes());
    }

    /// The result, or the error.
    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.last_id += 1;
        let request = json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params });
        self.send_bytes(framed(&request).as_bytes());
        let response = self.next_response();
        assert_eq!(response["id"], self.last_id);
        response.get("result").cloned().ok_or_else(|| response["error"].clone())
    }

    pub fn next_response(&mut self) -> Value {
        loop {
            let message = self.next_message();
            if message.get("method").is_none() {
                return message;
            }
        }
    }

    pub fn next_message(&mut self) -> Value {
        let message = self.incoming.recv_timeout(PATIENCE).expect("the server says nothing more");
        let params = &message["params"];
        match message["method"].as_str() {
            Some("window/showMessage") => self.shown.push(params["message"].as_str().unwrap().to_owned()),
            Some("textDocument/publishDiagnostics") => {
                self.published.insert(self.name_of(&params["uri"]), params.clone());
            }
            _ => {}
        }
        message
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        self.server.wait().unwrap().code()
    }

    /// Opens a file as an editor does, without its byte order mark. It need not exist.
    pub fn open(&mut self, name: &str) {
        let text = self.text(name);
        let document = json!({ "uri": self.uri(name), "languageId": "terraform", "version": 1, "text": text });
        self.buffers.insert(name.to_owned(), (text, 1));
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn close(&mut self, name: &str) {
        self.buffers.remove(name);
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    pub fn text(&self, name: &str) -> String {
        match self.buffers.get(name) {
            Some((text, _)) => text.clone(),
            None => std::fs::read_to_string(self.tree.join(name)).unwrap_or_default().replace('\u{feff}', ""),
        }
    }

    pub fn set_text(&mut self, name: &str, text: &str) {
        if !self.buffers.contains_key(name) {
            self.open(name);
        }
        let version = self.buffers[name].1 + 1;
        self.buffers.insert(name.to_owned(), (text.to_owned(), version));
        let document = json!({ "uri": self.uri(name), "version": version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
    }

    pub fn append(&mut self, name: &str, text: &str) {
        self.set_text(name, &(self.text(name) + text));
    }

    /// The diagnostics for the present text of an open file.
    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        while self.published.get(name).is_none_or(|last| last["version"] != self.buffers[name].1) {
            self.next_message();
        }
        self.published[name]["diagnostics"].as_array().unwrap().clone()
    }

    /// The code of each diagnostic, with the text that it underlines.
    pub fn flagged(&mut self, name: &str) -> Vec<String> {
        let describe = |editor: &Self, diagnostic: &Value| {
            let code = diagnostic["code"].as_str().unwrap_or("error");
            format!("{code}: {}", editor.text_in(name, &diagnostic["range"]))
        };
        self.diagnostics(name).iter().map(|diagnostic| describe(self, diagnostic)).collect()
    }

    /// Waits until a file has diagnostics with just these codes, after a change that was not made in its buffer.
    pub fn wait_for_codes(&mut self, name: &str, wanted: &[&str]) {
        loop {
            if let Some(all) = self.published.get(name).and_then(|last| last["diagnostics"].as_array())
                && all
                    .iter()
                    .map(|diagnostic| diagnostic["code"].as_str().unwrap_or("error"))
                    .eq(wanted.iter().copied())
            {
                return;
            }
            self.next_message();
        }
    }

    pub fn text_in(&self, name: &str, range: &Value) -> String {
        let text = self.text(name);
        text[offset(&text, &range["start"])..offset(&text, &range["end"])].to_owned()
    }

    /// The range that `‹` and `›` mark in a piece of a file's text. With `‹` alone, it is empty.
    fn range(&self, name: &str, marked: &str) -> Value {
        let (text, plain) = (self.text(name), marked.replace(['‹', '›'], ""));
        let found = text.find(&plain).unwrap_or_else(|| panic!("{name} does not hold {plain}"));
        let start = marked.find('‹').unwrap();
        let end = marked.replace('‹', "").find('›').unwrap_or(start);
        json!({ "start": position(&text, found + start), "end": position(&text, found + end) })
    }

    pub fn at(&mut self, name: &str, marked: &str) -> Value {
        if !self.buffers.contains_key(name) {
            self.open(name);
        }
        let range = self.range(name, marked);
        json!({ "textDocument": { "uri": self.uri(name) }, "position": range["start"], "range": range })
    }

    /// Makes the edit, or gives the reason for the refusal.
    pub fn rename(&mut self, name: &str, marked: &str, new_name: &str) -> Result<(), String> {
        let mut params = self.at(name, marked);
        params["newName"] = new_name.into();
        let edit = self.request("textDocument/rename", params).map_err(|error| message_of(&error))?;
        self.apply(&edit);
        Ok(())
    }

    /// Each as its file and its text.
    pub fn references(&mut self, name: &str, marked: &str, context: Value) -> Vec<String> {
        let mut params = self.at(name, marked);
        params["context"] = context;
        let found = self.request("textDocument/references", params).unwrap();
        let describe = |location: &Value| {
            let name = self.name_of(&location["uri"]);
            format!("{name}: {}", self.text_in(&name, &location["range"]))
        };
        found.as_array().unwrap().iter().map(describe).collect()
    }

    pub fn actions(&mut self, name: &str, marked: &str, kind: &str) -> Vec<Value> {
        let mut params = self.at(name, marked);
        params["context"] = json!({ "diagnostics": [], "only": [kind] });
        self.request("textDocument/codeAction", params).unwrap().as_array().cloned().unwrap_or_default()
    }

    /// Takes the first action of a kind, or gives the reason for the refusal.
    pub fn act(&mut self, name: &str, marked: &str, kind: &str) -> Result<(), String> {
        let mut action = self.actions(name, marked, kind).into_iter().next().ok_or("no such action")?;
        if action.get("data").is_some() {
            action = self.request("codeAction/resolve", action).map_err(|error| message_of(&error))?;
        }
        self.apply(&action["edit"]);
        if let Some(command) = action.get("command") {
            self.request("workspace/executeCommand", command.clone()).unwrap();
        }
        Ok(())
    }

    fn apply(&mut self, edit: &Value) {
        for (uri, edits) in edit["changes"].as_object().into_iter().flatten() {
            self.edit_text(&self.name_of(&json!(uri)), edits);
        }
        for change in edit["documentChanges"].as_array().into_iter().flatten() {
            match change["kind"].as_str() {
                Some("create") => self.tree.write(&self.name_of(&change["uri"]), ""),
                Some(_) => std::fs::remove_file(self.tree.join(&self.name_of(&change["uri"]))).unwrap(),
                None => {
                    let name = self.name_of(&change["textDocument"]["uri"]);
                    let version = self.buffers.get(&name).map(|(_, version)| version);
                    assert_eq!(change["textDocument"]["version"], json!(version));
                    self.edit_text(&name, &change["edits"]);
                }
            }
        }
    }

    fn edit_text(&mut self, name: &str, edits: &Value) {
        let old = self.text(name);
        let mut new = old.clone();
        for edit in edits.as_array().unwrap().iter().rev() {
            let range = offset(&old, &edit["range"]["start"])..offset(&old, &edit["range"]["end"]);
            new.replace_range(range, edit["newText"].as_str().unwrap());
        }
        self.set_text(name, &new);
    }

    /// Asserts that every file reads as it does in another tree.
    pub fn assert_same_as(&self, other: &Tree) {
        let mut names: Vec<String> = self.tree.files().into_keys().chain(self.buffers.keys().cloned()).collect();
        names.extend(other.files().into_keys());
        for name in names {
            assert_eq!(self.text(&name), other.read(&name).replace('\u{feff}', ""), "{name}");
        }
    }
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

pub fn framed(message: &impl ToString) -> String {
    let body = message.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

fn message_of(error: &Value) -> String {
    error["message"].as_str().unwrap().to_owned()
}

fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    output.read_line(&mut header).ok()?;
    let length = header.strip_prefix("Content-Length: ")?.trim().parse().ok()?;
    output.read_line(&mut header).ok()?;
    serde_json::from_reader(output.take(length)).ok()
}

fn position(text: &str, offset: usize) -> Value {
    let line_start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    json!({ "line": text[..offset].matches('\n').count(), "character": text[line_start..offset].encode_utf16().count() })
}

fn offset(text: &str, position: &Value) -> usize {
    let number = |key: &str| usize::try_from(position[key].as_u64().unwrap()).unwrap();
    let line_start: usize = text.split_inclusive('\n').take(number("line")).map(str::len).sum();
    let units: Vec<u16> = text[line_start..].encode_utf16().take(number("character")).collect();
    line_start + String::from_utf16(&units).unwrap().len()
}
