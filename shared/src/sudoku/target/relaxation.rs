//! The strong bound: let a cell hold fractions of digits.
//!
//! # Prices give a bound
//!
//! Put any *price* on each digit in each row, column and box. Call a candidate's *profit* its
//! bonus less the three prices of its digit. A completion has each digit once in each unit, so
//! it pays every price once:
//!
//! ```text
//! bonus = all prices + the profits of its 81 candidates
//!       ≤ all prices + the largest profit in each cell
//! ```
//!
//! This holds whatever the prices are, so rounding errors in finding them cannot cost a right
//! answer. The bound itself is summed exactly.
//!
//! # Finding good prices
//!
//! The best prices are the dual solution of a linear program: give each candidate a *share*
//! from 0 to 1, so that the shares of each cell, and of each digit in each unit, sum to 1.
//! Douglas–Rachford splitting solves it by going back and forth between two easy problems:
//! clamping the shares to their range, and the nearest point at which all sums are right. For
//! Sudoku the second has a closed form, in which the corrections to the units are the prices.

use super::board::{members, Board, Candidate};
use super::bonus::multiplier;
use super::per_digit::PerDigit;

/// The points of bonus that pull as hard as a whole share. It only affects convergence.
const STIFFNESS: f32 = 1.5;
/// Going further than a plain step, by a factor below 2, converges sooner.
const STRIDE: f32 = 1.6;

/// A price for each digit in each row, column and box.
type Prices = [[PerDigit; 9]; 3];

/// The state of the iteration. A branch of the search starts from a copy of its parent's.
#[derive(Clone)]
pub(super) struct Relaxation {
    /// The shares before clamping. Below 0, it tells how unwelcome the candidate is.
    point: [PerDigit; 81],
    prices: Prices,
}

/// The linear program of one board.
pub(super) struct Program {
    bonus: [PerDigit; 81],
    /// 1 for a placed digit, else 0.
    least: [PerDigit; 81],
    /// 1 for a candidate, else 0.
    most: [PerDigit; 81],
}

/// What some prices prove.
pub(super) struct Bound {
    /// No completion has a larger bonus.
    pub value: f32,
    /// How far the bound falls if each candidate is placed.
    losses: [[f32; 9]; 81],
}

impl Relaxation {
    pub fn new() -> Self {
        Self {
            point: [PerDigit::splat(1.0 / 9.0); 81],
            prices: [[PerDigit::splat(0.0); 9]; 3],
        }
    }

    /// The candidate's share, except that it goes on below 0 and above 1.
    pub fn appeal(&self, Candidate { cell, digit }: Candidate) -> f32 {
        self.point[cell].to_array()[digit]
    }

    /// Takes `steps` steps and returns the bound then, or `None` if they prove that there is no
    /// completion at all.
    pub fn improve(&mut self, program: &Program, steps: u64) -> Option<Bound> {
        let before = self.prices;
        (0..steps).for_each(|_| self.step(program));

        // If not even fractions fit, the prices drift for ever. The drift then proves that,
        // with no bonus anywhere, a completion would score below 0.
        let drift = rounded(|kind, unit| {
            (self.prices[kind][unit] - before[kind][unit]) * PerDigit::splat(32.0)
        });
        if program.bound(&drift, |_| PerDigit::splat(0.0)).value < 0.0 {
            return None;
        }
        let prices = rounded(|kind, unit| self.prices[kind][unit] * PerDigit::splat(STIFFNESS));
        Some(program.bound(&prices, |cell| program.bonus[cell]))
    }

    fn step(&mut self, program: &Program) {
        let [ninth, third, stride, pull] =
            [1.0 / 9.0, 1.0 / 3.0, STRIDE, 1.0 / STIFFNESS].map(PerDigit::splat);
        let mut sums = [[PerDigit::splat(0.0); 9]; 3];
        each_cell(|cell, [row, column, block]| {
            let point = self.point[cell];
            let shares = point.max(program.least[cell]).min(program.most[cell]);
            // Reflect the point in its clamped self, lean towards the bonus, and make the
            // cell sum to 0. The prices add the missing 1.
            let wish = shares + shares - point + program.bonus[cell] * pull;
            let wish = wish - PerDigit::splat(wish.sum() * (1.0 / 9.0));
            self.point[cell] = point + (wish - shares) * stride;
            sums[0][row] = sums[0][row] + wish;
            sums[1][column] = sums[1][column] + wish;
            sums[2][block] = sums[2][block] + wish;
        });
        // Each unit's price is its mean excess. Rows and columns already correct what a box
        // has in common with its band and its stack.
        let [rows, columns, blocks] = &sums;
        for unit in 0..9 {
            let three = |lines: &[PerDigit]| lines[0] + lines[1] + lines[2];
            let common = three(&rows[unit / 3 * 3..]) + three(&columns[unit % 3 * 3..]);
            self.prices[0][unit] = rows[unit] * ninth;
            self.prices[1][unit] = columns[unit] * ninth;
            self.prices[2][unit] = (blocks[unit] - common * third) * ninth - ninth;
        }
        each_cell(|cell, units| {
            self.point[cell] = self.point[cell] - cost(&self.prices, units) * stride
        });
    }
}

impl Program {
    /// The program of a board that has a candidate in every cell.
    pub fn new(board: &Board) -> Self {
        let mut most = [[0.0; 9]; 81];
        for (digit, &places) in board.places.iter().enumerate() {
            members(places).for_each(|cell| most[cell][digit] = 1.0);
        }
        let most = most.map(PerDigit::new);
        let mut least = most;
        members(board.open).for_each(|cell| least[cell] = PerDigit::splat(0.0));
        let digits = PerDigit::new([1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0]);
        let bonus = std::array::from_fn(|cell| digits * PerDigit::splat(multiplier(cell).into()));
        Self { bonus, least, most }
    }

    #[inline(always)]
    fn bound(&self, prices: &Prices, bonus: impl Fn(usize) -> PerDigit) -> Bound {
        let mut value = prices.iter().flatten().map(|price| price.sum()).sum();
        let mut losses = [[0.0; 9]; 81];
        each_cell(|cell, units| {
            let ban = (PerDigit::splat(1.0) - self.most[cell]) * PerDigit::splat(1e4);
            let profits = bonus(cell) - cost(prices, units) - ban;
            let largest = profits.largest();
            value += largest;
            losses[cell] = (PerDigit::splat(largest) - profits).to_array();
        });
        Bound { value, losses }
    }
}

impl Bound {
    /// Removes the candidates with which `board` cannot reach `goal`, and says if there were any.
    pub fn prune(&self, board: &mut Board, goal: u32) -> bool {
        let (slack, before) = (self.value - goal as f32, board.places);
        for cell in members(board.open) {
            for (places, &loss) in board.places.iter_mut().zip(&self.losses[cell]) {
                *places &= !(u128::from(loss > slack) << cell);
            }
        }
        board.places != before
    }
}

/// Prices rounded to multiples of 1/256 within ±64. Every sum in a bound then stays below
/// 65,536 and fits the 24 bits of an `f32` exactly.
fn rounded(price: impl Fn(usize, usize) -> PerDigit) -> Prices {
    // Next to this number, an `f32` has eight bits after the point.
    let [large, low, high] = [49152.0, -64.0, 64.0].map(PerDigit::splat);
    [0, 1, 2].map(|kind| {
        std::array::from_fn(|unit| price(kind, unit).max(low).min(high) + large - large)
    })
}

#[inline(always)]
fn cost(prices: &Prices, [row, column, block]: [usize; 3]) -> PerDigit {
    prices[0][row] + prices[1][column] + prices[2][block]
}

/// Calls `visit` with each cell and its row, column and box.
#[inline(always)]
fn each_cell(mut visit: impl FnMut(usize, [usize; 3])) {
    for row in 0..9 {
        for column in 0..9 {
            visit(9 * row + column, [row, column, row / 3 * 3 + column / 3]);
        }
    }
}
