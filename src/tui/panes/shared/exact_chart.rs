//! The bars of the exact chances, with what a reader must know about them.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::bar_notes::draw_notes;
use crate::chart::{Axis, Mode};
use crate::text::shortened;
use crate::tui::figures::{Bars, Figure, Figures};
use crate::tui::surface::Surface;
use crate::tui::widgets::bar_chart::{BarChart, COVERED, plot_width};
use crate::tui::widgets::bars::{HATCHED, SOLID};
use crate::tui::widgets::tiles;

/// Above a bar there is never room for a longer count.
const MOST_DIGITS_IN_A_CAPTION: usize = 6;
const FEWEST_ROWS_FOR_A_QUESTION: u16 = 5;

pub fn draw_chart(surface: &mut Surface, area: Rect, figures: &Figures) {
    let bars = figures.exact_bars(plot_width(area).into());
    let mut chart = BarChart::new(&bars, area);
    if figures.rival.is_none() {
        offer_captions(surface, &mut chart, figures);
    }

    let mut legend = Vec::new();
    if chart.has_covered_series() {
        legend.push(format!("{COVERED} top of {HATCHED} where it is covered").into());
    }
    let chart_area = draw_notes(surface, area, legend, notes(figures, &bars));
    chart.draw(surface, chart_area);

    // A lesson asks its own question.
    let is_empty = bars.highest.is_none();
    if is_empty
        && !figures.rolls_and_lesson.is_in_lesson
        && area.height >= FEWEST_ROWS_FOR_A_QUESTION
    {
        let question = Line::from("What shape do you expect?").centered();
        surface.write(question, tiles::middle_row(area));
    }
}

/// Percentages if they fit, and else counts.
fn offer_captions(surface: &Surface, chart: &mut BarChart, figures: &Figures) {
    let main = figures.main;
    let event = |sum| figures.scene.mode.event(sum..=sum);

    chart.offer_captions(surface, |sum| main.percent(event(sum)).to_string());
    if let Figure::Exact(_) = main.total(MOST_DIGITS_IN_A_CAPTION) {
        let count = |sum| main.count(event(sum), MOST_DIGITS_IN_A_CAPTION);
        chart.offer_captions(surface, |sum| count(sum).to_string());
    }
}

fn notes(figures: &Figures, bars: &Bars) -> Vec<String> {
    let scene = figures.scene;
    let remarks = figures.remarks_on(bars);
    let mut notes = Vec::new();

    if scene.mode != Mode::Exactly && bars.bins.per_bar == 1 {
        notes.push(format!("bar = chance of {} this sum", scene.mode.heading()));
    }
    if scene.axis != Axis::Sum {
        notes.push(axis_note(figures));
    }
    if let Some(dice) = &scene.frozen {
        notes.push(format!(
            "axes frozen at {}",
            shortened(&dice.to_string(), 16)
        ));
    }
    notes.extend(remarks.grouping);
    notes.extend(outside_note(
        figures,
        remarks.main_outside,
        remarks.rival_outside,
    ));
    if remarks.are_cut_off {
        notes.push("tall bars are cut off".into());
    }
    notes
}

fn axis_note(figures: &Figures) -> String {
    let axis = figures.scene.axis.name();
    let sum = figures.selected.sum;
    match figures.place_of_selection() {
        Some(place) => format!("axis: {axis} (sum {sum} is at {place:.2})"),
        None => format!("axis: {axis}"),
    }
}

fn outside_note(figures: &Figures, main: Option<String>, rival: Option<String>) -> Option<String> {
    let shares = match (main, rival) {
        (None, None) => return None,
        (Some(main), None) if figures.rival.is_none() => main,
        (Some(main), None) => format!("{SOLID} {main}"),
        (None, Some(rival)) => format!("{HATCHED} {rival}"),
        (Some(main), Some(rival)) => format!("{SOLID} {main}, {HATCHED} {rival}"),
    };
    Some(match figures.scene.frozen {
        Some(_) => format!("{shares} has left the frame"),
        None => format!("{shares} is outside the chart"),
    })
}
