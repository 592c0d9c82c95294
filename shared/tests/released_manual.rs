//! The calls that the manual of release 392716e shows. Programs that follow it must keep working,
//! so change these only together with an upgrade step in `CHANGELOG.md`.

use proconio::input;
use shared::command_line::{no_flags, CommandLine};
use shared::cover::{Finder, Instance, Model, ModelError, Partial, Shape, Solver, Team};
use shared::input::{Checked, Index, OrRefuse, Reader, Refusal, Source, Within};
use shared::output::Output;
use shared::sudoku::read::{Grids, Grids16, PuzzleLines};
use std::ops::ControlFlow;

fn pieces(width: usize, height: usize, pieces: &[[usize; 4]]) -> Model {
    let mut model = Model::new(width * height, 0).unwrap();
    for &[left, bottom, right, top] in pieces {
        let cells = (bottom..top).flat_map(|y| y * width + left..y * width + right);
        let option = model.add_option(cells).unwrap();
        model.set_cost(option, 1).unwrap();
    }
    model
}

/// Covered by three rows, or by two columns.
fn map() -> Model {
    let rows = [[0, 0, 2, 1], [0, 1, 2, 2], [0, 2, 2, 3]];
    pieces(2, 3, &[&rows[..], &[[0, 0, 1, 3], [1, 0, 2, 3]]].concat())
}

#[test]
fn modelling() -> Result<(), ModelError> {
    let mut model = Model::new(40 + 5, 0)?;
    for (piece, picture) in (40..).zip(["####", "##/##", "###/.#", "###/#", "##/.##"]) {
        model.set_multiplicity(piece, 2..=2)?;
        for cells in Shape::new(picture).on_board(5, 8) {
            model.add_option(cells.into_iter().chain([piece]))?;
        }
    }
    assert_eq!(
        Solver::automatic(&model).count_exactly().to_string(),
        "3106"
    );
    assert_eq!(Shape::new("###/#").one_side_up(2, 3).len(), 2);
    assert_eq!(Shape::new("##").in_box(1, 2, 2).len(), 4);

    let mut model = Model::new(1, 1)?;
    model.add_coloured_option([(0, None), (1, Some(7))])?;
    let given = model.add_option([0])?;
    model.choose(given)?;
    assert_eq!(Solver::automatic(&model).first(), Some(vec![given]));
    Ok(())
}

#[test]
fn knuths_format() -> Result<(), Refusal> {
    let plain = Instance::read(Reader::new(&b"a b\na\nb\na b\n"[..]))?;
    assert_eq!(Solver::automatic(plain.model()).count(), 2);
    for text in ["2|a\na\n", "a\na |1\n"] {
        assert!(Instance::read(Reader::new(text.as_bytes())).is_err());
    }
    let extended = Instance::read_extended(Reader::new(&b"2|a\na |1\na |5\na |2\n"[..]))?;
    let cheapest = Solver::automatic(extended.model()).cheapest_cover();
    assert_eq!(cheapest, Some((3, vec![0, 2])));
    Ok(())
}

#[test]
fn questions_and_settings() {
    let model = map();
    let mut solver = Solver::automatic(&model);
    solver.use_threads(2);
    solver.limit_memory(1 << 20);
    solver.watch(|progress| assert!(progress.nodes < 1 << 20));
    assert_eq!(solver.count(), 2);
    assert_eq!(solver.count_at_most(1), 1);
    let cost: Option<u128> = solver.cheapest_cover().map(|(cost, _options)| cost);
    assert_eq!(cost, Some(2));
    assert!(solver.estimate_search(1).solutions > 0.0);
    assert_eq!(solver.within(1 << 20, |it| it.count()).ok(), Some(2));
    let mut visited = 0;
    solver.for_each(|_options| {
        visited += 1;
        ControlFlow::Continue(())
    });
    assert_eq!(visited, 2);

    let mut links = Solver::dancing_links(&model, shared::cover::Branching::FewestOptions);
    assert_eq!(links.count_exactly().to_string(), "2");
    assert!(Finder::automatic(&model).first().is_some());
    assert_eq!(Finder::automatic(&model).up_to(2).len(), 2);
    let seen = std::sync::Mutex::new(0);
    Team::new(&model, 2).for_each(|_options| {
        *seen.lock().unwrap() += 1;
        ControlFlow::Continue(())
    });
    assert_eq!(*seen.lock().unwrap(), 2);
}

#[test]
fn your_own_rules() {
    let model = map();
    let mut solver = Solver::with_rules(
        &model,
        |node, least| node.cost_so_far() < least,
        |node| {
            node.open_items()
                .min_by_key(|&item| node.live_options(item).len())
        },
    );
    assert_eq!(solver.cheapest_cover(), Some((2, vec![3, 4])));
    solver.effort().report();

    fn search(node: &mut Partial, fewest: &mut usize) {
        if node.taken().len() >= *fewest {
            return;
        }
        let Some(item) = node.scarcest_item() else {
            *fewest = node.taken().len();
            return;
        };
        let options = node.live_options(item).to_vec();
        for option in options {
            node.take_live(option);
            search(node, fewest);
            node.undo_take();
        }
    }
    let (mut node, mut fewest) = (Partial::new(&model).unwrap(), usize::MAX);
    node.ban_option(3);
    search(&mut node, &mut fewest);
    assert_eq!(fewest, 3);
}

#[test]
fn covering_at_least_once() {
    let mut matrix = shared::repeated_cover::Matrix::new(3).unwrap();
    matrix.add_row([0, 1]).unwrap();
    matrix.add_row([1, 2]).unwrap();
    assert_eq!(matrix.solve().unwrap().rows(), [0, 1]);
    assert!(matrix.cover_by_at_most(1).is_none());
}

#[test]
fn reading() {
    let mut source = Source::new(Reader::new(&b"2 -5 7 2 word"[..]).with_limits(1, 1));
    assert!(source.has_next());
    input! {
        from &mut source,
        n: with Within("n", 1..=100_000),
        values: [Checked<i64>; n],
        position: with Index("a position", n),
        word: String,
    }
    source.finish();
    assert_eq!((values[position], &word[..]), (7, "word"));
    let mut reader = Reader::new(&b"a line\n"[..]);
    assert_eq!(reader.next_line().or_refuse(), Some((1, "a line")));
}

/// These use the process's streams or counters, so they are only compiled.
#[allow(dead_code)]
fn whole_programs() {
    use shared::{cover, sudoku};
    no_flags("What it does.");
    CommandLine::new("Usage").finish("flag");
    let mut out = Output::stdout();
    for puzzle in sudoku::read::puzzles().chain(sudoku::read::plain_puzzles()) {
        writeln!(out, "{}", puzzle.is_some());
    }
    let _: Vec<sudoku::Grid16> = sudoku::read::plain_grids();
    let _: Vec<(Option<sudoku::Grid16>, _)> = sudoku::read::puzzles16().collect();
    let _ = (Grids::stdin(), Grids16::stdin(), PuzzleLines::stdin());
    let _: [Option<(Vec<Vec<usize>>, usize)>; 2] = [
        cover::read::sparse_matrices().next(),
        Some(cover::read::dense_matrix()),
    ];
    let _node = shared::counters::node();
    shared::counters::report("nodes", 14);
    shared::counters::report_depths(&[1, 4, 9]);
    shared::tools::generator::run(&[("one", |rng, _| rng.between(-9..=9).to_string())]);
    Source::stdin().refuse("the graph has a cycle");
}
