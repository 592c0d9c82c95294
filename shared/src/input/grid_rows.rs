//! Stacking a file's rows into grids.
//!
//! Most grids are done at their last row. Some lines can be read in two ways, though: nine
//! dashes are a rule or a row of blanks, and `1 2 3 4 5 6 7 8 9` is a heading or a row. Where
//! the other rows do not settle it, we read on to the next blank line, and take the one
//! reading that makes whole grids. If there is no such reading, or several, we refuse.

use super::grid_line::{classify, fault, is_mark, Line, Shape, EMPTY};
use super::{Reader, Refusal};

/// How many rows we read ahead to settle a doubt.
const LOOK_AHEAD: usize = 1000;

struct Row {
    line: usize,
    cells: Vec<u8>,
    shape: Shape,
    after_gap: bool,
}

impl Row {
    /// Whether the row could be a rule, or a spreadsheet's spacer.
    fn is_rule_like(&self) -> bool {
        let is_stroke = |cell: &u8| [b'-', b'_', b'*', EMPTY].contains(cell);
        self.cells.iter().all(is_stroke)
    }

    fn is_heading_like(&self) -> bool {
        self.cells.windows(2).all(|pair| pair[0] + 1 == pair[1])
    }
}

/// The number that may open a file of grids.
#[derive(Default)]
pub(super) struct Count {
    /// Its line and its value.
    pub declared: Option<(usize, usize)>,
    pub found: usize,
}

impl Count {
    /// Refuses a count that is passed, or at the end one that is not reached. A `9` above a
    /// single 9×9 grid is its size.
    pub fn check(&self, side: usize, ended: bool) -> Result<(), Refusal> {
        let found = self.found;
        match self.declared {
            Some((_, count)) if count == side && found == 1 => Ok(()),
            Some((line, count)) if found > count || ended && found < count => {
                let more = if ended { "" } else { "at least " };
                let cause = format!("the count is {count}, but the input holds {more}{found}");
                Err(Refusal::new(line, cause).with_hint("put # before a title"))
            }
            _ => Ok(()),
        }
    }
}

/// Grids of raw cells, in any layout.
pub(super) struct GridRows<'a> {
    reader: Reader<'a>,
    side: usize,
    rows: Vec<Row>,
    /// A line that was read ahead and is not a row.
    held: Option<Line>,
    count: Count,
    /// The line of the latest title, or 0.
    title: usize,
}

impl<'a> GridRows<'a> {
    pub fn new(reader: Reader<'a>, side: usize) -> Self {
        Self {
            reader: reader.with_limits(1, 64),
            side,
            rows: Vec::new(),
            held: None,
            count: Count::default(),
            title: 0,
        }
    }

    /// The next grid's first line and cells.
    pub fn next(&mut self) -> Result<Option<(usize, Vec<u8>)>, Refusal> {
        let grid = self.read()?;
        self.count.found += usize::from(grid.is_some());
        self.count.check(self.side, grid.is_none())?;
        match (self.count.found, self.count.declared, self.title) {
            (0, None, 0) => Err(Refusal::empty()),
            (0, None, line) => Err(Refusal::new(line, "found text, but no grid")),
            _ => Ok(grid),
        }
    }

    fn next_line(&mut self) -> Result<Option<Line>, Refusal> {
        if self.held.is_some() {
            return Ok(self.held.take());
        }
        let line = self.reader.next_line()?;
        Ok(line.map(|(_, text)| classify(text, self.side)))
    }

    fn push(&mut self, cells: Vec<u8>, shape: Shape, after_gap: bool) {
        self.rows.push(Row {
            line: self.reader.line,
            cells,
            shape,
            after_gap,
        });
    }

    fn read(&mut self) -> Result<Option<(usize, Vec<u8>)>, Refusal> {
        let side = self.side;
        let (mut after_gap, mut row_sized_titles) = (false, 0);
        loop {
            if self.rows.len() >= side {
                self.drop_rules();
            }
            if self.rows.len() >= side {
                return self.take_grid().map(Some);
            }
            let line = self.next_line()?;
            let number = self.reader.line;
            let only_rules = self.rows.len() <= 2 && self.rows.iter().all(Row::is_rule_like);
            match line {
                Some(Line::Row(cells, shape)) => {
                    self.push(cells, shape, std::mem::take(&mut after_gap));
                    continue;
                }
                Some(Line::Decoration) => continue,
                Some(Line::Blank) => {
                    after_gap = true;
                    continue;
                }
                Some(Line::Broken) => return Err(self.broken()),
                Some(Line::Whole(cells)) if side == 9 && cells.iter().all(|&c| c == b'-') => {
                    return Err(ambiguous(number));
                }
                None | Some(Line::Whole(_)) if !only_rules => return Err(self.cut_short()),
                _ if !only_rules => {
                    let begun = format!("the grid from line {} is not complete", self.rows[0].line);
                    return Err(self.broken().with_hint(&begun));
                }
                None => return Ok(None),
                Some(Line::Whole(cells)) => {
                    self.rows.clear();
                    return Ok(Some((number, cells)));
                }
                Some(Line::Number(value)) => {
                    // A number that is not the file's first text shows that they are labels.
                    let is_first = self.count.found == 0 && self.title == 0;
                    self.count.declared = is_first.then_some((number, value));
                }
                Some(Line::Title(size)) => {
                    row_sized_titles = if size == side {
                        row_sized_titles + 1
                    } else {
                        0
                    };
                    if row_sized_titles == 3 {
                        return Err(self.broken());
                    }
                }
            }
            self.rows.clear();
            self.title = number;
        }
    }

    /// Drops the rule-like rows that differ from the grid's others in shape or in blank mark.
    fn drop_rules(&mut self) {
        let rows = self.rows.iter().take(self.side);
        let sure: Vec<_> = rows.filter(|row| !row.is_rule_like()).collect();
        let cells = sure.iter().flat_map(|row| &row.cells);
        let marks: Vec<u8> = cells.copied().filter(|&c| c == 0 || is_mark(c)).collect();
        let shapes: Vec<_> = sure.iter().map(|row| row.shape).collect();
        let mut index = 0;
        self.rows.retain(|row| {
            index += 1;
            let fits = (shapes.is_empty() || shapes.contains(&row.shape))
                && (marks.is_empty() || marks.contains(&row.cells[0]));
            index > self.side || !row.is_rule_like() || fits
        });
    }

    fn take_grid(&mut self) -> Result<(usize, Vec<u8>), Refusal> {
        let side = self.side;
        let band = if side == 9 { 3 } else { 4 };
        let rows = &self.rows;
        let inner_rules: Vec<_> = (1..band).map(|i| i * (band + 1) - 1).collect();
        let gaps = (1..side).filter(|&i| rows[i].after_gap);
        let odd_gap = [1, band, side]
            .iter()
            .all(|&step| gaps.clone().ne((step..side).step_by(step)));
        let mut skipped = Vec::new();
        if odd_gap
            || rows[0].is_rule_like()
            || rows[0].is_heading_like()
            || (inner_rules.iter()).all(|&i| i >= side || rows[i].is_rule_like())
        {
            self.read_ahead()?;
            let frame = (0..=band).map(|i| i * (band + 1)).collect();
            skipped = self.settle([vec![], vec![0], vec![side], inner_rules, frame])?;
        }
        let rows = self.rows.drain(..side + skipped.len()).enumerate();
        let rows = rows.filter(|(index, _)| !skipped.contains(index));
        let rows: Vec<_> = rows.map(|(_, row)| row).collect();
        // With a comma after every cell, a short row would seem to end in an empty one.
        let widest = rows.iter().map(|row| row.shape.delimiters).max();
        let is_short =
            |row: &&Row| row.cells.contains(&EMPTY) && Some(row.shape.delimiters) < widest;
        if let Some(row) = rows.iter().find(is_short) {
            return Err(Refusal::new(row.line, "the row is shorter than the others"));
        }
        Ok((
            rows[0].line,
            rows.into_iter().flat_map(|row| row.cells).collect(),
        ))
    }

    /// Reads the rows up to the next blank line or text.
    fn read_ahead(&mut self) -> Result<(), Refusal> {
        while self.rows.len() < LOOK_AHEAD && self.held.is_none() {
            match self.next_line()? {
                Some(Line::Row(cells, shape)) => self.push(cells, shape, false),
                Some(Line::Decoration) => {}
                None => break,
                other => self.held = other,
            }
        }
        Ok(())
    }

    /// Picks the one reading that makes whole grids. Each lists the lines that are not rows.
    fn settle(&self, readings: [Vec<usize>; 5]) -> Result<Vec<usize>, Refusal> {
        let rows = &self.rows;
        if rows.len() >= LOOK_AHEAD {
            return Ok(Vec::new());
        }
        let mut fitting = readings.into_iter().filter(|skipped| {
            let can_skip = |grid: &[Row], i: usize| {
                grid[i].is_rule_like() || skipped[..] == [0] && grid[i].is_heading_like()
            };
            let period = self.side + skipped.len();
            rows.chunks(period)
                .all(|grid| grid.len() == period && skipped.iter().all(|&i| can_skip(grid, i)))
        });
        if let (Some(skipped), None) = (fitting.next(), fitting.next()) {
            return Ok(skipped);
        }
        let gap = (1..self.side).rfind(|&i| rows[i].after_gap);
        Err(match (rows.iter().find(|row| row.is_rule_like()), gap) {
            (Some(row), None) => ambiguous(row.line),
            _ => self.miscount(gap.unwrap_or(rows.len())),
        })
    }

    fn broken(&self) -> Refusal {
        let text = &self.reader.text;
        let side = self.side;
        let is_whole = self.rows.is_empty()
            && text.split_whitespace().map(str::len).sum::<usize>() > side * side / 2;
        let expected = if is_whole { side * side } else { side };
        Refusal::new(self.reader.line, fault(text, side, expected))
    }

    fn cut_short(&mut self) -> Refusal {
        self.miscount(self.rows.len())
    }

    fn miscount(&self, rows: usize) -> Refusal {
        let (side, line) = (self.side, self.rows[0].line);
        let cause = format!("expected {side} rows in the grid that starts here, found {rows}");
        let refusal = Refusal::new(line, cause);
        match self.title {
            title if title > 0 && title + 1 == line => {
                refusal.with_hint("the line above is no row")
            }
            _ => refusal,
        }
    }
}

pub(super) fn ambiguous(line: usize) -> Refusal {
    Refusal::new(
        line,
        "cannot tell whether this line is blank cells or a divider",
    )
    .with_hint("write blanks as 0 or .")
}
