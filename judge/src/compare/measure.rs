//! Collecting samples: a warm-up, then interleaved rounds.

use super::contender::Contender;
use super::record::Cell;
use super::supply::Input;
use super::{effort, ranking, statistics};
use crate::judging::{CaseResult, Rules, Verdict};
use crate::process::{Program, Runner, milliseconds};
use crate::terminal::progress;
use anyhow::Result;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

/// With fewer rounds, an interval can be tight by luck.
const FEWEST_ROUNDS: usize = 10;
const MOST_ROUNDS: usize = 1000;
/// An entry that has failed is timed only for the plots.
const ROUNDS_AFTER_FAILURE: usize = 3;

pub struct Samples {
    pub inputs: Vec<Input>,
    /// By contender, then by input.
    pub cells: Vec<Vec<Cell>>,
    pub rounds: usize,
    pub converged: bool,
    pub startup_ms: f64,
}

pub struct Bench<'a> {
    contenders: &'a [Contender<'a>],
    pub inputs: Vec<Input>,
    /// By contender, then by input.
    pub cells: Vec<Vec<Cell>>,
    rules: Rules,
    runner: Runner,
    startups: Vec<f64>,
    started: Instant,
    budget: Duration,
    /// About how long the next round will take.
    round_time: Duration,
}

impl<'a> Bench<'a> {
    pub fn new(contenders: &'a [Contender], mut rules: Rules, budget: Duration) -> Result<Self> {
        // Here it does not matter by how much a limit is missed.
        rules.limits.grace = Duration::ZERO;
        Ok(Self {
            contenders,
            inputs: Vec::new(),
            cells: vec![Vec::new(); contenders.len()],
            rules,
            runner: Runner::start()?,
            startups: Vec::new(),
            started: Instant::now(),
            budget,
            round_time: Duration::ZERO,
        })
    }

    /// Puts `input` after all that are no larger, and returns its index.
    pub fn add(&mut self, input: Input) -> usize {
        let index = (self.inputs).partition_point(|other| other.size() <= input.size());
        self.inputs.insert(index, input);
        for cells in &mut self.cells {
            cells.insert(index, Cell::default());
        }
        index
    }

    pub fn sizes(&self) -> Vec<u64> {
        self.inputs.iter().filter_map(Input::size).collect()
    }

    pub fn is_out_of_time(&self) -> bool {
        self.started.elapsed() > self.budget
    }

    /// Gives every pair its first run. After half the budget it leaves out likely time-outs.
    pub fn warm_up(&mut self) {
        let everyone = 0..self.contenders.len();
        let pairs = (0..self.inputs.len()).flat_map(|case| {
            let (contenders, input) = (self.contenders, &self.inputs[case]);
            let is_slow = move |who: usize| contenders[who].solution.is_slow_on(&input.case);
            everyone.clone().map(move |who| (is_slow(who), case, who))
        });
        let mut pairs: Vec<(bool, usize, usize)> = pairs.collect();
        pairs.sort();

        let bar = progress::bar("Warming up", pairs.len());
        for (is_slow, case, who) in bar.wrap_iter(pairs.into_iter()) {
            let is_time_out = |cell: &Cell| cell.verdict == Some(Verdict::TimeLimit);
            let is_late = self.started.elapsed() > self.budget / 2;
            if !(is_late && (is_slow || self.cells[who].iter().any(is_time_out))) {
                self.first_run(who, case);
            }
        }
    }

    /// Runs a contender on a case for its verdict and its counters.
    pub fn first_run(&mut self, who: usize, case: usize) {
        let (started, counters_file) = (Instant::now(), self.runner.scratch("counters"));
        let _ = fs::remove_file(&counters_file);
        let result = match &self.contenders[who].program {
            Ok(program) => {
                let program = program.with_counters(&counters_file);
                (self.rules).judge(&mut self.runner, &program, &self.inputs[case].case)
            }
            Err(finding) => CaseResult::not_run("", finding.clone()),
        };
        let cell = &mut self.cells[who][case];
        record(cell, result);
        cell.cpu_ms = statistics::typical(&cell.samples_ms);
        if cell.passed() {
            self.round_time += started.elapsed();
            effort::read(&counters_file, cell);
        }
    }

    /// Repeats what has passed, until the ratios are tight or the budget is gone.
    pub fn repeat(mut self) -> Samples {
        self.time_startup();
        let spinner = progress::spinner("Timing");
        let (mut rounds, mut converged) = (0, false);
        let has_time = |bench: &Self| bench.started.elapsed() + bench.round_time < bench.budget;
        while !converged && rounds < MOST_ROUNDS && has_time(&self) {
            let round_started = Instant::now();
            self.round(rounds);
            self.time_startup();
            self.round_time = round_started.elapsed();
            rounds += 1;
            converged = rounds >= FEWEST_ROUNDS && ranking::is_settled(&self.cells);
            spinner.set_message(format!("Timing: {rounds} rounds done"));
        }
        for cell in self.cells.iter_mut().flatten() {
            cell.cpu_ms = statistics::typical(&cell.samples_ms);
        }
        Samples {
            inputs: self.inputs,
            cells: self.cells,
            rounds,
            converged,
            startup_ms: statistics::typical(&self.startups),
        }
    }

    /// Runs the contenders one after another on each case, in an order that keeps changing,
    /// so that a change in the machine's speed falls on all alike.
    fn round(&mut self, round: usize) {
        let mut order: Vec<usize> = (0..self.contenders.len()).collect();
        order.retain(|&who| {
            round < ROUNDS_AFTER_FAILURE || self.cells[who].iter().all(Cell::passed)
        });
        let count = order.len().max(1);
        if round / count % 2 == 1 {
            order.reverse();
        }
        for (index, Input { case, .. }) in self.inputs.iter().enumerate() {
            for &who in order
                .iter()
                .cycle()
                .skip((round + index) % count)
                .take(order.len())
            {
                let cell = &mut self.cells[who][index];
                if let (true, Ok(program)) = (cell.passed(), &self.contenders[who].program) {
                    if round == 0 {
                        cell.samples_ms.clear();
                    }
                    record(cell, self.rules.judge(&mut self.runner, program, case));
                }
            }
        }
    }

    fn time_startup(&mut self) {
        let (nothing, output) = (Path::new("/dev/null"), self.runner.scratch("startup"));
        let (idler, limits) = (Program::new("true"), &self.rules.limits);
        if let Ok(outcome) = self.runner.run(&idler, limits, nothing, &output) {
            self.startups.push(milliseconds(outcome.cpu));
        }
    }
}

/// A failure in any round replaces the verdict, and the cell is not run again.
fn record(cell: &mut Cell, result: CaseResult) {
    cell.verdict = Some(result.verdict());
    if !cell.passed() {
        cell.samples_ms.clear();
    }
    cell.samples_ms.push(milliseconds(result.cpu));
    let (mark, runs) = (result.mark(), cell.samples_ms.len() as f64);
    let mean_with = |score: f64| {
        cell.score
            .map_or(score, |mean| mean + (score - mean) / runs)
    };
    (cell.points, cell.score) = (Some(mark.points), mark.raw_score.map(mean_with));
    cell.memory_kib = cell.memory_kib.max(result.memory_kib);
    cell.message = result.finding.message;
}
