//! One round of a stress test, and whose fault it is if that fails.

use super::cast::Cast;
use crate::cases::Case;
use crate::judging::check::validator::{self, Validity};
use crate::judging::{self, Finding, Verdict, failure};
use crate::plan::Draw;
use crate::process::{Program, Runner};
use crate::workspace::Role;
use anyhow::Result;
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

impl Culprit {
    fn fault(self, finding: Finding) -> Fault {
        Fault {
            culprit: self,
            finding,
        }
    }
}

/// The verdict of a round in which nothing went wrong: accepted or unchecked.
pub type Round = Result<Verdict, Fault>;

/// Runs the programs on one input at a time, which it keeps in a scratch file.
pub struct Rig<'a> {
    pub cast: &'a Cast<'a>,
    runner: Runner,
    /// Has an answer if there is a reference.
    pub case: Case,
}

impl<'a> Rig<'a> {
    pub fn new(cast: &'a Cast<'a>) -> Result<Self> {
        let runner = Runner::start()?;
        let answer = cast.reference.as_ref().map(|_| runner.scratch("reference"));
        let case = Case::new("stress", runner.scratch("generated"), answer);
        Ok(Self { cast, runner, case })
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
        let generator = self.cast.generator.call(draw);
        let failure =
            self.run_tool(&generator, Path::new("/dev/null"), &self.case.input.clone())?;
        Ok(failure.map(|finding| Culprit::Helper(Role::Generator).fault(finding)))
    }

    pub fn set_input(&self, input: &[u8]) -> Result<()> {
        // Truncating instead would make ext4 write the file to disk when it is closed.
        let _ = fs::remove_file(&self.case.input);
        Ok(fs::write(&self.case.input, input)?)
    }

    /// Judges the solution on the current input. The input and the reference's answer are
    /// checked too if anything fails, so that the blame is right, or for an `audit`.
    pub fn judge(&mut self, audit: bool) -> Result<Round> {
        let round = self.answer_and_solve()?;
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

    fn answer_and_solve(&mut self) -> Result<Round> {
        let (cast, case) = (self.cast, self.case.clone());
        let (files, limits) = (&cast.rules.files, cast.rules.limits.for_tools());
        if let (Some(reference), Some(answer)) = (&cast.reference, &case.answer)
            && let (_, Some(finding)) =
                files.run(&mut self.runner, reference, &limits, [&case.input, answer])?
        {
            return Ok(Err(Culprit::Helper(Role::Reference).fault(finding)));
        }
        let finding = cast
            .rules
            .judge(&mut self.runner, cast.solution, &case)
            .finding;
        Ok(match finding.verdict {
            Verdict::JudgeError => Err(Culprit::Judge.fault(finding)),
            verdict if verdict.blames_solution() => Err(Culprit::Solution.fault(finding)),
            verdict => Ok(verdict),
        })
    }

    /// An input that the validator rejects is the generator's fault.
    pub fn validate(&mut self) -> Result<Option<Fault>> {
        let Some(validator) = &self.cast.validator else {
            return Ok(None);
        };
        let (limits, input) = (&self.cast.rules.limits, &self.case.input);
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
        let (Some(_), Some(answer)) = (&self.cast.rules.checker, &self.case.answer) else {
            return Ok(None);
        };
        // A checker fails when the output beats the answer, so let the two change places.
        let output = checker_failed.then(|| judging::output_file(&self.runner));
        for standard in [answer.clone()].into_iter().chain(output) {
            let case = Case::new("", self.case.input.clone(), Some(standard));
            let finding = self.cast.rules.check(&mut self.runner, &case, answer)?;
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
        let cast = self.cast;
        let reference = cast.reference.as_ref()?;
        let mut rules = cast.rules.clone();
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
                && judge(cast.solution).verdict == Verdict::Accepted;
            discredits.then(|| (case.input.clone(), finding))
        })
    }

    /// Runs a generator under generous limits, and returns its failure.
    fn run_tool(
        &mut self,
        program: &Program,
        input: &Path,
        output: &Path,
    ) -> Result<Option<Finding>> {
        let limits = self.cast.rules.limits.for_tools();
        let outcome = self.runner.run(program, &limits, input, output)?;
        Ok(failure::find(&outcome, &limits))
    }
}
