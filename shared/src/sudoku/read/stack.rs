//! From a file's lines to its grids: what stands between them, and where each block of rows ends.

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
    /// The rows of the grids that are yet to be handed over, and any refusal that follows them.
    ready: VecDeque<Pending>,
    damage: Option<Refusal>,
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
            damage: None,
            count: Count::default(),
            announcements: VecDeque::new(),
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
            let grid = if self.ready.is_empty() {
                self.damage.clone().map_or(Ok(()), Err)?;
                self.shape = look_ahead(&mut self.reader, self.shape)?;
                self.read()?
            } else {
                Some(self.take_grid()?)
            };
            let Some(grid) = grid else {
                return self.count.check(self.shape().side, true).map(|()| None);
            };
            let line = grid.lines[0];
            let above = self.announcements.partition_point(|&it| it <= line);
            self.announcements.drain(..above);
            if self.count.admit(grid.side, line, &grid.cells, above > 0)? {
                return Ok(Some(grid));
            }
        }
    }

    fn shape(&self) -> Shape {
        self.shape.unwrap_or(Shape::any(9))
    }

    /// Reads past any titles, and then a grid on one line or a whole block. Gives its first grid.
    fn read(&mut self) -> Result<Option<RawGrid>, Refusal> {
        let (shape, mut block) = (self.shape(), Block::new(self.shape().side));
        let (mut title_len, mut alike, mut numbers, mut label) = (0, 0, 0, None);
        while let Some((line, text)) = self.reader.next_line()? {
            let kind = classify(text, shape);
            let is_text = !matches!(kind, Line::Row(_) | Line::Blank | Line::Decoration);
            if is_text && block.has_grid() {
                self.cut_at_text(&mut block, &kind)?;
                self.ready = block.rows.into();
                return self.take_grid().map(Some);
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
                    return Ok(Some(RawGrid {
                        side: shape.side,
                        cells,
                        lines: vec![line],
                        texts: vec![text.to_string()],
                    }));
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
                }
            }
        }
        if !block.has_grid() {
            let no_grid = |line| Err(Refusal::new(line, "no grid follows the number"));
            return label.map_or(Ok(None), no_grid);
        }
        self.cut(&mut block)?;
        self.ready = block.rows.into();
        self.take_grid().map(Some)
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
    fn cut_at_text(&mut self, block: &mut Block, kind: &Line) -> Result<(), Refusal> {
        let (side, cut) = (self.shape().side, self.cut(block));
        if matches!(
            (kind, &cut),
            (Line::Whole(_), _) | (Line::Title | Line::Number(_), Ok(()))
        ) {
            self.reader.unread(vec![self.reader.words.text.clone()]);
            return cut;
        }
        let damage = self.broken();
        if block.rows.len() < side {
            return Err(damage);
        }
        match (cut, self.rows_below()?) {
            // It stands between two grids or opens the next, and is dealt with in its turn.
            (Ok(()), below) if below % side == 0 || below % side == side - 1 => {}
            (Err(_), below) if block.cut_above_damage(below) => self.damage = Some(damage),
            (Err(miscount), _) if !matches!(kind, Line::Broken) => return Err(miscount),
            _ => return Err(damage),
        }
        Ok(())
    }

    /// Counts the rows that touch the current line from below, and puts back them and it.
    fn rows_below(&mut self) -> Result<usize, Refusal> {
        let (shape, mut rows) = (self.shape(), 0);
        let mut seen = vec![self.reader.words.text.clone()];
        while let Some((_, text)) = self.reader.next_line()? {
            seen.push(text.to_string());
            match classify(text, shape) {
                Line::Row(_) => rows += 1,
                Line::Decoration => {}
                _ => break,
            }
        }
        self.reader.unread(seen);
        Ok(rows)
    }

    fn take_grid(&mut self) -> Result<RawGrid, Refusal> {
        let side = self.shape().side;
        let rows = Vec::from_iter(self.ready.drain(..side));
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
