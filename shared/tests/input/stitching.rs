//! No damage may make a grid out of the rows of two.

use crate::layout::{grid_of, puzzle, Layout, DIGITS, PLAIN, TITLES};
use crate::saving::pick;
use crate::{assert_refused, collect, read_grids, reader};
use shared::random::Rng;
use shared::sudoku::read::AnyGrids;

#[derive(Clone, Copy)]
enum Damage {
    Drop,
    Repeat,
    Garble,
    /// A garbled copy beside the line.
    Stray,
}

/// Something that is no row, in place of `line`.
fn garbled(line: &str, rng: &mut Rng) -> String {
    let start = String::from_iter(line.chars().take(rng.range(1..=7)));
    match rng.below(5) {
        0 if !start.trim().is_empty() => start,
        1 => format!("# {line}"),
        2 => format!("${line}"),
        3 => format!("check this row {line}"),
        _ => pick(rng, &["illegible", "Page 2", "7", "0030206", "???"]).into(),
    }
}

/// The lines of a file of `grids`, in one of the ways to part them.
fn lines(grids: &[String], rng: &mut Rng) -> Vec<String> {
    let (style, gap) = (rng.below(7), pick(rng, &["", "", "\n"]));
    let head = |(index, grid): (usize, &String)| match (style, index) {
        (0, _) => format!("Grid {index:02}\n{grid}{gap}"),
        (1, _) => format!("# Grid {index}\n{grid}{gap}"),
        (2, _) => format!("{}\n{grid}{gap}", index + 1),
        (3, _) | (4, 0) => format!("{}\n{grid}{gap}", pick(rng, TITLES)),
        (5, 0) => format!("{}\n{grid}{gap}", grids.len()),
        _ => format!("{grid}{gap}"),
    };
    let text = String::from_iter(grids.iter().enumerate().map(head));
    text.lines().map(String::from).collect()
}

#[test]
fn every_grid_read_from_a_damaged_file_is_one_of_its_own() {
    for seed in 0..20_000 {
        let rng = &mut Rng::new(seed);
        let layout = Layout::random(false, rng).in_rows();
        let grids = [(); 3].map(|()| puzzle::<81>(17, rng));
        let texts = grids.map(|grid| layout.write(&layout.cells(&grid, DIGITS), 3));
        let mut lines = lines(&texts, rng);
        let kinds = [Damage::Drop, Damage::Repeat, Damage::Garble, Damage::Stray];
        let is_row = |line: &str| {
            let mut written = texts.iter().flat_map(|text| text.lines());
            !line.is_empty() && !layout.is_rule(line) && written.any(|it| it == line)
        };
        // A repeated row leaves a valid file if another is lost, or can be taken for a rule.
        let mut rows = grids.iter().flat_map(|grid| grid.rows());
        let mut has_lost = ["-", "_", "*", ""].contains(&layout.blank)
            && rows.any(|row| row.iter().all(|&digit| digit == 0));
        let mut has_gained = false;
        for _ in 0..2 {
            let (damage, at) = (pick(rng, &kinds), rng.below(lines.len()));
            has_lost |= matches!(damage, Damage::Drop | Damage::Garble) && is_row(&lines[at]);
            has_gained |= matches!(damage, Damage::Repeat) && is_row(&lines[at]);
            match damage {
                _ if has_lost && has_gained => break,
                Damage::Drop => drop(lines.remove(at)),
                Damage::Repeat => lines.insert(at, lines[at].clone()),
                Damage::Garble => lines[at] = garbled(&lines[at], rng),
                Damage::Stray => lines.insert(at, garbled(&lines[at], rng)),
            }
        }
        let text = lines.join(pick(rng, &["\n", "\n", "\n", "\n\n"]));
        let (read, _) = read_grids(reader(&text));
        assert!(read.iter().all(|it| grids.contains(it)), "\n{text}");
        if !layout.hides_its_side() {
            let mut any = AnyGrids::new(reader(&text));
            let (read, _) = collect(|| any.next_puzzle());
            let is_own = |cells: &[u8]| grids.iter().any(|grid| grid.cells() == cells);
            assert!(read.iter().all(|it| is_own(&it.cells)), "\n{text}");
        }
    }
}

#[test]
fn a_grid_that_may_have_borrowed_a_row_is_named() {
    let (short, first, rest) = (&PLAIN[10..], &PLAIN[..10], &PLAIN[20..]);
    for damaged in ["illegible", "40008", "4...8", "# 4...8..2."] {
        let text = format!("Grid 01\n{short}{first}{damaged}\n{rest}");
        let (read, refusal) = read_grids(reader(&text));
        let hint = "; line 11 may lie within a grid, so no grid from line 2 on is answered";
        assert!(
            read.is_empty() && refusal.unwrap().ends_with(hint),
            "{text}"
        );
    }
    // With a band missing, the rules within the next grids seem to end them.
    let ruled = [&PLAIN[..30], &PLAIN[30..60], &PLAIN[60..]].join("-+-\n");
    let text = &ruled.repeat(4)[34..];
    assert_refused(read_grids(reader(text)), 0, "line 34: expected 9 rows");
    // One blank line is lost as well, so that the next seems to end the grid.
    let spaced = format!("{short}{PLAIN}").replace('\n', "\n\n");
    let text = spaced.replacen("\n\n", "\n", 1);
    assert_refused(read_grids(reader(&text)), 0, "line 18: expected 9 rows");
}

#[test]
fn a_grid_with_a_sure_end_is_answered_whatever_follows() {
    for end in ["Grid 02", "Hard\n", "Hard\nGrid 02", "+---+\n"] {
        let text = format!("Grid 01\n{PLAIN}{end}\n{}", &PLAIN[20..]);
        let (read, refusal) = read_grids(reader(&text));
        assert_eq!((read, refusal.is_some()), (vec![grid_of(PLAIN)], true));
    }
}
