//! The links that dance: circular, doubly linked lists whose removals can be undone.

/// A place in a circular list.
#[derive(Clone, Copy)]
struct Link {
    previous: u32,
    next: u32,
}

/// Circular lists whose nodes are numbered.
pub struct Lists(Vec<Link>);

impl Lists {
    /// Nodes that are each alone in a list.
    pub fn new(nodes: usize) -> Self {
        let alone = |next| Link {
            previous: next,
            next,
        };
        Self((0..nodes as u32).map(alone).collect())
    }

    pub fn next(&self, node: usize) -> usize {
        self.0[node].next as usize
    }

    pub fn previous(&self, node: usize) -> usize {
        self.0[node].previous as usize
    }

    pub fn append(&mut self, head: usize, node: usize) {
        self.0[node].previous = self.0[head].previous;
        self.0[node].next = head as u32;
        self.relink(node);
    }

    /// Takes `node` out of its list. It keeps its own links, for `relink`.
    pub fn unlink(&mut self, node: usize) {
        let Link { previous, next } = self.0[node];
        self.0[previous as usize].next = next;
        self.0[next as usize].previous = previous;
    }

    /// Undoes `unlink`, once every later removal from the list has been undone.
    pub fn relink(&mut self, node: usize) {
        let Link { previous, next } = self.0[node];
        self.0[previous as usize].next = node as u32;
        self.0[next as usize].previous = node as u32;
    }
}
