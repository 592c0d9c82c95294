//! Problems on graphs and timetables.

use super::sheet::{names, Sheet};
use shared::random::Rng;

/// Colouring the squares of a board with `side + 2` colours, each about as often as the others, so
/// that no two squares of a colour share a queen's line.
pub fn equitable_queens(side: usize) -> Sheet {
    let (colours, squares) = (side + 2, names("q", side * side));
    let (least, most) = (squares.len() / colours, squares.len() / colours + 1);
    let mut sheet = Sheet::default();
    for colour in 0..colours {
        sheet.primary.push(format!("{least}:{most}|k{colour}"));
        let kinds = ["r", "c", "a", "b"].map(|kind| names(&format!("{kind}{colour}-"), 2 * side));
        for (number, square) in squares.iter().enumerate() {
            let (row, column) = (number / side, number % side);
            let places = [row, column, row + column, side + row - column];
            let lines = kinds
                .iter()
                .zip(places)
                .map(|(lines, place)| lines[place].clone());
            sheet.options.push(
                [square.clone(), format!("k{colour}")]
                    .into_iter()
                    .chain(lines)
                    .collect(),
            );
        }
        sheet.secondary.extend(kinds.concat());
    }
    sheet.primary.extend(squares);
    sheet
}

/// The matchings of a graph that is nearly a tree: each new node joins both ends of some edge, or one.
pub fn matchings(rng: &mut Rng, nodes: usize) -> Sheet {
    let (primary, mut edges) = (names("v", nodes), vec![[0, 0]]);
    let mut options: Vec<Vec<String>> = primary.iter().map(|node| vec![node.clone()]).collect();
    for node in 1..nodes {
        let [first, second] = edges[rng.below(edges.len())];
        let ends = if first != second && rng.chance(0.5) {
            2
        } else {
            1
        };
        for other in [first, second].into_iter().take(ends) {
            edges.push([node, other]);
            options.push(vec![primary[node].clone(), primary[other].clone()]);
        }
    }
    Sheet {
        primary,
        options,
        ..Sheet::default()
    }
}

/// Crew scheduling. The flights are in order of time, and a duty is a chain of flights with short
/// waits between them. It costs a fixed part, and more for the time from its first to its last.
pub fn crews(rng: &mut Rng, flights: usize) -> Sheet {
    const DUTIES_PER_FLIGHT: usize = 60;
    let primary = names("f", flights);
    let mut options: Vec<Vec<String>> = primary
        .iter()
        .map(|it| vec![it.clone(), "|9000".into()])
        .collect();
    for _ in 0..DUTIES_PER_FLIGHT * flights {
        let first = rng.below(flights);
        let (mut duty, mut last) = (vec![primary[first].clone()], first);
        for _ in 0..rng.range(1..=7) {
            let next = last + rng.range(1..=12);
            if let Some(flight) = primary.get(next) {
                duty.push(flight.clone());
                last = next;
            }
        }
        duty.push(format!("|{}", 1500 + 40 * (last - first) + rng.below(2000)));
        options.push(duty);
    }
    Sheet {
        primary,
        options,
        ..Sheet::default()
    }
}
