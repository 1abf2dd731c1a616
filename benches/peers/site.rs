//! The static site's engine under Node, beside the same requests to the native one.

use std::io::Write;
use std::process::{Command, Stdio};
use std::{sync::Arc, time::Instant};

use overrule::{Loader, PageEngine};
use serde_json::{Value, json};

use crate::Outcome;

const TYPED: &str = "\n/// So.\nrule keep_off house { forbid move if move.destination in (d4 or e4) }";

/// The seconds that each request takes, in WebAssembly and natively, from the quickest on.
fn seconds(name: &str, requests: &[Value]) -> Outcome<[Vec<f64>; 2]> {
    let folder = std::env::var("OVERRULE_SITE")
        .map_err(|_| "run scripts/build_site.py, and name its folder in OVERRULE_SITE")?;
    let mut node = Command::new("node");
    let mut node = node
        .args(["benches/peers/site.js", &folder, name])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut input = node.stdin.take().ok_or("Node has no input")?;
    requests.iter().try_for_each(|request| writeln!(input, "{request}"))?;
    drop(input);
    let output = node.wait_with_output()?;
    let lines =
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout)).ok_or("Node has failed")?;
    let (site, engine) =
        (lines.lines().map(str::parse).collect::<Result<_, _>>()?, PageEngine::new(Loader::default())?);
    let time = |request: &Value| {
        let began = Instant::now();
        engine.answer(name, &request.to_string(), "", Arc::new(|_| ()));
        began.elapsed().as_secs_f64()
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let mut both: [Vec<f64>; 2] = [site, pool.install(|| requests.iter().map(time).collect())];
    both.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
    Ok(both)
}

pub fn report() -> Outcome<()> {
    for (variant, depth) in [("chess", 5), ("overlay", 5), ("straigckers", 6), ("checkers", 9)] {
        let [site, native] =
            seconds("test", &vec![json!({ "what": "perft", "variant": variant, "effort": depth }); 4])?;
        println!("site, perft {variant} {depth}: {:.2} times the native speed", native[0] / site[0]);
    }
    for parent in ["overlay", "knightmare-overlay"] {
        let after_key = |length| {
            let text = format!("variant mine extends {parent}{}", &TYPED[..length]);
            json!({ "what": "problems", "file": "mine.rules", "draft": { "root": "mine.rules", "files": { "mine.rules": text } } })
        };
        let [site, native] = seconds("assist", &(0..=TYPED.len()).map(after_key).collect::<Vec<_>>())?;
        let told = |times: &[f64]| {
            format!(
                "{:.0} ms, and for 19 keys in 20 at most {:.0} ms",
                1e3 * times[times.len() / 2],
                1e3 * times[times.len() * 19 / 20]
            )
        };
        println!(
            "site, problems after a key in an offshoot of {parent}: {}; natively {}",
            told(&site),
            told(&native)
        );
    }
    Ok(())
}
