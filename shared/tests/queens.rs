//! The queens counter and lister, against each other, brute force and the known counts.

use shared::queens::{count, Placements, MAX_N};

fn is_peaceful(columns: &[usize]) -> bool {
    let attack = |i: usize, j: usize| [0, i - j].contains(&columns[i].abs_diff(columns[j]));
    (0..columns.len()).all(|i| (0..i).all(|j| !attack(i, j)))
}

#[test]
fn placements_are_those_of_brute_force_in_order() {
    for n in 0..=7usize {
        let digits = |code: usize| (0..n as u32).rev().map(|i| code / n.pow(i) % n).collect();
        let boards = (0..n.pow(n as u32)).map(digits);
        let expected: Vec<Vec<usize>> = boards.filter(|it: &Vec<usize>| is_peaceful(it)).collect();
        assert_eq!(Placements::new(n).collect::<Vec<_>>(), expected, "n = {n}");
    }
}

#[test]
fn the_count_is_the_number_of_placements() {
    for n in 0..=11 {
        assert_eq!(
            count(n).placements,
            Placements::new(n).count() as u64,
            "n = {n}"
        );
    }
}

#[test]
fn larger_boards_have_the_published_counts() {
    let counts = [12, 13, 14, 15].map(|n| count(n).placements);
    assert_eq!(counts, [14_200, 73_712, 365_596, 2_279_184]);
}

#[test]
fn the_largest_board_has_placements() {
    let first = Placements::new(MAX_N).next().unwrap();
    assert!(first.len() == MAX_N && is_peaceful(&first));
}

#[test]
#[should_panic(expected = "too large")]
fn a_board_past_the_limit_is_not_miscounted() {
    count(MAX_N + 1);
}
