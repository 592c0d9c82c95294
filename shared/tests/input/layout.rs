//! The ways in which people write a grid.

use crate::saving::pick;
use shared::random::Rng;
use shared::sudoku::{generate, Grid};

/// A puzzle with at least `fewest` clues. Few are likelier, as blank rows are the hard part.
pub fn puzzle<const CELLS: usize>(fewest: usize, rng: &mut Rng) -> Grid<CELLS> {
    let (size, side) = (Grid::<CELLS>::BOX, Grid::<CELLS>::SIDE);
    let digit = |cell: usize| (cell / side % size * size + cell / side / size + cell) % side + 1;
    let full = Grid::new(std::array::from_fn(|cell| digit(cell) as u8)).unwrap();
    let most = pick(rng, &[fewest.max(CELLS / 5), CELLS / 2, CELLS]);
    let clues = rng.range(fewest..=most);
    generate::with_clues(&generate::shuffled(&full, rng), clues, rng)
}

pub const TITLES: &[&str] = &[
    "Grid 07",
    "Puzzle 123456789",
    "Sudoku No. 4,711 (hard), 2024-01-15 12:30:45",
    "2024-01-15",
    "15/01/2024 12:30",
    "--- Puzzle 1 ---",
    "*** 12 ***",
    "9x9",
    "3.",
    "[Puzzle]",
    "第1题",
    "# 1 2 3 4 5 6 7 8 9",
    "// 530070000",
    "% seed 18446744073709551615",
    "https://example.org/sudoku/2024/01/15",
];

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub blank: &'static str,
    quote: &'static str,
    /// What stands before a row, between cells, between boxes and after the row.
    row: [&'static str; 4],
    /// What stands between bands, and whether it frames the grid too.
    rule: Option<(&'static str, bool)>,
    one_line: bool,
}

impl Layout {
    /// `wide` says that a cell may have two characters, so cells must not touch.
    pub fn random(wide: bool, rng: &mut Rng) -> Self {
        const DELIMITED: &[[&str; 4]] = &[
            ["", ",", ",", ""],
            ["", ";", ";", ""],
            ["", "\t", "\t", ""],
            ["", "|", "|", ""],
            ["| ", " | ", " | ", " |"],
            [" [", ", ", ", ", "],"],
        ];
        const SPACED: &[[&str; 4]] = &[
            ["", " ", " ", ""],
            ["  ", " ", "  ", " \t"],
            ["", " ", " | ", ""],
            ["| ", " ", " | ", " |"],
            ["║ ", " │ ", " ║ ", " ║"],
            ["{", ",", ",", "},"],
            ["", ",", ",", ","],
            ["(", " ", " ", ") # 12"],
        ];
        const JOINED: &[[&str; 4]] = &[
            ["", "", "", ""],
            ["", "", " ", ""],
            ["", "", "|", ""],
            ["!", "", "!", "!"],
            ["\"", "", "", "\","],
        ];
        const RULES: &[&str] = &[
            "",
            "------+-------+------",
            "---+---+---",
            "-----------",
            "*-----------*",
            ".-------.-------.-------.",
            "|---|---|---|---|---|---|---|---|---|",
            "╟───┼───┼───╢",
            "=========",
        ];
        let family = rng.below(if wide { 2 } else { 3 });
        let row = pick(rng, [DELIMITED, SPACED, JOINED][family]);
        let blanks = ["0", ".", "-", "_", "*", "x", "X", "?", "·", "", ""];
        let blank = pick(rng, &blanks[..if family == 0 { 11 } else { 9 }]);
        let quotes = ["", "", "\"", "'"];
        Self {
            blank,
            quote: if family < 2 { pick(rng, &quotes) } else { "" },
            row,
            rule: rng.chance(0.5).then(|| (pick(rng, RULES), rng.chance(0.5))),
            one_line: !blank.is_empty() && !row[3].contains('#') && rng.chance(0.15),
        }
    }

    /// Whether a grid with no givens looks like a rule or like spacers.
    pub fn hides_an_empty_grid(&self) -> bool {
        self.blank.is_empty() || self.one_line && ["-", "_", "*"].contains(&self.blank)
    }

    /// Whether one blank line is too little to end a grid.
    pub fn has_blank_rules(&self) -> bool {
        matches!(self.rule, Some(("", _))) && !self.one_line
    }

    /// Whether a row could be of another side, by a column that is empty.
    pub fn hides_its_side(&self) -> bool {
        self.blank.is_empty() || self.row[3].ends_with([',', '|', '║'])
    }

    pub fn is_rule(&self, line: &str) -> bool {
        self.rule.is_some_and(|(rule, _)| rule == line)
    }

    /// The cells of a grid, row by row.
    pub fn cells<const CELLS: usize>(&self, grid: &Grid<CELLS>, names: &str) -> Vec<Vec<String>> {
        let names: Vec<_> = [self.blank].into_iter().chain(names.split(' ')).collect();
        let cell = |&digit: &u8| format!("{0}{1}{0}", self.quote, names[usize::from(digit)]);
        let rows = grid.rows();
        rows.map(|row| row.iter().map(cell).collect()).collect()
    }

    /// The text of `rows`, with boxes of `size`.
    pub fn write(&self, rows: &[Vec<String>], size: usize) -> String {
        self.write_boxes(rows, (size, size))
    }

    /// The same layout, but never on one line.
    pub fn in_rows(self) -> Self {
        Self {
            one_line: false,
            ..self
        }
    }

    pub fn write_boxes(&self, rows: &[Vec<String>], (height, width): (usize, usize)) -> String {
        let [before, between_cells, between_boxes, after] = self.row;
        let rows = rows.iter().map(|row| {
            let boxes: Vec<_> = row.chunks(width).map(|c| c.join(between_cells)).collect();
            format!("{before}{}{after}", boxes.join(between_boxes))
        });
        let rows: Vec<_> = rows.collect();
        if self.one_line {
            return rows.join(between_boxes) + "\n";
        }
        let bands: Vec<_> = rows.chunks(height).map(|b| b.join("\n") + "\n").collect();
        match self.rule {
            None => bands.concat(),
            Some((rule, false)) => bands.join(&format!("{rule}\n")),
            Some((rule, true)) => format!("{rule}\n{}{rule}\n", bands.join(&format!("{rule}\n"))),
        }
    }
}

pub const DIGITS: &str = "1 2 3 4 5 6 7 8 9";

/// Joins grids into a file, with a count, titles or blank lines.
pub fn file(grids: &[String], rng: &mut Rng) -> String {
    let style = rng.below(5);
    let head = |(index, grid): (usize, &String)| match style {
        0 => format!("{}\n{grid}", index + 1),
        1 => format!("{}\n{grid}\n", pick(rng, TITLES)),
        2 if index == 0 => format!("{}\n\n{grid}\n", grids.len()),
        3 => format!("\n \n{grid}"),
        _ => format!("{grid}\n"),
    };
    grids.iter().enumerate().map(head).collect()
}

/// Nine lines of digits and dots, with no blank row.
pub const PLAIN: &str = "\
.2.4..7..\n4...8..2.\n..9..3..6\n2..5...9.\n.6..9.2..\n..1..4..7\n3...7..1.\n.7.9..3..\n..2..5..8\n";

/// The grid of a text whose digits and dots are its cells.
pub fn grid_of(text: &str) -> Grid<81> {
    let cells = text.bytes().filter(|&b| b == b'.' || b.is_ascii_digit());
    let cells: Vec<_> = cells.map(|byte| byte.saturating_sub(b'0')).collect();
    Grid::new(cells.try_into().unwrap()).unwrap()
}

/// `text` with the lines of some indexes, from 0, replaced.
pub fn with_lines(text: &str, indexes: &[usize], new: &str) -> String {
    let lines = text.lines().enumerate();
    let lines = lines.map(|(index, line)| if indexes.contains(&index) { new } else { line });
    lines.flat_map(|line| [line, "\n"]).collect()
}
