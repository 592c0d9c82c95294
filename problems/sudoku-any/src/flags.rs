//! The command line, and the regions that it asks for.

use shared::command_line::{refuse, CommandLine};
use shared::input::{quote, Reader, Refusal};
use shared::sudoku::read::{self, AnyPuzzle};
use shared::sudoku::regions::{self, Regions};
use std::fs::File;

const HELP: &str = "\
Solves Sudoku grids of any side from 4 to 36, from standard input.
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
            let file = File::open(&path).map_err(|error| Refusal::new(0, error));
            let regions = file.and_then(|file| read::regions(Reader::new(file)));
            regions.unwrap_or_else(refuse)
        });
        Self {
            shape: shape.as_deref().map(box_shape),
            pieces,
            diagonals,
            unique,
        }
    }

    /// Whether they say what the regions are, so that the input cannot.
    pub fn name_regions(&self) -> bool {
        self.shape.is_some() || self.pieces.is_some()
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
                let cause =
                    "the lines that are drawn make no regular boxes; use --box or --regions";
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
