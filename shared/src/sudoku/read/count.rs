//! Counting a file's puzzles, among which there may be solutions.

use super::cells::{fields, is_full};
use super::line::{announces_solution, Line};
use crate::input::Refusal;

/// The number that may open a file of grids.
#[derive(Default)]
pub struct Count {
    /// Its line and its value.
    pub declared: Option<(usize, usize)>,
    pub found: usize,
    /// The line of the latest title or number, or 0.
    pub title: usize,
    /// The line of a solution that came before any puzzle, and was taken for one.
    pub first_solution: Option<usize>,
    /// Whether a header has named a column of puzzles and one of solutions.
    has_both_columns: bool,
}

impl Count {
    /// Takes note of a table's header, and refuses a line below it that has lost its puzzle.
    pub fn watch_columns(&mut self, line: usize, text: &str, kind: &Line) -> Result<(), Refusal> {
        let names_puzzles = |field: &&str| {
            let field = field.to_ascii_lowercase();
            ["puzzle", "quiz", "question"]
                .iter()
                .any(|name| field.starts_with(name))
        };
        match kind {
            Line::Title if self.found == 0 && text.contains([',', ';', '\t']) => {
                let names = fields(text);
                self.has_both_columns |=
                    names.iter().any(names_puzzles) && names.into_iter().any(announces_solution);
            }
            Line::Whole(cells) if self.has_both_columns && is_full(cells) => {
                let grids = fields(text)
                    .into_iter()
                    .filter(|it| it.len() == cells.len());
                if grids.count() == 1 {
                    return Err(Refusal::new(
                        line,
                        "found a solution, but no puzzle beside it",
                    ));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Counts a grid and returns true, unless it is the solution to an earlier puzzle: a full
    /// grid that is `announced` as one.
    pub fn admit(
        &mut self,
        side: usize,
        line: usize,
        cells: &[u8],
        announced: bool,
    ) -> Result<bool, Refusal> {
        match (announced && is_full(cells), self.first_solution) {
            (true, None) if self.found > 0 => return Ok(false),
            (true, None) => self.first_solution = Some(line),
            (false, Some(first)) => {
                return Err(Refusal::new(
                    first,
                    "a solution comes before its puzzle; leave it out",
                ));
            }
            _ => {}
        }
        self.found += 1;
        self.check(side, false).map(|()| true)
    }

    /// Refuses a count that is passed, and at the end one that is not reached or an input
    /// with no grid. A `9` above a single 9×9 grid is its size.
    pub fn check(&self, side: usize, ended: bool) -> Result<(), Refusal> {
        let found = self.found;
        Err(match self.declared {
            Some((line, count))
                if found > count || ended && found < count && (count, found) != (side, 1) =>
            {
                let more = if ended { "" } else { " or more" };
                let cause = format!("the count is {count}, but the input holds {found}{more}");
                Refusal::new(line, cause).with_hint("if this is a title, put # before it")
            }
            None if found == 0 && self.title == 0 => Refusal::empty(),
            None if found == 0 => Refusal::new(self.title, "found text, but no grid"),
            _ => return Ok(()),
        })
    }
}
