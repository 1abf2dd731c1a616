//! Builds the declarations and settings of a file.

use super::Rule as R;
use super::clause::{clause, effects, ending, path};
use super::expression::{condition, expression, worded};
use super::node::Node;
use super::tree::{
    Body, Category, Claim, Declaration, Expression, File, Intention, Item, Located, OptionValues, Parameter,
    Parent, Player, Reading, Reference, Rule, Setting, SettingValue, Standing, Subject, Visibility, Window,
    Word,
};
use crate::board::{Shape, Tiling};

pub fn parents(header: &Node) -> Vec<Parent> {
    let parent = |node: &Node| match node.find(R::text) {
        Some(path) => Parent::Path(path.word()),
        None => Parent::Bundled(node.word()),
    };
    header.all(R::parent).map(parent).collect()
}

pub fn file(node: &Node) -> File {
    let header = node.the(R::header);
    let item =
        |node: &Node| node.children.last().map(|last| item(last, node.sentence(), node.has(R::REPLACE)));
    File {
        about: header.sentence(),
        name: header.the(R::variant_name).word(),
        title: header.find(R::text).map(Node::word),
        aliases: header.all(R::aliases).flat_map(|aliases| aliases.words(R::text)).collect(),
        items: node.all(R::item).filter(|item| !item.has(R::intention)).filter_map(item).collect(),
        intentions: node.all(R::item).flat_map(|item| item.all(R::intention)).map(intention).collect(),
    }
}

fn intention(node: &Node) -> Intention {
    Intention { flaw: node.the(R::name).word(), subjects: node.words(R::name).split_off(1) }
}

fn item(node: &Node, sentence: String, replaces: bool) -> Item {
    if let Some(category) = node.find(R::category) {
        return Item::Removal(self::category(category), node.all(R::label).map(Node::reference).collect());
    }
    if let Some(label) = node.find(R::label) {
        let declaration = Declaration {
            sentence,
            replaces,
            label: label.reference(),
            body: body(node),
            span: node.span.clone(),
            tokens: node.tokens(),
        };
        return Item::Declaration(Box::new(declaration));
    }
    if node.rule == R::reading {
        return Item::Reading(Reading {
            texts: node.words(R::text),
            meaning: expression(node.the(R::expression)),
        });
    }
    Item::Setting(Setting { value: setting(node), tokens: node.tokens(), span: node.span.clone() })
}

fn category(node: &Node) -> Category {
    match node.children[0].rule {
        R::RULE => Category::Rule,
        R::INVARIANT => Category::Invariant,
        R::SITUATION => Category::Situation,
        R::OPTION => Category::Option,
        R::PIECE => Category::Piece,
        R::TAG => Category::Tag,
        R::MARK_WORD => Category::Mark,
        R::COUNTER => Category::Counter,
        R::PATH => Category::Path,
        R::CARD => Category::Card,
        R::WINDOW => Category::Window,
        R::ZONE => Category::Zone,
        R::MEMORY => Category::Memory,
        _ => Category::Definition,
    }
}

fn body(node: &Node) -> Body {
    let layer = node.find(R::reference).map(Node::reference);
    let inner = |node: &Node| expression(node.the(R::expression));
    match node.rule {
        R::named_rule | R::card => Body::Rule(rule(node)),
        R::invariant => Body::Invariant(Claim {
            subject: subject(node),
            each: node.find(R::EACH).map(|each| each.span.clone()),
            is_reachable_only: node.has(R::REACHABLE),
            is_rare: node.has(R::RARE),
            guard: node.find(R::expression).map(expression),
            given: node.find(R::given).map(inner),
            expected: node.all(R::expect).map(inner).collect(),
        }),
        R::situation => situation(subject(node), inner(node)),
        R::option => Body::Option { values: option_values(node), standing: standing(node) },
        R::piece => Body::Piece {
            letter: node.the(R::text).word(),
            figures: node.all(R::text).nth(1).map(Node::word),
            is_neutral: node.has(R::NEUTRAL),
            unlettered: node.has(R::UNLETTERED),
            layer,
            elsewhere: node.all(R::foreign).flat_map(|list| list.all(R::text)).map(Node::word).collect(),
        },
        R::layer => Body::Layer,
        R::tag => {
            let letter = |node: &Node| (node.the(R::text).word(), node.the(R::square).word());
            Body::Tag {
                layer,
                letters: node.all(R::tag_letter).map(letter).collect(),
                by_file: node.has(R::by_file),
                suffix: node.find(R::text).map(Node::word),
            }
        }
        R::mark => Body::Mark { fleeting: node.has(R::FLEETING), on_edges: node.has(R::EDGES) },
        R::zone => {
            let visibility = match (node.has(R::PRIVATE), node.has(R::HIDDEN)) {
                (true, _) => Visibility::Private,
                (_, true) => Visibility::Hidden,
                _ => Visibility::Open,
            };
            Body::Zone { per_player: node.has(R::PER), visibility }
        }
        R::memory => Body::Memory,
        R::window => Body::Window(Window {
            title: node.find(R::text).map(Node::word),
            players: node.all(R::expression).map(expression).collect(),
            condition: condition(node.the(R::condition)),
            effects: [0, 1].map(|index| node.all(R::effects).nth(index).map(effects).unwrap_or_default()),
        }),
        R::counter => Body::Counter {
            per_player: node.has(R::PER),
            initial: node.find(R::number).map_or(0, |number| number.number().value),
            words: node.words(R::name),
        },
        R::path_definition => Body::Path { parameters: parameters(node), path: path(node.the(R::path)) },
        _ => Body::Definition {
            parameters: parameters(node),
            result: node.find(R::type_name).map(Node::word),
            value: worded(node),
        },
    }
}

fn subject(claim: &Node) -> Subject {
    match claim.find(R::symmetry) {
        Some(symmetry) => Subject::Mirror { files: symmetry.has(R::FILES), ranks: symmetry.has(R::RANKS) },
        None if claim.has(R::MOVE) => Subject::Move,
        None if claim.has(R::GAME) => Subject::Game,
        None => Subject::Position,
    }
}

fn situation(subject: Subject, condition: Expression) -> Body {
    Body::Situation(Claim {
        subject,
        each: None,
        is_reachable_only: false,
        is_rare: false,
        guard: None,
        given: Some(condition),
        expected: Vec::new(),
    })
}

/// A file that holds one situation, which is about moves if it names `move`.
pub fn query(node: &Node, name: &str) -> File {
    let (span, tokens) = (node.the(R::expression).span.clone(), node.tokens());
    let subject = if tokens.iter().any(|token| token == "move") { Subject::Move } else { Subject::Position };
    let declaration = Declaration {
        sentence: String::new(),
        replaces: false,
        label: Reference { variant: None, name: span.text().to_owned() + " ", span: span.clone() },
        body: situation(subject, expression(node.the(R::expression))),
        span: span.clone(),
        tokens,
    };
    let items = vec![Item::Declaration(Box::new(declaration))];
    File {
        about: String::new(),
        name: Word { text: name.to_owned(), span },
        title: None,
        aliases: Vec::new(),
        items,
        intentions: Vec::new(),
    }
}

fn rule(node: &Node) -> Rule {
    let inside = node.children.iter().skip_while(|child| child.rule != R::OPEN);
    let items = inside.filter(|child| !matches!(child.rule, R::OPEN | R::CLOSE | R::clause));
    Rule {
        standing: standing(node).or((node.rule == R::card).then_some(Standing::House)),
        amends: node.find(R::amendment).map(|amendment| amendment.the(R::name).word()),
        face: node.find(R::text).map(|title| (title.word(), node.the(R::number).number())),
        edition: node.find(R::edition).map(|edition| edition.the(R::number).number()),
        lasts: node.find(R::lasting).map(|lasting| lasting.find(R::number).map(Node::number)),
        priority: node.find(R::priority).map(|priority| priority.the(R::number).number().value),
        after: node.words(R::name),
        guard: node.find(R::expression).map(expression),
        items: items.map(|child| item(child, String::new(), false)).collect(),
        clauses: node.all(R::clause).map(clause).collect(),
    }
}

fn standing(node: &Node) -> Option<Standing> {
    Some(match node.find(R::standing)?.children[0].rule {
        R::STATED => Standing::Stated,
        R::INFERRED => Standing::Inferred,
        _ => Standing::House,
    })
}

fn option_values(node: &Node) -> OptionValues {
    let Some(range) = node.find(R::range) else {
        let values = node.children.iter().filter(|child| matches!(child.rule, R::name | R::odd_value));
        return OptionValues::Words(values.map(Node::word).collect());
    };
    let number = |index| range.nth(R::number, index).number();
    OptionValues::Range { default: number(0), least: number(1).value, most: number(2).value }
}

fn parameters(node: &Node) -> Vec<Parameter> {
    let parameter = |node: &Node| Parameter {
        name: node.the(R::name).word(),
        type_name: node.find(R::type_name).map(Node::word),
    };
    node.all(R::parameters).flat_map(|list| list.all(R::parameter)).map(parameter).collect()
}

fn setting(node: &Node) -> SettingValue {
    let reference = |node: &Node| node.the(R::reference).reference();
    let text = |node: &Node| node.the(R::text).word();
    let fields = node.all(R::start_field).map(|field| (reference(field), text(field))).collect();
    match node.rule {
        R::board => SettingValue::Board {
            shape: match node.children[1].rule {
                R::HEXAGON => Shape::Hexagon,
                R::STAR => Shape::Star,
                _ => Shape::Grid(if node.has(R::HEXAGONS) { Tiling::Hexagons } else { Tiling::Squares }),
            },
            width: node.the(R::number).number(),
            height: node.all(R::number).nth(1).unwrap_or(node.the(R::number)).number(),
            holes: node.words(R::square),
            wraps_files: node.has(R::FILES),
            wraps_ranks: node.has(R::RANKS),
        },
        R::players => {
            let player = |node: &Node| Player {
                name: node.the(R::name).word(),
                letter: text(node),
                facing: node.nth(R::name, 1).word(),
            };
            SettingValue::Players(node.all(R::player).map(player).collect())
        }
        R::boards => SettingValue::Boards { names: node.words(R::name), share_turn: node.has(R::SHARING) },
        R::coordinates => SettingValue::Coordinates {
            files: node.find(R::file_labels).map(text),
            ranks: node.find(R::rank_labels).map(text),
            is_only_read: node.has(R::READ),
        },
        R::towers => SettingValue::Towers(reference(node), node.the(R::number).number()),
        R::shuffled => SettingValue::Shuffled {
            squares: expression(node.the(R::expression)),
            is_alike: node.has(R::ALIKE),
            condition: node.all(R::expression).nth(1).map(expression),
        },
        R::other_position => {
            let field = |node: &Node| {
                (node.find(R::reference).map(Node::reference), node.find(R::text).map(Node::word))
            };
            SettingValue::OtherPosition(node.all(R::other_field).map(field).collect())
        }
        R::teams => {
            let seat = |seat: &Node| Located { span: seat.span.clone(), it: seat.words(R::name) };
            SettingValue::Teams(node.all(R::team).map(|team| team.all(R::seat).map(seat).collect()).collect())
        }
        R::pockets => SettingValue::Pockets(node.all(R::reference).map(Node::reference).collect()),
        R::merge => SettingValue::Merge(node.the(R::name).word()),
        R::first => SettingValue::First(node.the(R::name).word()),
        R::start => SettingValue::Start {
            layer: reference(node),
            board: node.find(R::name).map(Node::word),
            pieces: text(node),
            fields,
        },
        R::position => {
            let field =
                |node: &Node| if node.rule == R::text { Err(node.word()) } else { Ok(node.reference()) };
            SettingValue::Position(node.children.iter().skip(1).step_by(2).map(field).collect())
        }
        R::check => SettingValue::Check(reference(node)),
        R::write => SettingValue::Write { subject: reference(node), example: text(node) },
        R::numbering => {
            SettingValue::Numbering { squares: expression(node.the(R::expression)), prefixes: fields }
        }
        R::dealing => SettingValue::Dealing(reference(node)),
        R::deck => SettingValue::Deck(
            node.find(R::name).map(Node::word),
            node.all(R::reference).map(Node::reference).collect(),
        ),
        R::budget => SettingValue::Budget(node.the(R::number).number().value),
        R::prices => {
            SettingValue::Prices(node.the(R::number).number().value..=node.nth(R::number, 1).number().value)
        }
        R::draw_clock => SettingValue::DrawClock(node.the(R::number).number()),
        _ => {
            let endings = node
                .children
                .windows(2)
                .filter(|pair| matches!(pair[1].rule, R::draw | R::verdict | R::exit));
            let located = |pair: &[Node]| {
                let first = &pair[usize::from(pair[1].rule == R::draw)];
                Located { span: first.span.through(&pair[1].span), it: ending(&pair[0], &pair[1]) }
            };
            SettingValue::NoMove(endings.map(located).collect())
        }
    }
}
