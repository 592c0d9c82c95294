//! Reading a model from Knuth's text format.

use crate::cover::Model;
use crate::input::{quote, Reader, Refusal};
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

const MAX_LINE_MIB: usize = 64;
const MAX_INPUT_MIB: u64 = 128;
const MAX_ITEMS: usize = 2_000_000;
const MAX_COLOURS: usize = 1_000_000;
const MAX_OPTIONS: usize = 5_000_000;
const MAX_ENTRIES: usize = 20_000_000;

const COMMENTS: &str = "in this format a comment starts with |";

/// A problem in the text format of Knuth's DLX programs.
///
/// The first line names the primary items, then optionally `|` and the secondary items. Each
/// later line is an option, in which a secondary item may have a colour: `item:colour`. Blank
/// lines, and lines that start with `|`, are comments.
///
/// A primary item may be declared with a multiplicity, as `3|item` or `0:2|item`. After its first
/// item, an option may have words such as `|7`, which add up to its cost.
///
/// ```
/// use shared::cover::{Instance, Solver};
/// use shared::input::Reader;
///
/// let instance = Instance::read(Reader::new(&b"a | x\nx\na  x:red\n"[..]))?;
/// assert_eq!(instance.dropped_lines(), [2]);
/// let solution = Solver::automatic(instance.model()).first().unwrap();
/// assert_eq!(instance.option_line(solution[0]), "a x:red\n");
/// # Ok::<(), shared::input::Refusal>(())
/// ```
pub struct Instance {
    model: Model,
    dropped: Vec<usize>,
    /// The model's options, a line each, and where each line starts.
    text: String,
    starts: Vec<usize>,
}

impl Instance {
    /// Reads to the end of the input, in linear time, with any multiplicities and costs. It neither
    /// prints nor ends the process.
    ///
    /// # Errors
    ///
    /// If the text is malformed, or passes 128 MiB, 2,000,000 items, 1,000,000 colours,
    /// 5,000,000 options or 20,000,000 items in all options, or if an option costs 2⁶⁴ or more.
    pub fn read_extended(reader: Reader<'_>) -> Result<Self, Refusal> {
        let mut reader = reader.with_limits(MAX_LINE_MIB, MAX_INPUT_MIB);
        let mut parser: Option<Parser> = None;
        // The line of items, if it opens as other formats' comments do. It may still be items.
        let mut doubtful = None;
        while let Some((line, text)) = reader.next_line()? {
            let text = text.trim_start();
            if text.is_empty() || text.starts_with('|') {
                continue;
            }
            let like_comment = ["//", "/*", "#", "%"].iter().any(|it| text.starts_with(it));
            let result = match &mut parser {
                Some(parser) => parser.add_option(line, text),
                None => {
                    doubtful = like_comment.then_some(line);
                    Parser::from_items(text).map(|new| parser = Some(new))
                }
            };
            result.map_err(|cause| match like_comment || doubtful.is_some() {
                true => Refusal::new(line, cause).with_hint(COMMENTS),
                false => Refusal::new(line, cause),
            })?;
        }
        let parser = parser.ok_or_else(Refusal::empty)?;
        if let (Some(line), false) = (doubtful, parser.uses_first_item) {
            return Err(
                Refusal::new(line, "no option has this line's first item").with_hint(COMMENTS)
            );
        }
        Ok(parser.instance)
    }

    /// As [`Instance::read_extended`], for a program that would misjudge a model with multiplicities
    /// or costs: it refuses them.
    pub fn read(reader: Reader<'_>) -> Result<Self, Refusal> {
        let instance = Self::read_extended(reader)?;
        match instance.model.has_multiplicities() || instance.text.contains('|') {
            true => Err(Refusal::new(
                0,
                "this program takes no multiplicities or costs",
            )),
            false => Ok(instance),
        }
    }

    /// The items and options, numbered in the order of the text.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The lines of the options that were left out for having no primary item.
    pub fn dropped_lines(&self) -> &[usize] {
        &self.dropped
    }

    /// An option as it was written, with single spaces and a line end.
    ///
    /// # Panics
    ///
    /// If the model has no such option.
    pub fn option_line(&self, option: usize) -> &str {
        &self.text[self.starts[option]..self.starts[option + 1]]
    }
}

/// The name of an item or a colour. A short one lies in the hash table itself, which spares a
/// large input a cache miss for each word.
#[derive(PartialEq, Eq, Hash)]
enum Name {
    /// Padded with NUL, which a reader never returns.
    Short([u8; 16]),
    Long(Box<str>),
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        let mut bytes = [0; 16];
        match bytes.get_mut(..text.len()) {
            Some(start) => start.copy_from_slice(text.as_bytes()),
            None => return Self::Long(text.into()),
        }
        Self::Short(bytes)
    }
}

struct Parser {
    instance: Instance,
    items: HashMap<Name, usize>,
    primary: usize,
    colours: HashMap<Name, usize>,
    options: usize,
    entries: usize,
    uses_first_item: bool,
}

fn check_limit(count: usize, limit: usize, what: &str) -> Result<(), String> {
    if count > limit {
        return Err(format!("the input is over the limit of {limit} {what}"));
    }
    Ok(())
}

impl Parser {
    fn from_items(text: &str) -> Result<Self, String> {
        let count = (text.split_ascii_whitespace())
            .filter(|&word| word != "|")
            .count();
        check_limit(count, MAX_ITEMS, "items")?;
        let (mut items, mut primary) = (HashMap::with_capacity(count), None);
        let mut multiplicities = Vec::new();
        for word in text.split_ascii_whitespace() {
            // The bar needs no space after it.
            let declared = word.strip_prefix('|').unwrap_or(word);
            let name = match declared.split_once('|') {
                Some((bounds, name)) if bounds.starts_with(|c: char| c.is_ascii_digit()) => {
                    let refuse = |expected| format!("expected {expected} in {}", quote(word));
                    let range = multiplicity(bounds, name).map_err(refuse)?;
                    multiplicities.push((items.len(), name, range));
                    name
                }
                _ => declared,
            };
            if declared != word && primary.replace(items.len()).is_some() {
                return Err("the line of items has a second \"|\"".into());
            } else if name.contains(['|', ':']) {
                let name = quote(name);
                return Err(format!(
                    "an item's name may not hold \"|\" or \":\", as {name} does"
                ));
            } else if !name.is_empty() && items.insert(name.into(), items.len()).is_some() {
                return Err(format!("item {} is declared twice", quote(name)));
            }
        }
        let primary = primary.unwrap_or(items.len());
        let model = Model::new(primary, items.len() - primary);
        let mut model = model.map_err(|error| error.to_string())?;
        for (item, name, range) in multiplicities {
            let refuse = |_| format!("secondary item {} may not have a multiplicity", quote(name));
            model.set_multiplicity(item, range).map_err(refuse)?;
        }
        Ok(Self {
            instance: Instance {
                model,
                dropped: Vec::new(),
                text: String::new(),
                starts: vec![0],
            },
            items,
            primary,
            colours: HashMap::new(),
            options: 0,
            entries: 0,
            uses_first_item: false,
        })
    }

    fn add_option(&mut self, line: usize, text: &str) -> Result<(), String> {
        self.options += 1;
        check_limit(self.options, MAX_OPTIONS, "options")?;
        let words = text.split_ascii_whitespace();
        let (mut entries, mut cost) = (Vec::new(), 0);
        for word in words.clone() {
            match word.strip_prefix('|') {
                None => entries.push(self.entry(word)?),
                Some(digits) => {
                    let sum = whole_number(digits).and_then(|more| u64::checked_add(cost, more));
                    let expected = "expected a cost such as |7, and under 2^64 in all";
                    cost = sum.ok_or_else(|| format!("{expected}, not {}", quote(word)))?;
                }
            }
        }
        entries.sort_unstable();
        if let Some(pair) = entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            let mut names = words.filter_map(|word| word.split(':').next());
            let name = names.find(|&name| self.items.get(&name.into()) == Some(&pair[0].0));
            let name = quote(name.unwrap_or_default());
            return Err(format!("item {name} is in the option twice"));
        }
        self.uses_first_item |= entries[0].0 == 0;
        let instance = &mut self.instance;
        if entries.iter().all(|&(item, _)| item >= self.primary) {
            instance.dropped.push(line);
            return Ok(());
        }
        let added = instance.model.add_coloured_option(entries);
        let added = added.and_then(|option| instance.model.set_cost(option, cost));
        added.map_err(|error| error.to_string())?;
        instance.text.extend(words.flat_map(|word| [word, " "]));
        instance.text.pop();
        instance.text.push('\n');
        instance.starts.push(instance.text.len());
        Ok(())
    }

    /// The item and the colour that `word` names.
    fn entry(&mut self, word: &str) -> Result<(usize, Option<usize>), String> {
        self.entries += 1;
        check_limit(self.entries, MAX_ENTRIES, "items in all options")?;
        let parts = word.split_once(':');
        let name = parts.map_or(word, |(name, _)| name);
        let Some(&item) = self.items.get(&name.into()) else {
            return Err(format!("unknown item {}", quote(name)));
        };
        let Some((_, colour)) = parts else {
            return Ok((item, None));
        };
        if item < self.primary {
            return Err(format!(
                "primary item {} may not have a colour",
                quote(name)
            ));
        }
        if colour.is_empty() {
            return Err(format!("expected a colour after {}", quote(word)));
        }
        let unused = self.colours.len();
        let colour = *self.colours.entry(colour.into()).or_insert(unused);
        check_limit(self.colours.len(), MAX_COLOURS, "colours")?;
        Ok((item, Some(colour)))
    }
}

fn whole_number<T: FromStr>(digits: &str) -> Option<T> {
    let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse().ok().filter(|_| is_plain)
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
