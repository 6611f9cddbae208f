//! The curve and the board of a wait, on paper.

use super::blocks::{PaperCell, PaperTable, Passage};
use super::picture::{MOST_COLUMNS, Picture, Shown};
use crate::dice::SumRange;
use crate::error::Result;
use crate::explain::board::Board;
use crate::explain::curves::{Curves, end_for, trends_from};
use crate::report::svg::{Paper, board_as_svg, curves_as_svg};
use crate::text::joined;

impl Picture<'_> {
    pub fn curves(&self, shown: Shown) -> Result<Vec<Passage>> {
        let scene = &self.step.scene;
        let selected = scene
            .selection
            .asked
            .unwrap_or(SumRange::exactly(self.selected_sum()));
        let all = scene.curved_dice(&scene.dice, selected);
        let trends = trends_from(&all, end_for(&all), self.progress)?;
        let curves = Curves::of(&all, &trends, shown.mask());

        let step = (curves.to as usize).div_ceil(MOST_COLUMNS / 2);
        let numbers = || (1..=curves.to).filter(|it| it % step as u64 == 0);
        let mut table =
            PaperTable::empty().with_row(&curves.noun, numbers().map(PaperCell::heading));
        for (curve, trend) in curves.each.iter().zip(&trends) {
            let cell = |number| match trend.points.iter().find(|it| it.number == number) {
                Some(point) => PaperCell::given(shown == Shown::Everything, trend.figure(point)),
                None => PaperCell::Blank,
            };
            table = table.with_row(&curve.name, numbers().map(cell));
        }
        let (svg, table) = (curves_as_svg(&curves, Paper::INSET), Some(table));
        Ok(vec![Passage::Chart { svg, table }])
    }

    /// There is none where the states are too many.
    pub fn board(&self, shown: Shown) -> Result<Vec<Passage>> {
        let scene = &self.step.scene;
        let Some(board) = Board::of(&scene.dice, scene.seed, self.progress)? else {
            return Ok(Vec::new());
        };
        let (squares, arrows) = (board.squares(shown.mask()), board.arrows(shown.mask()));
        let headings = ["where it leads", "its number"].map(PaperCell::heading);
        let mut table = PaperTable::empty().with_row("square", headings.into_iter());
        for (index, square) in squares
            .iter()
            .enumerate()
            .filter(|it| !it.1.prospect.is_empty())
        {
            let own = arrows.iter().filter(|it| it.from == index);
            let ways = joined(
                own.map(|it| format!("to {} ({})", squares[it.to].name, it.label(true))),
                ", ",
            );
            let cells = [PaperCell::Text(ways), PaperCell::masked(&square.prospect)];
            table = table.with_row(&square.name, cells.into_iter());
        }
        Ok(vec![
            Passage::Text(Board::caption(&scene.dice).join(" ")),
            Passage::Chart {
                svg: board_as_svg(&squares, &arrows),
                table: Some(table),
            },
        ])
    }
}
