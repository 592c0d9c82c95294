//! Counting the fillings of each band alone, and joining the three.
//!
//! The names are those for bands of rows. For stacks, exchange rows and columns.

use super::boxes::{boxes_in_line, Filling, Line};
use crate::bits::BitSet;
use std::mem::size_of;

const WORD: usize = u64::BITS as usize;

/// One of the two ways to cut the grid into three.
pub struct Cut<'a> {
    bands: &'a [Line; 3],
    stacks: [&'a Line; 3],
    /// By band, by stack and by the box's split into rows: the splits into columns that go with it.
    columns: [[Vec<Vec<usize>>; 3]; 3],
    /// The place in its band of each of `stacks`.
    places: [usize; 3],
}

/// A band's fillings, by the splits into columns of its three boxes.
struct Tally {
    /// How many splits the second and the third box have.
    sides: [usize; 2],
    /// No three splits have more than 1,728 fillings.
    counts: Vec<u16>,
    /// For each split of the first two boxes, the last stack's triples with a count, as bits.
    possible: Vec<u64>,
}

impl<'a> Cut<'a> {
    pub fn new(fillings: &[Vec<Filling>; 9], lines: &'a [[Line; 3]; 2], direction: usize) -> Self {
        let (bands, stacks) = (&lines[direction], &lines[1 - direction]);
        // The last stack's triples are tested a word at a time, so it should have the most.
        let mut places = [0, 1, 2];
        places.sort_by_key(|&place| stacks[place].triples.len());
        let columns_of = |band: usize, place: usize| {
            let mut columns = vec![Vec::new(); bands[band].splits[place].len()];
            for filling in &fillings[boxes_in_line(direction, band)[place]] {
                if let Some(rows) = bands[band].number_of(place, filling[direction]) {
                    columns[rows].extend(stacks[place].number_of(band, filling[1 - direction]));
                }
            }
            columns
        };
        Self {
            bands,
            stacks: places.map(|place| &stacks[place]),
            columns: [0, 1, 2].map(|band| places.map(|place| columns_of(band, place))),
            places,
        }
    }

    fn sides(&self, band: usize) -> [usize; 3] {
        self.stacks.map(|stack| stack.splits[band].len())
    }

    fn words(&self) -> usize {
        self.stacks[2].triples.len() / WORD + 1
    }

    /// For each way to split a band's boxes into rows, each box's splits into columns.
    fn choices(&self, band: usize) -> impl Iterator<Item = [&[usize]; 3]> {
        self.bands[band].triples.iter().map(move |rows| {
            [0, 1, 2].map(|stack| &self.columns[band][stack][rows[self.places[stack]]][..])
        })
    }

    /// The memory that counting takes.
    pub fn bytes(&self) -> u64 {
        let of_band = |band| {
            let [first, second, third] = self.sides(band).map(|side| side as u64);
            let (count, mask) = (size_of::<u16>(), self.words() * size_of::<u64>());
            first * second * (third * count as u64 + mask as u64) + third * mask as u64
        };
        (0..3).map(of_band).sum()
    }

    /// The steps that counting takes, apart from those that add to the count.
    pub fn steps(&self) -> u64 {
        let product =
            |lists: [&[usize]; 3]| lists.iter().map(|it| it.len() as u64).product::<u64>();
        let fillings: u64 = (0..3)
            .flat_map(|band| self.choices(band))
            .map(product)
            .sum();
        let [first, second, _] = self.stacks.map(|stack| stack.triples.len() as u64);
        fillings + first * second * self.words() as u64 + self.bytes() / size_of::<u16>() as u64
    }

    fn tally(&self, band: usize) -> Tally {
        let ([first_side, second_side, third_side], words) = (self.sides(band), self.words());
        let mut counts = vec![0; first_side * second_side * third_side];
        for [firsts, seconds, thirds] in self.choices(band) {
            for first in firsts {
                for second in seconds {
                    let row = &mut counts[(first * second_side + second) * third_side..];
                    thirds.iter().for_each(|&third| row[third] += 1);
                }
            }
        }
        let mut triples_with = vec![0; third_side * words];
        for (index, triple) in self.stacks[2].triples.iter().enumerate() {
            triples_with[triple[band] * words + index / WORD] |= 1 << (index % WORD);
        }
        let mut possible = vec![0; first_side * second_side * words];
        for (row, possible) in counts.chunks(third_side).zip(possible.chunks_mut(words)) {
            for (third, _) in row.iter().enumerate().filter(|&(_, &count)| count > 0) {
                let triples = &triples_with[third * words..][..words];
                possible
                    .iter_mut()
                    .zip(triples)
                    .for_each(|(word, more)| *word |= more);
            }
        }
        Tally {
            sides: [second_side, third_side],
            counts,
            possible,
        }
    }

    /// The number of solutions, or any number from `limit` up. Each stack must have a triple.
    pub fn count_joined(&self, limit: u64, watch: &mut dyn FnMut(u64)) -> u64 {
        let (tallies, words) = ([0, 1, 2].map(|band| self.tally(band)), self.words());
        let mut total = 0u64;
        for first in &self.stacks[0].triples {
            for second in &self.stacks[1].triples {
                let rows =
                    [0, 1, 2].map(|band| first[band] * tallies[band].sides[0] + second[band]);
                let possible =
                    [0, 1, 2].map(|band| &tallies[band].possible[rows[band] * words..][..words]);
                for word in 0..words {
                    for bit in
                        BitSet(possible[0][word] & possible[1][word] & possible[2][word]).iter()
                    {
                        let third = &self.stacks[2].triples[word * WORD + bit];
                        let count = |band: usize| {
                            let Tally { sides, counts, .. } = &tallies[band];
                            u64::from(counts[rows[band] * sides[1] + third[band]])
                        };
                        total = total.saturating_add(count(0) * count(1) * count(2));
                    }
                }
            }
            if total >= limit {
                break;
            }
            watch(total);
        }
        total
    }
}
