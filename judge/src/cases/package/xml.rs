//! Reading XML within limits of size and nesting. Entities are never declared or expanded.

use super::document::{DEEPEST, Node, Value};
use anyhow::{Result, anyhow, bail, ensure};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use std::rc::Rc;

/// An element that has not ended yet.
#[derive(Default)]
struct Element {
    name: String,
    line: usize,
    entries: Vec<(String, Node)>,
    text: String,
}

/// Returns a map that holds the root element. An element with attributes or children is a map
/// of them, and any other is its text. Errors call the file `name`.
pub fn parse(text: &str, name: &str) -> Result<Node> {
    let file: Rc<str> = name.into();
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut current, mut ancestors) = (Element::default(), Vec::new());
    let (mut line, mut counted) = (1, 0);
    loop {
        let event = reader.read_event();
        let position = (reader.buffer_position() as usize).clamp(counted, text.len());
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..position]).count();
        counted = position;
        let take = || -> Result<bool> {
            match event? {
                Event::Start(tag) => {
                    ensure!(
                        ancestors.len() < DEEPEST,
                        "it nests deeper than the limit of {DEEPEST} levels"
                    );
                    ancestors.push(std::mem::replace(
                        &mut current,
                        Element::start(&tag, &file, line)?,
                    ));
                }
                Event::End(_) => {
                    let parent = ancestors.pop().unwrap_or_default();
                    let child = std::mem::replace(&mut current, parent);
                    current.entries.push(child.end(&file));
                }
                Event::Text(part) => current.text += &part.decode()?,
                Event::CData(part) => current.text += &part.decode()?,
                Event::GeneralRef(name) => current.text += &format!("&{};", name.decode()?),
                Event::DocType(_) => {
                    bail!("a DOCTYPE is not allowed, since its entities can grow without limit")
                }
                Event::Eof if ancestors.is_empty() => return Ok(true),
                Event::Eof => bail!("the file ends inside <{}>", current.name),
                _ => {}
            }
            Ok(false)
        };
        if take().map_err(|cause| anyhow!("{name}, line {line}: {cause}"))? {
            return Ok(Node::new(&file, 1, Value::Map(current.entries)));
        }
    }
}

impl Element {
    fn start(tag: &BytesStart, file: &Rc<str>, line: usize) -> Result<Self> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut entries = Vec::new();
        // The check for repeated attributes takes time by the square of their number.
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = Value::Text(attribute.unescape_value()?.into_owned());
            entries.push((text(attribute.key.0), Node::new(file, line, value)));
        }
        Ok(Self {
            name: text(tag.name().0),
            line,
            entries,
            text: String::new(),
        })
    }

    fn end(self, file: &Rc<str>) -> (String, Node) {
        let value = match self.text.trim() {
            _ if !self.entries.is_empty() => Value::Map(self.entries),
            "" => Value::Null,
            text => Value::Text(text.to_owned()),
        };
        (self.name, Node::new(file, self.line, value))
    }
}
