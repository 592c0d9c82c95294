//! Finding the side of the next grid, where nobody has said it.
//!
//! One line proves little: `2024` is a year or a row of four, and `1,2,3,4,` a row of four or of
//! five. So we look ahead until two rows agree on one side, or else to the end of the rows.

use super::cells::{self, is_mark, is_rule_like, Shape, EMPTY, SIDES};
use super::line::{announces_solution, classify, Line, LONGEST_COUNT};
use super::map;
use super::small::small_grids;
use crate::input::{Reader, Refusal};
use std::cmp::Reverse;

/// The most lines that are looked at.
const LOOK_AHEAD: usize = 1000;

/// The latest lines that are all rows of one side.
#[derive(Default)]
struct Run {
    side: usize,
    rows: usize,
    /// The rows that are only empty fields, and those that can be nothing but rows.
    spacers: usize,
    sure: usize,
    has_empty_field: bool,
    has_other_blank: bool,
    has_unframed_row: bool,
}

impl Run {
    fn add(&mut self, cells: &[u8], text: &str) {
        self.rows += 1;
        self.spacers += usize::from(cells.iter().all(|&cell| cell == EMPTY));
        if is_sure(cells, text) {
            self.sure += 1;
            self.has_empty_field |= cells.contains(&EMPTY);
            self.has_other_blank |= (cells.iter()).any(|&it| it == 0 || it != EMPTY && is_mark(it));
            self.has_unframed_row |= !text.trim().starts_with(['|', '│', '║', '┃']);
        }
    }

    fn is_convincing(&self) -> bool {
        self.sure >= 2 || self.rows >= self.side && self.rows > self.spacers
    }

    /// Whole grids are likelier, and so is one kind of blank. A table's frame is no column.
    fn likelihood(&self) -> impl Ord + '_ {
        let is_whole = |rows: usize| rows > 0 && rows % self.side == 0;
        (
            is_whole(self.rows) || is_whole(self.sure),
            !(self.has_empty_field && self.has_other_blank),
            self.has_unframed_row && is_whole(self.rows),
            self.sure,
            Reverse(self.side),
        )
    }
}

/// Whether a row could not as well be a rule, or a date or a time such as `2024-01-15`.
fn is_sure(cells: &[u8], text: &str) -> bool {
    let word = text
        .split([' ', ',', ';', '\t', '"'])
        .find(|it| !it.is_empty());
    let parts = word.unwrap_or_default().split(['-', '.', '/', ':']);
    let is_part = |part: &str| part.len() <= 4 && part.parse::<u16>().is_ok();
    let is_date = parts.clone().count() == 3 && parts.clone().all(is_part);
    !is_rule_like(cells) && !is_date
}

/// The shape of the grid that comes next, if any line shows one. A single row does not outweigh
/// the `previous` shape. The reader is left where it was, or past some blank lines and comments.
/// A map of regions on the way is refused.
pub fn next_shape(reader: &mut Reader, previous: Option<Shape>) -> Result<Option<Shape>, Refusal> {
    let (mut seen, mut runs) = (Vec::new(), Vec::<Run>::new());
    let (mut found, mut guess) = (None, previous);
    while found.is_none() && seen.len() < LOOK_AHEAD {
        let Some((_, text)) = reader.next_line()? else {
            break;
        };
        let (text, mut rows) = (text.to_string(), Vec::new());
        for shape in possible_sides(&text).into_iter().map(Shape::any) {
            match classify(&text, shape) {
                Line::Whole(cells) if !is_rule_like(&cells) || shape.side > 9 => {
                    found = Some(shape)
                }
                Line::Row(row) => rows.push((shape.side, row.cells)),
                Line::Broken if text.len() >= shape.side.pow(2) => guess = guess.or(Some(shape)),
                _ => {}
            }
            if !shape.on_one_line && found.is_none() && runs.iter().all(|run| run.sure == 0) {
                found = small_grids(reader, &text, shape.side, previous)?;
            }
        }
        let kind = (rows.is_empty() && found.is_none()).then(|| classify(&text, Shape::any(9)));
        let is_gap = matches!(kind, Some(Line::Blank));
        let is_idle = is_gap || matches!(kind, Some(Line::Decoration));
        if !(is_idle && seen.is_empty()) || announces_solution(&text) {
            seen.push(text.clone());
        }

        let goes_on = |run: &Run| rows.iter().any(|(side, _)| *side == run.side);
        let sure_row = rows.iter().find(|(_, cells)| is_sure(cells, &text));
        let breaks_runs = sure_row.is_some() || rows.is_empty() && !is_idle;
        let ends_rows = breaks_runs && !runs.iter().any(goes_on)
            || is_gap && runs.iter().any(|run| run.rows >= run.side);
        if ends_rows && runs.iter().any(Run::is_convincing) {
            // A damaged last row counts, or it would leave a smaller grid with a spare comma.
            for run in runs.iter_mut().filter(|_| rows.is_empty() && !is_gap) {
                run.rows += usize::from(cells::delimiters(&text) >= run.rows);
            }
            found = None;
            break;
        }
        guess = guess.or(sure_row.map(|(side, _)| Shape::any(*side)));
        runs.retain(|run| goes_on(run) || !breaks_runs);
        for (side, cells) in rows {
            if runs.iter().all(|run| run.side != side) {
                runs.push(Run {
                    side,
                    ..Run::default()
                });
            }
            let run = runs.iter_mut().filter(|run| run.side == side);
            run.for_each(|run| run.add(&cells, &text));
        }
        // A line of dashes of another length is a rule, once a side has sure rows.
        let has_sure_rows = runs.iter().any(|run| run.sure > 0);
        let mut rivals = runs.iter().filter(|run| run.sure > 0 || !has_sure_rows);
        if let (Some(only), None) = (rivals.next(), rivals.next()) {
            // One row will do if it is too long for a label, and like those of the grid before.
            let shape = Shape::any(only.side);
            let is_usual = only.sure > 0 && only.side > LONGEST_COUNT && previous == Some(shape);
            found = found.or((is_usual || only.is_convincing()).then_some(shape));
        }
    }
    if let Some(index) = map::find(&seen) {
        return Err(map::misplaced(reader.line() + 1 + index - seen.len()));
    }
    reader.unread(seen);
    let convincing = runs.iter().filter(|run| run.is_convincing());
    let best = convincing.max_by_key(|run| run.likelihood());
    Ok(found.or(best.map(|run| Shape::any(run.side))).or(guess))
}

/// The sides of which `text` might be a row or a grid, from the least, going by its counts alone.
fn possible_sides(text: &str) -> Vec<usize> {
    let text = cells::simplify(text);
    let body = cells::array_body(&text);
    let fields = cells::fields(body);
    let delimiters = cells::delimiters(body);
    let mut counts = vec![fields.len(), fields.iter().map(|it| it.len()).sum()];
    counts.extend(delimiters.saturating_sub(1)..=delimiters + 1);
    let lengths = Vec::from_iter(cells::fields(&text).into_iter().map(str::len));
    let fits = |&side: &usize| {
        counts.contains(&side)
            || counts.contains(&(side * side))
            || lengths.contains(&(side * side))
    };
    SIDES.filter(fits).collect()
}
