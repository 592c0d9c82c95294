//! Conflict weights and restarts, with no learning. A column gains weight each time it is left
//! with no row, and the search covers the column with the fewest rows for its weight. Now and then
//! it starts again, so that its first choices are made where the trouble turned out to be.

use shared::random::Rng;

/// The dead ends allowed before the first restart. The allowance grows by half each time, so
/// some run is long enough to finish.
const FIRST_RUN: u64 = 64;

struct Search {
    rows: Vec<Vec<usize>>,
    columns: Vec<Vec<usize>>,
    is_live: Vec<bool>,
    is_covered: Vec<bool>,
    /// For each column, its live rows and its weight.
    counts: Vec<u64>,
    weights: Vec<u64>,
    /// The rows that are not live, in the order they were dropped.
    dropped: Vec<usize>,
    /// The rows in the cover, each with the length that `dropped` had and whether it was a guess.
    taken: Vec<(usize, usize, bool)>,
    nodes: u64,
}

impl Search {
    fn new(rows: Vec<Vec<usize>>, width: usize) -> Self {
        let mut columns = vec![Vec::new(); width];
        for (number, row) in rows.iter().enumerate() {
            row.iter().for_each(|&column| columns[column].push(number));
        }
        Self {
            is_live: vec![true; rows.len()],
            is_covered: vec![false; width],
            counts: columns.iter().map(|rows| rows.len() as u64).collect(),
            weights: vec![1; width],
            rows,
            columns,
            dropped: Vec::new(),
            taken: Vec::new(),
            nodes: 1,
        }
    }

    fn run(&mut self) -> Option<Vec<usize>> {
        let (mut rng, mut allowance, mut dead_ends) = (Rng::new(0), FIRST_RUN, 0);
        while let Some(column) = self.next_column() {
            if self.counts[column] > 0 {
                let mut live = self.columns[column]
                    .iter()
                    .filter(|&&row| self.is_live[row]);
                let row = *live.nth(rng.below(self.counts[column] as usize))?;
                self.take(row, self.counts[column] > 1);
                continue;
            }
            self.weights[column] += 1;
            let wrong_guess = loop {
                if let (row, true) = self.take_back()? {
                    break row;
                }
            };
            self.drop_row(wrong_guess);
            dead_ends += 1;
            if dead_ends == allowance {
                while self.take_back().is_some() {}
                (dead_ends, allowance) = (0, allowance + allowance / 2);
            }
        }
        let mut cover: Vec<usize> = self.taken.iter().map(|&(row, ..)| row).collect();
        cover.sort_unstable();
        Some(cover)
    }

    /// A column that leaves no choice, or else the one with the fewest rows for its weight.
    fn next_column(&self) -> Option<usize> {
        let open = (0..self.columns.len()).filter(|&column| !self.is_covered[column]);
        let forced = open.clone().filter(|&column| self.counts[column] <= 1);
        let scaled = |column: usize, other: usize| self.counts[column] * self.weights[other];
        (forced.min_by_key(|&column| self.counts[column]))
            .or_else(|| open.min_by(|&a, &b| scaled(a, b).cmp(&scaled(b, a))))
    }

    fn take(&mut self, row: usize, is_guess: bool) {
        self.nodes += 1;
        self.taken.push((row, self.dropped.len(), is_guess));
        for place in 0..self.rows[row].len() {
            let column = self.rows[row][place];
            self.is_covered[column] = true;
            for rival in 0..self.columns[column].len() {
                self.drop_row(self.columns[column][rival]);
            }
        }
    }

    fn drop_row(&mut self, row: usize) {
        if std::mem::take(&mut self.is_live[row]) {
            self.dropped.push(row);
            self.rows[row].iter().for_each(|&it| self.counts[it] -= 1);
        }
    }

    /// Undoes all since the last `take`, and returns its row and whether that was a guess.
    fn take_back(&mut self) -> Option<(usize, bool)> {
        let (row, start, is_guess) = self.taken.pop()?;
        for dropped in self.dropped.drain(start..) {
            self.is_live[dropped] = true;
            self.rows[dropped]
                .iter()
                .for_each(|&it| self.counts[it] += 1);
        }
        self.rows[row]
            .iter()
            .for_each(|&it| self.is_covered[it] = false);
        Some((row, is_guess))
    }
}

fn main() {
    exact_cover::answer_each(|rows, columns| {
        // Too few ones leave a column empty, and many empty columns are slow to set up.
        if rows.iter().map(Vec::len).sum::<usize>() < columns {
            return None;
        }
        let mut search = Search::new(rows, columns);
        let cover = search.run();
        shared::counters::report("nodes", search.nodes);
        cover
    });
}
