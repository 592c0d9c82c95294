//! Inputs for `knuth-dlx`. The seed shuffles items and options, even where it changes nothing
//! else.

mod coloured;
#[path = "../../exact-cover/tools/matrices.rs"]
mod matrices;
mod networks;
mod packing;
mod sheet;

use packing::{few_tetrominoes, packing, tetrominoes, PENTOMINOES, SOMA};
use shared::random::Rng;
use shared::tools::generator;
use sheet::{names, Sheet};

/// A few primary items, and secondary ones with and without colours.
fn small(rng: &mut Rng, size: usize) -> String {
    let mut sheet = Sheet {
        primary: names("p", rng.range(1..=1 + size / 10)),
        secondary: names("s", rng.range(0..=1 + size / 20)),
        options: Vec::new(),
    };
    for _ in 0..rng.range(1..=1 + size / 2) {
        let mut option = sheet.primary.clone();
        rng.shuffle(&mut option);
        option.truncate(rng.range(1..=3));
        for item in &sheet.secondary {
            match rng.below(10) {
                0 => option.push(item.clone()),
                colour @ 1..=2 => option.push(format!("{item}:{colour}")),
                _ => {}
            }
        }
        sheet.options.push(option);
    }
    sheet.shuffled(rng)
}

/// `n` queens on a board of that side.
fn queens(n: usize) -> Sheet {
    let queen = |(row, column): (usize, usize)| {
        let lines = [row, column, row + column, n - 1 + row - column];
        let kinds = "rcab".chars().zip(lines);
        kinds.map(|(kind, line)| format!("{kind}{line}")).collect()
    };
    Sheet {
        primary: [names("r", n), names("c", n)].concat(),
        secondary: [names("a", 2 * n - 1), names("b", 2 * n - 1)].concat(),
        options: (0..n * n).map(|cell| queen((cell / n, cell % n))).collect(),
    }
}

/// Two queens in each row and column, and at most two on each diagonal.
fn two_queens(n: usize) -> Sheet {
    let mut sheet = queens(n);
    let lines = sheet.primary.iter().map(|line| format!("2|{line}"));
    let diagonals = sheet.secondary.drain(..).map(|line| format!("0:2|{line}"));
    sheet.primary = lines.chain(diagonals).collect();
    sheet
}

/// Matching up three sets of `n`, up to 100, in triples.
fn assignment(n: usize) -> Sheet {
    let n = n.min(100);
    let sets = ["x", "y", "z"].map(|set| names(set, n));
    let triple = |index: usize| {
        let places = [index / n / n, index / n % n, index % n];
        sets.iter()
            .zip(places)
            .map(|(set, place)| set[place].clone())
            .collect()
    };
    Sheet {
        options: (0..n * n * n).map(triple).collect(),
        primary: sets.concat(),
        ..Sheet::default()
    }
}

/// Langford pairs: 1, 1, ..., n, n in a row, with k places between the two copies of k.
fn langford(n: usize) -> Sheet {
    let (numbers, slots) = (names("n", n), names("s", 2 * n));
    let mut sheet = Sheet::default();
    for (number, k) in numbers.iter().zip(1..) {
        for span in slots.windows(k + 2) {
            let option = [number, &span[0], &span[k + 1]];
            sheet.options.push(option.map(String::clone).to_vec());
        }
    }
    sheet.primary = [numbers, slots].concat();
    sheet
}

/// The partitions of a set of `n` items, up to 20, which the Bell numbers count.
fn bell(rng: &mut Rng, n: usize) -> String {
    let mut sheet = Sheet {
        primary: names("e", n.min(20)),
        ..Sheet::default()
    };
    for subset in 1..1 << sheet.primary.len() {
        let members = shared::bits::BitSet(subset).iter();
        let option = members.map(|member| sheet.primary[member].clone());
        sheet.options.push(option.collect());
    }
    sheet.shuffled(rng)
}

/// `n` options of `length` items each, with a planted solution.
fn random(rng: &mut Rng, n: usize, items: usize, length: usize) -> String {
    let primary = names("i", (items / length).max(1) * length);
    let rows = matrices::random_rows(rng, n, primary.len(), length, true);
    let named = |row: &Vec<usize>| row.iter().map(|&item| primary[item].clone()).collect();
    let sheet = Sheet {
        options: rows.iter().map(named).collect(),
        primary,
        ..Sheet::default()
    };
    sheet.shuffled(rng)
}

fn main() {
    generator::run(&[
        ("small", small),
        ("queens", |rng, n| queens(n).shuffled(rng)),
        ("langford", |rng, n| langford(n).shuffled(rng)),
        ("bell", bell),
        // The size is the number of options.
        ("random-5", |rng, n| random(rng, n, n * 3 / 10, 5)),
        ("random-8", |rng, n| random(rng, n, n * 2 / 5, 8)),
        // The size is the board's height, or for `dominoes` its side.
        ("pentominoes", |rng, rows| {
            let rows = rows.min(60);
            packing(&PENTOMINOES, [60 / rows, rows, 1]).shuffled(rng)
        }),
        ("macmahon", |rng, rows| {
            coloured::macmahon(rows.min(24)).shuffled(rng)
        }),
        ("dominoes", |rng, side| {
            packing(&[("", "##")], [side, side, 1]).shuffled(rng)
        }),
        // One tiling of a 1 × 2n strip: a solution as deep as the size.
        ("strip", |rng, n| {
            packing(&[("", "##")], [2 * n, 1, 1]).shuffled(rng)
        }),
        ("soma", |rng, _| packing(&SOMA, [3, 3, 3]).shuffled(rng)),
        ("words", |rng, count| {
            coloured::word_rectangle(rng, count).shuffled(rng)
        }),
        ("tetrominoes", |rng, side| tetrominoes(side).shuffled(rng)),
        ("y-pentominoes", |rng, rows| {
            packing(&[("", "####/.#")], [10, rows, 1]).shuffled(rng)
        }),
        ("matchings", |rng, nodes| {
            networks::matchings(rng, nodes).shuffled(rng)
        }),
        // With multiplicities.
        ("equitable", |rng, side| {
            networks::equitable_queens(side).shuffled(rng)
        }),
        ("few-tetrominoes", |rng, rows| {
            few_tetrominoes(rows).shuffled(rng)
        }),
        ("two-queens", |rng, n| two_queens(n).shuffled(rng)),
        // With costs.
        ("crews", |rng, flights| {
            networks::crews(rng, flights).shuffled(rng)
        }),
        ("cost-pentominoes", |rng, rows| {
            let rows = rows.min(60);
            packing(&PENTOMINOES, [60 / rows, rows, 1])
                .with_costs(rng)
                .shuffled(rng)
        }),
        ("cost-tetrominoes", |rng, side| {
            tetrominoes(side).with_costs(rng).shuffled(rng)
        }),
        ("cost-queens", |rng, n| {
            queens(n).with_costs(rng).shuffled(rng)
        }),
        ("cost-langford", |rng, n| {
            langford(n).with_costs(rng).shuffled(rng)
        }),
        ("cost-assignment", |rng, n| {
            assignment(n).with_costs(rng).shuffled(rng)
        }),
    ]);
}
