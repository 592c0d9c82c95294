//! 0/1 matrices for `input!`. They need the lines of a [`Source`](crate::input::Source), and
//! panic on any other.

use super::Rows;
use crate::text::source::reader_of;
use crate::text::{OrRefuse, Reader, Refusal};
use proconio::source::{Readable, RuntimeReadable, Source};
use std::io::BufRead;

/// Reads a matrix's header `N M`: up to 2,000,000 rows and 1,000,000 columns. From there on,
/// commas, semicolons, quotes and square brackets count as spaces, and `#` starts a comment.
/// See [`SparseRows`] for an example.
pub enum Size {}

impl Readable for Size {
    type Output = (usize, usize);

    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Self::Output {
        read_from(source, |reader| reader.matrix_size())
    }
}

/// Reads `n` rows over `m` columns, each a count and that many columns from 1, with up to
/// 20,000,000 in all. Gives each row's columns from 0, sorted and without repeats.
///
/// ```
/// use proconio::input;
/// use shared::input::{Reader, Size, Source, SparseRows};
///
/// let mut source = Source::new(Reader::new(&b"2 3\n3 3 1 3\n0\n"[..])); // Source::stdin()
/// while source.has_next() {
///     input! { from &mut source, (n, m): Size, rows: with SparseRows(n, m) }
///     assert_eq!(rows, [vec![0, 2], vec![]]);
/// }
/// ```
pub struct SparseRows(pub usize, pub usize);

impl RuntimeReadable for SparseRows {
    type Output = Vec<Vec<usize>>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Rows {
        read_from(source, |reader| reader.sparse_rows(self.0, self.1))
    }
}

/// Reads `n` rows of `m` entries 0 or 1, with or without separators: up to 100,000,000
/// entries and 20,000,000 ones. Gives the columns of each row's ones, from 0 and in order.
///
/// ```
/// use proconio::input;
/// use shared::input::{DenseRows, Reader, Size, Source};
///
/// let mut source = Source::new(Reader::new(&b"2 3\n1,0,1\n010\n"[..])); // Source::stdin()
/// input! { from &mut source, (n, m): Size, rows: with DenseRows(n, m) }
/// source.finish();
/// assert_eq!(rows, [vec![0, 2], vec![1]]);
/// ```
pub struct DenseRows(pub usize, pub usize);

impl RuntimeReadable for DenseRows {
    type Output = Vec<Vec<usize>>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Rows {
        read_from(source, |reader| reader.dense_rows(self.0, self.1))
    }
}

/// Runs `read` on the reader behind `source`, and exits if it refuses.
fn read_from<R: BufRead, T>(
    source: &mut impl Source<R>,
    read: impl FnOnce(&mut Reader) -> Result<T, Refusal>,
) -> T {
    let reader = reader_of(source).expect("a matrix needs the lines of a shared::input::Source");
    let result = read(&mut reader.borrow_mut());
    result.or_refuse()
}
