//! Events on paper: the grid, the two-way table, the Venn diagram and the tree.

use std::sync::Arc;

use super::blocks::{PaperCell, PaperTable, Passage};
use super::picture::{MOST_SECONDS, Picture, Shown};
use super::ways::grid_of;
use crate::dice::{Events, SumRange};
use crate::distribution::estimated_event_seconds;
use crate::error::Result;
use crate::experiment::Simulation;
use crate::explain::events::{CountedEvents, MaskedEvents};
use crate::explain::grid::{RollGrid, Subject};
use crate::explain::tree::{Branch, paths_of};
use crate::number::digits::always_percent;
use crate::report::svg::{BLANK, EventPicture};
use crate::scene::PaneName;
use crate::text::{grouped, joined};

impl Picture<'_> {
    /// Without a typed question, the selection is the event.
    pub fn events_of_step(&self) -> Arc<Events> {
        let scene = &self.step.scene;
        scene.events.clone().unwrap_or_else(|| {
            let sums = scene.selection.asked;
            let range = sums.unwrap_or(SumRange::exactly(self.selected_sum()));
            Arc::new(scene.dice.events_of(self.summary.table().widened(range)))
        })
    }

    pub fn events(&self, shown: Shown) -> Result<Vec<Passage>> {
        let events = self.events_of_step();
        let dice = self.step.scene.dice.asked_about(&events);
        let mut blocks = vec![Passage::Text(events.each_in_words(&dice).join(" "))];
        if estimated_event_seconds(&dice, &events)? > MOST_SECONDS {
            return Ok(blocks);
        }
        let counted = CountedEvents::compute(&dice, &events, self.progress)?;
        let masked = MaskedEvents::of(&dice, &counted, shown.mask_of_all());
        // Nobody could fill in percentages by hand, and one event makes no table.
        let can_have_table =
            masked.has_b() && (shown == Shown::Everything || counted.shows_counts());
        let room = (shown < Shown::Everything).then_some(Passage::LinesToWriteOn(2));
        let table = can_have_table
            .then(|| Passage::Table(two_way_table(&masked)))
            .or(room);

        let of_draws = Some(PaneName::DRAW_TREE).filter(|it| masked.tree_in(*it).is_some());
        blocks.extend(match self.step.scene.chosen_pane().or(of_draws) {
            Some(PaneName::TWO_WAY_TABLE) => table,
            Some(pane) if pane != PaneName::EVENT_GRID => {
                let table = Some(
                    masked
                        .tree_in(pane)
                        .map_or(regions(&masked), |it| paths(&it)),
                );
                let svg = EventPicture {
                    events: masked,
                    pane,
                    has_words: false,
                }
                .to_svg();
                Some(Passage::Chart { svg, table })
            }
            _ => RollGrid::of(&dice, Subject::Events(masked.into()), shown.mask_of_all())
                .and_then(|it| grid_of(&it, shown))
                .or(table),
        });
        Ok(blocks)
    }

    /// How the simulated rolls of an event fell.
    pub fn verdicts(&self, shown: Shown) -> Result<Passage> {
        let scene = &self.step.scene;
        let dice = scene.rolled_dice();
        let mut simulation = Simulation::new(&dice, scene.seed);
        simulation.roll_to(scene.rolls, scene.rolls, self.progress)?;

        let tally = &simulation.tally;
        let [no, yes] = [0, 1].map(|it| tally.count(SumRange::exactly(it)));
        let has_rolls =
            tally.rolls() > 0 && (shown == Shown::Everything || !self.step.is_blank_on_paper);
        let mut columns = vec![
            ("yes", grouped(yes), has_rolls),
            ("no", grouped(no), has_rolls),
        ];
        if dice.condition().is_some() {
            columns.push(("set aside", grouped(simulation.set_aside), has_rolls));
        }
        let share = always_percent(&yes.into(), &tally.rolls().into());
        columns.push((
            "share of yes",
            share,
            has_rolls && shown == Shown::Everything,
        ));

        let cells = columns
            .iter()
            .map(|(_, text, is_given)| PaperCell::given(*is_given, text));
        let table = PaperTable::empty()
            .with_row(
                "",
                columns.iter().map(|(name, ..)| PaperCell::heading(name)),
            )
            .with_row("rolls", cells);
        Ok(Passage::Table(table))
    }
}

fn two_way_table(events: &MaskedEvents) -> PaperTable {
    let headings = MaskedEvents::table_headings().map(PaperCell::Heading);
    let mut table = PaperTable::empty().with_row("", headings.into_iter());
    for row in events.table() {
        table = table.with_row(
            &row.heading,
            row.cells.iter().map(|it| PaperCell::masked(&it.0)),
        );
    }
    table
}

/// The parts of the Venn diagram, for where there can be no picture.
fn regions(events: &MaskedEvents) -> PaperTable {
    let parts = events.venn();
    PaperTable::empty()
        .with_row(
            "part of the diagram",
            parts.iter().map(|it| PaperCell::heading(it.name)),
        )
        .with_row(
            events.dice.names_of_a_result()[1],
            parts.iter().map(|it| PaperCell::masked(&it.amount)),
        )
}

/// The paths through a tree, likewise.
pub(super) fn paths(branches: &[Branch]) -> PaperTable {
    let headings = ["its branches", "at its end"].map(PaperCell::heading);
    let mut table = PaperTable::empty().with_row("path", headings.into_iter());

    for path in paths_of(branches) {
        let names = joined(path.iter().map(|it| &it.name), ", then ");
        let chances = joined(path.iter().map(|it| &it.chance), ", ");
        let chances = PaperCell::given(path.iter().all(|it| it.chance != BLANK), chances);
        let product = PaperCell::masked(path.last().map_or("", |it| &it.product));
        table = table.with_row(&names, [chances, product].into_iter());
    }
    table
}
