//! From a file's lines to its grids: what stands between them, and where each block of rows ends.
//!
//! What looks like a title, a comment or a gap may lie within a grid. If a row above it is missing,
//! the block above may be whole by chance. So unless its end is sure, it waits for the next block.

use super::block::{ambiguous, refuse_long_rule, Block, Pending};
use super::cells::{mixes_blanks, Shape, EMPTY};
use super::count::Count;
use super::fault::fault;
use super::line::{announces_solution, classify, Line};
use super::map;
use crate::input::{quote, Reader, Refusal};
use std::collections::VecDeque;

/// This many titles of one length in a row are rather a grid that we cannot read.
const MOST_ALIKE: usize = 4;

/// The most lines below a block that are searched for a sure end to it.
const MOST_BETWEEN: usize = 100;

type LookAhead = fn(&mut Reader, Option<Shape>) -> Result<Option<Shape>, Refusal>;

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
    takes_any_side: bool,
    /// The grids that are yet to be handed over, and any refusal that follows them.
    ready: VecDeque<RawGrid>,
    refusal: Option<Refusal>,
    /// The grids that wait for the next block, and the line at which the first block of them ended.
    held: Vec<RawGrid>,
    held_at: usize,
    count: Count,
    /// The lines that announce a solution, until their grids have come.
    announcements: VecDeque<usize>,
}

impl<'a> GridRows<'a> {
    pub fn new(reader: Reader<'a>, shape: Option<Shape>) -> Self {
        Self {
            reader: reader.with_limits(1, 64),
            shape,
            takes_any_side: shape.is_none(),
            ready: VecDeque::new(),
            refusal: None,
            held: Vec::new(),
            held_at: 0,
            count: Count::default(),
            announcements: VecDeque::new(),
        }
    }

    /// The next grid, which has the shape that was given.
    pub fn next(&mut self) -> Result<Option<RawGrid>, Refusal> {
        self.next_of(|_, shape| Ok(shape))
    }

    /// The next grid, whose shape is what `look_ahead` finds, given that of the grid before.
    pub fn next_of(&mut self, look_ahead: LookAhead) -> Result<Option<RawGrid>, Refusal> {
        while self.ready.is_empty() {
            self.refusal.take().map_or(Ok(()), Err)?;
            match self.read(look_ahead) {
                Ok(false) if self.ready.is_empty() => {
                    return self.count.check(self.shape().side, true).map(|()| None);
                }
                Ok(_) => {}
                Err(refusal) => self.refusal = Some(self.drop_held(refusal)),
            }
        }
        Ok(self.ready.pop_front())
    }

    fn drop_held(&mut self, refusal: Refusal) -> Refusal {
        match std::mem::take(&mut self.held).first() {
            Some(first) => refusal.with_hint(&format!(
                "line {} may lie within a grid, so no grid from line {} on is answered",
                self.held_at, first.lines[0]
            )),
            None => refusal,
        }
    }

    fn shape(&self) -> Shape {
        self.shape.unwrap_or(Shape::any(9))
    }

    /// Reads past any titles, and then a grid on one line or a whole block. Says whether there was one.
    fn read(&mut self, look_ahead: LookAhead) -> Result<bool, Refusal> {
        self.shape = look_ahead(&mut self.reader, self.shape)?;
        let (shape, mut block) = (self.shape(), Block::new(self.shape().side));
        let (mut title_len, mut alike, mut numbers, mut label) = (0, 0, 0, None);
        let mut next_title = None;
        while let Some((line, text)) = self.reader.next_line()? {
            let kind = classify(text, shape);
            let is_text = !matches!(kind, Line::Row(_) | Line::Blank | Line::Decoration);
            if is_text && block.has_grid() {
                self.cut_at_text(&mut block, &kind)?;
                self.reader.unread(vec![self.reader.words.text.clone()]);
                return self.take_block(block, line, next_title, true);
            }
            if announces_solution(text) {
                self.announcements.push_back(line);
            }
            self.count.watch_columns(line, text, &kind)?;
            match kind {
                Line::Row(row) => block.push(row, line, text)?,
                Line::Blank | Line::Decoration => {
                    if block.ends_at(line, matches!(kind, Line::Blank)) {
                        break;
                    }
                }
                Line::Whole(cells) => {
                    refuse_long_rule(line, &cells)?;
                    let grid = RawGrid {
                        side: shape.side,
                        cells,
                        lines: vec![line],
                        texts: vec![text.to_string()],
                    };
                    self.admit(grid)?;
                    self.release();
                    return Ok(true);
                }
                Line::Broken => return Err(self.broken()),
                Line::Title | Line::Number(_) => {
                    let len = text.chars().count();
                    alike = if len == title_len { alike + 1 } else { 1 };
                    numbers += map::numbers(text);
                    if self.takes_any_side && map::may_list_cells(numbers, shape.side) {
                        return Err(map::misplaced(line));
                    } else if alike == MOST_ALIKE {
                        return Err(self.broken());
                    }
                    (title_len, label, block) = (len, None, Block::new(shape.side));
                    if let Line::Number(value) = kind {
                        // A number that is not the file's first text shows that they are labels.
                        let is_first = self.count.found == 0 && self.count.title == 0;
                        self.count.declared = is_first.then_some((line, value));
                        label = (!is_first && value > 0).then_some(line);
                    }
                    self.count.title = line;
                    // No label follows from a count, but a first line of 1 may be either.
                    let is_count = matches!(self.count.declared, Some((at, 2..)) if at == line);
                    next_title = (!is_count).then(|| numbered(text, 1));
                }
            }
        }
        if !block.has_grid() {
            self.release();
            let no_grid = |line| Err(Refusal::new(line, "no grid follows the number"));
            return label.map_or(Ok(false), no_grid);
        }
        self.cut(&mut block)?;
        // With a band missing, every block seems whole at a rule, so only one without rules vouches.
        let is_solid = block.rows.windows(2).all(|it| it[0].line + 1 == it[1].line);
        self.take_block(block, self.reader.line(), next_title, is_solid)
    }

    fn cut(&self, block: &mut Block) -> Result<(), Refusal> {
        let follows_title = self.count.title > 0 && self.count.title + 1 == block.rows[0].line;
        block.cut().map_err(|refusal| {
            match follows_title && block.rows.len() + 1 == self.shape().side {
                true => refusal.with_hint("the line above it was taken for a title"),
                false => refusal,
            }
        })
    }

    /// As `cut`, for a block that the current line has ended. That may be a damaged row of it.
    fn cut_at_text(&self, block: &mut Block, kind: &Line) -> Result<(), Refusal> {
        self.cut(block).map_err(|miscount| match kind {
            Line::Whole(_) => miscount,
            Line::Title | Line::Number(_) if block.rows.len() >= self.shape().side => miscount,
            _ => self.broken(),
        })
    }

    /// Takes the grids of a block that has been cut at the line `end`. If it `vouches` for those
    /// above by being whole, they wait no longer.
    fn take_block(
        &mut self,
        mut block: Block,
        end: usize,
        next_title: Option<Numbered>,
        vouches: bool,
    ) -> Result<bool, Refusal> {
        let is_sure = self.has_sure_end(&mut block, next_title)?;
        let (side, mut rows) = (self.shape().side, block.rows.into_iter());
        for index in 0..rows.len() / side {
            let grid = Self::grid(rows.by_ref().take(side).collect())?;
            if index == 0 && vouches {
                self.release();
            }
            if self.held.is_empty() {
                self.held_at = end;
            }
            self.admit(grid)?;
            if is_sure {
                self.release();
            }
        }
        Ok(true)
    }

    fn release(&mut self) {
        self.ready.extend(self.held.drain(..));
    }

    /// Whether a wide gap, the `next_title`, a grid on one line or the end of the input comes
    /// before any other row. Puts back what it reads.
    fn has_sure_end(
        &mut self,
        block: &mut Block,
        next_title: Option<Numbered>,
    ) -> Result<bool, Refusal> {
        let (shape, mut seen, mut is_sure) = (self.shape(), Vec::new(), block.is_parted());
        while !is_sure && seen.len() < MOST_BETWEEN {
            let Some((_, text)) = self.reader.next_line()? else {
                is_sure = true;
                break;
            };
            seen.push(text.to_string());
            let kind = classify(text, shape);
            block.pass(matches!(kind, Line::Blank));
            is_sure = match kind {
                Line::Row(_) => break,
                Line::Whole(_) => true,
                Line::Title | Line::Number(_) => next_title == Some(numbered(text, 0)),
                _ => block.is_parted(),
            };
        }
        self.reader.unread(seen);
        Ok(is_sure)
    }

    /// Counts a grid, and holds it unless it is a solution.
    fn admit(&mut self, grid: RawGrid) -> Result<(), Refusal> {
        let line = grid.lines[0];
        let above = self.announcements.partition_point(|&it| it <= line);
        self.announcements.drain(..above);
        if self.count.admit(grid.side, line, &grid.cells, above > 0)? {
            self.held.push(grid);
        }
        Ok(())
    }

    fn grid(rows: Vec<Pending>) -> Result<RawGrid, Refusal> {
        let side = rows.len();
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
}

/// A title's words and its number.
type Numbered = (String, Option<u64>);

/// The title that comes `step` after this one, as `Grid 10` does after `Grid 09`.
fn numbered(title: &str, step: u64) -> Numbered {
    let (digits, words): (String, _) = title.trim().chars().partition(char::is_ascii_digit);
    (
        words,
        digits.parse().ok().and_then(|it| step.checked_add(it)),
    )
}
