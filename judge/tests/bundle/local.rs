//! Code and cases that serve only local use.

use crate::fixture::Fixture;

#[test]
fn a_submission_has_only_its_own_branches() {
    let library = r#"
pub fn trace(step: u8) { println!("step {step}"); }
pub fn reader() -> &'static str { if cfg!(submission) { "plain" } else { forgiving() } }
fn forgiving() -> &'static str { "forgiving" }"#;
    let solution = r#"
fn main() {
    let verbose = true;
    #[cfg(not(submission))]
    shared::trace(1);
    if verbose && !cfg!(submission) {
        shared::trace(2);
    }
    let name = if cfg!(not(submission)) { "home" } else { "site" };
    if cfg!(submission) { print!("{} ", verbose == cfg!(submission)) } else { shared::trace(3) }
    if !cfg!(submission) { shared::trace(4) } else if cfg!(bundled) { let name = 5; print!("{name} "); }
    let mut two = 2;
    let ref mut copy = if cfg!(submission) { two } else { two };
    *copy = 0;
    two += 0;
    let sum = two * if cfg!(submission) { 1 + 2 } else { 0 };
    for _ in 0..if cfg!(submission) { 0 } else { 0 } { print!("never") }
    struct _Counts { #[cfg(not(submission))] nodes: u8 , found: u8 }
    if sum > 9 { print!("never") } else if !cfg!(submission) { shared::trace(6) }
    println!("{name} {sum} {} {}", shared::reader(), cfg!(submission));
}"#;
    let fixture = Fixture::new(library, solution);
    fixture
        .prints("true 5 site 6 plain true")
        .has(&["let name = \"site\";\n    print!(\"{} \", verbose == true);\n"])
        .lacks(&["trace", "forgiving", "cfg", "home"]);
    let whole = "step 1\nstep 2\nstep 3\nstep 4\nstep 6\nhome 0 forgiving false";
    fixture
        .prints_with(&["--whole"], "", whole)
        .lacks(&["plain"]);
}

#[test]
fn a_settled_branch_drops_its_temporaries_as_early_as_before() {
    let solution = r#"fn main() {
        let c = std::cell::RefCell::new(vec![7]);
        let first = (if cfg!(submission) { c.borrow().len() } else { 0 }, c.borrow_mut().len());
        let second = (if !cfg!(submission) { 0 } else { c.borrow().len() }, c.borrow_mut().len());
        let third = ({ if cfg!(submission) { c.borrow()[0] } else { 0 } }, c.borrow_mut().len());
        println!("{first:?} {second:?} {third:?}");
        if cfg!(submission) { print!(""); c.borrow_mut().clear() }
    }"#;
    let fixture = Fixture::new("", solution);
    fixture.case("", "(1, 1) (1, 1) (7, 1)");
    fixture
        .bundle(&["--for", "qoj"])
        .exits(0)
        .says("--edition 2021");
}

#[test]
fn the_proof_skips_local_cases_unless_they_are_asked_for() {
    let fixture = Fixture::new("", "fn main() { println!(\"1\"); }");
    fixture
        .case("", "1")
        .write("testcases/p/typed.in", "")
        .write("testcases/p/typed.out", "2")
        .write("problems/p/problem.toml", "local_cases = [\"typ*\"]");
    fixture.bundle(&[]).exits(0).says("Score 100/100: 1 AC;");
    fixture.bundle(&["--whole"]).exits(1).says("typed  WA");
    fixture.bundle(&["--case", "typed"]).exits(1);
}
