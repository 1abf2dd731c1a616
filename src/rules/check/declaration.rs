//! Gives a meaning to every declared name, before any rule is looked into.

use super::names::{Meaning, Scope, Symbol};
use super::{Checker, types::Typed};
use crate::limit::Limit;
use crate::problem::{Code, wording};
use crate::rules::expr::{Expr, Type};
use crate::rules::model::{
    CounterInfo, EDGES, Kind, MOST_MEMORIES, MOST_SORTS, MOST_TAGS, Mark, OptionInfo, Tag,
};
use crate::rules::statement::Statement;
use crate::syntax::tree::{self, Body, Clause, Declaration, Located, OptionValues, Standing, Word};
use crate::{rules::OptionChoice, rules::cards::Zone, rules::id::LayerId, rules::merge::EntryId};

const MOST_OPTION_VALUES: i64 = 1000;

impl<'a> Checker<'a> {
    pub(super) fn declare(&mut self, choices: &[OptionChoice]) -> Option<()> {
        let in_force = &self.merged.in_force;
        for &(id, declaration) in in_force {
            self.declare_statement(id, declaration);
        }
        in_force.iter().for_each(|&(id, declaration)| self.amend_sentence(id, declaration));
        for &(id, declaration) in
            in_force.iter().filter(|(_, declaration)| matches!(declaration.body, Body::Layer))
        {
            self.name(id, Meaning::Value(Typed::new(Expr::Layer(self.rules.layers.next_idx()), Type::Layer)));
            self.rules.layers.push(declaration.label.name.clone());
            self.layer_homes.push(self.merged.entries[id].homes.clone());
        }
        let is_complete =
            self.each(in_force, |this, &(id, declaration)| this.declare_one(id, declaration, choices));
        self.check_choices(choices);
        is_complete?;
        let span = self.rules.span.clone();
        if self.rules.kinds.is_empty() {
            let help = "declare one: piece stone \"S\"";
            return self.fail(Code::Missing, &span, "this variant has no pieces", help);
        }
        let counts = [
            (self.rules.sort_count(), MOST_SORTS, "kinds of piece, counting each once for each player"),
            (self.rules.tags.len(), MOST_TAGS, "tags"),
            (self.rules.memories.len(), MOST_MEMORIES, "memories"),
        ];
        let Some((count, most, what)) = counts.into_iter().find(|(count, most, _)| count > most) else {
            return Some(());
        };
        let message = Limit::new(most, what).passed("this variant, with those that it extends, has", count);
        self.fail(Code::Limit, &span, message, "remove some")
    }

    fn name(&mut self, id: EntryId, meaning: Meaning<'a>) {
        let label = self.merged.entries[id].label;
        self.add_symbol(&label.name, &label.span, Symbol { meaning, entry: Some(id) });
    }

    fn declare_statement(&mut self, id: EntryId, declaration: &Declaration) {
        let standing = match &declaration.body {
            _ if self.merged.entries[id].within.is_some() => return,
            Body::Rule(rule) => rule.standing,
            Body::Invariant(_)
            | Body::Situation(_)
            | Body::Definition { .. }
            | Body::Path { .. }
            | Body::Window(_) => None,
            _ => return,
        };
        let Declaration { label, sentence, body, .. } = declaration;
        if matches!(body, Body::Rule(_)) && standing.is_none() {
            let help = "after its name write `stated` (the game's description says it), `inferred` (it follows) \
                        or `house` (you chose it)";
            let message = format!("the rule `{}` has no standing", label.name);
            self.complain(Code::Missing, &label.span, message, help);
        }
        if matches!(body, Body::Rule(_)) && sentence.is_empty() {
            let help = "say it in words on the line above, after `///`: players will be shown that sentence";
            let message = format!("the {} `{}` has no sentence", body.category().word(), label.name);
            self.complain(Code::Missing, &label.span, message, help);
        }
        self.statement_of.insert(id, self.rules.statements.next_idx());
        self.rules.statements.push(Statement {
            what: body.category().word(),
            name: label.name.clone(),
            sentence: sentence.clone(),
            standing,
            is_amendment: matches!(body, Body::Rule(tree::Rule { amends: Some(_), .. })),
            edition: crate::rules::FIRST_EDITION,
            priority: match body {
                Body::Rule(rule) => rule.priority.unwrap_or(rule.lasts.is_some().into()),
                _ => 0,
            },
            span: label.span.clone(),
            extent: declaration.span.clone(),
            meaning: String::new(),
        });
    }

    /// A rule's own sentence is no longer the whole truth once an offshoot replaces a definition inside it.
    fn amend_sentence(&mut self, id: EntryId, declaration: &Declaration) {
        let original = &self.merged.entries[self.merged.entries[id].original()];
        if let Some(&rule) = original.within.and_then(|rule| self.statement_of.get(&rule))
            && declaration.replaces
            && !declaration.sentence.is_empty()
        {
            self.rules.statements[rule].sentence += &format!(" In this variant: {}", declaration.sentence);
        }
    }

    /// The statement that answers for a declaration: its own, or that of the rule in which it stands.
    pub(super) fn scope_of(&self, id: EntryId) -> Scope {
        let entry = &self.merged.entries[id];
        self.scope(
            entry.file,
            self.statement_of.get(&entry.within.unwrap_or(id)).copied().unwrap_or_default(),
        )
    }

    fn declare_one(
        &mut self,
        id: EntryId,
        declaration: &'a Declaration,
        choices: &[OptionChoice],
    ) -> Option<()> {
        let name = declaration.label.name.clone();
        let lasts = |rule: &EntryId| {
            let body = self.merged.entries[*rule].declaration.map(|rule| &rule.body);
            matches!(body, Some(Body::Rule(rule)) if rule.lasts.is_some())
        };
        let lapses_with = self.merged.entries[id].within.filter(lasts).map(|rule| self.statement_of[&rule]);
        let value = |expr, of| Meaning::Value(Typed::new(expr, of));
        let meaning = match &declaration.body {
            Body::Layer | Body::Invariant(_) | Body::Situation(_) => return Some(()),
            Body::Rule(rule) => {
                self.declare_classes(&rule.clauses);
                if rule.face.is_none() && rule.lasts.is_none() {
                    return Some(());
                }
                value(Expr::Number((self.declare_card(id, declaration, rule)?).index() as i32), Type::Card)
            }
            Body::Window(_) => {
                self.rules.classes.push(name);
                Meaning::Class(self.rules.classes.last_idx())
            }
            &Body::Zone { per_player, visibility } => {
                let first = self.rules.zone_cells();
                self.rules.zones.push(Zone { name, cells: self.cells(first, per_player), visibility });
                Meaning::Zone(self.rules.zones.last_idx())
            }
            Body::Memory => {
                self.rules.memories.push(name);
                Meaning::Memory(self.rules.memories.last_idx())
            }
            Body::Option { values, standing } => {
                self.declare_option(declaration, values, *standing, choices)?
            }
            Body::Piece { letter, figures, is_neutral, unlettered, layer, elsewhere } => {
                let layer = self.home_layer(id, layer.as_ref())?;
                let (letter, has_plus) = self.piece_letter(letter, layer, *is_neutral);
                let figures = figures.as_ref().map(|figures| figures.text.clone()).unwrap_or_default();
                let elsewhere = elsewhere.iter().filter_map(|word| self.capital(word));
                let elsewhere = elsewhere.filter(|&other| other != letter).collect();
                self.rules.kinds.push(Kind {
                    name,
                    layer,
                    letter,
                    has_plus,
                    is_neutral: *is_neutral,
                    figures,
                    unlettered: *unlettered,
                    elsewhere,
                });
                value(Expr::Kind(self.rules.kinds.last_idx()), Type::Kind)
            }
            Body::Tag { layer, letters, by_file, suffix } => {
                let layer = self.home_layer(id, layer.as_ref())?;
                let letters = self.tag_letters(letters);
                let suffix = suffix.as_ref().and_then(|suffix| self.tag_suffix(suffix));
                self.rules.tags.push(Tag {
                    name,
                    sentence: declaration.sentence.clone(),
                    layer,
                    letters,
                    by_file: *by_file,
                    suffix,
                    lapses_with,
                });
                value(Expr::Tagged(self.rules.tags.last_idx()), Type::Pieces)
            }
            Body::Mark { on_edges: true, .. } => {
                let mark = |edge| Mark {
                    name: name.clone(),
                    sentence: declaration.sentence.clone(),
                    fleeting: false,
                    lapses_with,
                    edge: Some(edge),
                };
                self.rules.marks.extend(EDGES.map(mark));
                Meaning::Edges(self.rules.marks.next_idx() - EDGES.len())
            }
            &Body::Mark { fleeting, .. } => {
                self.rules.marks.push(Mark {
                    name,
                    sentence: declaration.sentence.clone(),
                    fleeting,
                    lapses_with,
                    edge: None,
                });
                value(Expr::Mark(self.rules.marks.last_idx()), Type::Squares)
            }
            Body::Counter { per_player, initial, words } => {
                let cells = self.cells(self.rules.counter_cells(), *per_player);
                let words = words.iter().map(|word| word.text.clone()).collect();
                self.rules.counters.push(CounterInfo { name, initial: *initial, words, cells });
                Meaning::Counter(self.rules.counters.last_idx())
            }
            Body::Path { parameters, path } => Meaning::Path(id, parameters, path),
            Body::Definition { parameters, result, value } => {
                Meaning::Definition(self.declare_definition(id, parameters, result.as_ref(), value))
            }
        };
        self.name(id, meaning);
        Some(())
    }

    fn cells(&self, first: usize, per_player: bool) -> std::ops::Range<usize> {
        first..first + if per_player { self.rules.players.len() } else { 1 }
    }

    fn declare_classes(&mut self, clauses: &[Located<Clause>]) {
        for clause in clauses {
            match &clause.it {
                Clause::For { clauses, .. } => self.declare_classes(clauses),
                Clause::Movement { class: Some(name), .. }
                | Clause::Drop { class: Some(name), .. }
                | Clause::Action { name, .. }
                    if !self.rules.classes.contains(&name.text) =>
                {
                    let meaning = Meaning::Class(self.rules.classes.next_idx());
                    self.add_symbol(&name.text, &name.span, Symbol { meaning, entry: None });
                    self.rules.classes.push(name.text.clone());
                }
                _ => {}
            }
        }
    }

    fn home_layer(&mut self, id: EntryId, named: Option<&tree::Reference>) -> Option<LayerId> {
        let scope = self.scope_of(id);
        let label = self.merged.entries[id].label;
        match (named, scope.layers.as_slice()) {
            (Some(reference), _) => self.layer(&scope, reference),
            (None, &[only]) => Some(only),
            (None, layers) => {
                let names: Vec<_> =
                    layers.iter().map(|&layer| format!("on {}", self.rules.layers[layer])).collect();
                let help = match layers {
                    [] => "declare one first: layer stones".to_owned(),
                    _ => format!("add {}", wording::quoted_list(&names, "or")),
                };
                self.fail(Code::Missing, &label.span, format!("`{}` needs a layer", label.name), help)
            }
        }
    }

    pub(super) fn layer(&mut self, scope: &Scope, reference: &tree::Reference) -> Option<LayerId> {
        match self.resolve(scope, reference)? {
            Meaning::Value(Typed { expr: Expr::Layer(layer), .. }) => Some(layer),
            _ => {
                let help =
                    wording::suggest_or_list(&reference.name, self.rules.layers.iter().map(String::as_str));
                self.fail(Code::Type, &reference.span, format!("`{}` is not a layer", reference.name), help)
            }
        }
    }

    pub(super) fn letter(
        &mut self,
        word: &Word,
        is_allowed: fn(&char) -> bool,
        phrase: &str,
    ) -> Option<char> {
        word.text.parse().ok().filter(is_allowed).or_else(|| {
            let message = format!("\"{}\" is not {phrase}", word.text);
            let help = format!("write {phrase}, from the English alphabet");
            self.fail(Code::BadValue, &word.span, message, help)
        })
    }

    fn capital(&mut self, word: &Word) -> Option<char> {
        self.letter(word, char::is_ascii_uppercase, "one capital letter")
    }

    /// Also tells whether `+` goes before it.
    fn piece_letter(&mut self, word: &Word, layer: LayerId, is_neutral: bool) -> (char, bool) {
        let bare = word.text.strip_prefix('+');
        let letter = match word.text.as_str() {
            "*" if is_neutral => Some('*'),
            "*" => {
                let help = "add `neutral` after it, or give the piece a capital letter";
                self.fail(Code::BadValue, &word.span, "only a piece that nobody owns is written `*`", help)
            }
            text => self.capital(&Word { text: bare.unwrap_or(text).to_owned(), span: word.span.clone() }),
        };
        let Some(letter) = letter else { return ('?', false) };
        if let Some(other) =
            self.rules.kinds.iter().find(|kind| kind.layer == layer && kind.symbol() == word.text)
        {
            let message = format!("the letter {} already stands for `{}`", word.text, other.name);
            let help = "each piece of a layer needs a letter of its own";
            self.complain(Code::Duplicate, &word.span, message, help);
        }
        (letter, bare.is_some())
    }

    fn tag_suffix(&mut self, word: &Word) -> Option<char> {
        const SIGNS: &str = "~^!?#%&=+";
        let is_free = |sign: &char| {
            SIGNS.contains(*sign) && self.rules.tags.iter().all(|tag| tag.suffix != Some(*sign))
        };
        word.text.parse().ok().filter(is_free).or_else(|| {
            let help =
                format!("write one of {SIGNS} that no other tag has, or a letter and a square: \"K\" h1");
            self.fail(Code::BadValue, &word.span, "this cannot follow a piece's letter", help)
        })
    }

    fn tag_letters(&mut self, written: &[(Word, Word)]) -> Vec<(char, crate::board::Square)> {
        let mut letters = Vec::new();
        for (word, square) in written {
            let letter = self.letter(word, char::is_ascii_alphabetic, "one letter");
            let Some(pair) = letter.zip(self.square(&square.text, &square.span)) else { continue };
            if letters.iter().any(|&(letter, square)| letter == pair.0 || square == pair.1) {
                let message = "this letter or its square is already in the list";
                self.complain(Code::Duplicate, &word.span, message, "give each square one letter of its own");
            }
            letters.push(pair);
        }
        letters
    }

    fn declare_option(
        &mut self,
        declaration: &Declaration,
        values: &OptionValues,
        standing: Option<Standing>,
        choices: &[OptionChoice],
    ) -> Option<Meaning<'a>> {
        let name = declaration.label.name.clone();
        let (default, texts): (String, Vec<String>) = match values {
            OptionValues::Words(words) => {
                (words[0].text.clone(), words.iter().map(|word| word.text.clone()).collect())
            }
            OptionValues::Range { default, least, most } => {
                let count = i64::from(*most) - i64::from(*least) + 1;
                if count > MOST_OPTION_VALUES {
                    let message = Limit::new(MOST_OPTION_VALUES, "values").passed("this option has", count);
                    return self.fail(Code::Limit, &default.span, message, "give it a shorter range");
                }
                if !(least..=most).contains(&&default.value) {
                    let help = "write the default, then a range that holds it: 2 (2 to 8)";
                    return self.fail(
                        Code::BadValue,
                        &default.span,
                        "this option's range does not fit",
                        help,
                    );
                }
                (default.value.to_string(), (*least..=*most).map(|number| number.to_string()).collect())
            }
        };
        let mut value = default.clone();
        if let Some(choice) = choices.iter().rfind(|choice| choice.name.text() == name) {
            let chosen = choice.value.text();
            if texts.iter().any(|text| text == chosen) {
                chosen.clone_into(&mut value);
            } else {
                let help = match values {
                    OptionValues::Range { least, most, .. } => {
                        format!("write a number from {least} to {most}")
                    }
                    OptionValues::Words(_) => {
                        wording::suggest_or_list(chosen, texts.iter().map(String::as_str))
                    }
                };
                let too_high = match values {
                    OptionValues::Range { most: most @ 0.., .. } => {
                        Limit::new(*most, "").passed_in(&format!("`{name}` is set to"), chosen)
                    }
                    _ => None,
                };
                let message = too_high.unwrap_or_else(|| format!("`{name}` cannot be `{chosen}`"));
                self.complain(Code::BadOption, &choice.value, message, help);
            }
        }
        let meaning = match value.parse() {
            Ok(number) => Meaning::Value(Typed::new(Expr::Number(number), Type::Number)),
            Err(_) => Meaning::Option(self.rules.options.len()),
        };
        let sentence = declaration.sentence.clone();
        self.rules.options.push(OptionInfo { name, default, values: texts, value, sentence, standing });
        Some(meaning)
    }

    fn check_choices(&mut self, choices: &[OptionChoice]) {
        for choice in choices {
            let (name, names) =
                (choice.name.text(), self.rules.options.iter().map(|option| option.name.as_str()));
            if !names.clone().any(|known| known == name) {
                let help = wording::suggest_or_list(name, names);
                let message = format!("`{}` has no option `{name}`", self.rules.name);
                self.complain(Code::BadOption, &choice.name, message, help);
            }
        }
    }
}
