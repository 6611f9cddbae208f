//! The rules of probability, in the numbers of one question.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{CountedEvents, brief, is_countable, short_fraction, sign_for};
use crate::dice::Comparison::{AtLeast, Equal};
use crate::dice::{Counted, Event, Function, Idiom, Link, NumberTest, Region};
use crate::distribution::Term;
use crate::number::Probability;
use crate::number::digits::{Percentage, always_percent};
use crate::text::{joined, superscript};

/// A longer product is written with its middle left out, or else not at all.
const MOST_FACTORS: usize = 3;
/// So that a frame is never held up.
const MOST_FACES_LOOKED_AT: u64 = 10_000;

impl CountedEvents {
    /// What follows `P(...)`: ` = 1 − (5/6)⁴ = 671/1296 ≈ 51.77%`.
    pub fn worked_answer(&self) -> String {
        let working = match self.events.link {
            _ if self.series.is_some() => self.formula_of_series().map(|it| format!(" = {it}")),
            Link::Alone => self.complement().map(|it| format!(" = {it}")),
            Link::Or => Some(self.addition_of_chances()),
            _ => None,
        };
        working.unwrap_or_default() + &self.plain_answer()
    }

    /// `(5/6)² × 1/6`.
    pub fn formula_of_series(&self) -> Option<String> {
        self.series.as_ref()?.formula_of(&self.events)
    }

    /// ` = 6/36 = 1/6 ≈ 16.67%`.
    pub fn plain_answer(&self) -> String {
        let chance = self.answer();
        let (count, total) = (chance.count(), chance.total());

        // The total of endless dice is only as large as this question needs.
        let has_counts = is_countable(total) && !self.dice.has_no_end();
        let mut fractions = Vec::from_iter(has_counts.then(|| format!("{count}/{total}")));
        fractions.extend(short_fraction(&chance));
        fractions.dedup();

        let percent = format!(" {}", Percentage::always(count, total).signed());
        joined(fractions.iter().map(|it| format!(" = {it}")), "") + &percent
    }

    /// `6 + 6 − 1 = 11`, in the amounts of the pictures.
    pub fn addition_rule(&self) -> String {
        let [a, b, both] = ADDED.map(|wanted| self.amount(wanted));
        let either = self.amount(|it| it.in_a || it.in_b);
        let sign = if self.shows_counts() { '=' } else { '≈' };
        format!("{a} + {b} − {both} {sign} {either}")
    }

    fn addition_of_chances(&self) -> String {
        let total = self.counts.total();
        let term = |wanted| match self.counts.count(wanted) {
            count if self.shows_counts() => format!("{count}/{total}"),
            count => always_percent(&count, &total),
        };
        let [a, b, both] = ADDED.map(term);
        let sign = if self.shows_counts() { '=' } else { '≈' };
        format!(" {sign} {a} + {b} − {both}")
    }

    /// `1/6 × 1/6 = 1/36`: what the chance of both would be if they were independent.
    pub fn multiplication(&self) -> String {
        let a = self.counts.chance(|it| it.in_a);
        let b = self.counts.chance(|it| it.in_b);
        product(&a, &b, &self.counts.product_of_chances())
    }

    /// `1 − (5/6)⁴`, for an event whose opposite is a plain product.
    pub fn complement(&self) -> Option<String> {
        let event = &self.events.a;
        let has_condition = self.dice.condition().is_some();
        if self.events.link != Link::Alone || self.dice.each_die().nth(1).is_none() || has_condition
        {
            return None;
        }

        let opposite = match (event, event.as_counted()) {
            (_, Some(Counted::Dice(AtLeast, 1, faces))) => self.none_shows(faces),
            (Event::Idiom(Idiom::OfAKind(2)), _) => self.all_differ(),
            (Event::Apply(Function::Not, opposite), _) => match opposite[0].as_counted() {
                Some(Counted::Dice(Equal, 0, faces)) => self.none_shows(faces),
                _ => {
                    (opposite[0] == Event::Idiom(Idiom::AllDifferent)).then(|| self.all_differ())?
                }
            },
            _ => None,
        };
        Some(format!("1 − {}", opposite?))
    }

    fn none_shows(&self, faces: &NumberTest) -> Option<String> {
        let faces = &self.dice.names().in_codes(faces, true).ok()?;
        if self.dice.formula().has_dependent_draws() {
            return self.none_is_drawn(faces);
        }
        let terms = Term::faces_of(&self.dice);
        if terms.len() > MOST_FACTORS {
            return None;
        }

        let factor = |term: &Term| {
            let misses = term.die.faces().filter(|(face, _)| !faces.holds_for(*face));
            let weight: BigUint = misses.map(|(_, weight)| weight).sum();
            let miss = short_fraction(&Probability::new(weight, term.die.total()))?;
            Some(match term.count {
                1 => miss,
                count => format!("({miss}){}", superscript(count)),
            })
        };
        let has_few_faces = |term: &Term| term.die.face_count() <= MOST_FACES_LOOKED_AT;
        let factors = terms
            .iter()
            .map(|it| has_few_faces(it).then(|| factor(it))?);
        Some(joined(factors.collect::<Option<Vec<_>>>()?, " × "))
    }

    /// Each draw leaves one fewer of the others in the bag.
    fn none_is_drawn(&self, faces: &NumberTest) -> Option<String> {
        let [(_, pool)] = self.dice.pools() else {
            return None;
        };
        let die = Some(pool.settled_die()).filter(|it| it.face_count() <= MOST_FACES_LOOKED_AT)?;
        let others = die.faces().filter(|(face, _)| !faces.holds_for(*face));
        let others = others.map(|(_, things)| things).sum::<BigUint>().to_u64()?;
        let factor = |taken: u64| format!("{}/{}", others - taken, pool.size() - taken);
        (others >= pool.count).then(|| factors_in_brief(0, pool.count - 1, factor))
    }

    /// Each die after the first must miss the faces of those before it.
    fn all_differ(&self) -> Option<String> {
        let [term] = &Term::faces_of(&self.dice)[..] else {
            return None;
        };
        let faces = term.die.face_count();
        let is_plain =
            !self.dice.formula().has_dependent_draws() && self.dice.names().pack.is_none();
        if !is_plain || term.die.total() != faces.into() || term.count > faces {
            return None;
        }

        let factor = |taken: u64| format!("{}/{faces}", faces - taken);
        Some(factors_in_brief(1, term.count - 1, factor))
    }
}

fn factors_in_brief(first: u64, last: u64, factor: impl Fn(u64) -> String) -> String {
    match (last - first) as usize >= MOST_FACTORS {
        true => format!(
            "{} × {} × … × {}",
            factor(first),
            factor(first + 1),
            factor(last)
        ),
        false => joined((first..=last).map(factor), " × "),
    }
}

/// A, B, and what they would count twice.
const ADDED: [fn(Region) -> bool; 3] = [|it| it.in_a, |it| it.in_b, |it| it.in_a && it.in_b];

pub(in crate::explain) fn product(
    first: &Probability,
    second: &Probability,
    result: &Probability,
) -> String {
    let sign = sign_for(&[first, second, result]);
    format!(
        "{} × {} {sign} {}",
        brief(first),
        brief(second),
        brief(result)
    )
}
