//! Files in which a contestant's other tools list cases: cargo-compete's `.yml` and CPH's `.prob`.

use super::contents::Package;
use super::document::Node;
use super::yaml;
use crate::cases::case::Case;
use crate::cases::find;
use crate::files::saved_text;
use crate::process::cleanup;
use crate::settings::{Assumed, CaseSettings, Limit, Mode, Protocol};
use crate::sort;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;
use walkdir::WalkDir;
use wildmatch::WildMatch;

/// The cases themselves are in the file, so it may be larger than a file of settings.
const LARGEST_LIST: u64 = 64 << 20;
pub const CPH: &str = "CPH";
pub const CARGO_COMPETE: &str = "cargo-compete";

/// cargo-compete records none, and this is AtCoder's usual one.
const COMPETE_MEMORY_LIMIT: Limit = Limit(1024.0);
/// Those of a duration such as `2s 500ms`, with the seconds in each.
const UNITS: [(&str, f64); 7] = [
    ("ms", 1e-3),
    ("us", 1e-6),
    ("ns", 1e-9),
    ("sec", 1.0),
    ("s", 1.0),
    ("min", 60.0),
    ("m", 60.0),
];

pub(super) fn is_list(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file()
        && ["yml", "yaml", "prob"]
            .iter()
            .any(|known| extension == *known)
}

impl Package {
    /// Adds the cases and the rules of the list in `file`.
    pub fn with_list(mut self, file: &Path) -> Result<Self> {
        let folder = Arc::new(cleanup::scratch_folder()?);
        self.scratch.push(Arc::clone(&folder));
        let names = self.cases.iter().map(|case| case.name.clone()).collect();
        let mut list = List {
            package: self,
            folder,
            names,
        };
        match file
            .extension()
            .is_some_and(|extension| extension == "prob")
        {
            true => list.read_cph(file)?,
            false => list.read_compete(file)?,
        }
        find::sort(&mut list.package.cases);
        list.package.assume_open_limits();
        Ok(list.package)
    }
}

struct List {
    package: Package,
    /// Where the listed cases become files.
    folder: Arc<TempDir>,
    names: HashSet<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CphProblem {
    /// In milliseconds.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    interactive: Option<bool>,
    custom_checker_path: Option<String>,
    tests: Vec<CphTest>,
}

#[derive(Deserialize)]
struct CphTest {
    input: String,
    output: String,
}

impl List {
    /// Returns its name, which is `wanted` unless that is taken.
    fn add(&mut self, wanted: &str, input: PathBuf, answer: Option<PathBuf>) -> String {
        let mut name = wanted.to_owned();
        while !self.names.insert(name.clone()) {
            name = format!("{name}-{}", self.names.len());
        }
        let mut case = Case::new(&name, input, answer);
        case._unpacked =
            Some(Arc::clone(&self.folder)).filter(|it| case.input.starts_with(it.path()));
        self.package.cases.push(case);
        name
    }

    fn write(&self, kind: &str, text: &str) -> Result<PathBuf> {
        let file = self
            .folder
            .path()
            .join(format!("{}.{kind}", self.names.len()));
        fs::write(&file, text).with_context(|| format!("cannot write {file:?}"))?;
        Ok(file)
    }

    fn add_texts(&mut self, name: &str, input: &str, answer: Option<&str>) -> Result<String> {
        let answer = answer.map(|answer| self.write("out", answer)).transpose()?;
        Ok(self.add(name, self.write("in", input)?, answer))
    }

    fn read_cph(&mut self, file: &Path) -> Result<()> {
        let problem: CphProblem = serde_json::from_str(&saved_text::read(file, LARGEST_LIST)?)
            .with_context(|| format!("{} is not a problem of CPH's", file.display()))?;
        self.package.format = Some(CPH);
        let limit = |value: Option<f64>, unit: f64| Limit::try_from(value? / unit).ok();
        self.package.settings.time_limit = limit(problem.time_limit, 1000.0);
        self.package.settings.memory_limit = limit(problem.memory_limit, 1.0);
        if problem.interactive == Some(true) {
            self.package
                .unsupported("the problem is interactive, and CPH keeps no interactor");
        } else if problem
            .custom_checker_path
            .is_some_and(|path| !path.is_empty())
        {
            self.package
                .unsupported("CPH's custom checkers are not supported");
        }
        for (number, test) in (1..).zip(&problem.tests) {
            // The editor leaves the answer empty until the user types one.
            let answer = Some(test.output.as_str()).filter(|answer| !answer.is_empty());
            self.add_texts(&format!("{number}"), &test.input, answer)?;
        }
        Ok(())
    }

    fn read_compete(&mut self, file: &Path) -> Result<()> {
        let text = saved_text::read(file, LARGEST_LIST)?;
        let suite = yaml::parse(&text, &file.display().to_string(), LARGEST_LIST)?;
        self.package
            .know(&suite, "type timelimit match cases extend");
        self.package.settings.assumed = Some(Assumed {
            memory_limit: Some(COMPETE_MEMORY_LIMIT),
            ..Assumed::default()
        });
        self.package.format = Some(CARGO_COMPETE);
        self.package.settings.time_limit = time_limit(&suite)?;
        match suite.text_at("type")? {
            Some("Batch") => self.read_match(&suite, file)?,
            Some("Interactive") => self
                .package
                .unsupported("the problem is interactive, and cargo-compete keeps no interactor"),
            Some("Unsubmittable") => {}
            _ => return Err(suite.error(
                "a test suite of cargo-compete's has the type Batch, Interactive or Unsubmittable",
            )),
        }
        for (number, case) in (1..).zip(suite.items_at("cases")) {
            self.package.know(case, "name in out timelimit match");
            let input = case
                .text_at("in")?
                .ok_or_else(|| case.error("a case needs `in`"))?;
            let name = case.text_at("name")?.filter(|name| !name.is_empty());
            let name = self.add_texts(
                name.unwrap_or(&format!("{number}")),
                input,
                case.text_at("out")?,
            )?;
            self.read_overrides(name, case)?;
        }
        for source in suite.items_at("extend") {
            self.package
                .know(source, "type path in out timelimit match problem");
            if source.text_at("type")? == Some("Text") {
                self.read_texts(source, &file.with_file_name(""))?;
            } else {
                let reason = "cargo-compete's system test cases are not read: name their folder with --cases";
                self.package.remarks.push(reason.to_owned());
                self.package.unscored(reason);
            }
        }
        Ok(())
    }

    fn read_overrides(&mut self, name: String, node: &Node) -> Result<()> {
        if node.get("match").is_some() {
            self.package
                .unsupported("a `match` for single cases is not supported");
        }
        if let time_limit @ Some(_) = time_limit(node)? {
            let own = CaseSettings::limits(time_limit, None);
            self.package.settings.cases.insert(name, own);
        }
        Ok(())
    }

    fn read_match(&mut self, suite: &Node, file: &Path) -> Result<()> {
        let Some(rule) = suite.get("match") else {
            return Ok(());
        };
        if let Some(command) = rule.text_at("Checker/cmd")? {
            let file = std::path::absolute(file)?;
            let package = file
                .ancestors()
                .find(|folder| folder.join("Cargo.toml").is_file());
            let home = package.or(file.parent()).unwrap_or(&file).to_string_lossy();
            let home = shlex::try_quote(&home)?;
            let opening = "#!/usr/bin/env bash\nexport INPUT=$(realpath \"$1\") ACTUAL_OUTPUT=$2 EXPECTED_OUTPUT=$(realpath \"$3\")";
            self.package.settings.checker = Some(self.write(
                "checker",
                &format!("{opening}\ncd {home} || exit 126\n{command}\n"),
            )?);
            self.package.settings.protocol = Some(Protocol::Status);
            return Ok(());
        }
        rule.get("Float")
            .inspect(|float| self.package.know(float, "absolute_error relative_error"));
        let settings = &mut self.package.settings;
        settings.compare = Some(match rule.text() {
            Ok("Exact") => Mode::Exact,
            Ok("Lines") => Mode::Lines,
            Ok("SplitWhitespace") => Mode::Tokens,
            _ if rule.all("Float").next().is_some() => {
                let mut flags = Vec::new();
                for kind in ["absolute", "relative"] {
                    let error = rule.text_at(&format!("Float/{kind}_error"))?.unwrap_or("0");
                    flags.extend([format!("float_{kind}_tolerance"), error.to_owned()]);
                }
                settings.checker_args = Some(flags);
                Mode::FloatLines
            }
            _ => {
                return Err(
                    rule.error("`match` is Exact, Lines, SplitWhitespace, Float or Checker")
                );
            }
        });
        Ok(())
    }

    /// Inputs and answers that two patterns name, paired by their names without the extension.
    fn read_texts(&mut self, source: &Node, home: &Path) -> Result<()> {
        let folder = home.join(source.text_at("path")?.unwrap_or("."));
        let matching = |key: &str| -> Result<HashMap<String, PathBuf>> {
            let pattern = source.text_at(key)?.unwrap_or("");
            // One that does not start with a slash fits at any depth.
            let pattern = WildMatch::new(
                &pattern
                    .strip_prefix('/')
                    .map_or(format!("*{pattern}"), str::to_owned),
            );
            let files = WalkDir::new(&folder)
                .into_iter()
                .flatten()
                .map(|entry| entry.into_path());
            let fits = |file: &PathBuf| {
                file.strip_prefix(&folder)
                    .is_ok_and(|path| pattern.matches(&path.to_string_lossy()))
            };
            let named = |file: PathBuf| {
                Some((
                    file.file_stem()?.to_string_lossy().into_owned(),
                    file.canonicalize().ok()?,
                ))
            };
            let mut found = HashMap::new();
            for (name, file) in files
                .filter(|file| file.is_file() && fits(file))
                .filter_map(named)
            {
                if let Some(other) = found.insert(name, file.clone()) {
                    return Err(source.error(format!("{other:?} and {file:?} would be one case")));
                }
            }
            Ok(found)
        };
        let (inputs, mut answers) = (matching("in")?, matching("out")?);
        let known = |case: &Case| Some((case.input.canonicalize().ok()?, case.name.clone()));
        let known: HashMap<PathBuf, String> = self.package.cases.iter().filter_map(known).collect();
        for (name, input) in sort::distinct(inputs) {
            let name = known
                .get(&input)
                .cloned()
                .unwrap_or_else(|| self.add(&name, input, answers.remove(&name)));
            self.read_overrides(name, source)?;
        }
        Ok(())
    }
}

fn time_limit(parent: &Node) -> Result<Option<Limit>> {
    let Some(node) = parent.get("timelimit") else {
        return Ok(None);
    };
    let seconds = |part: &str| {
        let amount = |(unit, length): &(&str, f64)| {
            Some(part.strip_suffix(unit)?.parse::<f64>().ok()? * length)
        };
        UNITS.iter().find_map(amount)
    };
    let total: Option<f64> = node.text()?.split_whitespace().map(seconds).sum();
    let total = total.ok_or_else(|| node.error("a time limit is written as `2s` or `1s 500ms`"))?;
    Limit::try_from(total)
        .map(Some)
        .map_err(|cause| node.error(cause))
}
