//! The events of a question, or else the selected sums taken as one. What they say is never hidden,
//! but which rolls are in them is.

use std::borrow::Cow;
use std::sync::Arc;

use super::Figures;
use crate::dice::{Events, SumRange};
use crate::distribution::{ChartParts, FourCounts};
use crate::explain::events::{CountedEvents, MaskedEvents};
use crate::number::Probability;
use crate::scene::View;
use crate::tui::work::{Answer, Query};

impl<'a> Figures<'a> {
    /// Those of a typed question.
    pub fn asked_events(&self) -> Option<MaskedEvents<'a>> {
        Some(MaskedEvents::of(self.dice(), self.events?, self.mask))
    }

    /// The same, if they are what the screen is about.
    pub fn events_in_question(&self) -> Option<MaskedEvents<'a>> {
        self.asked_events()
            .filter(|_| self.scene.asks_about_events())
    }

    /// The pictures of a selection need exact counts, which the figures may have done without.
    pub fn exact_query(&self) -> Option<Query> {
        let shows_selection = self.scene.view == View::Events && self.asked_events().is_none();
        let is_needed = shows_selection && self.main.is_estimated();
        is_needed.then(|| Query::Exact(self.dice().clone()))
    }

    fn exact_chance(&self, event: SumRange) -> Option<Probability> {
        let Some(query) = self.exact_query() else {
            return self.main.probability(event)?.exact().cloned();
        };
        match self.store.answer(&query)? {
            Answer::Exact(distribution) => self.mask.reveal(distribution.chance(event)),
            _ => None,
        }
    }

    /// Without a typed question, the selection is the event.
    pub fn events(&self) -> MaskedEvents<'a> {
        if let Some(asked) = self.asked_events() {
            return asked;
        }

        let (dice, selected) = (self.dice(), self.selected.counted);
        let events = Arc::new(Events::alone(dice.event_of(selected)));
        let counted = self.exact_chance(selected).map(|chance| CountedEvents {
            dice: dice.clone(),
            events: events.clone(),
            counts: FourCounts::of_one(&chance),
            series: self.series.cloned(),
        });
        MaskedEvents {
            dice,
            events,
            counted: counted.map(Cow::Owned),
            working: None,
            mask: self.mask,
        }
    }

    /// A chart of one set of dice is shaded by the typed question.
    pub fn chart_parts_query(&self) -> Option<Query> {
        let is_shaded = self.scene.view == View::Chart && self.rival.is_none();
        Some(Query::ChartParts {
            dice: self.dice().clone(),
            events: self.events.filter(|_| is_shaded)?.events.clone(),
        })
    }

    /// `None` until they have come, and while they are hidden. `Some(None)` if they take too long.
    pub(super) fn chart_parts(&self) -> Option<Option<&'a ChartParts>> {
        match self
            .mask
            .reveal(self.store.answer(&self.chart_parts_query()?)?)?
        {
            Answer::ChartParts(parts) => Some(parts.as_deref()),
            _ => None,
        }
    }

    pub fn is_too_slow_to_shade(&self) -> bool {
        matches!(self.chart_parts(), Some(None))
    }
}
