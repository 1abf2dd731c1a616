//! A YAML file as a tree of places, which serde_yaml does not give. The parser is a port of the one that serde_yaml
//! uses, so the two accept the same files; it is stopped at what would keep either of them busy.

use libyaml_safer::{Event, EventData, Parser, ScalarStyle};
use std::{
    collections::{HashMap, HashSet},
    rc::Rc,
    sync::Arc,
};

use crate::limit::Limit;
use crate::problem::{Code, Problem, Source, Span, check_format};

/// Each alias is expanded in full, so a large file may have fewer.
const MOST_ALIASES: usize = 50;
const MOST_EXPANDED: usize = 4 << 20;
/// Reading takes time in the square of the depth.
const DEEPEST: usize = 64;
/// Of what lies too deep, so much is read to tell how deep it goes.
const MOST_MEASURED: usize = 1_000;

#[derive(Clone)]
pub(crate) struct Node {
    pub span: Span,
    pub form: Form,
}

#[derive(Clone)]
pub(crate) enum Form {
    Plain(Rc<str>),
    Quoted(Rc<str>),
    List(Rc<[Node]>),
    /// Each key, and then its value.
    Mapping(Rc<[Node]>),
}

/// The first word from an offset on.
pub fn word_at(source: &Arc<Source>, offset: usize) -> Span {
    let rest = source.text.get(offset..).unwrap_or(&source.text[source.text.len()..]);
    Span::whole(source).part(&rest[..rest.find([' ', ':', '\n']).unwrap_or(rest.len())])
}

pub fn malformed(span: &Span, cause: &str) -> Problem {
    let text = &span.source.text;
    let line = text[span.source.line_at(span.range.start).1..].lines().next().unwrap_or_default();
    let help = match () {
        _ if line.contains('\t') => "YAML takes no tabs: indent with spaces",
        _ if line.contains(": “") => "write straight quotes, \" and not “, round this text",
        _ if line.contains(['*', '@']) || line.matches(": ").count() > 1 => {
            "put text in double quotes if it begins with `*` or `@`, or holds a colon"
        }
        _ => "check the indentation, and compare it with the examples in the docs",
    };
    // The cause may quote the whole file.
    Problem::new(Code::BadRuling, format!("this cannot be read: {cause:.160}"), help).at(span)
}

/// By how much an event changes the depth.
fn descent(event: &Event) -> isize {
    match event.data {
        EventData::SequenceStart { .. } | EventData::MappingStart { .. } => 1,
        EventData::SequenceEnd | EventData::MappingEnd => -1,
        _ => 0,
    }
}

/// How deep the level goes that has just passed the limit, and whether its end was seen.
fn depth_reached<E>(events: impl Iterator<Item = Result<Event, E>>) -> (usize, bool) {
    let (mut depth, mut deepest) = (DEEPEST + 1, DEEPEST + 1);
    for event in events.take(MOST_MEASURED).map_while(Result::ok) {
        depth = depth.saturating_add_signed(descent(&event));
        deepest = deepest.max(depth);
        if depth == DEEPEST {
            return (deepest, true);
        }
    }
    (deepest, false)
}

/// How many aliases follow, and whether the file could be read to its end.
fn aliases_left<E>(events: impl Iterator<Item = Result<Event, E>>, mut depth: usize) -> (usize, bool) {
    let mut aliases = 0;
    for event in events {
        let Some(event) = event.ok().filter(|_| depth <= DEEPEST) else { return (aliases, false) };
        depth = depth.saturating_add_signed(descent(&event));
        aliases += usize::from(matches!(event.data, EventData::Alias { .. }));
    }
    (aliases, true)
}

impl Node {
    pub fn parse(source: &Arc<Source>) -> Result<Self, Problem> {
        let (mut parser, most_aliases) =
            (Parser::new(), MOST_ALIASES.min(MOST_EXPANDED / source.text.len().max(1)));
        // It panics at a block of text with no last line end, and at a tag before a comma. No place moves by this.
        let untagged = |word: &str| if word.contains(',') { word.replace('!', "_") } else { word.to_owned() };
        let text = source.text.split_inclusive(char::is_whitespace).map(untagged).collect::<String>() + "\n";
        parser.set_input(text.as_bytes());
        // The nodes so far, and for each list or mapping that is open, its place, its anchor and its first node.
        let (mut nodes, mut open, mut anchors, mut aliases) = (Vec::new(), Vec::new(), HashMap::new(), 0);
        while let Some(event) = parser.next() {
            let event = event.map_err(|error| {
                malformed(
                    &word_at(source, error.problem_mark().map_or(0, |mark| mark.index as usize)),
                    error.problem(),
                )
            })?;
            let (start, end) = (event.start_mark.index as usize, event.end_mark.index as usize);
            let whole = Span::whole(source);
            let span =
                whole.text().get(start..end).map_or_else(|| word_at(source, start), |text| whole.part(text));
            let limit = |message: String, help| {
                Err(Problem::new(Code::Limit, message, help).at(&Span::new(source, start..start + 1)))
            };
            let (span, form, anchor) = match event.data {
                EventData::Scalar { value, anchor, style: ScalarStyle::Plain, .. } => {
                    (span, Form::Plain(value.into()), anchor)
                }
                EventData::Scalar { value, anchor, .. } => (span, Form::Quoted(value.into()), anchor),
                EventData::Alias { anchor } => {
                    aliases += 1;
                    if aliases > most_aliases {
                        let (more, is_whole) = aliases_left(parser, open.len());
                        let message = Limit::new(most_aliases, "aliases").passed_by(
                            "this file has",
                            aliases + more,
                            is_whole,
                        );
                        return limit(
                            message,
                            "write the text out; the larger a file is, the fewer it may have",
                        );
                    }
                    let form =
                        anchors.get(&anchor).cloned().ok_or_else(|| malformed(&span, "unknown anchor"))?;
                    (span, form, None)
                }
                EventData::SequenceStart { anchor, .. } | EventData::MappingStart { anchor, .. } => {
                    if open.len() == DEEPEST {
                        let (depth, is_whole) = depth_reached(parser);
                        let things = "levels of brackets and indentation";
                        let message =
                            Limit::new(DEEPEST, things).passed_by("here there are", depth, is_whole);
                        return limit(message, "close every `[` and `{`");
                    }
                    open.push((word_at(source, start), anchor, nodes.len()));
                    continue;
                }
                end @ (EventData::SequenceEnd | EventData::MappingEnd) => {
                    let Some((span, anchor, first)) = open.pop() else { continue };
                    let inner: Rc<[Self]> = nodes.drain(first..).collect();
                    let (mut keys, mut seen) =
                        (inner.iter().step_by(2).filter(|_| end == EventData::MappingEnd), HashSet::new());
                    if let Some(key) = keys.find(|key| key.text().is_some_and(|text| !seen.insert(text))) {
                        let message = format!("`{}` is given twice", key.span.text());
                        return Err(Problem::new(
                            Code::BadRuling,
                            message,
                            "keep one of the two, or join them",
                        )
                        .at(&key.span));
                    }
                    (
                        span,
                        if end == EventData::SequenceEnd { Form::List(inner) } else { Form::Mapping(inner) },
                        anchor,
                    )
                }
                _ => continue,
            };
            anchors.extend(anchor.map(|name| (name, form.clone())));
            nodes.push(Self { span, form });
            // A newer format is refused as such, whatever follows.
            if let ([.., key, number], [_], 0) = (&nodes[..], &open[..], nodes.len() % 2)
                && key.text() == Some("format")
            {
                check_format(&number.find(number.text().unwrap_or_default()))?;
            }
        }
        Ok(nodes
            .into_iter()
            .next()
            .unwrap_or(Self { span: word_at(source, 0), form: Form::Plain("".into()) }))
    }

    pub fn children(&self) -> &[Self] {
        if let Form::List(nodes) | Form::Mapping(nodes) = &self.form { nodes } else { &[] }
    }

    pub fn text(&self) -> Option<&str> {
        if let Form::Plain(text) | Form::Quoted(text) = &self.form { Some(text) } else { None }
    }

    /// A key and its value.
    pub fn entry(&self, key: &str) -> Option<&[Self]> {
        self.children()
            .chunks_exact(2)
            .find(|pair| matches!(self.form, Form::Mapping(_)) && pair[0].text() == Some(key))
    }

    /// The value of a key, or this if it has none.
    pub fn get(&self, key: &str) -> &Self {
        self.entry(key).map_or(self, |pair| &pair[1])
    }

    /// The place of a word in it: a whole text, or else one among several.
    pub fn find(&self, word: &str) -> Span {
        let node = self.children().iter().find(|child| child.text() == Some(word)).unwrap_or(self);
        let text = node.span.text();
        let is_whole = |part: &&str| *part == word;
        let part =
            text.split([' ', ',', '\n', '"', '\'']).find(is_whole).or_else(|| text.matches(word).next());
        part.map_or_else(|| node.span.clone(), |part| node.span.part(part))
    }

    /// What follows a text without quotes and looks like `#3`, which YAML takes for a comment.
    pub fn cut_text(&self) -> Option<Span> {
        let rest = self.span.source.text[self.span.range.end..].lines().next()?.trim();
        let is_cut = matches!(self.form, Form::Plain(_))
            && !self.span.text().contains('\n')
            && rest.strip_prefix('#')?.starts_with(char::is_alphanumeric);
        is_cut.then(|| self.span.part(rest))
    }
}
