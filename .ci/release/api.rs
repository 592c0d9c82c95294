//! Every public item that `shared` has released, with its signature and its traits. This only
//! has to compile. A release adds its new items here, and no line is ever changed or removed.

#![allow(dead_code)]

use proconio::source::{Readable, RuntimeReadable};
use shared::input::{Reader, Refusal};
use shared::random::Rng;
use shared::sudoku::{Grid, Grid16, Grid9};
use std::error::Error;
use std::fmt::{Arguments, Debug, Display};
use std::hash::Hash;
use std::io::{Empty, Read};
use std::ops::{BitAnd, BitOr, ControlFlow, RangeInclusive, Sub};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

/// The traits that the compiler grants unasked, and that a private field can take away.
trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}

macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        check::<$type>();
    }};
}

fn bits() {
    use shared::bits::{BitSet, Members};

    implements!(BitSet: Auto + Copy + Debug + Default + Eq + Hash + FromIterator<usize>);
    implements!(BitSet: BitOr<Output = BitSet> + BitAnd<Output = BitSet> + Sub<Output = BitSet>);
    implements!(Members: Auto + Clone + Debug + DoubleEndedIterator<Item = usize>);
    let _: fn(u64) -> BitSet = BitSet;
    let _: fn(&mut BitSet, usize) = BitSet::insert;
    let _: fn(&mut BitSet, usize) = BitSet::remove;
    const _: BitSet = BitSet::below(0_usize);
    const _: bool = BitSet::contains(BitSet::EMPTY, 0_usize);
    const _: usize = BitSet::len(BitSet::EMPTY);
    const _: bool = BitSet::is_empty(BitSet::EMPTY);
    const _: Members = BitSet::iter(BitSet::EMPTY);
}

fn counters() {
    let _: fn(&str, u64) = shared::counters::report;
}

fn cover_model<Items, Coloured>()
where
    Items: IntoIterator<Item = usize>,
    Coloured: IntoIterator<Item = (usize, Option<usize>)>,
{
    use shared::cover::{Instance, Model, ModelError};

    implements!(Model: Auto + Clone + Debug);
    let _: fn(usize, usize) -> Result<Model, ModelError> = Model::new;
    let _: fn(&Model) -> usize = Model::option_count;
    let _: fn(&mut Model, Items) -> Result<usize, ModelError> = Model::add_option;
    let _: fn(&mut Model, Coloured) -> Result<usize, ModelError> = Model::add_coloured_option;
    let _: fn(&mut Model, usize) -> Result<(), ModelError> = Model::choose;

    implements!(ModelError: Auto + Copy + Eq + Error);
    let _: fn(usize) -> ModelError = ModelError::UnknownItem;
    let _: fn(usize) -> ModelError = ModelError::RepeatedItem;
    let _: fn(usize) -> ModelError = ModelError::ColouredPrimary;
    let _: fn(usize) -> ModelError = ModelError::UnknownOption;
    let _: ModelError = ModelError::TooLarge;

    implements!(Instance: Auto);
    let _: fn(Reader) -> Result<Instance, Refusal> = Instance::read;
    let _: fn(&Instance) -> &Model = Instance::model;
    let _: fn(&Instance) -> &[usize] = Instance::dropped_lines;
    let _: fn(&Instance, usize) -> &str = Instance::option_line;
}

fn cover_solver<'a, T, Visit, Search>()
where
    Visit: FnMut(&[usize]) -> ControlFlow<()>,
    Search: FnOnce(&mut shared::cover::Solver<'a>) -> T,
{
    use shared::cover::{Branching, Effort, Engine, Model, ModelError, OutOfBudget, Solver};

    implements!(Branching: Auto + Copy + Debug + Eq);
    let _: [Branching; 2] = [Branching::FewestOptions, Branching::FirstItem];

    implements!(Engine: Auto + Copy + Debug + Eq);
    let _: fn(Branching) -> Engine = Engine::Links;
    let _: [Engine; 2] = [Engine::Bitsets, Engine::PortableBitsets];

    implements!(OutOfBudget: Auto + Copy + Eq + Error);
    implements!(Solver: Send + Unpin);
    let _: fn(&'a Model) -> Solver<'a> = Solver::automatic;
    let _: fn(&'a Model, Engine) -> Result<Solver<'a>, ModelError> = Solver::with_engine;
    let _: fn(&'a Model, Branching) -> Solver<'a> = Solver::dancing_links;
    let _: fn(&mut Solver<'a>) -> Option<Vec<usize>> = Solver::first;
    let _: fn(&mut Solver<'a>) -> u128 = Solver::count;
    let _: fn(&mut Solver<'a>, Visit) = Solver::for_each;
    let _: fn(&mut Solver<'a>, u64, Search) -> Result<T, OutOfBudget> = Solver::within::<T>;
    let _: fn(&Solver<'a>) -> Effort = Solver::effort;

    implements!(Effort: Auto + Copy + Debug + Default + Eq);
    let _: fn(Effort) -> (u64, u64) = |effort| (effort.nodes, effort.updates);
    let _: fn(Effort) = Effort::report;
}

fn cover_team<'a, Visit, Watcher>()
where
    Visit: FnMut(&[usize]) -> ControlFlow<()> + Send,
    Watcher: FnMut(shared::cover::Progress) + Send + 'a,
{
    use shared::cover::{Effort, Model, Progress, Team};

    implements!(Team: Send + Unpin);
    let _: fn(&'a Model, usize) -> Team<'a> = Team::new;
    let _: fn(&mut Team<'a>, Watcher) = Team::watch;
    let _: fn(&mut Team<'a>, u128) -> u128 = Team::count_up_to;
    let _: fn(&mut Team<'a>, Visit) = Team::for_each;
    let _: fn(&Team<'a>) -> Effort = Team::effort;

    implements!(Progress: Auto + Copy + Debug + PartialEq);
    let _: fn(Progress) -> (u128, u64, f64) = |now| (now.solutions, now.nodes, now.fraction);
}

fn input_reader<'a, Stream, What, Value, Ordered>()
where
    Stream: Read + 'a,
    What: Display,
    Value: FromStr,
    Ordered: FromStr + PartialOrd + Display,
{
    type Got<T> = Result<T, Refusal>;
    type Rows = Vec<Vec<usize>>;

    let _: fn() -> Reader<'a> = Reader::stdin;
    let _: fn(Stream) -> Reader<'a> = Reader::new;
    let _: fn(Reader<'a>, usize, u64) -> Reader<'a> = Reader::with_limits;
    let _: fn(&Reader<'a>) -> usize = Reader::line;
    let _: for<'r> fn(&'r mut Reader<'a>) -> Got<Option<(usize, &'r str)>> = Reader::next_line;
    let _: fn(&mut Reader<'a>) -> Got<bool> = Reader::at_end;
    let _: for<'r> fn(&'r mut Reader<'a>, What) -> Got<&'r str> = Reader::word;
    let _: fn(&mut Reader<'a>, What) -> Got<Value> = Reader::parse::<Value>;
    let _: fn(&mut Reader<'a>, &str, RangeInclusive<Ordered>) -> Got<Ordered> =
        Reader::within::<Ordered>;
    let _: fn(&mut Reader<'a>) -> Got<()> = Reader::finish;
    let _: fn(&mut Reader<'a>) -> Got<(usize, usize)> = Reader::matrix_size;
    let _: fn(&mut Reader<'a>, usize, usize) -> Got<Rows> = Reader::sparse_rows;
    let _: fn(&mut Reader<'a>, usize, usize) -> Got<Rows> = Reader::dense_rows;
}

fn input_refusal<T, Cause: Display>() {
    use shared::input::{quote, warn, OrRefuse};

    implements!(Refusal: Auto + Clone + Eq + Error);
    let _: fn(usize, Cause) -> Refusal = Refusal::new;
    let _: fn() -> Refusal = Refusal::empty;
    let _: fn(&Refusal) -> usize = Refusal::line;
    let _: fn(&Refusal) -> ! = Refusal::exit;
    let _: fn(&str) -> String = quote;
    let _: fn(usize, Cause) = warn;
    let _: fn(Result<T, Refusal>) -> T = OrRefuse::or_refuse;

    struct Own;
    impl OrRefuse<()> for Own {
        fn or_refuse(self) {}
    }
    let _: &dyn OrRefuse<()> = &Own;
}

fn input_source<'a, T, Cause: Display>() {
    use shared::input::{Checked, DenseRows, Index, Size, Source, SparseRows, Within};

    implements!(Source: proconio::source::Source<Empty>);
    let _: fn() -> Source = Source::stdin;
    let _: fn(Reader<'static>) -> Source = Source::new;
    let _: fn(&mut Source) -> bool = Source::has_next;
    let _: fn(&mut Source) = Source::finish;
    let _: fn(&Source, Cause) -> ! = Source::refuse;

    implements!(Checked<String>: Auto + Readable<Output = String>);
    implements!(Within<f64>: Auto + RuntimeReadable<Output = f64>);
    implements!(Index: Auto + RuntimeReadable<Output = usize>);
    implements!(Size: Auto + Readable<Output = (usize, usize)>);
    implements!(SparseRows: Auto + RuntimeReadable<Output = Vec<Vec<usize>>>);
    implements!(DenseRows: Auto + RuntimeReadable<Output = Vec<Vec<usize>>>);
    let _: fn(&'a str, RangeInclusive<T>) -> Within<'a, T> = Within;
    let _: fn(&'a str, usize) -> Index<'a> = Index;
    let _: fn(usize, usize) -> SparseRows = SparseRows;
    let _: fn(usize, usize) -> DenseRows = DenseRows;
}

fn input_grids<'a, const CELLS: usize>() {
    use shared::input::{Batch, Grids, Grids16, Puzzle, PuzzleLines, Sudoku, Symbols};
    type Next<T> = Result<Option<T>, Refusal>;

    implements!(Puzzle<CELLS>: Auto + Copy + Debug + Eq);
    let _: fn(Puzzle<CELLS>) -> (usize, Grid<CELLS>) = |puzzle| (puzzle.line, puzzle.grid);
    let _: fn(&Puzzle<CELLS>) -> Option<Grid<CELLS>> = Puzzle::consistent;

    implements!(Sudoku: Auto + Readable<Output = Option<Grid9>>);
    implements!(Grids: proconio::source::Source<Empty>);
    let _: fn() -> Grids<'a> = Grids::stdin;
    let _: fn(Reader<'a>) -> Grids<'a> = Grids::new;
    let _: fn(&mut Grids<'a>) -> bool = Grids::has_next;
    let _: fn(&mut Grids<'a>) -> Next<Puzzle<81>> = Grids::next_puzzle;

    let _: fn() -> Grids16<'a> = Grids16::stdin;
    let _: fn(Reader<'a>) -> Grids16<'a> = Grids16::new;
    let _: fn(&mut Grids16<'a>) -> Next<(Puzzle<256>, Symbols)> = Grids16::next_puzzle;

    implements!(Symbols: Auto + Copy + Debug + Eq);
    const _: Symbols = Symbols::LETTERS;
    let _: fn(&Symbols, &Grid16) -> String = Symbols::format;

    let _: fn() -> PuzzleLines<'a> = PuzzleLines::stdin;
    let _: fn(Reader<'a>) -> PuzzleLines<'a> = PuzzleLines::new;
    let _: fn(&mut PuzzleLines<'a>, &mut Batch, usize) -> Result<bool, Refusal> =
        PuzzleLines::read_batch;

    implements!(Batch: Auto + Clone + Debug + Default);
    let _: fn(&Batch) -> &[Grid9] = Batch::grids;
    let _: fn(&Batch) -> &[usize] = Batch::lines;
}

fn output() {
    use shared::output::{flush, Output};

    implements!(Output: Auto + Debug);
    let _: fn() -> Output = Output::stdout;
    let _: fn(&mut Output, &[u8]) = Output::bytes;
    let _: fn(&mut Output, Arguments) = Output::write_fmt;
    let _: fn() = flush;
}

fn queens() {
    use shared::queens::{count, Count, Placements, MAX_N};

    const _: usize = MAX_N;
    implements!(Placements: Auto + Clone + Debug + Iterator<Item = Vec<usize>>);
    let _: fn(usize) -> Placements = Placements::new;
    implements!(Count: Auto + Copy + Debug + Eq);
    let _: fn(Count) -> (u64, u64) = |count| (count.placements, count.nodes);
    let _: fn(usize) -> Count = count;
}

fn random<T>() {
    implements!(Rng: Auto + Clone + Debug);
    let _: fn(u64) -> Rng = Rng::new;
    let _: fn(&mut Rng) -> u64 = Rng::next_u64;
    let _: fn(&mut Rng, usize) -> usize = Rng::below;
    let _: fn(&mut Rng, RangeInclusive<usize>) -> usize = Rng::range;
    let _: fn(&mut Rng, f64) -> bool = Rng::chance;
    let _: fn(&mut Rng, &mut [T]) = Rng::shuffle::<T>;
    let _: fn(&mut Rng, usize) -> Vec<usize> = Rng::permutation;
}

fn repeated_cover<Columns: IntoIterator<Item = usize>>() {
    use shared::repeated_cover::{Cover, Matrix, MatrixError};

    implements!(Matrix: Auto + Clone + Debug);
    let _: fn(usize) -> Result<Matrix, MatrixError> = Matrix::new;
    let _: fn(&mut Matrix, Columns) -> Result<usize, MatrixError> = Matrix::add_row;
    let _: fn(&Matrix) -> Option<Cover> = Matrix::solve;
    let _: fn(&Matrix, u64) -> Option<Cover> = Matrix::solve_within;

    implements!(MatrixError: Auto + Copy + Eq + Error);
    let _: fn(usize) -> MatrixError = MatrixError::UnknownColumn;
    let _: MatrixError = MatrixError::TooLarge;

    implements!(Cover: Auto + Clone + Debug + Eq);
    let _: fn(&Cover) -> &[usize] = Cover::rows;
    let _: fn(&Cover) -> usize = Cover::lower_bound;
    let _: fn(&Cover) -> bool = Cover::is_minimum;
    let _: fn(&Cover) -> u64 = Cover::nodes;
}

fn sudoku<const CELLS: usize>() {
    use shared::sudoku::{generate, reduction::Reduction, Clash, Masks};

    implements!(Grid<CELLS>: Auto + Copy + Debug + Eq + Hash);
    const _: (Grid9, Grid16) = (Grid::<81>::EMPTY, Grid::<256>::EMPTY);
    const _: [usize; 2] = [Grid9::BOX, Grid9::SIDE];
    const _: [usize; 3] = Grid9::units(0_usize);
    let _: fn([u8; CELLS]) -> Option<Grid<CELLS>> = Grid::new;
    let _: fn(&Grid<CELLS>) -> &[u8; CELLS] = Grid::cells;
    let _: fn(&Grid<CELLS>) -> Option<&[u8]> = |grid| grid.rows().next();
    let _: fn(&mut Grid<CELLS>, usize, u8) = Grid::set;
    let _: fn(&Grid<CELLS>) -> Option<Clash> = Grid::clash;
    let _: fn(&Grid<CELLS>, &Grid<CELLS>) -> bool = Grid::solves;

    implements!(Clash: Auto + Copy + Debug + Eq + Display);
    let _: fn((usize, usize), (usize, usize)) -> Clash = |first, second| Clash { first, second };

    implements!(Masks<CELLS>: Auto + Clone + Debug);
    let _: fn(&Grid<CELLS>) -> Option<Masks<CELLS>> = Masks::new;
    let _: fn(&Masks<CELLS>, usize) -> shared::bits::BitSet = Masks::candidates;
    let _: fn(&mut Masks<CELLS>, usize, usize) = Masks::place;
    let _: fn(&mut Masks<CELLS>, usize, usize) = Masks::remove;

    let _: fn(&mut Rng) -> Grid<CELLS> = generate::solved::<CELLS>;
    let _: fn(&Grid<CELLS>, usize, &mut Rng) -> Grid<CELLS> = generate::with_clues::<CELLS>;
    let _: fn(&Grid<CELLS>, &mut Rng) -> Grid<CELLS> = generate::shuffled::<CELLS>;

    implements!(Reduction<CELLS>: Auto + Clone + Debug);
    let _: fn(&Grid<CELLS>) -> Reduction<CELLS> = Reduction::new;
    let _: fn(&Grid<CELLS>) -> Reduction<CELLS> = Reduction::with_givens_merged;
    let _: fn(&Reduction<CELLS>) -> &shared::cover::Model = Reduction::model;
    let _: fn(&Reduction<CELLS>, &[usize]) -> Grid<CELLS> = Reduction::grid;
}

fn sudoku_nine() {
    use shared::sudoku::nine::{Outcome, Solver};

    implements!(Solver: Auto + Clone + Debug + Default);
    let _: [fn() -> Solver; 2] = [Solver::new, Solver::portable];
    let _: fn(&mut Solver, &Grid9) -> Option<Grid9> = Solver::solve;
    let _: fn(&mut Solver, &Grid9, u64) -> u64 = Solver::count;
    let _: for<'s> fn(&'s mut Solver, &[Grid9], u64) -> &'s [Outcome] = Solver::search_all;
    let _: fn(&Solver) -> u64 = Solver::nodes;

    implements!(Outcome: Auto + Clone + Debug);
    let _: fn(&Outcome) -> u64 = Outcome::count;
    let _: fn(&Outcome) -> Option<&Grid9> = Outcome::solution;
}

fn sudoku_sixteen() {
    use shared::sudoku::sixteen::Solver;

    implements!(Solver: Auto + Clone + Debug + Default);
    let _: [fn() -> Solver; 2] = [Solver::new, Solver::portable];
    let _: fn(&mut Solver, &Grid16) -> Option<Grid16> = Solver::solve;
    let _: fn(&mut Solver, &Grid16, usize, u8) -> Option<Grid16> = Solver::solve_avoiding;
    let _: fn(&Solver) -> u64 = Solver::nodes;
}

fn sudoku_target() {
    use shared::sudoku::target::{score, weight, Best, Solver};

    let _: fn(usize) -> u32 = weight;
    let _: fn(&Grid9) -> u32 = score;

    implements!(Best: Auto + Copy + Debug + Eq);
    let _: fn(Best) -> (Grid9, u32) = |best| (best.grid, best.score);

    implements!(Solver: Auto + Clone + Debug + Default);
    let _: fn() -> Solver = Solver::new;
    let _: fn(&mut Solver, &Grid9) -> Option<Best> = Solver::solve;
    let _: [fn(&Solver) -> u64; 2] = [Solver::nodes, Solver::steps];
}

fn tools_checker<Value: FromStr, Message: Display>() {
    use shared::tools::checker::{run, Fault, Tokens};

    implements!(Fault: Auto + Debug);
    implements!(Tokens: Auto + Debug);
    let _: fn(&Tokens) -> Option<&str> = Tokens::peek;
    let _: fn(&mut Tokens, &str) -> Result<Value, Fault> = Tokens::read::<Value>;
    let _: fn(&Tokens, Message) -> Fault = Tokens::fault;

    fn runs(check: impl FnOnce(&mut Tokens, &mut Tokens, &mut Tokens) -> Result<(), Fault>) -> ! {
        run(check)
    }
}

fn tools_generator(family: (&'static str, fn(&mut Rng, usize) -> String)) {
    use shared::tools::generator::{run, Family};

    let _: Family = family;
    let _: fn(&[Family]) = run;
}
