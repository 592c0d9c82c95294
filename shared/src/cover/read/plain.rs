//! Matrices as the sites send them: numbers and white space.

use super::{Rows, MAX_COLUMNS, MAX_ROWS};

/// The next number, if it is at most `most`.
fn number<'a>(words: &mut impl Iterator<Item = &'a str>, most: usize) -> Option<usize> {
    words.next()?.parse().ok().filter(|&number| number <= most)
}

/// One or more cases of `N M`, each with N rows of a count and that many columns.
pub fn sparse(text: &str) -> Option<Vec<(Rows, usize)>> {
    let words = &mut text.split_whitespace().peekable();
    let mut cases = Vec::new();
    while cases.is_empty() || words.peek().is_some() {
        let (n, m) = (number(words, MAX_ROWS)?, number(words, MAX_COLUMNS)?);
        let mut rows = Vec::new();
        for _ in 0..n {
            let mut row = Vec::new();
            for _ in 0..number(words, usize::MAX)? {
                row.push(number(words, m)?.checked_sub(1)?);
            }
            row.sort_unstable();
            row.dedup();
            rows.push(row);
        }
        cases.push((rows, m));
    }
    Some(cases)
}

/// `N M`, and N rows of M entries 0 or 1.
pub fn dense(text: &str) -> Option<(Rows, usize)> {
    let words = &mut text.split_whitespace();
    let (n, m) = (number(words, MAX_ROWS)?, number(words, MAX_COLUMNS)?);
    let mut rows = Vec::new();
    for _ in 0..n {
        let mut row = Vec::new();
        for column in 0..m {
            if number(words, 1)? == 1 {
                row.push(column);
            }
        }
        rows.push(row);
    }
    words.next().is_none().then_some((rows, m))
}

#[cfg(test)]
mod tests {
    use super::{dense, sparse};

    #[test]
    fn any_white_space_parts_the_numbers() {
        let matrix = (vec![vec![0, 2], vec![]], 3);
        assert_eq!(dense("2 3\r\n1 0 1\t0\r0 0"), Some(matrix.clone()));
        assert_eq!(
            sparse(&"2 3 3 3\n1 3\r\n0\n".repeat(2)),
            Some(vec![matrix; 2])
        );
    }

    #[test]
    fn other_input_is_refused() {
        for text in ["", "1", "1 2\n1", "1 2\n1 3", "1 2\n1 x", "1 2\n1 1 1"] {
            assert_eq!((sparse(text), dense(text)), (None, None), "{text}");
        }
        assert_eq!(sparse("1 2\n1 0"), None);
    }
}
