//! Whether two readings say the same of every roll, as `exactly` and `at least three 2s` do of three
//! dice.

use num_traits::Zero;

use crate::dice::{Comparison, Dice, Entry, Events, Expression, Function, Link, Target};
use crate::distribution::{FourCounts, estimated_event_seconds};
use crate::progress::Progress;

/// Readings that take longer to compare are taken to differ, and so are asked about.
const MOST_SECONDS: f64 = 0.05;

pub(super) fn are_the_same(one: &Entry, other: &Entry) -> bool {
    let dice = one.dice().without_value();
    let (Some((link, own)), Some((other_link, others))) = (parts_of(one), parts_of(other)) else {
        return one == other;
    };
    let is_alike = dice == other.dice().without_value() && link == other_link;
    is_alike
        && own
            .iter()
            .zip(&others)
            .all(|(one, other)| always_agree(&dice, one, other))
}

/// The value or the event, and any that is set beside it. `None` for a duel.
fn parts_of(entry: &Entry) -> Option<(Link, Vec<Expression>)> {
    let events = match entry {
        Entry::Question(question) => match &question.target {
            Target::Events(events) => (**events).clone(),
            Target::Sums(range) => question.dice.events_of(*range),
            Target::Rival(..) => return None,
        },
        Entry::Dice(dice) => {
            let value = dice
                .asked_value()
                .map_or(Expression::Sum, |it| it.value.clone());
            let link = dice.condition().map_or(Link::Alone, |_| Link::Given);
            Events {
                a: value,
                b: dice.condition().cloned(),
                link,
            }
        }
    };
    Some(match events.link {
        Link::Given | Link::Versus => (events.link, events.each().cloned().collect()),
        _ => (Link::Alone, vec![events.asked()]),
    })
}

fn always_agree(dice: &Dice, one: &Expression, other: &Expression) -> bool {
    if one == other {
        return true;
    }
    // Two series whose events agree are one series.
    let other = match (one.series(), other.series()) {
        (Some(own), Some(others))
            if (own.rolls, &own.rival) == (others.rolls, &others.rival)
                && !own.event.has_goal()
                && !others.event.has_goal()
                && always_agree(dice, &own.event, &others.event) =>
        {
            other.with(&others.clone().value(), &own.clone().value())
        }
        _ => other.clone(),
    };
    let differ = Expression::apply(
        Function::Compare(Comparison::NotEqual),
        [one.clone(), other.clone()],
    );
    let events = Events::alone(differ);
    let is_quick = || estimated_event_seconds(dice, &events).is_ok_and(|it| it <= MOST_SECONDS);
    let never_differ = |counts: FourCounts| counts.count(|region| region.in_a).is_zero();
    *one == other
        || is_quick() && FourCounts::of(dice, &events, &Progress::default()).is_ok_and(never_differ)
}
