//! Files that could pass for something that they are not.

use crate::layout::{grid_of, with_lines, PLAIN};
use crate::matrix::{dense, sparse};
use crate::saving::pick;
use crate::{assert_refused, read_grids, read_puzzle_lines, reader};
use shared::random::Rng;

fn puzzle() -> String {
    PLAIN.replace('\n', "")
}

fn solution() -> String {
    "123456789".repeat(9)
}

/// `form` with a puzzle for `@` and a full grid for `$`.
fn filled(form: &str) -> String {
    form.replace('@', &puzzle()).replace('$', &solution())
}

#[test]
fn a_dense_matrix_needs_no_header() {
    for seed in 0..2000 {
        let rng = &mut Rng::new(seed);
        let (n, m, gap) = (
            rng.range(2..=6),
            rng.range(2..=9),
            pick(rng, &[" ", ",", ""]),
        );
        let mut row = |_| Vec::from_iter((0..m).map(|_| pick(rng, &["0", "1"]))).join(gap) + "\n";
        let text: String = (0..n).map(&mut row).collect();
        let ones = |line: &str| {
            let entries = line.chars().filter(char::is_ascii_digit).enumerate();
            Vec::from_iter(entries.filter(|it| it.1 == '1').map(|it| it.0))
        };
        let rows = Vec::from_iter(text.lines().map(ones));
        assert_eq!(dense(reader(&text)), (vec![rows], None), "{text}");
        // These are the header of a matrix of one cell.
        if m > 2 || !text.starts_with(&format!("1{gap}1")) {
            let (read, refusal) = sparse(reader(&text));
            assert!(
                read.is_empty() && refusal.unwrap().contains("N M"),
                "{text}"
            );
        }
    }
    let message = "line 2: expected 3 entries in the row, found 2; there is no line N M";
    assert_refused(dense(reader("1 0 1\n0 1\n1\n")), 0, message);
}

#[test]
fn a_header_of_ones_and_zeros_is_still_a_header() {
    let rows = "0 0 0 0 0 0 0 0 0 1\n".repeat(10);
    for header in ["10 10\n", "10\n10\n", "\n10\n\n10 # M\n"] {
        let read = dense(reader(&format!("{header}{rows}")));
        assert_eq!(read, (vec![vec![vec![9]; 10]], None), "{header}");
    }
    assert_eq!(dense(reader("1 1\n1\n")), (vec![vec![vec![0]]], None));
    let braces = dense(reader("2 3\n{1, 0, 1},\n{0, 1, 0}"));
    assert_eq!(braces, (vec![vec![vec![0, 2], vec![1]]], None));
}

#[test]
fn a_sparse_matrix_without_its_header_is_refused_by_name() {
    let read = sparse(reader("3 4 1 2\n1 3\n2 1 4\n"));
    assert_refused(read, 0, "line 1: this looks like a row; a line N M");
}

#[test]
fn a_matrix_may_have_comments() {
    let text = "# two rows\n2 3 # N M\n#\n1,0,1 # first\n010\n# end";
    assert_eq!(dense(reader(text)), (vec![vec![vec![0, 2], vec![1]]], None));
    let text = "# one row\n1 3\n2 1 3 # 2\n# end\n";
    assert_eq!(sparse(reader(text)), (vec![vec![vec![0, 2]]], None));
}

#[test]
fn a_spreadsheets_error_is_no_comment() {
    let read = dense(reader("2 2\n#N/A,1\n1,0\n"));
    assert_refused(read, 0, "line 2: expected 0 or 1, found \"#N/A\"");
}

#[test]
fn one_row_of_the_other_form_earns_no_hint() {
    // A line of costs, as in OR-Library's files.
    let refusal = sparse(reader("3 4\n1 1 1 1\n2\n1 2\n2\n2 3\n1\n4\n")).1;
    let cause = "line 2: the row's count is 1, but its line lists 3";
    assert_eq!(refusal.unwrap(), cause);
}

#[test]
fn what_a_spreadsheet_made_of_a_puzzle_is_named() {
    for damage in [
        "5.3007E+80",
        "5,3007E+80",
        "3e+76",
        "#NAME?",
        "#N/A",
        "#DIV/0!",
    ] {
        for form in [
            "%\n@\n",
            "id,puzzle,solution\n1,%,$\n",
            "$;%\n",
            "\"%\"\t$\n",
        ] {
            let text = filled(form).replace('%', damage);
            for read in [read_grids, read_puzzle_lines] {
                let (grids, refusal) = read(reader(&text));
                assert!(grids.is_empty(), "{text}");
                assert!(refusal.unwrap().contains("a spreadsheet has turned"));
            }
        }
    }
    let text = filled("# 5.3007E+80 is lost\n@,5.3467E+80\n");
    assert_eq!(
        read_puzzle_lines(reader(&text)),
        (vec![grid_of(PLAIN)], None)
    );
}

#[test]
fn a_solution_is_not_solved_in_place_of_a_lost_puzzle() {
    for read in [read_grids, read_puzzle_lines] {
        for lost in ["", "NaN", "0"] {
            let text = filled(&format!("id,quizzes,solutions\n1,$,$\n2,{lost},$\n"));
            assert_refused(read(reader(&text)), 1, "line 3: found a solution, but no");
        }
    }
}

#[test]
fn a_solution_below_its_puzzle_is_no_puzzle() {
    let json = "{\n  \"puzzle\": \"@\",\n  \"solution\": \"$\"\n}\n";
    for read in [read_grids, read_puzzle_lines] {
        let read = |form: &str| read(reader(&filled(form)));
        assert_eq!(read(&json.repeat(2)), (vec![grid_of(PLAIN); 2], None));
        assert_eq!(read("Solution: $\n"), (vec![grid_of(&solution())], None));
        assert_eq!(read("@\n$\n").0.len(), 2);
        assert_refused(read("Answer: $\n@\n"), 1, "line 1: a solution comes before");
    }
    let text = format!("Puzzle\n{PLAIN}Solution\n{}", "912345678\n".repeat(9));
    let read = read_grids(reader(&text.repeat(2)));
    assert_eq!(read, (vec![grid_of(PLAIN); 2], None));
}

#[test]
fn text_may_follow_the_last_puzzle() {
    for form in [
        "<all>\n <game data=\"@\"/>\n</all>\n",
        "@\n\n1 puzzle\nThe end",
    ] {
        let read = read_puzzle_lines(reader(&filled(form)));
        assert_eq!(read, (vec![grid_of(PLAIN)], None));
    }
}

#[test]
fn a_missing_value_is_a_blank_unless_the_grid_has_other_blanks() {
    for blank in ["-1", "NaN", "NULL"] {
        let text = PLAIN.replace("", " ").replace('.', blank);
        assert_eq!(read_grids(reader(&text)), (vec![grid_of(PLAIN)], None));
        let lost_space = with_lines(&text, &[4], "- - - - - - -1 - 7");
        let message = "line 5: expected 9 cells, found \"-1\"";
        assert_refused(read_grids(reader(&lost_space)), 0, message);
        let from_zero = with_lines(&text, &[4], "4 5 6 7 8 0 1 2 3");
        assert_refused(
            read_grids(reader(&from_zero)),
            0,
            "line 1: the grid has both",
        );
    }
}

#[test]
fn pencil_marks_and_other_sizes_are_named() {
    let numbers = Vec::from_iter((1..=25).map(|n| n.to_string())).join(" ");
    for (row, rows, name) in [
        (
            "| 2 45679 45679 | 8 1579 5 | 137 136 1467 |",
            9,
            "pencil marks",
        ),
        (&numbers, 25, "a row of a 25x25 grid"),
        ("AB..Y.W..Q..K..C..R..T..E", 25, "a row of a 25x25 grid"),
        (&"A...".repeat(64), 1, "all of a 16x16 grid"),
    ] {
        let text = format!("{row}\n").repeat(rows);
        let refusal = read_grids(reader(&text)).1.unwrap();
        assert!(refusal.contains(name), "{refusal}");
    }
}
