//! Collecting samples: a warm-up, then interleaved rounds.

use super::contender::Contender;
use super::record::Cell;
use super::supply::Input;
use super::{effort, ranking, statistics};
use crate::cases::Case;
use crate::judging::{self, CaseResult, Finding, Rules, Verdict};
use crate::process::{Program, Runner, milliseconds};
use crate::sort;
use crate::stress::Poll;
use crate::stress::effort::Effort;
use crate::terminal::progress;
use anyhow::Result;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

/// With fewer rounds, an interval can be tight by luck.
pub const FEWEST_ROUNDS: usize = 10;
pub const MOST_ROUNDS: usize = 1000;
/// An entry that has failed is timed only for the plots.
const ROUNDS_AFTER_FAILURE: usize = 3;
/// Before the first round. Each round adds one.
const STARTUP_SAMPLES: usize = 3;

pub struct Samples {
    pub inputs: Vec<Input>,
    /// By contender, then by input.
    pub cells: Vec<Vec<Cell>>,
    pub rounds: usize,
    pub converged: bool,
    pub startup_ms: f64,
    /// Its folder holds the answers that the entries have settled.
    _runner: Runner,
}

pub struct Bench<'a> {
    pub contenders: &'a [Contender<'a>],
    pub inputs: Vec<Input>,
    /// By contender, then by input.
    pub cells: Vec<Vec<Cell>>,
    /// For each input, who agrees with whom if it has no answer.
    pub polls: Vec<Poll>,
    wants_answers: bool,
    pub rules: Rules,
    pub runner: Runner,
    startups: Vec<f64>,
    pub started: Instant,
    pub budget: Duration,
    /// About how long the next round will take.
    pub round_time: Duration,
}

impl<'a> Bench<'a> {
    /// If it `wants_answers`, the entries' own outputs settle the inputs that have none.
    pub fn new(
        contenders: &'a [Contender],
        mut rules: Rules,
        budget: Duration,
        wants_answers: bool,
    ) -> Result<Self> {
        // Here it does not matter by how much a limit is missed.
        rules.limits.grace = Duration::ZERO;
        Ok(Self {
            contenders,
            inputs: Vec::new(),
            cells: vec![Vec::new(); contenders.len()],
            polls: Vec::new(),
            wants_answers,
            rules,
            runner: Runner::start()?,
            startups: Vec::new(),
            started: Instant::now(),
            budget,
            round_time: Duration::ZERO,
        })
    }

    /// Puts `input` after all that are no larger, and returns its index.
    pub fn add(&mut self, input: Input) -> Result<usize> {
        let mut poll = Poll::new(self.runner.scratch(&format!("side-{}", self.inputs.len())));
        if let Some((_, output)) = &input.opinion {
            let vote = (self.contenders.len(), output.as_path());
            poll.add(&self.rules, &mut self.runner, &input.case, vote)?;
        }
        let index = (self.inputs).partition_point(|other| other.size() <= input.size());
        self.inputs.insert(index, input);
        self.polls.insert(index, poll);
        for cells in &mut self.cells {
            cells.insert(index, Cell::default());
        }
        Ok(index)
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
        sort::ascending(&mut pairs);

        let bar = progress::bar("Warming up", pairs.len());
        for (is_slow, case, who) in bar.wrap_iter(pairs.into_iter()) {
            let is_time_out = |cell: &Cell| cell.verdict == Some(Verdict::TimeLimit);
            let is_late = self.started.elapsed() > self.budget / 2;
            if !(is_late && (is_slow || self.cells[who].iter().any(is_time_out))) {
                self.first_run(who, case, None);
            }
        }
    }

    /// Runs a contender on a case for its verdict and its counters. A run that is stopped at a
    /// `cap` below the time limit gets no verdict, and may be tried again.
    pub fn first_run(&mut self, who: usize, index: usize, cap: Option<Duration>) {
        let (started, counters_file) = (Instant::now(), self.runner.scratch("counters"));
        let _ = fs::remove_file(&counters_file);
        let mut case = self.inputs[index].case.clone();
        let cap = cap.filter(|&cap| cap < self.rules.limits_for(&case).cpu);
        case.terms.time_limit = cap.or(case.terms.time_limit);
        let mut result = match &self.contenders[who].program {
            Ok(program) => {
                let program = program.with_counters(&counters_file);
                judge(&self.rules, &mut self.runner, &program, &case)
            }
            Err(finding) => CaseResult::not_run("", finding.clone()),
        };
        let has_passed = result.verdict().passes();
        if has_passed {
            self.round_time += started.elapsed();
        }
        // Outputs that earn raw scores are meant to differ.
        let is_graded = result.mark().raw_score.is_some();
        if has_passed && self.wants_answers && case.answer.is_none() && !is_graded {
            let output = judging::output_file(&self.runner);
            let vote = (who, output.as_path());
            if let Err(error) = self.polls[index].add(&self.rules, &mut self.runner, &case, vote) {
                result.finding = Finding::judge_error(&format!("{error:#}"));
            }
        }
        let mut cell = Cell::default();
        match cap.filter(|_| result.verdict() == Verdict::TimeLimit) {
            Some(cap) => {
                cell.stopped_after_ms = Some(milliseconds(cap));
                cell.samples_ms.push(milliseconds(result.cpu));
            }
            None => record(&mut cell, result),
        }
        cell.cpu_ms = statistics::typical(&cell.samples_ms);
        cell.effort = match Effort::read(&counters_file) {
            effort if cell.has_finished() => effort,
            effort => effort.of_stopped_run(),
        };
        self.cells[who][index] = cell;
    }

    /// Repeats what has passed, until the ratios are tight or the budget is gone, for at
    /// most `most_rounds`.
    pub fn repeat(mut self, most_rounds: usize) -> Samples {
        (0..STARTUP_SAMPLES).for_each(|_| self.time_startup());
        let spinner = progress::spinner("Timing");
        let (mut rounds, mut converged) = (0, false);
        let has_time = |bench: &Self| bench.started.elapsed() + bench.round_time < bench.budget;
        while !converged && rounds < most_rounds && has_time(&self) {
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
        effort::drop_low_counts(&mut self.cells);
        Samples {
            inputs: self.inputs,
            cells: self.cells,
            rounds,
            converged,
            startup_ms: statistics::typical(&self.startups),
            _runner: self.runner,
        }
    }

    /// Runs the contenders one after another on each case, in an order that keeps changing,
    /// so that a change in the machine's speed falls on all alike.
    fn round(&mut self, round: usize) {
        let mut order: Vec<usize> = (0..self.contenders.len()).collect();
        order.retain(|&who| {
            round < ROUNDS_AFTER_FAILURE || self.cells[who].iter().all(Cell::is_clean)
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
                    record(cell, judge(&self.rules, &mut self.runner, program, case));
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

/// A failure that the contest might excuse is still no run to time, nor an output to go by.
fn judge(rules: &Rules, runner: &mut Runner, program: &Program, case: &Case) -> CaseResult {
    let mut result = rules.judge(runner, program, case);
    result.finding.verdict = result.verdict_for_status();
    result
}

/// A failure in any round replaces the verdict, and the cell is not run again.
fn record(cell: &mut Cell, result: CaseResult) {
    if !result.verdict().passes() {
        cell.samples_ms.clear();
    }
    cell.samples_ms.push(milliseconds(result.cpu));
    cell.memory_kib = cell.memory_kib.max(result.memory_kib);
    cell.grade(&result.finding);
}
