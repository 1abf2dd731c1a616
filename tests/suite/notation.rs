//! A game's own notation, in and out.

use overrule::{Code, Game, Variant};

use crate::support::{Scratch, chess_with, game, games, run};

const GLINSKI: &str = "b/qbk/n1b1n/r5r/ppppppppp/11/5P5/4P1P4/3P1B1P3/2P2B2P2/1PRNQBKNRP1";

/// A game of stones that step along ranks and files, with these settings.
fn stones(settings: &str) -> Variant {
    let players = "players white \"w\" facing north, black \"b\" facing south";
    let text = format!(
        "variant stones\n{}\nlayer top\npiece stone \"S\" on top\n{settings}\n/// So.\n\
         rule stepping house {{ stone moves: step orthogonal to empty  with no move {{ draw }} }}\n",
        if settings.contains("players") { "" } else { players }
    );
    Variant::from_text("stones.rules", &text).unwrap()
}

fn refusal(variant: &Variant, position: &str) -> String {
    variant.position(position).unwrap_err().problems()[0].message().to_owned()
}

fn assert_reads_back(game: &Game, variant: &Variant) {
    let remark = format!("to move: {}", game.to_move()[0]);
    let pieces = |game: &Game| game.position().split(' ').take(2).collect::<Vec<_>>().join(" ");
    assert_eq!(variant.position(&game.position()).unwrap().position(), game.position());
    let drawn = variant.position(&format!("{}\n{remark}", game.diagram()));
    assert_eq!(pieces(&drawn.unwrap_or_else(|error| panic!("{error}"))), pieces(game));
}

#[test]
fn each_form_of_a_position_gives_the_same() {
    const SHOGI: &str = "4k4/9/9/1+S7/9/9/9/9/4K4[PPb] w - - 0 3";
    const TOWER: &str = "6c/7/7/7/2{CcD}4/7/7 w";
    let forms = [
        ("shogi", "4k4/9/9/1+S7/9/9/9/9/4K4 b 2Pb 5", SHOGI),
        ("shogi", "4k4/9/9/1+S7/9/9/9/9/4K4[PbP] w 0 3", SHOGI),
        ("shogi", "sente: Ke1 +Sb6 pocket 2P; gote: Ke9 pocket B; move_number 3", SHOGI),
        ("shogi", "4k4/9/9/9/9/9/9/9/4K4 w -", "4k4/9/9/9/9/9/9/9/4K4[] b - - 0 1"),
        ("shogi", "4k4/9/9/9/9/9/9/9/4K4[-] b 0 1", "4k4/9/9/9/9/9/9/9/4K4[] b - - 0 1"),
        ("shogi", "4k4/9/9/9/9/9/9/9/4K4 b - - 0 1", "4k4/9/9/9/9/9/9/9/4K4[] b - - 0 1"),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/9/4K4 r", "3k5/9/9/9/9/9/9/9/9/4K4 w - - 0 1"),
        ("makruk", "4k3/8/M7/8/8/8/8/3K4 b - 128 6 1", "4k3/8/M7/8/8/8/8/3K4 b - - 6 1"),
        ("chess960", "r1k4r/8/8/8/8/8/8/1R1K1RRB w KQq - 0 1", "r1k4r/8/8/8/8/8/8/1R1K1RRB w GBa - 0 1"),
        ("duck", "white: Ke1 *e4; black: Ke8", "4k3/8/8/8/4*3/8/8/4K3 w - - 0 1"),
        ("lasca", "white: {CcD}c3; black: Cg7", TOWER),
        ("lasca", TOWER, TOWER),
    ];
    for (variant, form, expected) in forms {
        let read = game(variant, form, "");
        assert_eq!(read.position(), expected, "{form}");
        assert_reads_back(&read, &Variant::load(variant).unwrap());
    }
}

#[test]
fn what_is_no_position_is_refused_with_the_cause() {
    let tall = format!("7/7/7/7/2{{{}}}4/7/7 w", "C".repeat(23));
    let cases = [
        ("shogi", "4k4/9/9/9/9/9/9/9/4K4 b", "either of the two forms"),
        ("shogi", "4k4/9/9/9/9/9/9/9/4K4 b 2K 1", "a pocket cannot hold `K`"),
        ("shogi", "4k4/9/9/9/9/9/9/9/4K3+Q[] w", "`+Q` is no piece"),
        ("checkers", "8/8/8/8/8/2{Cc}5/8/8 w", "has no towers"),
        ("lasca", "7/7/7/7/2{Cx}4/7/7 w", "no tower of the layer"),
        ("lasca", &tall, "this tower has 23"),
        ("lasca", "black: {Cc}c3", "has white's piece on top"),
        ("chess960", "4k3/8/8/8/8/8/8/R3K3 w K - 0 1", "on that side, but none is there"),
        ("chess960", "4k3/8/8/8/8/8/8/R3K3 w A - 0 1 seed=3", "only shuffles the start"),
        ("chess", "start seed=7", "takes no seed"),
        ("alice", "4k3/8/8/8/8/8/8/8 w | 8/8/8/8/8/8/8/4K3 b", "the boards share the turn"),
    ];
    for (variant, position, cause) in cases {
        let message = refusal(&Variant::load(variant).unwrap(), position);
        assert!(message.contains(cause), "{position}: {message}");
    }
}

#[test]
fn boards_that_share_the_turn_need_it_once() {
    let whole = "4k3/8/8/8/8/8/8/8 b - - 3 9 | 8/8/8/8/8/8/8/4K3 b - - 3 9";
    for short in ["4k3/8/8/8/8/8/8/8 | 8/8/8/8/8/8/8/4K3 b - - 3 9", "4k3/8/8/8/8/8/8/8 b 3 9 | white: Ke1"] {
        assert_eq!(game("alice", short, "").position(), whole);
    }
    assert_eq!(
        game("alice", "start", "e4 e5 Qh5").position(),
        game("alice", "start", "A:e2e4 A:e7e5 A:d1h5").position()
    );
    assert_reads_back(&game("alice", "start", "e4"), &Variant::load("alice").unwrap());
}

#[test]
fn a_seed_shuffles_the_start() {
    assert!(game("chess960", "start", "").position().ends_with("/RNBQKBNR w HAha - 0 1"));
    let starts: std::collections::HashSet<_> =
        (1..=20).map(|seed| game("chess960", &format!("start seed={seed}"), "").position()).collect();
    assert!(starts.len() > 15);
}

#[test]
fn odd_boards_and_pieces_read_back() {
    let hexagonal = "board hexagon 6\ncoordinates files \"a to i, k, l\"\npiece king \"K\"\npiece queen \"Q\"\n\
                     piece rook \"R\"\npiece bishop \"B\"\npiece knight \"N\"\npiece pawn \"P\"";
    let cases = [
        (hexagonal, &*format!("{GLINSKI} w")),
        ("board hexagon 2 without b2", "s/1*1/S2 w"),
        ("board 19 x 19", &format!("18s/{}S18 w", "19/".repeat(17))),
        ("board 3 x 2 without b1\npiece wall \"*\" neutral", "*1s/S** w"),
        ("board 2 x 2\ncoordinates files \"2 to 1\" ranks \"s to t\"", "s1/1S w"),
        (
            "board 2 x 2\nlayer low\npiece plain \"R\" on low\npiece more \"+R\" on low\ntag up on top written \"+\"",
            "+s1/1+S++R1/R+r w",
        ),
        ("board 2 x 1\ntowers of top up to 3\ntag up written \"+\"\ntag old written \"~\"", "{+S~sS}s w"),
    ];
    for (settings, position) in cases {
        let variant = stones(settings);
        if position.contains('/') {
            assert_reads_back(&variant.position(position).unwrap(), &variant);
        }
        assert_eq!(variant.position(position).unwrap().position(), position);
    }
    let mut hexagons = stones(hexagonal).position("white: Sl6; black: Sf11").unwrap();
    hexagons.play("Sk7 f11e10").unwrap();
    assert_eq!(hexagons.position(), "1/s2/5/7/8S/11/11/11/11/11/11 w");
    assert_eq!(refusal(&stones("board hexagon 2"), "2/3/3"), "rank 3 has 2 squares, but should have 1");
}

#[test]
fn players_who_are_out_read_back() {
    let variant = stones(
        "board 3 x 2\nplayers one \"a\" facing north, two \"b\" facing south, three \"c\" facing east\n\
         /// So.\nrule leaving house { when stone moves { mover drops out } }",
    );
    let mut game = variant.position("3/Ss(cS) a").unwrap();
    game.play("a1-a2").unwrap();
    assert_eq!(game.position(), "S2/1s(cS) b 1+0+0");
    assert_reads_back(&game, &variant);
}

#[test]
fn each_way_to_type_a_move_gives_the_same() {
    const CASTLE: &str = "4k3/8/8/8/8/8/8/RK5R w HA - 0 1";
    let ways = [
        ("shogi", "start", "c3c4 g7g6 b2h8+ g9h8 B@e5", "7g7f 3c3d 8h2b+ 3a2b B*5e"),
        ("shogi", "start", "c3c4 g7g6 b2h8+ a7a6 h8g9", "Pc4 Pg6 Bxh8+! Pa6 +Bxg9"),
        ("shogi", "start", "c3c4 g7g6 b2h8", "Pc4 Pg6 Bxh8="),
        ("xiangqi", "start", "h3e3 h10g8 b3b10", "Che3 Ng8 Cxb10"),
        ("chess960", CASTLE, "b1a1", "O-O-O"),
        ("chess960", CASTLE, "b1h1", "b1-h1"),
        ("chess960", CASTLE, "b1h1", "castle@b1@h1"),
        ("duck", "start", "e2e4,e4e5 g8f6,f6g8", "1. e4,e5, Nf6@g8"),
        ("duck", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1,g1a1", "O-O,a1"),
        ("reversi", "start", "f5 d6", "F5, put@d6"),
    ];
    for (variant, position, canonical, typed) in ways {
        assert_eq!(game(variant, position, typed).position(), game(variant, position, canonical).position());
    }
    let refused = [("shogi", "c3c4+"), ("shogi", "+Pc4"), ("duck", "e2e4,e2e5"), ("chess960", "Kh1")];
    for (variant, typed) in refused {
        let error = game(variant, "start", "").play(typed).unwrap_err();
        assert_eq!(error.problems()[0].code(), Code::IllegalMove, "{typed}");
    }
    assert_eq!(game("marseillais", "start", "d4 e7e5,e5e4").to_move(), ["white"]);
}

#[test]
fn why_knows_each_style() {
    let cases = [
        ("chess960", "O-O", "in the way"),
        ("chess960", "e1h1", "in the way"),
        ("chess960", "b1e2", "knight on b1"),
        ("reversi", "a1", "outflanks"),
        ("shogi", "7g7f+", "nothing to choose"),
        ("duck", "e2e4,e4e8", "e8"),
    ];
    for (variant, typed, cause) in cases {
        let told = game(variant, "start", "").explain_move(typed).unwrap();
        assert!(told.legal == Some(false) && told.cause.contains(cause), "{typed}: {told}");
    }
}

#[test]
fn an_action_that_is_written_like_a_move_is_noticed() {
    let clauses =
        "action wave { mover chooses piece one in king of mover, square other in shift(one, forward) { } }";
    let variant = Variant::from_text("a.rules", &chess_with("write wave as \"e1h1\"", clauses)).unwrap();
    let error = variant.position("white: Ke1; black: Ke8").unwrap().play("e1e2").unwrap_err();
    assert_eq!(error.problems()[0].code(), Code::AmbiguousMove);
    let report = variant.verify(&games(1)).unwrap().to_string();
    assert!(report.contains("two different moves are both written"), "{report}");
}

#[test]
fn records_keep_signs_and_commas() {
    let cases = [
        ("shogi", "start", "c3c4 g7g6 b2g7+ h8g7 a3a4 B@e2", "2. Bg7+ Bxg7"),
        ("shogi", "4k4/9/9/9/9/9/9/9/R4K3[] w", "a1e1", "1. Re1 *"),
        ("duck", "start", "e2e4,e4e5 g8f6,f6g8", "1. e4,e5 Nf6,g8"),
        ("chess960", "5k2/8/8/8/8/8/8/RK5R w HA - 0 1", "b1h1", "1. O-O+"),
        ("reversi", "start", "f5 d6", "1. f5 d6"),
    ];
    for (variant, position, moves, written) in cases {
        let (scratch, record) =
            (Scratch::new(), Variant::load(variant).unwrap().record(Some(position), moves).unwrap());
        assert!(record.contains(written), "{record}");
        let replayed = run(&format!("replay '{}' --json", scratch.write("game.pgn", &record))).json();
        assert_eq!(replayed["games"][0]["position"], game(variant, position, moves).position(), "{record}");
    }
}
