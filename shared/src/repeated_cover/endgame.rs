//! The last few rows of a cover, searched on bit masks.
//!
//! k rows cover no more than the k largest gains add up to. With so few rows allowed, that prunes
//! nearly as well as the relaxation, and a node costs a small fraction as much.

use super::residual::Residual;
use crate::cover::budget::Budget;
use std::cmp::Reverse;

pub(super) const MAX_ALLOWED: usize = 5;
pub(super) const MAX_COLUMNS: usize = 256;

/// A set of open columns. The rarer a column, the lower its bit.
type Mask<const WORDS: usize> = [u64; WORDS];

#[derive(Clone, Copy)]
struct Row<const WORDS: usize> {
    columns: Mask<WORDS>,
    gain: u32,
    number: u32,
}

/// Some cover of the open columns by at most `allowed` live rows.
pub(super) fn cover(
    residual: &Residual,
    allowed: usize,
    budget: &mut Budget<'static>,
) -> Option<Vec<u32>> {
    match residual.columns.live.len() {
        0..=64 => start::<1>(residual, allowed, budget),
        65..=128 => start::<2>(residual, allowed, budget),
        _ => start::<4>(residual, allowed, budget),
    }
}

fn start<const WORDS: usize>(
    residual: &Residual,
    allowed: usize,
    budget: &mut Budget<'static>,
) -> Option<Vec<u32>> {
    let mut order = residual.columns.live.members().to_vec();
    order.sort_unstable_by_key(|&column| (residual.columns.degree[column as usize], column));
    let mut open = [0; WORDS];
    let mut masks = vec![open; residual.rows.lists.len()];
    for (place, &column) in order.iter().enumerate() {
        let (word, bit) = (place / 64, 1 << (place % 64));
        open[word] |= bit;
        for &row in &residual.columns.lists[column] {
            masks[row as usize][word] |= bit;
        }
    }
    let rows = residual.rows.live.members().iter().map(|&number| Row {
        columns: masks[number as usize],
        gain: residual.rows.degree[number as usize],
        number,
    });
    let mut levels = vec![Vec::new(); allowed + 1];
    levels[0].extend(rows);
    search(open, &mut levels, budget)
}

/// Covers `open` from the rows in the first level. Each further level allows one row.
fn search<const WORDS: usize>(
    open: Mask<WORDS>,
    levels: &mut [Vec<Row<WORDS>>],
    budget: &mut Budget<'static>,
) -> Option<Vec<u32>> {
    let (rows, deeper) = levels.split_first_mut()?;
    let (allowed, size) = (deeper.len(), count(open));
    if size == 0 {
        return Some(Vec::new());
    }
    budget.enter_node()?;
    budget.effort.updates += 2 * rows.len() as u64;
    let others_gain = rows.iter().map(|row| row.gain).max()? * allowed.checked_sub(1)? as u32;
    rows.retain(|row| row.gain > 0 && row.gain + others_gain >= size);
    rows.sort_by_key(|row| Reverse(row.gain));

    // Either some row covers the rarest column, or some row is the cover's largest. Branch on
    // whichever leaves fewer rows to try.
    let word = open.iter().position(|&word| word != 0)?;
    let bit = open[word] & open[word].wrapping_neg();
    let has_rarest = |row: &Row<WORDS>| row.columns[word] & bit != 0;
    let largest = (0..rows.len()).take_while(|&i| top_gains(&rows[i..], allowed) >= size);
    let by_column = rows.iter().filter(|row| has_rarest(row)).count() < largest.count();

    while top_gains(rows, allowed) >= size && rows_needed(open, rows)? < allowed as f32 + 0.001 {
        // A row that has been tried stays out for its siblings.
        let row = rows.remove(rows.iter().position(|row| !by_column || has_rarest(row))?);
        if row.gain + top_gains(rows, allowed - 1) < size {
            break;
        }
        let rest = without(open, row.columns);
        if allowed == 2 && rest != [0; WORDS] {
            match rows
                .iter()
                .find(|last| without(rest, last.columns) == [0; WORDS])
            {
                Some(last) => return Some(vec![row.number, last.number]),
                None => continue,
            }
        }
        deeper[0].clear();
        deeper[0].extend(rows.iter().map(|other| {
            let columns = without(other.columns, row.columns);
            let gain = count(columns);
            Row {
                columns,
                gain,
                ..*other
            }
        }));
        if let Some(mut cover) = search(rest, deeper, budget) {
            cover.push(row.number);
            return Some(cover);
        }
        (!budget.cut_short).then_some(())?;
    }
    None
}

/// A lower bound: a column whose best row gains g takes at least 1/g of a row. `None` means
/// that a column has no row. The rows come in order of falling gain.
#[inline]
fn rows_needed<const WORDS: usize>(mut open: Mask<WORDS>, rows: &[Row<WORDS>]) -> Option<f32> {
    let mut needed = 0.0;
    for row in rows {
        let rest = without(open, row.columns);
        if rest != open {
            needed += count(without(open, rest)) as f32 / row.gain as f32;
            open = rest;
            if open == [0; WORDS] {
                return Some(needed);
            }
        }
    }
    None
}

#[inline]
fn top_gains<const WORDS: usize>(rows: &[Row<WORDS>], how_many: usize) -> u32 {
    rows.iter().take(how_many).map(|row| row.gain).sum()
}

#[inline]
fn count<const WORDS: usize>(mask: Mask<WORDS>) -> u32 {
    mask.iter().map(|word| word.count_ones()).sum()
}

#[inline]
fn without<const WORDS: usize>(mask: Mask<WORDS>, taken: Mask<WORDS>) -> Mask<WORDS> {
    std::array::from_fn(|word| mask[word] & !taken[word])
}
