//! Every roll of a few dice as a grid, with its cells masked already. The faces along its sides are
//! never hidden. A cell is worked out when it is asked for, since there can be trillions.

use std::cmp::Ordering;

use num_bigint::BigUint;

use super::Mask;
use super::events::{MaskedEvents, Shade};
use super::sides::{GridSide, weight_in_brief};
use crate::dice::facts::OneDie;
use crate::dice::{Comparison, Dice, Event, Expression, Function, SumRange};
use crate::text::joined;

const MOST_DICE: usize = 3;
/// Larger faces could make a product that no cell can hold.
const LARGEST_LABELLED_FACE: i64 = 10_000;

pub(crate) struct RollGrid<'a> {
    /// One for each die. The first goes down the grid, and the second across.
    pub sides: Vec<GridSide<'a>>,
    pub subject: Subject<'a>,
    pub dice: &'a Dice,
    /// For events: the dice with the value that the question tests, which the cells then show.
    valued: Option<Dice>,
    mask: Mask,
}

/// What the cells say, and which are lit.
pub(crate) enum Subject<'a> {
    Sums {
        lit: Option<SumRange>,
    },
    Events(Box<MaskedEvents<'a>>),
    /// How one die compares with a rival's, which goes across.
    Contest(&'a Dice, Comparison),
}

pub(crate) struct GridCell {
    /// What a click on it selects.
    pub sum: Option<i64>,
    pub label: String,
    pub shade: Shade,
}

impl<'a> RollGrid<'a> {
    /// `None` unless the same few dice are thrown in every roll.
    pub fn of(dice: &'a Dice, subject: Subject<'a>, mask: Mask) -> Option<Self> {
        let rival = match subject {
            Subject::Contest(rival, _) if rival.count() != 1 || dice.count() != 1 => return None,
            Subject::Contest(rival, _) => Some(rival),
            _ => None,
        };
        let pools = dice
            .each_die()
            .chain(rival.into_iter().flat_map(Dice::each_die));
        let sides = Vec::from_iter(pools.take(MOST_DICE + 1).map(GridSide::of));

        let has_small_faces = sides
            .iter()
            .all(|it| it.die.span().reach() <= LARGEST_LABELLED_FACE as f64);
        let valued = match &subject {
            Subject::Events(masked) if has_small_faces => {
                masked.events.each().find_map(tested_value)
            }
            _ => None,
        };
        let valued = valued.and_then(|it| dice.asking(it.clone().into()).ok());
        // Which cells of a bag's grid cannot be drawn is known only thing by thing.
        let is_drawable = sides
            .iter()
            .all(|it| it.repeats || !it.pool.has_dependent_draws());
        ((1..=MOST_DICE).contains(&sides.len()) && is_drawable).then_some(Self {
            sides,
            subject,
            dice,
            valued,
            mask,
        })
    }

    /// The same, if it has just rows and columns.
    pub fn of_pairs(dice: &'a Dice, subject: Subject<'a>, mask: Mask) -> Option<Self> {
        Self::of(dice, subject, mask).filter(|it| it.sides.len() == 2)
    }

    pub fn is_contest(&self) -> bool {
        matches!(self.subject, Subject::Contest(..))
    }

    pub fn is_of_events(&self) -> bool {
        matches!(self.subject, Subject::Events(_))
    }

    pub fn has_equal_cells(&self) -> bool {
        self.sides.iter().all(|side| side.repeats)
    }

    fn faces_at(&self, places: &[u64]) -> Vec<i64> {
        self.sides
            .iter()
            .zip(places)
            .map(|(side, place)| side.face(*place))
            .collect()
    }

    /// For scrolling to a sum, and never for showing. `None` if a condition rules the cell out.
    pub fn sum_at(&self, places: &[u64]) -> Option<i64> {
        self.dice.value_of(&self.faces_at(places))
    }

    /// With a place on each side. `None` where one thing of a bag would be drawn twice.
    pub fn cell(&self, places: &[u64]) -> Option<GridCell> {
        let is_drawn_twice = |later: usize| {
            let pool = self.sides[later].pool;
            let is_the_same =
                |it: usize| std::ptr::eq(self.sides[it].pool, pool) && places[it] == places[later];
            pool.stays_out && !self.is_contest() && (0..later).any(is_the_same)
        };
        if (0..places.len()).any(is_drawn_twice) {
            return None;
        }
        let faces = self.faces_at(places);
        Some(match &self.subject {
            Subject::Sums { lit } => self.cell_of_sum(&faces, *lit),
            Subject::Contest(rival, comparison) => self.cell_of_contest(&faces, rival, *comparison),
            Subject::Events(masked) => {
                let region = self
                    .dice
                    .value_of(&faces)
                    .map(|_| self.dice.region_of(&masked.events, &faces));
                GridCell {
                    sum: None,
                    label: self.label_for_events(places, &faces),
                    shade: masked.shade_of(region),
                }
            }
        })
    }

    /// Those of a grid of pairs. It looks at every one, so it is for grids that fit a screen.
    pub fn cells(&self) -> impl Iterator<Item = GridCell> {
        let row = move |row| (0..self.sides[1].len()).filter_map(move |it| self.cell(&[row, it]));
        (0..self.sides[0].len()).flat_map(row)
    }

    /// `None` while they are hidden.
    pub fn lit_cells(&self) -> Option<usize> {
        self.mask
            .reveal(self.cells().filter(|it| it.shade == Shade::A).count())
    }

    fn cell_of_sum(&self, faces: &[i64], lit: Option<SumRange>) -> GridCell {
        let (sum, label, shade) = match self.mask.reveal_working(self.dice.value_of(faces)) {
            None => (None, self.mask.unknown.into(), Shade::Plain),
            Some(None) => (None, "·".into(), Shade::RuledOut),
            Some(Some(sum)) => {
                let is_lit = self
                    .mask
                    .reveal(lit)
                    .flatten()
                    .is_some_and(|it| it.contains(sum));
                (
                    Some(sum),
                    self.dice.scale().label(sum).to_string(),
                    Shade::lit_if(is_lit),
                )
            }
        };
        GridCell { sum, label, shade }
    }

    /// It says how its row compares with its column.
    fn cell_of_contest(&self, faces: &[i64], rival: &Dice, wanted: Comparison) -> GridCell {
        let ordering = self
            .dice
            .value_of(&faces[..1])
            .cmp(&rival.value_of(&faces[1..]));
        let ordering = self.mask.reveal(ordering);
        let sign = ordering.map(|ordering| match ordering {
            Ordering::Greater => Comparison::Greater,
            Ordering::Equal => Comparison::Equal,
            Ordering::Less => Comparison::Less,
        });
        let shade = Shade::lit_if(ordering.is_some_and(|it| wanted.holds_for(it)));
        GridCell {
            sum: None,
            label: self.mask.text(sign),
            shade,
        }
    }

    /// Where cells are not equally likely, it is their weights that add up to the answer.
    fn label_for_events(&self, places: &[u64], faces: &[i64]) -> String {
        let working = |text: String| self.mask.text(self.mask.reveal_working(text));
        if self.sides.len() == 2 && !self.has_equal_cells() {
            let weights = self
                .sides
                .iter()
                .zip(places)
                .flat_map(|(side, it)| side.weight(*it));
            return working(weight_in_brief(&weights.product::<BigUint>()));
        }
        let value = self
            .valued
            .as_ref()
            .and_then(|it| Some(it.scale().label(it.value_of(faces)?)));
        match value {
            Some(value) => working(value.to_string()),
            None if self.dice.names().is_empty() => joined(faces, ","),
            None => self.dice.roll_in_brief(faces),
        }
    }
}

/// A named die can be read off the side of the grid, and so can a number of sixes.
fn tested_value(event: &Event) -> Option<&Expression> {
    match (event, event.arguments()) {
        _ if event.as_counted().is_some() => None,
        (Event::Apply(Function::Test(test), _), _) if test.has_names() => None,
        (Event::Apply(Function::Test(_), _), [value])
        | (Event::Apply(Function::Compare(_), _), [value, Expression::Number(_)]) => {
            value.as_fact::<OneDie>().is_none().then_some(value)
        }
        (_, events) => events
            .iter()
            .filter(|it| it.is_event())
            .find_map(tested_value),
    }
}
