//! The Language Server Protocol, which no other module knows.

// A server reads and writes its own files and pipes.
#![allow(clippy::disallowed_methods)]

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap};
use url::Url;

use crate::assist::{Description, Document, Location, Range, Spot, Symbol};
use crate::problem::{Error, Problem, Source};
use crate::variant::{Loader, Origin};

struct Open {
    text: String,
    version: Value,
    document: Document,
}

struct Server {
    loader: Loader,
    open: HashMap<String, Open>,
    /// The files whose problems have yet to be told.
    stale: BTreeSet<String>,
    /// Holds a copy of each bundled file that a definition has led to.
    copies: Option<tempfile::TempDir>,
}

fn markdown(Description { heading, what, sentence, from }: &Description) -> Value {
    let from = from.as_ref().map_or(String::new(), |variant| format!(", from {variant}"));
    // A sentence is its author's text, so it may hold no link, picture or HTML.
    let escaped = |(index, part): (usize, &str)| match index % 2 {
        0 => part
            .chars()
            .flat_map(|sign| "\\[]<>*_#&~".contains(sign).then_some('\\').into_iter().chain([sign]))
            .collect(),
        _ => format!("`{part}`"),
    };
    let sentence: String = sentence.split('`').enumerate().map(escaped).collect();
    json!({ "kind": "markdown", "value": format!("`{}`: {what}{from}\n\n{sentence}", heading.replace('`', "")) })
}

fn symbol(Symbol { name, what, range, label, children }: &Symbol) -> Value {
    // The protocol's class, function, event and constant.
    let kind = match *what {
        "rule" | "card" | "window" => 5,
        "definition" | "path" => 12,
        "invariant" | "situation" => 24,
        _ => 14,
    };
    let children: Vec<_> = children.iter().map(symbol).collect();
    json!({ "name": name, "detail": what, "kind": kind, "range": range, "selectionRange": label, "children": children })
}

impl Server {
    fn location(&mut self, uri: &str, Location { file, range }: &Location) -> Option<Value> {
        let document = &self.open.get(uri)?.document;
        let path = match document.bundled_text(file) {
            _ if document.name() == file => return Some(json!({ "uri": uri, "range": range })),
            None => std::path::absolute(file).ok()?,
            Some(text) => {
                self.copies = self.copies.take().or_else(|| tempfile::tempdir().ok());
                let copy = self.copies.as_ref()?.path().join(file.rsplit('/').next()?);
                if !copy.exists() {
                    std::fs::write(&copy, text).ok()?;
                    let mut permissions = std::fs::metadata(&copy).ok()?.permissions();
                    permissions.set_readonly(true);
                    std::fs::set_permissions(&copy, permissions).ok()?;
                }
                copy
            }
        };
        Some(json!({ "uri": Url::from_file_path(path).ok()?.as_str(), "range": range }))
    }

    fn diagnostics(&mut self, uri: &str) -> Notification {
        let (findings, version) = self
            .open
            .get(uri)
            .map(|open| (open.document.problems().to_vec(), open.version.clone()))
            .unwrap_or_default();
        let mut diagnostics = Vec::new();
        for finding in findings {
            let related = finding.related.iter().filter_map(|(place, label)| {
                Some(json!({ "location": self.location(uri, place)?, "message": label }))
            });
            diagnostics.push(json!({
                "range": finding.range,
                "severity": if finding.is_warning { 2 } else { 1 },
                "code": finding.code.name(),
                "source": "overrule",
                "message": format!("{}\n{}", finding.message, finding.help),
                "relatedInformation": related.collect::<Vec<_>>(),
            }));
        }
        let mut params = json!({ "uri": uri, "diagnostics": diagnostics });
        if !version.is_null() {
            params["version"] = version;
        }
        Notification::new("textDocument/publishDiagnostics".to_owned(), params)
    }

    fn note(&mut self, Notification { method, params }: Notification) {
        let (own, changes) = (&params["textDocument"], params["contentChanges"].as_array());
        let Some(uri) = own["uri"].as_str().map(str::to_owned) else { return };
        let text = own["text"].as_str().or_else(|| changes?.last()?["text"].as_str());
        match (method.as_str(), text) {
            ("textDocument/didOpen" | "textDocument/didChange", Some(text)) => {
                self.keep(uri, text.to_owned(), own["version"].clone())
            }
            ("textDocument/didClose", _) => {
                self.open.remove(&uri);
                self.stale.insert(uri);
            }
            // Any of the others may extend it.
            ("textDocument/didSave", _) => {
                for (uri, Open { text, version, .. }) in std::mem::take(&mut self.open) {
                    self.keep(uri, text, version);
                }
            }
            _ => {}
        }
    }

    fn keep(&mut self, uri: String, text: String, version: Value) {
        let path = Url::parse(&uri)
            .ok()
            .filter(|url| url.scheme() == "file")
            .and_then(|url| url.to_file_path().ok());
        let origin = path.map_or_else(|| Origin::Text(Source::new("untitled.rules", &text)), Origin::File);
        self.stale.insert(uri.clone());
        self.open.insert(uri, Open { document: Document::new(self.loader, origin, &text), text, version });
    }

    /// `None` for a method that is not known.
    fn answer(&mut self, method: &str, params: &Value) -> Option<Result<Value, Error>> {
        let uri = params["textDocument"]["uri"].as_str().unwrap_or_default();
        let method = method.strip_prefix("textDocument/")?;
        let Some(Open { document, text, .. }) = self.open.get(uri) else { return Some(Ok(Value::Null)) };
        let spot: Spot = serde_json::from_value(params["position"].clone()).unwrap_or_default();
        let changes = |edits| json!({ "changes": { uri: edits } });
        Some(Ok(match method {
            "completion" => {
                let found = document.completions(spot);
                let item = |(index, (name, description)): (usize, &(String, Description))| {
                    json!({
                        "label": name,
                        "kind": if description.what == "keyword" { 14 } else { 6 },
                        "detail": description.what,
                        "documentation": markdown(description),
                        "sortText": format!("{index:05}"),
                        "textEdit": { "range": found.range, "newText": name },
                    })
                };
                json!({ "isIncomplete": true, "items": found.items.iter().enumerate().map(item).collect::<Vec<_>>() })
            }
            "hover" => document
                .hover(spot)
                .map(|it| json!({ "range": it.range, "contents": markdown(&it.description) }))
                .into(),
            "definition" => {
                document.definition(spot).iter().filter_map(|place| self.location(uri, place)).collect()
            }
            "documentSymbol" => document.outline().iter().map(symbol).collect(),
            "formatting" => return Some(document.formatting(text).map(|edits| json!(edits))),
            "rename" => {
                let edits = document.rename(spot, params["newName"].as_str().unwrap_or_default());
                return Some(edits.map(changes).map_err(Error::from));
            }
            "codeAction" => {
                let asked: Option<Range> = serde_json::from_value(params["range"].clone()).ok();
                let is_near = |range: Range| {
                    asked.is_some_and(|it| it.start.line <= range.end.line && range.start.line <= it.end.line)
                };
                let fixes =
                    document.problems().iter().filter(|it| is_near(it.range)).flat_map(|it| &it.fixes);
                fixes.map(|fix| json!({ "title": fix.title, "kind": "quickfix", "edit": changes(vec![fix.edit.clone()]) })).collect()
            }
            _ => return None,
        }))
    }

    fn respond(&mut self, Request { id, method, params }: Request) -> Response {
        match self.answer(&method, &params) {
            Some(Ok(result)) => Response::new_ok(id, result),
            Some(Err(error)) => {
                let told = error.problems().first().map(|it| format!("{}; {}", it.message(), it.help()));
                Response::new_err(id, ErrorCode::RequestFailed as i32, told.unwrap_or_default())
            }
            None => Response::new_err(
                id,
                ErrorCode::MethodNotFound as i32,
                format!("there is no method {method}"),
            ),
        }
    }

    /// Gives whether the client has asked it to shut down before it left.
    fn run(&mut self, connection: &Connection) -> Result<bool, Box<dyn std::error::Error>> {
        let capabilities = json!({
            "textDocumentSync": { "openClose": true, "change": 1, "save": true },
            "completionProvider": { "triggerCharacters": ["."] },
            "hoverProvider": true,
            "definitionProvider": true,
            "documentSymbolProvider": true,
            "documentFormattingProvider": true,
            "renameProvider": true,
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        });
        let about = json!({ "name": "overrule", "version": env!("CARGO_PKG_VERSION") });
        connection.initialize_finish(
            connection.initialize_start()?.0,
            json!({ "capabilities": capabilities, "serverInfo": about }),
        )?;
        loop {
            // Problems are looked for only when no newer text is waiting.
            let message = match connection.receiver.try_recv() {
                Ok(message) => message,
                Err(_) => match self.stale.pop_first() {
                    Some(uri) => {
                        connection.sender.send(self.diagnostics(&uri).into())?;
                        continue;
                    }
                    None => connection.receiver.recv()?,
                },
            };
            match message {
                Message::Request(request) if request.method == "shutdown" => {
                    while let Some(uri) = self.stale.pop_first() {
                        connection.sender.send(self.diagnostics(&uri).into())?;
                    }
                    return Ok(connection.handle_shutdown(&request)?);
                }
                Message::Request(request) => connection.sender.send(self.respond(request).into())?,
                Message::Notification(notification) if notification.method == "exit" => return Ok(false),
                Message::Notification(notification) => self.note(notification),
                Message::Response(_) => {}
            }
        }
    }
}

impl Loader {
    /// Is a language server for rules files, on standard input and output, until the editor ends it.
    /// Gives whether the editor has done so in good order.
    pub fn serve_language(self) -> Result<bool, Error> {
        let (connection, threads) = Connection::stdio();
        let mut server = Server { loader: self, open: HashMap::new(), stale: BTreeSet::new(), copies: None };
        let failed = |error| {
            Problem::usage(
                format!("the editor is not understood: {error}"),
                "this command is for an editor to start",
            )
        };
        let is_orderly = server.run(&connection).map_err(|error| failed(error.to_string()))?;
        drop(connection);
        threads.join().map_err(|error| failed(error.to_string()))?;
        Ok(is_orderly)
    }
}
