//! The workbench's server, asked without a browser.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use serde_json::{Value, json};

use crate::{
    served::Served,
    support::{Scratch, read},
};

/// `headers` may say PORT for the server's. Gives the status and the body.
fn send(served: &Served, name: &str, headers: &str, body: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(("127.0.0.1", served.port)).unwrap();
    let (headers, length) = (headers.replace("PORT", &served.port.to_string()), body.len());
    let head = format!(
        "POST /api/{name} HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n"
    );
    // A refusal may close the connection before all is sent.
    let mut answer = String::new();
    drop((stream.write_all((head + body).as_bytes()), stream.read_to_string(&mut answer)));
    (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
}

const OWN: &str = "Host: 127.0.0.1:PORT\r\nContent-Type: application/json";

fn ask(served: &Served, name: &str, request: Value) -> Value {
    serde_json::from_str(&send(served, &format!("{name}{}", served.query), OWN, &request.to_string()).1)
        .unwrap()
}

#[test]
fn only_its_own_page_is_answered() {
    let served = Served::workbench(&["chess"]);
    let cases = [
        (OWN.to_owned(), 200),
        (format!("{OWN}\r\nOrigin: http://localhost:PORT"), 200),
        (format!("{OWN}\r\nOrigin: http://example.test"), 403),
        (format!("{OWN}\r\nOrigin: http://127.0.0.1:1"), 403),
        (format!("{OWN}\r\nOrigin: null"), 403),
        (OWN.replace("127.0.0.1", "127.0.0.1.example.test"), 403),
        (OWN.replace("application/json", "text/plain"), 415),
    ];
    for (headers, status) in cases {
        assert_eq!(send(&served, "state", &headers, "{}").0, status, "{headers}");
    }
    let (status, refusal) = send(&served, "state", OWN, &format!("{{}}{}", " ".repeat(1 << 20)));
    assert!(
        status == 413 && refusal.contains("1,025 KB; the most is 1,024 KB, so that is 1 KB too much"),
        "{refusal}"
    );
}

#[test]
fn a_users_files_need_the_secret() {
    let scratch = Scratch::new();
    let (rules, rulings) =
        (scratch.write("a.rules", "variant a extends chess"), scratch.path("a.rulings.yaml"));
    let draft = json!({ "ruling": { "id": "a", "question": "b", "answer": "" } }).to_string();
    let servers = [Served::workbench(&[&rules]), Served::workbench(&["chess", "--rulings", &rulings])];
    assert_ne!(servers[0].query, servers[1].query);
    for served in &servers {
        for name in ["rules", "rulings", "save_ruling", "verify", "job", "rules?token=", "rules?token=0"] {
            assert_eq!(send(served, name, OWN, &draft).0, 403, "{name}");
        }
        assert!(!std::path::Path::new(&rulings).exists());
        let with_secret = format!("{OWN}\r\nAuthorization: {}", served.query[1..].replace('=', " "));
        assert_eq!(send(served, "rules", &with_secret, "{}").0, 200);
    }
}

#[test]
fn a_request_names_no_file_and_nothing_that_the_variant_lacks() {
    let served = Served::workbench(&["chess"]);
    let cases = [
        ("state", json!({ "variant": "variants/chess.rules" }), "no bundled variant"),
        ("why", json!({ "attempt": { "board": 0, "sort": 99, "destination": "a1" } }), "no such piece"),
        ("set_up", json!({ "edit": { "put": { "board": 7, "square": "a1", "sort": 0 } } }), "no such piece"),
        (
            "save_ruling",
            json!({ "ruling": { "id": "a", "question": "b", "answer": "" } }),
            "not a file of yours",
        ),
        (
            "state",
            json!({ "moves": vec!["e4"; 10_001] }),
            "10,001 moves; the most is 10,000, so that is 1 too many",
        ),
    ];
    for (name, request, cause) in cases {
        let answer = ask(&served, name, request);
        assert!(answer["errors"][0]["message"].as_str().unwrap().contains(cause), "{answer}");
    }
}

#[test]
fn a_ruling_is_added_to_what_the_file_holds_now() {
    let scratch = Scratch::new();
    let served = Served::workbench(&["chess", "--rulings", &scratch.path("ours.yaml")]);
    let save = |id: &str| {
        ask(&served, "save_ruling", json!({ "ruling": { "id": id, "question": "Now?", "answer": "" } }))
    };
    save("one");
    let path =
        scratch.write("ours.yaml", format!("# Edited meanwhile.\n{}", read(&scratch.path("ours.yaml"))));
    let edited = read(&path);
    assert!(save("one")["errors"].is_array());
    save("two");
    assert!(read(&path).strip_prefix(&edited).unwrap().contains("id: two"));
}

#[test]
fn the_computers_cards_are_not_sent() {
    let served = Served::workbench(&["knightmare-overlay"]);
    let state = ask(
        &served,
        "state",
        json!({ "position": "start hand=snare+parry", "computer": ["black"], "moves": ["e4", "pass"] }),
    );
    assert!(state.to_string().contains("snare") && !state.to_string().contains("parry"), "{state}");
}

#[test]
fn a_record_reads_back() {
    let served = Served::workbench(&["overlay"]);
    let record = ask(&served, "record", json!({ "moves": ["g2g3", "f6-e5"] }));
    let loaded = ask(&served, "load", json!({ "text": record["record"] }));
    assert_eq!([&loaded["moves"], &loaded["notes"]], [&json!(["g3", "f6-e5"]), &json!([])]);
    let foreign =
        ask(&served, "load", json!({ "text": "[Variant \"chess\"]\n[Rules \"000000000000\"]\n1. e4 1-0" }));
    assert_eq!(foreign["notes"].as_array().unwrap().len(), 3);
    assert!(ask(&served, "load", json!({ "text": "a shopping list" }))["errors"].is_array());
}

#[test]
fn a_test_can_be_cancelled() {
    let served = Served::workbench(&["overlay"]);
    assert_eq!(ask(&served, "find", json!({ "text": "no chess.king" }))["running"], true);
    assert_eq!(ask(&served, "verify", json!({}))["errors"][0]["message"], "another test is running");
    let mut job = ask(&served, "cancel", json!({}));
    while job["running"] == true {
        std::thread::sleep(std::time::Duration::from_millis(20));
        job = ask(&served, "job", json!({}));
    }
    assert_eq!([&job["result"]["interrupted"], &job["result"]["ok"]], [true, false], "{job}");
}

/// How the first move that begins so is made with the pointer.
fn gesture(served: &Served, request: Value, text: &str) -> Value {
    let state = ask(served, "state", request);
    let mut moves = state["moves"].as_array().unwrap_or_else(|| panic!("{state}")).iter();
    let found = moves.find(|it| it["text"].as_str().unwrap().starts_with(text)).unwrap();
    json!([found["origin"], found["destination"], found["action"], found["picks"].as_array().unwrap().len()])
}

#[test]
fn an_action_that_is_written_as_squares_is_made_on_them() {
    let scratch = Scratch::new();
    let rules = scratch.write(
        "a.rules",
        "variant a board 3 x 3 players red \"r\" facing north, blue \"b\" facing south\n\
         layer men piece man \"M\" piece rock \"*\" neutral start men \"2m/3/M1M\" with no move { draw }\n\
         write men as \"e2e4,e4e5\" write put as \"f5\" write meet as \"e1h1\"\n/// So.\nrule going house {\n\
         man moves: step forward to empty then { mover chooses square spot in empty { place rock at spot } }\n\
         action put { mover chooses square spot in b2 { place man at spot } }\n\
         action meet { mover chooses piece one in friend, piece other in friend except one { remove other } }\n\
         action shed { mover chooses piece one in friend { remove one } } }",
    );
    let served = Served::workbench(&[&rules]);
    let made = |text| gesture(&served, json!({}), text);
    assert_eq!(made("b2"), json!([null, "b2", null, 0]));
    assert_eq!(made("a1c1"), json!(["a1", "c1", null, 0]));
    assert_eq!(made("a1a2,"), json!(["a1", "a2", null, 1]));
    assert_eq!(made("shed"), json!([null, null, "shed", 1]));
}

#[test]
fn boards_that_share_the_turn_have_one_pair_of_players() {
    let served = Served::workbench(&["alice"]);
    assert_eq!(ask(&served, "rules", json!({}))["table"]["seats"].as_array().unwrap().len(), 2);
    let game = json!({ "moves": ["e4", "d5"], "computer": ["black"] });
    assert_eq!(gesture(&served, game, "B:e4d5"), json!(["e4", "d5", null, 0]));
    let answer = ask(&served, "computer", json!({ "moves": ["e4"], "computer": ["black"] }));
    assert!(answer["move"].is_string(), "{answer}");
}

#[test]
fn a_tower_is_set_up_from_the_bottom() {
    let served = Served::workbench(&["lasca"]);
    let edit = json!({ "stack": { "board": 0, "square": "a1", "sort": 3 } });
    let draft = ask(&served, "set_up", json!({ "edit": edit }));
    assert!(draft["position"].as_str().unwrap().contains("/{dC}1C"), "{draft}");
    assert_eq!(draft["boards"][0]["pieces"][0]["below"], json!([0]));
}
