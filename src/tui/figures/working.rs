//! The worked solution of what is asked on screen.

use super::Figures;
use crate::dice::Entry;
use crate::explain::working::Working;
use crate::tui::work::{Answer, Query};

impl<'a> Figures<'a> {
    /// A value asks for its mean, until some of its bars are selected.
    pub fn asks_for_a_mean(&self) -> bool {
        let has_value = self.dice().asked_value().is_some() && !self.dice().scale().has_names();
        has_value && self.events.is_none() && self.scene.selection.chosen.is_none()
    }

    pub fn working_query(&self) -> Query {
        let dice = self.dice().clone();
        let of_selection = || dice.events_of(self.selected.counted).into();
        let events = self
            .events
            .map_or_else(of_selection, |it| it.events.clone());
        let events = Some(events).filter(|_| !self.asks_for_a_mean());
        Query::Working {
            dice,
            events,
            with_variance: !self.context.is_practice,
        }
    }

    pub fn task_in_words(&self) -> String {
        match self.working_query() {
            Query::Working {
                dice,
                events: Some(events),
                ..
            } => format!("Find the chance that {}.", events.in_words(&dice)),
            _ => {
                let value = Entry::Dice(self.dice().clone()).asked_in_words();
                value.unwrap_or_default() + " Find its mean and its variance."
            }
        }
    }

    /// `None` until it has come, and while the answers are hidden. `Some(None)` if there is no short way.
    pub fn working(&self) -> Option<Option<&'a Working>> {
        match self
            .mask
            .reveal(self.store.answer(&self.working_query())?)?
        {
            Answer::Working(working) => Some(working.as_ref()),
            _ => None,
        }
    }
}
