//! People who have been renamed since their game was saved.
//!
//! The game goes on under their new names while its file keeps the old, so that a rename can still be
//! undone. Only a line that has a name in it needs the two to agree.

use crate::record::{Occupant, PeopleChange, Record};
use crate::text::{LONGEST_NUMBERED, shortened};

pub(crate) struct NewNames {
    /// Each person as the file has them, with the name that they have now.
    pub names: Vec<(Occupant, String)>,
    /// Called once the file has the new names.
    pub on_written: Box<dyn FnOnce() + Send>,
}

impl NewNames {
    /// Makes the renames part of a record that shows them already. Returns their lines.
    pub(super) fn write_into(&self, record: &mut Record) -> String {
        let as_recorded: Vec<(Occupant, String)> = self
            .names
            .iter()
            .map(|(old, name)| (Occupant::person(name), old.name.clone()))
            .collect();
        record.header.rename(&as_recorded);
        let header = &record.header;
        let renamed =
            |seat| Some((seat, &self.names.iter().find(|(old, _)| *old == header.seats[seat])?.1));
        let mut waiting: Vec<_> = header.all_seats().filter_map(renamed).collect();
        let mut lines = String::new();
        let mut rename = |seat, name: String| {
            let change = PeopleChange::Rename(seat, name);
            let is_made = record.change_people(&change).is_ok();
            if is_made {
                lines += &change.line();
            }
            is_made
        };
        waiting.retain(|(seat, name)| !rename(*seat, name.to_string()));
        // A name that is taken may be given up by another of these, as in a swap.
        for (seat, _) in &waiting {
            rename(*seat, format!("Seat {}", seat.number()));
        }
        for (seat, name) in waiting {
            if !rename(seat, name.clone()) {
                rename(seat, format!("{} {}", shortened(name, LONGEST_NUMBERED), seat.number()));
            }
        }
        lines
    }
}
