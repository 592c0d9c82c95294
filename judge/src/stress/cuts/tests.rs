use super::minimise;
use itertools::Itertools;
use std::convert::Infallible;

/// The last text that `fails` held for. Each must be smaller than the one before.
fn smallest(text: &str, fails: impl Fn(&str) -> Option<bool>) -> String {
    assert_eq!(fails(text), Some(true), "{text}");
    let mut last = text.to_owned();
    let Ok(()) = minimise::<Infallible>(text, &mut |candidate| {
        let is_accepted = fails(candidate) == Some(true);
        if is_accepted {
            assert!(
                (candidate.len(), candidate) < (last.len(), last.as_str()),
                "{last:?} to {candidate:?}"
            );
            last = candidate.to_owned();
        }
        Ok(is_accepted)
    });
    last
}

fn numbers(text: &str) -> Option<Vec<Vec<i64>>> {
    let line = |line: &str| {
        line.split_whitespace()
            .map(|word| word.parse().ok())
            .collect()
    };
    text.lines().map(line).collect()
}

#[test]
fn an_array_shrinks_with_its_count_to_the_threshold() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let mut values: Vec<i64> = (0..rng.usize(..60)).map(|_| rng.i64(-999..999)).collect();
        values.extend([rng.i64(700..5000), rng.i64(-5000..-30)]);
        rng.shuffle(&mut values);
        let text = format!("{}\n{}\n", values.len(), values.iter().join(" "));
        let shrunk = smallest(&text, |text| {
            let [count, values] = &numbers(text)?[..] else {
                return None;
            };
            let is_valid = *count == [values.len() as i64];
            Some(is_valid && *values.iter().max()? >= 700 && *values.iter().min()? <= -30)
        });
        assert!(
            ["2\n700 -30\n", "2\n-30 700\n"].contains(&&*shrunk),
            "{shrunk}"
        );
    }
}

#[test]
fn a_matrix_loses_rows_and_columns() {
    let shrunk = smallest("3 4\n1 2 3 4\n5 6 77 8\n9 1 2 3\n", |text| {
        let lines = numbers(text)?;
        let (size, rows) = lines.split_first()?;
        let is_valid = rows
            .iter()
            .all(|row| *size == [rows.len() as i64, row.len() as i64]);
        Some(is_valid && rows.concat().contains(&77))
    });
    assert_eq!(shrunk, "1 1\n77\n");
}

#[test]
fn rows_that_state_their_length_shrink() {
    let shrunk = smallest("3\n2 4 5\n4 1 9 3 8\n1 6\n", |text| {
        let lines = numbers(text)?;
        let (count, rows) = lines.split_first()?;
        let is_counted = |row: &Vec<i64>| row.first() == Some(&(row.len() as i64 - 1));
        let is_valid = *count == [rows.len() as i64] && rows.iter().all(is_counted);
        Some(is_valid && rows.iter().any(|row| row[1..].contains(&9)))
    });
    assert_eq!(shrunk, "1\n1 9\n");
}

#[test]
fn a_grid_of_characters_shrinks() {
    let shrunk = smallest("3 5\n.....\n..#*.\n.....\n", |text| {
        let (size, rows) = text.split_once('\n')?;
        let fits = |row: &str| size == format!("{} {}", rows.lines().count(), row.len());
        Some(rows.lines().all(fits) && rows.contains("#*"))
    });
    assert_eq!(shrunk, "1 2\n#*\n");
}

#[test]
fn one_case_is_left_of_several() {
    let shrunk = smallest("3\n2\n1 2\n3\n5 13 5\n1\n4\n", |text| {
        let lines = numbers(text)?;
        let (count, cases) = lines.split_first()?;
        let is_case = |case: &[Vec<i64>]| case.len() == 2 && case[0] == [case[1].len() as i64];
        let is_valid = *count == [cases.len() as i64 / 2] && cases.chunks(2).all(is_case);
        Some(is_valid && cases.chunks(2).any(|case| case[1].contains(&13)))
    });
    assert_eq!(shrunk, "1\n1\n13\n");
}

#[test]
fn any_text_and_any_replies_end_without_a_panic() {
    let mut rng = fastrand::Rng::with_seed(2);
    let pieces = [
        "0",
        "1",
        "2",
        "3",
        "-",
        "99999999999999999999",
        "é",
        "a",
        " ",
        " ",
        "\n",
        "\n",
    ];
    for _ in 0..500 {
        let text: String = (0..rng.usize(..30))
            .map(|_| pieces[rng.usize(..pieces.len())])
            .collect();
        let (odds, mut offers) = (rng.u8(1..20), 0);
        let ended = minimise(&text, &mut |_| {
            offers += 1;
            if offers > 100_000 {
                Err(())
            } else {
                Ok(rng.u8(..odds) == 0)
            }
        });
        assert_eq!(ended, Ok(()), "{text:?}");
    }
}
