//! Events on paper: the grid, the two-way table, the Venn diagram and the tree.

use std::sync::Arc;

use super::blocks::{PaperCell, PaperDie, PaperTable, Passage, TableLook};
use super::picture::{MOST_COLUMNS, MOST_SECONDS, Picture, Shown};
use super::ways::grid_of;
use crate::dice::{Events, Link, Region, SumRange};
use crate::distribution::estimated_event_seconds;
use crate::error::Result;
use crate::experiment::Simulation;
use crate::explain::events::{CellLabels, CountedEvents, Shade, TABLE_LINES};
use crate::explain::pairs::{GridSide, sides};
use crate::explain::tree::{Branch, paths_of};
use crate::number::digits::always_percent;
use crate::report::svg::{EventPicture, EventPictureKind};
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
        let is_filled_in = shown == Shown::Everything;
        let table = two_way_table(&counted, is_filled_in);

        blocks.extend(match self.step.scene.chosen_pane() {
            Some(PaneName::TWO_WAY_TABLE) => table.map(Passage::Table),
            Some(pane) if pane != PaneName::EVENT_GRID => {
                let kind = if is_filled_in {
                    EventPictureKind::Inset
                } else {
                    EventPictureKind::Blank
                };
                let counted = &counted;
                let svg = EventPicture {
                    counted,
                    pane,
                    kind,
                }
                .to_svg();
                let table = Some(match pane {
                    PaneName::VENN => regions(counted, is_filled_in),
                    _ => paths(
                        &counted.tree(events.first_in_tree(pane == PaneName::REVERSED_TREE)),
                        is_filled_in,
                    ),
                });
                Some(Passage::Chart { svg, table })
            }
            _ => grid(&counted, is_filled_in).or(table.map(Passage::Table)),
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
        let has_rolls = tally.rolls() > 0;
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

/// `None` where there are only percentages, which nobody could fill in by hand.
fn two_way_table(counted: &CountedEvents, is_filled_in: bool) -> Option<PaperTable> {
    let headings = TABLE_LINES
        .iter()
        .map(|it| PaperCell::heading(it.heading('A')));
    let mut table = PaperTable::empty().with_row("", headings);

    for row in counted.events.table_rows() {
        let amount = |column| counted.amount(row.crossing(column));
        let cells = TABLE_LINES.map(|column| PaperCell::given(is_filled_in, amount(column)));
        table = table.with_row(&row.heading('B'), cells.into_iter());
    }
    (is_filled_in || counted.shows_counts()).then_some(table)
}

/// The parts of the Venn diagram, for where there can be no picture.
fn regions(counted: &CountedEvents, is_filled_in: bool) -> PaperTable {
    let regions: &[(&str, Region)] = match counted.events.b {
        None => &[("A", Region::ONLY_A), ("not A", Region::NEITHER)],
        Some(_) => &[
            ("only A", Region::ONLY_A),
            ("both", Region::BOTH),
            ("only B", Region::ONLY_B),
            ("neither", Region::NEITHER),
        ],
    };
    let amount = |region| PaperCell::given(is_filled_in, counted.amount(|it| it == region));

    PaperTable::empty()
        .with_row(
            "part of the diagram",
            regions.iter().map(|it| PaperCell::heading(it.0)),
        )
        .with_row("rolls", regions.iter().map(|it| amount(it.1)))
}

/// The paths through a tree, likewise.
pub(super) fn paths(branches: &[Branch], is_filled_in: bool) -> PaperTable {
    let headings = ["its branches", "multiplied"].map(PaperCell::heading);
    let mut table = PaperTable::empty().with_row("path", headings.into_iter());

    for path in paths_of(branches) {
        let names = joined(path.iter().map(|it| &it.name), ", then ");
        let chances = joined(path.iter().map(|it| &it.chance), ", ");
        let product = path.last().map_or("", |it| &it.product);
        let cells = [&chances, product].map(|text| PaperCell::given(is_filled_in, text));
        table = table.with_row(&names, cells.into_iter());
    }
    table
}

/// The rolls that answer yes are shaded, and those that a condition rules out are struck off.
fn grid(counted: &CountedEvents, is_filled_in: bool) -> Option<Passage> {
    let CountedEvents { dice, events, .. } = counted;
    let labels = CellLabels::new(dice, events);
    let cell = |faces: &[i64]| {
        let region = dice.region_of(events, faces);
        let text = match events.link {
            Link::Alone | Link::Given => labels.of(faces),
            _ => Shade::of(events.link, region).letters().replace('·', ""),
        };
        match events.link.verdict(region) {
            _ if !is_filled_in => PaperCell::Blank,
            Some(true) => PaperCell::Shaded(text),
            Some(false) => PaperCell::Text(text),
            None => PaperCell::Text("×".into()),
        }
    };

    match sides(dice.each_die()) {
        Some([only]) => row_of_faces(&only, cell),
        None => grid_of(&sides(dice.each_die())?, |faces| cell(&faces)),
    }
}

fn row_of_faces(side: &GridSide, cell: impl Fn(&[i64]) -> PaperCell) -> Option<Passage> {
    if side.len() > MOST_COLUMNS as u64 || !side.repeats {
        return None;
    }
    let faces = || (0..side.len()).map(|place| side.face(place).face);
    let die = |face| PaperCell::Dice(vec![PaperDie::showing(face, side.has_pips)]);

    Some(Passage::Table(PaperTable {
        look: TableLook::Plain,
        rows: vec![
            faces().map(die).collect(),
            faces().map(|it| cell(&[it])).collect(),
        ],
    }))
}
