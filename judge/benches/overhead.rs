//! What the judge itself costs, against the least that the same work could cost.

use anyhow::{Result, ensure};
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const TRIVIAL_CASES: usize = 1000;
const LARGE_OUTPUT_BYTES: usize = 100_000_000;
const ROUNDS: usize = 7;

fn main() -> Result<()> {
    println!(
        "\n{:<44}{:>10}{:>10}{:>8}",
        "wall time", "judge ms", "floor ms", "ratio"
    );
    trivial_cases(tempfile::tempdir()?.path())?;
    large_output(tempfile::tempdir()?.path())
}

fn trivial_cases(folder: &Path) -> Result<()> {
    for case in 0..TRIVIAL_CASES {
        fs::write(folder.join(format!("{case}.in")), "1\n")?;
        fs::write(folder.join(format!("{case}.out")), "1\n")?;
    }
    let spawn_and_wait = || {
        (0..TRIVIAL_CASES).try_for_each(|case| {
            succeed(Command::new("cat").stdin(File::open(folder.join(format!("{case}.in")))?))
        })
    };
    let label = format!("{TRIVIAL_CASES} trivial cases, against spawn and wait");
    race(
        &label,
        || succeed(&mut judge(folder, "default")),
        spawn_and_wait,
    )
}

fn large_output(folder: &Path) -> Result<()> {
    let (input, answer) = (folder.join("large.in"), folder.join("large.out"));
    let mut text = BufWriter::new(File::create(&input)?);
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..LARGE_OUTPUT_BYTES / 20 {
        writeln!(
            text,
            "{:09} {:09}",
            rng.u32(..1_000_000_000),
            rng.u32(..1_000_000_000)
        )?;
    }
    text.flush()?;
    fs::copy(&input, &answer)?;

    // Both sides first have `cat` write the output to a new file.
    let write_and_cmp = || {
        let output = tempfile::NamedTempFile::new()?;
        let mut cat = Command::new("cat");
        ensure!(
            cat.stdin(File::open(&input)?)
                .stdout(output.reopen()?)
                .status()?
                .success()
        );
        succeed(Command::new("cmp").args([output.path(), &answer]))
    };
    for mode in ["default", "exact", "tokens", "floats"] {
        let label = format!("100 MB as {mode}, against cat and cmp");
        race(&label, || succeed(&mut judge(folder, mode)), write_and_cmp)?;
    }

    // One judge measures another.
    let inner = format!("{} run --cmd cat --cases .", shlex::try_quote(&binary())?);
    fs::create_dir(folder.join(".outer"))?;
    fs::write(folder.join(".outer/1.in"), "")?;
    let mut outer = Command::new(binary());
    outer
        .args(["run", "--format=json", "--cases=.outer", "--cmd", &inner])
        .current_dir(folder);
    let result: serde_json::Value = serde_json::from_slice(&outer.output()?.stdout)?;
    ensure!(
        result["verdict"] == "UNCHECKED",
        "the judge failed: {result}"
    );
    println!(
        "the judge's peak memory meanwhile: {} KiB",
        result["memory_kib"]
    );
    Ok(())
}

/// `make bench` names the judge as it is installed.
fn binary() -> String {
    std::env::var("JUDGE").unwrap_or(env!("CARGO_BIN_EXE_judge").to_owned())
}

fn judge(folder: &Path, mode: &str) -> Command {
    let mut judge = Command::new(binary());
    judge
        .args(["run", "--cases=.", "--cmd=cat", "--compare", mode])
        .current_dir(folder);
    judge
}

fn succeed(command: &mut Command) -> Result<()> {
    ensure!(
        command.stdout(Stdio::null()).status()?.success(),
        "{command:?} failed"
    );
    Ok(())
}

/// Prints the median of interleaved rounds.
fn race(label: &str, judge: impl Fn() -> Result<()>, floor: impl Fn() -> Result<()>) -> Result<()> {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (work, times) in [&judge as &dyn Fn() -> Result<()>, &floor]
            .iter()
            .zip(&mut times)
        {
            let started = Instant::now();
            work()?;
            times.push(started.elapsed());
        }
    }
    let [judge, floor] = times.map(|mut times| {
        times.sort();
        times[ROUNDS / 2].as_secs_f64() * 1000.0
    });
    println!(
        "{label:<44}{judge:>10.1}{floor:>10.1}{:>8.2}",
        judge / floor
    );
    Ok(())
}
