//! Finding the side of the next grid, where nobody has said it.
//!
//! One line proves little: `2024-01-15` is a row of ten cells, and `1,2,3,4,` a row of four or of
//! five. So we look ahead until two rows agree on one side, or else to the end of the rows.

use super::cells::{self, is_mark, is_rule_like, Shape, EMPTY, SIDES};
use super::line::{announces_solution, classify, Line};
use crate::input::{Reader, Refusal};
use std::cmp::Reverse;

/// The most lines that are looked at.
const LOOK_AHEAD: usize = 1000;

/// The latest lines that are all rows of one side.
#[derive(Clone, Default)]
struct Run {
    side: usize,
    rows: usize,
    /// The rows that are only empty fields, and those that cannot be rules either.
    spacers: usize,
    sure: usize,
    has_empty_field: bool,
    has_other_blank: bool,
    has_unframed_row: bool,
    is_last_row_damaged: bool,
}

impl Run {
    fn add(&mut self, cells: &[u8], text: &str) {
        self.rows += 1;
        self.spacers += usize::from(cells.iter().all(|&cell| cell == EMPTY));
        if !is_rule_like(cells) {
            self.sure += 1;
            self.has_empty_field |= cells.contains(&EMPTY);
            self.has_other_blank |= cells
                .iter()
                .any(|&it| it == 0 || it != EMPTY && is_mark(it));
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
            self.is_convincing(),
            !(self.has_empty_field && self.has_other_blank),
            self.has_unframed_row && self.is_last_row_damaged,
            self.has_unframed_row && is_whole(self.rows),
            is_whole(self.rows) || is_whole(self.sure),
            self.sure,
            Reverse(self.side),
        )
    }
}

/// The side of the grid that comes next, and whether more than one line speaks for it. The
/// reader is left where it was, or past some blank lines and comments.
pub fn next_side(reader: &mut Reader) -> Result<Option<(Shape, bool)>, Refusal> {
    let (mut seen, mut runs, mut found) = (Vec::new(), Vec::<Run>::new(), None);
    let mut first_guess = None;
    while found.is_none() && seen.len() < LOOK_AHEAD {
        let Some((_, text)) = reader.next_line()? else {
            break;
        };
        let (mut rows, mut is_sure) = (Vec::new(), false);
        for side in possible_sides(text) {
            match classify(text, Shape::any(side)) {
                Line::Whole(cells) if !is_rule_like(&cells) || side > 9 => found = Some(side),
                Line::Row(row) => {
                    is_sure |= !is_rule_like(&row.cells);
                    rows.push((side, row.cells));
                }
                Line::Broken if text.len() >= side * side => {
                    first_guess = first_guess.or(Some(side))
                }
                _ => {}
            }
        }
        let kind = (rows.is_empty() && found.is_none()).then(|| classify(text, Shape::any(9)));
        let is_gap = matches!(kind, Some(Line::Blank));
        let is_idle = is_gap || matches!(kind, Some(Line::Decoration));
        if !(is_idle && seen.is_empty()) || announces_solution(text) {
            seen.push(text.to_string());
        }

        let goes_on = |run: &Run| rows.iter().any(|(side, _)| *side == run.side);
        let breaks_runs = is_sure || rows.is_empty() && !is_idle;
        let ends_rows = breaks_runs && !runs.iter().any(goes_on)
            || is_gap && runs.iter().any(|run| run.rows >= run.side);
        if ends_rows && runs.iter().any(Run::is_convincing) {
            // A damaged last row must not leave a smaller grid with a delimiter after each cell.
            for run in runs.iter_mut().filter(|_| rows.is_empty()) {
                run.is_last_row_damaged =
                    !is_gap && cells::delimiters(text) >= run.rows && run.rows + 1 == run.side;
            }
            found = None;
            break;
        }
        runs.retain(|run| goes_on(run) || !breaks_runs);
        for (side, cells) in rows {
            if runs.iter().all(|run| run.side != side) {
                runs.push(Run {
                    side,
                    ..Run::default()
                });
            }
            let run = runs.iter_mut().filter(|run| run.side == side);
            run.for_each(|run| run.add(&cells, text));
            first_guess = first_guess.or(is_sure.then_some(side));
        }
        // A line of dashes of another length is a rule, once a side has sure rows.
        let has_sure_rows = runs.iter().any(|run| run.sure > 0);
        let mut rivals = runs.iter().filter(|run| run.sure > 0 || !has_sure_rows);
        if let (Some(only), None) = (rivals.next(), rivals.next()) {
            found = found.or(only.is_convincing().then_some(only.side));
        }
    }
    reader.unread(seen);
    let best = runs.iter().max_by_key(|run| run.likelihood());
    let best = best.filter(|run| run.is_convincing()).map(|run| run.side);
    let sure = found.or(best).map(|side| (side, true));
    let side = sure.or(first_guess.map(|side| (side, false)));
    Ok(side.map(|(side, is_sure)| (Shape::any(side), is_sure)))
}

/// The sides of which `text` might be a row or a grid, from the least, going by its counts alone.
fn possible_sides(text: &str) -> Vec<usize> {
    let text = cells::simplify(text);
    let body = cells::array_body(&text);
    let fields = cells::fields(body);
    let delimiters = cells::delimiters(body);
    let mut counts = vec![fields.len(), fields.iter().map(|it| it.len()).sum()];
    counts.extend(delimiters.saturating_sub(1)..=delimiters + 1);
    let lengths = cells::fields(&text).into_iter().map(str::len);
    let grids = Vec::from_iter(lengths.filter(|len| len > SIDES.end()));
    let fits = |&side: &usize| {
        counts.contains(&side) || counts.contains(&(side * side)) || grids.contains(&(side * side))
    };
    SIDES.filter(fits).collect()
}
