//! Nothing is called proved to which the search knows a counterexample.

use overrule::{Mutant, Status, Variant};
use proptest::prelude::*;

use crate::{
    random_variants::with_random_variants,
    support::{Scratch, games, proving, read},
};

/// The solver is not asked about what the search has broken, so here it has no search before it.
fn solver_alone(variant: &Variant) -> overrule::Report {
    let mut settings = proving();
    (settings.games, settings.positions) = (Some(0), Some(0));
    // Of many mutants, a few have counterexamples that are out of the solver's reach.
    settings.time = std::env::var("MUTANTS_OF").ok().map(|_| std::time::Duration::from_secs(3));
    variant.test_invariants(&settings).unwrap()
}

/// Copies of the bundled files that extend each other, with the slip in one of them.
fn mutated(scratch: &Scratch, name: &str, mutant: &Mutant) -> String {
    let file = std::path::Path::new(&mutant.place.file).file_name().unwrap().to_str().unwrap();
    let mut waiting = vec![name.to_owned()];
    while let Some(name) = waiting.pop() {
        let path = ["variants", "variants/frames"].map(|folder| format!("{folder}/{name}.rules"));
        let mut text = read(path.iter().find(|path| std::path::Path::new(path).exists()).unwrap());
        if file == format!("{name}.rules") {
            let start: usize = text.split_inclusive('\n').take(mutant.place.line - 1).map(str::len).sum();
            let start = start + text[start..].char_indices().nth(mutant.place.column - 1).unwrap().0;
            let end = mutant
                .original
                .split(' ')
                .fold(start, |end, word| end + text[end..].find(word).unwrap() + word.len());
            text.replace_range(start..end, &mutant.replacement);
        }
        if let Some((_, parents)) =
            text.clone().lines().find(|line| line.starts_with("variant ")).unwrap().split_once(" extends ")
        {
            waiting.extend(parents.split(", ").map(str::to_owned));
            let files: Vec<_> = parents.split(", ").map(|parent| format!("\"{parent}.rules\"")).collect();
            text =
                text.replacen(&format!(" extends {parents}"), &format!(" extends {}", files.join(", ")), 1);
        }
        scratch.write(&format!("{name}.rules"), text);
    }
    format!("variant a extends \"{name}.rules\"\n")
}

/// `MUTANTS_OF=overlay` tries another game, which takes minutes.
#[test]
#[ignore = "slow"]
fn of_a_mutant() {
    let names = std::env::var("MUTANTS_OF").unwrap_or("straigckers checkers".to_owned());
    for name in names.split(' ') {
        let (scratch, mut broken, mut refuted) = (Scratch::new(), 0, 0);
        let original = Variant::load(name).unwrap();
        // One invariant that is quick to test lists the mutants, without a search for what tells them apart.
        let mut listing = games(1);
        listing.positions = Some(0);
        for mutant in
            original.mutate(Some("no_move_has_a_result"), name.contains('-'), &listing).unwrap().mutants
        {
            let header = mutated(&scratch, name, &mutant);
            let Ok(variant) = Variant::load(&scratch.write("a.rules", &header)) else { continue };
            let searched = variant.test_invariants(&games(30)).unwrap().invariants;
            let (failed, others): (Vec<_>, Vec<_>) =
                searched.iter().partition(|it| it.status == Status::Failed);
            let removals: String =
                others.iter().map(|it| format!("remove invariant {}\n", it.name)).collect();
            if failed.is_empty() {
                continue;
            }
            let variant = Variant::load(&scratch.write("a.rules", header + &removals)).unwrap();
            for invariant in solver_alone(&variant).invariants {
                assert!(
                    !matches!(invariant.status, Status::Proved | Status::Bounded),
                    "{}: {mutant:?}",
                    invariant.name
                );
                (broken, refuted) = (broken + 1, refuted + usize::from(invariant.status == Status::Failed));
            }
        }
        println!("{name}: {broken} broken invariants, of which the solver refutes {refuted}");
        assert!(refuted >= 3, "{name}");
    }
}

#[test]
#[ignore = "slow"]
fn of_a_made_up_variant() {
    let invariants = "
        invariant no_loss for each move { expect after move { count(friend) } >= count(friend) }
        invariant kinds_stay for each move { expect all k in kinds: after move { count(k) } <= count(k) }
        invariant few_captives for each move { expect count(move.captured) < 2 }
        invariant scores_stay for each move { expect after move { score(red) } == score(red) }
        invariant no_fire for each move { expect no (after move { burnt or tired } except (burnt or tired)) }
        invariant goes_on { given some chief of mover at c2 and not decided expect some legal(mover) }
        invariant even_handed { expect symmetry flipping ranks }";
    with_random_variants(12, |text, _| {
        let text = text.replace(" without a1", "").replace(" of hexagons", "") + invariants;
        let variant = Variant::from_text("random.rules", &text).unwrap();
        let searched = variant.test_invariants(&games(30)).unwrap().invariants;
        let mut settings = proving();
        (settings.games, settings.positions, settings.proves) = (Some(1), Some(0), false);
        for (searched, solved) in searched.iter().zip(variant.test_invariants(&settings).unwrap().invariants)
        {
            prop_assert!(
                searched.status != Status::Failed || solved.status != Status::Proved,
                "{}",
                solved.name
            );
        }
        Ok(())
    });
}
