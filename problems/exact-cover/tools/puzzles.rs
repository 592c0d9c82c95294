//! Puzzles as matrices, in their natural order. One cover of these is hard to find, or to rule out,
//! by the fewest-rows rule alone. Each function returns the rows and the number of columns.

use crate::matrices::Rows;
use itertools::Itertools;
use shared::random::Rng;

/// A Latin square is hardest to complete with about this factor × side to this power holes
/// (Achlioptas, Gomes, Kautz and Selman).
const HARDEST_HOLES: (f64, f64) = (1.65, 1.55);

/// A random Latin square with holes. The columns are the holes, and the symbols that each line lacks.
pub fn latin(rng: &mut Rng, side: usize) -> (Rows, usize) {
    let square = latin_square(rng, side);
    let mut holes = rng.permutation(side * side);
    holes.truncate((HARDEST_HOLES.0 * (side as f64).powf(HARDEST_HOLES.1)) as usize);
    holes.sort_unstable();
    let needs = |cell: usize, symbol| {
        [
            (0, cell, 0),
            (1, cell / side, symbol),
            (2, cell % side, symbol),
        ]
    };
    let columns = holes.iter().flat_map(|&cell| needs(cell, square[cell]));
    let columns = columns.sorted().collect_vec();
    let row = |(&cell, symbol)| {
        let found = needs(cell, symbol).map(|need| columns.binary_search(&need).ok());
        found.into_iter().collect::<Option<Vec<usize>>>()
    };
    let rows = holes
        .iter()
        .cartesian_product(0..side)
        .filter_map(row)
        .collect();
    (rows, columns.len())
}

/// Each row is a random matching of the places to symbols that they have not had.
fn latin_square(rng: &mut Rng, side: usize) -> Vec<usize> {
    let mut unused: Rows = (0..side).map(|_| rng.permutation(side)).collect();
    let mut square = Vec::new();
    for _ in 0..side {
        let mut row = vec![None; side];
        for mut place in rng.permutation(side) {
            // A place takes a symbol, and the one that had it looks for another.
            loop {
                let symbol = unused[place][rng.below(unused[place].len())];
                let holder = row.iter().position(|&held| held == Some(symbol));
                holder.iter().for_each(|&holder| row[holder] = None);
                row[place] = Some(symbol);
                let Some(holder) = holder else { break };
                place = holder;
            }
        }
        for (unused, symbol) in unused.iter_mut().zip(row.into_iter().flatten()) {
            unused.retain(|&other| other != symbol);
            square.push(symbol);
        }
    }
    square
}

/// Langford pairs: the two copies of each k from 1 to `n` have k places between them.
pub fn langford(n: usize) -> (Rows, usize) {
    let pairs = |k: usize| (n..3 * n - k - 1).map(move |place| vec![k - 1, place, place + k + 1]);
    ((1..=n).flat_map(pairs).collect(), 3 * n)
}

/// Dominoes on a board that lacks two opposite corners, which have the same colour.
pub fn mutilated(side: usize) -> (Rows, usize) {
    let last = side * side - 1;
    let across = (1..last)
        .filter(|cell| (cell + 1) % side != 0)
        .map(|cell| (cell, cell + 1));
    let dominoes = across.chain((1..last).map(|cell| (cell, cell + side)));
    let inside = dominoes.filter(|&(_, other)| other < last);
    (
        inside
            .map(|(one, other)| vec![one - 1, other - 1])
            .collect(),
        last - 1,
    )
}
