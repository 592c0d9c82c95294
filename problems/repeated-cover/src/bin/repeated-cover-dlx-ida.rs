//! The textbook method: Dancing Links with iterative deepening.
//!
//! Try covers of at most 0, 1, 2... rows, always branching on the column with the fewest rows.
//! Unlike in exact cover, choosing a row removes only its columns: the rows that overlap it stay.
//! Columns that share no row need a row each, so a greedy set of them bounds the rows to come.

use shared::dlx::Dlx;

struct Search {
    dlx: Dlx,
    /// The search node at which the bound last ruled each column out.
    ruled_out: Vec<u64>,
    /// The number of the current search node.
    visit: u64,
    chosen: Vec<usize>,
}

impl Search {
    /// The size of a greedy set of open columns, no two of which share a row.
    fn disjoint_columns(&mut self) -> usize {
        let (dlx, mut count) = (&self.dlx, 0);
        for column in dlx.open_columns() {
            if self.ruled_out[column] != self.visit {
                count += 1;
                for row in dlx.rows(column) {
                    for &other in dlx.columns(row) {
                        self.ruled_out[other] = self.visit;
                    }
                }
            }
        }
        count
    }

    /// Whether `allowed` more rows can complete the cover. If so, `chosen` holds it.
    fn complete(&mut self, allowed: usize) -> bool {
        #[cfg(not(submission))]
        let _node = shared::counters::node();
        self.visit += 1;
        if self.disjoint_columns() > allowed {
            return false;
        }
        let Some(column) = self.dlx.choose_column() else {
            return true;
        };
        let mut gained = Vec::new();
        for row in Vec::from_iter(self.dlx.rows(column)) {
            gained.extend(
                self.dlx
                    .columns(row)
                    .iter()
                    .filter(|&&c| self.dlx.is_open(c)),
            );
            gained.iter().for_each(|&c| self.dlx.remove(c));
            self.chosen.push(row);
            if self.complete(allowed - 1) {
                return true;
            }
            self.chosen.pop();
            gained.drain(..).rev().for_each(|c| self.dlx.restore(c));
        }
        false
    }
}

fn main() {
    repeated_cover::answer_each(|rows, columns| {
        let mut dlx = Dlx::new(columns);
        for row in rows {
            dlx.add_row(row);
        }
        if dlx.open_columns().any(|column| dlx.size(column) == 0) {
            return None;
        }
        let mut search = Search {
            dlx,
            ruled_out: vec![0; columns],
            visit: 0,
            chosen: Vec::new(),
        };
        (0..=columns).find(|&size| search.complete(size))?;
        Some(search.chosen)
    });
}
