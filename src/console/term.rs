//! What a terminal can do, going by the name that it gives itself.

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colours {
    None,
    Eight,
    Many,
}

pub(crate) struct Term {
    pub colours: Colours,
    /// Whether the window's title can be set. A terminal without titles would print the title as text.
    pub has_title: bool,
}

impl Term {
    /// Looks up a value of `TERM`. Nearly every terminal has many colours and a title, so only the known
    /// exceptions are listed.
    pub fn of(name: &str) -> Self {
        let begins = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
        let ends = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        let is_hardware = begins(&["dumb", "vt1", "vt2", "vt3", "vt4", "vt5"]);
        let is_console = begins(&["linux", "ansi", "cons", "pcansi", "sun", "wsvt"]);
        let colours = if is_hardware || ends(&["-mono", "-m", "-old"]) {
            Colours::None
        } else if is_console || ends(&["-color", "-8color", "-16color", "-88color"]) {
            Colours::Eight
        } else {
            Colours::Many
        };
        Self { colours, has_title: !is_hardware && !is_console }
    }
}
