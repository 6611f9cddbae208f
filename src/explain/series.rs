//! A series of rolls: the tree of its first few, and its formulas in the numbers of one question.

use num_bigint::BigUint;
use num_integer::binomial;

use super::events::{CountedEvents, Shade, brief, short_fraction, sign_for};
use super::tree::Branch;
use crate::dice::{Dice, Event, Events, Function, Link, Region, Series, SumRange};
use crate::distribution::FourCounts;
use crate::error::Result;
use crate::number::Probability;
use crate::number::digits::in_full;
use crate::progress::Progress;
use crate::text::{counted, joined, superscript};

/// A longer sum of terms is no formula to read.
const MOST_TERMS: i64 = 3;
const MOST_DIGITS_IN_THE_ORDERS: usize = 12;
/// With more rolls on its rarer side than this, the orders have more digits than that.
const MOST_ROLLS_TO_ORDER: u64 = 25;

/// The chances of one roll of a series.
#[derive(Clone, Debug)]
pub(crate) struct SeriesChances {
    rolls: Option<u64>,
    pub yes: Probability,
    no: Probability,
}

/// How a series is to be drawn.
pub(crate) struct SeriesTree<'a> {
    pub dice: &'a Dice,
    pub series: &'a Series,
    /// What the question is about, whose paths stand out.
    pub events: &'a Events,
    /// The chances on the branches, if they are in sight.
    pub chances: Option<&'a SeriesChances>,
    pub shows_products: bool,
    /// What stands for a number that is not in sight.
    pub unknown: &'a str,
}

impl SeriesChances {
    /// `None` for dice whose value is about no series.
    pub fn of(dice: &Dice, progress: &Progress) -> Result<Option<Self>> {
        let Some(series) = dice.plain_series() else {
            return Ok(None);
        };
        let events = Events::alone(series.event.clone());
        let counts = FourCounts::of(&dice.without_value(), &events, progress)?;
        Ok(Some(Self {
            rolls: series.rolls,
            yes: counts.chance(|region| region.in_a),
            no: counts.chance(|region| !region.in_a),
        }))
    }

    pub fn formula_of(&self, events: &Events) -> Option<String> {
        let a = range_of(&events.a)?;
        match (events.link, &events.b) {
            (Link::Alone, _) => self.formula(a),
            (Link::Given, Some(b)) => {
                let b = range_of(b).filter(|b| !a.outside && !b.outside)?;
                let (both, condition) = (self.formula(a.within(b))?, self.formula(b)?);
                Some(format!("{} ÷ {}", as_factor(both), as_factor(condition)))
            }
            _ => None,
        }
    }

    /// For a range of waits or of times: `(5/6)² × 1/6`, `1 − (35/36)²⁴`.
    pub fn formula(&self, range: SumRange) -> Option<String> {
        // Percentages would make it only nearly true, and a certain roll needs none.
        short_fraction(&self.yes).filter(|it| it.contains('/'))?;
        if range.outside {
            let opposite = self.formula(range.complement())?;
            return Some(match opposite.strip_prefix("1 − ") {
                Some(terms) => terms.replace(" − ", " + "),
                None => format!("1 − {}", as_factor(opposite)),
            });
        }
        match self.rolls {
            Some(rolls) => self.formula_of_times(range, rolls as i64),
            None => self.formula_of_wait(range),
        }
    }

    /// To wait longer than some rolls is to miss in all of them.
    fn formula_of_wait(&self, SumRange { low, high, .. }: SumRange) -> Option<String> {
        let misses = (low.max(1) - 1) as u64;
        let longer_than = |rolls| powers(&[(&self.no, rolls)]);
        match high {
            _ if high < low.max(1) => None,
            _ if high == low.max(1) => Some(powers(&[(&self.no, misses), (&self.yes, 1)])),
            SumRange::UNBOUNDED => Some(longer_than(misses)),
            _ => Some(format!(
                "{} − {}",
                longer_than(misses),
                longer_than(high as u64)
            )),
        }
    }

    fn formula_of_times(&self, range: SumRange, rolls: i64) -> Option<String> {
        let (low, high) = (range.low.max(0), range.high.min(rolls));
        let (inside, outside) = (high - low + 1, rolls - high + low);
        let term = |times: i64| self.term(times as u64, (rolls - times) as u64);

        if (1..=MOST_TERMS.min(outside)).contains(&inside) {
            let terms: Option<Vec<String>> = (low..=high).map(term).collect();
            return Some(joined(terms?, " + "));
        }
        if inside < 1 || !(1..MOST_TERMS).contains(&outside) {
            return None;
        }
        let terms: Option<Vec<String>> = (0..low).chain(high + 1..=rolls).map(term).collect();
        Some(format!("1 − {}", joined(terms?, " − ")))
    }

    /// The number of orders, times the chance of each.
    fn term(&self, hits: u64, misses: u64) -> Option<String> {
        let one_order = powers(&[(&self.yes, hits), (&self.no, misses)]);
        match hits.min(misses) {
            0 => Some(one_order),
            fewer @ ..=MOST_ROLLS_TO_ORDER => {
                let orders: BigUint = binomial((hits + misses).into(), fewer.into());
                Some(format!(
                    "{} × {one_order}",
                    in_full(&orders, MOST_DIGITS_IN_THE_ORDERS)?
                ))
            }
            _ => None,
        }
    }

    /// `(5/6)² × 1/6 = 25/216`, for one path of the tree.
    fn product(&self, hits: u64, misses: u64) -> String {
        let count = self.yes.count().pow(hits as u32) * self.no.count().pow(misses as u32);
        let result = Probability::new(count, self.yes.total().pow((hits + misses) as u32));
        if hits + misses == 1 {
            return format!("= {}", brief(&result));
        }
        let factors = powers(&[(&self.no, misses), (&self.yes, hits)]);
        format!(
            "{factors} {} {}",
            sign_for(&[&self.yes, &result]),
            brief(&result)
        )
    }
}

fn powers(factors: &[(&Probability, u64)]) -> String {
    let written = factors.iter().filter_map(|(chance, power)| match power {
        0 => None,
        1 => Some(brief(chance)),
        _ => Some(format!("({}){}", brief(chance), superscript(*power))),
    });
    let product = joined(written, " × ");
    if product.is_empty() {
        "1".into()
    } else {
        product
    }
}

/// The numbers of a series that an event picks out, if they are a range.
fn range_of(event: &Event) -> Option<SumRange> {
    match event {
        Event::Apply(Function::Test(test), value) => value[0].as_series().and(test.as_range()),
        Event::Apply(Function::Not, event) => range_of(&event[0]).map(SumRange::complement),
        _ => None,
    }
}

fn as_factor(formula: String) -> String {
    if formula.contains(' ') {
        format!("({formula})")
    } else {
        formula
    }
}

impl CountedEvents {
    /// For a lesson, which has not explained `P(...)`.
    pub fn answer_in_a_sentence(&self) -> String {
        let working = self.worked_answer();
        format!(
            "The chance is {}.",
            working.strip_prefix(" = ").unwrap_or(working.trim_start())
        )
    }

    /// Of as many rolls as fit across a page. There are no branches unless it is about a series.
    pub fn series_tree_on_paper(&self, is_filled_in: bool, unknown: &str) -> Vec<Branch> {
        let tree = self.dice.plain_series().map(|series| SeriesTree {
            dice: &self.dice,
            series,
            events: &self.events,
            chances: self.series.as_ref().filter(|_| is_filled_in),
            shows_products: is_filled_in,
            unknown,
        });
        tree.map_or(Vec::new(), |it| it.branches(it.rolls_on_paper()))
    }
}

impl SeriesTree<'_> {
    /// A wait is over at its first yes, and so is the question whether there is any.
    pub fn stops_at_yes(&self) -> bool {
        let is_about_any = |range: SumRange| {
            let (low, high) = (range.low.max(0), range.high);
            (low, high) == (0, 0) || (low, high) == (1, SumRange::UNBOUNDED)
        };
        let is_alone = self.events.link == Link::Alone;
        self.series.rolls.is_none()
            || is_alone && range_of(&self.events.a).is_some_and(is_about_any)
    }

    pub fn rolls_on_paper(&self) -> u64 {
        if self.series.rolls.is_none() { 4 } else { 3 }
    }

    /// How many rolls are drawn, if there is room for `most`.
    pub fn depth(&self, most: u64) -> u64 {
        self.series.rolls.unwrap_or(most).min(most)
    }

    pub fn branches(&self, most_rolls: u64) -> Vec<Branch> {
        self.after(0, 0, self.depth(most_rolls))
    }

    fn after(&self, hits: u64, misses: u64, depth: u64) -> Vec<Branch> {
        let chance = |of: fn(&SeriesChances) -> &Probability| {
            self.chances
                .map_or(self.unknown.to_owned(), |it| brief(of(it)))
        };
        let grown = |branch: Branch, hits, misses| {
            if hits + misses < depth && !(hits > 0 && self.stops_at_yes()) {
                return branch.with_twigs(self.after(hits, misses, depth));
            }
            branch.ending_in(self.tip(hits, misses), self.shade_of_tip(hits, misses))
        };
        vec![
            grown(
                Branch::new("yes", Shade::B, chance(|it| &it.yes)),
                hits + 1,
                misses,
            ),
            grown(
                Branch::new("no", Shade::Plain, chance(|it| &it.no)),
                hits,
                misses + 1,
            ),
        ]
    }

    /// The rolls that a condition such as `wait > 3` says have missed. The products start after
    /// them.
    fn known_misses(&self) -> u64 {
        let condition = self.events.condition().and_then(range_of);
        let wait = condition.filter(|it| {
            self.series.rolls.is_none() && !it.outside && it.high == SumRange::UNBOUNDED
        });
        wait.map_or(0, |it| it.low.max(1) as u64 - 1)
    }

    fn tip(&self, hits: u64, misses: u64) -> String {
        let known = self.known_misses();
        if misses < known || hits + misses == known {
            return String::new();
        }

        let product = match self.chances.filter(|_| self.shows_products) {
            Some(chances) => chances.product(hits, misses - known),
            None => self.unknown.to_owned(),
        };
        if self.stops_at_yes() {
            return product;
        }
        format!("{hits} yes: {product}")
    }

    /// A path stands out if it settles the question, whatever the later rolls do.
    fn shade_of_tip(&self, hits: u64, misses: u64) -> Shade {
        let (hits, rolled) = (hits as i64, (hits + misses) as i64);
        let (least, most) = match self.series.rolls {
            Some(rolls) => (hits, hits + rolls as i64 - rolled),
            None if hits > 0 => (rolled, rolled),
            None => (rolled + 1, SumRange::UNBOUNDED),
        };

        // `None` if the later rolls can still decide it.
        let holds = |event: &Event| match range_of(event) {
            _ if least == most => {
                Some(event.lowered(self.dice).ok()?.units.of(&mut |_| least) == 1)
            }
            Some(range) if !range.overlaps(least, most) => Some(false),
            Some(range) if !range.complement().overlaps(least, most) => Some(true),
            _ => None,
        };
        let in_b = self.events.b.as_ref().map_or(Some(false), holds);
        let verdict = |in_b| {
            self.events
                .link
                .verdict(Region::new(holds(&self.events.a) == Some(true), in_b))
        };

        match in_b.map(verdict) {
            Some(Some(true)) => Shade::A,
            Some(None) => Shade::RuledOut,
            _ => Shade::Plain,
        }
    }

    /// What a reader needs to read the tree.
    pub fn caption(&self, most_rolls: u64) -> String {
        let event = self.series.event.in_words(self.dice);
        let depth = self.depth(most_rolls);
        let drawn = match self.series.rolls {
            Some(rolls) if rolls == depth => String::new(),
            Some(rolls) => format!(
                " These are the first {depth} of {}.",
                counted(rolls, "roll", "rolls")
            ),
            None if self.known_misses() > 0 => {
                format!(
                    " The chances at the tips are those after {}.",
                    counted(self.known_misses(), "miss", "misses")
                )
            }
            None => " After each no, you roll again.".into(),
        };
        format!("Yes means that {event}.{drawn}")
    }
}
