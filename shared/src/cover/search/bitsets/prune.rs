//! Dropping options that would leave some item with none, such as a tile that walls in a cell.

use super::claims::Claims;
use super::table::{count_bits, count_common, for_common, merge, Table};

/// An item with more options than this is seldom starved by a single one.
const MAX_OPTIONS: usize = 64;

/// Pruning is fruitless if it drops less than one option in this many.
const FRUITLESS: usize = 32;

/// After a fruitless try, this many more than the last time are passed over.
const PATIENCE: usize = 2;

/// Prunes less and less often while that finds nothing, as it does in a random matrix.
#[derive(Default)]
pub struct Pruner {
    pause: usize,
    passed_over: usize,
}

impl Pruner {
    /// Prunes the first of `states`, which holds the whole table. The next two are scratch.
    #[inline(always)]
    pub fn prune(&mut self, claims: &Claims<'_>, table: &Table, states: &mut [u64]) {
        if self.passed_over < self.pause {
            self.passed_over += 1;
            return;
        }
        let (state, scratch) = states.split_at_mut(table.state_words);
        let live = &mut state[..table.option_words];
        for place in 0..table.items.len() {
            if count_common(live, table.column(place)) <= MAX_OPTIONS {
                drop_starvers(claims, table, table.column(place), live, scratch);
            }
        }
        let dropped = table.options.len() - count_bits(live);
        let fruitless = dropped * FRUITLESS < table.options.len();
        self.pause = if fruitless { self.pause + PATIENCE } else { 0 };
        self.passed_over = 0;
    }
}

/// Drops from `live` the options outside `column` that conflict with all live ones inside it.
#[inline(always)]
fn drop_starvers(
    claims: &Claims<'_>,
    table: &Table,
    column: &[u64],
    live: &mut [u64],
    scratch: &mut [u64],
) {
    let (spared, suspects) = scratch.split_at_mut(table.state_words);
    let suspects = &mut suspects[..live.len()];
    suspects.copy_from_slice(live);
    merge(suspects, column, |suspects, inside| suspects & !inside);
    let mut any_suspect = true;
    for_common(
        live,
        column,
        #[inline(always)]
        |option| {
            if any_suspect {
                spared.fill(u64::MAX);
                table.take(claims, option, spared);
                merge(suspects, spared, |suspects, spared| suspects & !spared);
                any_suspect = suspects.iter().any(|&word| word != 0);
            }
        },
    );
    merge(live, suspects, |live, guilty| live & !guilty);
}
