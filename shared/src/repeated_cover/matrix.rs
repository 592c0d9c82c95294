//! The statement of a problem, and its answer.

use super::lists::Lists;
use super::questions;
use super::residual::Residual;
use crate::cover::budget::Budget;
use std::fmt;

/// Keeps the relaxation's sums within 64 bits.
const MAX_SIZE: usize = 1 << 25;

/// Rows over columns, both numbered from 0. Rows may be empty or alike.
///
/// A matrix and its search take memory in proportion to the rows' number and total length,
/// and the stack that a search needs grows only with the logarithm of its size.
///
/// ```
/// use shared::repeated_cover::Matrix;
///
/// let mut matrix = Matrix::new(3)?;
/// matrix.add_row([0, 1])?;
/// assert!(matrix.solve().is_none());
/// matrix.add_row([1])?;
/// matrix.add_row([1, 2])?;
/// assert_eq!(matrix.solve().unwrap().rows(), [0, 2]);
/// # Ok::<(), shared::repeated_cover::MatrixError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Matrix {
    columns: usize,
    rows: Lists,
}

impl Matrix {
    /// A matrix with this many columns and no rows.
    ///
    /// # Errors
    ///
    /// If there are more than 2²⁵ columns.
    pub fn new(columns: usize) -> Result<Self, MatrixError> {
        if columns > MAX_SIZE {
            return Err(MatrixError::TooLarge);
        }
        let rows = Lists::new();
        Ok(Self { columns, rows })
    }

    /// Adds a row and returns its number. The columns may come in any order, and one that is
    /// named twice counts once.
    ///
    /// # Errors
    ///
    /// If a column is unknown, or the matrix is full. The matrix stays as it was.
    pub fn add_row(
        &mut self,
        columns: impl IntoIterator<Item = usize>,
    ) -> Result<usize, MatrixError> {
        let mut row = Vec::new();
        for column in columns {
            if column >= self.columns {
                return Err(MatrixError::UnknownColumn(column));
            }
            row.push(column as u32);
        }
        row.sort_unstable();
        row.dedup();
        if self.rows.len() == MAX_SIZE || self.rows.entries() + row.len() > MAX_SIZE {
            return Err(MatrixError::TooLarge);
        }
        self.rows.push(row);
        Ok(self.rows.len() - 1)
    }

    /// A cover with the fewest rows, or `None` if some column is in no row. The same matrix
    /// always gives the same cover.
    ///
    /// This can take exponential time; [`Matrix::solve_within`] bounds it.
    pub fn solve(&self) -> Option<Cover> {
        self.solve_within(u64::MAX)
    }

    /// The smallest cover found within `nodes` search nodes, or `None` if some column is in no
    /// row. Even a budget of 0 gives a cover, and [`Cover::is_minimum`] tells whether the
    /// budget was enough.
    ///
    /// A node costs some tens of passes over the matrix at most, and the preparation some
    /// hundreds.
    pub fn solve_within(&self, nodes: u64) -> Option<Cover> {
        let mut residual = self.reduced()?;
        let mut rows: Vec<usize> = residual.chosen.iter().map(|&row| row as usize).collect();
        let mut lower_bound = rows.len();
        let mut budget = Budget::of_nodes(nodes);
        for part in residual.parts() {
            let (cover, bound) = questions::minimise(residual.extract(&part), &mut budget);
            rows.extend(cover.iter().map(|&row| part.rows[row as usize] as usize));
            lower_bound += bound;
        }
        rows.sort_unstable();
        Some(Cover {
            rows,
            lower_bound,
            nodes: budget.effort.nodes,
        })
    }

    /// The rows, in ascending order, of some cover that has at most `allowed`, if there is one.
    ///
    /// It stops as soon as a cover or a bound settles the matter, so it is slow only when
    /// `allowed` is near the minimum.
    ///
    /// ```
    /// use shared::repeated_cover::Matrix;
    ///
    /// let mut matrix = Matrix::new(5)?;
    /// for column in 0..5 {
    ///     matrix.add_row([column, (column + 1) % 5])?;
    /// }
    /// assert!(matrix.cover_by_at_most(2).is_none() && matrix.cover_by_at_most(3).is_some());
    /// # Ok::<(), shared::repeated_cover::MatrixError>(())
    /// ```
    pub fn cover_by_at_most(&self, allowed: usize) -> Option<Vec<usize>> {
        let mut residual = self.reduced()?;
        let mut rows: Vec<usize> = residual.chosen.iter().map(|&row| row as usize).collect();
        let allowed = allowed.min(self.rows.len()).checked_sub(rows.len())?;
        let (parts, mut budget) = (residual.parts(), Budget::unlimited());
        let covers = questions::fit_into(&residual, &parts, allowed, &mut budget)?;
        for (part, cover) in parts.iter().zip(covers) {
            rows.extend(cover.iter().map(|&row| part.rows[row as usize] as usize));
        }
        rows.sort_unstable();
        Some(rows)
    }

    /// What the reductions leave, or `None` if some column is in no row.
    fn reduced(&self) -> Option<Residual> {
        if self.columns > self.rows.entries() {
            return None;
        }
        let mut residual = Residual::new(&self.rows, self.columns);
        residual.reduce_all()?;
        Some(residual)
    }
}

/// A cover, with what the search proved about it.
///
/// ```
/// use shared::repeated_cover::Matrix;
///
/// let mut matrix = Matrix::new(5)?;
/// for column in 0..5 {
///     matrix.add_row([column, (column + 1) % 5])?;
/// }
/// let cover = matrix.solve_within(1000).unwrap();
/// assert!(cover.is_minimum() && cover.nodes() <= 1000);
/// assert_eq!((cover.rows().len(), cover.lower_bound()), (3, 3));
/// # Ok::<(), shared::repeated_cover::MatrixError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cover {
    rows: Vec<usize>,
    lower_bound: usize,
    nodes: u64,
}

impl Cover {
    /// The rows, in ascending order.
    pub fn rows(&self) -> &[usize] {
        &self.rows
    }

    /// No cover has fewer rows than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Whether it is proved that no cover is smaller. Only a budget can leave this false.
    pub fn is_minimum(&self) -> bool {
        self.lower_bound == self.rows.len()
    }

    /// The search nodes visited. There are none where reductions and bounds settle the matter.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// Why a matrix, or a row of one, was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MatrixError {
    /// A row names this column, which the matrix does not have.
    UnknownColumn(usize),
    /// The columns, the rows or their total length would pass 2²⁵.
    TooLarge,
}

impl fmt::Display for MatrixError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownColumn(column) => write!(f, "there is no column {column}"),
            Self::TooLarge => f.write_str("the matrix is too large"),
        }
    }
}

impl std::error::Error for MatrixError {}
