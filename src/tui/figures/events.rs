//! The events of a question, or else the selected sums taken as one. What they say is never hidden,
//! but which rolls are in them is.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Figure, Figures, Mask};
use crate::dice::{Dice, Events, Link, Region, SumRange};
use crate::distribution::{ChartParts, FourCounts};
use crate::explain::events::{CellLabels, CountedEvents, FirstEvent, Shade};
use crate::explain::tree::Branch;
use crate::number::Probability;
use crate::scene::View;
use crate::tui::work::{Answer, Query};

pub struct EventFigures<'a> {
    pub dice: &'a Dice,
    pub events: Arc<Events>,
    /// `None` while the answers are hidden.
    pub counted: Option<Cow<'a, CountedEvents>>,
    /// The four counts of two events, which a lesson can leave in sight without their verdict.
    working: Option<&'a CountedEvents>,
    mask: Mask,
}

impl<'a> Figures<'a> {
    /// Those of a typed question.
    pub fn asked_events(&self) -> Option<EventFigures<'a>> {
        let counted = self.events?;
        Some(EventFigures {
            dice: self.dice(),
            events: counted.events.clone(),
            counted: self.mask.reveal(Cow::Borrowed(counted)),
            working: self
                .mask
                .reveal_working(counted)
                .filter(|it| it.events.b.is_some()),
            mask: self.mask,
        })
    }

    /// The same, if they are what the screen is about.
    pub fn events_in_question(&self) -> Option<EventFigures<'a>> {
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
    pub fn events(&self) -> EventFigures<'a> {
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
        EventFigures {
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

impl EventFigures<'_> {
    pub fn link(&self) -> Link {
        self.events.link
    }

    pub fn has_b(&self) -> bool {
        self.events.b.is_some()
    }

    pub fn percent(&self) -> Figure {
        Figure::chance(self.counted.as_ref().map(|it| it.answer()))
    }

    /// A count, or a percentage where the counts are long.
    pub fn amount(&self, wanted: impl Fn(Region) -> bool) -> Figure {
        Figure::exact(self.amounts().map(|it| it.amount(wanted)))
    }

    fn amounts(&self) -> Option<&CountedEvents> {
        self.counted.as_deref().or(self.working)
    }

    /// What the amounts are. While they are hidden, so is that.
    pub fn unit(&self) -> &'static str {
        match self.amounts().map(CountedEvents::shows_counts) {
            None => "",
            Some(true) if self.dice.is_weighted() => "weights",
            Some(true) => "rolls",
            Some(false) => "chances",
        }
    }

    pub fn are_exclusive(&self) -> bool {
        let counts = self.counted.as_ref().map(|it| &it.counts);
        self.has_b() && counts.is_some_and(FourCounts::are_exclusive)
    }

    pub fn tree(&self, first: FirstEvent) -> [Branch; 2] {
        match &self.counted {
            Some(counted) => counted.tree(first),
            None => self.events.bare_tree(first, Figure::HIDDEN),
        }
    }

    /// What a condition leaves is working, which a lesson can show before the answer.
    pub fn shade_of(&self, faces: &[i64]) -> Shade {
        let shade = match self.dice.value_of(faces) {
            Some(_) => Shade::of(self.link(), self.dice.region_of(&self.events, faces)),
            None => Shade::RuledOut,
        };
        let of_condition = match shade {
            Shade::A | Shade::B if self.link() == Link::Given => Shade::B,
            Shade::RuledOut => Shade::RuledOut,
            _ => Shade::Plain,
        };
        let shown = self.mask.reveal(shade);
        shown
            .or(self.mask.reveal_working(of_condition))
            .unwrap_or(Shade::Plain)
    }

    /// The value that the question tests, or else the faces.
    pub fn label_of(&self, faces: &[i64]) -> String {
        let labels = CellLabels::new(self.dice, &self.events);
        match labels.value {
            Some(_) => Figure::exact(self.mask.reveal_working(labels.of(faces))).to_string(),
            None => labels.of(faces),
        }
    }
}
