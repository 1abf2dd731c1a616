//! The board, and the names of its squares.

use super::Checker;
use crate::board::{Bits, Board, Coordinates, LONGEST_SIDE, Shape, Square, SquareSet};
use crate::limit::Limit;
use crate::problem::{Code, Span};
use crate::syntax::tree::{Number, SettingValue, Word};

/// "a to c, e" or "9 to 1".
fn labels_in(text: &str) -> Option<Vec<String>> {
    fn run<T: Ord + ToString>(first: T, last: T, rising: impl Fn(T, T) -> Vec<T>) -> Vec<String> {
        let all =
            if first <= last { rising(first, last) } else { rising(last, first).into_iter().rev().collect() };
        all.iter().map(T::to_string).collect()
    }
    let letter = |word: &str| word.parse().ok().filter(char::is_ascii_lowercase);
    let number = |word: &str| word.parse::<u8>().ok().filter(|&number| number < 100);
    let part = |part: &str| {
        let ([first @ last] | [first, "to", last]) = part.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        let letters =
            letter(first).zip(letter(last)).map(|ends| run(ends.0, ends.1, |a, z| (a..=z).collect()));
        letters.or_else(|| Some(run(number(first)?, number(last)?, |a, z| (a..=z).collect())))
    };
    Some(text.split(',').map(part).collect::<Option<Vec<_>>>()?.concat())
}

impl Checker<'_> {
    pub(super) fn board(&mut self, shape: Shape, sides: [&Number; 2]) -> Option<()> {
        // How many files each cell of a side adds.
        let (stretch, measures) = match shape {
            Shape::Grid(_) => (1, &["files", "ranks"][..]),
            Shape::Hexagon => (2, &["cells to a side"][..]),
            Shape::Star => (4, &["cells to a side"][..]),
        };
        let most = (LONGEST_SIDE - 1) / stretch + 1;
        self.each(sides.into_iter().zip(measures), |this, (side, measure)| {
            let message = match side.value {
                few @ ..1 => format!("a board cannot have {few} {measure}"),
                many if many > most => Limit::new(most, measure).passed("this board has", many),
                _ => return Some(()),
            };
            this.fail(Code::Limit, &side.span, message, format!("write 1 to {most}"))
        })?;
        let [width, height] = sides.map(|side| (side.value - 1) * stretch + 1);
        self.rules.board = Board::new(shape, width, height);
        Some(())
    }

    pub(super) fn holes(&mut self, holes: &[Word], board: &Span) -> Option<()> {
        let holes: SquareSet =
            self.each(holes, |this, hole| this.square(&hole.text, &hole.span))?.into_iter().collect();
        self.rules.board.squares = self.rules.board.squares & !holes;
        if !self.rules.board.squares.any() {
            return self.fail(Code::BadValue, board, "this board is all holes", "leave it some squares");
        }
        Some(())
    }

    /// `settled` are the settings in force. Those that they override still name the squares in their own files.
    pub(super) fn coordinates(&mut self, settled: &super::setting::Settings) -> Option<()> {
        let board = &self.rules.board;
        let needed = [(board.width, "files"), (board.rank_count(), "ranks")];
        let all = self.each(&self.merged.settings, |this, setting| {
            let SettingValue::Coordinates { files, ranks, is_only_read } = &setting.item.value else {
                return Some(());
            };
            let is_in_force = settled.iter().any(|&known| std::ptr::eq(known, setting));
            let mut labels = Coordinates::default();
            for ((written, own), (count, lines)) in
                [(files, &mut labels.files), (ranks, &mut labels.ranks)].into_iter().zip(needed)
            {
                let Some(written) = written else { continue };
                *own = this.labels(written, if is_in_force { count as usize } else { 0 }, lines)?;
            }
            if is_in_force {
                this.label_squares(labels.clone(), *is_only_read, &setting.item.span)?;
            }
            this.coordinates.extend((!is_only_read).then_some((setting.file, labels)));
            Some(())
        });
        self.coordinates.sort_by_key(|&(file, _)| file);
        all.map(drop)
    }

    fn labels(&mut self, written: &Word, count: usize, lines: &str) -> Option<Vec<String>> {
        let help =
            "give small letters or numbers below 100, one by one or as runs: \"a to i, k, l\" or \"9 to 1\"";
        let Some(labels) = labels_in(&written.text) else {
            return self.fail(Code::BadValue, &written.span, format!("these are no names for {lines}"), help);
        };
        if labels.len() < count {
            let message = format!("the board has {count} {lines}, but these name {}", labels.len());
            return self.fail(Code::BadValue, &written.span, message, "give each a name");
        }
        Some(labels)
    }

    fn label_squares(&mut self, labels: Coordinates, is_only_read: bool, span: &Span) -> Option<()> {
        let board = &self.rules.board;
        let name = |square| board.name_in(&labels, square);
        if let Some(square) =
            board.squares.squares().find(|&it| board.named_in(&labels, &name(it)) != Some(it))
        {
            let message = format!("two squares would be called {}", name(square));
            return self.fail(
                Code::Duplicate,
                span,
                message,
                "give each file and each rank a name of its own",
            );
        }
        match is_only_read {
            true => self.rules.notation.other_labels = Some(labels),
            false => self.rules.board.labels = labels,
        }
        Some(())
    }

    /// A file names squares by the coordinates that it sets or inherits, so that an offshoot's change no parent's rule.
    pub(super) fn square(&mut self, name: &str, span: &Span) -> Option<Square> {
        let file = self.lineage.files.iter().position(|file| file.name.span.source.name == span.source.name);
        let own =
            self.coordinates.iter().rfind(|(home, _)| file.is_none_or(|file| self.lineage.sees(file, *home)));
        let board = &self.rules.board;
        let labels =
            own.map(|own| &own.1).filter(|labels| labels.is_algebraic()).cloned().unwrap_or_default();
        board.named_in(&labels, name).or_else(|| {
            let help = format!("the board runs from {}, less any holes", self.rules.board.extent_in(&labels));
            self.fail(Code::BadValue, span, format!("the board has no square {name}"), help)
        })
    }
}
