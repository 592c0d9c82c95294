use crate::support::{Folder, Ran, actor};

fn play(solution: &str, interactor: &str, flags: &[&str]) -> Ran {
    let folder = Folder::new();
    let interactor = actor(interactor);
    let flags = [&["--interactor", &interactor, "--time-limit", "0.2"], flags].concat();
    folder
        .write("cases/1.in", "75\n")
        .run(&actor(solution), &flags)
}

#[test]
fn a_right_solution_is_accepted_with_a_transcript() {
    let ran = play("guess", "host", &[]);
    assert_eq!(
        ran.gets("AC").column("transcript"),
        ["> 50\n< higher\n> 75\n< right"]
    );
    play("guess", "kattis-host", &["--protocol", "kattis"]).gets("AC");
}

#[test]
fn a_crash_that_follows_a_rejection_is_a_wrong_answer() {
    play("guess-badly", "host", &[])
        .gets("WA")
        .says("not guessed")
        .says("< stop");
    play("guess-badly", "kattis-host", &["--protocol", "kattis"]).gets("WA");
}

#[test]
fn a_rejection_that_follows_a_failure_is_that_failure() {
    play("panic", "host", &[]).gets("RE").says("the sky fell");
    play("spin 99000", "host", &[]).gets("TLE");
    play("grow", "host", &["--memory-limit", "16"]).gets("MLE");
    play("flood", "host", &["--output-limit", "1"]).gets("OLE");
    play("exit 0", "host", &[]).gets("WA");
}

#[test]
fn a_crash_that_follows_the_interactors_is_the_judges_error() {
    play("guess", "segfault", &[])
        .gets("JE")
        .says("the interactor failed");
    play("guess", "exit 3", &[]).gets("JE");
}

#[test]
fn an_interactor_that_hangs_is_the_judges_error() {
    play("guess", "sleep 99000", &[])
        .gets("JE")
        .says("the interactor failed");
}

#[test]
fn an_interactors_sleep_is_not_the_solutions() {
    let flags = [
        "--interactor",
        "sh -c 'sleep 3; echo 5; read reply'",
        "--any-output",
        "--time-limit",
        "0.2",
    ];
    Folder::with_case("", "")
        .run("head -n 1", &flags)
        .gets("AC");
}

#[test]
fn a_missing_flush_gets_a_hint() {
    play("guess-unflushed", "host", &[])
        .gets("TLE")
        .says("Flush");
}

#[test]
fn a_checker_has_the_last_word() {
    let folder = Folder::with_case("75", "answer");
    let flags = [
        "--interactor",
        &actor("host"),
        "--checker",
        &actor("exit 1"),
    ];
    folder
        .run(&actor("guess"), &flags)
        .gets("WA")
        .says("checker");
}
