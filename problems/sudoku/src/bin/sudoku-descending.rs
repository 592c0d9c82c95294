//! Plain backtracking as in `naive`, but with the digits from 9 to 1. It wins where the first
//! blanks hold large digits, and loses as much where they hold small ones.

use shared::sudoku::Grid9;

struct Search {
    grid: Grid9,
    /// Whether each row, column and box holds each digit.
    rows: [[bool; 10]; 9],
    columns: [[bool; 10]; 9],
    boxes: [[bool; 10]; 9],
}

impl Search {
    fn fill(&mut self, blanks: &[usize]) -> bool {
        #[cfg(not(submission))]
        let _node = shared::counters::node();
        let Some((&cell, rest)) = blanks.split_first() else {
            return true;
        };
        let [row, column, block] = Grid9::units(cell);
        for digit in (1..10).rev() {
            if !(self.rows[row][digit] | self.columns[column][digit] | self.boxes[block][digit]) {
                self.mark(cell, digit, true);
                if self.fill(rest) {
                    self.grid.set(cell, digit as u8);
                    return true;
                }
                self.mark(cell, digit, false);
            }
        }
        false
    }

    fn mark(&mut self, cell: usize, digit: usize, held: bool) {
        let [row, column, block] = Grid9::units(cell);
        self.rows[row][digit] = held;
        self.columns[column][digit] = held;
        self.boxes[block][digit] = held;
    }
}

fn solve(puzzle: Grid9) -> Option<Grid9> {
    let mut search = Search {
        grid: puzzle,
        rows: [[false; 10]; 9],
        columns: [[false; 10]; 9],
        boxes: [[false; 10]; 9],
    };
    for (cell, &digit) in puzzle.cells().iter().enumerate() {
        if digit != 0 {
            search.mark(cell, digit.into(), true);
        }
    }
    let by_column = (0..81).map(|index| index % 9 * 9 + index / 9);
    let blanks: Vec<usize> = by_column
        .filter(|&cell| puzzle.cells()[cell] == 0)
        .collect();
    search.fill(&blanks).then_some(search.grid)
}

fn main() {
    sudoku::answer_each(solve);
}
