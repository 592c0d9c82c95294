//! The readers and the output buffer.

mod any;
mod damage;
mod grids;
mod grids16;
mod layout;
mod matrix;
mod misreads;
mod process;
mod puzzle_lines;
mod saving;
mod stitching;
mod text;

use shared::input::{Reader, Refusal};
use shared::sudoku::read::{Batch, Grids, PuzzleLines};
use shared::sudoku::Grid9;

/// What a reader gave before it stopped, and the refusal if there was one.
type Outcome<T> = (Vec<T>, Option<String>);

fn collect<T>(mut next: impl FnMut() -> Result<Option<T>, Refusal>) -> Outcome<T> {
    let mut values = Vec::new();
    loop {
        match next() {
            Ok(Some(value)) => values.push(value),
            Ok(None) => return (values, None),
            Err(refusal) => return (values, Some(refusal.to_string())),
        }
    }
}

fn reader(text: &str) -> Reader<'_> {
    Reader::new(text.as_bytes())
}

fn read_grids(reader: Reader) -> Outcome<Grid9> {
    let mut grids = Grids::new(reader);
    collect(|| Ok(grids.next_puzzle()?.map(|puzzle| puzzle.grid)))
}

fn read_puzzle_lines(reader: Reader) -> Outcome<Grid9> {
    let (mut puzzles, mut batch) = (PuzzleLines::new(reader), Batch::default());
    let (batches, refusal) = collect(|| {
        let any = puzzles.read_batch(&mut batch, 3)?;
        Ok(any.then(|| batch.grids().to_vec()))
    });
    (batches.concat(), refusal)
}

/// Asserts that `values` things were read, and then a refusal that starts with `message`.
#[track_caller]
fn assert_refused<T>((read, refusal): Outcome<T>, values: usize, message: &str) {
    let refusal = refusal.unwrap_or_else(|| panic!("accepted instead of {message:?}"));
    assert!(refusal.starts_with(message), "{refusal}");
    assert_eq!(read.len(), values, "{refusal}");
}
