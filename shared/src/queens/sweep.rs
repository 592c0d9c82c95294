//! Filling the inside of the board, breadth first and without branches.

use super::border::InnerRow;

/// The largest board: its inside is 16 columns wide, the size of the search's masks.
pub const MAX_N: usize = 18;

/// A partial placement, as four 16-bit masks over the columns of its next row: those yet to
/// try, and above them those attacked straight down, rightward and leftward.
pub(super) type Partial = u64;
pub(super) const UNTRIED: u64 = 0xffff;
pub(super) const DOWN: u64 = UNTRIED << 16;
pub(super) const RIGHTWARD: u64 = UNTRIED << 32;
pub(super) const LEFTWARD: u64 = UNTRIED << 48;

/// Partial placements advance in groups of this many.
const GROUP: usize = 16;
/// Fills up a group. It has nothing to try, and no room in any row.
const PADDING: Partial = DOWN;

/// The move from one row to the next that needs a queen.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub distance: u32,
    /// The columns of the next row that the border does not attack.
    pub safe: u16,
}

/// Puts a queen in the first untried column of each parent. Packs the parents with more to try
/// at the front, and the results that have room into the children, which must be as many as
/// the parents. Returns how many there are of each.
pub(super) trait Kernel: Fn(&mut [Partial], &mut [Partial], Step) -> (usize, usize) {}

impl<F: Fn(&mut [Partial], &mut [Partial], Step) -> (usize, usize)> Kernel for F {}

pub(super) struct Sweep<K> {
    kernel: K,
    this_row: Vec<Partial>,
    next_row: Vec<Partial>,
    pub nodes: u64,
}

impl<K: Kernel> Sweep<K> {
    pub fn new(kernel: K) -> Self {
        Self {
            kernel,
            this_row: Vec::new(),
            next_row: Vec::new(),
            nodes: 0,
        }
    }

    /// The ways to put a queen in each of `rows`.
    pub fn completions(&mut self, rows: &[InnerRow]) -> u64 {
        let Some(first) = rows.first() else {
            return 1;
        };
        room(&mut self.this_row, 1)[0] = first.safe.into();
        let mut len = usize::from(first.safe != 0);
        for pair in rows.windows(2) {
            let (distance, safe) = (pair[1].number - pair[0].number, pair[1].safe);
            len = self.advance(len, Step { distance, safe });
            std::mem::swap(&mut self.this_row, &mut self.next_row);
        }
        // The last row has just one column left, so each survivor is one placement.
        len as u64
    }

    /// Extends the first `len` partial placements in every way, and returns how many of the
    /// results have room in the next row.
    fn advance(&mut self, mut len: usize, step: Step) -> usize {
        let mut made = 0;
        while len > 0 {
            self.nodes += len as u64;
            let padded = (len + GROUP - 1) / GROUP * GROUP;
            let parents = room(&mut self.this_row, padded);
            parents[len..].fill(PADDING);
            let children = &mut room(&mut self.next_row, made + padded)[made..];
            let (kept, born) = (self.kernel)(parents, children, step);
            (len, made) = (kept, made + born);
        }
        made
    }
}

fn room(buffer: &mut Vec<Partial>, len: usize) -> &mut [Partial] {
    if buffer.len() < len {
        buffer.resize(len, PADDING);
    }
    &mut buffer[..len]
}

/// The [`Kernel`] for any processor.
pub(super) fn portable(
    parents: &mut [Partial],
    children: &mut [Partial],
    step: Step,
) -> (usize, usize) {
    let (mut kept, mut born) = (0, 0);
    for start in (0..parents.len()).step_by(GROUP) {
        let (mut group, mut offspring) = ([PADDING; GROUP], [PADDING; GROUP]);
        group.copy_from_slice(&parents[start..start + GROUP]);
        for (parent, child) in group.iter_mut().zip(&mut offspring) {
            *child = try_next_column(parent, step);
        }
        kept += keep_live(&group, &mut parents[kept..kept + GROUP]);
        born += keep_live(&offspring, &mut children[born..born + GROUP]);
    }
    (kept, born)
}

#[inline]
fn try_next_column(parent: &mut Partial, Step { distance, safe }: Step) -> Partial {
    let queen = *parent & parent.wrapping_neg() & UNTRIED;
    *parent ^= queen;
    let attacks = *parent | (queen << 16) | (queen << 32) | (queen << 48);
    let down = attacks & DOWN;
    let rightward = (attacks << distance) & (RIGHTWARD << distance) & RIGHTWARD;
    let leftward = (attacks >> distance) & (LEFTWARD >> distance) & LEFTWARD;
    let untried = u64::from(safe) & !((down >> 16) | (rightward >> 32) | (leftward >> 48));
    untried | down | rightward | leftward
}

/// Packs those of `group` that have a column to try into `kept`, and returns their number.
#[inline]
fn keep_live(group: &[Partial; GROUP], kept: &mut [Partial]) -> usize {
    let mut len = 0;
    for &partial in group {
        kept[len] = partial;
        len += usize::from(partial & UNTRIED != 0);
    }
    len
}
