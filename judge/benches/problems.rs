//! Times each problem's main solution on the generated inputs that its `bench.txt` lists.
//!
//! A line there is `LABEL | GENERATOR ARGUMENTS | SOLUTION ARGUMENTS`. `make bench` builds
//! the solutions first, and leaves the inputs in `target/tmp/bench/` for timing other programs.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let problems = Path::new(env!("CARGO_MANIFEST_DIR")).join("../problems");
    let mut folders: Vec<PathBuf> = fs::read_dir(&problems)?
        .flatten()
        .map(|entry| entry.path())
        .collect();
    folders.sort();
    for name in &wanted {
        ensure!(
            problems.join(name).join("bench.txt").exists(),
            "there is no problems/{name}/bench.txt"
        );
    }

    println!(
        "{:<20}{:<46}{:>10}{:>8}{:>14}",
        "problem", "input", "CPU ms", "MiB", "nodes"
    );
    for folder in folders {
        let problem = folder.file_name().unwrap_or_default().to_string_lossy();
        let Ok(list) = fs::read_to_string(folder.join("bench.txt")) else {
            continue;
        };
        if wanted.is_empty() || wanted.iter().any(|name| *name == problem) {
            let lines = list
                .lines()
                .filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
            for line in lines {
                time(&problem, line).with_context(|| format!("{problem}: {line}"))?;
            }
        }
    }
    Ok(())
}

fn time(problem: &str, line: &str) -> Result<()> {
    let mut fields = line.split('|').map(str::trim).chain([""; 3]);
    let [label, generator_arguments, solution_arguments] =
        [(); 3].map(|()| fields.next().unwrap_or(""));
    let binary = |name: &str| Path::new(JUDGE).with_file_name(name);

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("bench")
        .join(problem);
    let folder = folder.join(generator_arguments.replace(' ', "-"));
    fs::create_dir_all(&folder)?;
    let mut generator = Command::new(binary(&format!("{problem}-generator")));
    generator.args(generator_arguments.split_whitespace());
    ensure!(
        generator
            .stdout(File::create(folder.join("input.in"))?)
            .status()?
            .success(),
        "the generator failed"
    );

    let solution = binary(problem);
    let solution = shlex::try_quote(solution.to_str().context("the path is not UTF-8")?)?;
    let mut judge = Command::new(JUDGE);
    judge.args([
        "compare",
        "--format=json",
        "--budget=1",
        "--time-limit=60",
        "--memory-limit=2048",
    ]);
    judge
        .arg(format!("--with=ours={solution} {solution_arguments}"))
        .arg("--cases")
        .arg(&folder);
    let output = judge.output()?;
    let Ok(comparison) = serde_json::from_slice::<Value>(&output.stdout) else {
        bail!("{}", String::from_utf8_lossy(&output.stderr));
    };
    let entry = &comparison["entries"][0];
    ensure!(
        entry["verdict"] == "UNCHECKED",
        "{} {}",
        entry["verdict"],
        entry["cases"][0]["message"]
    );
    let number = |field: &str| entry[field].as_f64().unwrap_or(f64::NAN);
    let nodes = entry["counters"]["nodes"]
        .as_u64()
        .map(|nodes| nodes.to_string())
        .unwrap_or_default();
    let (time, memory) = (number("total_cpu_ms"), number("memory_kib") / 1024.0);
    println!("{problem:<20}{label:<46}{time:>10.1}{memory:>8.1}{nodes:>14}");
    Ok(())
}
