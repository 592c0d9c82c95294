//! Visits every completion, a row at a time. The rows are sorted once by their total of
//! candidates, so that the tree starts narrow.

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
    let mut blanks: Vec<usize> = (0..81).filter(|&cell| puzzle.cells()[cell] == 0).collect();
    let mut candidates_in_row = [0; 9];
    for &cell in &blanks {
        candidates_in_row[cell / 9] += masks.candidates(cell).len();
    }
    // The sort is stable, so rows that tie do not mix.
    blanks.sort_by_key(|&cell| candidates_in_row[cell / 9]);
    let mut search = Search { masks, best: None };
    search.fill(&blanks, score(&puzzle));
    search.best
}

fn main() {
    target_sudoku::answer_each(best_score);
}
