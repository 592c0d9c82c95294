//! The streaming comparisons against versions that hold everything in memory.

use super::*;

/// Hands out a few bytes at a time, so that block edges fall everywhere.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(self.1 as u64).read(buffer)
    }
}

const LOOSE: Closeness = Closeness::of_decimals(0.1);

fn accepts(matching: Matching, output: &[u8], answer: &[u8], steps: [usize; 2]) -> bool {
    let mismatch = first_mismatch(
        &matching,
        Trickle(output, steps[0]),
        Trickle(answer, steps[1]),
    );
    let mismatch = mismatch.unwrap();
    if let Some(mismatch) = mismatch {
        assert!(mismatch.output <= output.len() as u64 && mismatch.answer <= answer.len() as u64);
    }
    mismatch.is_none()
}

fn lines(text: &[u8]) -> Vec<Vec<u8>> {
    let mut lines: Vec<Vec<u8>> = text.split(|&byte| byte == b'\n').map(Vec::from).collect();
    for line in &mut lines {
        line.retain(|&byte| byte != b'\r');
        while line.pop_if(|byte| b" \t".contains(byte)).is_some() {}
    }
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    lines
}

/// Reads both numbers whole, with the standard library.
fn obviously_close(found: &[u8], expected: &[u8]) -> bool {
    let number = |token: &[u8]| str::from_utf8(token).ok()?.parse::<f64>().ok();
    let (Some(found_value), Some(expected_value)) = (number(found), number(expected)) else {
        return false;
    };
    if ![found, expected]
        .concat()
        .iter()
        .any(|byte| b".eE".contains(byte))
    {
        return [found, expected]
            .iter()
            .all(|token| [&b"0"[..], b"-0"].contains(token));
    }
    (found_value - expected_value).abs() <= 0.100000001 * expected_value.abs().max(1.0)
}

fn obviously_accepts(matching: Matching, output: &[u8], answer: &[u8]) -> bool {
    let [output, answer] = [output, answer].map(|text| match matching.ignore_case {
        true => text.to_ascii_lowercase(),
        false => text.to_vec(),
    });
    let is_space = |byte: &u8| b" \t\n\r\x0b\x0c".contains(byte);
    let [found, expected] = [&output, &answer].map(|text| {
        let runs = text.chunk_by(|a, b| is_space(a) == is_space(b));
        let matters = |run: &&[u8]| matching.unit == Unit::SpacedTokens || !is_space(&run[0]);
        runs.filter(matters).collect::<Vec<_>>()
    });
    let is_close = |a, b| matching.closeness.is_some() && obviously_close(a, b);
    match matching.unit {
        Unit::Bytes => output == answer,
        Unit::Lines => lines(&output) == lines(&answer),
        Unit::Tokens | Unit::SpacedTokens => {
            let mut pairs = found.iter().zip(&expected);
            found.len() == expected.len() && pairs.all(|(a, b)| a == b || is_close(a, b))
        }
    }
}

/// Whether a token is too large for the obvious comparison, which has only `f64`.
fn overflows(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    let mut numbers = text.split_whitespace().flat_map(str::parse::<f64>);
    numbers.any(f64::is_infinite)
}

/// `COMPARISON_ROUNDS=100000000` makes this a fuzzer.
#[test]
fn streams_agree_with_the_obvious_comparisons() {
    let rounds = std::env::var("COMPARISON_ROUNDS").map_or(10_000, |count| count.parse().unwrap());
    let alphabet = b"   \n\n\r\t\x0b00119..-eE\xff\0";
    let mut verdicts_seen = std::collections::HashSet::new();
    for seed in 0..rounds {
        let mut rng = fastrand::Rng::with_seed(seed);
        let letter = |rng: &mut fastrand::Rng| alphabet[rng.usize(..alphabet.len())];
        let answer: Vec<u8> = (0..rng.usize(..50)).map(|_| letter(&mut rng)).collect();
        let mut output = answer.clone();
        for _ in 0..rng.usize(..4) {
            let at = rng.usize(..=output.len());
            let end = (at + rng.usize(..2)).min(output.len());
            output.splice(at..end, rng.bool().then(|| letter(&mut rng)));
        }
        let steps = [rng.usize(1..60), rng.usize(1..60)];
        if overflows(&answer) || overflows(&output) {
            continue;
        }
        for unit in [Unit::Bytes, Unit::Lines, Unit::Tokens, Unit::SpacedTokens] {
            let matching = Matching {
                unit,
                ignore_case: rng.bool(),
                closeness: rng.bool().then_some(LOOSE),
            };
            let expected = obviously_accepts(matching, &output, &answer);
            assert_eq!(
                accepts(matching, &output, &answer, steps),
                expected,
                "{matching:?}, seed {seed}"
            );
            verdicts_seen.insert((unit as u8, expected));
        }
    }
    assert_eq!(verdicts_seen.len(), 8);
}

#[test]
fn the_tolerance_applies_where_either_number_is_a_decimal() {
    let floats = Matching {
        unit: Unit::Tokens,
        ignore_case: false,
        closeness: Some(LOOSE),
    };
    let close =
        |output: &str, answer: &str| accepts(floats, output.as_bytes(), answer.as_bytes(), [3, 5]);
    assert!(close("0.4", "0.3") && close("1050", "1000.0") && close("1e-3", "0.0"));
    assert!(!close("0.41", "0.3") && !close("1200", "1000.0"));
    assert!(close("7.00", "7") && close("2.9999999999", "3") && close("3", "2.99"));
    assert!(close("-0", "0") && close("0", "-0") && close("-0.0", "0"));
    assert!(!close("1001", "1000") && !close("01", "1") && !close("-1", "1"));
    assert!(!close("9007199254740993", "9007199254740992"));
    assert!(close("inf nan", "inf nan"));
    for special in ["inf", "-inf", "nan", "1e999"] {
        assert!(!close(special, "1e308") && !close("1e308", special));
    }
    assert!(!close("inf", "-inf") && !close("nan", "inf"));
    let long = format!("0.{}", "3".repeat(5000));
    assert!(close(&long, &long) && !close(&format!("{long}x"), &long));
    assert!(close(&long, "0.33") && close("0.33", &long) && !close(&long, "0.5"));
    let huge = |digit: char| format!("{digit}{}.0", "0".repeat(5000));
    assert!(close(&huge('1'), "1.01e5000") && !close(&huge('1'), &huge('2')));
}
