//! The streaming comparisons against versions that hold everything in memory.

use super::*;

/// Hands out a few bytes at a time, so that block edges fall everywhere.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(self.1 as u64).read(buffer)
    }
}

fn accepts(mode: Mode, output: &[u8], answer: &[u8], steps: [usize; 2]) -> bool {
    let comparison = Comparison {
        mode,
        tolerance: 0.1,
    };
    let mismatch = first_mismatch(
        &comparison,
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

fn obviously_accepts(mode: Mode, output: &[u8], answer: &[u8]) -> bool {
    let [found, expected] = [output, answer].map(|text| {
        let tokens = text.split(|byte| b" \t\n\r\x0b\x0c".contains(byte));
        tokens.filter(|token| !token.is_empty()).collect::<Vec<_>>()
    });
    match mode {
        Mode::Exact => output == answer,
        Mode::Default => lines(output) == lines(answer),
        Mode::Tokens => found == expected,
        Mode::Floats => {
            let mut pairs = found.iter().zip(&expected);
            found.len() == expected.len() && pairs.all(|(a, b)| a == b || is_close(a, b, 0.1))
        }
    }
}

/// `COMPARISON_ROUNDS=100000000` makes this a fuzzer.
#[test]
fn streams_agree_with_the_obvious_comparisons() {
    let rounds = std::env::var("COMPARISON_ROUNDS").map_or(10_000, |count| count.parse().unwrap());
    let alphabet = b"   \n\n\r\t\x0b00119..-e\xff\0";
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
        for mode in [Mode::Default, Mode::Exact, Mode::Tokens, Mode::Floats] {
            let expected = obviously_accepts(mode, &output, &answer);
            assert_eq!(
                accepts(mode, &output, &answer, steps),
                expected,
                "{mode:?}, seed {seed}"
            );
            verdicts_seen.insert((mode as u8, expected));
        }
    }
    assert_eq!(verdicts_seen.len(), 8);
}

#[test]
fn the_tolerance_applies_to_decimals_alone() {
    let close = |output: &str, answer: &str| {
        accepts(Mode::Floats, output.as_bytes(), answer.as_bytes(), [3, 5])
    };
    assert!(close("0.4", "0.3") && close("1050", "1000.0") && close("1e-3", "0.0"));
    assert!(!close("0.41", "0.3") && !close("1200", "1000.0"));
    assert!(close("7.00", "7") && !close("7.01", "7") && !close("1001", "1000"));
    assert!(!close("9007199254740993", "9007199254740992"));
    assert!(close("inf nan", "inf nan"));
    for special in ["inf", "-inf", "nan", "1e999"] {
        assert!(!close(special, "1e308") && !close("1e308", special));
    }
    assert!(!close("inf", "-inf") && !close("nan", "inf"));
    let long = format!("0.{}", "3".repeat(5000));
    assert!(close(&long, &long) && !close(&format!("{long}x"), &long));
}
