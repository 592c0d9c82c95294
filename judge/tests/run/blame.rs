//! Faults of the machine or of a tool never become verdicts against the solution.

use crate::support::{Folder, JUDGE, Ran, actor, eventually};
use std::process::{Command, Stdio};

/// Runs `script` in `folder`, with the judge as `$0`.
fn shell(folder: &Folder, wrapper: &[&str], script: &str) -> Ran {
    let words = [wrapper, &["sh", "-c", script, JUDGE]].concat();
    Ran::from(
        Command::new(words[0])
            .args(&words[1..])
            .current_dir(folder.path("")),
    )
}

#[test]
#[cfg(target_os = "linux")]
fn short_threads_that_wait_for_a_processor_are_not_asleep() {
    // At the lowest priority beside a spinner, on one processor, the solution barely runs until
    // the spinner ends, which is after the backstop.
    let folder = Folder::with_case("", "");
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let allowed = status.split("Cpus_allowed_list:\t").nth(1).unwrap();
    let core = allowed.split(['-', ',', '\n']).next().unwrap();
    let solution = format!("nice -n 19 {}", actor("spin-in-threads 12"));
    let script = format!(
        "timeout 4 {} & $0 run --cmd \"{solution}\" --cases cases --time-limit 0.5 --format json",
        actor("spin 99000")
    );
    shell(&folder, &["taskset", "-c", core], &script).gets("AC");
}

#[test]
fn the_time_of_children_that_nobody_waits_for_counts() {
    let solution = actor("spin-in-unwaited-children 40");
    Folder::with_case("", "")
        .run(&solution, &["--time-limit", "0.1"])
        .gets("TLE");
}

#[test]
#[cfg(target_os = "linux")]
fn an_interactors_delays_are_its_own() {
    let play = |solution: &str, interactor: &str| {
        let folder = Folder::with_case("", "");
        folder
            .write("solution", solution)
            .write("interactor", interactor);
        folder.run(
            "sh solution",
            &[
                "--interactor=sh interactor",
                "--any-output",
                "--time-limit=0.5",
            ],
        )
    };
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let rejects_slowly = "echo 5; read x; echo -1; sleep 1; echo wrong >&2; exit 1";
            play("read a; echo 4; read b; exit 3", rejects_slowly).gets("WA");
        });
        scope.spawn(|| {
            let dawdles = "for n in 1 2 3; do sleep 2; echo $n; read x; done";
            play("while read n; do echo $n; done", dawdles).gets("AC");
        });
        scope.spawn(|| {
            play("read n; echo $n", "sleep 6; echo 1; read x").gets("JE");
        });
    });
}

#[test]
fn a_rejection_may_quote_anything() {
    let check = |output: &str, checker: &str| {
        let folder = Folder::with_case(output, "");
        folder
            .write("check.sh", checker)
            .run("cat", &["--checker", "sh check.sh"])
    };
    for words in [
        "x: Syntax error: unbalanced",
        "SyntaxError: no",
        "Traceback (most recent call last):",
        "Node.js v20",
    ] {
        check(words, "echo wrong answer >&2; cat \"$2\" >&2; exit 1").gets("WA");
        check(words, "cat \"$2\" >&2; exit 1").gets("WA");
    }
    check("", "echo 'wrong answer: Syntax error: bracket' >&2; exit 1").gets("WA");
    check("", "echo begun >&2\nif then")
        .gets("JE")
        .says("crashed");
}

#[test]
fn a_validator_answers_for_its_own_crash() {
    let stress = |validator: &str| {
        let flags = [
            "stress",
            "--cmd",
            "cat",
            "--reference-cmd",
            "cat",
            "--generator",
            "echo",
        ];
        let folder = Folder::new();
        folder
            .write("valid.py", validator)
            .judge(&[&flags[..], &["--validator", "valid.py"]].concat())
    };
    stress("print(undefined_name)")
        .exits(2)
        .says("the validator is at fault");
    stress("assert input() == ''")
        .exits(2)
        .says("the generator is at fault");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named() {
    let folder = Folder::with_case("", "");
    folder
        .write("cases/2.in", "")
        .write("cases/2.out", "")
        .write("tmp/.keep", "");
    let on_small_disk = |command: &str| {
        let script = format!("mount -t tmpfs -o size=1m none tmp && TMPDIR=$PWD/tmp $0 {command}");
        shell(&folder, &["unshare", "--map-root-user", "--mount"], &script)
    };
    if on_small_disk("--version").status != 0 {
        return eprintln!("skipped: this system lets no test mount a small disk");
    }
    let fills = "'head -c 3000000 /dev/zero'";
    let ran = on_small_disk(&format!(
        "run --cmd {fills} --cases cases --jobs 2 --format json"
    ));
    assert_eq!(ran.exits(2).says("is full").column("verdict"), ["JE", "JE"]);
    on_small_disk(&format!(
        "stress --cmd cat --generator echo --reference-cmd {fills}"
    ))
    .exits(2)
    .says("the judging is at fault")
    .says("JE the disk");
}

#[test]
fn a_hang_up_under_nohup_changes_nothing() {
    let folder = Folder::with_case("", "");
    folder.write(
        "solution",
        "touch began; until [ -e hung-up ]; do sleep 0.05; done",
    );
    let mut nohup = Command::new("nohup");
    nohup.args([
        JUDGE,
        "run",
        "--cmd",
        "sh solution",
        "--cases",
        "cases",
        "--time-limit",
        "60",
    ]);
    let mut judge = nohup
        .current_dir(folder.path(""))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    eventually(|| folder.path("began").exists());
    shell(
        &folder,
        &[],
        &format!("kill -HUP {}; sleep 0.2; touch hung-up", judge.id()),
    )
    .exits(0);
    assert_eq!(judge.wait().unwrap().code(), Some(0));
}

#[test]
#[cfg(target_os = "linux")]
fn an_error_that_cannot_be_printed_keeps_its_status() {
    shell(&Folder::new(), &[], "$0 run 2>/dev/full").exits(2);
}

#[test]
fn a_printed_command_runs_though_a_value_looks_like_a_flag() {
    let folder = Folder::new();
    let flags = "--cmd 'echo no' --reference-cmd cat --generator echo --save-to=-x --size 1";
    let found = shell(&folder, &[], &format!("$0 stress {flags}"));
    let command = found
        .exits(1)
        .stdout
        .lines()
        .last()
        .unwrap()
        .replace("judge", "$0");
    shell(&folder, &[], &command).exits(1).says("WA");
}

#[test]
fn a_run_judges_the_program_that_it_built() {
    let folder = Folder::workspace();
    let [began, rebuilt] = ["began", "rebuilt"].map(|name| folder.path(name));
    let source = |answer: u32| {
        format!(
            r#"fn main() {{
                std::fs::write({began:?}, "").unwrap();
                while {answer} == 1 && std::fs::metadata({rebuilt:?}).is_err() {{
                    std::thread::sleep(std::time::Duration::from_millis(20));
                }}
                println!("{answer}");
            }}"#
        )
    };
    folder.add_problem("p", &source(1));
    for file in ["1.in", "1.out", "2.in", "2.out"] {
        folder.write(&format!("testcases/p/{file}"), "1\n");
    }
    std::thread::scope(|scope| {
        scope.spawn(|| {
            folder
                .judge(&["run", "--time-limit", "200"])
                .exits(0)
                .says("2 AC");
        });
        eventually(|| folder.path("began").exists());
        let second = folder.add_problem("p", &source(2)).judge(&["run"]);
        folder.write("rebuilt", "");
        second.says("2 WA");
    });
}

#[test]
fn the_blame_for_a_silence_is_settled_before_anything_is_stopped() {
    // The child's end breaks the pipe of replies long before its large parent has gone.
    let solution = format!("exec 3<&0; yes <&3 & exec {} <&- 3<&-", actor("hold 400"));
    let flags = [
        "--interactor",
        "sh -c cat",
        "--memory-limit",
        "1000",
        "--time-limit",
        "3",
    ];
    let folder = Folder::with_case("", "");
    folder
        .write("solution", solution)
        .run("sh solution", &flags)
        .gets("TLE")
        .says("did not read");
}

#[test]
fn standard_output_may_be_opened_again() {
    let twice = "sh -c 'echo 1 > /dev/stdout; seq 2 200000 > /dev/stdout'";
    let answer = String::from_iter((1..=200_000).map(|number| format!("{number}\n")));
    Folder::with_case("", answer).run(twice, &[]).gets("AC");
}

#[test]
fn what_was_written_before_standard_output_is_opened_again_counts_once() {
    for reopening in [
        "echo 2 > /dev/stdout",
        "echo 2 >> /dev/fd/1",
        "echo 2 | tee /dev/fd/3 3>&1 > /dev/null",
    ] {
        let command = format!("sh -c 'cat; {reopening}; echo 3'");
        Folder::with_case("1\n", "1\n2\n3\n")
            .run(&command, &[])
            .gets("AC");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_crash_leaves_no_dump_even_for_a_collector() {
    // core(5): a limit of 0 does not stop a dump to a pipe. The kernel takes 1 to mean that.
    let limits = std::fs::read_to_string("/proc/self/limits").unwrap();
    let core = limits
        .lines()
        .find(|line| line.contains("core file"))
        .unwrap();
    let soft = if core.split_whitespace().nth(5) == Some("0") {
        "0"
    } else {
        "1"
    };
    Folder::with_case("", soft)
        .run("awk '/core file/ { print $5 }' /proc/self/limits", &[])
        .gets("AC");
}
