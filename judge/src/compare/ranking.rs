//! Who is fastest, and whether more rounds would make that clearer.

use super::record::{self, Cell};
use super::statistics::{self, Ratio};
use crate::sort;

/// The contenders that failed no case and are in no dispute, from the fastest, each with its round totals.
pub fn ranking(cells: &[Vec<Cell>]) -> Vec<(usize, Vec<f64>)> {
    let sound = cells
        .iter()
        .enumerate()
        .filter(|(_, cells)| cells.iter().all(Cell::is_clean));
    let mut ranked: Vec<_> = sound
        .map(|(who, cells)| (who, record::round_totals(cells)))
        .collect();
    sort::by(&mut ranked, |a, b| {
        statistics::typical(&a.1).total_cmp(&statistics::typical(&b.1))
    });
    ranked
}

/// Whether every ranked contender's ratio is tight, to the fastest and to the one before it.
pub fn is_settled(cells: &[Vec<Cell>]) -> bool {
    let ranked = ranking(cells);
    ranked.windows(2).all(|pair| {
        let references = [&ranked[0].1, &pair[0].1];
        references
            .iter()
            .all(|reference| Ratio::paired(&pair[1].1, reference).is_tight())
    })
}
