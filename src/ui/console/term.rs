//! What a terminal can do, going by the name that it gives itself.

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colours {
    None,
    Eight,
    Many,
}

#[derive(Clone, Copy)]
pub(crate) struct Term {
    /// Whether it can only print lines.
    pub is_dumb: bool,
    pub colours: Colours,
    /// Whether the window's title can be set. A terminal without titles would print the title as text.
    pub has_title: bool,
    /// Whether clicks are asked for. While they are, GNU screen holds a lone Esc until the next key.
    pub has_mouse: bool,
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
        Self {
            is_dumb: begins(&["dumb"]),
            colours,
            has_title: !is_hardware && !is_console,
            has_mouse: !begins(&["screen"]),
        }
    }

    /// This process's own terminal.
    pub(super) fn local() -> Self {
        let is_set = |name| std::env::var_os(name).is_some();
        let named = Self::of(&std::env::var("TERM").unwrap_or_default());
        Self {
            has_title: named.has_title && super::tty::writes_escapes(),
            // Tmux may call itself screen, and screen may be told to call itself anything.
            has_mouse: !is_set("STY") && (named.has_mouse || is_set("TMUX")),
            ..named
        }
    }

    /// Switches to the alternate screen, hides the cursor, has the number pad type digits, and turns on
    /// bracketed paste and the reporting of clicks and the wheel. Crossterm's own command would
    /// report every movement too.
    pub(super) fn enter_screen(self) -> String {
        let mouse = if self.has_mouse { "\x1b[?1000h\x1b[?1006h" } else { "" };
        format!("\x1b[?1049h\x1b[?25l\x1b>\x1b[?2004h{mouse}")
    }
}

/// Undoes [`Term::enter_screen`]. It clears the screen first, since a terminal with no alternate screen
/// would keep the last frame, and later output would be written over it.
pub(super) const LEAVE_SCREEN: &str =
    "\x1b[0m\x1b[H\x1b[J\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?25h\x1b[?1049l";
