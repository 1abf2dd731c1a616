//! Specialises checked rules into a plan, by evaluating all that does not depend on the position.

mod aftermath;
mod algebra;
mod attack;
mod ban;
mod call;
mod cards;
mod duty;
mod effect;
mod expression;
mod fixed;
mod generator;
mod leg;
mod line;
mod looping;
mod meeting;
mod never;
mod pieces;
mod probe;
mod reading;
mod retrace;
mod roll;
mod screen;
mod sieve;
mod size;
mod special;
mod suspects;
mod tables;
mod value;
mod variable;
mod ward;

use index_vec::IndexVec;
use std::collections::HashMap;

use super::code::{Cond, Rays, Register, Set, Threat};
use super::plan::{ClaimPlan, Plan, PlayerPlan};
use super::{Purpose, layout::Layout, square_filter::SquareFilter, table::Table};
use super::{judging::Ban, roll::Rolls};
use crate::board::{Shift, Vector};
use crate::engine::Question;
use crate::limit::Limit;
use crate::problem::{Code, Problem};
use crate::rules::{
    Choices, Claim, Effect, Event, Expr, FIRST_FREE_SLOT, FamilyId, Keeping, MOVE, Occasion, Part, PlayerId,
    RuleId, Ruled, Rules, SetOperator, Statement, Subject,
};
use algebra::Algebra;
use value::{Scope, Value};

const MOST_WORK: usize = 2_000_000;
/// Past this much work no further shortcut is looked for, which is slower but never wrong.
const MOST_ANALYSIS: usize = 5_000_000;
/// The plan is run by recursion, so its depth is bounded.
const DEEPEST: usize = 400;

struct Compiler<'r> {
    rules: &'r Rules,
    layout: Layout,
    sets: Algebra,
    /// The rules that some trigger asks about with `cause is`.
    causes: Vec<RuleId>,
    can_continue_turn: bool,
    purpose: Purpose,
    functions: Vec<call::Function>,
    /// By the first of a group of `never` clauses.
    covering_calls: HashMap<(*const Ruled<Expr>, PlayerId), value::Description>,
    /// `None` while the family is being compiled.
    families: HashMap<(PlayerId, FamilyId), Option<generator::CompiledFamily>>,
    threats: Vec<(value::Description, Vec<Threat>)>,
    /// Whose candidates are searched, the register of each, and the test.
    searches: Vec<(PlayerId, Register, Cond)>,
    shifts: HashMap<Vector, Shift>,
    rays: HashMap<Vec<Vector>, (Rays, Table)>,
    next_register: Register,
    frame: usize,
    work: usize,
    /// The work that has gone into finding shortcuts.
    analysed: std::cell::Cell<usize>,
    depth: usize,
}

type Attempt<T> = Result<T, Problem>;

pub fn plan(rules: &Rules, layout: Layout, purpose: Purpose) -> Attempt<Plan> {
    let mut compiler = Compiler {
        rules,
        layout,
        sets: Algebra(rules.board.squares),
        causes: Vec::new(),
        can_continue_turn: false,
        purpose,
        functions: Vec::new(),
        covering_calls: HashMap::new(),
        families: HashMap::new(),
        threats: Vec::new(),
        searches: Vec::new(),
        shifts: HashMap::new(),
        rays: HashMap::new(),
        next_register: FIRST_FREE_SLOT,
        frame: FIRST_FREE_SLOT.index(),
        work: 0,
        analysed: Default::default(),
        depth: 0,
    };
    compiler.survey_effects();
    let players = rules.players.indices().map(|mover| compiler.player(mover));
    let mut players = players.collect::<Attempt<IndexVec<PlayerId, _>>>()?;
    let functions = compiler.function_bodies()?;
    let mut memos = Vec::new();
    for (mover, player) in players.iter_mut_enumerated() {
        screen::Screening { compiler: &compiler, functions: &functions, memos: &mut memos, mover }
            .screen(player);
    }
    let sift = |&(mover, register, ref test): &(PlayerId, Register, Cond)| {
        let screening =
            screen::Screening { compiler: &compiler, functions: &functions, memos: &mut memos, mover };
        compiler
            .may_analyse(rules.families.len() * 100)
            .then(|| screening.worth_making(&players[mover], register, test))
    };
    let searches = compiler.searches.iter().map(sift).collect();
    let Compiler { layout, frame, causes, .. } = compiler;
    let (causes, is_probing) = (causes.len() + 1, purpose == Purpose::Search);
    let own_rules = rules.statements.iter().map(|statement| rules.is_own(&statement.span)).collect();
    Ok(Plan {
        layout,
        players,
        functions,
        memos,
        searches,
        frame,
        causes,
        cancellable: cancellable(rules),
        is_probing,
        own_rules,
    })
}

fn cancellable(rules: &Rules) -> IndexVec<FamilyId, bool> {
    let cancels = |part: Part| match part {
        Part::Effect(Effect::Choose { among, .. }) => {
            !matches!(among, Choices::Kinds(_) | Choices::Numbers { .. })
        }
        part => matches!(part, Part::Effect(Effect::Only(_) | Effect::Memory(Keeping::Restore, _))),
    };
    let any_cancels =
        |effects: &[Effect]| effects.iter().any(|effect| Part::Effect(effect).contains(cancels));
    let by_trigger = rules.triggers.iter().any(|trigger| any_cancels(&trigger.it.effects));
    rules.families.iter().map(|family| by_trigger || any_cancels(&family.effects)).collect()
}

impl Compiler<'_> {
    fn survey_effects(&mut self) {
        let triggers = self.rules.triggers.iter().map(|trigger| &trigger.it);
        let effects = triggers.clone().flat_map(|trigger| &trigger.effects);
        let effects = effects.chain(self.rules.families.iter().flat_map(|family| &family.effects));
        for part in effects.map(Part::Effect).chain(triggers.map(|trigger| Part::Expr(&trigger.condition))) {
            part.walk(|part| {
                match part {
                    Part::Expr(Expr::CausedBy(rule)) if !self.causes.contains(rule) => {
                        self.causes.push(*rule)
                    }
                    Part::Effect(Effect::ContinueTurn) => self.can_continue_turn = true,
                    _ => {}
                }
                true
            });
        }
    }

    fn too_large<T>(&self, rule: RuleId, how: &str) -> Attempt<T> {
        let Statement { what, name, span, .. } = &self.rules.statements[rule];
        let help = "nest fewer loops and definitions, or write a long path with `repeat` or `slide`";
        Err(Problem::new(Code::Limit, format!("the {what} `{name}` is too large: {how}"), help).at(span))
    }

    /// Counts what is made, or is about to be copied.
    fn afford(&mut self, parts: usize, rule: RuleId) -> Attempt<()> {
        self.work += parts;
        match self.work {
            ..=MOST_WORK => Ok(()),
            _ => self.too_large(
                rule,
                &Limit::new(MOST_WORK, "parts").passed_uncounted("with it written out, the rules have"),
            ),
        }
    }

    fn may_analyse(&self, work: usize) -> bool {
        self.analysed.replace(self.analysed.get() + work) + work <= MOST_ANALYSIS
    }

    /// Counts one unit of work, one level deeper.
    fn descend<T>(&mut self, rule: RuleId, work: impl FnOnce(&mut Self) -> Attempt<T>) -> Attempt<T> {
        self.afford(1, rule)?;
        if self.depth >= DEEPEST {
            return self
                .too_large(rule, &Limit::new(DEEPEST, "levels deep").passed_uncounted("written out, it is"));
        }
        self.depth += 1;
        let result = crate::stack::with_room(|| work(self));
        self.depth -= 1;
        result
    }

    /// Compiles something that runs in a frame of its own.
    fn routine<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.next_register, FIRST_FREE_SLOT);
        let result = work(self);
        self.next_register = outer;
        result
    }

    /// Registers are never reused within a routine, so code can be inlined anywhere in it.
    fn register(&mut self) -> Register {
        self.next_register += 1;
        self.frame = self.frame.max(self.next_register.index());
        self.next_register - 1
    }

    fn shift(&mut self, vector: Vector) -> Shift {
        self.shifts.entry(vector).or_insert_with(|| Shift::new(&self.rules.board, vector)).clone()
    }

    fn filter(&self, set: &Set) -> SquareFilter {
        SquareFilter::new(self.rules.board.squares).and(set, 0)
    }

    fn filter_or_anywhere(&self, set: &Set) -> SquareFilter {
        if *set == self.sets.everywhere() { SquareFilter::anywhere() } else { self.filter(set) }
    }

    /// For a test that is run in every position.
    fn flattened(&self, test: Cond) -> Cond {
        let each = |parts: Vec<Cond>| parts.into_iter().map(|part| self.flattened(part)).collect();
        match test {
            Cond::Not(inner) => Cond::Not(Box::new(self.flattened(*inner))),
            Cond::And(parts) => Cond::And(each(parts)),
            Cond::Or(parts) => Cond::Or(each(parts)),
            Cond::Any(set @ Set::And(_)) => match self.filter(&set) {
                filter if filter.rest.is_empty() => Cond::Passes(Box::new(filter)),
                _ => Cond::Any(set),
            },
            other => other,
        }
    }

    fn test(&mut self, mover: PlayerId, rule: RuleId, condition: &Expr) -> Attempt<Cond> {
        self.routine(|this| this.cond(condition, &Scope::new(mover, rule).with(MOVE, Value::Move(MOVE))))
    }

    fn test_all(&mut self, mover: PlayerId, rule: RuleId, conditions: &[&Expr]) -> Attempt<Cond> {
        let whole = Expr::joined(SetOperator::And, conditions.iter().copied().cloned().collect())
            .unwrap_or(Expr::Truth(true));
        self.test(mover, rule, &whole)
    }

    fn player(&mut self, mover: PlayerId) -> Attempt<PlayerPlan> {
        let rules = self.rules;
        let bans = self.bans(mover)?;
        let mut plan = PlayerPlan {
            families: IndexVec::new(),
            reactions: Vec::new(),
            closing: Vec::new(),
            lapses: self.lapses(mover)?,
            closing_chooses: true,
            lasting_bans: bans.iter().all(Ban::is_lasting).then(|| (0..bans.len()).collect()),
            bans,
            duties: self.duties(mover)?,
            rolls: Rolls::default(),
            has_asides: rules.families.iter().any(|family| family.is_aside),
            safety: None,
            endings: Vec::new(),
            requirements: Vec::new(),
            other_questions: Vec::new(),
            readings: rules
                .notation
                .readings
                .iter()
                .map(|reading| self.test(mover, reading.rule, &reading.it.1))
                .collect::<Attempt<_>>()?,
            claims: Vec::new(),
        };
        if self.purpose != Purpose::Play {
            let claims = rules.invariants.iter().chain(&rules.situations);
            plan.claims = claims.map(|claim| self.claim(mover, claim)).collect::<Attempt<_>>()?;
        }
        for occasion in [Occasion::MoveEnds, Occasion::ActionEnds, Occasion::ClockIsReset, Occasion::TurnEnds]
        {
            let ops =
                self.triggers(Scope::new(mover, RuleId::FIRST), |trigger| trigger.occasion == occasion)?;
            plan.closing.extend((!ops.is_empty()).then_some((occasion, ops)));
        }
        for family in rules.families.indices() {
            plan.families.extend(self.family(mover, family)?.map(|(family, _)| family.clone()));
        }
        for event in Event::ALL {
            for cause in [None].into_iter().chain(self.causes.clone().into_iter().map(Some)) {
                for sort in rules.sort_places() {
                    let mut scope = Scope::new(mover, RuleId::FIRST).about(sort);
                    scope.cause = cause;
                    self.afford(1 + rules.triggers.len() / 64, cause.unwrap_or(RuleId::FIRST))?;
                    plan.reactions.push(self.triggers(scope, |trigger| event.is(trigger.occasion))?);
                }
            }
        }
        for question in Question::all(rules) {
            let Ruled { rule, it } = question.condition(rules);
            let test = self.test(mover, rule, it)?;
            match question {
                Question::Ending(_) => plan.endings.push(self.flattened(test)),
                Question::Requirement(_) => plan.requirements.push(test),
                _ => plan.other_questions.push((question, test)),
            }
        }
        Ok(plan)
    }

    fn claim(&mut self, mover: PlayerId, Ruled { rule, it: claim }: &Ruled<Claim>) -> Attempt<ClaimPlan> {
        if claim.subject == Subject::Game {
            let never = Cond::Constant(false);
            return Ok(ClaimPlan {
                per_move: false,
                given: never.clone(),
                given_move: never,
                expected: Vec::new(),
            });
        }
        let premises = claim.given.conjuncts();
        let (early, late) =
            premises.split_at(premises.iter().take_while(|premise| !premise.speaks_of_move()).count());
        let (given, given_move) = (self.test_all(mover, *rule, early)?, self.test_all(mover, *rule, late)?);
        let expected =
            claim.expected.iter().map(|(test, _)| self.test(mover, *rule, test)).collect::<Attempt<_>>()?;
        Ok(ClaimPlan { per_move: claim.subject == Subject::Move, given, given_move, expected })
    }
}
