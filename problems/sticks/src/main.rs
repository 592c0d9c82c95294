//! Sticks of one length were cut into pieces. What is the least length that they can have had?
//!
//! Each length that divides the total is tried, from the shortest. The search fills one stick
//! after another, and five rules prune it. `judge compare sticks --ablate` shows what each is worth.

use shared::rule;

struct Search {
    pieces: Vec<usize>,
    is_used: Vec<bool>,
    length: usize,
}

impl Search {
    /// Whether the unused pieces, `left` long in all, fill the `gap` in this stick and then whole
    /// sticks. This stick's last piece came just before the index `next`.
    fn fill(&mut self, gap: usize, left: usize, next: usize) -> bool {
        let _node = shared::counters::node();
        if left == 0 {
            return true;
        }
        let (gap, next) = if gap == 0 {
            (self.length, 0)
        } else {
            (gap, next)
        };
        // The order of the pieces within a stick does not matter, so one order is enough.
        let start = if rule!("one-order") { next } else { 0 };
        let mut failed = 0;
        for index in start..self.pieces.len() {
            let piece = self.pieces[index];
            // Where a piece has failed, another of its length would fail too.
            if self.is_used[index] || piece > gap || (piece == failed && rule!("same-length")) {
                continue;
            }
            self.is_used[index] = true;
            if self.fill(gap - piece, left - piece, index + 1) {
                return true;
            }
            self.is_used[index] = false;
            failed = piece;
            // The piece has to go into some stick, and all empty sticks are alike.
            if gap == self.length && rule!("empty-stick") {
                break;
            }
            // Any pieces that fill this gap could change places with the one that fits it exactly.
            if gap == piece && rule!("exact-fit") {
                break;
            }
        }
        false
    }
}

fn main() {
    let mut pieces = read_pieces();
    // A long piece fits in few places, so a dead end shows early.
    if rule!("longest-first") {
        pieces.sort_unstable_by(|a, b| b.cmp(a));
    }
    let total: usize = pieces.iter().sum();
    let longest = pieces.iter().copied().max().unwrap_or(1);
    let answer = (longest..=total).find(|&length| {
        let (pieces, is_used) = (pieces.clone(), vec![false; pieces.len()]);
        let mut search = Search {
            pieces,
            is_used,
            length,
        };
        total % length == 0 && search.fill(0, total, 0)
    });
    println!("{}", answer.unwrap_or(total));
}

#[cfg(submission)]
fn read_pieces() -> Vec<usize> {
    proconio::input! { n: usize, pieces: [usize; n] }
    pieces
}

/// Refuses a mistyped input, and says why.
#[cfg(not(submission))]
fn read_pieces() -> Vec<usize> {
    use shared::input::{Source, Within};
    shared::command_line::no_flags("Reads n and n pieces, and prints the least length of a stick.");
    let mut source = Source::stdin();
    proconio::input! { from &mut source, n: with Within("n", 1..=65) }
    let piece = |_| {
        proconio::input! { from &mut source, piece: with Within("a piece", 1..=50) }
        piece
    };
    let pieces = (0..n).map(piece).collect();
    source.finish();
    pieces
}
