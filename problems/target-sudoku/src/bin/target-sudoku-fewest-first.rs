//! Visits every completion, always filling the cell with the fewest candidates now. Forced
//! cells come first, and a cell with no candidate ends the branch at once.

use shared::sudoku::target::{score, weight};
use shared::sudoku::{Grid9, Masks};

struct Search {
    masks: Masks<81>,
    best: Option<u32>,
}

impl Search {
    fn fill(&mut self, blanks: &mut [usize], score: u32) {
        #[cfg(not(submission))]
        let _node = shared::counters::node();
        let count = |index: &usize| self.masks.candidates(blanks[*index]).len();
        let Some(fewest) = (0..blanks.len()).min_by_key(count) else {
            self.best = self.best.max(Some(score));
            return;
        };
        blanks.swap(0, fewest);
        let (cell, rest) = (blanks[0], &mut blanks[1..]);
        for digit in self.masks.candidates(cell).iter() {
            self.masks.place(cell, digit);
            self.fill(rest, score + weight(cell) * digit as u32);
            self.masks.remove(cell, digit);
        }
    }
}

fn best_score(puzzle: Grid9) -> Option<u32> {
    let masks = Masks::new(&puzzle)?;
    let mut blanks: Vec<usize> = (0..81).filter(|&cell| puzzle.cells()[cell] == 0).collect();
    let mut search = Search { masks, best: None };
    search.fill(&mut blanks, score(&puzzle));
    search.best
}

fn main() {
    target_sudoku::answer_each(best_score);
}
