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
        for name in
            ["rules", "rulings", "save_ruling", "save_rules", "test", "job", "rules?token=", "rules?token=0"]
        {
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
        (
            "set_up",
            json!({ "edit": { "change": "put", "board": 7, "square": "a1", "sort": 0 } }),
            "no such piece",
        ),
        (
            "save_ruling",
            json!({ "ruling": { "id": "a", "question": "b", "answer": "" } }),
            "not a file of yours",
        ),
        (
            "label",
            json!({ "sheet": { "plies": [{ "children": [1] }, { "text": "e4", "children": [1] }] } }),
            "no game",
        ),
        ("state", json!({ "position": "sealed~AAAA" }), "another browser"),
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

/// `base`, with more fields.
fn with(base: &Value, more: Value) -> Value {
    let mut all = base.clone();
    all.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    all
}

#[test]
fn no_answer_tells_a_hidden_card_or_the_seed() {
    let served = Served::workbench(&["card-chess"]);
    let plain = json!({ "position": "start hand=snare+parry deck=catapult+keyhole seed=987654", "computer": ["black"], "viewer": "white" });
    let sealed =
        ask(&served, "label", with(&plain, json!({ "sheet": { "plies": [{}] } })))["position"].clone();
    let game = with(&plain, json!({ "position": sealed }));
    let is_discreet = |name: &str, more: Value| {
        let answer = ask(&served, name, with(&game, more)).to_string().to_lowercase();
        assert!(
            ["parry", "keyhole", "987654"].iter().all(|secret| !answer.contains(secret)),
            "{name}: {answer}"
        );
        answer
    };
    for moves in [json!([]), json!(["e4"]), json!(["e4", "pass", "pass"]), json!(["e4", "e5"])] {
        is_discreet("state", json!({ "moves": moves }));
        is_discreet("set_up", json!({ "moves": moves }));
        for text in [None, Some("e5"), Some("pass"), Some("nonsense"), Some("discard")] {
            is_discreet("why", json!({ "moves": moves, "text": text }));
        }
    }
    assert!(is_discreet("state", json!({})).contains("snare"));
    assert!(is_discreet("why", json!({ "moves": ["e4"], "text": "parry" })).contains("face down"));
    assert!(is_discreet("record", json!({ "sheet": { "plies": [{}] } })).contains("still hidden"));
    assert!(ask(&served, "state", with(&game, json!({ "is_open": true }))).to_string().contains("parry"));
    let deals = [1, 2].map(|seed| ask(&served, "deal", json!({ "seed": seed }))["position"].to_string());
    assert!(deals[0] != deals[1] && !deals[0].contains("seed"), "{deals:?}");
}

#[test]
fn a_card_that_is_put_face_down_is_not_named() {
    let scratch = Scratch::new();
    let rules = scratch.write(
        "a.rules",
        "variant a extends card_play zone grave per player hidden\n\
         /// Nothing.\ncard blank \"Blank\" costs 1 { play after_move { } }\n\
         /// So.\nrule burial house { action bury aside if may_move {\n\
         mover chooses card dead in hand(mover) { send dead from hand(mover) to grave(mover) } } }",
    );
    let served = Served::workbench(&[&rules]);
    let game = json!({ "position": "start hand=blank+-", "moves": ["bury@blank"], "computer": ["white"], "viewer": "black" });
    let state = ask(&served, "state", game.clone());
    assert!(
        state["entry"]["label"] == "bury a card" && !state.to_string().to_lowercase().contains("blank"),
        "{state}"
    );
    assert_eq!(
        ask(&served, "state", with(&game, json!({ "moves": [state["entry"]["text"]] })))["reached"],
        1
    );
}

#[test]
fn the_status_says_what_is_decided_and_the_news_what_cards_did() {
    let served = Served::workbench(&["card-chess"]);
    let cases = [
        ("catapult+-", "catapult", "Catapult: White is to touch down or misfire", "The die shows"),
        (
            "window_tax+snare",
            "e4 pass window_tax",
            "Window Tax: Black is to pay a card",
            "White plays Window Tax.",
        ),
        ("second_wind+-", "e4 second_wind", "White makes another move, after Second Wind", "White plays"),
        (
            "-+second_thoughts",
            "e4 second_thoughts",
            "White's e4 is taken back, after Second Thoughts: White moves again",
            "Second Thoughts takes back White's e4.",
        ),
        ("crab_walk+objection", "crab_walk", "Black may answer White's Crab Walk", "White plays Crab Walk."),
        (
            "crab_walk+objection",
            "crab_walk objection",
            "White to move",
            "Objection cancels White's Crab Walk.",
        ),
        (
            "small_print+- in_force=library_rules:b",
            "small_print@library_rules",
            "White to move",
            "Small Print ends Library Rules.",
        ),
        ("snare+-", "e4", "White may play a card, discard a card or pass", ""),
    ];
    for (cards, moves, prompt, news) in cases {
        let moves: Vec<_> = moves.split(' ').collect();
        let state = ask(
            &served,
            "state",
            json!({ "position": format!("start hand={cards}"), "moves": moves, "is_open": true }),
        );
        let turn = &state["turns"][0];
        assert!(
            turn["prompt"] == prompt && turn["news"].to_string().contains(news),
            "{moves:?}: {turn} {}",
            state["refusal"]
        );
    }
}

#[test]
fn a_record_keeps_its_tags_comments_variations_and_result() {
    let served = Served::workbench(&["chess"]);
    let text = "[Event \"One\"]\n1. d4 *\n\n[White \"M\u{fc}ller\"]\n[ECO \"C20\"]\n{Before.} 1. e4!? $14 {Best {by test.} (1. d4 d5 (1... Nf6) 2. Ke4)\n\
                (see the book) e5({Or} c5) 2. Qh5 ; Early.\nBlack resigns";
    let loaded = ask(&served, "load", json!({ "text": text, "game": 1 }));
    assert_eq!(loaded["titles"], json!(["d4, One", "M\u{fc}ller"]));
    let saved = ask(&served, "record", json!({ "sheet": loaded["game"]["sheet"] }))["record"]
        .as_str()
        .unwrap()
        .to_owned();
    let moves = "{Before.} 1. e4!? $14 {Best (by test. (see the book)} (1. d4 d5 (1... Nf6) Ke4) \
                 1... e5 ({Or} 1... c5) 2. Qh5 {Early. Black resigns} 1-0";
    assert!(saved.split_whitespace().collect::<Vec<_>>().join(" ").ends_with(moves), "{saved}");
    assert!(
        ["[White \"M\u{fc}ller\"]", "[ECO \"C20\"]", "[Result \"1-0\"]"]
            .iter()
            .all(|tag| saved.contains(tag)),
        "{saved}"
    );
    let again = ask(&served, "load", json!({ "text": saved }));
    assert_eq!(ask(&served, "record", json!({ "sheet": again["game"]["sheet"] }))["record"], saved);

    let foreign = ask(&served, "load", json!({ "text": "[Rules \"000000000000\"]\n1. e4 1-0" }));
    assert_eq!(foreign["game"]["notes"], json!(["It was recorded under other rules."]));
    assert_eq!(ask(&served, "load", json!({ "text": "8/8/8/8/8/8/8/K7 w" }))["is_valid"], false);
    for wrong in ["a shopping list".to_owned(), format!("1. e4 {}", "(1. d4 ".repeat(70) + &")".repeat(70))] {
        assert!(ask(&served, "load", json!({ "text": wrong }))["errors"].is_array(), "{wrong}");
    }
}

#[test]
fn saving_rules_keeps_their_line_endings_and_any_change_from_elsewhere() {
    let scratch = Scratch::new();
    let (old, new) = ("variant a extends chess\n", "variant a extends chess\n// Mine.\n");
    let path = scratch.write("a.rules", old.replace('\n', "\r\n"));
    let served = Served::workbench(&[&path]);
    let save = |root: &str, text: &str| {
        ask(
            &served,
            "save_rules",
            json!({ "draft": { "root": root, "files": { root: text }, "is_served": true }, "text": old }),
        )
    };
    assert!(save(&scratch.path("b.rules"), new)["errors"].is_array());
    save(&path, new);
    assert_eq!(read(&path), new.replace('\n', "\r\n"));
    assert!(save(&path, "// Late.")["errors"][0]["message"].as_str().unwrap().contains("changed elsewhere"));
    assert_eq!(read(&path), new.replace('\n', "\r\n"));
}

fn finished(served: &Served, name: &str, request: Value) -> Value {
    let mut job = ask(served, name, request);
    while job["running"] == true {
        std::thread::sleep(std::time::Duration::from_millis(20));
        job = ask(served, "job", json!({}));
    }
    job
}

#[test]
fn no_message_names_a_flag() {
    let scratch = Scratch::new();
    let rules = scratch.write(
        "a.rules",
        "variant a extends straigckers\ninvariant stays_empty reachable { expect no pieces at c4 }",
    );
    let (own, bundled) = (Served::workbench(&[&rules]), Served::workbench(&["chess"]));
    let answers = [
        (finished(&own, "test", json!({ "what": "verify" })), "stays_empty"),
        (finished(&bundled, "test", json!({ "what": "find", "text": "count(queen) == 5" })), "reachable"),
        (ask(&bundled, "why", json!({ "text": "e4 e5" })), "one at a time"),
        (ask(&bundled, "save_ruling", json!({})), "variant of your own"),
    ];
    for (answer, wanted) in answers.map(|(answer, wanted)| (answer.to_string(), wanted)) {
        let has_flag = answer.split("--").skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
        assert!(answer.contains(wanted) && !has_flag, "{answer}");
    }
}

#[test]
fn all_of_a_position_can_be_set_up() {
    let served = Served::workbench(&["card-chess"]);
    let mut draft = ask(&served, "set_up", json!({ "position": "start hand=-+-", "is_open": true }));
    let control = |list: &Value, label: &str| {
        list.as_array().unwrap().iter().find(|it| it["label"] == label).unwrap()["edit"].clone()
    };
    let (controls, brushes) = (draft["controls"][0].clone(), draft["brushes"].clone());
    let edits = [
        (control(&controls, "may castle: the white rook on a1"), " w Kkq "),
        (with(&control(&controls, "to move"), json!({ "value": 1 })), " b Kkq "),
        (with(&control(&controls, "draw clock"), json!({ "value": 7 })), " 7 1 "),
        (with(&control(&controls, "stage"), json!({ "value": 1 })), "stage=moved"),
        (with(&control(&controls, "white pawns in the pocket"), json!({ "value": 2 })), "[PP]"),
        (with(&control(&brushes, "frozen"), json!({ "square": "b8" })), "frozen=b8"),
        (with(&control(&brushes, "wall"), json!({ "from": "e5", "square": "e4" })), "wall=e4-e5"),
        (json!({ "change": "in_force", "card": "frostbite", "holder": 0, "value": 2 }), "frostbite:w:2"),
        (json!({ "change": "card", "cell": 3, "card": "parry", "is_added": true }), "hand=-+parry"),
        (json!({ "change": "move", "from": "h1", "square": "h4" }), " b kq "),
    ];
    for (edit, wanted) in edits {
        let edit = with(&edit, json!({ "board": 0 }));
        draft =
            ask(&served, "set_up", json!({ "position": draft["position"], "edit": edit, "is_open": true }));
        assert!(
            draft["text"].as_str().is_some_and(|text| text.contains(wanted)),
            "{edit}: {} {}",
            draft["text"],
            draft["errors"]
        );
    }
}

#[test]
fn a_test_can_be_cancelled() {
    let served = Served::workbench(&["overlay"]);
    assert_eq!(ask(&served, "test", json!({ "what": "find", "text": "no chess.king" }))["running"], true);
    assert_eq!(
        ask(&served, "test", json!({ "what": "verify" }))["errors"][0]["message"],
        "another test is running"
    );
    let job = finished(&served, "cancel", json!({}));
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
    let edit = json!({ "change": "stack", "board": 0, "square": "a1", "sort": 3 });
    let draft = ask(&served, "set_up", json!({ "edit": edit }));
    assert!(draft["position"].as_str().unwrap().contains("/{dC}1C"), "{draft}");
    assert_eq!(draft["boards"][0]["pieces"][0]["below"], json!([0]));
}

#[test]
#[ignore = "slow"]
fn the_computer_moves_before_its_full_lesson() {
    let served = Served::workbench(&["gardner"]);
    let game = json!({ "computer": ["white"], "effort": 100 });
    let first = ask(&served, "computer", game.clone());
    assert!(first["move"].is_string() && first["needs_study"] == true, "{first}");
    assert_eq!(ask(&served, "study", game.clone()), json!({}));
    let later = ask(&served, "computer", game);
    assert!(later["move"].is_string() && later["needs_study"] == false, "{later}");
}

#[test]
fn squares_bear_numbers_where_moves_are_written_with_them() {
    let number_of_b8 = |variant| {
        let rules = ask(&Served::workbench(&[variant]), "rules", json!({}));
        rules["table"]["cells"].as_array().unwrap().iter().find(|cell| cell["name"] == "b8").unwrap()["number"].clone()
    };
    assert_eq!(["checkers", "overlay"].map(number_of_b8), [json!(1), Value::Null]);
}

fn chess_offshoot(more: &str, rulings: &Value) -> Value {
    let rules = format!("variant mine extends chess\n{more}");
    let mut draft = json!({ "root": "mine.rules", "files": { "mine.rules": rules } });
    if rulings.is_string() {
        draft["files"]["mine.rulings.yaml"] = rulings.clone();
    }
    json!({ "draft": draft })
}

#[test]
fn a_saved_ruling_keeps_its_position_when_the_start_changes() {
    let served = Served::workbench(&[]);
    let ruling = json!({ "ruling": { "id": "reply", "question": "Now?" }, "moves": ["e4"], "text": "e5" });
    let saved = ask(&served, "save_ruling", with(&chess_offshoot("", &Value::Null), ruling.clone()));
    let failures = |rules: &str| {
        let listed = ask(&served, "rulings", chess_offshoot(rules, &saved["text"]))["rulings"][0].take();
        assert_eq!(listed["id"], "reply");
        listed["failures"].to_string()
    };
    assert_eq!(failures("start chessmen \"4k3/8/8/8/8/8/8/R3K3\""), "[]");
    assert!(failures("first black").contains("only the move's number"));
    let again = ask(&served, "save_ruling", with(&chess_offshoot("", &saved["text"]), ruling));
    assert_eq!(again["errors"][0]["help"], "give another name");
}

#[test]
fn a_parents_record_is_played_in_an_offshoot_only_from_the_same_start() {
    let served = Served::workbench(&[]);
    let opens_in = |rules: &str, tags: &str| {
        let text = json!({ "text": format!("[Variant \"chess\"]\n{tags}\n1. e4 *") });
        let loaded = ask(&served, "load", with(&chess_offshoot(rules, &Value::Null), text));
        assert!(loaded["game"].is_object(), "{loaded}");
        loaded["variant"].clone()
    };
    assert_eq!(opens_in("", ""), Value::Null);
    assert_eq!(opens_in("first black", ""), "chess");
    assert_eq!(opens_in("start chessmen \"4k3/8/8/8/8/8/4P3/4K3\"", ""), "chess");
    assert_eq!(opens_in("first black", "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]"), Value::Null);
}
