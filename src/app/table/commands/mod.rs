//! Everything that can be done at a table. Each command has one definition, from which its key, its words, the
//! help, the menu, the footer and the check for clashing keys are all made.

mod ending;
mod hosting;
mod looking;
mod moves;
mod people;
mod real_dice;

use std::borrow::Cow;
use std::sync::LazyLock;

use anyhow::Result;

use super::TableScreen;
use crate::app::game::Sight;
use crate::app::{Argument, Command, Context, Input, Keys, Next, TableAction};
use crate::app::{CommandId, Letter, ListedCommand, Timing};

/// In the footer's order, the most useful first. A key means the first command that has it.
const GROUPS: [Group; 12] = [
    people::WAITING,
    hosting::JOIN_REQUESTS,
    moves::MOVES,
    ending::AFTER_A_GAME,
    ending::AFTER_AN_EXERCISE,
    hosting::TALK,
    real_dice::ENTRIES,
    looking::LOOKING,
    hosting::TABLE,
    looking::SETTINGS,
    ending::WAYS_OUT,
    people::TYPED,
];

static DEFINITIONS: LazyLock<Vec<&TableCommand>> =
    LazyLock::new(|| GROUPS.iter().flat_map(|group| group.commands).collect());

impl Default for Keys {
    /// Each command's usual letter.
    fn default() -> Self {
        let usual = |id: CommandId| (id.word(), id.definition().letter);
        Self::new(CommandId::all().map(usual))
    }
}

/// Commands that a table has or lacks together. Their words are understood at any table, so that a refusal
/// can say why.
struct Group {
    is_present: fn(&Sight) -> bool,
    commands: &'static [TableCommand],
}

pub(crate) struct TableCommand {
    /// What is typed in the line mode. The first is also its label, and its name in the config.
    pub words: &'static [&'static str],
    pub letter: Letter,
    /// Keys that no config changes.
    keys: &'static [Input],
    pub argument: Argument,
    help: &'static str,
    pub timing: Timing,
    /// Where it is shown just now, and whether its key works.
    offer: fn(&Sight) -> Offer,
    /// Refuses it before its argument is asked for, if no answer could be accepted.
    pub(super) check: fn(&mut TableScreen) -> Result<()>,
    /// It is given the text that followed the word.
    pub(super) run: fn(&mut TableScreen, &str, &mut Context) -> Result<Next>,
}

struct Offer {
    key_works: bool,
    is_in_help: bool,
    is_in_menu: bool,
    is_in_footer: bool,
    /// Whether the end of a game offers it.
    is_in_ending: bool,
    label: Option<Cow<'static, str>>,
    /// What it does just now, in place of the usual words.
    about: Option<Cow<'static, str>>,
}

impl Offer {
    /// Its key works, and it is shown nowhere.
    const HIDDEN: Self = Self {
        key_works: true,
        is_in_help: false,
        is_in_menu: false,
        is_in_footer: false,
        is_in_ending: false,
        label: None,
        about: None,
    };

    const IN_FOOTER: Self = Self { is_in_footer: true, ..Self::HIDDEN };

    fn in_help(is_in_help: bool) -> Self {
        Self { is_in_help, ..Self::HIDDEN }
    }

    /// Its key works, and is in the footer, only if `is_offered`.
    fn only_if(is_offered: bool) -> Self {
        Self { key_works: is_offered, is_in_footer: is_offered, ..Self::HIDDEN }
    }

    fn in_menu(self, is_in_menu: bool) -> Self {
        Self { is_in_menu, ..self }
    }

    fn in_footer(self, is_in_footer: bool) -> Self {
        Self { is_in_footer, ..self }
    }
}

/// The definition that others begin from: no key, no argument, and always in the help.
const PLAIN: TableCommand = TableCommand {
    words: &[],
    letter: Letter::None,
    keys: &[],
    argument: Argument::None,
    help: "",
    timing: Timing::AnyTime,
    offer: |_| Offer::in_help(true),
    check: |_| Ok(()),
    run: |_, _, _| Ok(Next::Stay),
};

impl CommandId {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..DEFINITIONS.len()).map(Self)
    }

    /// The command whose first word this is.
    pub fn named(word: &str) -> Option<Self> {
        Self::all().find(|id| id.word() == word)
    }

    pub fn definition(self) -> &'static TableCommand {
        DEFINITIONS[self.0]
    }

    /// Empty for a command that has only a key.
    pub fn word(self) -> &'static str {
        self.definition().words.first().copied().unwrap_or_default()
    }

    /// Its words and its letter, which are all that is needed to read a line.
    pub(super) fn to_command(self, keys: &Keys) -> Command {
        let definition = self.definition();
        let command = Command::new(TableAction::Run(self), self.word())
            .words(definition.words)
            .about(definition.help);
        Command {
            keys: keys.letter(self.word()).map(Input::Char).into_iter().collect(),
            argument: definition.argument,
            ..command
        }
    }
}

/// The commands of the groups that a table has.
pub(super) fn listed(sight: &Sight) -> Vec<ListedCommand> {
    let is_present = GROUPS
        .iter()
        .flat_map(|group| std::iter::repeat_n((group.is_present)(sight), group.commands.len()));
    let present = CommandId::all().zip(is_present).filter(|(_, is_present)| *is_present);
    present.map(|(id, _)| list(id, sight)).collect()
}

fn list(id: CommandId, sight: &Sight) -> ListedCommand {
    let definition = id.definition();
    let offer = (definition.offer)(sight);
    let mut command = id.to_command(&sight.context.keys).in_footer(offer.is_in_footer);
    command.keys.extend(definition.keys);
    if let Some(label) = offer.label {
        command.label = label;
    }
    if let Some(about) = offer.about {
        command.about = about;
    }
    ListedCommand {
        command,
        timing: definition.timing,
        key_works: offer.key_works,
        opens_field: matches!(definition.argument, Argument::Asked(_)),
        is_in_help: offer.is_in_help,
        is_in_menu: offer.is_in_menu,
        is_in_ending: offer.is_in_ending,
    }
}
