//! Stacking a file's rows into grids.

use super::cells::{is_rule_like, mixes_blanks, Shape, EMPTY};
use super::count::Count;
use super::doubt::{self, ambiguous, Pending};
use super::fault::fault;
use super::line::{announces_solution, classify, Line};
use crate::input::{quote, Reader, Refusal};

/// How many rows we read ahead to settle a doubt.
const LOOK_AHEAD: usize = 1000;

/// This many titles of one length in a row are rather a grid that we cannot read.
const MOST_ALIKE: usize = 4;

/// How many rules may stand together outside a grid: one under a title, and one over the next.
const MOST_RULES: usize = 2;

/// A grid whose cells are still as they were written.
pub struct RawGrid {
    pub side: usize,
    pub cells: Vec<u8>,
    /// The line of each row, or the one line of them all, and the text of each.
    pub lines: Vec<usize>,
    pub texts: Vec<String>,
}

/// Grids of raw cells, in any layout.
pub struct GridRows<'a> {
    reader: Reader<'a>,
    /// `None` until a grid has shown its side.
    shape: Option<Shape>,
    rows: Vec<Pending>,
    /// A line that was read ahead and is not a row.
    held: Option<Line>,
    count: Count,
    /// The line that announces a solution, until its grid has come.
    announcement: Option<usize>,
    /// The rows up to this line are known to make whole grids.
    counted_to: usize,
}

impl<'a> GridRows<'a> {
    pub fn new(reader: Reader<'a>, shape: Option<Shape>) -> Self {
        Self {
            reader: reader.with_limits(1, 64),
            shape,
            rows: Vec::new(),
            held: None,
            count: Count::default(),
            announcement: None,
            counted_to: 0,
        }
    }

    /// The next grid, which has the shape that was given.
    pub fn next(&mut self) -> Result<Option<RawGrid>, Refusal> {
        self.next_of(|_, shape| Ok(shape))
    }

    /// The next grid, whose shape is what `look_ahead` finds, given that of the grid before.
    pub fn next_of(
        &mut self,
        look_ahead: fn(&mut Reader, Option<Shape>) -> Result<Option<Shape>, Refusal>,
    ) -> Result<Option<RawGrid>, Refusal> {
        loop {
            if !self.in_grid() {
                // A line that was read ahead may be a row of the next grid.
                if self.held.take().is_some() {
                    self.reader.unread(vec![self.reader.words.text.clone()]);
                }
                let side = self.side();
                self.shape = look_ahead(&mut self.reader, self.shape)?;
                if self.side() != side {
                    self.rows.clear();
                }
            }
            let Some(grid) = self.read()? else {
                return self.count.check(self.side(), true).map(|()| None);
            };
            let line = grid.lines[0];
            let announced = self.announcement.is_some_and(|earlier| earlier <= line);
            self.announcement = self.announcement.filter(|_| !announced);
            if self.count.admit(grid.side, line, &grid.cells, announced)? {
                return Ok(Some(grid));
            }
        }
    }

    fn shape(&self) -> Shape {
        self.shape.unwrap_or(Shape::any(9))
    }

    fn side(&self) -> usize {
        self.shape().side
    }

    fn read(&mut self) -> Result<Option<RawGrid>, Refusal> {
        let (mut title_len, mut alike, mut label) = (0, 0, None);
        loop {
            if self.read_one_grid()? {
                return self.take_grid().map(Some);
            }
            let (line, len) = (self.reader.line(), self.reader.words.text.chars().count());
            alike = if len == title_len { alike + 1 } else { 1 };
            title_len = len;
            match self.held.take() {
                Some(Line::Broken) => return Err(self.broken()),
                Some(Line::Title | Line::Number(_)) if self.in_grid() || alike == MOST_ALIKE => {
                    return Err(self.broken());
                }
                _ if self.in_grid() => {
                    doubt::drop_rules(&mut self.rows);
                    return Err(self.miscount(self.rows.len()));
                }
                Some(Line::Whole(cells)) => {
                    self.rows.clear();
                    doubt::refuse_long_rule(line, &cells)?;
                    return Ok(Some(RawGrid {
                        side: self.side(),
                        cells,
                        lines: vec![line],
                        texts: vec![self.reader.words.text.clone()],
                    }));
                }
                Some(Line::Number(value)) => {
                    // A number that is not the file's first text shows that they are labels.
                    let is_first = self.count.found == 0 && self.count.title == 0;
                    self.count.declared = is_first.then_some((line, value));
                    label = (!is_first && value > 0).then_some(line);
                }
                Some(_) => label = None,
                None => {
                    let no_grid = |line| Err(Refusal::new(line, "no grid follows the number"));
                    return label.map_or(Ok(None), no_grid);
                }
            }
            self.rows.clear();
            self.count.title = line;
        }
    }

    /// Whether the waiting rows are more than the spacers and rules around a title.
    fn in_grid(&self) -> bool {
        let is_spacer = |pending: &Pending| pending.row.cells[0] == EMPTY;
        !self.rows.iter().all(Pending::may_be_rule)
            || !self.rows.iter().skip(MOST_RULES).all(is_spacer)
    }

    /// Reads past blank lines and rules, and says whether a grid's worth of rows came together.
    fn read_one_grid(&mut self) -> Result<bool, Refusal> {
        let mut after_gap = false;
        loop {
            self.read_rows(self.side(), std::mem::take(&mut after_gap))?;
            if self.rows.len() >= self.side() {
                doubt::drop_rules(&mut self.rows);
                if self.rows.len() >= self.side() {
                    return Ok(true);
                }
            } else if let Some(Line::Blank) = self.held {
                (self.held, after_gap) = (None, true);
            } else {
                return Ok(false);
            }
        }
    }

    /// Reads until `most` rows wait, the input ends, or a line of another kind is held.
    fn read_rows(&mut self, most: usize, mut after_gap: bool) -> Result<(), Refusal> {
        let shape = self.shape();
        while self.rows.len() < most && self.held.is_none() {
            let Some((line, text)) = self.reader.next_line()? else {
                break;
            };
            if announces_solution(text) {
                self.announcement.get_or_insert(line);
            }
            let kind = classify(text, shape);
            self.count.watch_columns(line, text, &kind)?;
            match kind {
                Line::Row(row) => self.rows.push(Pending {
                    after_gap: std::mem::take(&mut after_gap),
                    row,
                    line,
                    text: text.to_string(),
                }),
                Line::Decoration => {}
                other => self.held = Some(other),
            }
        }
        Ok(())
    }

    fn take_grid(&mut self) -> Result<RawGrid, Refusal> {
        let (skipped, side) = (self.settle()?, self.side());
        if skipped.is_empty() {
            self.count_touching_rows()?;
        }
        let rows = self.rows.drain(..side + skipped.len()).enumerate();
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
        if delimiters == side && rows.iter().all(|other| other.row.cells[0] == EMPTY) {
            return Err(Refusal::new(line, "the rows have a field too many"));
        }
        if mixes_blanks(&cells, side) {
            let cause = "the grid has both a value such as -1 and other blanks; use one kind";
            return Err(Refusal::new(line, cause));
        }
        if cells.iter().all(|&cell| cell == EMPTY) {
            return Err(ambiguous(line));
        }
        let (lines, texts) = rows.into_iter().map(|it| (it.line, it.text)).unzip();
        Ok(RawGrid {
            side,
            cells,
            lines,
            texts,
        })
    }

    /// Where a grid touches the next, a missing row would pull that one's rows into it. So the rows that
    /// follow are counted first. A grid that is being typed does not wait for that.
    fn count_touching_rows(&mut self) -> Result<(), Refusal> {
        // Settling a doubt may have read them all already.
        let is_counted = self.held.is_some() || self.reader.line() <= self.counted_to;
        let is_unsure = self.rows[self.side()..].iter().any(Pending::may_be_rule);
        if is_counted || is_unsure || !self.reader.has_more_at_hand() {
            return Ok(());
        }
        let (shape, mut lines, mut waiting) = (self.shape(), Vec::new(), self.rows.len());
        let mut is_at_end = false;
        while !is_at_end {
            let Some((_, text)) = self.reader.next_line()? else {
                break;
            };
            lines.push(text.to_string());
            match classify(text, shape) {
                Line::Row(row) if !is_rule_like(&row.cells) => waiting += 1,
                // A possible rule is settled, and a broken line refused, when its own grid is read.
                Line::Row(_) | Line::Broken => (waiting, is_at_end) = (0, true),
                Line::Blank | Line::Decoration => is_at_end = waiting % shape.side == 0,
                _ => is_at_end = true,
            }
        }
        self.counted_to = self.reader.line();
        self.reader.unread(lines);
        if waiting % shape.side != 0 {
            let cause = format!(
                "the {waiting} rows from here on are not whole grids of {}",
                shape.side
            );
            return Err(Refusal::new(self.rows[0].line, cause));
        }
        Ok(())
    }

    /// Which of the first waiting rows are no part of the grid.
    fn settle(&mut self) -> Result<Vec<usize>, Refusal> {
        if !doubt::is_in_doubt(&self.rows[..self.side()]) {
            return Ok(Vec::new());
        }
        let odd_gap = doubt::odd_gap(&self.rows[..self.side()]);
        self.read_rows(LOOK_AHEAD, false)?;
        let cut_short = self.rows.len() == LOOK_AHEAD;
        doubt::drop_rules(&mut self.rows);
        let reading = doubt::only_reading(&self.rows, self.side(), cut_short);
        let rule = self.rows.iter().find(|row| row.may_be_rule());
        match (reading, odd_gap, rule) {
            (Some(skipped), ..) if !cut_short || odd_gap.is_none() => Ok(skipped),
            (_, None, Some(rule)) => Err(ambiguous(rule.line)),
            _ => Err(self.miscount(odd_gap.unwrap_or(self.rows.len()))),
        }
    }

    fn broken(&self) -> Refusal {
        let text = &self.reader.words.text;
        let refusal = self.reader.refusal(match self.shape {
            Some(shape) => fault(text, shape, false),
            None => format!(
                "expected a row of 4 to 36 cells, found {}",
                quote(text.trim())
            ),
        });
        match text.trim().contains("    ") {
            true => refusal.with_hint("a space is no blank, so write each as 0 or ."),
            false => refusal,
        }
    }

    fn miscount(&self, rows: usize) -> Refusal {
        let (side, line) = (self.side(), self.rows[0].line);
        let cause = format!("expected {side} rows in the grid that starts here, found {rows}");
        match rows + 1 == side && line > 1 && self.count.title == line - 1 {
            true => Refusal::new(line, cause).with_hint("the line above it was taken for a title"),
            false => Refusal::new(line, cause),
        }
    }
}
