//! `sudoku-any` and its checker, run as a user runs them.

#[path = "../../exact-cover/tests/support/mod.rs"]
mod support;

use shared::sudoku::{generate, Grid};
use std::collections::HashSet;
use support::{check, Run, ACCEPTED, CHECKER_FAILED, REFUSED, WRONG};

const PUZZLE: &str = "1..4\n.4..\n..4.\n4.21\n";
const SOLVED: &str = "1234\n3412\n2143\n4321\n";
const JIGSAW: &str = "aaabbb\naacbbb\nacccdd\necfcdd\neeffdd\neeefff\n";

fn solve(arguments: &[&str], input: &str) -> Run {
    support::run(env!("CARGO_BIN_EXE_sudoku-any"), arguments, input)
}

fn empty(side: usize) -> String {
    (".".repeat(side) + "\n").repeat(side)
}

fn saved(name: &str, text: &str) -> String {
    let path = format!("{}/sudoku-any-{name}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, text).unwrap();
    path
}

/// Whether no symbol of a 6×6 answer repeats among the cells that `label` gives the same value.
fn is_distinct_by(answer: &str, label: impl Fn(usize, usize) -> Option<usize>) -> bool {
    let (mut seen, symbols) = (HashSet::new(), answer.replace('\n', ""));
    let mut cells = symbols.chars().enumerate();
    symbols.len() == 36
        && cells.all(|(cell, symbol)| {
            label(cell / 6, cell % 6).map_or(true, |it| seen.insert((it, symbol)))
        })
}

#[test]
fn the_answer_is_in_the_symbols_of_the_input() {
    let nearly = "1234\n3412\n2.43\n43..\n";
    let parted = |text: &str, by| {
        text.lines()
            .map(|row| Vec::from_iter(row.chars().map(String::from)).join(by) + "\n")
            .collect::<String>()
    };
    let lettered = |text: &str| {
        text.replace('1', "a")
            .replace('2', "b")
            .replace('3', "c")
            .replace('4', "d")
    };
    for (input, answer) in [
        (
            nearly.replace('.', "-").replace('\n', "\r\n"),
            SOLVED.into(),
        ),
        (
            "# Title\n12|34\n34|12\n--+--\n20|43\n43|00".into(),
            SOLVED.into(),
        ),
        (parted(nearly, " ").replace('.', "-1"), parted(SOLVED, " ")),
        (parted(nearly, ",").replace('.', ""), parted(SOLVED, ",")),
        (lettered(nearly), lettered(SOLVED)),
        ("4\n1234 #1\n3412\n2*43\n43**\n".into(), SOLVED.into()),
        (
            "-----\n12|34\n34|12\n--|--\n2.|43\n43|..\n-----\n".into(),
            SOLVED.into(),
        ),
        ("----\n3412\n2143\n4321\n".into(), SOLVED.into()),
        (
            parted(nearly, ";").replace('\n', ";\n") + ";;;;\n;;;;\n",
            parted(SOLVED, ";"),
        ),
        (
            format!("{nearly}11..\n....\n....\n....\n"),
            format!("{SOLVED}\nNo solution\n"),
        ),
    ] {
        assert_eq!(solve(&[], &input).stdout, answer, "{input}");
    }
}

#[test]
fn a_grid_may_count_from_zero_or_lie_on_one_line() {
    let symbol = |cell: usize| (cell / 16 % 4 * 4 + cell / 64 + cell) % 16;
    let line: String = (0..256).map(|cell| format!("{:X}", symbol(cell))).collect();
    let solved: String = (0..16)
        .map(|row| line[16 * row..][..16].to_owned() + "\n")
        .collect();
    assert_eq!(solve(&[], &solved.replace('F', "-")).stdout, solved);
    assert_eq!(solve(&[], &line.replace('7', ".")).stdout, solved);
}

#[test]
fn flags_set_the_regions() {
    let answer = |arguments: &[&str]| solve(arguments, &empty(6)).stdout;
    assert!(is_distinct_by(&answer(&[]), |row, column| Some(
        row / 2 * 2 + column / 3
    )));
    let tall = answer(&["--box=3x2", "--diagonals"]);
    assert!(is_distinct_by(&tall, |row, column| Some(
        row / 3 * 3 + column / 2
    )));
    assert!(is_distinct_by(&tall, |row, column| (row == column).then_some(0)));
    assert!(is_distinct_by(&tall, |row, column| (row + column == 5).then_some(0)));
    let jigsaw = answer(&["--regions", &saved("jigsaw", JIGSAW)]);
    assert!(is_distinct_by(&jigsaw, |row, column| Some(
        JIGSAW.as_bytes()[7 * row + column].into()
    )));
    assert_eq!(answer(&["--unique"]), "Multiple solutions\n");
    assert_eq!(
        solve(&["--unique"], &SOLVED.replace('1', ".")).stdout,
        SOLVED
    );
}

#[test]
fn a_refusal_names_the_cause() {
    let uneven = saved("uneven", &JIGSAW.replacen('a', "b", 1));
    for (arguments, input, cause) in [
        (&[][..], "", "the input is empty"),
        (&[], &"0\n2\n".repeat(8), "4 to 36 cells, found \"2\""),
        (&[], &empty(37), "4 to 36 cells, found \"..."),
        (
            &[],
            "1234\n34123\n",
            "line 2: expected 4 cells, found 5 in \"34123\"",
        ),
        (
            &[],
            "1234\n",
            "expected 4 rows in the grid that starts here, found 1",
        ),
        (
            &[],
            &PUZZLE.replace('2', "5"),
            "line 4: expected a blank or 1 to 4",
        ),
        (&[], &PUZZLE.replace('2', "0"), "0 and another blank"),
        (&[], &empty(36).replacen('.', "A", 1), "needs numbers"),
        (&[], "0001\n0211\n2213\n2333\n", "a map of regions"),
        (&[], "rrgb\nrygb\nrygb\nyygb\n", "a map of regions"),
        (&["--box", "2x3"], PUZZLE, "for a side of 6"),
        (&["--box", "0x9"], PUZZLE, "such as 2x3"),
        (&["--box"], PUZZLE, "--box needs a value"),
        (&["--regions", &uneven], PUZZLE, "region \"a\" has 5 cells"),
        (
            &["--regions", "", "--box", "2x2"],
            PUZZLE,
            "cannot be combined",
        ),
    ] {
        solve(arguments, input).assert_ends(REFUSED, cause);
    }
}

#[test]
fn a_map_of_regions_stops_the_answer_to_its_puzzle() {
    let labelled = |names: &str, gap: &str| {
        let names = Vec::from_iter(names.split(' '));
        let row = |row: &str| Vec::from_iter(row.bytes().map(|it| names[usize::from(it - b'a')]));
        String::from_iter(JIGSAW.lines().map(|it| row(it).join(gap) + "\n"))
    };
    let answer = |map: &str| solve(&["--regions", &saved("labels", map)], &empty(6)).stdout;
    for map in [
        JIGSAW.into(),
        labelled("r g b y o p", ""),
        labelled("0 1 2 3 4 5", ","),
        labelled("甲 乙 丙 丁 戊 己", ""),
        labelled("red green blue yellow orange purple", " "),
        labelled("r g b y o p", "").replace('\n', ""),
        format!("Regions:\n{}", labelled("R1 R2 R3 R4 R5 R6", " | ")),
    ] {
        assert_eq!(answer(&map).len(), 42, "{map}");
        let mistyped = map.replacen('r', "g", 1);
        for (puzzles, map) in [(1, &map), (600, &mistyped)] {
            let run = solve(&[], &(empty(6).repeat(puzzles) + map));
            run.assert_ends(REFUSED, "a map of regions");
            assert_eq!(run.stdout, "");
        }
    }
    solve(&[], "1..4.4....4.4.21 rrrgbrggbbygbyyy").assert_ends(REFUSED, "a map of regions");
}

#[test]
fn a_map_in_coordinates_stops_the_answer_too() {
    for form in ["(R,C)", "rRcC", "RC", "R-C", "row R column C,"] {
        for (label, end) in [("", "\n"), ("Region #: ", "\n"), ("# = ", "; ")] {
            let region = |name: &str| {
                let cells =
                    (0..36).filter(|it| JIGSAW.as_bytes()[it + it / 6] == name.as_bytes()[0]);
                let place = |it: usize| {
                    form.replace('R', &(it / 6 + 1).to_string())
                        .replace('C', &(it % 6 + 1).to_string())
                };
                label.replace('#', name) + &Vec::from_iter(cells.map(place)).join(" ") + end
            };
            let map = ["a", "bb", "ccc", "d", "ee", "fff"].map(region).concat();
            for text in [
                format!("{}\n{map}", empty(6)),
                format!("{map}\n{}", empty(6)),
            ] {
                let run = solve(&[], &text);
                assert_eq!((run.status, &run.stdout[..]), (REFUSED, ""), "{text}");
            }
        }
    }
}

#[test]
fn grids_above_a_refusal_are_answered_only_if_a_flag_gives_their_regions() {
    let text = format!("{PUZZLE}\n1..4\n");
    for (arguments, answers) in [(&[][..], ""), (&["--box", "2x2"], SOLVED)] {
        let run = solve(arguments, &text);
        run.assert_ends(REFUSED, "line 6: expected 4 rows");
        assert_eq!(run.stdout, answers);
    }
}

#[test]
fn small_puzzles_that_meet_are_no_map() {
    let rng = &mut shared::random::Rng::new(1);
    let mut puzzle = |_| {
        let grid: Grid<16> = generate::with_clues(&generate::solved(rng), rng.range(6..=14), rng);
        let line = |row: &[u8]| String::from_iter(row.iter().map(u8::to_string)) + "\n";
        String::from_iter(grid.rows().map(line)) + "\n"
    };
    let run = solve(&[], &String::from_iter((0..3000).map(&mut puzzle)));
    assert_eq!((run.status, run.stdout.lines().count()), (0, 5 * 3000 - 1));
}

#[test]
fn boxes_are_as_drawn_and_a_clash_names_those_that_fit() {
    let drawn = "14|25|36\n25|36|14\n36|14|2.\n--+--+--\n41|52|63\n52|63|41\n63|41|5.\n";
    let solved = "142536\n253614\n361425\n415263\n526341\n634152\n";
    assert_eq!(solve(&[], drawn).stdout, solved);
    let checker = env!("CARGO_BIN_EXE_sudoku-any-checker");
    check(checker, [drawn, solved, ""]).assert_ends(ACCEPTED, "");
    let run = solve(&[], solved);
    run.assert_ends(
        0,
        "row 1, column 3 and row 2, column 1 clash; they fit --box 3x2",
    );
    assert_eq!(run.stdout, "No solution\n");
}

/// The kernels answer these, and the exact cover answers the same boxes given as regions.
#[test]
fn standard_grids_get_the_answers_of_the_general_method() {
    for size in [3, 4] {
        let (side, rng) = (size * size, &mut shared::random::Rng::new(1));
        let grid = |symbol: &mut dyn FnMut(usize, usize) -> Option<usize>| {
            let mut text = String::new();
            for cell in 0..side * side {
                text.push(
                    symbol(cell / side, cell % side).map_or('.', |it| (b'A' + it as u8).into()),
                );
                text.extend((cell % side == side - 1).then_some('\n'));
            }
            text + "\n"
        };
        let map = grid(&mut |row, column| Some(row / size * size + column / size));
        let mut input = String::new();
        for _ in 0..60 {
            let (given, slips) = (rng.range(50..=80), rng.chance(0.3));
            input += &grid(&mut |row, column| {
                let slip = usize::from(slips && rng.below(side * 4) == 0);
                let digit = (row % size * size + row / size + column + slip) % side;
                (rng.below(100) < given).then_some(digit)
            });
        }
        let answers = solve(&["--unique"], &input).stdout;
        let map = saved(&format!("boxes-{side}"), &map);
        assert_eq!(
            answers,
            solve(&["--unique", "--regions", &map], &input).stdout
        );
        for kind in ["No solution", "Multiple solutions", "ABC"] {
            assert!(answers.contains(kind), "{kind} of {side}");
        }
    }
}

#[test]
fn the_checker_accepts_only_solutions() {
    let (none, blank) = ("No solution\n", &empty(4)[..]);
    for (texts, status, cause) in [
        ([PUZZLE, SOLVED, ""], ACCEPTED, ""),
        ([blank, "2134\n3421\n1243\n4312\n", SOLVED], ACCEPTED, ""),
        (
            [PUZZLE, "2134\n3421\n1243\n4312\n", SOLVED],
            WRONG,
            "replaces a given",
        ),
        (
            [blank, "1234\n2341\n3412\n4123\n", SOLVED],
            WRONG,
            "twice in the box",
        ),
        (
            [blank, "1234\n3412\n1234\n3412\n", SOLVED],
            WRONG,
            "twice in the column",
        ),
        (
            [blank, "1212\n3434\n2121\n4343\n", SOLVED],
            WRONG,
            "twice in the row",
        ),
        ([PUZZLE, PUZZLE, SOLVED], WRONG, "is none of 1 2 3 4"),
        ([PUZZLE, none, SOLVED], WRONG, "has a solution"),
        ([PUZZLE, none, ""], CHECKER_FAILED, "nothing confirms"),
        ([PUZZLE, SOLVED, none], CHECKER_FAILED, "has a solution"),
    ] {
        check(env!("CARGO_BIN_EXE_sudoku-any-checker"), texts).assert_ends(status, cause);
    }
}
