//! Builds the declarations and settings of a file.

use super::{
    Rule as R,
    clause::{clause, ending, path},
    expression::expression,
    node::Node,
    tree::*,
};

pub fn file(node: &Node) -> File {
    let header = node.the(R::header);
    let parent = |node: &Node| match node.find(R::text) {
        Some(path) => Parent::Path(path.word()),
        None => Parent::Bundled(node.word()),
    };
    let item =
        |node: &Node| node.children.last().map(|last| item(last, node.sentence(), node.has(R::REPLACE)));
    File {
        about: header.sentence(),
        name: header.the(R::variant_name).word(),
        title: header.find(R::text).map(Node::word),
        parents: header.all(R::parent).map(parent).collect(),
        items: node.all(R::item).filter_map(item).collect(),
    }
}

fn item(node: &Node, sentence: String, replaces: bool) -> Item {
    if let Some(category) = node.find(R::category) {
        return Item::Removal(self::category(category), node.all(R::label).map(Node::reference).collect());
    }
    if let Some(label) = node.find(R::label) {
        let declaration = Declaration { sentence, replaces, label: label.reference(), body: body(node) };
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
        _ => Category::Definition,
    }
}

fn body(node: &Node) -> Body {
    let layer = node.find(R::reference).map(Node::reference);
    let inner = |node: &Node| expression(node.the(R::expression));
    match node.rule {
        R::named_rule => Body::Rule(rule(node)),
        R::invariant => Body::Invariant(Claim {
            per_move: node.has(R::MOVE),
            given: node.find(R::given).map(inner),
            expected: node.all(R::expect).map(inner).collect(),
        }),
        R::situation => Body::Situation(Claim {
            per_move: node.has(R::MOVE),
            given: Some(inner(node)),
            expected: Vec::new(),
        }),
        R::option => Body::Option { values: option_values(node), standing: standing(node) },
        R::piece => Body::Piece {
            letter: node.the(R::text).word(),
            figures: node.all(R::text).nth(1).map(Node::word),
            unlettered: node.has(R::UNLETTERED),
            layer,
        },
        R::layer => Body::Layer,
        R::tag => {
            let letter = |node: &Node| (node.the(R::text).word(), node.the(R::square).word());
            Body::Tag { layer, letters: node.all(R::tag_letter).map(letter).collect() }
        }
        R::mark => Body::Mark { fleeting: node.has(R::FLEETING) },
        R::counter => Body::Counter {
            per_player: node.has(R::PER),
            initial: node.find(R::number).map_or(0, |number| number.number().value),
        },
        R::path_definition => Body::Path { parameters: parameters(node), path: path(node.the(R::path)) },
        _ => Body::Definition {
            parameters: parameters(node),
            result: node.find(R::type_name).map(Node::word),
            value: inner(node),
        },
    }
}

fn rule(node: &Node) -> Rule {
    let inside = node.children.iter().skip_while(|child| child.rule != R::OPEN);
    let items = inside.filter(|child| !matches!(child.rule, R::OPEN | R::CLOSE | R::clause));
    Rule {
        standing: standing(node),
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
    let Some(range) = node.find(R::range) else { return OptionValues::Words(node.words(R::name)) };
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
            width: node.nth(R::number, 0).number(),
            height: node.nth(R::number, 1).number(),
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
        R::first => SettingValue::First(node.the(R::name).word()),
        R::start => SettingValue::Start { layer: reference(node), pieces: text(node), fields },
        R::position => SettingValue::Position(node.all(R::reference).map(Node::reference).collect()),
        R::check => SettingValue::Check(reference(node)),
        R::write => SettingValue::Write { subject: reference(node), example: text(node) },
        R::numbering => {
            SettingValue::Numbering { squares: expression(node.the(R::expression)), prefixes: fields }
        }
        R::draw_clock => SettingValue::DrawClock(node.the(R::number).number()),
        _ => {
            let endings =
                node.children.windows(2).filter(|pair| matches!(pair[1].rule, R::draw | R::verdict));
            SettingValue::NoMove(endings.map(|pair| ending(&pair[0], &pair[1])).collect())
        }
    }
}
