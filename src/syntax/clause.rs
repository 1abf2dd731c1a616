//! Builds what stands inside a rule: clauses, paths and effects.

use super::Rule as R;
use super::expression::{condition, expression};
use super::node::Node;
use super::tree::{
    Among, Answer, Clause, Duty, Effect, Effects, Ending, Keeping, Liberty, Located, Occasion, Path, Rounds,
    Turning, Verdict,
};

pub fn clause(node: &Node) -> Located<Clause> {
    Located { span: node.span.clone(), it: bare_clause(node) }
}

fn bare_clause(clause: &Node) -> Clause {
    let (subject, node) = (&clause.children[0], &clause.children[clause.children.len() - 1]);
    let value = || expression(node.the(R::expression));
    let name = || node.the(R::name).word();
    let guard = node.find(R::condition).map(condition);
    match node.rule {
        R::for_clauses => Clause::For {
            variable: name(),
            values: value(),
            clauses: node.all(R::clause).map(self::clause).collect(),
        },
        R::movement => Clause::Movement {
            pieces: expression(subject),
            class: node.find(R::name).map(Node::word),
            path: path(node.the(R::path)),
            effects: effects_in(node),
        },
        R::drop => Clause::Drop {
            pieces: expression(subject),
            class: node.find(R::name).map(Node::word),
            squares: value(),
            effects: effects_in(node),
        },
        R::action => Clause::Action {
            name: name(),
            is_aside: node.has(R::ASIDE),
            condition: guard,
            effects: effects_in(node),
        },
        R::play => Clause::Play { windows: node.words(R::name), condition: guard, effects: effects_in(node) },
        R::allow if node.has(R::MOVING) => Clause::Allow(Liberty::Moving, value()),
        R::allow if node.has(R::CAPTURING) => Clause::Allow(Liberty::Capturing, value()),
        R::allow => Clause::Allow(Liberty::Move, condition(node.the(R::condition))),
        R::suspend => Clause::Suspend(node.all(R::reference).map(Node::reference).collect(), guard),
        R::acts => Clause::Acts(expression(subject), condition(node.the(R::condition))),
        R::sees => Clause::Sees {
            viewer: expression(subject),
            zone: expression(node.the(R::member_of)),
            condition: guard,
        },
        R::never if node.has(R::STEP) => Clause::NeverStep(condition(node.the(R::condition))),
        R::never if node.has(R::MOVE) => Clause::NeverMove(value()),
        R::never => Clause::NeverCapture(value()),
        R::trigger => Clause::Trigger {
            occasion: occasion(node),
            pieces: node.find(R::subject).map(expression),
            condition: guard,
            effects: effects_in(node),
        },
        R::exit => Clause::Trigger {
            occasion: Occasion::ActionEnds,
            pieces: None,
            condition: guard,
            effects: vec![Located { span: clause.span.clone(), it: Effect::DropOut(expression(subject)) }],
        },
        R::forbid => Clause::Forbid(condition(node.the(R::condition))),
        R::must if node.has(R::MAXIMIZE) => Clause::Must { duty: Duty::Maximize(value()), condition: guard },
        R::must if node.has(R::THAT) => Clause::Must { duty: Duty::SoThat(value()), condition: guard },
        R::must => Clause::Must { duty: Duty::Class(name()), condition: guard },
        R::claim if node.has(R::stretch) => Clause::LongClaim {
            turns: node.the(R::stretch).the(R::number).number(),
            same: node.the(R::stretch).all(R::expression).map(expression).collect(),
            condition: guard,
        },
        R::claim => Clause::Claim(condition(node.the(R::condition))),
        R::declare => Clause::DeclareDraw(condition(node.the(R::condition))),
        R::require => Clause::Require { condition: value(), otherwise: node.find(R::text).map(Node::word) },
        _ => Clause::Ending(ending(subject, node)),
    }
}

/// `subject` is looked at only if the ending is a win or a loss.
pub fn ending(subject: &Node, node: &Node) -> Ending {
    let verdict = match node.children[0].rule {
        R::WINS => Verdict::Wins(expression(subject)),
        R::LOSES | R::DROPS => Verdict::Loses(expression(subject)),
        _ => Verdict::Draw,
    };
    Ending { verdict, drops_out: node.rule == R::exit, condition: node.find(R::condition).map(condition) }
}

fn occasion(trigger: &Node) -> Occasion {
    match trigger.find(R::event).and_then(|event| event.children.last()).map(|word| word.rule) {
        Some(R::MOVES) => Occasion::Moves,
        Some(R::ARRIVES) => Occasion::Arrives,
        Some(R::CHANGES) => Occasion::Changes,
        Some(R::CAPTURED) => Occasion::Captured,
        Some(R::REMOVED) => Occasion::Removed,
        Some(R::PLACED) => Occasion::Placed,
        Some(_) => Occasion::Swapped,
        None => match trigger.the(R::moment).children[1].rule {
            R::TURN => Occasion::TurnEnds,
            R::MOVE => Occasion::MoveEnds,
            R::GAME => Occasion::GameBegins,
            R::CLOCK => Occasion::ClockIsReset,
            R::LAPSES => Occasion::Lapses,
            _ => Occasion::ActionEnds,
        },
    }
}

pub fn path(node: &Node) -> Path {
    let inner = |node: &Node| expression(node.the(R::expression));
    let group = || path(node.the(R::group));
    match node.rule {
        R::path => Path::Either(node.all(R::sequence).map(path).collect()),
        R::sequence => Path::Way(node.span.clone(), node.children.iter().step_by(2).map(path).collect()),
        R::step => {
            let step = Path::Step {
                slides: node.has(R::SLIDE),
                directions: node.find(R::expression).map(expression),
                turning: node.find(R::turning).map(|turning| Turning {
                    degrees: turning.the(R::number).number(),
                    left: !turning.has(R::RIGHT_WORD),
                    right: !turning.has(R::LEFT_WORD),
                }),
                through: node.find(R::through).map(inner),
                span: node.span.clone(),
            };
            Path::Sequence([step].into_iter().chain(node.find(R::target).map(inner).map(Path::On)).collect())
        }
        R::on => Path::On(inner(node)),
        R::condition => Path::If(condition(node)),
        R::CAPTURE => Path::Capture,
        R::prisoner => Path::Sequence(vec![Path::Capture, Path::Imprison(node.span.clone())]),
        R::change => Path::Become(node.the(R::reference).reference()),
        R::LAND => Path::Land,
        R::maybe => Path::Either(vec![Path::Sequence(Vec::new()), group()]),
        R::repeat => Path::Repeat {
            body: Box::new(group()),
            rounds: Rounds { is_exhaustive: node.has(R::POSSIBLE), may_be_none: !node.has(R::REPEAT) },
            span: node.span.clone(),
        },
        R::group => path(node.the(R::path)),
        _ => Path::Use(node.the(R::reference).reference(), super::expression::arguments(node)),
    }
}

/// The effects of the first block in `node`, if it has one.
pub fn effects_in(node: &Node) -> Effects {
    node.find(R::effects).map(effects).unwrap_or_default()
}

pub fn effects(block: &Node) -> Effects {
    block.all(R::effect).map(|node| Located { span: node.span.clone(), it: effect(node) }).collect()
}

fn effect(effect: &Node) -> Effect {
    let (subject, node) = (&effect.children[0], &effect.children[effect.children.len() - 1]);
    let value = |index| expression(node.nth(R::expression, index));
    let member = |index| node.all(R::member_of).nth(index).map(expression);
    let first_member = || expression(node.the(R::member_of));
    let second_member = || expression(node.nth(R::member_of, 1));
    let reference = || node.the(R::reference).reference();
    match node.rule {
        R::if_effect => conditional(node).it,
        R::far_effect => Effect::Across(effects_in(node)),
        R::for_effect => {
            let effects = if node.has(R::condition) { vec![conditional(node)] } else { effects_in(node) };
            Effect::For { variable: node.the(R::name).word(), domain: value(0), effects }
        }
        R::chooses => {
            let picks: Vec<_> = node.all(R::pick).collect();
            choice(subject, &picks, effects_in(node))
        }
        R::only => Effect::Only(condition(node.the(R::condition))),
        R::send => Effect::Send {
            what: value(0),
            deals: node.has(R::DEAL),
            from: first_member(),
            to: second_member(),
        },
        R::shuffle => Effect::Shuffle(first_member()),
        R::enact => Effect::Enact(first_member(), member(1)),
        R::repeal => Effect::Repeal(first_member()),
        R::DOWN => Effect::CountDown,
        R::memory_effect if node.has(R::REMEMBER) => Effect::Memory(Keeping::Remember, reference()),
        R::memory_effect if node.has(R::RESTORE) => Effect::Memory(Keeping::Restore, reference()),
        R::memory_effect => Effect::Memory(Keeping::Forget, reference()),
        R::put if node.has(R::BETWEEN) => Effect::PutBetween(reference(), first_member(), second_member()),
        R::move_effect => Effect::Move(value(0), value(1)),
        R::take if node.has(R::CAPTURE) => Effect::Capture(value(0)),
        R::take => Effect::Remove(value(0)),
        R::place => Effect::Place { kind: first_member(), owner: member(1), squares: value(0) },
        R::swap => Effect::Swap(value(0), value(1)),
        R::becomes => Effect::Become { pieces: expression(subject), kind: first_member(), owner: member(1) },
        R::put => Effect::Put(reference(), value(0)),
        R::clear => Effect::Clear(reference(), node.find(R::expression).map(expression)),
        R::set | R::add => {
            Effect::Set { counter: first_member(), value: value(0), adds: node.rule == R::add }
        }
        R::OUT => Effect::DropOut(expression(subject)),
        R::CLOCK => Effect::ResetClock,
        R::TURN => Effect::ContinueTurn,
        _ => Effect::NextPlayer(value(0)),
    }
}

/// Each of `picks` is a choice inside the one before it.
fn choice(chooser: &Node, picks: &[&Node], mut effects: Effects) -> Effect {
    let pick = picks[0];
    if let Some(next) = picks.get(1) {
        effects = vec![Located { span: next.span.clone(), it: choice(chooser, &picks[1..], effects) }];
    }
    if let Some(test) = pick.find(R::condition) {
        effects.insert(0, Located { span: test.span.clone(), it: Effect::Only(condition(test)) });
    }
    let value = || expression(pick.the(R::expression));
    let among = match pick.children[0].rule {
        R::KIND => Among::Kinds(value()),
        R::SQUARE => Among::Squares(value()),
        R::PIECE => Among::Pieces(value()),
        R::CARD => Among::Cards(value()),
        R::name => {
            let answer = |node: &Node| Answer {
                name: node.children[0].word(),
                written: node.find(R::text).map(Node::word),
            };
            Among::Answers(pick.all(R::answer).map(answer).collect())
        }
        _ => Among::Numbers(expression(pick.the(R::sum)), expression(pick.nth(R::sum, 1))),
    };
    Effect::Choose { chooser: expression(chooser), variable: pick.the(R::name).word(), among, effects }
}

fn conditional(node: &Node) -> Located<Effect> {
    let otherwise = match node.find(R::if_effect) {
        Some(chained) => vec![conditional(chained)],
        None => node.all(R::effects).nth(1).map(effects).unwrap_or_default(),
    };
    let it = Effect::If { condition: condition(node.the(R::condition)), then: effects_in(node), otherwise };
    Located { span: node.span.clone(), it }
}
