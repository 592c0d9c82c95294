//! The multiplicities of Knuth's DLX3 and the costs of his DLX5.

use super::knuth::{Instance, Parser, MAX_INPUT_MIB, MAX_LINE_MIB};
use crate::cover::Model;
use crate::text::{quote, Reader, Refusal};
use std::ops::RangeInclusive;
use std::str::FromStr;

impl Instance {
    /// As [`Instance::read`], but a primary item may be declared with a multiplicity, as `3|item`
    /// or `0:2|item`. After its first item, an option may have words such as `|7`, which add up to
    /// its cost. A submission that calls this carries the engines for multiplicities.
    ///
    /// # Errors
    ///
    /// As [`Instance::read`], and if an option costs 2⁶⁴ or more.
    pub fn read_extended(reader: Reader<'_>) -> Result<Self, Refusal> {
        let mut reader = reader.with_limits(MAX_LINE_MIB, MAX_INPUT_MIB);
        let mut parser = None;
        while let Some((line, text)) = reader.next_line()? {
            let refuse = |cause| Refusal::new(line, cause);
            match (text.trim_start(), &mut parser) {
                (text, _) if text.is_empty() || text.starts_with('|') => {}
                (text, None) => parser = Some(read_items(text).map_err(refuse)?),
                (text, Some(parser)) => read_option(parser, line, text).map_err(refuse)?,
            }
        }
        Ok(parser.ok_or_else(Refusal::empty)?.instance)
    }
}

fn read_items(text: &str) -> Result<Parser, String> {
    let bare = |word: &str| {
        let declared = word.strip_prefix('|').unwrap_or(word);
        let name = split_prefix(declared).map_or(declared, |(_, name)| name);
        [&word[..word.len() - declared.len()], name, " "].concat()
    };
    let mut parser =
        Parser::from_items(&text.split_ascii_whitespace().map(bare).collect::<String>())?;
    set_multiplicities(text, &mut parser.instance.model)?;
    Ok(parser)
}

fn read_option(parser: &mut Parser, line: usize, text: &str) -> Result<(), String> {
    if !text.contains('|') {
        return parser.add_option(line, text);
    }
    let (cost, option) = (total_cost(text)?, parser.instance.model.option_count());
    let words: Vec<&str> = text.split_ascii_whitespace().collect();
    let items: Vec<&str> = words
        .iter()
        .copied()
        .filter(|word| !word.starts_with('|'))
        .collect();
    parser.add_option(line, &items.join(" "))?;
    // An option with no primary item has been dropped. Any other is printed with its cost.
    let instance = &mut parser.instance;
    if instance.model.set_cost(option, cost).is_ok() {
        instance.text.truncate(instance.starts[option]);
        instance.text.extend([&words.join(" "), "\n"]);
        instance.starts[option + 1] = instance.text.len();
    }
    Ok(())
}

fn whole_number<T: FromStr>(digits: &str) -> Option<T> {
    let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse().ok().filter(|_| is_plain)
}

/// The multiplicity and the name in a word that has both.
fn split_prefix(word: &str) -> Option<(&str, &str)> {
    let starts_with_digit = word.starts_with(|first: char| first.is_ascii_digit());
    word.split_once('|').filter(|_| starts_with_digit)
}

fn set_multiplicities(items: &str, model: &mut Model) -> Result<(), String> {
    let words = items.split_ascii_whitespace().filter(|&word| word != "|");
    for (item, word) in words.enumerate() {
        if let Some((bounds, name)) = split_prefix(word.strip_prefix('|').unwrap_or(word)) {
            let refuse = |expected| format!("expected {expected} in {}", quote(word));
            let range = multiplicity(bounds, name).map_err(refuse)?;
            if model.set_multiplicity(item, range).is_err() {
                let name = quote(name);
                return Err(format!("secondary item {name} may not have a multiplicity"));
            }
        }
    }
    Ok(())
}

/// The range that `bounds` gives to `name`, or what was expected instead.
fn multiplicity(bounds: &str, name: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = bounds.split_once(':').unwrap_or((bounds, bounds));
    match (whole_number::<usize>(least), whole_number(most)) {
        _ if name.is_empty() => Err("a name"),
        (Some(least), Some(most)) if most >= least.max(1) => Ok(least..=most),
        (Some(_), Some(_)) => Err("an upper bound of at least 1 and at least the lower"),
        _ => Err("a multiplicity such as 3|name or 0:2|name"),
    }
}

fn total_cost(option: &str) -> Result<u64, String> {
    let mut total = 0u64;
    for word in option.split_ascii_whitespace() {
        if let Some(digits) = word.strip_prefix('|') {
            let sum = whole_number(digits).and_then(|cost| total.checked_add(cost));
            let expected = "expected a cost such as |7, and under 2^64 in all";
            total = sum.ok_or_else(|| format!("{expected}, not {}", quote(word)))?;
        }
    }
    Ok(total)
}
