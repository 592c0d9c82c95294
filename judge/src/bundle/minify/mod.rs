//! Making library code short without changing what it means.

mod locals;
mod spaces;

/// `source` is a run of items.
pub fn minify(source: &str) -> syn::Result<String> {
    spaces::squeeze(&locals::shorten(source)?)
}

/// `a` to `z`, then `aa` and so on, without the keywords.
fn short_names() -> impl Iterator<Item = String> {
    let spell = |mut number: usize| {
        let mut name = String::new();
        while number > 0 {
            name.push(char::from(b'a' + ((number - 1) % 26) as u8));
            number = (number - 1) / 26;
        }
        name
    };
    let is_free = |name: &String| syn::parse_str::<syn::Ident>(name).is_ok() && name != "gen";
    (1..).map(spell).filter(is_free)
}
