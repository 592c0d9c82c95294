//! Backtracking on bitmasks that always fills the cell with the fewest candidates now. Forced
//! cells come first, and a cell with no candidate ends the branch at once.

use shared::sudoku::{Grid9, Masks};

struct Search {
    grid: Grid9,
    masks: Masks<81>,
}

impl Search {
    fn fill(&mut self, blanks: &mut [usize]) -> bool {
        #[cfg(not(submission))]
        let _node = shared::counters::node();
        let count = |index: &usize| self.masks.candidates(blanks[*index]).len();
        let Some(fewest) = (0..blanks.len()).min_by_key(count) else {
            return true;
        };
        blanks.swap(0, fewest);
        let (cell, rest) = (blanks[0], &mut blanks[1..]);
        for digit in self.masks.candidates(cell).iter() {
            self.masks.place(cell, digit);
            if self.fill(rest) {
                self.grid.set(cell, digit as u8);
                return true;
            }
            self.masks.remove(cell, digit);
        }
        false
    }
}

fn solve(puzzle: Grid9) -> Option<Grid9> {
    let mut search = Search {
        grid: puzzle,
        masks: Masks::new(&puzzle)?,
    };
    let mut blanks: Vec<usize> = (0..81).filter(|&cell| puzzle.cells()[cell] == 0).collect();
    search.fill(&mut blanks).then_some(search.grid)
}

fn main() {
    sudoku::answer_each(solve);
}
