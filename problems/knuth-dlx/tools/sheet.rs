//! A problem in Knuth's format, before it is written out.

use shared::random::Rng;

#[derive(Default)]
pub struct Sheet {
    pub primary: Vec<String>,
    pub secondary: Vec<String>,
    pub options: Vec<Vec<String>>,
}

/// `prefix` followed by each number below `count`.
pub fn names(prefix: &str, count: usize) -> Vec<String> {
    (0..count).map(|index| format!("{prefix}{index}")).collect()
}

/// Random costs are below this.
const COSTS: usize = 1000;

impl Sheet {
    pub fn with_costs(mut self, rng: &mut Rng) -> Self {
        for option in &mut self.options {
            option.push(format!("|{}", rng.below(COSTS)));
        }
        self
    }

    /// The text, with items and options in a random order, so that no solver gains from the
    /// order in which they were made.
    pub fn shuffled(mut self, rng: &mut Rng) -> String {
        rng.shuffle(&mut self.primary);
        rng.shuffle(&mut self.secondary);
        rng.shuffle(&mut self.options);
        let mut items = self.primary;
        if !self.secondary.is_empty() {
            items.push("|".into());
            items.append(&mut self.secondary);
        }
        let lines = std::iter::once(items).chain(self.options);
        lines.map(|line| line.join(" ") + "\n").collect()
    }
}
