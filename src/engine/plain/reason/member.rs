//! Why a square or a piece is in a set or is not. Every test on sets comes down to that.

use super::super::value::{Description, Value, View};
use super::super::{Outcome, Run};
use super::MOST_CASES;
use crate::board::{Bits, Square, SquareSet};
use crate::engine::Setup;
use crate::engine::fact::{Aspect, Bar, Fact, Placed, Term};
use crate::rules::{Expr, LayerId, Part, Property, Ruled, Rules, SetOperator};

fn stack(rules: &Rules, setup: &Setup, square: Square) -> Vec<Placed> {
    rules.layers.indices().filter_map(|layer| Some((setup.at(layer, square)?.sort(), square))).collect()
}

/// Whether it stands for a few things that the reader has in mind already, such as a move's squares.
fn is_particular(set: &Expr) -> bool {
    match set {
        Expr::SquaresOf(inner) | Expr::PiecesOf(inner) => is_particular(inner),
        Expr::Combine(SetOperator::Or, left, right) => is_particular(left) && is_particular(right),
        Expr::Combine(SetOperator::Except, left, _) => is_particular(left),
        Expr::Combine(_, left, right) | Expr::At(left, right) => is_particular(left) || is_particular(right),
        other => matches!(other, Expr::Variable(_) | Expr::Property(..)),
    }
}

impl Run<'_> {
    /// `member` is one square or one piece, as `set` is of squares or of pieces.
    pub(super) fn member_fact(&mut self, set: &Expr, member: &Value, view: View) -> Outcome<Fact> {
        let holds = self.has_member(set, member, view)?;
        let Some(square) = member.square() else { return Ok(Fact::NONE) };
        let whole = |term| match *member {
            _ if term == Term::Sorts(0) => Fact::NONE,
            Value::Piece(sort, _) => Fact::Fits { piece: (sort, square), description: term, holds },
            _ => Fact::Lies { squares: SquareSet::single(square), region: term, holds },
        };
        self.looking_into(|run| {
            Ok(match (set, member) {
                (Expr::Not(inner), _) => run.member_fact(inner, member, view)?,
                (Expr::Call(id, _), _) if run.has_name(*id) => whole(run.term(set, view)?),
                (Expr::Probe(..) | Expr::Call(..) | Expr::If(_), _)
                | (Expr::After { .. } | Expr::Across(_) | Expr::Recall(..), _) => {
                    run.through(set, view, &mut |run, inner, view| run.member_fact(inner, member, view))?
                }
                (Expr::Property(owner, property), _) => match run.value(owner, view)? {
                    Value::Move(_) => run.move_fact(owner, *property, holds.then_some(square), view)?,
                    _ if holds => Fact::NONE,
                    _ => whole(run.term(set, view)?),
                },
                (Expr::Combine(operator, left, right), _) => {
                    let first = run.has_member(left, member, view)?;
                    let sides = match (holds, run.term(set, view)?) {
                        (false, sorts @ Term::Sorts(_)) => return Ok(whole(sorts)),
                        _ if first == (*operator == SetOperator::Or) => vec![left],
                        (true, _)
                            if *operator != SetOperator::Or
                                && matches!(run.term(right, view)?, Term::Sorts(_)) =>
                        {
                            vec![left]
                        }
                        _ if first == holds => vec![left, right],
                        _ => vec![right],
                    };
                    let facts = sides.into_iter().map(|side| run.member_fact(side, member, view));
                    Fact::All(facts.collect::<Outcome<_>>()?)
                }
                (Expr::At(pieces, squares), _) => {
                    let (fits, place) =
                        (run.has_member(pieces, member, view)?, Value::Squares(SquareSet::single(square)));
                    let what =
                        if fits == holds { run.member_fact(pieces, member, view)? } else { Fact::NONE };
                    Fact::All(vec![
                        what,
                        if fits { run.member_fact(squares, &place, view)? } else { Fact::NONE },
                    ])
                }
                (Expr::Owned(pieces, _), _) if holds => run.member_fact(pieces, member, view)?,
                (Expr::SquaresOf(pieces), _) => run.occupant_fact(pieces, square, view)?,
                (Expr::Immovable, &Value::Piece(sort, _)) if holds => {
                    run.bar_on((sort, square), Bar::Moving, view)?.unwrap_or(Fact::NONE)
                }
                (Expr::Uncapturable, &Value::Piece(sort, _)) if holds => {
                    run.bar_on((sort, square), Bar::BeingCaptured, view)?.unwrap_or(Fact::NONE)
                }
                (Expr::Shift(starts, _), _) => run.neighbour_fact(set, starts, square, holds, view)?,
                (Expr::Ray(parts), _) => run.neighbour_fact(set, &parts[0], square, holds, view)?,
                // A piece's name tells its kind and its colour, and a square's where it is.
                (Expr::Sorts(_) | Expr::PiecesOf(_) | Expr::Variable(_), _) if holds => Fact::NONE,
                _ => whole(run.term(set, view)?),
            })
        })
    }

    /// As `member_fact`, for a square that a piece is to go to: one that would be let in if it were free is blocked.
    pub(super) fn refused_square(&mut self, squares: &Expr, square: Square, view: View) -> Outcome<Fact> {
        let place = Value::Squares(SquareSet::single(square));
        let fact = self.member_fact(squares, &place, view)?;
        for (sort, _) in stack(self.rules, view.setup, square) {
            let mut cleared = view.setup.clone();
            *cleared.cell(self.rules.layer_of(sort), square) = None;
            if self.contains(squares, square, view.scope.on(&cleared))? {
                return Ok(Fact::InTheWay((sort, square)));
            }
            // What would be wrong with the square even if it were free comes first.
            if fact.find(&|it| (*it == Fact::Stands((sort, square))).then_some(())).is_some() {
                let deeper = self.member_fact(squares, &place, view.scope.on(&cleared))?;
                if deeper.find(&|it| matches!(it, Fact::Lies { .. }).then_some(())).is_some() {
                    return Ok(deeper);
                }
            }
        }
        Ok(fact)
    }

    fn has_member(&mut self, set: &Expr, member: &Value, view: View) -> Outcome<bool> {
        Ok(match (self.value(set, view)?, member) {
            (Value::Pieces(pieces), &Value::Piece(sort, square)) => pieces.fits(sort, square),
            (Value::Squares(squares), Value::Squares(square)) => (squares & *square).any(),
            _ => false,
        })
    }

    pub(super) fn occupant_fact(&mut self, pieces: &Expr, square: Square, view: View) -> Outcome<Fact> {
        let (rules, description) = (self.rules, self.description(pieces, view)?);
        let (stack, sorts) =
            (stack(rules, view.setup, square), self.term(pieces, view)?.sorts(rules).unwrap_or(0));
        let nearest = (stack.iter().find(|&&(sort, _)| description.fits(sort, square)))
            .or_else(|| stack.iter().find(|(sort, _)| sorts >> sort.index() & 1 == 1))
            .or_else(|| {
                stack.iter().find(|&&(sort, _)| sorts & rules.layer_sorts(rules.layer_of(sort)) != 0)
            });
        Ok(match nearest {
            Some(&(sort, _)) => {
                let why = self.member_fact(pieces, &Value::Piece(sort, square), view)?;
                Fact::All(vec![Fact::Stands((sort, square)), why])
            }
            None if sorts == 0 => self.absence(pieces, view)?,
            None => Fact::Vacant(sorts, SquareSet::single(square)),
        })
    }

    /// For `shift` and `ray`.
    fn neighbour_fact(
        &mut self,
        set: &Expr,
        starts: &Expr,
        square: Square,
        holds: bool,
        view: View,
    ) -> Outcome<Fact> {
        let (board, region) = (&self.rules.board, self.term(set, view)?);
        let lies = |region| Fact::Lies { squares: SquareSet::single(square), region, holds };
        let (Term::Beside(_, vectors) | Term::InLine(_, vectors)) = &region else { return Ok(lies(region)) };
        let through = match set {
            Expr::Ray(parts) => self.squares(&parts[2], view)?,
            _ => SquareSet::EMPTY,
        };
        let (origins, mut behind) = (self.squares(starts, view)?, Vec::new());
        for vector in vectors {
            let mut back = board.ray(square, vector.reversed());
            behind.extend(back.find(|&it| origins.has(it) || !through.has(it)).map(|it| (it, *vector)));
        }
        let (start, vector) = match (behind.iter().find(|start| origins.has(start.0)), &behind[..]) {
            (Some(&start), _) => start,
            (None, &[only]) if matches!(region, Term::Beside(..)) && !is_particular(starts) => only,
            _ => {
                return Ok(self
                    .ray_blockers(set, SquareSet::single(square), view)?
                    .unwrap_or_else(|| lies(region)));
            }
        };
        let (from, ways) = (Box::new(Term::Squares(SquareSet::single(start))), vectors.clone());
        let link = match region {
            Term::Beside(..) => Term::Beside(from, ways),
            _ => Term::InLine(from, vec![vector]),
        };
        let link = Fact::Lies { squares: SquareSet::single(square), region: link, holds: true };
        Ok(Fact::All(vec![link, self.member_fact(starts, &Value::Squares(SquareSet::single(start)), view)?]))
    }

    /// The pieces that stop a `ray` short of one of `targets`, if that is all that keeps it from there.
    fn ray_blockers(&mut self, ray: &Expr, targets: SquareSet, view: View) -> Outcome<Option<Fact>> {
        let Expr::Ray(parts) = ray else { return Ok(None) };
        let (starts, through) = (self.squares(&parts[0], view)?, self.squares(&parts[2], view)?);
        for vector in self.directions(&parts[1], view)? {
            for start in starts.squares() {
                let line: Vec<_> = self.rules.board.ray(start, vector).collect();
                let Some(end) = line.iter().position(|&square| targets.has(square)) else { continue };
                let closed = line[..end].iter().filter(|&&square| !through.has(square));
                let facts: Vec<_> =
                    closed.map(|&it| self.refused_square(&parts[2], it, view)).collect::<Outcome<_>>()?;
                if !facts.is_empty() {
                    return Ok(Some(Fact::All(facts)));
                }
            }
        }
        Ok(None)
    }

    /// What a move has for a property: only what is on `square`, if one is given.
    fn move_fact(
        &mut self,
        owner: &Expr,
        property: Property,
        square: Option<Square>,
        view: View,
    ) -> Outcome<Fact> {
        let chosen = self.chosen(owner, view)?;
        let (action, family) = (&chosen.action, &self.rules.families[chosen.action.family]);
        let placed = |places: &[(LayerId, Square)]| {
            let wanted = places.iter().filter(|place| square.is_none_or(|square| square == place.1));
            let sort = |&(layer, square): &(LayerId, Square)| {
                let event = chosen
                    .events
                    .iter()
                    .find(|it| it.origin == square && self.rules.layer_of(it.sort) == layer);
                Some((event.map(|it| it.sort).or(view.setup.at(layer, square).map(|it| it.sort()))?, square))
            };
            wanted.filter_map(sort).collect::<Vec<_>>()
        };
        let maker = family.kind.filter(|_| !family.is_drop).and_then(|kind| {
            let event = chosen
                .events
                .iter()
                .find(|it| it.origin == action.origin && self.rules.kind_of(it.sort) == kind);
            Some((event?.sort, action.origin))
        });
        let aspect = match property {
            Property::Captured | Property::CapturedFrom => Aspect::Captures(placed(&chosen.captured)),
            Property::Moved | Property::MovedFrom => Aspect::Shifts(placed(&chosen.moved)),
            Property::Destination if family.kind.is_some() => Aspect::Reaches(action.destination),
            Property::Origin if maker.is_some() => Aspect::Leaves(action.origin),
            _ => Aspect::MadeBy(maker),
        };
        Ok(Fact::Move(action.clone(), aspect))
    }

    /// For `some`.
    pub(super) fn presence(&mut self, set: &Expr, view: View) -> Outcome<Fact> {
        let set = if let Expr::SquaresOf(pieces) = set { pieces } else { set };
        let members = self.members_of(set, view)?;
        // A mark on edges is written out as marks on squares, of which only the edge is worth telling.
        let marks = &self.rules.marks;
        let mut edge = None;
        Part::Expr(set).walk(|part| {
            if let Part::Expr(Expr::Mark(mark)) = part {
                edge = edge.or(marks[*mark].edge.map(|_| *mark));
            }
            true
        });
        let Some(member) = members.first() else {
            return edge.map_or_else(|| self.absence(set, view), |mark| Ok(Fact::Lacking(Term::Mark(mark))));
        };
        let fact = self.member_fact(set, member, view)?;
        let wall = fact.find(&|fact| match fact {
            Fact::Lies { region: Term::Mark(mark), .. } if marks[*mark].edge.is_some() => Some(fact.clone()),
            _ => None,
        });
        Ok(match (wall, member) {
            (Some(wall), _) => wall,
            // That a move is some piece's goes without saying.
            _ if matches!(set, Expr::Property(_, Property::Piece)) => Fact::NONE,
            (_, &Value::Piece(sort, square)) => Fact::All(vec![Fact::Stands((sort, square)), fact]),
            _ => fact,
        })
    }

    /// Why a set is empty.
    pub(super) fn absence(&mut self, set: &Expr, view: View) -> Outcome<Fact> {
        self.looking_into(|run| match set {
            Expr::SquaresOf(inner) => run.absence(inner, view),
            Expr::Property(owner, property) if matches!(run.value(owner, view)?, Value::Move(_)) => {
                run.move_fact(owner, *property, None, view)
            }
            Expr::Call(id, _) if run.has_name(*id) => Ok(Fact::Lacking(run.term(set, view)?)),
            Expr::Probe(..)
            | Expr::Call(..)
            | Expr::If(_)
            | Expr::After { .. }
            | Expr::Across(_)
            | Expr::Recall(..) => run.through(set, view, &mut |run, inner, view| run.absence(inner, view)),
            Expr::Combine(SetOperator::And | SetOperator::Except, left, right) | Expr::At(left, right)
                if is_particular(set) =>
            {
                let few = if is_particular(left) { left } else { right };
                let members = run.members_of(few, view)?;
                if members.is_empty() {
                    return run.absence(few, view);
                } else if members.len() > MOST_CASES {
                    return Ok(Fact::Lacking(run.term(set, view)?));
                }
                let mut facts = Vec::new();
                for member in &members {
                    facts.push(run.member_fact(few, member, view)?);
                    facts.push(match (set, member) {
                        (Expr::At(..), Value::Squares(square)) => {
                            run.occupant_fact(left, square.lowest(), view)?
                        }
                        _ => run.member_fact(set, member, view)?,
                    });
                }
                Ok(Fact::All(facts))
            }
            Expr::Combine(SetOperator::And, left, right) | Expr::At(left, right) => {
                let (ray, other) = if matches!(**left, Expr::Ray(_)) { (left, right) } else { (right, left) };
                let targets = run.members_of(other, view)?.iter().filter_map(Value::square).collect();
                run.ray_blockers(ray, targets, view)?
                    .map_or_else(|| Ok(Fact::Lacking(run.term(set, view)?)), Ok)
            }
            _ => Ok(Fact::Lacking(run.term(set, view)?)),
        })
    }

    /// For `in` between sets.
    pub(super) fn inclusion(&mut self, inner: &Expr, outer: &Expr, holds: bool, view: View) -> Outcome<Fact> {
        let mut members = self.members_of(inner, view)?;
        if members.is_empty() {
            return self.absence(inner, view);
        } else if holds && members.len() > MOST_CASES {
            return Ok(match self.value(inner, view)? {
                Value::Squares(squares) => Fact::Lies { squares, region: self.term(outer, view)?, holds },
                _ => Fact::Lacking(Term::Combine(
                    SetOperator::Except,
                    [self.term(inner, view)?, self.term(outer, view)?].into(),
                )),
            });
        }
        let mut facts = Vec::new();
        for member in members.drain(..) {
            if self.has_member(outer, &member, view)? == holds && (holds || facts.is_empty()) {
                facts.extend(if let Value::Piece(sort, at) = member {
                    Some(Fact::Stands((sort, at)))
                } else {
                    None
                });
                facts.extend([
                    self.member_fact(inner, &member, view)?,
                    self.member_fact(outer, &member, view)?,
                ]);
            }
        }
        Ok(Fact::All(facts))
    }

    /// The `never move` or `never capture` that covers a piece, if one does.
    pub(super) fn bar_on(&mut self, piece: Placed, from: Bar, view: View) -> Outcome<Option<Fact>> {
        let clauses = if from == Bar::Moving { &self.rules.never_moved } else { &self.rules.never_captured };
        for Ruled { rule, it } in clauses {
            let (view, member) =
                (View::new(view.setup, view.scope.mover, *rule), Value::Piece(piece.0, piece.1));
            if self.has_member(it, &member, view)? {
                let because = self.member_fact(it, &member, view)?.into();
                return Ok(Some(Fact::Barred { rule: *rule, piece, from, because }));
            }
        }
        Ok(None)
    }

    pub(super) fn attack_fact(&mut self, attackers: &Expr, targets: &Expr, view: View) -> Outcome<Fact> {
        let (rules, setup) = (self.rules, view.setup);
        let (all, squares) = (self.description(attackers, view)?, self.squares(targets, view)?);
        let victims = match targets {
            Expr::SquaresOf(pieces) => {
                let pieces = self.description(pieces, view)?;
                self.matches(&pieces, setup)
            }
            _ => Vec::new(),
        };
        let attack = |(sort, origin, target)| {
            let victim = victims.iter().find(|victim| victim.1 == target).map(|victim| victim.0);
            Fact::Attack { attacker: (sort, origin), target, victim }
        };
        let mut facts = Vec::new();
        for (sort, origin) in self.matches(&all, setup) {
            let one = Description::At(1 << sort.index(), SquareSet::single(origin));
            facts.extend(self.attacks(setup, &one, squares, true)?.map(attack));
        }
        if !facts.is_empty() {
            return Ok(Fact::All(facts));
        }
        if let Some(found @ (sort, origin, target)) = self.attacks(setup, &all, squares, false)? {
            let theirs = View::new(setup, rules.owner(sort).unwrap_or(setup.actor), view.scope.rule);
            let bar = match self.bar_on((sort, origin), Bar::Moving, theirs)? {
                None => self.bar_on_attack(setup, (sort, origin), target)?,
                bar => bar,
            };
            if let Some(bar) = bar {
                return Ok(Fact::Despite([attack(found), bar].into()));
            }
        }
        if !squares.any() {
            return self.absence(targets, view);
        }
        let attackers = self.term(attackers, view)?.sorts(rules).unwrap_or(0);
        Ok(Fact::Unattacked { attackers, targets: squares, victims })
    }
}
