//! The branch and bound: a cheap search with little patience, inside one that pays for the
//! linear relaxation at every node.

use super::board::{members, Board, Candidate, Cells};
use super::bonus::{ceiling, narrow, SCORED};
use super::branching::{History, Question};
use super::relaxation::{Program, Relaxation};
use crate::sudoku::Grid9;

/// The cheap nodes to spend before the first relaxation, which costs about as much.
const FIRST_PATIENCE: u64 = 150;
/// The cheap nodes to spend after each relaxation: about enough to fill the grid once.
const PATIENCE: u64 = 40;
/// The steps on the relaxation between two looks at its bound.
const STEPS: u64 = 8;
/// The most looks at one node.
const ROUNDS: usize = 12;

#[derive(Default)]
pub(super) struct Search {
    pub best: Option<Board>,
    pub nodes: u64,
    pub steps: u64,
    /// The bonus that would beat `best`.
    goal: u32,
}

impl Search {
    /// Searches to the end.
    pub fn run(puzzle: &Grid9) -> Self {
        let mut search = Self::default();
        let mut board = Board::new(puzzle);
        if !search.dive(&mut board, None, FIRST_PATIENCE) {
            search.explore(board, Relaxation::new(), &mut History::new(), None);
        }
        search
    }

    /// Searches `board` with the cheap bound alone, until the node count reaches `deadline`.
    /// Returns whether it finished. If not, `board` keeps what is left to search.
    fn dive(&mut self, board: &mut Board, guide: Option<&Relaxation>, deadline: u64) -> bool {
        loop {
            self.nodes += 1;
            if !narrow(board, self.goal) {
                return true;
            }
            if board.open == 0 {
                self.goal = ceiling(board) + 1;
                self.best = Some(*board);
                return true;
            }
            if self.nodes >= deadline {
                return false;
            }
            let guess = most_promising(board, guide);
            if !self.dive(&mut board.with(guess), guide, deadline) {
                return false;
            }
            board.remove(guess);
        }
    }

    /// Searches `board` to the end. `from` is the answer that led here and the bound before it.
    /// Each level puts a digit in a cell or a block, so there are fewer than 100.
    fn explore(
        &mut self,
        mut board: Board,
        mut relaxation: Relaxation,
        history: &mut History,
        mut from: Option<(Question, bool, f32)>,
    ) {
        loop {
            let bound = self.relax(&mut board, &mut relaxation);
            if let Some((question, yes, before)) = from.take() {
                history.record(question, yes, self.fall(before, bound));
            }
            let Some(bound) = bound else { return };
            let goal = self.goal;
            if self.dive(&mut board, Some(&relaxation), self.nodes + PATIENCE) {
                return;
            }
            // A higher goal lets the relaxation remove more, which is cheaper than branching.
            if self.goal == goal {
                let question = history.choose(&board, &relaxation, self.best.is_some());
                let mut branch = board;
                question.answer(true, &mut branch);
                self.explore(
                    branch,
                    relaxation.clone(),
                    history,
                    Some((question, true, bound)),
                );
                question.answer(false, &mut board);
                from = Some((question, false, bound));
            }
            if bound < self.goal as f32 {
                return;
            }
        }
    }

    /// What a branch gained, given the bounds before and after it.
    fn fall(&self, before: f32, after: Option<f32>) -> f32 {
        match (self.best.is_some(), after) {
            (true, Some(after)) => (before - after).max(0.0),
            (true, None) => before - self.goal as f32 + 0.5,
            // Until the grid is known to have a completion, only a refutation is progress.
            (false, Some(_)) => 0.05,
            (false, None) => 1.0,
        }
    }

    /// Improves the relaxation while that pays, and narrows `board` by it. Returns the bound,
    /// or `None` if the goal is out of reach.
    fn relax(&mut self, board: &mut Board, relaxation: &mut Relaxation) -> Option<f32> {
        narrow(board, self.goal).then_some(())?;
        let mut program = Program::new(board);
        let mut lowest = f32::INFINITY;
        for round in 0..ROUNDS {
            self.steps += STEPS;
            let bound = relaxation.improve(&program, STEPS)?;
            let (slack, progress) = (bound.value - self.goal as f32, lowest - bound.value);
            if slack < 0.0 {
                return None;
            }
            if bound.prune(board, self.goal) {
                narrow(board, self.goal).then_some(())?;
                program = Program::new(board);
            }
            lowest = lowest.min(bound.value);
            if round >= 2 && 4.0 * progress < slack.min(1.0) {
                break;
            }
        }
        Some(lowest)
    }
}

/// The candidate to try first. Scored cells come before the others, which need only one
/// completion.
fn most_promising(board: &Board, guide: Option<&Relaxation>) -> Candidate {
    let scored = board.open & SCORED;
    match guide {
        Some(guide) => {
            let cells = if scored != 0 {
                scored
            } else {
                tightest(board, board.open)
            };
            highest(board, cells, |candidate| guide.appeal(candidate))
        }
        None => {
            let cell = tightest(board, if scored != 0 { scored } else { board.open });
            highest(board, cell, |candidate| candidate.digit as f32)
        }
    }
}

/// One of the open `cells` with the fewest candidates, where five or more count as equal.
fn tightest(board: &Board, cells: Cells) -> Cells {
    let [_, _, three, four, five] = board.cells_with_at_least();
    let tiers = [three, four, five].map(|more| cells & !more);
    let tier = tiers.into_iter().find(|&tier| tier != 0).unwrap_or(cells);
    tier & tier.wrapping_neg()
}

/// The candidate in `cells` with the highest `merit`.
fn highest(board: &Board, cells: Cells, merit: impl Fn(Candidate) -> f32) -> Candidate {
    let mut best = None;
    for (digit, places) in board.places.iter().enumerate() {
        for cell in members(places & cells) {
            let candidate = Candidate { cell, digit };
            let merit = merit(candidate);
            if best.map_or(true, |(most, _)| merit > most) {
                best = Some((merit, candidate));
            }
        }
    }
    best.expect("an open cell has candidates").1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Rng;
    use crate::sudoku::generate;

    /// Grids that can be enumerated seldom get as far as the relaxation, so it is held to the
    /// cheap search, which the integration tests hold to enumeration.
    #[test]
    fn the_relaxation_agrees_with_the_cheap_search() {
        let mut rng = Rng::new(1);
        let mut compared = 0;
        for round in 0..400 {
            let clues = 12 + round % 16;
            let mut puzzle = generate::with_clues(&generate::solved(&mut rng), clues, &mut rng);
            puzzle.set(rng.below(81), rng.range(0..=9) as u8);
            let (mut cheap, mut strong) = (Search::default(), Search::default());
            if cheap.dive(&mut Board::new(&puzzle), None, 10_000) {
                strong.explore(
                    Board::new(&puzzle),
                    Relaxation::new(),
                    &mut History::new(),
                    None,
                );
                assert_eq!(strong.goal, cheap.goal, "{puzzle:?}");
                compared += usize::from(strong.steps > 0);
            }
        }
        assert!(
            compared >= 150,
            "only {compared} grids reached the relaxation"
        );
    }
}
