//! Each thing that is wrong: what it is, where, and how to mend it.

use crate::harness::verify::report::{CardReport, Counterexample, InvariantReport, Report};
use crate::harness::{Failure, verify::Property};
use crate::problem::{Place, wording};
use crate::text::{counted, hanging, indented, wrapped};
use crate::variant::Rule;

/// Where the text of a row begins.
const MARGIN: usize = 14;
/// Of the squares that a move changes.
const MOST_CHANGES: usize = 6;

fn label(label: &str) -> String {
    format!("{:MARGIN$}", if label.is_empty() { String::new() } else { format!("    {label}:") })
}

/// A line that quotes a file stays as it is, above its underlining.
pub(super) fn row(name: &str, text: &str) -> String {
    let line = |(index, line): (usize, &str)| match if index == 0 { name } else { "" } {
        "" if line.contains(" | ") => unbroken("", line),
        name => hanging(&label(name), line, MARGIN),
    };
    text.lines().enumerate().map(line).collect()
}

/// For what is to be copied, and so must stay on one line.
pub(super) fn unbroken(name: &str, text: &str) -> String {
    format!("{}{text}\n", label(name))
}

fn heading(text: &str, sentence: &str) -> String {
    format!("{text}:\n{}", wrapped(sentence))
}

/// The author's own rules lead, since the mending is more likely to be there than in what has failed.
fn whereabouts(what: &str, place: &Place, suspects: &[Rule]) -> String {
    let named: Vec<_> = suspects.iter().map(|rule| format!("{} ({})", rule.name, rule.place)).collect();
    let text = match &named[..] {
        [] => place.to_string(),
        [one] => format!("Your rule {one} acts in this position. The {what} is at {place}."),
        _ => format!(
            "Your rules {} act in this position. The {what} is at {place}.",
            wording::list(&named, "and")
        ),
    };
    row("where", &text)
}

impl Report {
    /// In the order in which to mend them. A rule that goes wrong leads, since it can make all else fail. Then come the
    /// invariants, which show a position, and what the author wrote before what was inherited.
    pub(super) fn faults(&self) -> Vec<String> {
        let mut broken: Vec<_> =
            self.invariants.iter().filter_map(|it| Some((it, it.counterexample.as_ref()?))).collect();
        broken.sort_by_key(|(it, case)| (it.name != Property::RULES_RUN, !case.reached, it.inherited));
        let mut faults: Vec<_> =
            broken.into_iter().map(|(invariant, case)| broken_by(invariant, case)).collect();

        let (own, inherited): (Vec<_>, Vec<_>) =
            self.rulings.failures.iter().partition(|failure| failure.inherited_from.is_none());
        let advice = "If the ruling is right, change the rules. If the rules are right, change what the ruling expects.";
        faults.extend(own.iter().map(|failure| failed("ruling", failure, advice, "")));
        faults
            .extend(inherited.iter().enumerate().map(|(index, failure)| self.inherited(failure, index == 0)));
        let advice = "Find the move that is missing or too many: `overrule perft --divide` counts for each first move. \
                      If the rules are right, change `nodes`.";
        faults.extend(self.figures.failures.iter().map(|failure| failed("figure", failure, advice, "")));
        faults.extend(self.snapshots.failures.iter().map(|failure| failed("snapshot", failure, "", "")));
        faults.extend(self.invariants.iter().filter(|it| it.vacuous && it.failures == 0).map(never_tested));
        faults.extend(self.cards.iter().filter(|card| card.vacuous).map(never_played));
        faults
    }

    fn inherited(&self, failure: &Failure, is_first: bool) -> String {
        let parent = failure.inherited_from.as_deref().unwrap_or_default();
        let line = format!("  {}: why it no longer holds", failure.id);
        if !is_first {
            let advice = format!("It comes from {parent}. Change your rules, or add this under `overrules:`");
            return failed("ruling", failure, &advice, &line);
        }
        let advice = format!(
            "It comes from {parent}. If it should hold in your game too, change your rules. If your game is meant to \
             differ, say so in {}:",
            self.rulings_file.as_deref().unwrap_or("a file of rulings")
        );
        failed("ruling", failure, &advice, &format!("overrules:\n{line}"))
    }
}

/// `lines` are for the author to copy.
fn failed(what: &str, failure: &Failure, advice: &str, lines: &str) -> String {
    let mut text = heading(&format!("the {what} {} fails", failure.id), &failure.says);
    for (index, difference) in failure.differences.iter().enumerate() {
        text += &row(if index == 0 { "what" } else { "" }, difference);
    }
    text += &whereabouts(what, &failure.place, &failure.suspects);
    if failure.past_limit {
        return text + &row("how", "Mend the rule that passes the limit. Nothing after this was run.");
    }
    text + &row("how", advice)
        + &lines.lines().map(|line| unbroken("", &format!("  {line}"))).collect::<String>()
}

fn broken_by(invariant: &InvariantReport, case: &Counterexample) -> String {
    let mut text = heading(&format!("the invariant {} fails", invariant.name), &invariant.sentence);
    let occasion = match &case.moves[..] {
        [] => "In the position below".to_owned(),
        moves => format!("With {} in the position below", wording::list(moves, "and")),
    };
    // The author's sentence says it better than the test does.
    let has_test = case.is_quotation && !invariant.sentence.is_empty();
    text += &row("what", &format!("{occasion}, {}.", if has_test { "that is not so" } else { &case.detail }));
    let (shown, more) = case.changes.split_at(case.changes.len().min(MOST_CHANGES));
    text.extend(shown.iter().map(|change| row("", &format!("- {change}"))));
    text.extend((!more.is_empty()).then(|| row("", &format!("- and {} more", more.len()))));
    text += &whereabouts(
        if invariant.general { "line to check" } else { "invariant" },
        &case.place,
        &case.suspects,
    );
    text += &row("how", &case.advice);
    text += &format!("\n{}\n{}", indented(&case.diagram), unbroken("position", &case.position));
    text.extend(case.after.iter().map(|after| unbroken("after it", after)));
    text.extend(has_test.then(|| row("in full", &case.detail)));
    let thinned = if case.thinned { " Pieces that do not matter were then taken off." } else { "" };
    let found = match (case.reached, &case.game.moves[..]) {
        (true, []) => format!("At the start of the game.{thinned}"),
        (true, moves) => {
            format!("In a game, after {}: {}.{thinned}", counted(moves.len(), "move"), moves.join(" "))
        }
        (false, _) => {
            let way_out = if invariant.general || invariant.inherited {
                ""
            } else {
                ", or mark the invariant `reachable`"
            };
            format!(
                "In a made-up position. If no game can lead to such a position, refuse it with a `require`{way_out}."
            )
        }
    };
    text + &row("found", &found) + &unbroken("again", &case.reproduce)
}

fn never_tested(invariant: &InvariantReport) -> String {
    let name = &invariant.name;
    let (what, search) = match invariant.premise_is_impossible {
        true => ("It is proved that there is no position to which it applies.", "If you mean that"),
        false => (
            "No position came up to which it applies.",
            "If that can be true, give a ruling a position in which it is, or try --prove. If it need not come up",
        ),
    };
    let way_out = match invariant.inherited {
        true => format!("write `remove invariant {name}` in your rules"),
        false => "write `rare` before the invariant's `{`".to_owned(),
    };
    heading(&format!("the invariant {name} was never tested"), &invariant.sentence)
        + &row("what", what)
        + &invariant.place.iter().map(|place| row("where", &place.to_string())).collect::<String>()
        + &row("how", &format!("Check what follows its `given`. {search}, {way_out}."))
}

fn never_played(card: &CardReport) -> String {
    let advice =
        "Check the condition after its `play`, and that each of its choices has something to choose from.";
    heading(&format!("the card {} was never played", card.name), "")
        + &row("what", "No position was found in which it can be played.")
        + &row("where", &card.place.to_string())
        + &row("how", advice)
}
