//! Dancing Links as in the textbook: one file that imports nothing, to read and to hand in.
//!
//! ```
//! use shared::dlx::Dlx;
//!
//! let mut dlx = Dlx::new(3);
//! dlx.add_row([0, 1]);
//! dlx.add_row([1, 2]);
//! dlx.add_row([0]);
//! assert_eq!(dlx.first(), Some(vec![1, 2]));
//! assert_eq!(dlx.count(), 1);
//! ```

// Exact cover: choose rows of a 0/1 matrix so that each column has exactly one 1.
// Algorithm X picks the column with the fewest rows and tries each in turn. Taking
// a row covers its columns, which hides all other rows with a 1 in them.
//
// Each column is a circular list of its 1s. An unlinked node still points at its
// old neighbours, so it can put itself back when we backtrack.

#[derive(Clone, Copy)]
struct Link {
    prev: usize,
    next: usize,
}

fn unlink(list: &mut [Link], node: usize) {
    let Link { prev, next } = list[node];
    (list[prev].next, list[next].prev) = (next, prev);
}

fn relink(list: &mut [Link], node: usize) {
    let Link { prev, next } = list[node];
    (list[prev].next, list[next].prev) = (node, node);
}

fn append(list: &mut [Link], head: usize, node: usize) {
    (list[node].prev, list[node].next) = (list[head].prev, head);
    relink(list, node);
}

fn walk(list: &[Link], head: usize) -> impl Iterator<Item = usize> + '_ {
    let next = move |&node: &usize| Some(list[node].next).filter(|&it| it != head);
    std::iter::successors(next(&head), next)
}

/// A 0/1 matrix, and the state of a search in it. Rows and columns are numbered from 0.
///
/// A column is *open* until a step covers or removes it. Each 1 takes 32 bytes. A step
/// panics if it is out of order, but a submission leaves those checks out.
#[derive(Clone)]
pub struct Dlx {
    across: Vec<Link>, // The open columns, and then their head.
    down: Vec<Link>,   // Node c heads column c. The 1s follow, row by row.
    column: Vec<usize>,
    row: Vec<usize>,
    row_start: Vec<usize>,
    size: Vec<usize>,
    #[cfg(not(submission))]
    closed: Vec<(usize, bool)>,
    #[cfg(not(submission))]
    nodes: Vec<u64>,
}

impl Dlx {
    /// A matrix with `n` columns and no rows.
    pub fn new(n: usize) -> Self {
        let mut across = Vec::from_iter((0..=n).map(|c| Link { prev: c, next: c }));
        let down = across[..n].to_vec();
        (0..n).for_each(|c| append(&mut across, n, c));
        Self {
            across,
            down,
            column: (0..n).collect(),
            row: vec![usize::MAX; n],
            row_start: vec![n],
            size: vec![0; n],
            #[cfg(not(submission))]
            closed: vec![],
            #[cfg(not(submission))]
            nodes: vec![],
        }
    }

    /// A matrix whose first columns are *primary*, and need exactly one row. The *secondary*
    /// columns after them may have one row or none, like the diagonals of a chessboard.
    pub fn with_secondary(primary: usize, secondary: usize) -> Self {
        let mut dlx = Self::new(primary + secondary);
        // They move to a list of their own, from which no column is chosen.
        let head = dlx.across.len();
        dlx.across.push(Link {
            prev: head,
            next: head,
        });
        for c in primary..primary + secondary {
            unlink(&mut dlx.across, c);
            append(&mut dlx.across, head, c);
        }
        dlx
    }

    /// Adds a row with 1s in these columns, in any order, and returns its number. A column that
    /// is given twice counts once. A row with no primary column is in no cover.
    ///
    /// # Panics
    ///
    /// If a column does not exist, or a step has not been undone.
    pub fn add_row(&mut self, columns: impl IntoIterator<Item = usize>) -> usize {
        #[cfg(not(submission))]
        assert!(self.closed.is_empty(), "add the rows first");
        let row = self.row_start.len() - 1;
        for c in columns {
            if self.row[self.down[c].prev] != row {
                self.size[c] += 1;
                self.down.push(self.down[c]);
                append(&mut self.down, c, self.row.len());
                self.column.push(c);
                self.row.push(row);
            }
        }
        self.row_start.push(self.row.len());
        row
    }

    /// The rows of one cover in ascending order, or `None` if there is no cover.
    ///
    /// Like every question, it covers the columns that are open, leaves the matrix as it found
    /// it, and may take exponential time.
    pub fn first(&mut self) -> Option<Vec<usize>> {
        let mut first = None;
        self.search(Self::choose_column, |rows| {
            first.insert(rows.to_vec()).sort();
            false
        });
        first
    }

    /// The number of covers. It visits each. With no open primary column there is one: no rows.
    pub fn count(&mut self) -> u64 {
        let mut count = 0;
        self.search(Self::choose_column, |_| {
            count += 1;
            true
        });
        count
    }

    /// Calls `visit` with the rows of each cover, in the order in which they were taken.
    pub fn for_each(&mut self, mut visit: impl FnMut(&[usize])) {
        self.search(Self::choose_column, |rows| {
            visit(rows);
            true
        });
    }

    /// Algorithm X. It branches on the column that `choose` picks, and calls `visit` with each
    /// cover for as long as that returns `true`. A deep search takes no stack.
    ///
    /// `choose` must return an [open column](Self::open_columns), or `None` if there is none.
    pub fn search(
        &mut self,
        choose: impl Fn(&Self) -> Option<usize>,
        mut visit: impl FnMut(&[usize]) -> bool,
    ) {
        // The node that each level is trying, and its row.
        let (mut path, mut rows, mut go_on) = (vec![], vec![], true);
        loop {
            #[cfg(not(submission))]
            match self.nodes.get_mut(path.len()) {
                Some(nodes) => *nodes += 1,
                None => self.nodes.push(1),
            }
            if let Some(c) = choose(self) {
                self.cover(c);
                path.push(c);
            } else {
                go_on = visit(&rows);
            }
            // Try the column's next row, or else backtrack.
            loop {
                let Some(node) = path.pop() else { return };
                let (c, next) = (self.column[node], self.down[node].next);
                if node != c {
                    self.uncover_others(self.row[node], c);
                    rows.pop();
                }
                if go_on && next != c {
                    self.cover_others(self.row[next], c);
                    rows.push(self.row[next]);
                    path.push(next);
                    break;
                }
                self.uncover(c);
            }
        }
    }

    /// The nodes that all searches so far have visited at each depth, from the root down.
    /// A submission does not count them.
    pub fn nodes_by_depth(&self) -> &[u64] {
        #[cfg(submission)]
        return &[];
        #[cfg(not(submission))]
        &self.nodes
    }

    /// The first open primary column with the fewest rows, or `None` if all are closed.
    ///
    /// It takes time in proportion to the open columns. So in a matrix of over 4,096 columns,
    /// the first one that leaves no choice will do.
    pub fn choose_column(&self) -> Option<usize> {
        let root = self.size.len();
        let mut best = self.across[root].next;
        // In a huge matrix, any forced move will do.
        let (mut c, enough) = (best, usize::from(root > 4096));
        while c != root && self.size[best] > enough {
            if self.size[c] < self.size[best] {
                best = c;
            }
            c = self.across[c].next;
        }
        (best != root).then_some(best)
    }

    /// Closes column `c` and hides its rows from all other columns, in time proportional to
    /// their 1s. Its own [rows](Self::rows) can still be walked.
    ///
    /// # Panics
    ///
    /// If the column is not open.
    pub fn cover(&mut self, c: usize) {
        #[cfg(not(submission))]
        self.check_closing(c, true);
        unlink(&mut self.across, c);
        let mut node = self.down[c].next;
        while node != c {
            for other in self.span(self.row[node]).filter(|&it| it != node) {
                unlink(&mut self.down, other);
                self.size[self.column[other]] -= 1;
            }
            node = self.down[node].next;
        }
    }

    /// Undoes [`cover`](Self::cover), at the same cost.
    ///
    /// # Panics
    ///
    /// Unless that is the latest step that has not been undone.
    pub fn uncover(&mut self, c: usize) {
        #[cfg(not(submission))]
        self.check_undoing(c, true);
        relink(&mut self.across, c);
        let mut node = self.down[c].prev;
        while node != c {
            for other in self.span(self.row[node]).filter(|&it| it != node) {
                relink(&mut self.down, other);
                self.size[self.column[other]] += 1;
            }
            node = self.down[node].prev;
        }
    }

    /// Takes `row`, one of the rows of the covered column `c`, by covering its other columns.
    ///
    /// # Panics
    ///
    /// If one of those is not open.
    pub fn cover_others(&mut self, row: usize, c: usize) {
        for node in self.span(row) {
            if self.column[node] != c {
                self.cover(self.column[node]);
            }
        }
    }

    /// Undoes [`cover_others`](Self::cover_others), and panics as [`uncover`](Self::uncover) does.
    pub fn uncover_others(&mut self, row: usize, c: usize) {
        for node in self.span(row).rev() {
            if self.column[node] != c {
                self.uncover(self.column[node]);
            }
        }
    }

    /// Closes column `c` but hides no row, in constant time. This is the step of repeated cover,
    /// in which rows may overlap.
    ///
    /// # Panics
    ///
    /// If the column is not open.
    pub fn remove(&mut self, c: usize) {
        #[cfg(not(submission))]
        self.check_closing(c, false);
        unlink(&mut self.across, c);
    }

    /// Undoes [`remove`](Self::remove), and panics as [`uncover`](Self::uncover) does.
    pub fn restore(&mut self, c: usize) {
        #[cfg(not(submission))]
        self.check_undoing(c, false);
        relink(&mut self.across, c);
    }

    /// Whether column `c` is neither covered nor removed.
    pub fn is_open(&self, c: usize) -> bool {
        c < self.size.len() && self.across[self.across[c].prev].next == c
    }

    /// The open primary columns, in ascending order.
    pub fn open_columns(&self) -> impl Iterator<Item = usize> + '_ {
        walk(&self.across, self.size.len())
    }

    /// The number of [rows](Self::rows) of column `c`, in constant time.
    pub fn size(&self, c: usize) -> usize {
        self.size[c]
    }

    /// The rows with a 1 in column `c` that no other column hides, in ascending order.
    pub fn rows(&self, c: usize) -> impl Iterator<Item = usize> + '_ {
        assert!(c < self.size.len(), "no column {c}");
        walk(&self.down, c).map(|node| self.row[node])
    }

    /// All the columns of `row`, open or not, as they were given.
    pub fn columns(&self, row: usize) -> &[usize] {
        &self.column[self.span(row)]
    }

    fn span(&self, row: usize) -> std::ops::Range<usize> {
        self.row_start[row]..self.row_start[row + 1]
    }

    #[cfg(not(submission))]
    fn check_closing(&mut self, c: usize, hides: bool) {
        assert!(self.is_open(c), "column {c} is not open");
        self.closed.push((c, hides));
    }

    #[cfg(not(submission))]
    fn check_undoing(&mut self, c: usize, hides: bool) {
        assert_eq!(self.closed.pop(), Some((c, hides)), "undo in reverse");
    }
}
