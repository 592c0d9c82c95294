//! Sparse and dense matrices.

use crate::saving::{pick, saved, unfinished, Endless};
use crate::{assert_refused, collect, reader, Outcome};
use shared::input::Reader;
use shared::random::Rng;
use std::io::Read;

type Rows = Vec<Vec<usize>>;

pub fn sparse(mut reader: Reader) -> Outcome<Rows> {
    collect(|| {
        if reader.at_end()? {
            return Ok(None);
        }
        let (n, m) = reader.matrix_size()?;
        reader.sparse_rows(n, m).map(Some)
    })
}

pub fn dense(mut reader: Reader) -> Outcome<Rows> {
    let rows = (reader.dense_matrix()).and_then(|(rows, _)| reader.finish().map(|()| rows));
    match rows {
        Ok(rows) => (vec![rows], None),
        Err(refusal) => (vec![], Some(refusal.to_string())),
    }
}

/// A matrix and its number of columns.
fn matrix(rng: &mut Rng) -> (Rows, usize) {
    let (n, m) = (rng.range(1..=6), rng.range(1..=12));
    let row = |_| (0..m).filter(|_| rng.chance(0.4)).collect();
    ((0..n).map(row).collect(), m)
}

fn sparse_text(rows: &Rows, m: usize, gap: &str, rng: &mut Rng) -> String {
    let line = |row: &Vec<usize>| {
        let mut row = row.clone();
        row.extend(row.first().copied().filter(|_| rng.chance(0.2)));
        rng.shuffle(&mut row);
        let columns: String = row.iter().map(|c| format!("{gap}{}", c + 1)).collect();
        format!("{}{columns}\n", row.len())
    };
    let lines: String = rows.iter().map(line).collect();
    format!("{} {m}\n{lines}", rows.len())
}

fn dense_text(rows: &Rows, m: usize, gap: &str) -> String {
    let line = |row: &Vec<usize>| {
        let entries = (0..m).map(|column| if row.contains(&column) { "1" } else { "0" });
        Vec::from_iter(entries).join(gap) + "\n"
    };
    let lines: String = rows.iter().map(line).collect();
    format!("{} {m}\n{lines}", rows.len())
}

#[test]
fn random_matrices_read_back() {
    for seed in 0..2000 {
        let rng = &mut Rng::new(seed);
        let line_end = pick(rng, &["\n", "\n", " \n\n", " "]);
        let cases = [matrix(rng), matrix(rng)];
        let gap = pick(rng, &[" ", "\t", ",", "; ", "\n"]);
        let texts = cases
            .iter()
            .map(|(rows, m)| sparse_text(rows, *m, gap, rng));
        let text = String::from_iter(texts).replace('\n', line_end) + "\n";
        let (rows, m) = cases[0].clone();
        let expected = cases.map(|case| case.0).to_vec();
        assert_eq!(sparse(saved(&text, rng)), (expected, None), "\n{text}");

        let gap = pick(rng, &[gap, ""]);
        let text = dense_text(&rows, m, gap).replace('\n', line_end) + "\n";
        assert_eq!(dense(saved(&text, rng)), (vec![rows], None), "\n{text}");
    }
}

#[test]
fn a_missing_number_is_never_made_up_from_the_next_row() {
    for seed in 0..2000 {
        let rng = &mut Rng::new(seed);
        let (rows, m) = matrix(rng);
        let texts = [sparse_text(&rows, m, " ", rng), dense_text(&rows, m, " ")];
        for (text, read) in texts.iter().zip([sparse, dense]) {
            let mut lines: Vec<_> = text.lines().collect();
            let victim = &mut lines[rng.range(1..=rows.len())];
            *victim = victim.rsplit_once(' ').map_or("", |(rest, _)| rest);
            assert_refused(read(reader(&lines.join("\n"))), 0, "line ");
        }
    }
}

#[test]
fn refusals_name_the_line_and_the_cause() {
    for (text, message) in [
        (
            "2 3\n1 4\n",
            "line 2: expected a column from 1 to 3, found \"4\"",
        ),
        (
            "2 3\n1 0\n",
            "line 2: expected a column from 1 to 3, found \"0\"",
        ),
        ("2 3\n-1 2\n", "line 2: expected a row's count"),
        (
            "2 3\n3 1 2\n2 1 3\n",
            "line 2: the row's count is 3, but its line lists 2",
        ),
        (
            "2 3\n1 1 2\n1 3\n",
            "line 2: the row's count is 1, but its line lists 2",
        ),
        (
            "2 3\n1 2\n2\n2 3\n",
            "line 3: the row's count is 2, but its line lists 0",
        ),
        ("2 3\n1 2\n", "line 2: the input ends after 1 of 2 rows"),
        (
            "2 4\n9 3 4\n1 2\n2 2\n2 1 2\n0\n",
            "line 2: the row's count is 9",
        ),
        (
            "2 \n3 1 1 2\n2 1 1\n",
            "line 1: expected N M, found one number",
        ),
        ("2", "line 1: expected the number of columns"),
        (
            "2000001 3\n",
            "line 1: expected the number of rows from 0 to 2000000",
        ),
    ] {
        assert_refused(sparse(reader(text)), 0, message);
    }
    let extra_row = sparse(reader("1 3\n1 1\n2 2 3\n1 1\n"));
    assert_refused(extra_row, 1, "line 3: expected the next case's N M");
    for (text, message) in [
        ("", "the input is empty"),
        ("11\n0\n", "line 1: expected N M, found one number"),
        ("1 2\n0 2\n", "line 2: expected 0 or 1, found \"2\""),
        ("1 3\n10 1\n", "line 2: expected 0 or 1, found \"10\""),
        (
            "2 3\n1 0\n0 1 1 0\n",
            "line 2: expected 3 entries in the row, found 2",
        ),
        (
            "2 3\n10\n011\n",
            "line 2: expected 3 entries in the row, found 2",
        ),
        (
            "2 3\n1\n011\n",
            "line 2: expected 3 entries in the row, found 1",
        ),
        (
            "2 3\n1,,0\n0,1,1\n",
            "line 2: expected 3 entries in the row, found 2",
        ),
        (
            "1 2\n0 1 1\n",
            "line 2: expected 2 entries in the row, found 3",
        ),
        ("1 2\n0 1\n1 0\n", "line 3: expected the end of the input"),
        (
            "1000000 1000000\n",
            "line 1: 1000000 x 1000000 is over the limit",
        ),
    ] {
        assert_refused(dense(reader(text)), 0, message);
    }
}

#[test]
fn the_other_form_gets_a_hint() {
    let mut told = 0;
    for seed in 0..2000 {
        let rng = &mut Rng::new(seed);
        let (rows, m) = matrix(rng);
        let as_dense = dense_text(&rows, m, pick(rng, &[" ", ",", ""]));
        let as_sparse = sparse_text(&rows, m, " ", rng);
        // With one or two columns, the forms overlap.
        if let (3.., (_, Some(refusal))) = (m, sparse(reader(&as_dense))) {
            assert!(
                refusal.ends_with("a dense 0/1 matrix, not counts and columns"),
                "{as_dense}{refusal}"
            );
            told += 1;
        }
        if let (3.., (_, Some(refusal))) = (m, dense(reader(&as_sparse))) {
            assert!(
                refusal.ends_with("counts and columns, not a dense 0/1 matrix"),
                "{as_sparse}{refusal}"
            );
            told += 1;
        }
    }
    assert!(told > 3200, "{told}");
}

#[test]
fn a_case_is_handed_over_at_its_last_row() {
    let mut reader = unfinished("2 2\n1 2\n0\n");
    assert_eq!(reader.matrix_size(), Ok((2, 2)));
    assert_eq!(reader.sparse_rows(2, 2), Ok(vec![vec![1], vec![]]));
}

#[test]
fn a_long_row_may_be_wrapped() {
    let read = sparse(reader("2 9\n5 1 2 3\n4 5\n1 9\n"));
    assert_eq!(read, (vec![vec![vec![0, 1, 2, 3, 4], vec![8]]], None));
}

#[test]
fn a_million_rows_fit() {
    let mut reader = Reader::new((&b"1000000 9\n"[..]).chain(Endless::new("1 9\n")));
    let (n, m) = reader.matrix_size().unwrap();
    assert_eq!(reader.sparse_rows(n, m).unwrap().len(), 1_000_000);
}
