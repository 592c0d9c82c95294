//! The time of one 9×9 puzzle through the library, beside its time in a batch.
//!
//! ```text
//! cargo bench -p shared --bench nine [-- FILE...]
//! ```
//!
//! Each file holds puzzles, one a line. Without any, it times random puzzles of 36 and of 24
//! givens. Reading is not timed.

use shared::input::{OrRefuse, Reader, Refusal};
use shared::random::Rng;
use shared::sudoku::generate::{solved, with_clues};
use shared::sudoku::read::{Batch, PuzzleLines};
use shared::sudoku::{nine::Solver, Grid9};
use std::fs::File;
use std::hint::black_box;
use std::time::Instant;

fn main() {
    // Cargo adds `--bench`.
    let is_path = |word: &String| !word.starts_with("--");
    let paths: Vec<String> = std::env::args().skip(1).filter(is_path).collect();
    let kinds = ["the best", "no AVX-512", "portable"];
    let titles = kinds.map(|kind| format!(" Alone, {kind} | In a batch |"));
    println!("| Microseconds a puzzle |{}", titles.concat());
    println!("|---|{}", "--:|".repeat(6));
    for path in &paths {
        print_row(path, &read(path));
    }
    if paths.is_empty() {
        let mut rng = Rng::new(1);
        for givens in [36, 24] {
            let puzzle = |_| with_clues(&solved(&mut rng), givens, &mut rng);
            let puzzles: Vec<Grid9> = (0..4000).map(puzzle).collect();
            print_row(&format!("{givens} givens"), &puzzles);
        }
    }
}

fn read(path: &str) -> Vec<Grid9> {
    let file = File::open(path).map_err(|error| Refusal::new(0, format!("{path}: {error}")));
    let mut lines = PuzzleLines::new(Reader::new(file.or_refuse()));
    let (mut puzzles, mut batch) = (Vec::new(), Batch::default());
    while lines.read_batch(&mut batch, 4096).or_refuse() {
        puzzles.extend(batch.grids());
    }
    puzzles
}

fn print_row(name: &str, puzzles: &[Grid9]) {
    print!("| {name} |");
    for mut solver in [Solver::new(), Solver::without_avx512(), Solver::portable()] {
        let alone = microseconds(puzzles, |puzzles| {
            for puzzle in puzzles {
                black_box(solver.solve(puzzle));
            }
        });
        let batched = microseconds(puzzles, |puzzles| {
            for batch in puzzles.chunks(512) {
                black_box(solver.search_all(batch, 1));
            }
        });
        print!(" {alone:.2} | {batched:.2} |");
    }
    println!();
}

/// The mean time of a puzzle, in the best of three passes.
fn microseconds(puzzles: &[Grid9], mut solve: impl FnMut(&[Grid9])) -> f64 {
    let pass = |_| {
        let start = Instant::now();
        solve(puzzles);
        start.elapsed()
    };
    let best = (0..3).map(pass).min().unwrap_or_default();
    best.as_secs_f64() * 1e6 / puzzles.len() as f64
}
