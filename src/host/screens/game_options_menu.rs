//! The menu in which a table's host chooses its game, on a standing server.

use super::table_handle::TableHandle;
use crate::app::{
    Action, Command, Content, Context, Field, HostAction, Next, Page, Row, Screen, words,
};
use crate::host::game_options::USUAL;
use crate::house::PRESETS;
use crate::rules::Points;
use crate::text::commas;

pub(in crate::host) struct GameOptionsMenu(pub TableHandle);

impl Screen for GameOptionsMenu {
    fn content(&self, _: &Context) -> Content<'_> {
        let usual = &self.0.registry.service.policy.setup;
        let chosen = self.0.look(|room, _| (room.choice.preset.clone(), room.setup.clone()));
        let (preset, setup) = chosen.unwrap_or((None, usual.clone()));
        let row = |command, label, about: String, field| {
            Row::with_field(Command::new(command, label).about(about), field)
        };

        let names: Vec<&str> =
            [USUAL].into_iter().chain(PRESETS.iter().map(|preset| preset.0)).collect();
        let about = PRESETS
            .iter()
            .find(|known| Some(known.0) == preset.as_deref())
            .map(|known| known.1.into());
        let about = about
            .unwrap_or_else(|| format!("this server's: {}", words::rules::summary(&usual.rules)));
        let targets: [Points; 8] = [1000, 2000, 3000, 4000, 5000, 10_000, 15_000, 20_000];
        let target = Field::choice(commas(setup.rules.settings().target), &targets.map(commas));
        let rows = vec![
            row(
                HostAction::Rules,
                "Rules",
                about,
                Field::choice(preset.unwrap_or(USUAL.into()), &names),
            ),
            row(HostAction::Target, "Target", String::new(), target),
            row(
                HostAction::Gods,
                "The Gods",
                "they answer prayers, or spurn them".into(),
                Field::switch(setup.gods),
            ),
        ];
        Page::menu("The game", rows).into()
    }

    fn update(&mut self, action: Action, text: &str, _: &mut Context) -> anyhow::Result<Next> {
        if let Action::Host(command) = action {
            self.0.run(command, text)?;
        }
        Ok(Next::Stay)
    }
}
