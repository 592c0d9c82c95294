//! What is left of the matrix at a search node, and the reductions that keep its minimum.
//!
//! - A column in one live row forces that row.
//! - A row is banned if another covers all its open columns.
//! - A column is dropped if covering some other column is sure to cover it.

use super::lists::Lists;
use super::side::Side;

#[derive(Clone, Copy)]
enum Line {
    Row(u32),
    Column(u32),
}

/// A state to which [`Residual::undo`] can return.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    removals: usize,
    reduced: usize,
    chosen: usize,
}

/// Live rows and open columns that share no 1 with the rest.
pub(super) struct Part {
    pub rows: Vec<u32>,
    pub columns: Vec<u32>,
}

pub(super) struct Residual {
    pub rows: Side,
    pub columns: Side,
    pub chosen: Vec<u32>,
    /// The lines removed, each with its time. This is both the undo log and, from `reduced`
    /// on, the queue of lines whose neighbours may now be reducible.
    removals: Vec<(Line, u64)>,
    reduced: usize,
    /// The number of removals so far, undone or not.
    time: u64,
    /// When each line was last examined, so that a batch of removals examines it just once.
    row_examined: Vec<u64>,
    column_examined: Vec<u64>,
    /// Each line's place in its part, as of the last call of `parts`.
    row_place: Vec<u32>,
    column_place: Vec<u32>,
    neighbours: Vec<u32>,
    dominated: Vec<u32>,
}

impl Residual {
    pub fn new(rows: &Lists, width: usize) -> Self {
        let columns = rows.transpose(width);
        let height = rows.len();
        Self {
            // Transposing twice sorts each row.
            rows: Side::new(columns.transpose(height)),
            columns: Side::new(columns),
            chosen: Vec::new(),
            removals: Vec::new(),
            reduced: 0,
            time: 0,
            row_examined: vec![0; height],
            column_examined: vec![0; width],
            row_place: vec![0; height],
            column_place: vec![0; width],
            neighbours: Vec::new(),
            dominated: Vec::new(),
        }
    }

    pub fn mark(&self) -> Mark {
        Mark {
            removals: self.removals.len(),
            reduced: self.reduced,
            chosen: self.chosen.len(),
        }
    }

    pub fn undo(&mut self, mark: Mark) {
        for (line, _) in self.removals.drain(mark.removals..) {
            match line {
                Line::Row(row) => self.rows.restore(row, &mut self.columns),
                Line::Column(column) => self.columns.restore(column, &mut self.rows),
            }
        }
        self.chosen.truncate(mark.chosen);
        self.reduced = mark.reduced;
    }

    /// Puts a live row in the cover.
    pub fn choose(&mut self, row: u32) {
        self.chosen.push(row);
        self.ban(row);
        for position in self.rows.lists.span(row) {
            let column = self.rows.lists.at(position);
            if self.columns.live.contains(column) {
                self.close(column);
            }
        }
    }

    /// Takes a live row out of consideration.
    pub fn ban(&mut self, row: u32) {
        self.rows.remove(row, &mut self.columns);
        self.time += 1;
        self.removals.push((Line::Row(row), self.time));
    }

    fn close(&mut self, column: u32) {
        self.columns.remove(column, &mut self.rows);
        self.time += 1;
        self.removals.push((Line::Column(column), self.time));
    }

    /// Reduces a new matrix. `None` means that a column has no row.
    pub fn reduce_all(&mut self) -> Option<()> {
        for column in 0..self.columns.lists.len() as u32 {
            self.examine_column(column, u64::MAX)?;
        }
        for row in 0..self.rows.lists.len() as u32 {
            self.examine_row(row, u64::MAX);
        }
        self.reduce()
    }

    /// Follows up the removals since the last call. `None` means that a column has no row left.
    pub fn reduce(&mut self) -> Option<()> {
        while let Some(&(line, time)) = self.removals.get(self.reduced) {
            self.reduced += 1;
            match line {
                Line::Row(row) => {
                    for position in self.rows.lists.span(row) {
                        self.examine_column(self.rows.lists.at(position), time)?;
                    }
                }
                Line::Column(column) => {
                    for position in self.columns.lists.span(column) {
                        self.examine_row(self.columns.lists.at(position), time);
                    }
                }
            }
        }
        Some(())
    }

    /// Bans `row` if it is useless, unless it was examined since it `changed`.
    #[inline]
    fn examine_row(&mut self, row: u32, changed: u64) {
        if !(self.rows.live.contains(row) & (self.row_examined[row as usize] < changed)) {
            return;
        }
        self.row_examined[row as usize] = self.time;
        let mut useless = self.rows.degree[row as usize] == 0;
        self.rows
            .visit_supersets(row, &self.columns, &mut self.neighbours, |_| {
                useless = true;
                false
            });
        if useless {
            self.ban(row);
        }
    }

    /// Draws what follows from `column`, unless it was examined since it `changed`.
    #[inline]
    fn examine_column(&mut self, column: u32, changed: u64) -> Option<()> {
        let examined = &mut self.column_examined[column as usize];
        if !(self.columns.live.contains(column) & (*examined < changed)) {
            return Some(());
        }
        *examined = self.time;
        if self.columns.degree[column as usize] <= 1 {
            let mut rows = self.columns.lists[column].iter();
            self.choose(*rows.find(|&&row| self.rows.live.contains(row))?);
            return Some(());
        }
        self.columns
            .visit_supersets(column, &self.rows, &mut self.neighbours, |other| {
                self.dominated.push(other);
                true
            });
        while let Some(other) = self.dominated.pop() {
            self.close(other);
        }
        Some(())
    }

    /// Splits what is left into connected parts, by breadth-first search.
    pub fn parts(&mut self) -> Vec<Part> {
        const UNSEEN: u32 = u32::MAX;
        for &row in self.rows.live.members() {
            self.row_place[row as usize] = UNSEEN;
        }
        for &column in self.columns.live.members() {
            self.column_place[column as usize] = UNSEEN;
        }
        let claim = |line: u32, places: &mut [u32], lines: &mut Vec<u32>| {
            let is_new = places[line as usize] == UNSEEN;
            if is_new {
                places[line as usize] = lines.len() as u32;
                lines.push(line);
            }
            is_new
        };
        let mut parts = Vec::new();
        for &first in self.columns.live.members() {
            let (mut rows, mut columns, mut next) = (Vec::new(), Vec::new(), 0);
            if !claim(first, &mut self.column_place, &mut columns) {
                continue;
            }
            while let Some(&column) = columns.get(next) {
                next += 1;
                for &row in &self.columns.lists[column] {
                    if claim(row, &mut self.row_place, &mut rows) {
                        for &other in &self.rows.lists[row] {
                            claim(other, &mut self.column_place, &mut columns);
                        }
                    }
                }
            }
            parts.push(Part { rows, columns });
        }
        parts
    }

    /// One of the latest [`Residual::parts`] as a matrix of its own, numbered in the part's order.
    pub fn extract(&self, part: &Part) -> Self {
        let mut rows = Lists::new();
        for &row in &part.rows {
            let columns = self.open_columns(row);
            rows.push(columns.map(|column| self.column_place[column as usize]));
        }
        Self::new(&rows, part.columns.len())
    }

    pub fn open_columns(&self, row: u32) -> impl Iterator<Item = u32> + '_ {
        let columns = self.rows.lists[row].iter().copied();
        columns.filter(|&column| self.columns.live.contains(column))
    }
}
