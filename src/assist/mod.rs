//! Understands a rules file that is being edited, however broken it is. The language server and the workbench
//! only pass on what it says.

mod completion;
mod hover;
mod names;
mod piece;
mod problems;
mod writing;

use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::sync::Arc;

use crate::problem::{Error, Source, Span};
use crate::syntax::mention::Mention;
use crate::syntax::salvage::{Salvage, salvage};
use crate::variant::{Loader, Origin};
pub use piece::PieceDesign;
pub use writing::offshoot;
#[cfg(feature = "lsp")]
pub use {hover::Description, names::Symbol};

/// Both count from 0, and characters are units of UTF-16, as editors have them.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Deserialize, Serialize)]
pub struct Spot {
    pub line: usize,
    pub character: usize,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Range {
    pub start: Spot,
    pub end: Spot,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Edit {
    pub range: Range,
    pub new_text: String,
}

#[derive(Clone, Serialize)]
pub struct Location {
    pub file: String,
    pub range: Range,
}

/// One version of a file's text. What is asked of it is worked out only then, and once.
pub struct Document {
    loader: Loader,
    origin: Origin,
    source: Arc<Source>,
    salvage: OnceCell<Salvage>,
    mentions: OnceCell<Arc<[Mention]>>,
    names: OnceCell<names::Names>,
    findings: OnceCell<Vec<problems::Finding>>,
}

impl Range {
    fn of(span: &Span) -> Self {
        let spot = |offset| {
            let (line, start) = span.source.line_at(offset);
            Spot { line: line - 1, character: span.source.text[start..offset].encode_utf16().count() }
        };
        Self { start: spot(span.range.start), end: spot(span.range.end) }
    }
}

impl Location {
    fn of(span: &Span) -> Self {
        Self { file: span.source.name.clone(), range: Range::of(span) }
    }
}

fn is_word(sign: char) -> bool {
    sign.is_alphanumeric() || sign == '_'
}

impl Document {
    pub fn new(loader: Loader, origin: Origin, text: &str) -> Self {
        Self::of(loader, Source::new(origin.argument(), text), origin)
    }

    fn of(loader: Loader, source: Arc<Source>, origin: Origin) -> Self {
        Self {
            loader,
            origin,
            source,
            salvage: OnceCell::new(),
            mentions: OnceCell::new(),
            names: OnceCell::new(),
            findings: OnceCell::new(),
        }
    }

    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// One of the files that it extends.
    pub fn ancestor(&self, file: &str) -> Option<Self> {
        let found = self.names().files.iter().find(|it| it.source.name == file)?;
        Some(Self::of(self.loader, Arc::clone(&found.source), found.origin.clone()))
    }

    /// The text of an ancestor that is part of the program, and so in no file.
    #[cfg(feature = "lsp")]
    pub fn bundled_text(&self, file: &str) -> Option<&str> {
        let found = self.names().files.iter().find(|it| it.source.name == file)?;
        matches!(found.origin, Origin::Bundled(_)).then_some(&found.source.text)
    }

    fn salvage(&self) -> &Salvage {
        self.salvage.get_or_init(|| salvage(&self.source))
    }

    fn with_text(&self, text: &str) -> Self {
        Self::of(self.loader, Source::new(&self.source.name, text), self.origin.clone())
    }

    /// A spot past the end of its line is at that end.
    fn offset(&self, Spot { line, character }: Spot) -> usize {
        let mut lines = self.source.text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(line).map(str::len).sum();
        let mut units = 0;
        let is_before = |sign: &char| {
            units += sign.len_utf16();
            units <= character && *sign != '\n'
        };
        start
            + lines
                .next()
                .unwrap_or_default()
                .chars()
                .take_while(is_before)
                .map(char::len_utf8)
                .sum::<usize>()
    }

    fn edit(&self, range: std::ops::Range<usize>, new_text: impl Into<String>) -> Edit {
        Edit { range: Range::of(&Span::new(&self.source, range)), new_text: new_text.into() }
    }

    /// `text` is the file's own, with the line endings and the kinds of blank that reading evens out.
    pub fn formatting(&self, text: &str) -> Result<Vec<Edit>, Error> {
        let formatted = crate::editing::format_text(&self.source.name, text)?;
        Ok(Vec::from_iter((formatted != text).then(|| self.edit(0..self.source.text.len(), formatted))))
    }
}
