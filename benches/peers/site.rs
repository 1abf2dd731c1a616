//! The static site in Chromium, beside the native program.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use overrule::Variant;
use serde_json::{Value, json};

use crate::{Outcome, ROUNDS};

const TYPED: &str = "\n/// So.\nrule keep_off house { forbid move if move.destination in (d4 or e4) }";

/// From the quickest on.
fn seconds_on_site(work: &Value) -> Outcome<Vec<f64>> {
    let folder = std::env::var("OVERRULE_SITE")
        .map_err(|_| "run scripts/build_site.py, and name its folder in OVERRULE_SITE")?;
    let mut node = Command::new("node")
        .args(["benches/peers/site.js", &folder])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    writeln!(node.stdin.take().ok_or("Node has no input")?, "{work}")?;
    let mut seconds: Vec<f64> = serde_json::from_slice(&node.wait_with_output()?.stdout)
        .map_err(|_| "Node has failed; it needs `npm ci`, and chromium on the path")?;
    seconds.sort_by(f64::total_cmp);
    Ok(seconds)
}

fn perft(name: &str, depth: u32) -> Outcome<()> {
    let request = json!({ "what": "perft", "variant": name, "effort": depth });
    let site = seconds_on_site(&json!({ "request": request, "rounds": ROUNDS }))?[0];
    let (game, mut native) = (Variant::load(name)?.start(), f64::MAX);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    for _ in 0..ROUNDS {
        let began = Instant::now();
        pool.install(|| game.perft(depth))?;
        native = native.min(began.elapsed().as_secs_f64());
    }
    println!("site, perft {name} {depth}: {:.2} times the native speed", native / site);
    Ok(())
}

pub fn report() -> Outcome<()> {
    for (name, depth) in [("chess", 6), ("overlay", 6), ("straigckers", 7), ("checkers", 10)] {
        perft(name, depth)?;
    }
    for (what, rules) in [
        ("an offshoot of overlay", "variant mine extends overlay\n".to_owned()),
        ("an offshoot of knightmare-overlay", "variant mine extends knightmare-overlay\n".to_owned()),
        ("a whole copy of overlay", std::fs::read_to_string("variants/overlay.rules")?),
    ] {
        let seconds = seconds_on_site(&json!({ "rules": rules, "typed": TYPED }))?;
        let [median, most_keys, slowest] =
            [10, 19, 20].map(|twentieths| 1e3 * seconds[(seconds.len() - 1) * twentieths / 20]);
        println!(
            "site, problems after a key in {what}: {median:.0} ms at the median, {most_keys:.0} ms for 19 keys in 20, {slowest:.0} ms at most"
        );
    }
    Ok(())
}
