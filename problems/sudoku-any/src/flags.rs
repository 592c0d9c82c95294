//! The command line, and the regions that it asks for.

use shared::command_line::{refuse, CommandLine};
use shared::input::{quote, Reader, Refusal};
use std::collections::BTreeMap;
use sudoku_any::regions::{self, Regions};
use sudoku_any::rows::{read_square, SIDES};

const HELP: &str = "\
Solves Sudoku grids of any side from 4 to 36, a row a line, from standard input.
Cells are numbers parted by spaces or commas, or one symbol each. A blank is one of 0 . - -1 * _

Usage: sudoku-any [OPTIONS] < grids.txt

  --box RxC       Boxes of R rows and C columns; the default is the squarest
  --regions FILE  Jigsaw regions instead of boxes: a grid with one label a cell
  --diagonals     Both long diagonals hold every digit too
  --unique        Print \"Multiple solutions\" where there is more than one
  -h, --help      Print this help

Example: sudoku-any --box 3x2 --diagonals < grids.txt
";

pub struct Flags {
    /// The boxes or jigsaw pieces, if they are given, and the flag that gave them.
    pieces: Option<(Regions, &'static str)>,
    diagonals: bool,
    pub unique: bool,
}

impl Flags {
    /// Exits after `--help`, and with status 2 on a bad argument.
    pub fn from_command_line() -> Self {
        let mut line = CommandLine::new(HELP);
        let (shape, path) = (line.value("--box"), line.value("--regions"));
        let [diagonals, unique] = ["--diagonals", "--unique"].map(|name| line.flag(name));
        line.finish("option");
        let pieces = match (shape, path) {
            (Some(_), Some(_)) => refuse("--box and --regions cannot be combined"),
            (Some(shape), None) => Some((regions::boxes(box_shape(&shape)), "--box")),
            (None, Some(path)) => match read_pieces(&path) {
                Ok(pieces) => Some((pieces, "--regions")),
                Err(cause) => Refusal::new(0, format!("--regions {path:?}: {cause}")).exit(),
            },
            (None, None) => None,
        };
        Self {
            pieces,
            diagonals,
            unique,
        }
    }

    /// All the regions of a grid. Exits with status 2 if the flags are for another side.
    pub fn regions(&self, side: usize) -> Regions {
        let mut others = match &self.pieces {
            None => regions::boxes(regions::squarest_box(side)),
            Some((pieces, _)) if pieces.len() == side => pieces.clone(),
            Some((pieces, flag)) => refuse(format!(
                "{flag} is for a side of {}, but the grid's is {side}",
                pieces.len()
            )),
        };
        if self.diagonals {
            others.extend(regions::diagonals(side));
        }
        regions::lines_and(side, others)
    }
}

fn box_shape(text: &str) -> (usize, usize) {
    let number = |text: &str| text.parse::<u8>().ok().map(usize::from);
    let parts = text.split_once(['x', 'X', '×']);
    match parts.and_then(|(rows, columns)| number(rows).zip(number(columns))) {
        Some((rows, columns)) if SIDES.contains(&(rows * columns)) => (rows, columns),
        _ => refuse(format!(
            "--box needs a shape of 4 to 36 cells, such as 2x3, not {}",
            quote(text)
        )),
    }
}

fn read_pieces(path: &str) -> Result<Regions, Box<dyn std::error::Error>> {
    let mut reader = Reader::new(std::fs::File::open(path)?);
    let rows = read_square(&mut reader)?.ok_or("the file is empty")?;
    if !matches!(read_square(&mut reader), Ok(None)) {
        return Err("there are more rows than columns".into());
    }
    let mut pieces: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (cell, label) in rows.iter().flat_map(|row| &row.words).enumerate() {
        pieces.entry(label).or_default().push(cell);
    }
    let side = rows.len();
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
