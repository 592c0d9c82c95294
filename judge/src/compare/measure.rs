//! Collecting samples: a warm-up, then interleaved rounds.

use super::record::{self, Cell, Counters};
use super::{ranking, statistics};
use crate::cases::Case;
use crate::judging::{CaseResult, Rules, Verdict};
use crate::plan::{Entry, Plan};
use crate::process::{Program, Runner, milliseconds};
use crate::terminal::progress;
use anyhow::Result;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::time::{Duration, Instant};

/// With fewer rounds, an interval can be tight by luck.
const FEWEST_ROUNDS: usize = 10;
const MOST_ROUNDS: usize = 1000;
/// An entry that has failed is timed only for the plots.
const ROUNDS_AFTER_FAILURE: usize = 3;
const MOST_COUNTERS: usize = 8;

pub struct Samples {
    /// By contender, then by case.
    pub cells: Vec<Vec<Cell>>,
    pub rounds: usize,
    pub converged: bool,
    pub startup_ms: f64,
}

pub fn measure(plan: &Plan, budget: Duration) -> Result<Samples> {
    let (contenders, cases, mut rules) = (&plan.solutions, &plan.cases, plan.rules.clone()?);
    // Here it does not matter by how much a limit is missed.
    rules.limits.grace = Duration::ZERO;
    let mut bench = Bench {
        contenders,
        cases,
        rules,
        runner: Runner::start()?,
        cells: vec![vec![Cell::default(); cases.len()]; contenders.len()],
        startups: Vec::new(),
    };
    let started = Instant::now();
    let mut round_time = bench.warm_up(started + budget / 2);
    bench.time_startup();

    let spinner = progress::spinner("Timing");
    let (mut rounds, mut converged) = (0, false);
    while !converged && rounds < MOST_ROUNDS && started.elapsed() + round_time < budget {
        let round_started = Instant::now();
        bench.round(rounds);
        bench.time_startup();
        round_time = round_started.elapsed();
        rounds += 1;
        converged = rounds >= FEWEST_ROUNDS && ranking::is_settled(&bench.cells);
        spinner.set_message(format!("Timing: {rounds} rounds done"));
    }
    for cell in bench.cells.iter_mut().flatten() {
        cell.cpu_ms = statistics::typical(&cell.samples_ms);
    }
    Ok(Samples {
        cells: bench.cells,
        rounds,
        converged,
        startup_ms: statistics::typical(&bench.startups),
    })
}

struct Bench<'a> {
    contenders: &'a [Entry],
    cases: &'a [Case],
    rules: Rules,
    runner: Runner,
    cells: Vec<Vec<Cell>>,
    startups: Vec<f64>,
}

impl Bench<'_> {
    /// Runs every pair once, for its verdict and its counters, and returns about how long
    /// a round will take. After `deadline` it leaves out what is likely to time out.
    fn warm_up(&mut self, deadline: Instant) -> Duration {
        let everyone = 0..self.contenders.len();
        let pairs =
            (0..self.cases.len()).flat_map(|case| everyone.clone().map(move |who| (who, case)));
        let mut pairs: Vec<(usize, usize)> = pairs.collect();
        pairs.sort_by_key(|&(who, case)| self.contenders[who].is_slow_on(&self.cases[case]));

        let bar = progress::bar("Warming up", pairs.len());
        let counters_file = self.runner.scratch("counters");
        let mut round_time = Duration::ZERO;
        for (who, case) in bar.wrap_iter(pairs.into_iter()) {
            let contender = &self.contenders[who];
            let has_timed_out = self.cells[who]
                .iter()
                .any(|cell| cell.verdict == Some(Verdict::TimeLimit));
            let started = Instant::now();
            if started > deadline && (has_timed_out || contender.is_slow_on(&self.cases[case])) {
                continue;
            }
            let _ = fs::remove_file(&counters_file);
            let result = match &contender.program {
                Ok(program) => {
                    let program = program.with_counters(&counters_file);
                    self.rules
                        .judge(&mut self.runner, &program, &self.cases[case])
                }
                Err(finding) => CaseResult::not_run("", finding.clone()),
            };
            let cell = &mut self.cells[who][case];
            record(cell, result);
            if cell.passed() {
                cell.counters = read_counters(&counters_file);
                round_time += started.elapsed();
            }
        }
        round_time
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
        for (index, case) in self.cases.iter().enumerate() {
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
    cell.memory_kib = cell.memory_kib.max(result.memory_kib);
    cell.message = result.finding.message;
}

/// Sums the lines of `NAME VALUE`, and passes over any others.
fn read_counters(path: &Path) -> Counters {
    let mut counters = Counters::new();
    let Ok(file) = File::open(path) else {
        return counters;
    };
    for line in BufReader::new(file.take(256 << 20))
        .lines()
        .map_while(Result::ok)
    {
        if let Some((name, value)) = line.trim().split_once(' ')
            && let Ok(value) = value.trim().parse()
            && name.len() <= 32
            && (counters.len() < MOST_COUNTERS || counters.contains_key(name))
        {
            record::add_counter(&mut counters, name, value);
        }
    }
    counters
}
