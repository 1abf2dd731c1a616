//! Plays, explains, verifies and proves with no files, clock or threads. `run.js` runs it as WebAssembly.

use overrule::{Error, Loader, Sandbox, Settings, Status};

fn main() -> Result<(), Error> {
    let mut loader = Loader::default();
    loader.host = &Sandbox;
    let mut game = loader.load("overlay")?.start();
    assert_eq!(game.perft(2)?, 729);
    game.play("g3 f6->e5 c3-d4")?;
    assert_eq!(game.why(Some("a6"))?.rule.unwrap().name, "forced_jump");
    while let (None, Some(text)) = (game.outcome()?, game.moves()?.pop()) {
        game.play(&text)?;
    }
    assert_ne!(game.result()?, "*");

    let mut settings = Settings::default();
    (settings.games, settings.positions, settings.skips_figures) = (Some(2), Some(50), true);
    let rules = "variant small extends straigckers\ninvariant no_gain for each move { expect after move { count(friend) } <= count(friend) }";
    let report = loader.load_text("small.rules", rules)?.test_invariants(&settings)?;
    assert!(report.invariants.iter().any(|it| it.name == "no_gain" && it.status == Status::Proved));
    Ok(())
}
