//! Packing puzzles, against published counts and against sorting every packing into its class.

use shared::cover::{Model, ModelError, Packing, Shape, Solver};
use shared::random::Rng;
use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;

pub const PENTOMINOES: &str = ".##/##/.# ##### ####/# ##/.### ###/## ###/.#/.# #.#/### ###/#/# ##/.##/..# .#/###/.# ####/.# ##/.#/.##";
pub const SOMA: &str = "##/# ###/# ###/.# ##/.## ##/#|.# ##/#|./# ##/#|#";

fn packing(board: &str, pieces: &str) -> Packing {
    let mut puzzle = Packing::new(board).unwrap();
    for (picture, name) in pieces.split(' ').zip('a'..) {
        puzzle.add_piece(name, picture).unwrap();
    }
    puzzle
}

fn rectangle(rows: usize, columns: usize) -> String {
    vec!["#".repeat(columns); rows].join("/")
}

fn pictures(puzzle: &Packing) -> Vec<String> {
    let mut pictures = Vec::new();
    puzzle.for_each_distinct(|picture| {
        pictures.push(picture.to_owned());
        Continue(())
    });
    pictures
}

#[test]
fn famous_puzzles_have_their_published_counts() {
    let cube = [&*rectangle(3, 3); 3].join("|");
    let scott = [rectangle(3, 8), "###..###/###..###".into(), rectangle(3, 8)].join("/");
    for (board, pieces, all, distinct) in [
        (rectangle(3, 20), PENTOMINOES, 8, 2),
        (rectangle(6, 10), PENTOMINOES, 9356, 2339),
        (scott, PENTOMINOES, 520, 65),
        (cube, SOMA, 11520, 240),
    ] {
        let puzzle = packing(&board, pieces);
        assert_eq!(
            (puzzle.count(), puzzle.count_distinct()),
            (all.into(), distinct.into())
        );
        assert_eq!(
            BTreeSet::from_iter(pictures(&puzzle)).len() as u128,
            distinct
        );
    }
    // Many tilings by dominoes are their own mirror images.
    for (side, distinct) in [(2, 1), (4, 9), (6, 930), (8, 1_629_189)] {
        let mut dominoes = Packing::new(&rectangle(side, side)).unwrap();
        dominoes.add_pieces("ab", "##", 0..=usize::MAX).unwrap();
        assert_eq!(dominoes.count_distinct(), distinct.into());
    }
}

#[test]
fn distinct_packings_are_the_classes_of_all_packings() {
    let (rng, mut self_symmetric) = (&mut Rng::new(1), 0);
    for _ in 0..150 {
        let (rows, columns) = (rng.range(2..=3), rng.range(3..=4));
        let mut puzzle = Packing::new(&rectangle(rows, columns)).unwrap();
        let (mut model, mut placed) = (Model::new(rows * columns + 3, 0).unwrap(), Vec::new());
        for piece in 0..3 {
            let picture = ["#", "##", "##/#", "###", "###/#", "##/##"][rng.below(6)];
            let least = rng.below(3);
            let copies = least..=least + [0, 0, 1, 99][rng.below(4)];
            puzzle.add_pieces("x", picture, copies.clone()).unwrap();
            model
                .set_multiplicity(rows * columns + piece, copies)
                .unwrap();
            for cells in Shape::new(picture).on_board(rows, columns) {
                model
                    .add_option(cells.iter().copied().chain([rows * columns + piece]))
                    .unwrap();
                placed.push((piece, cells));
            }
        }
        let turns = if rows == columns { 8 } else { 4 };
        let turned = |turn: usize, cell: usize| {
            let row = [cell / columns, rows - 1 - cell / columns][turn % 2];
            let column = [cell % columns, columns - 1 - cell % columns][turn / 2 % 2];
            [row * columns + column, column * columns + row][turn / 4]
        };
        let (mut all, mut classes) = (0, BTreeSet::new());
        Solver::automatic(&model).for_each(|options| {
            let image = |turn| {
                let cells = |it: usize| {
                    BTreeSet::from_iter(placed[it].1.iter().map(|&cell| turned(turn, cell)))
                };
                BTreeSet::from_iter(options.iter().map(|&it| (placed[it].0, cells(it))))
            };
            all += 1;
            classes.insert((0..turns).map(image).min());
            Continue(())
        });
        assert_eq!(puzzle.count(), (all as u128).into(), "{puzzle:?}");
        assert_eq!(
            puzzle.count_distinct(),
            (classes.len() as u128).into(),
            "{puzzle:?}"
        );
        assert_eq!(pictures(&puzzle).len(), classes.len(), "{puzzle:?}");
        assert_eq!(puzzle.first().is_some(), all > 0);
        self_symmetric += usize::from(classes.len() * turns > all);
    }
    assert!(self_symmetric > 25, "{self_symmetric}");
}

#[test]
fn a_reflection_counts_only_if_the_pieces_have_their_mirror_images() {
    let mut puzzle = Packing::new("####/####").unwrap();
    puzzle.add_one_sided("ab", "###/#", 0..=2).unwrap();
    assert_eq!(pictures(&puzzle), ["aaab\nabbb\n"]);
    puzzle.add_one_sided("cd", "#/###", 0..=2).unwrap();
    assert_eq!(
        (puzzle.count(), puzzle.count_distinct()),
        (2.into(), 1.into())
    );
}

#[test]
fn a_picture_keeps_the_boards_holes_and_layers() {
    for board in [
        "##/#.|#./..",
        "\r\n##\r\n#.\r\n| \r\n#.\r\n..\r\n",
        "##/\n#.|\n#./\n..",
    ] {
        assert_eq!(
            packing(board, "##/#|#").first().unwrap(),
            "aa\na.\n|\na.\n..\n"
        );
    }
}

#[test]
fn a_limit_that_the_area_implies_costs_nothing() {
    let counts = [0..=usize::MAX, 72..=72, 1..=usize::MAX].map(|copies| {
        let mut dominoes = Packing::new(&rectangle(12, 12)).unwrap();
        dominoes.add_pieces("ab", "##", copies).unwrap();
        dominoes.count_distinct()
    });
    assert!(counts[0] == counts[1] && counts[0] == counts[2]);
}

#[test]
fn an_empty_picture_is_refused() {
    assert_eq!(Packing::new("XX/XX").err(), Some(ModelError::EmptyPicture));
    assert_eq!(
        packing("#", "#").add_piece('b', "o"),
        Err(ModelError::EmptyPicture)
    );
}
