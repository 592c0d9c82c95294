//! n queens: the first three placements come from a backtracker, and the total from a much
//! faster search that puts down the border's queens first and skips symmetric borders.

use itertools::Itertools;
use shared::output::Output;
use shared::queens::{count, Placements};

fn main() {
    let n = queens::read_n();
    let mut out = Output::stdout();
    for columns in Placements::new(n).take(3) {
        writeln!(out, "{}", columns.iter().map(|column| column + 1).join(" "));
    }
    let count = count(n);
    writeln!(out, "{}", count.placements);
    #[cfg(not(submission))]
    shared::counters::report("nodes", count.nodes);
}
