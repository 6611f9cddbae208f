//! The grid of pairs and the ways to make a sum, on paper.

use super::blocks::{PaperCell, PaperDie, PaperTable, Passage, TableLook};
use super::picture::{Picture, Shown};
use crate::experiment::Throw;
use crate::explain::pairs::{GridSide, sides};
use crate::explain::ways::{Combination, Ways, WaysDice, WaysOrder, WaysPage};
use crate::scene::PaneName;

const MOST_FACES: u64 = 12;
const MOST_DICE: u64 = 5;
const MOST_COMBINATIONS: usize = 12;
const MOST_ROLLS: usize = 30;
/// Blank rolls come in sets of this many, so that their number gives nothing away.
const ROLLS_IN_A_SET: usize = 6;

impl Picture<'_> {
    /// The sums are for the learner to write, even where the screen shows them.
    pub fn grid(&self, shown: Shown) -> Option<Passage> {
        let dice = &self.summary.dice;
        let event = self.step.scene.selection.asked;
        grid_of(&sides(dice.each_die())?, |faces| {
            let Some(sum) = dice.value_of(&faces) else {
                return PaperCell::given(shown == Shown::Everything, "×");
            };
            let label = self.summary.table().amount(sum);
            match shown {
                Shown::Everything if event.is_some_and(|it| it.contains(sum)) => {
                    PaperCell::Shaded(label.to_string())
                }
                _ => PaperCell::given(shown == Shown::Everything, label),
            }
        })
    }

    pub fn contest_grid(&self, shown: Shown) -> Option<Passage> {
        let scene = &self.step.scene;
        let rival = scene
            .pinned
            .as_ref()
            .filter(|it| scene.has_chosen(PaneName::CONTEST) && it.count() == 1)?;
        let both = sides(scene.dice.each_die().chain(rival.each_die()))?;

        grid_of(&both, |[own, other]| {
            let ordering = scene.dice.value_of(&[own]).cmp(&rival.value_of(&[other]));
            match shown {
                Shown::Everything if scene.comparison.holds_for(ordering) => {
                    PaperCell::Shaded(String::new())
                }
                _ => PaperCell::given(shown == Shown::Everything && ordering.is_eq(), "tie"),
            }
        })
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
            let blank = rolls.first()?.iter().map(|die| PaperDie {
                face: None,
                is_dropped: false,
                ..*die
            });
            rolls = vec![blank.collect(); rolls.len().next_multiple_of(ROLLS_IN_A_SET)];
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

        let headings = |sum| [format!("faces that make {sum}"), "arrangements".into()];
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

/// `None` if it is too large, or if its cells are not equally likely.
pub(super) fn grid_of(
    sides: &[GridSide; 2],
    cell: impl Fn([i64; 2]) -> PaperCell,
) -> Option<Passage> {
    if sides
        .iter()
        .any(|side| side.len() > MOST_FACES || !side.repeats)
    {
        return None;
    }
    let [down, across] = sides;
    let faces = |side: &GridSide| {
        (0..side.len())
            .map(|it| side.face(it).face)
            .collect::<Vec<_>>()
    };
    let die = |side: &GridSide, face| PaperCell::Dice(vec![PaperDie::showing(face, side.has_pips)]);

    let mut rows = vec![vec![PaperCell::heading("")]];
    rows[0].extend(faces(across).into_iter().map(|face| die(across, face)));
    for first in faces(down) {
        let mut row = vec![die(down, first)];
        row.extend(
            faces(across)
                .into_iter()
                .map(|second| cell([first, second])),
        );
        rows.push(row);
    }

    let look = TableLook::Grid;
    Some(Passage::Table(PaperTable { look, rows }))
}
