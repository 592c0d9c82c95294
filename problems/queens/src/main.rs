//! n queens: the first three placements come from a backtracker, and the total from a much
//! faster search that puts down the border's queens first and skips symmetric borders.

use itertools::Itertools;
use proconio::input;
use shared::input::{Source, Within};
use shared::output::Output;
use shared::{counters, queens};

fn main() {
    let mut source = Source::stdin();
    input! { from &mut source, n: with Within("n", 1..=queens::MAX_N) }
    source.finish();

    let mut out = Output::stdout();
    for columns in queens::Placements::new(n).take(3) {
        writeln!(out, "{}", columns.iter().map(|column| column + 1).join(" "));
    }
    let count = queens::count(n);
    writeln!(out, "{}", count.placements);
    counters::report("nodes", count.nodes);
}
