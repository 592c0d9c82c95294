//! Visits every completion, filling the blanks in reading order, and keeps the best score.

use shared::sudoku::target::{score, weight};
use shared::sudoku::{Grid9, Masks};

struct Search {
    masks: Masks<81>,
    best: Option<u32>,
}

impl Search {
    fn fill(&mut self, blanks: &[usize], score: u32) {
        #[cfg(not(submission))]
        let _node = shared::counters::node();
        let Some((&cell, rest)) = blanks.split_first() else {
            self.best = self.best.max(Some(score));
            return;
        };
        for digit in self.masks.candidates(cell).iter() {
            self.masks.place(cell, digit);
            self.fill(rest, score + weight(cell) * digit as u32);
            self.masks.remove(cell, digit);
        }
    }
}

fn best_score(puzzle: Grid9) -> Option<u32> {
    let masks = Masks::new(&puzzle)?;
    let blanks: Vec<usize> = (0..81).filter(|&cell| puzzle.cells()[cell] == 0).collect();
    let mut search = Search { masks, best: None };
    search.fill(&blanks, score(&puzzle));
    search.best
}

fn main() {
    target_sudoku::answer_each(best_score);
}
