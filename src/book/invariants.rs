//! The part of a book that says what always holds, and how sure that is.

use super::{Block, Book, CREDITS, Entry, heading, section};
use crate::harness::{InvariantReport, Settings, Status};
use crate::{problem::Error, text::counted};

impl Book {
    /// Tests the variant's invariants, and adds a section that says of each whether it is proved or has only held in
    /// the cases tried. Unless the settings say how much to try, the search is a short one.
    pub fn with_invariants(mut self, settings: &Settings) -> Result<Self, Error> {
        let introduction = "These are no rules, but what the rules are meant to make sure of. \
                            Each was put to the test when this book was made.";
        let entries = self.variant.test_invariants(settings)?.invariants.iter().map(entry).collect();
        let credits =
            self.blocks.iter().rposition(|block| matches!(block, Block::Section(title) if title == CREDITS));
        let place = credits.unwrap_or(self.blocks.len());
        self.blocks.splice(place..place, section("What always holds", introduction, entries));
        Ok(self)
    }
}

fn entry(invariant: &InvariantReport) -> Entry {
    let (label, fact) = match (invariant.status, &invariant.bounds, &invariant.counterexample) {
        (Status::Proved, ..) => ("Proved", "for every valid position".to_owned()),
        (_, Some(bounds), _) => ("Proved within bounds", format!("where {bounds}")),
        (_, _, Some(case)) => {
            let by: String = case.moves.iter().map(|text| format!(", by the move {text}")).collect();
            ("Does not hold", format!("in the position {}{by}", case.position))
        }
        _ if invariant.applied == 0 => ("Not tested", "no case came up to which it applies".to_owned()),
        _ => ("Not proved", format!("it held in {}", counted(invariant.applied, "case"))),
    };
    Entry {
        heading: heading(&invariant.name),
        paragraphs: vec![invariant.sentence.clone()],
        facts: vec![(label.to_owned(), fact)],
        ..Entry::default()
    }
}
