//! The grid of all pairs. The faces along its sides are never hidden, but its cells are.

use super::{Figure, Figures};
use crate::explain::pairs::{GridSide, sides};

pub struct PairGrid<'a> {
    /// The first die.
    pub down: GridSide,
    /// The second die.
    pub across: GridSide,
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
        let [down, across] = sides(self.dice())?;
        Some(PairGrid {
            down,
            across,
            figures: self,
        })
    }
}

impl PairGrid<'_> {
    fn sum_at(&self, GridPlace { row, column }: GridPlace) -> i64 {
        let mut faces = [self.down.face(row).face, self.across.face(column).face];
        self.figures.dice().sum_of(&mut faces)
    }

    pub fn cell(&self, row: u64, column: u64) -> PairCell {
        let sum = self
            .figures
            .mask
            .reveal(self.sum_at(GridPlace { row, column }));
        PairCell {
            sum,
            figure: Figure::exact(sum.map(|sum| sum.to_string())),
            is_lit: sum.is_some_and(|sum| self.figures.selected.lights(sum)),
        }
    }

    /// A cell that has `sum`, or one close to it. A sum crosses one of the grid's two diagonals
    /// about as far along as it is among the sums.
    pub fn cell_near(&self, sum: i64) -> GridPlace {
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
