//! Stacking a file's rows into grids.
//!
//! Most grids are done at their last row. Some lines can be read in two ways, though: nine
//! dashes are a rule or a row of blanks, and `1 2 3 4 5 6 7 8 9` is a heading or a row. Where
//! the other rows do not settle it, we read on to the next blank line, and take the one
//! reading that makes whole grids. If there is no such reading, or several, we refuse.

use super::grid_line::{classify, fault, is_mark, Line, Row, EMPTY};
use super::{Reader, Refusal};

/// How many rows we read ahead to settle a doubt.
const LOOK_AHEAD: usize = 1000;

/// A row that waits for the rest of its grid.
struct Pending {
    row: Row,
    line: usize,
    after_gap: bool,
    /// Whether it could be a rule, or a spreadsheet's spacer.
    rule_like: bool,
}

/// The blank marks that `rows` use, 0 included, as a set of bits.
fn marks<'a>(rows: impl IntoIterator<Item = &'a Pending>) -> u128 {
    let cells = rows.into_iter().flat_map(|pending| &pending.row.cells);
    let marks = cells.filter(|&&cell| cell == 0 || is_mark(cell));
    marks.fold(0, |set, &mark| set | 1 << mark)
}

/// Whether the first of `rows` could be column numbers, or a date such as `1-12-2024`.
fn has_heading(rows: &[Pending]) -> bool {
    let first = &rows[0].row;
    let others = marks(&rows[1..]);
    first.cells.windows(2).all(|pair| pair[0] + 1 == pair[1])
        || rows[1..].iter().all(|other| other.row.style != first.style)
        || others != 0 && marks(&rows[..1]) & !others != 0
}

/// The number that may open a file of grids.
#[derive(Default)]
pub(super) struct Count {
    /// Its line and its value.
    pub declared: Option<(usize, usize)>,
    pub found: usize,
    /// The line of the latest title or number, or 0.
    pub title: usize,
}

impl Count {
    /// Refuses a count that is passed, and at the end one that is not reached or an input
    /// with no grid. A `9` above a single 9×9 grid is its size.
    pub fn check(&self, side: usize, ended: bool) -> Result<(), Refusal> {
        let found = self.found;
        Err(match self.declared {
            Some((line, count))
                if found > count || ended && found < count && (count, found) != (side, 1) =>
            {
                let more = if ended { "" } else { " or more" };
                let cause = format!("the count is {count}, but the input holds {found}{more}");
                Refusal::new(line, cause).with_hint("if this is a title, put # before it")
            }
            None if found == 0 && self.title == 0 => Refusal::empty(),
            None if found == 0 => Refusal::new(self.title, "found text, but no grid"),
            _ => return Ok(()),
        })
    }
}

/// Grids of raw cells, in any layout.
pub(super) struct GridRows<'a> {
    reader: Reader<'a>,
    side: usize,
    rows: Vec<Pending>,
    /// A line that was read ahead and is not a row.
    held: Option<Line>,
    count: Count,
}

impl<'a> GridRows<'a> {
    pub fn new(reader: Reader<'a>, side: usize) -> Self {
        Self {
            reader: reader.with_limits(1, 64),
            side,
            rows: Vec::new(),
            held: None,
            count: Count::default(),
        }
    }

    /// The next grid's first line and cells.
    pub fn next(&mut self) -> Result<Option<(usize, Vec<u8>)>, Refusal> {
        let grid = self.read()?;
        self.count.found += usize::from(grid.is_some());
        self.count.check(self.side, grid.is_none())?;
        Ok(grid)
    }

    fn read(&mut self) -> Result<Option<(usize, Vec<u8>)>, Refusal> {
        let (mut after_gap, mut label) = (false, 0);
        // Four titles of one length are rather a grid that we cannot read.
        let (mut title_len, mut alike) = (0, 0);
        loop {
            self.read_rows(self.side, after_gap)?;
            if self.rows.len() >= self.side {
                if !self.drop_rules() {
                    return self.take_grid().map(Some);
                }
                after_gap = false;
                continue;
            }
            let (held, line) = (self.held.take(), self.reader.line);
            after_gap = matches!(held, Some(Line::Blank));
            if after_gap {
                continue;
            }
            // Spacers and two rules may stand around a title. More are rows of a grid.
            let is_row =
                |(i, p): (usize, &Pending)| !p.rule_like || i > 1 && p.row.cells[0] != EMPTY;
            let in_grid = self.rows.iter().enumerate().any(is_row);
            let len = self.reader.text.len();
            alike = if len == title_len { alike + 1 } else { 1 };
            title_len = len;
            match held {
                Some(Line::Broken) => return Err(self.broken()),
                Some(Line::Title | Line::Number(_)) if in_grid || alike == 4 => {
                    return Err(self.broken());
                }
                _ if in_grid => {
                    self.drop_rules();
                    return Err(self.miscount(self.rows.len()));
                }
                Some(Line::Whole(cells)) => {
                    self.rows.clear();
                    return refuse_long_rule(line, &cells).map(|()| Some((line, cells)));
                }
                Some(Line::Number(value)) => {
                    // A number that is not the file's first text shows that they are labels.
                    let is_first = self.count.found == 0 && self.count.title == 0;
                    self.count.declared = is_first.then_some((line, value));
                    label = if is_first || value == 0 { 0 } else { line };
                }
                None if label > 0 => return Err(Refusal::new(label, "no grid follows the number")),
                None => return Ok(None),
                _ => label = 0,
            }
            self.rows.clear();
            self.count.title = line;
        }
    }

    /// Reads until `most` rows wait, the input ends, or a line of another kind is held.
    fn read_rows(&mut self, most: usize, mut after_gap: bool) -> Result<(), Refusal> {
        while self.rows.len() < most && self.held.is_none() {
            let Some((line, text)) = self.reader.next_line()? else {
                break;
            };
            match classify(text, self.side) {
                Line::Row(row) => self.rows.push(Pending {
                    rule_like: (row.cells.iter()).all(|cell| b"-_* ".contains(cell)),
                    after_gap: std::mem::take(&mut after_gap),
                    row,
                    line,
                }),
                Line::Decoration => {}
                other => self.held = Some(other),
            }
        }
        Ok(())
    }

    /// Drops the rule-like rows that differ from the others in style or in blank mark, and
    /// says whether there were any.
    fn drop_rules(&mut self) -> bool {
        let sure = || self.rows.iter().filter(|row| !row.rule_like);
        let mut styles: Vec<_> = sure().map(|sure| sure.row.style).collect();
        styles.dedup();
        let (used, before) = (marks(sure()), self.rows.len());
        let mut gap = false;
        self.rows.retain_mut(|pending| {
            let keep = !pending.rule_like
                || (styles.is_empty() || styles.contains(&pending.row.style))
                    && (used == 0 || marks([&*pending]) & used != 0);
            pending.after_gap |= gap;
            gap = pending.after_gap && !keep;
            keep
        });
        self.rows.len() < before
    }

    fn take_grid(&mut self) -> Result<(usize, Vec<u8>), Refusal> {
        let skipped = self.settle()?;
        let rows = self.rows.drain(..self.side + skipped.len()).enumerate();
        let rows = rows.filter(|(index, _)| !skipped.contains(index));
        let rows: Vec<_> = rows.map(|(_, row)| row).collect();
        let cells: Vec<u8> = rows.iter().flat_map(|p| p.row.cells.clone()).collect();
        let (line, delimiters) = (rows[0].line, rows[0].row.delimiters);
        // An empty field is a cell only if the fields of all rows line up.
        let odd = rows.iter().find(|other| other.row.delimiters != delimiters);
        if let (Some(odd), true) = (odd, cells.contains(&EMPTY)) {
            let cause = format!("this row and line {line} differ in their number of fields");
            return Err(Refusal::new(odd.line, cause));
        }
        if delimiters == self.side && rows.iter().all(|other| other.row.cells[0] == EMPTY) {
            return Err(Refusal::new(line, "the rows have a field too many"));
        }
        if cells.iter().all(|&cell| cell == EMPTY) {
            return Err(ambiguous(line));
        }
        Ok((line, cells))
    }

    /// Which of the first waiting rows are no part of the grid.
    fn settle(&mut self) -> Result<Vec<usize>, Refusal> {
        let (side, rows) = (self.side, &self.rows);
        let band = if side == 9 { 3 } else { 4 };
        let inner_rules: Vec<_> = (1..band).map(|i| i * (band + 1) - 1).collect();
        let frame = (0..=band).map(|i| i * (band + 1)).collect();
        // Blank lines may part all rows or all bands. Any other may end a short grid.
        let gaps = (1..side).filter(|&i| rows[i].after_gap);
        let is_regular = |step| gaps.clone().eq((step..side).step_by(step));
        let odd_gap = (gaps.clone().next_back()).filter(|_| !is_regular(1) && !is_regular(band));
        let in_doubt = odd_gap.is_some()
            || rows[0].rule_like
            || has_heading(&rows[..side])
            || inner_rules.iter().all(|&i| rows[i].rule_like);
        if !in_doubt {
            return Ok(Vec::new());
        }
        self.read_rows(LOOK_AHEAD, false)?;
        let is_long = self.rows.len() == LOOK_AHEAD;
        self.drop_rules();
        let rows = &self.rows;
        let readings = [vec![], vec![0], vec![side], inner_rules, frame];
        let mut fitting = readings.into_iter().filter(|skipped| {
            let period = side + skipped.len();
            (is_long || rows.len() % period == 0)
                && rows.chunks_exact(period).all(|grid| {
                    (skipped.iter()).all(|&i| {
                        grid[i].rule_like || period == 1 + side && i == 0 && has_heading(grid)
                    })
                })
        });
        match (fitting.next(), fitting.next(), odd_gap) {
            (Some(skipped), None, _) if !(is_long && odd_gap.is_some()) => Ok(skipped),
            (_, _, Some(gap)) => Err(self.miscount(gap)),
            _ => Err(match rows.iter().find(|row| row.rule_like) {
                Some(row) => ambiguous(row.line),
                None => self.miscount(rows.len()),
            }),
        }
    }

    fn broken(&self) -> Refusal {
        let cause = fault(&self.reader.text, self.side, false);
        Refusal::new(self.reader.line, cause)
    }

    fn miscount(&self, rows: usize) -> Refusal {
        let (side, line) = (self.side, self.rows[0].line);
        let cause = format!("expected {side} rows in the grid that starts here, found {rows}");
        Refusal::new(line, cause)
    }
}

/// Refuses a 9×9 grid that is 81 dashes or the like, since a rule may be that long.
pub(super) fn refuse_long_rule(line: usize, cells: &[u8]) -> Result<(), Refusal> {
    match cells.len() == 81 && cells.iter().all(|cell| b"-_* ".contains(cell)) {
        true => Err(ambiguous(line)),
        false => Ok(()),
    }
}

fn ambiguous(line: usize) -> Refusal {
    let cause = "cannot tell whether this is blank cells or a divider; write blanks as 0 or .";
    Refusal::new(line, cause)
}
