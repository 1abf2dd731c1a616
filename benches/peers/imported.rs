//! Imported variants, beside Fairy-Stockfish on the same games.

use std::{env, fs, path::Path, time::Instant};

use overrule::Variant;

use crate::{Outcome, ROUNDS, programs};

/// Each count goes on to the first depth that has so many nodes.
const ENOUGH_NODES: u64 = 300_000;
const DEEPEST: u32 = 12;
/// Before the name of a built-in variant, which a section may not take.
const CHILD: &str = "imported-";

/// How many times as fast we count, unless the engine plays another game by that name.
fn ratio(file: &Path, preparation: &str) -> Outcome<Option<f64>> {
    let game = Variant::load(&file.to_string_lossy())?.start();
    // A game that it does not know may have far too many moves to go deeper.
    if programs::fairy_perft(preparation, 2).ok().map(|(nodes, _)| nodes) != Some(game.perft(2)?) {
        return Ok(None);
    }
    let mut depths = (1..=DEEPEST).map(|depth| Ok((depth, game.perft(depth)?)));
    let is_enough = |count: &Outcome<_>| !matches!(count, Ok((_, ..ENOUGH_NODES)));
    let Some((depth, nodes)) = depths.find(is_enough).transpose()? else { return Ok(None) };
    let (mut own, mut peer) = (f64::MAX, f64::MAX);
    for _ in 0..ROUNDS {
        let began = Instant::now();
        game.perft(depth)?;
        own = own.min(began.elapsed().as_secs_f64());
        match programs::fairy_perft(preparation, depth) {
            Ok((counted, seconds)) if counted == nodes => peer = peer.min(seconds),
            _ => return Ok(None),
        }
    }
    Ok(Some(peer / own))
}

/// The engine's built-in variants, and those of the file that `VARIANTS_INI` names.
pub fn report() -> Outcome<()> {
    let (folder, ini) =
        (Path::new(programs::FOLDER).join("imported"), Path::new(programs::FOLDER).join("imported.ini"));
    let listing = programs::fairy_stockfish("uci")?.0;
    let variants = listing.lines().find(|line| line.contains("UCI_Variant")).ok_or("it lists no variants")?;
    let children = variants.split(" var ").skip(1).map(|name| format!("[{CHILD}{name}:{name}]\n"));
    let further = env::var_os("VARIANTS_INI").map(fs::read_to_string).transpose()?.unwrap_or_default();
    fs::write(&ini, children.collect::<String>() + &further)?;
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    // It fails if it refuses any of them, and still writes the others.
    let refusal = programs::overrule("import imported.ini -o imported").err();
    let mut ratios = Vec::new();
    for entry in fs::read_dir(&folder).map_err(|error| refusal.unwrap_or(error.into()))? {
        let file = entry?.path();
        let Some(name) = file.file_name().and_then(|name| name.to_str()?.strip_suffix(".rules")) else {
            continue;
        };
        let name = name.trim_start_matches(CHILD);
        let preparation = format!(
            "setoption name VariantPath value {}\nsetoption name UCI_Variant value {name}\nposition startpos",
            ini.display()
        );
        ratios.extend(ratio(&file, &preparation)?.map(|ratio| (ratio, name.to_owned())));
    }
    ratios.sort_by(|one, other| one.0.total_cmp(&other.0));
    let (median, _) = ratios.get(ratios.len() / 2).ok_or("it counts none of them as we do")?;
    println!(
        "perft of {} imported variants: median {median:.2} times Fairy-Stockfish; the slowest:",
        ratios.len()
    );
    ratios.iter().take(5).for_each(|(ratio, name)| println!("    {ratio:.2} {name}"));
    Ok(())
}
