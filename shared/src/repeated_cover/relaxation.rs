//! The bound: Lagrangian relaxation.
//!
//! Give each open column any *price* of 0 or more. A row's *profit* is the sum of its columns'
//! prices, less 1. A cover collects every price at least once, so
//!
//! ```text
//! its size ≥ the sum of the prices − the sum of its rows' profits
//!          ≥ the sum of the prices − the sum of all positive profits.
//! ```
//!
//! The best prices give the bound of the linear program in which a *share* of each row may be
//! taken. They are approached by the augmented Lagrangian method: a pass moves each column's
//! price until its rows' shares add up to about 1, and then adds each row's profit to its
//! share. A node starts from the prices of the node before, so about ten passes are enough.
//!
//! Prices are in fixed point and the bound is exact for any prices, so neither rounding nor
//! slow convergence can make it wrong.

use super::lists::Lists;
use super::residual::{Part, Residual};

/// The price of a row.
const ONE: i64 = 1 << 20;
/// The share of a row that is taken whole. The smaller it is beside [`ONE`], the faster shares
/// move and the slower prices do.
const WHOLE: i64 = ONE * 2 / 5;
const STEP_BITS: u32 = 16;

const ROOT_PASSES: usize = 200;
const MIN_PASSES: usize = 4;
const MAX_PASSES: usize = 40;

#[derive(Clone)]
pub(super) struct Relaxation {
    prices: Vec<i64>,
    shares: Vec<i64>,
    /// For each live row, its share plus its profit: the share it will have after this pass.
    levels: Vec<i64>,
    /// The open columns' live rows, packed so that a pass touches nothing else.
    packed: Lists,
    /// For each of those columns, its price and the reciprocal of its number of rows.
    packed_prices: Vec<(i64, i64)>,
}

impl Relaxation {
    pub fn new(residual: &Residual) -> Self {
        let shares = vec![0; residual.rows.lists.len()];
        Self::starting_from(vec![0; residual.columns.lists.len()], shares)
    }

    /// The relaxation of an extracted part, which starts where this one stands.
    pub fn restrict(&self, part: &Part) -> Self {
        let pick = |lines: &[u32], from: &[i64]| lines.iter().map(|&i| from[i as usize]).collect();
        let prices = pick(&part.columns, &self.prices);
        Self::starting_from(prices, pick(&part.rows, &self.shares))
    }

    fn starting_from(prices: Vec<i64>, shares: Vec<i64>) -> Self {
        Self {
            levels: vec![0; shares.len()],
            prices,
            shares,
            packed: Lists::new(),
            packed_prices: Vec::new(),
        }
    }

    /// How much of `row` the linear program takes, from 0 to 1.
    #[inline]
    pub fn share(&self, row: u32) -> f32 {
        self.shares[row as usize].min(WHOLE) as f32 / WHOLE as f32
    }

    /// Finds good prices from scratch, and returns the rows that a cover needs at least.
    pub fn converge(&mut self, residual: &Residual) -> usize {
        self.pack(residual);
        let best = (0..ROOT_PASSES).fold(0, |best, _| self.pass(residual).0.max(best));
        self.unpack(residual);
        round_up(best)
    }

    /// Bans and chooses the rows that the bound settles, given that only `allowed` more may be
    /// chosen. `None` means that these are too few. Adds the entries visited to `work`.
    pub fn prune(&mut self, residual: &mut Residual, allowed: usize, work: &mut u64) -> Option<()> {
        let target = allowed as i64 * ONE;
        let (mut bound, mut earlier) = (0, 0);
        self.pack(residual);
        for pass in 0..MAX_PASSES {
            let estimate;
            (bound, estimate) = self.pass(residual);
            *work += self.packed.entries() as u64;
            if bound > target {
                break;
            }
            if pass % 2 == 0 {
                // Give up once both the shares and the trend say that the target is out of reach.
                let is_slow = bound + 8 * (bound - earlier).abs() < target;
                if pass >= MIN_PASSES && is_slow && estimate < target - ONE / 3 {
                    break;
                }
                earlier = bound;
            }
        }
        self.unpack(residual);
        if bound > target {
            return None;
        }
        // Choosing a row at a loss, or banning one with a profit, raises the bound by as much.
        for position in (0..residual.rows.live.len()).rev() {
            let row = residual.rows.live.members()[position];
            let profit = self.levels[row as usize] - self.shares[row as usize];
            if bound - profit > target {
                residual.ban(row);
            } else if bound + profit > target {
                residual.choose(row);
            }
        }
        Some(())
    }

    /// The rows that `part` needs at least, at the present prices.
    pub fn bound_of(&self, residual: &Residual, part: &Part) -> usize {
        let price = |column: u32| self.prices[column as usize];
        let profit = |&row: &u32| residual.open_columns(row).map(price).sum::<i64>() - ONE;
        let profits: i64 = part.rows.iter().map(|row| profit(row).max(0)).sum();
        round_up(part.columns.iter().copied().map(price).sum::<i64>() - profits)
    }

    fn pack(&mut self, residual: &Residual) {
        let Residual { rows, columns, .. } = residual;
        self.packed.clear();
        self.packed_prices.clear();
        for &row in rows.live.members() {
            self.levels[row as usize] = self.shares[row as usize] - ONE;
        }
        for &column in columns.live.members() {
            self.packed.push_within(&columns.lists[column], &rows.live);
            let step = ((1 << STEP_BITS) / columns.degree[column as usize].max(1)).max(1);
            self.packed_prices
                .push((self.prices[column as usize], step.into()));
        }
        for (rows, (price, _)) in self.packed.iter().zip(&self.packed_prices) {
            rows.iter()
                .for_each(|&row| self.levels[row as usize] += price);
        }
    }

    fn unpack(&mut self, residual: &Residual) {
        let columns = residual.columns.live.members();
        for (&column, &(price, _)) in columns.iter().zip(&self.packed_prices) {
            self.prices[column as usize] = price;
        }
    }

    /// Returns the new bound, and the shares' total as an estimate of the best possible one.
    fn pass(&mut self, residual: &Residual) -> (i64, i64) {
        let (levels, shares) = (&mut self.levels[..], &mut self.shares[..]);
        let (mut bound, mut total) = (0, 0);
        for (rows, (price, step)) in self.packed.iter().zip(&mut self.packed_prices) {
            let covered: i64 = rows.iter().map(|&row| levels[row as usize].max(0)).sum();
            let change = (((WHOLE - covered) * *step) >> STEP_BITS).clamp(-*price, ONE - *price);
            *price += change;
            bound += *price;
            rows.iter().for_each(|&row| levels[row as usize] += change);
        }
        for &row in residual.rows.live.members() {
            let (level, share) = (&mut levels[row as usize], &mut shares[row as usize]);
            let profit = *level - *share;
            bound -= profit.max(0);
            *share = (*level).clamp(0, ONE);
            *level = *share + profit;
            total += *share;
        }
        (bound, total * ONE / WHOLE)
    }
}

/// A bound in whole rows, for at least one open column.
fn round_up(bound: i64) -> usize {
    ((bound + ONE - 1) / ONE).max(1) as usize
}
