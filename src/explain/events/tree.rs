//! The tree: first one event, and then the other, given what became of the first.

use super::formulas::product;
use super::{CountedEvents, Shade, TableLine, brief};
use crate::dice::{Events, Link, Region};
use crate::explain::tree::Branch;

/// Stands for a chance given what cannot happen.
const UNDEFINED: &str = "-";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FirstEvent {
    A,
    B,
}

impl FirstEvent {
    fn letters(self) -> [char; 2] {
        match self {
            Self::A => ['A', 'B'],
            Self::B => ['B', 'A'],
        }
    }

    fn region(self, in_first: bool, in_second: bool) -> Region {
        match self {
            Self::A => Region::new(in_first, in_second),
            Self::B => Region::new(in_second, in_first),
        }
    }
}

fn shade_of(letter: char, holds: bool) -> Shade {
    match letter {
        _ if !holds => Shade::Plain,
        'A' => Shade::A,
        _ => Shade::B,
    }
}

impl Events {
    /// A condition comes first, so that the answer stands on a branch.
    pub(crate) fn first_in_tree(&self, is_reversed: bool) -> FirstEvent {
        if self.b.is_some() && (self.link == Link::Given) != is_reversed {
            FirstEvent::B
        } else {
            FirstEvent::A
        }
    }

    /// With `unknown` for every number. One event alone has no twigs.
    pub(crate) fn bare_tree(&self, first: FirstEvent, unknown: &str) -> [Branch; 2] {
        let [first_letter, second_letter] = first.letters();
        let branch = |letter, holds| {
            Branch::new(
                TableLine(Some(holds)).heading(letter),
                shade_of(letter, holds),
                unknown,
            )
        };

        [true, false].map(|in_first| {
            let twig = |in_second| {
                let shade_of_tip = Shade::of(self.link, first.region(in_first, in_second));
                branch(second_letter, in_second).ending_in(unknown, shade_of_tip)
            };
            let twigs = self.b.iter().flat_map(|_| [true, false].map(twig));
            branch(first_letter, in_first).with_twigs(twigs.collect())
        })
    }
}

impl CountedEvents {
    pub fn tree(&self, first: FirstEvent) -> [Branch; 2] {
        let mut forks = self.events.bare_tree(first, UNDEFINED);
        for (fork, in_first) in forks.iter_mut().zip([true, false]) {
            let tips = [true, false].map(|in_second| first.region(in_first, in_second));
            let is_on_fork = |region| tips.contains(&region);
            let of_fork = self.counts.chance(is_on_fork);
            fork.chance = brief(&of_fork);

            for (twig, tip) in fork.twigs.iter_mut().zip(tips) {
                let of_tip = self.counts.chance(|region| region == tip);
                twig.product = brief(&of_tip);
                if let Some(given) = self.counts.chance_given(|it| it == tip, is_on_fork) {
                    twig.chance = brief(&given);
                    twig.product = product(&of_fork, &given, &of_tip);
                }
            }
        }
        forks
    }
}
