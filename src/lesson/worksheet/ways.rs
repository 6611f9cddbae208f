//! The grid of pairs and the ways to make a sum, on paper.

use super::blocks::{PaperCell, PaperDie, PaperTable, Passage, TableLook};
use super::picture::{MOST_COLUMNS, Picture, Shown};
use crate::dice::Link;
use crate::experiment::Throw;
use crate::explain::events::Shade;
use crate::explain::grid::{GridCell, RollGrid, Subject};
use crate::explain::sides::GridSide;
use crate::explain::ways::{Combination, Ways, WaysDice, WaysOrder, WaysPage};
use crate::scene::PaneName;

const MOST_FACES: u64 = 12;
const MOST_DICE: u64 = 5;
const MOST_COMBINATIONS: usize = 12;
const MOST_ROLLS: usize = 30;
/// Blank rolls come in sets of this many, so that their number gives nothing away.
const ROLLS_IN_A_SET: usize = 6;

impl Picture<'_> {
    pub fn grid(&self, shown: Shown) -> Option<Passage> {
        let lit = self.step.scene.selection.asked;
        grid_of(
            &RollGrid::of_pairs(
                &self.summary.dice,
                Subject::Sums { lit },
                shown.mask_of_all(),
            )?,
            shown,
        )
    }

    pub fn contest_grid(&self, shown: Shown) -> Option<Passage> {
        let scene = &self.step.scene;
        let rival = scene
            .pinned
            .as_ref()
            .filter(|_| scene.has_chosen(PaneName::CONTEST))?;
        let subject = Subject::Contest(rival, scene.comparison);
        grid_of(
            &RollGrid::of_pairs(&scene.dice, subject, shown.mask())?,
            shown,
        )
    }

    /// `None` unless a few drawn dice can show each way.
    fn dice_to_draw(&self) -> Option<WaysDice> {
        let dice = WaysDice::as_thrown(&self.summary.dice).ok()?;
        let can_be_drawn = (1..=MOST_DICE).contains(&dice.count()) && !dice.is_multiplied();
        can_be_drawn.then_some(dice)
    }

    fn all_combinations(&self, sum: i64) -> Option<Vec<Combination>> {
        let dice = self.dice_to_draw()?;
        let ways = Ways::new(&dice, sum, self.progress);
        let page = WaysPage::of(ways, WaysOrder::Combinations, 0..MOST_COMBINATIONS).ok()?;
        (!page.goes_on).then_some(page.combinations)
    }

    fn dice_of(&self, faces: &[i64]) -> Vec<PaperDie> {
        PaperDie::all_of(&Throw::showing(&self.summary.dice, faces))
    }

    pub fn ordered_rolls(&self, shown: Shown) -> Option<Passage> {
        let sum = self.selected_sum();
        let count = self.few_ways(sum)?;
        if count > MOST_ROLLS || self.summary.dice.is_weighted() {
            return None;
        }

        let faces = self.dice_to_draw()?.every_roll(sum, count)?;
        let mut rolls: Vec<Vec<PaperDie>> = faces.iter().map(|it| self.dice_of(it)).collect();
        if shown < Shown::Everything {
            let blank = PaperDie {
                look: None,
                is_dropped: false,
            };
            rolls = vec![
                vec![blank; rolls.first()?.len()];
                (rolls.len() + 1).next_multiple_of(ROLLS_IN_A_SET)
            ];
        }
        Some(Passage::Rolls(rolls))
    }

    /// Those of the selected sum beside those of the next, as on screen.
    pub fn combinations(&self, shown: Shown) -> Option<Passage> {
        let table = self.summary.table();
        let first = table
            .rank(self.selected_sum())
            .min(table.len().saturating_sub(2));
        let sums: Vec<i64> = (first..table.len())
            .take(2)
            .map(|it| table.sum(it))
            .collect();

        let list_of = |sum: &i64| self.all_combinations(*sum);
        let lists: Vec<Vec<Combination>> = sums.iter().map(list_of).collect::<Option<_>>()?;
        let row_count = match shown {
            Shown::Nothing => MOST_COMBINATIONS,
            _ => lists.iter().map(Vec::len).max()?,
        };

        let headings = |sum: &i64| {
            let faces = match self.summary.dice.is_called_a_sum() {
                true => format!("faces that make {sum}"),
                false => self.summary.dice.label_of_sum(*sum),
            };
            [faces, "arrangements".into()]
        };
        let mut rows = vec![
            sums.iter()
                .flat_map(headings)
                .map(PaperCell::Heading)
                .collect(),
        ];
        for row in 0..row_count {
            let cells = |list: &Vec<Combination>| match list.get(row) {
                Some(way) if shown >= Shown::Working => [
                    PaperCell::Dice(self.dice_of(&Vec::from_iter(way.faces()))),
                    PaperCell::given(shown == Shown::Everything, &way.arrangements),
                ],
                _ => [PaperCell::Blank, PaperCell::Blank],
            };
            rows.push(lists.iter().flat_map(cells).collect());
        }

        let look = TableLook::Plain;
        Some(Passage::Table(PaperTable { look, rows }))
    }
}

/// Of one die or two. `None` if it is too large, or if its cells are not equally likely.
pub(super) fn grid_of(grid: &RollGrid, shown: Shown) -> Option<Passage> {
    let link = match &grid.subject {
        Subject::Events(events) => events.link(),
        _ => Link::Alone,
    };
    let cell = |places: &[u64]| match grid.cell(places) {
        None => PaperCell::Text("–".into()),
        _ if shown < Shown::Everything => PaperCell::Blank,
        Some(GridCell {
            shade: Shade::RuledOut,
            ..
        }) => PaperCell::Text("×".into()),
        Some(GridCell { label, shade, .. }) => {
            let text = match link {
                Link::Alone | Link::Given => label,
                _ => shade.letters().replace('·', ""),
            };
            if shade.is_yes(link) {
                PaperCell::Shaded(text)
            } else {
                PaperCell::Text(text)
            }
        }
    };
    let faces =
        |side: &GridSide| Vec::from_iter((0..side.len()).map(|it| PaperCell::die(side.look(it))));

    let (look, rows) = match &grid.sides[..] {
        _ if !grid.has_equal_cells() => return None,
        [only] if only.len() <= MOST_COLUMNS as u64 => (
            TableLook::Plain,
            vec![faces(only), (0..only.len()).map(|it| cell(&[it])).collect()],
        ),
        [down, across] if down.len().max(across.len()) <= MOST_FACES => {
            let top = [vec![PaperCell::heading("")], faces(across)].concat();
            let row = |(row, face)| {
                [face]
                    .into_iter()
                    .chain((0..across.len()).map(|it| cell(&[row, it])))
                    .collect()
            };
            (
                TableLook::Grid,
                [top]
                    .into_iter()
                    .chain((0..).zip(faces(down)).map(row))
                    .collect(),
            )
        }
        _ => return None,
    };
    Some(Passage::Table(PaperTable { look, rows }))
}
