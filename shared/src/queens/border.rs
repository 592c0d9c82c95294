//! The queens on the board's edges, up to symmetry.

/// A row that still needs a queen.
pub(super) struct InnerRow {
    pub number: u32,
    /// The columns that the border does not attack. Bit 0 is the board's second column.
    pub safe: u16,
}

/// Where the queens stand along the left, right, top and bottom edges. A queen in a corner
/// serves two edges.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Border {
    n: usize,
    places: [usize; 4],
}

impl Border {
    /// One peaceful border from each set of symmetric ones, with the size of that set.
    pub fn distinct(n: usize) -> impl Iterator<Item = (Self, u64)> {
        let places =
            (0..n.pow(4)).map(move |code| [1, n, n * n, n * n * n].map(|it| code / it % n));
        let borders = places.map(move |places| Self { n, places });
        let peaceful = borders.filter(|border| border.is_peaceful());
        peaceful.filter_map(|border| Some((border, border.copies()?)))
    }

    /// The rows without a border queen, from the top.
    pub fn inner_rows(self) -> Vec<InnerRow> {
        let queens = self.squares();
        let is_safe = |square| queens.iter().all(|&queen| !in_line(queen, square));
        let inner_row = |row| {
            let columns = (1..self.n - 1).filter(|&column| is_safe((row, column)));
            InnerRow {
                number: row as u32,
                safe: columns.map(|column| 1 << (column - 1)).sum(),
            }
        };
        let rows = (0..self.n).filter(|&row| queens.iter().all(|queen| queen.0 != row));
        rows.map(inner_row).collect()
    }

    /// The queens' rows and columns.
    fn squares(self) -> [(usize, usize); 4] {
        let ([left, right, top, bottom], last) = (self.places, self.n - 1);
        [(left, 0), (right, last), (0, top), (last, bottom)]
    }

    fn is_peaceful(self) -> bool {
        let queens = self.squares();
        (0..4).all(|i| (0..i).all(|j| queens[i] == queens[j] || !in_line(queens[i], queens[j])))
    }

    /// How many distinct borders the board's symmetries make of this one, or `None` if another
    /// of them is searched in its place.
    fn copies(self) -> Option<u64> {
        let (mut image, mut unchanged, last) = (self, 0, self.n - 1);
        // Mirroring and transposing in turn go through all eight symmetries.
        for step in 0..8 {
            let [left, right, top, bottom] = image.places;
            image.places = match step % 2 {
                0 => [right, left, last - top, last - bottom],
                _ => [top, bottom, left, right],
            };
            if image.preference() > self.preference() {
                return None;
            }
            unchanged += u64::from(image == self);
        }
        Some(8 / unchanged)
    }

    /// Any order would count correctly. Side queens near the middle, and then low down, make
    /// the search about a quarter smaller.
    fn preference(self) -> impl Ord {
        let [left, right, ..] = self.places;
        let inset = |row: usize| row.min(self.n - 1 - row);
        (inset(left) + inset(right), left + right, self.places)
    }
}

fn in_line(first: (usize, usize), second: (usize, usize)) -> bool {
    let (rows, columns) = (first.0.abs_diff(second.0), first.1.abs_diff(second.1));
    rows == 0 || columns == 0 || rows == columns
}
