//! The grid of all pairs. The faces along its sides are never hidden, but its cells are.

use std::cmp::Ordering;

use num_bigint::BigUint;

use super::{EventFigures, Figure, Figures};
use crate::dice::{Comparison, Dice};
use crate::explain::events::Shade;
use crate::explain::pairs::{GridSide, sides};
use crate::scene::PaneName;

const MOST_DIGITS_IN_A_WEIGHT: usize = 6;

pub struct PairGrid<'a> {
    /// The first die.
    pub down: GridSide,
    /// The second die.
    pub across: GridSide,
    /// The dice of the second die, where it is not added to the first but set against it.
    rival: Option<&'a Dice>,
    /// Where the cells are shaded by events, and not by the selected sums.
    events: Option<EventFigures<'a>>,
    figures: &'a Figures<'a>,
}

pub struct PairCell {
    /// What a click on the cell selects.
    pub sum: Option<i64>,
    pub label: String,
    pub shade: Shade,
}

impl PairCell {
    fn plain(sum: Option<i64>, figure: Figure, is_lit: bool) -> Self {
        Self {
            sum,
            label: figure.to_string(),
            shade: if is_lit { Shade::A } else { Shade::Plain },
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct GridPlace {
    pub row: u64,
    pub column: u64,
}

impl Figures<'_> {
    /// `None` unless exactly two dice are thrown.
    pub fn pairs(&self) -> Option<PairGrid<'_>> {
        let [down, across] = sides(self.dice().each_die())?;
        Some(PairGrid {
            down,
            across,
            rival: None,
            events: None,
            figures: self,
        })
    }

    pub fn event_pairs(&self) -> Option<PairGrid<'_>> {
        Some(PairGrid {
            events: Some(self.events()),
            ..self.pairs()?
        })
    }

    /// `None` unless one die is compared with one other.
    pub fn contest_pairs(&self) -> Option<PairGrid<'_>> {
        let rival = self.rival?.dice();
        let [down, across] = sides(self.dice().each_die().chain(rival.each_die()))?;
        (rival.count() == 1).then_some(PairGrid {
            down,
            across,
            rival: Some(rival),
            events: None,
            figures: self,
        })
    }

    pub fn shows_contest(&self) -> bool {
        self.scene.has_chosen(PaneName::CONTEST) && self.contest_pairs().is_some()
    }
}

impl PairGrid<'_> {
    pub fn is_contest(&self) -> bool {
        self.rival.is_some()
    }

    pub fn is_of_events(&self) -> bool {
        self.events.is_some()
    }

    /// The texts that are likeliest to be the widest.
    pub fn extreme_labels(&self) -> Vec<String> {
        let Some(events) = &self.events else {
            let sums = self.figures.sums;
            let ends = [
                sums.lowest(),
                sums.moved(sums.highest(), -1),
                sums.highest(),
            ];
            return ends
                .map(|sum| self.figures.name.label(sum).to_string())
                .into();
        };

        // A grid of events has few enough faces for its diagonal to be gone through.
        let (last_row, last_column) = (self.down.len() - 1, self.across.len() - 1);
        let mut labels = Vec::new();
        for row in 0..=last_row {
            for column in [0, row.min(last_column), last_column] {
                labels.push(self.event_label(events, GridPlace { row, column }));
            }
        }
        labels
    }

    /// Where cells are not equally likely, it is their weights that add up to the answer.
    fn event_label(&self, events: &EventFigures, place: GridPlace) -> String {
        let weights =
            [self.down.face(place.row), self.across.face(place.column)].map(|it| it.weight);
        if weights == [None, None] {
            return events.label_of(&self.faces_at(place));
        }
        let weight: BigUint = weights.into_iter().flatten().product();
        Figure::count(
            self.figures.mask.reveal_working(&weight),
            MOST_DIGITS_IN_A_WEIGHT,
        )
        .to_string()
    }

    fn faces_at(&self, GridPlace { row, column }: GridPlace) -> [i64; 2] {
        [self.down.face(row).face, self.across.face(column).face]
    }

    /// `None` if a condition rules the cell out.
    fn sum_at(&self, place: GridPlace) -> Option<i64> {
        self.figures.dice().value_of(&self.faces_at(place))
    }

    pub fn cell(&self, row: u64, column: u64) -> PairCell {
        let place = GridPlace { row, column };
        if let Some(rival) = self.rival {
            return self.contest_cell(place, rival);
        }

        if let Some(events) = &self.events {
            let faces = self.faces_at(place);
            return PairCell {
                sum: None,
                label: self.event_label(events, place),
                shade: events.shade_of(&faces),
            };
        }

        let mask = self.figures.mask;
        let Some(sum) = mask.reveal_working(self.sum_at(place)) else {
            return PairCell::plain(None, Figure::Hidden, false);
        };
        let Some(sum) = sum else {
            return PairCell {
                sum: None,
                label: "·".into(),
                shade: Shade::RuledOut,
            };
        };
        let is_lit = mask.reveal(self.figures.selected.lights(sum)) == Some(true);
        PairCell::plain(
            Some(sum),
            Figure::Exact(self.figures.name.label(sum).to_string()),
            is_lit,
        )
    }

    /// `None` while they are hidden. It looks at every cell, so it is for grids that fit a screen.
    pub fn lit_cells(&self) -> Option<usize> {
        let lit = self.shades().filter(|shade| *shade == Shade::A);
        self.figures.mask.reveal(lit.count())
    }

    /// Those that no condition rules out.
    pub fn cells_left(&self) -> usize {
        self.shades().filter(|it| *it != Shade::RuledOut).count()
    }

    fn shades(&self) -> impl Iterator<Item = Shade> {
        let rows = 0..self.down.len();
        rows.flat_map(move |row| (0..self.across.len()).map(move |it| self.cell(row, it).shade))
    }

    /// Each cell says how its row compares with its column.
    fn contest_cell(&self, place: GridPlace, rival: &Dice) -> PairCell {
        let [own_face, rival_face] = self.faces_at(place);
        let own_sum = self.figures.dice().value_of(&[own_face]);
        let ordering = own_sum.cmp(&rival.value_of(&[rival_face]));
        let ordering = self.figures.mask.reveal(ordering);

        let sign = ordering.map(|ordering| match ordering {
            Ordering::Greater => Comparison::Greater,
            Ordering::Equal => Comparison::Equal,
            Ordering::Less => Comparison::Less,
        });
        let is_lit = ordering.is_some_and(|it| self.figures.scene.comparison.holds_for(it));
        PairCell::plain(
            None,
            Figure::exact(sign.map(|sign| sign.to_string())),
            is_lit,
        )
    }

    /// A cell that has `sum`, or one close to it. A sum crosses one of the grid's two diagonals
    /// about as far along as it is among the sums.
    pub fn cell_near(&self, sum: i64) -> GridPlace {
        if self.is_contest() || self.is_of_events() {
            return GridPlace::default();
        }

        let (lowest, highest) = (self.figures.sums.lowest(), self.figures.sums.highest());
        let share = (sum - lowest) as f64 / (highest - lowest).max(1) as f64;

        let mut crossings = Vec::new();
        for down in [share, 1.0 - share] {
            for across in [share, 1.0 - share] {
                crossings.push(GridPlace {
                    row: (down * (self.down.len() - 1) as f64) as u64,
                    column: (across * (self.across.len() - 1) as f64) as u64,
                });
            }
        }
        let distance =
            |place: &GridPlace| self.sum_at(*place).map_or(u64::MAX, |it| it.abs_diff(sum));
        crossings
            .into_iter()
            .min_by_key(distance)
            .unwrap_or_default()
    }
}
