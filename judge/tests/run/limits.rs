use crate::support::{Folder, Ran, actor, eventually};
use std::process::{Command, Stdio};

fn run(role: &str, flags: &[&str]) -> Ran {
    Folder::with_case("", "").run(&actor(role), flags)
}

fn is_alive(pid: &str) -> bool {
    let mut probe = Command::new("sh");
    probe
        .args(["-c", "kill -0 $0", pid.trim()])
        .stderr(Stdio::null());
    probe.status().unwrap().success()
}

#[test]
fn a_tiny_program_reads_small_after_a_large_one() {
    let folder = Folder::with_case("touch 200", "");
    folder.write("cases/2.in", "").write("cases/2.out", "");
    let script = format!("read role; [ -z \"$role\" ] || exec {}", actor("$role"));
    let ran = folder.write("script", script).run("sh script", &[]);
    let memory: Vec<_> = ran
        .json()
        .iter()
        .map(|case| case["memory_kib"].as_u64().unwrap())
        .collect();
    // The reading includes the forked supervisor: 2.5 MiB unoptimised, and 2 more whenever
    // Linux maps its code as a huge page.
    assert!(memory[0] > 200 << 10 && memory[1] < 8 << 10, "{memory:?}");
}

#[test]
fn time_is_cpu_time() {
    let ran = run("sleep 600", &["--time-limit", "0.3"]);
    assert!(ran.gets("AC").number("wall_ms") >= 600.0);
}

#[test]
fn a_near_miss_runs_to_its_end() {
    let ran = run("spin 400", &["--time-limit", "0.3"]);
    assert!(ran.gets("TLE").says("needed").number("cpu_ms") >= 400.0);
}

#[test]
fn an_endless_loop_is_stopped_in_a_child_too() {
    for role in ["spin 99000", "spin-in-child 99000"] {
        let ran = run(role, &["--time-limit", "0.1"]);
        assert!(ran.gets("TLE").says("stopped after").number("cpu_ms") > 100.0);
    }
}

#[test]
fn a_sleeper_meets_the_backstop() {
    run("sleep 99000", &["--time-limit", "0.1"])
        .gets("TLE")
        .says("asleep or waiting");
}

#[test]
fn memory_is_resident_memory() {
    let limit = ["--memory-limit", "256", "--time-limit", "20"];
    assert!(run("touch 250", &limit).gets("AC").number("memory_kib") > 250.0 * 1024.0);
    run("reserve 2048", &limit).gets("AC");
    run("touch 33", &["--memory-limit", "32"]).gets("MLE");
}

#[test]
fn memory_is_stopped_while_it_grows() {
    let ran = run("grow", &["--memory-limit", "32"]);
    assert!(ran.gets("MLE").number("memory_kib") < 1024.0 * 1024.0);
}

#[test]
fn the_memory_of_children_adds_up() {
    run("hold-in-children 20", &["--memory-limit", "32"]).gets("MLE");
}

#[test]
#[cfg(target_os = "linux")]
fn the_stack_may_take_the_memory_limit() {
    run("recurse 80000", &["--memory-limit", "128"]).gets("AC");
    run("recurse 999999999", &["--memory-limit", "64"])
        .gets("RE")
        .says("stack overflow");
}

#[test]
fn the_starting_stack_is_no_overflow() {
    for limit in ["0.05", "0.1", "0.14"] {
        run("sleep 1000", &["--memory-limit", limit]).gets("MLE");
    }
}

#[test]
fn a_flood_is_ole_though_it_is_also_wrong() {
    run("flood", &["--output-limit", "1"]).gets("OLE");
    run("flood", &["--time-limit", "20"])
        .gets("OLE")
        .says("256 MiB");
}

#[test]
fn the_output_limit_is_exact() {
    let text = "x".repeat(1 << 20);
    let folder = Folder::with_case(&text, &text);
    folder.run("cat", &["--output-limit", "1"]).gets("AC");
    folder
        .write("cases/1.in", text + "\n")
        .run("cat", &["--output-limit", "1"])
        .gets("OLE");
}

#[test]
fn standard_error_is_bounded() {
    run("flood-stderr 20", &[]).gets("AC");
    let script = format!("{}; exit 1", actor("flood-stderr 20"));
    let ran = Folder::with_case("", "")
        .write("script", script)
        .run("sh script", &[]);
    // The JSON has its first and last 8 KiB, and little else.
    let excerpt = ran.gets("RE").column("stderr")[0].len();
    assert!(excerpt < 17 << 10 && ran.stdout.len() - excerpt < 2000);
}

#[test]
fn a_child_that_holds_the_output_is_ended_and_causes_no_tle() {
    let roles = ["abandon", "abandon-outside-group"];
    for role in &roles[..if cfg!(target_os = "linux") { 2 } else { 1 }] {
        let folder = Folder::with_case("", "");
        folder.run(&actor(&format!("{role} pid")), &[]).gets("AC");
        eventually(|| !is_alive(&folder.read("pid")));
    }
}

#[test]
fn however_the_judge_ends_the_solution_does() {
    for signal in ["INT", "TERM", "KILL"] {
        let folder = Folder::with_case("", "");
        let solution = actor("wait-for-child pid");
        let mut command = folder.command(&[
            "run",
            "--cmd",
            &solution,
            "--cases",
            "cases",
            "--time-limit",
            "999",
        ]);
        std::fs::create_dir(folder.path("tmp")).unwrap();
        let mut judge = command
            .env("TMPDIR", folder.path("tmp"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        eventually(|| folder.path("pid").exists() && folder.read("pid").ends_with('\n'));

        let kill = format!("kill -{signal} {}", judge.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        assert!(!judge.wait().unwrap().success());
        eventually(|| !is_alive(&folder.read("pid")));
        assert!(signal == "KILL" || folder.path("tmp").read_dir().unwrap().next().is_none());
    }
}

#[test]
fn cases_run_one_at_a_time_unless_asked() {
    let folder = Folder::with_case("1", "");
    folder.write("cases/2.in", "2").write("cases/2.out", "");
    folder.write("alone", "mkdir busy && sleep 0.1 && rmdir busy");
    folder.run("sh alone", &[]).exits(0);
    // Case 1 ends only after case 2 has begun, and is still reported first.
    folder.write(
        "together",
        "touch began-$(cat); until [ -e began-2 ]; do sleep 0.01; done",
    );
    assert_eq!(
        folder
            .run("sh together", &["--jobs", "2"])
            .exits(0)
            .column("case"),
        ["1", "2"]
    );
}

#[test]
fn senseless_limits_are_refused() {
    for limit in ["0", "nan", "1e99", "soon"] {
        run("echo", &["--time-limit", limit])
            .exits(2)
            .says("a limit is a number");
    }
}
