//! Inputs for `knuth-dlx`. The seed shuffles items and options, even where it changes nothing
//! else.

mod coloured;
#[path = "../../exact-cover/tools/matrices.rs"]
mod matrices;
mod packing;
mod sheet;

use packing::{packing, PENTOMINOES, SOMA};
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
fn queens(rng: &mut Rng, n: usize) -> String {
    let queen = |(row, column): (usize, usize)| {
        let lines = [row, column, row + column, n - 1 + row - column];
        let kinds = "rcab".chars().zip(lines);
        kinds.map(|(kind, line)| format!("{kind}{line}")).collect()
    };
    let sheet = Sheet {
        primary: [names("r", n), names("c", n)].concat(),
        secondary: [names("a", 2 * n - 1), names("b", 2 * n - 1)].concat(),
        options: (0..n * n).map(|cell| queen((cell / n, cell % n))).collect(),
    };
    sheet.shuffled(rng)
}

/// Langford pairs: 1, 1, ..., n, n in a row, with k places between the two copies of k.
fn langford(rng: &mut Rng, n: usize) -> String {
    let (numbers, slots) = (names("n", n), names("s", 2 * n));
    let mut sheet = Sheet::default();
    for (number, k) in numbers.iter().zip(1..) {
        for span in slots.windows(k + 2) {
            let option = [number, &span[0], &span[k + 1]];
            sheet.options.push(option.map(String::clone).to_vec());
        }
    }
    sheet.primary = [numbers, slots].concat();
    sheet.shuffled(rng)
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
        ("queens", queens),
        ("langford", langford),
        ("bell", bell),
        // The size is the number of options.
        ("random-5", |rng, n| random(rng, n, n * 3 / 10, 5)),
        ("random-8", |rng, n| random(rng, n, n * 2 / 5, 8)),
        // The size is the board's height, or for `dominoes` its side.
        ("pentominoes", |rng, rows| {
            let rows = rows.min(60) as i32;
            packing(&PENTOMINOES, [60 / rows, rows, 1]).shuffled(rng)
        }),
        ("macmahon", |rng, rows| {
            coloured::macmahon(rows.min(24)).shuffled(rng)
        }),
        ("dominoes", |rng, side| {
            packing(&[("", "##")], [side as i32, side as i32, 1]).shuffled(rng)
        }),
        // One tiling of a 1 × 2n strip: a solution as deep as the size.
        ("strip", |rng, n| {
            packing(&[("", "##")], [2 * n as i32, 1, 1]).shuffled(rng)
        }),
        ("soma", |rng, _| packing(&SOMA, [3, 3, 3]).shuffled(rng)),
        ("words", |rng, count| {
            coloured::word_rectangle(rng, count).shuffled(rng)
        }),
    ]);
}
