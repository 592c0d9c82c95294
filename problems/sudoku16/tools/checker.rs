//! Accepts any completion that keeps the givens, written in the input's symbols.
//!
//! The checker does not search. It believes `No solution` if two givens clash or the answer
//! file says the same, and needs that file for nothing else.

use shared::input::{Grids16, Reader, Symbols};
use shared::sudoku::Grid16;
use shared::tools::checker::{self, Fault, Tokens};
use std::fs::File;

fn main() {
    checker::run(|input, output, answer| {
        // The input may be in any layout or encoding, so it is read as the solutions read it.
        let path = std::env::args_os().nth(1).unwrap_or_default();
        let file = File::open(path).map_err(|error| input.fault(error))?;
        let mut grids = Grids16::new(Reader::new(file));
        let has_answer = answer.peek().is_some();
        let mut number = 0;
        while let Some((puzzle, symbols)) = grids.next_puzzle().map_err(|why| input.fault(why))? {
            number += 1;
            let case = Case {
                name: format!("grid {number}"),
                puzzle: puzzle.grid,
                symbols,
            };
            let solvable = has_answer.then(|| case.read(answer)).transpose()?;
            let blame = |file: &Tokens, why| Err(file.fault(format!("{}: {why}", case.name)));
            match (case.read(output)?, solvable) {
                (true, Some(false)) => return blame(answer, "the output has a valid solution"),
                (false, Some(true)) => return blame(output, "No solution, but there is one"),
                (false, None) if case.puzzle.clash().is_none() => {
                    return blame(answer, "an answer file is needed to check No solution");
                }
                _ => {}
            }
        }
        Ok(())
    })
}

struct Case {
    name: String,
    puzzle: Grid16,
    symbols: Symbols,
}

impl Case {
    /// Reads one answer: true for a valid completion, false for `No solution`.
    fn read(&self, file: &mut Tokens) -> Result<bool, Fault> {
        if file.peek() == Some("No") {
            file.read::<String>("No")?;
            if file.read::<String>("the rest of No solution")? != "solution" {
                return Err(file.fault(format!("{}: expected No solution", self.name)));
            }
            return Ok(false);
        }
        let grid = self.read_grid(file)?;
        let changed = |&cell: &usize| ![0, grid.cells()[cell]].contains(&self.puzzle.cells()[cell]);
        if let Some(cell) = (0..256).find(changed) {
            let place = self.place(cell / 16 + 1, cell % 16 + 1);
            return Err(file.fault(format!("{place} changes a given")));
        }
        if let Some(clash) = grid.clash() {
            let (place, (row, column)) = (self.place(clash.second.0, clash.second.1), clash.first);
            return Err(file.fault(format!("{place} repeats row {row}, column {column}")));
        }
        Ok(true)
    }

    fn read_grid(&self, file: &mut Tokens) -> Result<Grid16, Fault> {
        let (alphabet, spaced) = self.alphabet();
        let mut grid = Grid16::EMPTY;
        for row in 0..16 {
            let what = format!("{}, row {}", self.name, row + 1);
            let cells: Vec<String> = if spaced {
                (0..16)
                    .map(|_| file.read(&what))
                    .collect::<Result<_, _>>()?
            } else {
                let line: String = file.read(&what)?;
                line.chars().take(17).map(String::from).collect()
            };
            if cells.len() != 16 {
                return Err(file.fault(format!("{what} does not have 16 symbols")));
            }
            for (column, cell) in cells.iter().enumerate() {
                let Some(index) = alphabet.iter().position(|symbol| symbol == cell) else {
                    let (place, all) = (self.place(row + 1, column + 1), alphabet.join(" "));
                    return Err(file.fault(format!("{place} is none of {all}")));
                };
                grid.set(16 * row + column, index as u8 + 1);
            }
        }
        Ok(grid)
    }

    /// The symbols of the digits 1 to 16, and whether spaces part them.
    fn alphabet(&self) -> (Vec<String>, bool) {
        let mut digits = Grid16::EMPTY;
        (0..16).for_each(|cell| digits.set(cell, cell as u8 + 1));
        let text = self.symbols.format(&digits);
        let row = text.lines().next().unwrap_or_default();
        if row.contains(' ') {
            (row.split(' ').map(String::from).collect(), true)
        } else {
            (row.chars().map(String::from).collect(), false)
        }
    }

    fn place(&self, row: usize, column: usize) -> String {
        format!("{}, row {row}, column {column}", self.name)
    }
}
