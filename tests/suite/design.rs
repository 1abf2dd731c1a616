//! The warnings of `verify` about a game's design.

use overrule::{Flaw, Settings, Variant, Warning};

use crate::support::{Scratch, files, games, read, run};

fn briefly() -> Settings {
    let mut settings = games(30);
    (settings.positions, settings.skips_solver) = (Some(64), false);
    settings
}

fn warnings(rules: &str) -> Vec<Warning> {
    Variant::from_text("a.rules", rules).unwrap().verify(&briefly()).unwrap().warnings
}

fn flawed(name: &str) -> String {
    read(&format!("tests/flawed/{name}.rules"))
}

fn codes(rules: &str) -> Vec<Flaw> {
    warnings(rules).iter().map(|warning| warning.code).collect()
}

#[test]
#[ignore = "slow"]
fn each_flawed_variant_draws_its_warning_until_it_is_meant() {
    for path in files("tests/flawed", ".rules") {
        let (rules, ran) = (read(&path), run(&format!("verify {path} --json --positions 64")));
        let (code, report) =
            (rules.lines().next().unwrap().strip_prefix("// warning: ").unwrap(), ran.json());
        let mut all = report["variants"][0]["warnings"].as_array().unwrap().iter();
        let warning =
            all.find(|warning| warning["code"] == code).unwrap_or_else(|| panic!("{path}: {report}"));
        assert_eq!((&warning["proved"], &warning["place"]["file"]), (&true.into(), &path.as_str().into()));
        if let Some(moves) = warning["line"]["moves"].as_array() {
            let mut game = Variant::load(&path).unwrap().start();
            moves.iter().for_each(|text| game.play(text.as_str().unwrap()).unwrap());
            assert_eq!(warning["position"], game.position());
        }
        let meant = warnings(&format!("{rules}\n{}", warning["intention"].as_str().unwrap()));
        assert!(meant.iter().all(|warning| warning.code.code() != code), "{path}");
    }
}

#[test]
fn a_warning_has_its_place_its_evidence_and_a_way_to_mend_it() {
    let told = ["wrong_colour", "head_start", "north_for_forward", "one_crowning_row", "outranked"];
    let texts = told.iter().flat_map(|name| warnings(&flawed(name))).map(|warning| warning.to_string());
    insta::assert_snapshot!(texts.collect::<Vec<_>>().join("\n\n"));
}

#[test]
fn a_warning_leaves_the_exit_status_alone() {
    let ran = run("verify tests/flawed/head_start.rules --games 5 --positions 64");
    assert!(ran.status == 0 && ran.stdout.starts_with("head_start: ok, with 1 warning\n"), "{}", ran.stdout);
}

#[test]
fn a_mended_game_draws_none() {
    for (name, flaw, mending) in [
        (
            "wrong_colour",
            "c6\n  blue wins if some envoy of blue at d1",
            "d6\n  blue wins if some envoy of blue at c1",
        ),
        ("too_few_stones", ">= 5", ">= 4"),
        ("nothing_left_to_take", ">= 8", ">= 6"),
        ("off_the_board", "leap(5, 1)", "leap(4, 1)"),
    ] {
        assert_eq!(codes(&flawed(name).replace(flaw, mending)), [], "{name}");
    }
    assert!(
        !codes(&flawed("north_for_forward").replace("step north", "step forward")).contains(&Flaw::Lopsided)
    );
}

/// Random games never come to these, so only a sound proof keeps them from being called impossible.
#[test]
fn what_is_merely_rare_is_not_called_impossible() {
    let with = |rule: &str| {
        format!("{}\ncounter waits = 0\n/// So.\nrule rare house {{ {rule} }}", flawed("wrong_colour"))
    };
    for rule in [
        // The colours change only after a long wait.
        "when a turn ends { add 1 to waits }  envoy moves: if waits > 5000, step orthogonal to empty",
        // Only one arrangement lets a piece onto the other colour.
        "when a turn ends { set waits to 0 }\n\
         envoy moves: if envoy of red in (a5 or b6 or f6) and count(envoy) == 6 and envoy of blue in (a1 or b2 or c1), step orthogonal to empty",
    ] {
        assert_eq!(codes(&with(rule)), [], "{rule}");
    }
}

#[test]
fn a_counter_named_after_a_side_is_not_lopsided() {
    let rules =
        flawed("nothing_left_to_take").replace("counter taken per player", "counter by_red\ncounter by_blue");
    let rules = rules
        .replace("add 1 to taken(mover)", "if mover is red { add 1 to by_red } else { add 1 to by_blue }");
    let with = |blue: u32| {
        rules.replace(
            "for p in players { p wins if taken(p) >= 8 }",
            &format!("red wins if by_red >= 4  blue wins if by_blue >= {blue}"),
        )
    };
    assert_eq!([codes(&with(4)), codes(&with(5))], [vec![], vec![Flaw::Lopsided]]);
}

#[test]
fn without_a_proof_it_does_not_say_cannot() {
    let variant = Variant::from_text("a.rules", &flawed("merry_go_round")).unwrap();
    let [warning] = &variant.verify(&games(30)).unwrap().warnings[..] else { panic!() };
    assert!(!warning.proved && warning.code == Flaw::NeverEnds, "{warning}");
    assert!(warning.evidence.contains("no proof") && !warning.message.contains("can"), "{warning}");
}

#[test]
fn an_intention_covers_what_it_names_and_is_inherited() {
    let (scratch, rules) = (Scratch::new(), flawed("wrong_colour"));
    assert_eq!(
        codes(&format!("{rules}intended unreachable_ending: stuck, envoy")),
        [Flaw::UnreachableEnding]
    );
    let parent = scratch.write("parent.rules", format!("{rules}intended unreachable_ending"));
    let child =
        Variant::load(&scratch.write("child.rules", "variant child extends \"parent.rules\"")).unwrap();
    assert_eq!(child.verify(&briefly()).unwrap().warnings, []);
    // Records name their rules by this.
    assert_eq!(
        Variant::load(&parent).unwrap().fingerprint(),
        Variant::from_text("a.rules", &rules).unwrap().fingerprint()
    );
    assert!(
        Variant::from_text(
            "a.rules",
            &format!("{rules}intended = 3\ncounter n = 0\nsituation s {{ n == intended }}")
        )
        .is_ok()
    );
}

#[test]
fn a_fixed_direction_is_answered_with_those_on_its_axis() {
    let rules =
        "variant a extends straigckers\n/// Aside.\nrule aside house { pieces moves: step east to empty }\n";
    let lopsided = warnings(rules).into_iter().find(|warning| warning.code == Flaw::Lopsided).unwrap();
    assert!(format!("{lopsided:?}").contains("`left` and `right` turn with the player"));
}
