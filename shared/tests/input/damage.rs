//! 9×9 grids that must be refused.

use crate::layout::{file, puzzle, with_lines, Layout, DIGITS, PLAIN};
use crate::saving::{pick, Endless};
use crate::{assert_refused, read_grids, reader};
use shared::input::Reader;
use shared::random::Rng;
use shared::sudoku::Grid9;

#[track_caller]
fn assert_refuses(text: &str, grids: usize, message: &str) {
    assert_refused(read_grids(reader(text)), grids, message);
}

#[test]
fn a_damaged_grid_is_refused_after_the_grids_before_it() {
    for seed in 0..4000 {
        let rng = &mut Rng::new(seed);
        let layout = Layout::random(false, rng);
        let grids: Vec<Grid9> = (0..3).map(|_| puzzle(17, rng)).collect();
        let mut cells: Vec<_> = grids.iter().map(|g| layout.cells(g, DIGITS)).collect();
        let (victim, row, column) = (rng.below(3), rng.below(9), rng.below(9));
        let rows = &mut cells[victim];
        match rng.below(6) {
            0 => drop(rows.remove(row)),
            1 => drop(rows[row].remove(column)),
            2 if !layout.blank.is_empty() => rows[row].insert(column, "5".into()),
            3 => rows[row][column] = "12".into(),
            4 => drop(rows.drain(row / 3 * 3..row / 3 * 3 + 3)),
            _ => rows[row][column] = pick(rng, &["o", "l", "$", "é"]).into(),
        }
        let texts: Vec<_> = cells.iter().map(|rows| layout.write(rows, 3)).collect();
        let text = file(&texts, rng);
        let (read, refusal) = read_grids(reader(&text));
        assert!(refusal.is_some(), "\n{text}");
        assert!(grids[..victim].starts_with(&read), "\n{text}");
        assert!(read.len() == victim || layout.has_blank_rules(), "\n{text}");
    }
}

#[test]
fn refusals_name_the_line_and_the_cause() {
    for (row, found) in [
        ("2..5...9", "8"),
        ("2..5...9..", "10"),
        ("12 0 0 5 0 0 0 9", "\"12\""),
        ("2 0 0 5 0 0 0 9 -1", "\"-1\""),
        ("2,,,5,,,,9", "8"),
        ("2,,3 4,5,6,7,8,9,1", "uneven groups"),
        ("2,,,5,,,,9,,1", "10"),
        ("2;0;0;5;NaN;0;0;9;0", "\"NaN\""),
        ("2..5.o.9.", "\"o\""),
        ("2..5.é.9.", "a stray character"),
        ("2. .5.. .9.", "uneven groups"),
    ] {
        for line in [1, 4] {
            let message = format!("line {line}: expected 9 cells, found {found} in {row:?}");
            assert_refuses(&with_lines(PLAIN, &[line - 1], row), 0, &message);
        }
    }
}

#[test]
fn a_short_grid_does_not_borrow_from_the_next() {
    let message = "line 11: expected 9 rows in the grid that starts here, found";
    for rows in 1..9 {
        let short = &PLAIN[..10 * rows];
        let message = format!("{message} {rows}");
        assert_refuses(&format!("{PLAIN}\n{short}"), 1, &message);
        assert_refuses(&format!("{PLAIN}\n{short}\n{PLAIN}"), 1, &message);
    }
}

#[test]
fn empty_fields_must_line_up() {
    let closed = "1,0,0,0,0,0,0,0,0,\n".repeat(9);
    let short = with_lines(&closed, &[4], "1,0,0,0,0,0,0,0,");
    assert_refuses(&short, 0, "line 5: this row and line 1 differ");
    // The spare column may be the first or the last.
    assert_refuses(
        &",1,,,,,,,,\n".repeat(9),
        0,
        "line 1: the rows have a field too many",
    );
}

#[test]
fn a_count_must_match() {
    let two = format!("{PLAIN}\n{PLAIN}");
    let holds = "but the input holds 2";
    assert_refuses(
        &format!("3\n{two}"),
        2,
        &format!("line 1: the count is 3, {holds};"),
    );
    assert_refuses(
        &format!("1\n{two}"),
        1,
        &format!("line 1: the count is 1, {holds} or"),
    );
    assert_refuses(&format!("{two}25\n"), 2, "line 20: no grid follows");
}

#[test]
fn an_unreadable_grid_is_not_skipped_as_titles() {
    let line = PLAIN.replace('\n', "");
    for grid in [
        PLAIN.replace('.', "o"),
        PLAIN.replace('\n', " row\n"),
        "1234\n3412\n2143\n4321\n".into(),
        line.replace('.', "o"),
        format!("puzzle one,{}", &line[..30]),
        line[..5].into(),
        // Text that was saved in one encoding and opened in another.
        line.replace('.', "Â·"),
        line.replace('.', " Â· "),
        line.replace("", " ©¦ "),
    ] {
        assert_refuses(&format!("{PLAIN}\n{grid}\n{PLAIN}"), 1, "line 1");
    }
}

#[test]
fn an_input_with_no_grid_says_so() {
    for text in ["", "\u{feff}", " \r\n\n", "# nothing\n"] {
        assert_refuses(text, 0, "the input is empty");
    }
    assert_refuses("hello\n", 0, "line 1: found text, but no grid");
}

#[test]
fn endless_input_is_refused() {
    let line = read_grids(Reader::new(Endless::new("1")));
    assert_refused(line, 0, "line 1: the line is over the limit of 1 MiB");
    let rows = read_grids(Reader::new(Endless::new("2..5...9.\n")));
    assert_refused(rows, 0, "line 2000001: over 2000000 rows run together");
    let (_, refusal) = read_grids(Reader::new(Endless::new(&(" ".repeat(9999) + "\n"))));
    assert!(refusal.unwrap().ends_with("over the limit of 64 MiB"));
}
