//! Accepts the inputs that a stress test may use: whole grids in the judge's own layout, each
//! with enough givens for every variant to finish quickly.

use shared::input::Refusal;
use shared::tools::validator;

const FEWEST_GIVENS: usize = 31;

fn is_valid(text: &str) -> bool {
    let rows = text.lines().map(|line| line.split_whitespace().collect());
    let rows: Vec<Vec<&str>> = rows.filter(|row: &Vec<_>| !row.is_empty()).collect();
    let is_digit = |cell: &&str| matches!(cell.as_bytes(), [b'0'..=b'9']);
    let is_grid = |rows: &[Vec<&str>]| {
        let givens = rows.iter().flatten().filter(|&&cell| cell != "0").count();
        let is_row = |row: &Vec<&str>| row.len() == 9 && row.iter().all(is_digit);
        rows.len() == 9 && rows.iter().all(is_row) && givens >= FEWEST_GIVENS
    };
    !rows.is_empty() && rows.chunks(9).all(is_grid)
}

fn main() {
    validator::run(|mut reader| {
        let mut text = String::new();
        while let Some((_, line)) = reader.next_line()? {
            text.extend([line, "\n"]);
        }
        let cause = format!("expected grids of spaced digits, with {FEWEST_GIVENS} givens or more");
        is_valid(&text).then_some(()).ok_or(Refusal::new(0, cause))
    })
}
