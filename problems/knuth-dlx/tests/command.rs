//! Flags, the text format and refusals.

#[path = "../../exact-cover/tests/support/mod.rs"]
mod support;

use shared::cover::{Instance, Solver};
use shared::input::Reader;
use shared::random::Rng;
use support::{run, Run};

/// Three solutions: red with red, blue with blue, and both items at once.
const COLOURS: &str = "a b | x\na x:red\nb  x:blue\nx:red\tb\na x:blue\nb a\n";

fn solve(arguments: &[&str], input: &str) -> Run {
    run(env!("CARGO_BIN_EXE_knuth-dlx"), arguments, input)
}

fn generate(size: &str, family: &str) -> String {
    let generator = env!("CARGO_BIN_EXE_knuth-dlx-generator");
    run(generator, &["1", size, family], "").stdout
}

fn solutions(run: &Run) -> Vec<&str> {
    let mut solutions: Vec<&str> = run.stdout.trim_end().split("\n\n").collect();
    solutions.sort_unstable();
    solutions
}

#[test]
fn all_prints_options_as_written() {
    let expected = ["a x:red\nx:red b", "b a", "b x:blue\na x:blue"];
    assert_eq!(solutions(&solve(&["--all"], COLOURS)), expected);
    assert_eq!(solve(&["--all"], "a b\na\n").stdout, "");
}

#[test]
fn limit_stops_counting_and_listing() {
    for (limit, count) in [("0", "0\n"), ("2", "2\n"), ("9", "3\n")] {
        assert_eq!(solve(&["--limit", limit], COLOURS).stdout, count);
    }
    assert_eq!(solve(&["--all", "--limit=0"], COLOURS).stdout, "");
    assert_eq!(
        solve(&["--limit=2"], &generate("88", "queens")).stdout,
        "2\n"
    );
    let endless = generate("30", "queens");
    assert_eq!(solve(&["--limit=5", "--threads=2"], &endless).stdout, "5\n");
    let listed = solve(&["--all", "--limit", "5", "--threads", "2"], &endless);
    assert_eq!(solutions(&listed).len(), 5);
}

#[test]
fn multiplicities_are_counted_listed_and_found() {
    let input = "2|a 0:1|b\na\na b\nb a\n";
    assert_eq!(solve(&[], input).stdout, "2\n");
    assert_eq!(solutions(&solve(&["--all"], input)), ["a\na b", "a\nb a"]);
    assert_eq!(solve(&["--first"], "3|a\na\na\na\n").stdout, "a\na\na\n");
    assert_eq!(solve(&["--first"], "3|a\na\na\n").stdout, "No solution\n");
}

#[test]
fn first_repeats_for_a_seed() {
    let input = generate("40", "queens");
    let found = solve(&["--first", "--seed", "7"], &input).stdout;
    assert_eq!(found.lines().count(), 40);
    assert_eq!(solve(&["--first", "--seed=7"], &input).stdout, found);
}

#[test]
fn min_cost_prints_the_total_and_the_options() {
    let input = "a b | x\na |2 x:red |1\nb x:red\nb a |4\nb x:blue\n";
    let expected = "3\na |2 x:red |1\nb x:red\n";
    assert_eq!(solve(&["--min-cost"], input).stdout, expected);
    assert_eq!(
        solve(&["--min-cost"], "a b\na |1\n").stdout,
        "No solution\n"
    );
    assert_eq!(solve(&[], input).stdout, "2\n");
}

#[test]
fn an_estimate_tells_years_from_a_moment() {
    let small = solve(&["--estimate"], COLOURS).stdout;
    assert!(small.starts_with("solutions: 3 +/- 0\n"), "{small}");
    let large = solve(&["--estimate"], &generate("12", "dominoes")).stdout;
    assert!(large.contains(" years +/- "), "{large}");
    assert!(large.contains("exact count: 53060477521960000,"), "{large}");
}

#[test]
fn threads_change_nothing_but_the_order() {
    let input = generate("11", "queens");
    let counted = solve(&["--threads", "3"], &input);
    assert_eq!((&counted.stdout[..], &counted.stderr[..]), ("2680\n", ""));
    let (one, two) = (
        solve(&["--all"], &input),
        solve(&["--all", "--threads=2"], &input),
    );
    assert!(solutions(&one) == solutions(&two));
}

#[test]
fn names_and_colours_have_no_limits_of_length_or_script() {
    let input = "\u{feff} | note\r\n\r\na-rather-long-name 列 | 色\r\n  | note\r\n\
        a-rather-long-name 色:深红\r\n列 色:深蓝\r\n列 色:深红";
    assert_eq!(solve(&[], input).stdout, "1\n");
}

#[test]
fn an_option_without_a_primary_item_is_dropped_with_a_warning() {
    let run = solve(&["--all"], &format!("a | x\n{}a\n", "x\n".repeat(13)));
    run.assert_ends(0, "line 2: warning: dropped an option");
    run.assert_ends(0, "dropped 3 more");
    assert_eq!(run.stdout, "a\n");
}

#[test]
fn bad_input_is_refused_with_its_line_and_cause() {
    for (input, message) in [
        ("", "the input is empty"),
        ("| only a comment\n", "the input is empty"),
        ("a\n\na \x1b[2J\n", r#"line 3: unknown item "\u{1b}[2J""#),
        ("a b\na b a\n", "line 2: item \"a\" is in the option twice"),
        (
            "a | x\nx:1 x:1\n",
            "line 2: item \"x\" is in the option twice",
        ),
        (
            "a\na:red\n",
            "line 2: primary item \"a\" may not have a colour",
        ),
        ("a | x\na x:\n", "line 2: expected a colour after \"x:\""),
        ("a b | a\n", "line 1: item \"a\" is declared twice"),
        ("a | x | y\n", "line 1: the line of items has a second"),
        ("a b|x\n", "line 1: an item's name may not hold"),
        ("2:1|a\n", "line 1: expected an upper bound of at least 1"),
        ("0|a\n", "line 1: expected an upper bound of at least 1"),
        ("1:|a\n", "line 1: expected a multiplicity such as"),
        ("2| a\n", "line 1: expected a name in \"2|\""),
        ("a | 2|x\n", "line 1: secondary item \"x\" may not have"),
        ("// two\n// ways\np\n", "a comment starts with |"),
        ("p\n# by hand\np\n", "a comment starts with |"),
        ("# p q\np q\np\nq\n", "a comment starts with |"),
        ("a\na |-1\n", "line 2: expected a cost such as |7"),
        ("a\na | 7\n", "line 2: expected a cost such as |7"),
        ("a\na |18446744073709551615 |1\n", "under 2^64 in all"),
    ] {
        let run = solve(&[], input);
        run.assert_ends(2, message);
        assert_eq!((&run.stdout[..], run.stderr.lines().count()), ("", 1));
    }
}

#[test]
fn the_bar_may_touch_the_first_secondary_item() {
    assert_eq!(solve(&[], "a b |x\na x\nb x\nb\n").stdout, "1\n");
    assert_eq!(solve(&[], "# b\n# b\nb\n#\n").stdout, "2\n");
    solve(&[], "a |x |y\n").assert_ends(2, "a second");
}

#[test]
fn bad_flags_are_refused() {
    for (arguments, message) in [
        (&["--limit"][..], "--limit needs a number"),
        (&["--limit", "-1"], "not \"-1\""),
        (&["--threads=0"], "from 1 to 256"),
        (&["--al"], "unknown flag \"--al\""),
        (&["file.dlx"], "standard input"),
        (&["--all", "--first"], "--all does not go with --first"),
        (&["--min-cost", "--limit=1"], "--limit does not go with"),
    ] {
        solve(arguments, COLOURS).assert_ends(2, message);
    }
}

#[test]
fn the_example_in_the_help_works() {
    let help = solve(&["--help"], "").stdout;
    let example = help.rsplit('\'').nth(1).unwrap().replace("\\n", "\n");
    assert_eq!(solve(&["--all"], &example).stdout, "a x:red\nb x:red\n");
}

#[test]
fn mangled_input_is_refused_or_read_consistently() {
    let (rng, mut accepted) = (&mut Rng::new(1), 0);
    let alphabet = b"abx|:: \n\n\r\t\0\xff\xc3\xa0";
    for _ in 0..2000 {
        let mut bytes = COLOURS.as_bytes().to_vec();
        for _ in 0..rng.range(1..=3) {
            let start = rng.below(bytes.len());
            bytes.splice(
                start..start + rng.below(2),
                [alphabet[rng.below(alphabet.len())]],
            );
        }
        let Ok(instance) = Instance::read_extended(Reader::new(&bytes[..])) else {
            continue;
        };
        accepted += 1;
        assert!(instance.dropped_lines().iter().all(|&line| line > 1));
        for option in Solver::automatic(instance.model())
            .first()
            .unwrap_or_default()
        {
            assert_eq!(instance.option_line(option).lines().count(), 1);
        }
    }
    assert!((200..1800).contains(&accepted), "{accepted} were accepted");
}
