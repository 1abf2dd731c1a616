//! Refuses a ruling that could never be tested, or that names what the variant does not have.

use super::yaml::{Expectations, Ruling};
use super::{binding::Gatherer, outline::Node, slip::TURN};
use crate::problem::{MOST_PROBLEMS, Span, wording};
use crate::{harness::verify::Property, notation, variant::Variant};

impl Gatherer<'_> {
    pub(super) fn check(&mut self, ruling: &Ruling, span: &Span, node: &Node, author: &Variant) {
        let Ruling { id, expect, .. } = ruling;
        if (*expect == Expectations::default()) != ruling.conduct.0 {
            let (message, help) = match ruling.conduct.0 {
                true => (
                    "is one of conduct, so nothing can test what it expects",
                    "take out `conduct` or `expect`",
                ),
                false => (
                    "expects nothing",
                    "under `expect:` give `legal`, `illegal`, `moves`, `in_check`, `result` or `position`; \
                          or write `conduct: true` if no board can show it",
                ),
            };
            self.complain(span, format!("the ruling `{id}` {message}"), help);
        }
        // What has been superseded may well speak of rules that are gone.
        if ruling.superseded_by.is_some() {
            return;
        }
        self.check_words(expect, node.get("expect"), author);
        let only_refusal = Expectations { refused_by: expect.refused_by.clone(), ..Expectations::default() };
        if expect.refused_by.is_some()
            && (*expect != only_refusal || !ruling.play.0.is_empty() || ruling.position.is_none())
        {
            let help =
                "give it a `position`, and move `play` and the other expectations to a ruling of their own";
            let message = format!("the ruling `{id}` expects a refusal, so nothing else can be tested");
            self.complain(span, message, help);
        }
        let forbidding = expect.illegal.0.iter().map(|(_, rule)| ("illegal", rule));
        let forbidding = forbidding.filter(|(_, rule)| !["", TURN].contains(&rule.as_str()));
        let cited = ruling.rules.0.iter().map(|rule| ("rules", rule)).chain(forbidding);
        let cited = cited.chain(expect.refused_by.iter().map(|rule| ("refused_by", rule)));
        let known = || {
            let statements = author.model().statements.iter();
            statements.filter(|statement| statement.standing.is_some()).map(|rule| rule.name.as_str())
        };
        for (key, name) in cited.filter(|(_, name)| !known().any(|known| known == *name)).take(MOST_PROBLEMS)
        {
            let help = wording::suggest(name, known(), "`overrule check --rules` lists them");
            self.complain(
                &node.get(if key == "rules" { key } else { "expect" }).get(key).find(name),
                format!("`{}` has no rule `{name}`", author.name()),
                help,
            );
        }
    }

    /// Refuses expectations that no position could meet.
    fn check_words(&mut self, expect: &Expectations, node: &Node, author: &Variant) {
        let names: Vec<_> =
            Property::all(author).into_iter().map(|property| property.name_and_sentence(author).0).collect();
        let is_general = |name: &&String| {
            Property::GENERAL.iter().any(|property| property.name_and_sentence(author).0 == **name)
        };
        for name in expect
            .holds
            .0
            .iter()
            .filter(|name| !names.contains(name) && !is_general(name))
            .take(MOST_PROBLEMS)
        {
            // An invariant that the default options switch off is still declared.
            if author
                .model()
                .statements
                .iter()
                .all(|statement| !statement.is_test() || statement.name != *name)
            {
                let help = wording::suggest(
                    name,
                    names.iter().map(String::as_str),
                    "`overrule verify --verbose` lists them",
                );
                let message = format!("`{}` has no invariant `{name}`", author.name());
                self.complain(&node.get("holds").find(name), message, help);
            }
        }
        let rules = author.model();
        let seats: Vec<_> = rules.seats().map(|(board, player)| rules.seat_name(board, player)).collect();
        for name in expect.in_check.iter().flat_map(|names| &names.0) {
            if !self.is_full() && !seats.iter().any(|seat| seat.to_lowercase() == name.to_lowercase()) {
                let help = format!("write {}, or [] for nobody", wording::quoted_list(&seats, "or"));
                let message = format!("no player is called `{name}`");
                self.complain(&node.get("in_check").find(name), message, help);
            }
        }
        let is_score =
            |score: &str| !score.is_empty() && score.chars().all(|c| c.is_ascii_digit() || c == '/');
        let is_result = |text: &str| text == "*" || text.contains('-') && text.split('-').all(is_score);
        if let Some(result) =
            expect.result.as_ref().filter(|result| !is_result(&notation::plain_result(result)))
        {
            let help = "write 1-0, 0-1, 1/2-1/2, or \"*\" for a game that goes on";
            self.complain(&node.get("result").find(result), format!("`{result}` is no result"), help);
        }
        let illegal = expect.illegal.0.iter().map(|(text, _)| ("illegal", text));
        for (key, text) in illegal.chain(expect.legal.0.iter().map(|text| ("legal", text))) {
            if !self.is_full()
                && !notation::split_moves(author.model(), text)
                    .iter()
                    .all(|one| notation::is_move_like(author.model(), one.text()))
            {
                let help = "write it as `overrule moves` does";
                self.complain(&node.get(key).find(text), format!("`{text}` cannot be read as a move"), help);
            }
        }
    }
}
