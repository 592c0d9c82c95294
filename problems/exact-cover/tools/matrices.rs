//! Random 0/1 matrices, for the generators of the exact cover problems.

use shared::random::Rng;

/// Each row's columns, from 0, in no order and without repeats.
pub type Rows = Vec<Vec<usize>>;

/// `n` rows over `m` columns, each with `ones` ones. If `planted`, some of the rows are a
/// cover, and one of those may be shorter; there are more than `n` rows if that takes more.
pub fn random_rows(rng: &mut Rng, n: usize, m: usize, ones: usize, planted: bool) -> Rows {
    let mut columns = rng.permutation(m);
    let mut rows = Rows::new();
    if planted {
        rows.extend(columns.chunks(ones).map(<[usize]>::to_vec));
    }
    while rows.len() < n {
        for place in 0..ones.min(m) {
            columns.swap(place, rng.range(place..=m - 1));
        }
        rows.push(columns[..ones.min(m)].to_vec());
    }
    rng.shuffle(&mut rows);
    rows
}
