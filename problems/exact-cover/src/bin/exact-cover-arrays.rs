//! Algorithm X on a full 0/1 matrix, with a flag on each deleted row and column.
//!
//! It branches as `dlx` does, on the column with the fewest rows left, so the two search the
//! same tree. But where links step from one 1 to the next, this reads past every 0.

use shared::input::Refusal;

/// The matrix takes a byte per cell, and the search a stack frame per chosen row.
const MAX_SIDE: usize = 10_000;

struct Matrix {
    cells: Vec<Vec<bool>>,
    row_deleted: Vec<bool>,
    column_deleted: Vec<bool>,
    /// The ones that each column has in rows that are not deleted.
    sizes: Vec<u32>,
    chosen: Vec<usize>,
}

impl Matrix {
    fn new(rows: &[Vec<usize>], m: usize) -> Self {
        let (mut cells, mut sizes) = (vec![vec![false; m]; rows.len()], vec![0; m]);
        for (row, columns) in rows.iter().enumerate() {
            for &column in columns {
                cells[row][column] = true;
                sizes[column] += 1;
            }
        }
        Self {
            cells,
            row_deleted: vec![false; rows.len()],
            column_deleted: vec![false; m],
            sizes,
            chosen: Vec::new(),
        }
    }

    fn rows_in(&self, column: usize) -> Vec<usize> {
        let is_in = |&row: &usize| !self.row_deleted[row] && self.cells[row][column];
        (0..self.cells.len()).filter(is_in).collect()
    }

    fn flag_row(&mut self, row: usize, deleted: bool) {
        self.row_deleted[row] = deleted;
        for (size, &cell) in self.sizes.iter_mut().zip(&self.cells[row]) {
            if deleted {
                *size -= u32::from(cell);
            } else {
                *size += u32::from(cell);
            }
        }
    }

    fn solve(&mut self) -> bool {
        #[cfg(not(submission))]
        let _node = shared::counters::node();
        let m = self.sizes.len();
        let open = (0..m).filter(|&column| !self.column_deleted[column]);
        let Some(column) = open.min_by_key(|&column| self.sizes[column]) else {
            return true;
        };
        for row in self.rows_in(column) {
            let covered: Vec<usize> = (0..m).filter(|&column| self.cells[row][column]).collect();
            let mut rivals = Vec::new();
            for &column in &covered {
                self.column_deleted[column] = true;
                for rival in self.rows_in(column) {
                    self.flag_row(rival, true);
                    rivals.push(rival);
                }
            }
            self.chosen.push(row);
            if self.solve() {
                return true;
            }
            self.chosen.pop();
            for rival in rivals {
                self.flag_row(rival, false);
            }
            for column in covered {
                self.column_deleted[column] = false;
            }
        }
        false
    }
}

fn main() {
    exact_cover::answer_each(|rows, columns| {
        if rows.len().max(columns) > MAX_SIDE {
            let cause = format!("this variant takes at most {MAX_SIDE} rows and columns");
            Refusal::new(0, cause).exit();
        }
        let mut matrix = Matrix::new(&rows, columns);
        let solved = matrix.solve();
        matrix.chosen.sort_unstable();
        solved.then_some(matrix.chosen)
    });
}
