//! Facts as clauses.

use super::clause::{Clause, is, joined};
use super::{Words, listed};
use crate::board::{Bits, Square, SquareSet};
use crate::engine::Action;
use crate::engine::fact::{Aspect, Bar, Cards, Demand, Fact, Placed, Setting, Term, Thing};
use crate::problem::wording::indefinite;
use crate::rules::{CardTest, PlayerId, Sort};
use crate::text::spaced;

/// The facts that a fact is a plain list of.
fn flattened<'a>(fact: &'a Fact, all: &mut Vec<&'a Fact>) {
    match fact {
        Fact::All(facts) => facts.iter().for_each(|fact| flattened(fact, all)),
        _ => all.push(fact),
    }
}

fn list_of(fact: &Fact) -> Vec<&Fact> {
    let mut all = Vec::new();
    flattened(fact, &mut all);
    all
}

impl Words<'_> {
    /// One sentence, without its capital and its full stop. It is empty if there is nothing to tell.
    pub fn tell(&self, fact: &Fact) -> String {
        joined(self.clauses(fact))
    }

    /// As `tell`, but with nothing that goes without saying.
    fn reason(&self, fact: &Fact) -> String {
        joined(self.clauses(fact).into_iter().filter(|clause| !clause.is_aside).collect())
    }

    fn clauses(&self, fact: &Fact) -> Vec<Clause> {
        let facts = list_of(fact);
        let gathered = |pick: fn(&Fact) -> Option<Placed>| {
            let mut pieces: Vec<_> = facts.iter().filter_map(|fact| pick(fact)).collect();
            let mut seen = std::collections::HashSet::new();
            pieces.retain(|piece| seen.insert(*piece));
            pieces
        };
        let blockers = gathered(|fact| if let Fact::InTheWay(piece) = fact { Some(*piece) } else { None });
        let mut standing = gathered(|fact| if let Fact::Stands(piece) = fact { Some(*piece) } else { None });
        // Beside a check, where the kings stand goes without saying.
        standing.retain(|_| !facts.iter().any(|fact| matches!(fact, Fact::Check { holds: true, .. })));
        let name = |square| {
            standing.iter().find(|it| it.1 == square).map_or(self.square(square), |&it| self.piece(it))
        };
        let own = |fact: &&Fact| match fact {
            // Where several pieces stand tells how they lie to each other.
            Fact::Lies { region: Term::Beside(..), holds: true, .. } if standing.len() > 2 => Vec::new(),
            Fact::Lies {
                squares,
                region: region @ (Term::Beside(from, _) | Term::InLine(from, _)),
                holds: true,
            } => {
                let Some((square, Term::Squares(from))) = squares.only().zip(Some(&**from)) else {
                    return self.own_clauses(fact);
                };
                let place = self.place(region);
                let place = from
                    .only()
                    .and_then(|from| Some(place.strip_suffix(&self.square(from))?.to_owned() + &name(from)))
                    .unwrap_or(place);
                vec![Clause::new(name(square), "is", place)]
            }
            Fact::Attack { target, victim, .. } => {
                let fellow = |other: &&Fact| match **other {
                    Fact::Attack { attacker, target: theirs, .. } if theirs == *target => Some(attacker),
                    _ => None,
                };
                let attackers: Vec<_> = facts.iter().filter_map(fellow).collect();
                let verb = if attackers.len() > 1 { "attack" } else { "attacks" };
                vec![Clause::new(self.pieces(&attackers, "and"), verb, self.target(*victim, *target))]
            }
            _ => self.own_clauses(fact),
        };
        let each: Vec<_> = facts.iter().map(own).collect();
        // A piece that another clause names is known to stand there.
        standing
            .retain(|&piece| !each.iter().flatten().any(|clause| clause.text().contains(&self.piece(piece))));

        let mut clauses = Vec::new();
        for (fact, own) in facts.iter().zip(each) {
            match **fact {
                Fact::InTheWay(_) => {
                    let verb = if blockers.len() > 1 { "are" } else { "is" };
                    clauses.push(Clause::new(self.pieces(&blockers, "and"), verb, "in the way"));
                }
                Fact::Stands(piece) if standing.contains(&piece) => {
                    let stack = standing.iter().filter(|it| it.1 == piece.1);
                    let stack: Vec<_> = stack.map(|it| indefinite(&self.rules.sort_name(it.0))).collect();
                    let squares: SquareSet =
                        standing.iter().filter(|it| it.0 == piece.0).map(|it| it.1).collect();
                    let (who, verb, squares) = match (stack.len(), squares.count()) {
                        (1, 2..) => (self.sorts(1 << piece.0.index(), true), "stand", squares),
                        (1, _) => (listed(stack, "and"), "stands", squares),
                        _ => (listed(stack, "and"), "stand", SquareSet::single(piece.1)),
                    };
                    clauses.push(Clause::new(who, verb, format!("on {}", self.squares(squares, "and"))));
                }
                _ => clauses.extend(own),
            }
        }
        clauses
    }

    fn own_clauses(&self, fact: &Fact) -> Vec<Clause> {
        let rules = self.rules;
        vec![match fact {
            Fact::All(_) | Fact::Stands(_) | Fact::InTheWay(_) | Fact::Attack { .. } => return Vec::new(),
            Fact::Worded(phrase, _) => match self.phrase(phrase) {
                text if text.is_empty() => return Vec::new(),
                text => Clause::fixed(text),
            },
            Fact::Despite(both) => {
                let is_thwarted = matches!(both[1], Fact::Barred { .. });
                let conceded =
                    self.clauses(&both[0]).into_iter().map(|it| Clause { is_conditional: is_thwarted, ..it });
                let decisive = match &both[1] {
                    Fact::Barred { piece, .. } => self.tell(&both[1]).replacen(&self.piece(*piece), "it", 1),
                    other => self.tell(other),
                };
                match (joined(conceded.collect()), decisive) {
                    (conceded, decisive) if decisive.is_empty() => Clause::fixed(conceded),
                    (conceded, decisive) => Clause::fixed(format!("{conceded}, but {decisive}")),
                }
            }
            Fact::Elsewhere(setting, inner) => return self.elsewhere(setting, inner),
            Fact::Likewise(first, others) => match self.reason(first) {
                text if text.is_empty() => return Vec::new(),
                text => Clause::fixed(format!("{text}; the {others} other cases are no different")),
            },
            Fact::Check { player, holds, because } => return self.check(*player, *holds, because),
            Fact::Barred { piece, from, because, .. } => {
                let deed = match *from {
                    Bar::Moving => "move".to_owned(),
                    Bar::BeingCaptured => "be captured".to_owned(),
                    Bar::Stepping(from, to) if from == piece.1 => format!("go to {}", self.square(to)),
                    Bar::Stepping(_, to) => format!("enter {}", self.square(to)),
                };
                let since = self.reason(because).replace(&self.piece(*piece), "it");
                let since = if since.is_empty() { since } else { format!(", since {since}") };
                Clause::new(self.piece(*piece), "may not", deed + &since)
            }
            Fact::Unattacked { attackers, targets, victims } => {
                let targets = if victims.is_empty() {
                    self.squares(*targets, "or")
                } else {
                    self.pieces(victims, "or")
                };
                Clause::new(format!("no {}", self.sorts(*attackers, false)), "attacks", targets)
            }
            Fact::OwnPiece(piece) => {
                let owner = self.player(rules.owner_of(piece.0));
                Clause::new(
                    self.piece(*piece),
                    "is",
                    format!("{owner}'s own, and cannot be captured by {owner}"),
                )
            }
            Fact::NoPrey(layer, square) => Clause::new(
                "there",
                "is",
                format!("no {} to capture on {}", self.layer_noun(*layer), self.square(*square)),
            ),
            Fact::Vacant(sorts, squares) => Clause::new(
                "there",
                "is",
                format!("no {} on {}", self.sorts(*sorts, false), self.squares(*squares, "or")),
            ),
            Fact::Lies { squares, region, holds } => self.lies(*squares, region, *holds),
            Fact::Fits { piece, description, holds } => {
                let (verb, rest) = match description {
                    Term::Tag(tag) => self.tag(*tag, *holds),
                    Term::Immovable => ("is", "free to move".to_owned()),
                    Term::Uncapturable => ("is", "open to capture".to_owned()),
                    Term::Worded(..) => (is(*holds), format!("among {}", self.object(description))),
                    _ => (is(*holds), self.object(description)),
                };
                Clause::new(self.piece(*piece), verb, rest)
            }
            Fact::Lacking(Term::Mark(mark)) if rules.marks[*mark].edge.is_some() => {
                Clause::new(format!("no {}", spaced(&rules.marks[*mark].name)), "lies", "there")
            }
            Fact::Lacking(term) => Clause::new("there", "is", format!("no {}", self.noun(term, false))),
            Fact::Line(line) => {
                Clause::new("it", "is", format!("a matter of {}", self.thing(&Thing::Squares(*line)))).aside()
            }
            Fact::Move(action, aspect) => Clause { is_timeless: true, ..self.aspect(action, aspect) },
            Fact::Moves { player, class, are_legal, examples } => {
                let what = format!("{}{}", if *are_legal { "legal " } else { "" }, self.class(*class));
                // To name a card would give a hand away.
                let rest = match examples.iter().find(|action| rules.families[action.family].card.is_none()) {
                    Some(first) => format!("the {what} {}", self.action(first)),
                    None if examples.is_empty() => format!("no {what}"),
                    None => indefinite(&what),
                };
                Clause::new(self.player(*player), "has", rest)
            }
            Fact::Owed { player, demand, moves, because } => {
                let (player, moves) = (self.player(*player), self.actions(moves, "or"));
                Clause::fixed(match (demand, self.tell(because)) {
                    (Demand::Class(class), _) => {
                        format!("{player} must {}: {moves}", self.class(Some(*class)))
                    }
                    (Demand::Capture, _) => format!("{player} must capture: {moves}"),
                    (_, reason) if reason.is_empty() => format!("{player} must play {moves} instead"),
                    (_, reason) => format!("{reason}. {player} must play {moves} instead"),
                })
            }
            Fact::NotOffered(None, _) => {
                Clause::fixed("its choice names no square, piece or card of this game".to_owned())
            }
            Fact::NotOffered(Some(chosen), offered) => {
                let offered = listed(offered.iter().map(|&pick| self.pick(pick)).collect(), "or");
                Clause::fixed(format!("{} cannot be chosen, only {offered}", self.pick(*chosen)))
            }
            Fact::NoChoice(term) => {
                Clause::fixed(format!("it needs {}, and there is none", indefinite(&self.noun(term, false))))
            }
            Fact::Turn(player) => Clause::new("it", "is", format!("{}'s turn", self.player(*player))).aside(),
            Fact::Over(holds) => Clause::new("the game", is(*holds), "over"),
            Fact::Remembered(memory, holds) => {
                let name = spaced(&rules.memories[*memory]);
                Clause::new(
                    "there",
                    "is",
                    format!("{} “{name}” to go back to", if *holds { "a" } else { "no" }),
                )
            }
            Fact::Holds { pile, card, holds } => {
                let place = match *pile {
                    Cards(None, None) => "in force".to_owned(),
                    Cards(None, Some(holder)) => format!("in force for {}", self.player(holder)),
                    pile => format!("in {}", self.pile(pile)),
                };
                // That some card which would change things is not in force is seldom news.
                let is_aside = pile.0.is_none() && !holds;
                Clause { is_aside, ..Clause::new(self.thing(&Thing::Card(*card)), is(*holds), place) }
            }
            Fact::Amount(quantity, value, bound) => self.amount(quantity, *value, *bound),
            Fact::Differs(one, other) => {
                let (one, other) = (self.thing(one), self.thing(other));
                Clause::fixed(format!("the rule asks for {other}, and here it is {one}"))
            }
        }]
    }

    fn target(&self, victim: Option<Sort>, square: Square) -> String {
        victim.map_or_else(|| self.square(square), |sort| self.piece((sort, square)))
    }

    fn elsewhere(&self, setting: &Setting, fact: &Fact) -> Vec<Clause> {
        let name = match setting {
            Setting::After(action) => format!("after {}", self.it(action)),
            Setting::Supposed => String::new(),
            Setting::NextBoard => "on the other board".to_owned(),
            Setting::Throughout => "time after time since the position first stood".to_owned(),
            Setting::Meanwhile => "at one point since the position first stood".to_owned(),
            Setting::Earlier => "on the board as it was before".to_owned(),
        };
        let mover = self.asked.filter(|_| matches!(setting, Setting::After(action) if self.is_asked(action)));
        let placed = |mut clause: Clause| {
            if clause.is_timeless {
                return clause;
            }
            clause.is_conditional |= matches!(setting, Setting::After(_) | Setting::Supposed);
            match mover.filter(|_| {
                clause.setting.is_empty() && clause.verb == "is" && clause.rest.starts_with("in check")
            }) {
                Some((_, mover)) => {
                    let verb =
                        if clause.subject.starts_with(&self.player(mover)) { "leaves" } else { "puts" };
                    Clause {
                        subject: "it".to_owned(),
                        verb,
                        rest: format!("{} {}", clause.subject, clause.rest),
                        ..clause
                    }
                }
                None if clause.setting.is_empty() => Clause { setting: name.clone(), ..clause },
                None if name.is_empty() => clause,
                None => Clause { setting: format!("{name} and {}", clause.setting), ..clause },
            }
        };
        self.clauses(fact).into_iter().map(placed).collect()
    }

    fn check(&self, player: PlayerId, holds: bool, because: &Fact) -> Vec<Clause> {
        let (own_words, grounds) = match because {
            Fact::Worded(phrase, inner) => (self.phrase(phrase), &**inner),
            other => (String::new(), other),
        };
        let (name, facts) = (self.player(player), list_of(grounds));
        if !holds {
            return match because.has_attack() {
                true => vec![Clause::fixed(format!("{name} is not in check: {}", self.tell(because)))],
                false => vec![Clause::new(name, "is not", "in check").aside()],
            };
        }
        let attack = |fact: &&Fact| match **fact {
            Fact::Attack { attacker, victim: Some(victim), .. } => Some((attacker, victim)),
            _ => None,
        };
        let (attackers, victims): (Vec<_>, Vec<_>) = facts.iter().filter_map(attack).unzip();
        let Some(&victim) = victims.first() else {
            let since = self.reason(because);
            return vec![Clause::new(
                name,
                "is",
                if since.is_empty() { "in check".to_owned() } else { format!("in check, since {since}") },
            )];
        };
        let royal = format!("{name}'s {}", self.kind(self.rules.kind_of(victim)));
        let check = Clause::new(royal, "is", format!("in check from {}", self.pieces(&attackers, "and")));
        if !own_words.is_empty() {
            return vec![Clause { rest: format!("{}: {own_words}", check.rest), ..check }];
        }
        // What else the rule asks of a check is told only where its author has words for it.
        let worded = facts.into_iter().filter(|fact| matches!(fact, Fact::Worded(..)));
        [check].into_iter().chain(worded.flat_map(|fact| self.own_clauses(fact))).collect()
    }

    fn lies(&self, squares: SquareSet, region: &Term, holds: bool) -> Clause {
        let Some(square) = squares.only() else {
            let all = self.thing(&Thing::Squares(squares));
            return Clause::new(format!("every square of {all}"), is(holds), self.place(region));
        };
        let name = self.square(square);
        match region {
            Term::Mark(mark) if self.rules.marks[*mark].edge.is_some() => {
                let mark = &self.rules.marks[*mark];
                let other = mark.edge.and_then(|way| self.rules.board.step(square, way)).unwrap_or(square);
                Clause::new(
                    indefinite(&spaced(&mark.name)),
                    "lies",
                    format!("between {name} and {}", self.square(other)),
                )
            }
            // A square's name tells that it is among some that have no name.
            Term::Squares(set) if holds && self.region_name(*set).is_none() => {
                Clause::new(name, "is", self.place(region)).aside()
            }
            _ => Clause::new(name, is(holds), self.place(region)),
        }
    }

    fn aspect(&self, action: &Action, aspect: &Aspect) -> Clause {
        let (it, family) = (self.it(action), &self.rules.families[action.family]);
        let some = |pieces: &[Placed]| {
            if pieces.is_empty() { "nothing".to_owned() } else { self.pieces(pieces, "and") }
        };
        match *aspect {
            Aspect::Leaves(square) => Clause::new(it, "starts", format!("on {}", self.square(square))),
            Aspect::Reaches(square) => Clause::new(it, "ends", format!("on {}", self.square(square))),
            Aspect::MadeBy(Some(piece)) => Clause::new(it, "moves", self.piece(piece)),
            Aspect::MadeBy(None) if family.is_drop => {
                Clause::new(it, "drops", indefinite(&self.kind(family.kind.unwrap_or_default())))
            }
            Aspect::IsClass(class, true) if self.rules.classes[class] == family.name => {
                Clause::new(it, "is", "what the rule is about").aside()
            }
            Aspect::MadeBy(None) => Clause::new(it, "is", "no move of a piece"),
            Aspect::Captures(ref pieces) => Clause::new(it, "captures", some(pieces)),
            Aspect::Shifts(ref pieces) => Clause::new(it, "moves", some(pieces)),
            Aspect::IsClass(class, holds) => {
                let mut openings = self.rules.families.iter().filter(|it| it.class == Some(class));
                let window = openings.find_map(|family| family.opening.as_ref()?.title.as_ref());
                let what = window
                    .map_or_else(|| indefinite(&self.class(Some(class))), |title| format!("played {title}"));
                Clause::new(it, is(holds), what)
            }
            Aspect::Plays(CardTest::This(card), holds) => {
                Clause::new(it, is(holds), self.thing(&Thing::Card(card)))
            }
            Aspect::Plays(CardTest::Lasting, holds) => {
                Clause::new(it, is(holds), "a card that lasts").aside()
            }
            Aspect::Plays(CardTest::Any, holds) => Clause::new(it, is(holds), "a card").aside(),
            Aspect::EndsTurn(holds) => {
                Clause::new(it, if holds { "ends" } else { "does not end" }, "the turn").aside()
            }
        }
    }
}
