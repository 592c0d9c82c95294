//! Lines that can be read in two ways.
//!
//! Nine dashes are a rule or a row of blanks, and `1 2 3 4 5 6 7 8 9` is a heading or a row.
//! Mostly the other rows settle it. Otherwise we take the one reading of all the rows up to the
//! next blank line that makes whole grids. If there is no such reading, or several, we refuse.

use super::cells::{is_mark, is_rule_like};
use super::line::Row;
use crate::input::Refusal;

/// A row that waits for the rest of its grid.
pub struct Pending {
    pub row: Row,
    pub line: usize,
    pub after_gap: bool,
    pub text: String,
}

impl Pending {
    pub fn may_be_rule(&self) -> bool {
        is_rule_like(&self.row.cells)
    }
}

/// The blank marks that `rows` use, 0 included, as a set of bits.
fn marks<'a>(rows: impl IntoIterator<Item = &'a Pending>) -> u128 {
    let cells = rows.into_iter().flat_map(|pending| &pending.row.cells);
    let marks = cells.filter(|&&cell| cell == 0 || is_mark(cell));
    marks.fold(0, |set, &mark| set | 1 << mark)
}

/// Drops the possible rules that differ from the sure rows in style or in blank mark.
pub fn drop_rules(rows: &mut Vec<Pending>) {
    let sure = || rows.iter().filter(|row| !row.may_be_rule());
    let mut styles: Vec<_> = sure().map(|sure| sure.row.style).collect();
    styles.dedup();
    let (used, mut gap) = (marks(sure()), false);
    rows.retain_mut(|pending| {
        let has_their_style = styles.is_empty() || styles.contains(&pending.row.style);
        let has_their_blank = used == 0 || marks([&*pending]) & used != 0;
        let keep = !pending.may_be_rule() || has_their_style && has_their_blank;
        pending.after_gap |= gap;
        gap = pending.after_gap && !keep;
        keep
    });
}

/// Whether the first of `rows` could be column numbers, or a date such as `1-12-2024`.
fn may_have_heading(rows: &[Pending]) -> bool {
    let (first, others) = (&rows[0].row, &rows[1..]);
    let counts_up = first.cells.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    let has_own_style = others.iter().all(|other| other.row.style != first.style);
    let has_own_blank = marks(others) != 0 && marks(&rows[..1]) & !marks(others) != 0;
    counts_up || has_own_style || has_own_blank
}

/// The heights that a band may have. A square side has the usual one.
fn bands(side: usize) -> impl Iterator<Item = usize> {
    let root = (1..side).find(|band| band * band == side);
    (2..side).filter(move |&band| side % band == 0 && root.unwrap_or(band) == band)
}

/// Where the rules between bands would be, among a grid's lines.
fn inner_rules(side: usize, band: usize) -> impl Iterator<Item = usize> {
    (1..side / band).map(move |rule| rule * (band + 1) - 1)
}

/// The last row that follows a blank line, unless blank lines part all rows or all bands. It
/// may be the first row of the next grid, after one that is short.
pub fn odd_gap(grid: &[Pending]) -> Option<usize> {
    let mut gaps = (1..grid.len()).filter(|&i| grid[i].after_gap);
    let is_every = |step| gaps.clone().eq((step..grid.len()).step_by(step));
    let is_regular = is_every(1) || bands(grid.len()).any(is_every);
    gaps.next_back().filter(|_| !is_regular)
}

/// Whether a grid's worth of rows may be something other than that grid.
pub fn is_in_doubt(grid: &[Pending]) -> bool {
    odd_gap(grid).is_some()
        || grid[0].may_be_rule()
        || may_have_heading(grid)
        || bands(grid.len()).any(|band| {
            inner_rules(grid.len(), band).all(|i| grid.get(i).map_or(true, Pending::may_be_rule))
        })
}

/// The lines of each grid to skip, if just one choice of them leaves whole grids. Where `rows`
/// are `cut_short`, the last grid need not be whole.
pub fn only_reading(rows: &[Pending], side: usize, cut_short: bool) -> Option<Vec<usize>> {
    let (nothing, above, below) = (vec![], vec![0], vec![side]);
    let mut readings = vec![nothing, above, below];
    for band in bands(side) {
        readings.push(inner_rules(side, band).collect());
        readings.push((0..=side / band).map(|i| i * (band + 1)).collect());
    }
    let mut fitting = readings.into_iter().filter(|skipped| {
        let height = side + skipped.len();
        let fits = |grid: &[Pending]| {
            skipped.iter().all(|&i| grid[i].may_be_rule())
                || skipped[..] == [0] && may_have_heading(grid)
        };
        (cut_short || rows.len() % height == 0) && rows.chunks_exact(height).all(fits)
    });
    fitting.next().filter(|_| fitting.next().is_none())
}

/// Refuses a small grid that is one line of dashes or the like, since a rule may be that long.
pub fn refuse_long_rule(line: usize, cells: &[u8]) -> Result<(), Refusal> {
    match cells.len() < 256 && is_rule_like(cells) {
        true => Err(ambiguous(line)),
        false => Ok(()),
    }
}

pub fn ambiguous(line: usize) -> Refusal {
    let cause = "cannot tell whether this is blank cells or a divider; write blanks as 0 or .";
    Refusal::new(line, cause)
}
