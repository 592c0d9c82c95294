//! Reading a model from Knuth's text format.

use crate::cover::Model;
use crate::text::{quote, Reader, Refusal};
use std::collections::HashMap;

pub(super) const MAX_LINE_MIB: usize = 64;
pub(super) const MAX_INPUT_MIB: u64 = 128;
const MAX_ITEMS: usize = 2_000_000;
const MAX_COLOURS: usize = 1_000_000;
const MAX_OPTIONS: usize = 5_000_000;
const MAX_ENTRIES: usize = 20_000_000;

/// A problem in the text format of Knuth's DLX programs.
///
/// The first line names the primary items, then optionally `|` and the secondary items. Each
/// later line is an option, in which a secondary item may have a colour: `item:colour`. Blank
/// lines, and lines that start with `|`, are comments.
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
    pub(super) model: Model,
    dropped: Vec<usize>,
    /// The model's options, a line each, and where each line starts.
    pub(super) text: String,
    pub(super) starts: Vec<usize>,
}

impl Instance {
    /// Reads to the end of the input, in linear time. It neither prints nor ends the process.
    ///
    /// Multiplicities and costs need [`Instance::read_extended`].
    ///
    /// # Errors
    ///
    /// If the text is malformed, or passes 128 MiB, 2,000,000 items, 1,000,000 colours,
    /// 5,000,000 options or 20,000,000 items in all options.
    pub fn read(reader: Reader<'_>) -> Result<Self, Refusal> {
        let mut reader = reader.with_limits(MAX_LINE_MIB, MAX_INPUT_MIB);
        let mut parser: Option<Parser> = None;
        while let Some((line, text)) = reader.next_line()? {
            let text = text.trim_start();
            if text.is_empty() || text.starts_with('|') {
                continue;
            }
            let refuse = |cause| Refusal::new(line, cause);
            match &mut parser {
                None => parser = Some(Parser::from_items(text).map_err(refuse)?),
                Some(parser) => parser.add_option(line, text).map_err(refuse)?,
            }
        }
        let parser = parser.ok_or_else(Refusal::empty)?;
        Ok(parser.instance)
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

pub(super) struct Parser {
    pub instance: Instance,
    items: HashMap<Name, usize>,
    primary: usize,
    colours: HashMap<Name, usize>,
    options: usize,
    entries: usize,
}

fn check_limit(count: usize, limit: usize, what: &str) -> Result<(), String> {
    if count > limit {
        return Err(format!("the input is over the limit of {limit} {what}"));
    }
    Ok(())
}

impl Parser {
    pub fn from_items(text: &str) -> Result<Self, String> {
        let count = (text.split_ascii_whitespace())
            .filter(|&word| word != "|")
            .count();
        check_limit(count, MAX_ITEMS, "items")?;
        let (mut items, mut primary) = (HashMap::with_capacity(count), None);
        for word in text.split_ascii_whitespace() {
            // The bar needs no space after it.
            let name = word.strip_prefix('|').unwrap_or(word);
            if name != word && primary.replace(items.len()).is_some() {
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
        Ok(Self {
            instance: Instance {
                model: model.map_err(|error| error.to_string())?,
                dropped: Vec::new(),
                text: String::new(),
                starts: vec![0],
            },
            items,
            primary,
            colours: HashMap::new(),
            options: 0,
            entries: 0,
        })
    }

    pub fn add_option(&mut self, line: usize, text: &str) -> Result<(), String> {
        self.options += 1;
        check_limit(self.options, MAX_OPTIONS, "options")?;
        let words = text.split_ascii_whitespace();
        let entries = words.clone().map(|word| self.entry(word));
        let mut entries = entries.collect::<Result<Vec<_>, _>>()?;
        entries.sort_unstable();
        if let Some(pair) = entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            let mut names = words.filter_map(|word| word.split(':').next());
            let name = names.find(|&name| self.items[&name.into()] == pair[0].0);
            let name = quote(name.unwrap_or_default());
            return Err(format!("item {name} is in the option twice"));
        }
        let instance = &mut self.instance;
        if entries.iter().all(|&(item, _)| item >= self.primary) {
            instance.dropped.push(line);
            return Ok(());
        }
        let added = instance.model.add_coloured_option(entries);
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
