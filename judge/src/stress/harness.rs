//! One round of a stress test, and whose fault it is if that fails.

use super::programs::{Programs, Reference, Standing};
use crate::cases::Case;
use crate::judging::check::validator::{self, Validity};
use crate::judging::{self, Finding, Rules, Verdict, failure};
use crate::plan::Draw;
use crate::process::{Limits, Program, Runner};
use crate::workspace::Role;
use anyhow::{Error, Result, anyhow};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Culprit {
    Solution,
    /// The generator, the reference or the validator.
    Helper(Role),
    /// The checker, the interactor or the judge itself.
    Judge,
}

/// What went wrong on an input.
#[derive(Debug)]
pub struct Fault {
    pub culprit: Culprit,
    pub finding: Finding,
}

impl Fault {
    /// Whether the input was only too large for the reference.
    pub fn is_outgrown(&self) -> bool {
        let verdict = self.finding.verdict;
        self.culprit == Culprit::Helper(Role::Reference)
            && matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
    }
}

impl Culprit {
    fn fault(self, finding: Finding) -> Fault {
        Fault {
            culprit: self,
            finding,
        }
    }
}

/// What the files of a case hold, which the next run would replace.
pub struct Texts {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

impl Texts {
    pub fn of(case: &Case) -> Result<Self> {
        Ok(Self {
            input: fs::read(&case.input)?,
            answer: case.answer.as_ref().map(fs::read).transpose()?,
        })
    }
}

/// The verdict of a round in which nothing went wrong: accepted or unchecked.
pub type Round = Result<Verdict, Fault>;

/// Runs the programs on one input at a time, which it keeps in a scratch file.
pub struct Harness<'a> {
    pub programs: &'a Programs<'a>,
    /// These three start as those of `programs`.
    pub solution: Program,
    pub reference: Option<Reference>,
    pub rules: Rules,
    pub(super) runner: Runner,
    /// Has an answer once the reference has given one.
    pub case: Case,
    /// The length of the shortest input on which the reference has run out of time. It is asked
    /// only about shorter ones.
    pub reach: u64,
}

impl<'a> Harness<'a> {
    pub fn new(programs: &'a Programs<'a>) -> Result<Self> {
        let runner = Runner::start()?;
        Ok(Self {
            programs,
            solution: programs.solution.clone(),
            reference: programs.reference.clone(),
            rules: programs.rules.clone(),
            case: Case::new("stress", runner.scratch("generated"), None),
            runner,
            reach: u64::MAX,
        })
    }

    /// Generates an input and judges it.
    pub fn play(&mut self, draw: Draw, audit: bool) -> Round {
        let round = self.generate(draw).and_then(|fault| match fault {
            Some(fault) => Ok(Err(fault)),
            None => self.judge(audit),
        });
        let own_fault = |error| Culprit::Judge.fault(Finding::judge_error(&format!("{error:#}")));
        round.map_err(own_fault)?
    }

    pub fn generate(&mut self, draw: Draw) -> Result<Option<Fault>> {
        let generator = self.programs.generator()?.call(draw);
        let (limits, nothing) = (self.rules.limits.for_tools(), Path::new("/dev/null"));
        self.case.answer = None;
        let outcome = (self.runner).run(&generator, &limits, nothing, &self.case.input)?;
        let failure = failure::find(&outcome, &limits);
        Ok(failure.map(|finding| Culprit::Helper(Role::Generator).fault(finding)))
    }

    /// As [`Self::generate`], but a fault or an invalid input is an error.
    pub fn generate_valid(&mut self, draw: Draw) -> Result<()> {
        let fault = match self.generate(draw)? {
            None => self.validate()?,
            fault => fault,
        };
        fault.map_or(Ok(()), |fault| Err(self.blame(draw, fault)))
    }

    /// The error for a helper's `fault` on the input of `draw`.
    pub fn blame(&self, draw: Draw, Fault { culprit, finding }: Fault) -> Error {
        let who = match culprit {
            Culprit::Helper(role) => {
                let name = self.programs.name_of(role).unwrap_or_default();
                format!("the {} ({name})", role.name())
            }
            _ => "the judging".to_owned(),
        };
        let command = self.programs.generator().map(|it| it.command(draw));
        anyhow!(
            "{who} is at fault: {} {finding}\nTo make that input again: {}",
            finding.verdict,
            command.unwrap_or_default()
        )
    }

    pub fn set_input(&mut self, input: &[u8]) -> Result<()> {
        self.case.answer = None;
        // Truncating instead would make ext4 write the file to disk when it is closed.
        let _ = fs::remove_file(&self.case.input);
        Ok(fs::write(&self.case.input, input)?)
    }

    /// Makes these the current input and its answer.
    pub fn restore(&mut self, Texts { input, answer }: &Texts) -> Result<()> {
        self.set_input(input)?;
        if let Some(answer) = answer {
            fs::write(
                self.case.answer.insert(self.runner.scratch("reference")),
                answer,
            )?;
        }
        Ok(())
    }

    /// Judges the solution on the current input. The input and the reference's answer are
    /// checked too if anything fails, so that the blame is right, or for an `audit`.
    pub fn judge(&mut self, audit: bool) -> Result<Round> {
        let round = self.answer()?.map_or_else(|| self.solve(), Err);
        if round.is_ok() && !audit {
            return Ok(round);
        }
        let culprit = round.as_ref().err().map(|fault| fault.culprit);
        let mut earlier_fault = self.validate()?;
        if earlier_fault.is_none() && culprit != Some(Culprit::Helper(Role::Reference)) {
            earlier_fault = self.check_reference(culprit == Some(Culprit::Judge))?;
        }
        Ok(earlier_fault.map_or(round, Err))
    }

    /// Gives the current case the reference's answer, if there is one to be had.
    pub fn answer(&mut self) -> Result<Option<Fault>> {
        self.case.answer = None;
        let length = self.case.input.metadata()?.len();
        let Some(reference) = self.reference.as_ref().filter(|_| length < self.reach) else {
            return Ok(None);
        };
        let is_unpruned = reference.standing == Standing::Unpruned;
        let limits = match is_unpruned {
            true => Limits {
                grace: Duration::ZERO,
                ..self.rules.limits
            },
            false => self.rules.limits.for_tools(),
        };
        let answer = self.runner.scratch("reference");
        let files = [self.case.input.as_path(), &answer];
        let (_, failure) =
            (self.rules.files).run(&mut self.runner, &reference.program, &limits, files)?;
        let Some(finding) = failure else {
            self.case.answer = Some(answer);
            return Ok(None);
        };
        let fault = Culprit::Helper(Role::Reference).fault(finding);
        if fault.is_outgrown() {
            self.reach = length;
        }
        Ok((!(is_unpruned && fault.is_outgrown())).then_some(fault))
    }

    /// Judges the solution on the current case, with whatever answer that has.
    pub fn solve(&mut self) -> Round {
        let result = (self.rules).judge(&mut self.runner, &self.solution, &self.case);
        match result.verdict() {
            Verdict::JudgeError => Err(Culprit::Judge.fault(result.finding)),
            verdict if verdict.blames_solution() => Err(Culprit::Solution.fault(result.finding)),
            verdict => Ok(verdict),
        }
    }

    /// An input that the validator rejects is the generator's fault.
    pub fn validate(&mut self) -> Result<Option<Fault>> {
        let Some(validator) = &self.programs.validator else {
            return Ok(None);
        };
        let (limits, input) = (&self.rules.limits, &self.case.input);
        Ok(
            match validator::validate(validator, &mut self.runner, limits, input)? {
                Validity::Valid => None,
                Validity::Invalid(said) => {
                    let finding = Finding::judge_error("the validator rejects its input");
                    Some(Culprit::Helper(Role::Generator).fault(finding.with_detail(said)))
                }
                Validity::Unknown(finding) => Some(Culprit::Helper(Role::Validator).fault(finding)),
            },
        )
    }

    /// Shows the reference's output to the checker, if there is one.
    pub fn check_reference(&mut self, checker_failed: bool) -> Result<Option<Fault>> {
        let (Some(_), Some(answer)) = (&self.rules.checker, &self.case.answer) else {
            return Ok(None);
        };
        // A checker fails when the output beats the answer, so let the two change places.
        let output = checker_failed.then(|| judging::output_file(&self.runner));
        for standard in [answer.clone()].into_iter().chain(output) {
            let case = Case::new("", self.case.input.clone(), Some(standard));
            let finding = self.rules.check(&mut self.runner, &case, answer)?;
            if finding.verdict == Verdict::WrongAnswer {
                return Ok(Some(Culprit::Helper(Role::Reference).fault(finding)));
            }
        }
        Ok(None)
    }

    /// A case that the solution gets right and the reference wrong, which discredits the
    /// reference. Only a few small cases are tried, since it may be a brute force.
    pub fn discrediting_case(&mut self, cases: &[Case]) -> Option<(PathBuf, Finding)> {
        const LARGEST_BYTES: u64 = 256;
        let reference = &self.reference.as_ref()?.program;
        let mut rules = self.rules.clone();
        rules.limits.cpu = Duration::from_millis(200);
        let is_small = |case: &&Case| {
            case.input
                .metadata()
                .is_ok_and(|file| file.len() <= LARGEST_BYTES)
        };
        cases.iter().filter(is_small).take(5).find_map(|case| {
            let mut judge =
                |program: &Program| rules.judge(&mut self.runner, program, case).finding;
            let finding = judge(reference);
            let discredits = finding.verdict == Verdict::WrongAnswer
                && judge(&self.solution).verdict == Verdict::Accepted;
            discredits.then(|| (case.input.clone(), finding))
        })
    }
}
