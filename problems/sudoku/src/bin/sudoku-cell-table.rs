//! The search of `naive`, with a table of candidates for each cell. Testing a digit takes one
//! look instead of three, but placing it updates 20 peers.
//!
//! The table counts the peers that ban each digit. A flag would be wrong: taking one digit
//! back would lift a ban that another peer still holds.

use shared::sudoku::Grid9;

struct Search {
    grid: Grid9,
    peers: [[u8; 20]; 81],
    /// How many peers of each cell hold each digit.
    bans: [[i8; 10]; 81],
}

impl Search {
    fn fill(&mut self, blanks: &[usize]) -> bool {
        #[cfg(not(submission))]
        let _node = shared::counters::node();
        let Some((&cell, rest)) = blanks.split_first() else {
            return true;
        };
        for digit in 1..10 {
            if self.bans[cell][digit] == 0 {
                self.mark(cell, digit, 1);
                if self.fill(rest) {
                    self.grid.set(cell, digit as u8);
                    return true;
                }
                self.mark(cell, digit, -1);
            }
        }
        false
    }

    fn mark(&mut self, cell: usize, digit: usize, change: i8) {
        for peer in self.peers[cell] {
            self.bans[usize::from(peer)][digit] += change;
        }
    }
}

/// The other cells in the row, column and box of `cell`.
fn peers(cell: usize) -> [u8; 20] {
    let [row, column, block] = Grid9::units(cell);
    let mut peers = (0..81).filter(|&other| {
        let units = Grid9::units(other);
        other != cell && (units[0] == row || units[1] == column || units[2] == block)
    });
    [(); 20].map(|()| peers.next().expect("a cell has 20 peers") as u8)
}

fn solve(puzzle: Grid9) -> Option<Grid9> {
    let mut search = Search {
        grid: puzzle,
        peers: std::array::from_fn(peers),
        bans: [[0; 10]; 81],
    };
    for (cell, &digit) in puzzle.cells().iter().enumerate() {
        if digit != 0 {
            search.mark(cell, digit.into(), 1);
        }
    }
    let by_column = (0..81).map(|index| index % 9 * 9 + index / 9);
    let blanks: Vec<usize> = by_column
        .filter(|&cell| puzzle.cells()[cell] == 0)
        .collect();
    search.fill(&blanks).then_some(search.grid)
}

fn main() {
    sudoku::answer_each(solve);
}
