//! n queens as exact cover. Each row and column needs exactly one queen, so they are primary
//! items. A diagonal may stay empty, so the diagonals are secondary.
//!
//! The search takes the item with the fewest options, so placements come in no useful order,
//! and the three smallest are kept as they pass.

use itertools::Itertools;
use shared::dlx::Dlx;
use shared::output::Output;

fn main() {
    let n = queens::read_n();
    let diagonals = 2 * n - 1;
    let mut dlx = Dlx::with_secondary(2 * n, 2 * diagonals);
    for square in 0..n * n {
        let (row, column) = (square / n, square % n);
        let rising = 2 * n + row + column;
        let falling = 2 * n + diagonals + row + (n - 1 - column);
        dlx.add_row([row, n + column, rising, falling]);
    }

    let (mut smallest, mut total) = (Vec::new(), 0u64);
    dlx.for_each(|squares| {
        let mut columns = vec![0; n];
        for square in squares {
            columns[square / n] = square % n + 1;
        }
        smallest.push(columns);
        smallest.sort();
        smallest.truncate(3);
        total += 1;
    });

    let mut out = Output::stdout();
    for columns in smallest {
        writeln!(out, "{}", columns.iter().join(" "));
    }
    writeln!(out, "{total}");
    #[cfg(not(submission))]
    shared::counters::report_tree(dlx.nodes_by_depth());
}
