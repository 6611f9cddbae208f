//! The last few rolls of an event, sorted into yes, no and set aside as they fall.

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::dice::SumRange;
use crate::experiment::Simulation;
use crate::explain::events::Shade;
use crate::text::{grouped, joined};
use crate::tui::surface::{Surface, split_left, split_top, styled, to_u16};
use crate::tui::theme::{BOLD, PLAIN};
use crate::tui::widgets::shade::draw_cell;
use crate::tui::widgets::tiles;

const NAME_WIDTH: u16 = "set aside ".len() as u16;
/// A longer roll is only a mark.
const LONGEST_LABEL: usize = 11;
const FEWEST_ROWS_FOR_TALL_LANES: u16 = 24;

struct Lane {
    name: &'static str,
    /// Of its rolls: 1 for yes and 0 for no.
    value: Option<i64>,
    count: u64,
    shade: Shade,
}

fn lanes(simulation: &Simulation) -> Vec<Lane> {
    let has_condition = simulation.dice.condition().is_some();
    let lane = |name, value: Option<i64>, shade| Lane {
        name,
        value,
        count: value.map_or(simulation.set_aside, |it| {
            simulation.tally.count(SumRange::exactly(it))
        }),
        shade,
    };

    let mut lanes = vec![
        lane("yes", Some(1), Shade::A),
        lane("no", Some(0), Shade::B),
    ];
    lanes.extend(has_condition.then(|| lane("set aside", None, Shade::RuledOut)));
    lanes
}

/// Returns the part of `area` that is left.
pub fn draw(surface: &mut Surface, area: Rect, simulation: &Simulation) -> Rect {
    let lanes = lanes(simulation);
    let height = if area.height >= FEWEST_ROWS_FOR_TALL_LANES {
        2
    } else {
        1
    };
    let [all_lanes, rest] = split_top(area, to_u16(lanes.len()) * height + 1);

    let mut labels: Vec<String> = simulation
        .recent
        .iter()
        .map(|it| joined(it.faces(), ","))
        .collect();
    if labels.iter().any(|label| label.len() > LONGEST_LABEL) {
        labels.fill("•".into());
    }
    let pitch = labels
        .iter()
        .map(|it| surface.measure(it))
        .fold(1, u16::max)
        + 3;
    let count_width = surface.measure(&grouped(simulation.rolls()));

    for (lane, strip) in lanes.iter().zip(tiles::down(all_lanes, height)) {
        let [heading, track] = split_left(strip, NAME_WIDTH + count_width + 2);
        let count = Span::styled(surface.pad_left(&grouped(lane.count), count_width), BOLD);
        let name = styled(surface.fit(lane.name, NAME_WIDTH), PLAIN);
        surface.write(name + count, tiles::last_rows(heading, 1));

        let places: Vec<Rect> = tiles::across(track, pitch).collect();
        let out_of_sight = labels.len().saturating_sub(places.len());
        let rolls = simulation.recent.iter().zip(&labels).skip(out_of_sight);
        for ((throw, label), place) in rolls.zip(places) {
            if throw.value == lane.value {
                draw_cell(surface, tiles::columns(place, 1..pitch), label, lane.shade);
            }
        }
    }
    rest
}
