//! The crates' texts. Someone else's crate is read only once the solution is seen to reach it.

use super::flatten::flatten;
use super::package::{Package, Request, Treatment};
use super::prune::index::{Id, Index, SOLUTION};
use super::prune::reach::Reach;
use super::text::Text;
use super::{lacks, prune};
use anyhow::Result;

pub struct Sources<'a> {
    request: &'a Request<'a>,
    packages: Vec<Package>,
    pub texts: Vec<Option<Text>>,
}

impl<'a> Sources<'a> {
    pub fn new(request: &'a Request<'a>) -> Result<Self> {
        let packages = request.packages.to_vec();
        let texts = vec![None; packages.len()];
        let mut sources = Self {
            request,
            packages,
            texts,
        };
        sources.read(SOLUTION)?;
        Ok(sources)
    }

    /// Reads a crate, and those of the user's libraries and our stand-ins that it may name.
    fn read(&mut self, krate: Id) -> Result<()> {
        let text = flatten(self.request, &self.packages[krate], krate == SOLUTION)?;
        let mut dependencies = self.packages[krate].dependencies.clone();
        dependencies.retain(|name, _| text.as_str().contains(name.as_str()));
        self.texts[krate] = Some(text);
        for id in dependencies.into_values() {
            if self.texts[id].is_none() && !self.packages[id].treatment.is_external() {
                self.read(id)?;
            }
        }
        Ok(())
    }

    /// What the solution reaches, with every crate read that it leads into.
    pub fn follow(&mut self) -> Result<(Index, Reach)> {
        loop {
            let (index, reach) =
                prune::follow(&self.packages, self.texts.iter().map(Option::as_ref))?;
            let is_wanted = |&id: &Id| {
                self.texts[id].is_none()
                    && self.packages[id].treatment.is_inlined()
                    && reach.live.contains(&id)
            };
            let mut wanted: Vec<Id> = (0..self.texts.len()).filter(is_wanted).collect();
            // A method that a stand-in seems to lack may be one of a crate that is still unread.
            if wanted.is_empty() {
                wanted = lacks::find(&index, &reach);
                for &lacking in &wanted {
                    self.packages[lacking].treatment = Treatment::Vendored;
                }
            }
            if wanted.is_empty() {
                return Ok((index, reach));
            }
            wanted.into_iter().try_for_each(|id| self.read(id))?;
        }
    }

    /// Whether the user's code may name someone else's crate that the site lacks.
    pub fn may_name_others(&self) -> bool {
        let is_lacking = |id: Id| self.packages[id].treatment.is_lacking();
        self.packages
            .iter()
            .zip(&self.texts)
            .any(|(package, text)| {
                let text = text.as_ref().map_or("", Text::as_str);
                let mut dependencies = package.dependencies.iter();
                package.treatment == Treatment::Own
                    && dependencies
                        .any(|(name, &id)| is_lacking(id) && text.contains(name.as_str()))
            })
    }

    /// The same as if the site had every crate that is someone else's.
    pub fn follow_own(&self) -> Result<(Index, Reach)> {
        let texts = self.texts.iter().zip(&self.packages);
        let own =
            texts.map(|(text, package)| text.as_ref().filter(|_| !package.treatment.is_external()));
        prune::follow(&self.packages, own)
    }
}
