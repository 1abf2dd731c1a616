//! `lsp`, asked as an editor would, and by a real one.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Scratch, blocks_of, program, read};

#[test]
fn an_editor_is_told_problems_and_gets_their_fixes() {
    let mut child = program().arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let mut send = |id: Option<u8>, method: &str, params: Value| {
        let mut message = json!({ "jsonrpc": "2.0", "method": method, "params": params });
        id.into_iter().for_each(|id| message["id"] = id.into());
        write!(input, "Content-Length: {}\r\n\r\n{message}", message.to_string().len()).unwrap();
    };
    let mut receive = || {
        let head: Vec<_> =
            output.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        let mut body = vec![0; head[0].rsplit(' ').next().unwrap().parse().unwrap()];
        output.read_exact(&mut body).unwrap();
        serde_json::from_slice::<Value>(&body).unwrap()
    };
    send(Some(1), "initialize", json!({ "capabilities": {} }));
    assert_eq!(receive()["result"]["capabilities"]["renameProvider"], true);
    send(None, "initialized", json!({}));

    let text = "variant mine extends chess\r\n/// [A](b) 🙂\r\nrule   a house { require true else \"🙂\" never capture qeen }\r\n";
    let (own, spot) =
        (json!({ "uri": "untitled:one" }), |character: u8| json!({ "line": 2, "character": character }));
    send(
        None,
        "textDocument/didOpen",
        json!({ "textDocument": { "uri": own["uri"], "version": 1, "text": text } }),
    );
    let range = receive()["params"]["diagnostics"][0]["range"].clone();
    assert_eq!(range, json!({ "start": spot(54), "end": spot(58) }));
    let questions = [
        ("codeAction", json!({ "range": range }), "\"newText\":\"queen\""),
        ("hover", json!({ "position": spot(7) }), r"\\[A\\](b)"),
        ("documentSymbol", json!({}), "\"name\":\"a\""),
        ("formatting", json!({}), r"\r\nrule a house"),
        ("rename", json!({ "position": spot(7), "newName": "b" }), "\"newText\":\"b\""),
        ("rename", json!({ "position": spot(7), "newName": "if" }), "cannot be a name"),
        ("nonsense", json!({}), "no method"),
    ];
    for (method, mut params, wanted) in questions {
        params["textDocument"] = own.clone();
        send(Some(2), &format!("textDocument/{method}"), params);
        let answer = receive().to_string();
        assert!(answer.contains(wanted), "{method}: {answer}");
    }
    send(Some(3), "shutdown", Value::Null);
    receive();
    send(None, "exit", Value::Null);
    assert!(child.wait().unwrap().success());
}

const SESSION: &str = r#"
vim.cmd.edit(arg[1])
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end))
local function ask(method, character)
  local params = { textDocument = vim.lsp.util.make_text_document_params(), position = { line = 2, character = character } }
  return vim.tbl_values(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000))[1].result
end
local place = ask("definition", 40)[1]
local line = vim.fn.readfile(vim.uri_to_fname(place.uri))[place.range.start.line + 1]
io.write(vim.json.encode({ vim.diagnostic.get(0)[1].message, ask("completion", 33).items[1].label, line }))
"#;

#[test]
#[ignore = "needs Neovim 0.11 or later"]
fn neovim_gets_diagnostics_completion_and_a_definition() {
    let scratch = Scratch::new();
    let set_up =
        blocks_of(&read("docs/editing.md")).into_iter().find(|block| block.language == "lua").unwrap().text;
    let script = set_up.replace(
        "{ \"overrule\", \"lsp\" }",
        &format!("{{ {:?}, \"lsp\" }}", env!("CARGO_BIN_EXE_overrule")),
    ) + SESSION;
    scratch.write("my parent.rules", "variant parent extends chess");
    let rules = scratch.write(
        "mine.rules",
        "variant mine extends \"my parent.rules\"\n/// So.\nrule a house { never capture quee or knight }\n",
    );
    let mut neovim = Command::new("nvim");
    let ran = neovim
        .args(["--clean", "-l", &scratch.write("session.lua", script), &rules])
        .output()
        .expect("nvim is on the path");
    let told: Vec<String> = serde_json::from_slice(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"));
    assert!(
        told[0].starts_with("`quee` is not known")
            && told[1] == "queen"
            && told[2].starts_with("piece knight"),
        "{told:?}"
    );
}
