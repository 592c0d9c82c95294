//! The textbook method: Dancing Links with iterative deepening.
//!
//! Try covers of at most 0, 1, 2... rows, always branching on the column with the fewest rows.
//! Unlike in exact cover, choosing a row removes only its columns: the rows that overlap it stay.
//! Columns that share no row need a row each, so a greedy set of them bounds the rows to come.

/// A 1 of the matrix or, among the first nodes, a column's header. The root comes after those.
#[derive(Clone, Copy)]
struct Node {
    left: usize,
    right: usize,
    down: usize,
    row: usize,
    column: usize,
}

struct Search {
    links: Vec<Node>,
    root: usize,
    /// Each column's number of rows. It never changes, since no row is ever removed.
    sizes: Vec<usize>,
    /// The search node at which the bound last ruled each column out.
    ruled_out: Vec<u64>,
    chosen: Vec<usize>,
    /// The number of the current search node.
    visit: u64,
    updates: u64,
}

impl Search {
    fn new(rows: &[Vec<usize>], width: usize) -> Self {
        let header = |column| Node {
            left: (column + width) % (width + 1),
            right: (column + 1) % (width + 1),
            down: column,
            row: 0,
            column,
        };
        let mut links: Vec<Node> = (0..=width).map(header).collect();
        let mut sizes = vec![0; width];
        for (row, columns) in rows.iter().enumerate().rev() {
            let (first, len) = (links.len(), columns.len());
            for (place, &column) in columns.iter().enumerate() {
                let (left, right) = (first + (place + len - 1) % len, first + (place + 1) % len);
                let down = std::mem::replace(&mut links[column].down, first + place);
                links.push(Node {
                    left,
                    right,
                    down,
                    row,
                    column,
                });
                sizes[column] += 1;
            }
        }
        Self {
            links,
            root: width,
            sizes,
            ruled_out: vec![0; width],
            chosen: Vec::new(),
            visit: 0,
            updates: 0,
        }
    }

    /// The other nodes of the circular list that `next` follows from `start`.
    fn ring(
        links: &[Node],
        start: usize,
        next: fn(&Node) -> usize,
    ) -> impl Iterator<Item = usize> + '_ {
        let nodes =
            std::iter::successors(Some(next(&links[start])), move |&it| Some(next(&links[it])));
        nodes.take_while(move |&node| node != start)
    }

    /// Takes the other nodes of `start`'s column, its header among them, out of their rows.
    fn hide_column(&mut self, start: usize) {
        let mut node = self.links[start].down;
        while node != start {
            let Node {
                left, right, down, ..
            } = self.links[node];
            (self.links[left].right, self.links[right].left) = (right, left);
            self.updates += 1;
            node = down;
        }
    }

    /// The nodes lie in different rows, so the order in which they return does not matter.
    fn unhide_column(&mut self, start: usize) {
        let mut node = self.links[start].down;
        while node != start {
            let Node {
                left, right, down, ..
            } = self.links[node];
            (self.links[left].right, self.links[right].left) = (node, node);
            node = down;
        }
    }

    /// The size of a greedy set of open columns, no two of which share a row.
    fn disjoint_columns(&mut self) -> usize {
        let (links, mut count) = (&self.links, 0);
        for column in Self::ring(links, self.root, |it| it.right) {
            if self.ruled_out[column] != self.visit {
                count += 1;
                for one in Self::ring(links, column, |it| it.down) {
                    for other in Self::ring(links, one, |it| it.right) {
                        self.ruled_out[links[other].column] = self.visit;
                    }
                }
            }
        }
        count
    }

    /// Whether `allowed` more rows can complete the cover. If so, `chosen` holds it.
    fn complete(&mut self, allowed: usize) -> bool {
        #[cfg(not(submission))]
        let _node = shared::counters::node();
        self.visit += 1;
        if self.disjoint_columns() > allowed {
            return false;
        }
        let open = Self::ring(&self.links, self.root, |it| it.right);
        let Some(column) = open.min_by_key(|&column| self.sizes[column]) else {
            return true;
        };
        let mut one = self.links[column].down;
        while one != column {
            self.chosen.push(self.links[one].row);
            self.walk_row(one, |it| it.right, Self::hide_column);
            if self.complete(allowed - 1) {
                return true;
            }
            self.walk_row(self.links[one].left, |it| it.left, Self::unhide_column);
            self.chosen.pop();
            one = self.links[one].down;
        }
        false
    }

    /// Applies `action` to each node of a row, from `start` on.
    fn walk_row(&mut self, start: usize, next: fn(&Node) -> usize, action: fn(&mut Self, usize)) {
        let mut node = start;
        loop {
            action(self, node);
            node = next(&self.links[node]);
            if node == start {
                break;
            }
        }
    }
}

fn main() {
    repeated_cover::answer_each(|rows, columns| {
        let mut search = Search::new(&rows, columns);
        if search.sizes.contains(&0) {
            return None;
        }
        let mut size = 0;
        while !search.complete(size) {
            size += 1;
        }
        #[cfg(not(submission))]
        shared::counters::report("updates", search.updates);
        Some(search.chosen)
    });
}
