//! The command line, and the regions that it asks for.

use shared::command_line::{refuse, CommandLine};
use shared::input::{quote, Reader, Refusal};
use shared::sudoku::read::AnyPuzzle;
use shared::sudoku::regions::{self, Regions};
use std::collections::BTreeMap;

const HELP: &str = "\
Solves Sudoku grids of any side from 4 to 36, a row a line, from standard input.
Cells are numbers parted by spaces or commas, or one symbol each. A blank is one of 0 . - -1 * _

Usage: sudoku-any [OPTIONS] < grids.txt

  --box RxC       Boxes of R rows and C columns; the default is as drawn, or the squarest
  --regions FILE  Jigsaw regions instead of boxes: a grid with one label a cell
  --diagonals     Both long diagonals hold every digit too
  --unique        Print \"Multiple solutions\" where there is more than one
  -h, --help      Print this help

Example: sudoku-any --box 3x2 --diagonals < grids.txt
";

pub struct Flags {
    shape: Option<(usize, usize)>,
    pieces: Option<Regions>,
    pub diagonals: bool,
    pub unique: bool,
}

impl Flags {
    /// Exits after `--help`, and with status 2 on a bad argument.
    pub fn from_command_line() -> Self {
        let mut line = CommandLine::new(HELP);
        let (shape, path) = (line.value("--box"), line.value("--regions"));
        let [diagonals, unique] = ["--diagonals", "--unique"].map(|name| line.flag(name));
        line.finish("option");
        if shape.is_some() && path.is_some() {
            refuse("--box and --regions cannot be combined");
        }
        let pieces = path.map(|path| {
            let refuse = |cause| Refusal::new(0, format!("--regions {path:?}: {cause}")).exit();
            read_pieces(&path).unwrap_or_else(refuse)
        });
        Self {
            shape: shape.as_deref().map(box_shape),
            pieces,
            diagonals,
            unique,
        }
    }

    /// The rows and columns of a box, unless the puzzle is a jigsaw or its boxes are unclear.
    pub fn boxes(&self, puzzle: &AnyPuzzle) -> Option<(usize, usize)> {
        self.shape
            .or(puzzle.boxes)
            .filter(|_| self.pieces.is_none())
    }

    /// All the regions of a puzzle. Exits with status 2 if the flags do not suit it.
    pub fn regions(&self, puzzle: &AnyPuzzle) -> Regions {
        let (pieces, flag) = match (&self.pieces, self.boxes(puzzle)) {
            (Some(pieces), _) => (pieces.clone(), "--regions"),
            (None, Some(shape)) => (regions::boxes(shape), "--box"),
            (None, None) => {
                let cause = "the boxes that are drawn do not hold each digit once; use --box";
                Refusal::new(puzzle.line, cause).exit()
            }
        };
        let (expected, side) = (pieces.len(), puzzle.side);
        if expected != side {
            refuse(format!(
                "{flag} is for a side of {expected}, but the grid's is {side}"
            ));
        }
        self.with(side, pieces)
    }

    /// The rows, the columns and any diagonals, with `pieces`.
    pub fn with(&self, side: usize, mut pieces: Regions) -> Regions {
        if self.diagonals {
            pieces.extend(regions::diagonals(side));
        }
        regions::lines_and(side, pieces)
    }
}

fn box_shape(text: &str) -> (usize, usize) {
    let number = |text: &str| text.parse::<u8>().ok().map(usize::from);
    let parts = text.split_once(['x', 'X', '×']);
    match parts.and_then(|(rows, columns)| number(rows).zip(number(columns))) {
        Some((rows, columns)) if AnyPuzzle::SIDES.contains(&(rows * columns)) => (rows, columns),
        _ => refuse(format!(
            "--box needs a shape of 4 to 36 cells, such as 2x3, not {}",
            quote(text)
        )),
    }
}

/// A map has no blanks and no digits, only labels, which may be any words.
fn read_pieces(path: &str) -> Result<Regions, Box<dyn std::error::Error>> {
    let mut reader = Reader::new(std::fs::File::open(path)?).with_limits(1, 1);
    let mut labels: Vec<String> = Vec::new();
    while let Some((_, text)) = reader.next_line()? {
        let text = format!(" {text}");
        let text = text.split(" #").next().unwrap_or_default();
        let words = text.split(|c| " \t,;|\"[]{}".contains(c));
        let words = Vec::from_iter(words.filter(|word| word.contains(|c| !"+=-".contains(c))));
        // A few long words are labels that touch, and a lone short one is a size.
        match words.concat() {
            all if all.len() < *AnyPuzzle::SIDES.start() => {}
            all if words.len() < *AnyPuzzle::SIDES.start()
                || words.iter().all(|it| it.len() > 2) =>
            {
                labels.extend(all.chars().map(String::from));
            }
            _ => labels.extend(words.into_iter().map(String::from)),
        }
    }
    let side = AnyPuzzle::SIDES
        .into_iter()
        .find(|side| side * side == labels.len());
    let side = side.ok_or(format!(
        "its {} labels are no square of 4 to 36 rows",
        labels.len()
    ))?;
    let mut pieces: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (cell, label) in labels.iter().enumerate() {
        pieces.entry(label).or_default().push(cell);
    }
    if let Some((label, cells)) = pieces.iter().find(|(_, cells)| cells.len() != side) {
        return Err(format!(
            "region {} has {} cells, not {side}",
            quote(label),
            cells.len()
        )
        .into());
    }
    Ok(pieces.into_values().collect())
}
