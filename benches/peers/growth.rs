//! How time and memory grow with the input, and how soon what is too much is refused.

use std::fs;

use crate::{Outcome, ROUNDS, programs};

/// Makes a file's text from a count of things.
type Text = fn(usize) -> String;

const RULES: &str = "variant large extends chess\n";
const INPUTS: [(&str, usize, &str, Text); 3] = [
    ("rules", 25, "perft large.rules 1", |count| {
        let rule =
            |index| format!("/// So.\nrule own_{index} house {{ forbid move if clock == {index} + 50 }}\n");
        RULES.to_owned() + &(0..count).map(rule).collect::<String>()
    }),
    (
        "rulings",
        100,
        "verify straigckers --games 2 --positions 200 --no-solver --rulings large.yaml",
        |count| {
            let ruling =
                |index| format!("  - {{ id: own_{index}, question: So?, expect: {{ legal: b1-d3 }} }}\n");
            "rulings:\n".to_owned() + &(0..count).map(ruling).collect::<String>()
        },
    ),
    ("plies in one game", 200, "replay large.pgn --variant chess", |count| {
        "Nf3 Nf6 Ng1 Ng8 ".repeat(count / 4)
    }),
];

fn write(command: &str, text: &str) -> Outcome<()> {
    let name = command.split(' ').find(|word| word.starts_with("large.")).ok_or("it names no file")?;
    Ok(fs::write(format!("{}/{name}", programs::FOLDER), text)?)
}

pub fn report() -> Outcome<()> {
    for (things, usual, command, text) in INPUTS {
        let mut first = None;
        for count in [usual, usual * 10, usual * 100] {
            write(command, &text(count))?;
            let seconds = (0..ROUNDS)
                .try_fold(f64::MAX, |best, _| programs::overrule(command).map(|run| best.min(run.1)))?;
            let (times, peak) = (seconds / *first.get_or_insert(seconds), programs::peak_megabytes(command)?);
            println!("large input, {count} {things}: {times:.1} times as long, {peak:.0} MB");
        }
    }
    let loops: String = (0..12).map(|index| format!("any spot_{index} in squares: ")).collect();
    let list = format!("[{}e4]", "e4,".repeat(160_000));
    let refusals = [
        ("steps", format!("/// So.\nrule own house {{ draw if {loops} spot_0 in spot_1 and no spot_11 }}")),
        ("a list of 480 KB", format!("own = any spot in {list}: spot in e4")),
    ];
    for (what, text) in refusals {
        write("large.rules", &(RULES.to_owned() + &text))?;
        let (seconds, peak) = programs::refusal("moves large.rules")?;
        println!("large input, refusal of {what}: {seconds:.2} seconds, {peak:.0} MB");
    }
    Ok(())
}
