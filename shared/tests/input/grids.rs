//! 9×9 grids that must be read.

use crate::layout::{file, grid_of, puzzle, with_lines, Layout, DIGITS, PLAIN, TITLES};
use crate::saving::{saved, unfinished};
use crate::{assert_refused, read_grids, reader};
use shared::random::Rng;
use shared::sudoku::read::Grids;
use shared::sudoku::Grid9;

#[track_caller]
fn assert_reads(text: &str, grids: &[Grid9]) {
    assert_eq!(read_grids(reader(text)), (grids.to_vec(), None), "\n{text}");
}

fn each_line(text: &str, edit: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| edit(line) + "\n").collect()
}

fn parted(text: &str, separator: &str) -> String {
    each_line(text, |line| {
        Vec::from_iter(line.chars().map(String::from)).join(separator)
    })
}

#[test]
fn random_grids_in_random_layouts_read_back() {
    for seed in 0..4000 {
        let rng = &mut Rng::new(seed);
        let layout = Layout::random(false, rng);
        let fewest = usize::from(layout.hides_an_empty_grid());
        let grids: Vec<Grid9> = (0..rng.range(1..=3)).map(|_| puzzle(fewest, rng)).collect();
        let write = |grid| layout.write(&layout.cells(grid, DIGITS), 3);
        let text = file(&Vec::from_iter(grids.iter().map(write)), rng);
        assert_eq!(read_grids(saved(&text, rng)), (grids, None), "\n{text}");
    }
}

#[test]
fn a_missing_row_among_touching_grids_stops_them_all() {
    for (grids, lost) in [(2, 0), (2, 12), (3, 4), (500, 2000)] {
        let mut rows = Vec::from_iter(PLAIN.lines().cycle().take(9 * grids));
        rows.remove(lost);
        for after in ["", "\nThe end", &format!("\n\n{PLAIN}")] {
            let (read, refusal) =
                read_grids(reader(&format!("{PLAIN}\n{}{after}", rows.join("\n"))));
            assert_eq!(read, [grid_of(PLAIN)]);
            assert!(refusal.unwrap().to_string().starts_with("line 11: the "));
        }
    }
}

#[test]
fn touching_grids_give_no_wrong_grid_in_any_layout_or_at_any_pace() {
    for seed in 0..4000 {
        let rng = &mut Rng::new(seed);
        let layout = Layout::random(false, rng).in_rows();
        let grids = Vec::from_iter((0..rng.range(2..=4)).map(|_| puzzle::<81>(17, rng)));
        let mut cells = Vec::from_iter(grids.iter().map(|grid| layout.cells(grid, DIGITS)));
        let text = |cells: &[Vec<_>]| String::from_iter(cells.iter().map(|it| layout.write(it, 3)));
        assert_reads(&text(&cells), &grids);

        let victim = rng.below(grids.len());
        cells[victim].remove(rng.below(9));
        if !layout.blank.is_empty() && rng.chance(0.3) {
            cells[rng.below(grids.len())][rng.below(8)][rng.below(9)] = "$".into();
        }
        let text = text(&cells);
        let (read, refusal) = read_grids(saved(&text, rng));
        assert!(refusal.is_some() && grids.starts_with(&read), "\n{text}");
    }
}

#[test]
fn what_stands_between_all_rows_does_not_part_grids() {
    for between in ["\n\n", "\n+-----+\n", "\n---------\n"] {
        let text = PLAIN.repeat(3).replace('\n', between);
        assert_reads(&text, &[grid_of(PLAIN); 3]);
        let short = &text[9 + between.len()..];
        assert_refused(read_grids(reader(short)), 0, "line 1: the 26 rows");
    }
    let headed = format!("123456789\n{}", PLAIN.replace('\n', "\n\n"));
    assert_refused(read_grids(reader(&headed)), 0, "line 1: expected 9 rows");
}

#[test]
fn a_damaged_row_among_touching_grids_stops_them_all() {
    for line in 0..27 {
        let text = with_lines(&PLAIN.repeat(3), &[line], "2..5...9");
        let message = format!("line {}: expected 9 cells, found 8", line + 1);
        // It could be a stray line below a missing row.
        assert_refused(read_grids(reader(&text)), 0, &message);
    }
}

#[test]
fn titles_never_become_cells() {
    let grid = grid_of(PLAIN);
    let headings = [
        "1 2 3 4 5 6 7 8 9",
        "0,1,2,3,4,5,6,7,8",
        "123456789",
        "1-12-2024",
    ];
    let others = [
        "A B C D E F G H I",
        "9",
        "9 9",
        "Easy\n---------",
        "Easy\n\n17",
    ];
    for title in TITLES.iter().chain(&headings).chain(&others) {
        assert_reads(&format!("{title}\n{PLAIN}"), &[grid]);
        assert_reads(&format!("{title}\n\n{PLAIN}\n{title}\n{PLAIN}"), &[grid; 2]);
    }
    assert_reads(&format!("202401150\n{}", parted(PLAIN, " ")), &[grid]);
}

#[test]
fn a_first_row_in_order_is_no_heading() {
    let text = with_lines(PLAIN, &[0], "123456789");
    for copies in [1, 2, 10, 300] {
        assert_reads(&text.repeat(copies), &vec![grid_of(&text); copies]);
    }
}

#[test]
fn grids_need_nothing_between_them_and_rows_may_have_blank_lines() {
    let grid = grid_of(PLAIN);
    assert_reads(&PLAIN.repeat(3), &[grid; 3]);
    assert_reads(&PLAIN.replace('\n', "\n\n").repeat(2), &[grid; 2]);
    assert_reads(&PLAIN.replacen('\n', "\n\n", 2), &[grid]);
    let three = PLAIN.repeat(3);
    let stray = |rows: usize| [&three[..10 * rows], &three[10 * rows..]].join("\n");
    for rows in [1, 4, 13, 25] {
        assert_reads(&stray(rows), &[grid; 3]);
    }
    for rows in [8, 10, 17] {
        assert_refused(read_grids(reader(&stray(rows))), 0, "line 1: ");
    }
}

#[test]
fn arrays_in_code() {
    let grid = grid_of(PLAIN);
    let rows = parted(PLAIN, ", ").replace('.', "0");
    let rows = rows.trim_end();
    for text in [
        format!("grid = [[{}]]", rows.replace('\n', "],\n [")),
        format!("int g[9][9] = {{\n{{{}}}\n}};", rows.replace('\n', "},\n{")),
        format!("{{\"board\": [[{}]]}}", rows.replace('\n', "], [")),
        format!("array([[{}]])", rows.replace('\n', "],\n [")),
        format!("{}.0", rows.replace(',', ".0,").replace('\n', ".0\n")),
        rows.replace('0', "null"),
        format!("```\n{rows}\n```"),
        format!("https://example.org/?grid={}", PLAIN.replace('\n', "")),
    ] {
        assert_reads(&text, &[grid]);
    }
}

#[test]
fn dashes_are_rules_or_blanks_as_the_grid_shows() {
    let sparse = with_lines(PLAIN, &[0, 3, 7], ".........");
    for text in [PLAIN, &sparse] {
        for blank in [".", "-"] {
            let (grid, rule) = (grid_of(text), "---------\n");
            let text = text.replace('.', blank);
            let inner = [&text[..30], &text[30..60], &text[60..]].join(rule);
            assert_reads(&text, &[grid]);
            assert_reads(&format!("{rule}{inner}{rule}"), &[grid]);
            assert_reads(&format!("{inner}\n{inner}"), &[grid; 2]);
        }
    }
    let ruled = PLAIN.replace('\n', "\n- - - - - - - - -\n");
    assert_reads(&ruled.repeat(2), &[grid_of(PLAIN); 2]);
}

#[test]
fn dashes_that_may_be_either_are_refused() {
    let text = with_lines(PLAIN, &[8], ".........").replace('.', "-");
    let text = format!("---------\n{text}");
    assert_refused(read_grids(reader(&text)), 0, "line 1: cannot tell");
    assert_refused(
        read_grids(reader(&"-".repeat(81))),
        0,
        "line 1: cannot tell",
    );
}

#[test]
fn spreadsheet_spacers_and_table_heads_are_no_rows() {
    let (grid, sheet) = (grid_of(PLAIN), parted(PLAIN, ",").replace('.', ""));
    assert_reads(&sheet.replacen('\n', "\t\n", 1), &[grid]);
    assert_reads(&[&sheet[..]; 3].join(",,,,,,,,\n"), &[grid; 3]);
    assert_reads(&format!("Monday 5,,,,,,,,\n,,,,,,,,\n{sheet}"), &[grid]);
    let padded = |rows| sheet.clone() + &",,,,,,,,\n".repeat(rows);
    assert_reads(&padded(8), &[grid]);
    assert_refused(read_grids(reader(&padded(9))), 1, "line 10: cannot tell");
    let table = each_line(&sheet, |line| format!("|{}|", line.replace(',', " | ")));
    let head = format!("|{}\n|{}\n", " |".repeat(9), ":-:|".repeat(9));
    assert_reads(&(head + &table), &[grid]);
}

#[test]
fn empty_fields_keep_their_places() {
    // Three numbers such as `2.0` have nine characters, and nine givens are a row's worth.
    let text = with_lines(PLAIN, &[4], ".........");
    let float = |c| {
        if c == '.' {
            String::new()
        } else {
            format!("{c}.0")
        }
    };
    let sheet = each_line(&text, |line| {
        Vec::from_iter(line.chars().map(float)).join(",")
    });
    assert_reads(&sheet, &[grid_of(&text)]);
    assert_reads(&sheet.replace('\n', ",\n"), &[grid_of(&text)]);
    let nine = with_lines(PLAIN, &[3, 4, 5, 6, 7, 8], ".........").replace('\n', "");
    assert_reads(&parted(&nine, ",").replace('.', ""), &[grid_of(&nine)]);
}

#[test]
fn a_grid_is_handed_over_at_the_blank_line_below_it() {
    // One that has blank lines within it needs two.
    let banded = [&PLAIN[..30], &PLAIN[30..60], &PLAIN[60..], ""].join("\n");
    let blank_top = with_lines(PLAIN, &[0], ".........");
    for text in [PLAIN, &PLAIN.replace('\n', "\r"), &banded, &blank_top] {
        let typed = format!("{text}{}", &text[text.len() - 1..]);
        let puzzle = Grids::new(unfinished(&typed))
            .next_puzzle()
            .unwrap()
            .unwrap();
        assert_eq!((puzzle.line, puzzle.grid), (1, grid_of(text)));
    }
}
