//! The grid of all pairs. The faces along its sides are never hidden, but its cells are.

use std::cmp::Ordering;

use super::{Figure, Figures};
use crate::dice::{Comparison, Dice};
use crate::explain::pairs::{GridSide, sides};
use crate::scene::PaneName;

pub struct PairGrid<'a> {
    /// The first die.
    pub down: GridSide,
    /// The second die.
    pub across: GridSide,
    /// The dice of the second die, where it is not added to the first but set against it.
    rival: Option<&'a Dice>,
    figures: &'a Figures<'a>,
}

pub struct PairCell {
    /// What a click on the cell selects.
    pub sum: Option<i64>,
    pub figure: Figure,
    pub is_lit: bool,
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
            figures: self,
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

    fn faces_at(&self, GridPlace { row, column }: GridPlace) -> [i64; 2] {
        [self.down.face(row).face, self.across.face(column).face]
    }

    fn sum_at(&self, place: GridPlace) -> i64 {
        self.figures.dice().sum_of(&mut self.faces_at(place))
    }

    pub fn cell(&self, row: u64, column: u64) -> PairCell {
        let place = GridPlace { row, column };
        if let Some(rival) = self.rival {
            return self.contest_cell(place, rival);
        }

        let mask = self.figures.mask;
        let sum = mask.reveal_working(self.sum_at(place));
        let is_lit = sum.is_some_and(|sum| self.figures.selected.lights(sum));
        PairCell {
            sum,
            figure: Figure::exact(sum.map(|sum| sum.to_string())),
            is_lit: mask.reveal(is_lit) == Some(true),
        }
    }

    /// `None` while they are hidden. It looks at every cell, so it is for grids that fit a screen.
    pub fn lit_cells(&self) -> Option<usize> {
        let rows = 0..self.down.len();
        let cells = rows.flat_map(|row| (0..self.across.len()).map(move |column| (row, column)));
        let lit = cells.filter(|(row, column)| self.cell(*row, *column).is_lit);
        self.figures.mask.reveal(lit.count())
    }

    /// Each cell says how its row compares with its column.
    fn contest_cell(&self, place: GridPlace, rival: &Dice) -> PairCell {
        let [own_face, rival_face] = self.faces_at(place);
        let own_sum = self.figures.dice().sum_of(&mut [own_face]);
        let ordering = own_sum.cmp(&rival.sum_of(&mut [rival_face]));
        let ordering = self.figures.mask.reveal(ordering);

        let sign = ordering.map(|ordering| match ordering {
            Ordering::Greater => Comparison::Greater,
            Ordering::Equal => Comparison::Equal,
            Ordering::Less => Comparison::Less,
        });
        PairCell {
            sum: None,
            figure: Figure::exact(sign.map(|sign| sign.to_string())),
            is_lit: ordering.is_some_and(|it| self.figures.scene.comparison.holds_for(it)),
        }
    }

    /// A cell that has `sum`, or one close to it. A sum crosses one of the grid's two diagonals
    /// about as far along as it is among the sums.
    pub fn cell_near(&self, sum: i64) -> GridPlace {
        if self.is_contest() {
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
        let distance = |place: &GridPlace| self.sum_at(*place).abs_diff(sum);
        crossings
            .into_iter()
            .min_by_key(distance)
            .unwrap_or_default()
    }
}
