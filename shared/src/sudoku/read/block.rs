//! Cutting a *block*, which is rows with no break between them, into grids.
//!
//! A missing row pulls the next grid's rows into its own, and only their number shows it. So a
//! block is read to its end, and either all of it makes whole grids or none is handed over.
//!
//! Some lines can be read in two ways. Nine dashes are a rule or a row of blanks, and
//! `1 2 3 4 5 6 7 8 9` is a heading or a row. Mostly the other rows settle it. Otherwise we take the
//! one reading of the block that makes whole grids. If there is none, or several, we refuse.

use super::cells::{is_mark, is_rule_like, EMPTY};
use super::line::Row;
use crate::input::Refusal;
use std::collections::BTreeSet;

/// A block is held in memory.
const MOST_ROWS: usize = 2_000_000;

/// How many rules may stand together outside a grid: one under a title, and one over the next.
const MOST_RULES: usize = 2;

/// A row that waits for the rest of its block.
pub struct Pending {
    pub row: Row,
    pub line: usize,
    pub text: String,
    after_gap: bool,
}

impl Pending {
    fn may_be_rule(&self) -> bool {
        is_rule_like(&self.row.cells)
    }
}

pub struct Block {
    pub rows: Vec<Pending>,
    side: usize,
    /// Blank lines in a row: the latest, the most below the last row, and the most between two rows.
    blanks: usize,
    gap: usize,
    widest_gap: usize,
    has_possible_rule: bool,
    /// The least distance between two of its rows, in lines.
    spacing: usize,
}

impl Block {
    pub fn new(side: usize) -> Self {
        Self {
            rows: Vec::new(),
            side,
            blanks: 0,
            gap: 0,
            widest_gap: 0,
            has_possible_rule: false,
            spacing: usize::MAX,
        }
    }

    pub fn push(&mut self, row: Row, line: usize, text: &str) -> Result<(), Refusal> {
        if self.rows.len() == MOST_ROWS {
            let cause = format!(
                "over {MOST_ROWS} rows run together; put more blank lines between the grids"
            );
            return Err(Refusal::new(line, cause));
        }
        if let Some(last) = self.rows.last() {
            self.spacing = self.spacing.min(line - last.line);
            self.widest_gap = self.widest_gap.max(self.gap);
        }
        self.has_possible_rule |= is_rule_like(&row.cells);
        self.rows.push(Pending {
            row,
            line,
            text: text.to_string(),
            after_gap: self.gap > 0,
        });
        (self.blanks, self.gap) = (0, 0);
        Ok(())
    }

    /// Whether it is more than the spacers and rules around a title.
    pub fn has_grid(&self) -> bool {
        self.rows.len() >= self.side || !is_padding(&self.rows)
    }

    /// Takes note of a line that is no row.
    pub fn pass(&mut self, is_blank: bool) {
        self.blanks = if is_blank { self.blanks + 1 } else { 0 };
        self.gap = self.gap.max(self.blanks);
    }

    /// Whether the gap below it is wider than any within it.
    pub fn is_parted(&self) -> bool {
        self.gap > self.widest_gap
    }

    /// Passes a line that is blank, or a comment or a frame, and says whether it ends the block.
    pub fn ends_at(&mut self, line: usize, is_blank: bool) -> bool {
        let side = self.side;
        self.pass(is_blank);
        // What stands between every two rows is no break.
        if self.rows.len() < side || line - self.rows[self.rows.len() - 1].line < self.spacing {
            return false;
        }
        let (first, is_whole) = (&self.rows[..side], self.rows.len() % side == 0);
        if !is_blank {
            return is_whole && !self.has_possible_rule && !is_in_doubt(first);
        }
        // Where blank lines part the bands, a whole band may be missing, so it takes more of them.
        let gaps = first.windows(2).filter(|pair| pair[1].after_gap);
        let least = gaps.map(|pair| pair[1].line - pair[0].line).min();
        if let (Some(least), None) = (least, odd_gap(first)) {
            return is_whole && line - self.rows[self.rows.len() - 1].line >= least;
        }
        // One in the middle of a later grid is taken for a stray one, if it is the first.
        let is_in_middle = (2..side - 1).contains(&(self.rows.len() % side));
        if is_in_middle && !self.has_possible_rule && self.widest_gap == 0 {
            return false;
        }
        self.drop_rules();
        self.rows.len() >= side
    }

    /// Drops the possible rules that differ from the sure rows in style or in blank mark.
    fn drop_rules(&mut self) {
        if !self.has_possible_rule {
            return;
        }
        let sure = || self.rows.iter().filter(|row| !row.may_be_rule());
        let styles = BTreeSet::from_iter(sure().map(|sure| sure.row.style));
        let (used, mut gap) = (marks(sure()), false);
        self.rows.retain_mut(|pending| {
            let has_their_style = styles.is_empty() || styles.contains(&pending.row.style);
            let has_their_blank = used == 0 || marks([&*pending]) & used != 0;
            let keep = !pending.may_be_rule() || has_their_style && has_their_blank;
            pending.after_gap |= gap;
            gap = pending.after_gap && !keep;
            keep
        });
    }

    /// Leaves only the rows of whole grids, unless there is no one way to do so.
    pub fn cut(&mut self) -> Result<(), Refusal> {
        self.drop_rules();
        let (rows, side) = (&mut self.rows, self.side);
        let (start, len) = (rows[0].line, rows.len());
        let short = |found| {
            let cause = format!("expected {side} rows in the grid that starts here, found {found}");
            Refusal::new(start, cause)
        };
        if len < side {
            return Err(short(len));
        }
        let (grids, rest) = rows.split_at(len - len % side);
        if is_padding(rest) && !grids.chunks(side).any(is_in_doubt) {
            rows.truncate(len - len % side);
            return Ok(());
        }
        let mut readings = readings(rows, side);
        let (Some(skipped), None) = (readings.pop(), readings.first()) else {
            let rule = rows.iter().find(|row| row.may_be_rule());
            let cause = format!("the {len} rows from here on are not whole grids of {side}");
            return Err(match (odd_gap(&rows[..side]), rule) {
                (Some(found), _) => short(found),
                (None, Some(rule)) if !readings.is_empty() => ambiguous(rule.line),
                (None, Some(rule)) => Refusal::new(start, cause)
                    .with_hint(&format!("is line {} a divider?", rule.line)),
                (None, None) => Refusal::new(start, cause),
            });
        };
        let mut places = (0..side + skipped.len()).cycle();
        rows.retain(|_| places.next().is_some_and(|it| !skipped.contains(&it)));
        // An odd blank line may be a stray one. But a short grid may stand above it, or a heading make one up.
        let is_short = |&found: &usize| {
            found == side - 1 && rows.len() > side || may_have_heading(&rows[..side])
        };
        let found = odd_gap(&rows[..side]).filter(is_short);
        found.map_or(Ok(()), |found| Err(short(found)))
    }
}

/// Whether `rows` could stand outside any grid, as a few rules or any number of spacers.
fn is_padding(rows: &[Pending]) -> bool {
    let is_spacer = |pending: &Pending| pending.row.cells[0] == EMPTY;
    rows.iter().all(Pending::may_be_rule) && rows.iter().skip(MOST_RULES).all(is_spacer)
}

/// The blank marks that `rows` use, 0 included, as a set of bits.
fn marks<'a>(rows: impl IntoIterator<Item = &'a Pending>) -> u128 {
    let cells = rows.into_iter().flat_map(|pending| &pending.row.cells);
    let marks = cells.filter(|&&cell| cell == 0 || is_mark(cell));
    marks.fold(0, |set, &mark| set | 1 << mark)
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
fn odd_gap(grid: &[Pending]) -> Option<usize> {
    let mut gaps = (1..grid.len()).filter(|&i| grid[i].after_gap);
    let is_every = |step| gaps.clone().eq((step..grid.len()).step_by(step));
    let is_regular = is_every(1) || bands(grid.len()).any(is_every);
    gaps.next_back().filter(|_| !is_regular)
}

/// Whether a grid's worth of rows may be something other than that grid.
fn is_in_doubt(grid: &[Pending]) -> bool {
    odd_gap(grid).is_some()
        || grid[0].may_be_rule()
        || may_have_heading(grid)
        || bands(grid.len()).any(|band| {
            inner_rules(grid.len(), band).all(|i| grid.get(i).map_or(true, Pending::may_be_rule))
        })
}

/// The choices of lines to skip in each grid that leave whole grids.
fn readings(rows: &[Pending], side: usize) -> Vec<Vec<usize>> {
    let (nothing, above, below) = (vec![], vec![0], vec![side]);
    let mut readings = vec![nothing, above, below];
    for band in bands(side) {
        readings.push(inner_rules(side, band).collect());
        readings.push((0..=side / band).map(|i| i * (band + 1)).collect());
    }
    readings.retain(|skipped| {
        let height = side + skipped.len();
        let fits = |grid: &[Pending]| {
            let is_rule = |&i: &usize| grid.get(i).map_or(true, Pending::may_be_rule);
            skipped.iter().all(is_rule) || skipped[..] == [0] && may_have_heading(grid)
        };
        // A rule that parts the grids need not follow the last.
        let parts_grids = skipped[..] == [side] && rows.len() > side && rows.len() % height == side;
        (parts_grids || rows.len() % height == 0) && rows.chunks(height).all(fits)
    });
    readings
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
