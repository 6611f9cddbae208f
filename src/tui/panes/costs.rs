//! What each of the four methods costs.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;

use super::{Pane, PaneKind, any_dice};
use crate::chart::{round_steps, ticks};
use crate::explain::methods::Method;
use crate::scene::{PaneName, View};
use crate::tui::figures::{Figures, MethodFigures};
use crate::tui::keys::{self, Binding};
use crate::tui::surface::{Surface, split_left, split_top, styled, to_u16};
use crate::tui::theme::{ACCENT, BOLD, LIT, ON_BLUE, PLAIN, ground_of};
use crate::tui::widgets::axes::{AXIS_ROWS, AxisMark, draw_bottom_axis};
use crate::tui::widgets::bars::{Paint, horizontal_bar};
use crate::tui::widgets::{large_text, tiles};
use crate::tui::work::Query;

pub const PANE: PaneKind = PaneKind {
    name: PaneName::new(View::Methods, "costs"),
    label: "costs",
    suits: any_dice,
    open: || Box::new(CostsPane),
};

const METHODS: u16 = Method::ALL.len() as u16;
const NAME_WIDTH: u16 = 11;
/// A narrower pane has only the steps.
const NARROWEST_WITH_DETAILS: u16 = 64;
const MOST_ROWS_EACH: u16 = 9;
/// The scale stands still up to this power of ten, so that the recursion is seen to run along it.
const LEAST_MAGNITUDE: f64 = 20.0;

struct CostsPane;

/// The parts of a row of figures.
struct CostColumns {
    name: Rect,
    steps: Rect,
    unit: Rect,
    memory: Rect,
    time: Rect,
}

impl CostColumns {
    fn of(row: Rect) -> Self {
        let detail = |width| match row.width {
            ..NARROWEST_WITH_DETAILS => Constraint::Length(0),
            _ => Constraint::Length(width),
        };
        let widths = [
            Constraint::Length(NAME_WIDTH),
            Constraint::Fill(1),
            detail(11),
            detail(9),
            detail(17),
        ];
        let [name, steps, unit, memory, time] = Layout::horizontal(widths).areas(row);
        Self {
            name,
            steps,
            unit,
            memory,
            time,
        }
    }
}

impl Pane for CostsPane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        // Each three digits take a comma too.
        let most_digits = CostColumns::of(area).steps.width / 4 * 3;
        let costs = figures.costs(most_digits.into());
        if costs.is_empty() {
            return;
        }

        let outgrown = figures.main.outgrown_numbers();
        let note = outgrown.as_deref().unwrap_or("Does the total fit an i32?");
        let note = surface.wrap(note, PLAIN, area.width);

        let other_rows = 1 + AXIS_ROWS + to_u16(note.len());
        let rows_each = (area.height.saturating_sub(other_rows) / METHODS).clamp(1, MOST_ROWS_EACH);
        let has_bars = rows_each > 1;
        let [headings, rest] = split_top(area, 1);
        let [methods, rest] = split_top(rest, METHODS * rows_each);
        let has_spare_row = rest.height > AXIS_ROWS + to_u16(note.len());
        let [_, rest] = split_top(rest, (has_bars && has_spare_row).into());
        let [axis, note_area] = split_top(rest, if has_bars { AXIS_ROWS } else { 0 });

        let magnitudes = costs.iter().filter_map(|cost| cost.magnitude);
        let largest = magnitudes.fold(LEAST_MAGNITUDE, f64::max);
        let scale = round_steps(largest).next().unwrap_or(largest);

        draw_headings(surface, headings);
        for (cost, area) in costs.iter().zip(tiles::down(methods, rows_each)) {
            let [figures_row, below] = split_top(area, 1);
            draw_figures(surface, figures_row, cost);
            draw_bar(surface, below, cost, scale);
        }
        draw_axis(surface, axis, scale);
        surface.write_lines(note, note_area);
    }

    fn is_about_selection(&self) -> bool {
        false
    }

    fn keys(&self) -> Vec<Binding> {
        vec![keys::DICE, keys::FACES, keys::PANE, keys::VIEW, keys::TYPE]
    }

    /// The quickest method is timed first.
    fn queries(&self, figures: &Figures) -> Vec<Query> {
        let mut queries = vec![figures.costs_query()];
        for method in Method::ALL.into_iter().rev() {
            queries.push(figures.timing_query(method));
        }
        queries
    }
}

fn draw_headings(surface: &mut Surface, row: Rect) {
    let columns = CostColumns::of(row);
    surface.write("method", columns.name);
    surface.write(Line::from("steps").right_aligned(), columns.steps);
    surface.write(Line::from("memory").right_aligned(), columns.memory);
    surface.write(Line::from("time").right_aligned(), columns.time);
}

fn draw_figures(surface: &mut Surface, row: Rect, cost: &MethodFigures) {
    let columns = CostColumns::of(row);
    let time = match &cost.time {
        Some(time) => time.to_string(),
        None => "measuring".into(),
    };

    surface.write(styled(cost.method.name(), ACCENT), columns.name);
    surface.write(
        styled(cost.steps.to_string(), BOLD).right_aligned(),
        columns.steps,
    );
    surface.write(format!(" {}", cost.method.unit()), columns.unit);
    surface.write(
        Line::from(cost.memory.to_string()).right_aligned(),
        columns.memory,
    );
    surface.write(styled(time, BOLD).right_aligned(), columns.time);
}

/// The bar, and under it how the method works, as far as there is room.
fn draw_bar(surface: &mut Surface, area: Rect, cost: &MethodFigures, scale: f64) {
    let [_, area] = split_left(area, NAME_WIDTH);
    let thickness = area.height.saturating_sub(3).max(1);
    let [bar_area, summary] = split_top(area, thickness);
    surface.write(cost.method.summary(), summary);

    let Some(magnitude) = cost.magnitude else {
        return;
    };
    let block = match cost.method {
        Method::Recursion => LIT,
        _ => ON_BLUE,
    };
    let bar = horizontal_bar(
        magnitude / scale,
        area.width,
        Paint::solid(ground_of(block)),
    );
    let [on_bar, beside] = split_left(bar_area, surface.measure(&bar.content));
    surface.write_lines(vec![bar.into(); thickness.into()], bar_area);

    let steps = cost.steps.to_string();
    let [beside, on_bar] = [beside, on_bar].map(|area| area.inner(Margin::new(2, 0)));
    if large_text::fits(surface, &steps, beside.as_size()) {
        large_text::write(surface, vec![steps.into()], beside);
    } else if large_text::fits(surface, &steps, on_bar.as_size()) {
        large_text::write(surface, vec![styled(steps, block)], on_bar);
    }
}

fn draw_axis(surface: &mut Surface, area: Rect, scale: f64) {
    let [title, axis] = split_left(area, NAME_WIDTH);
    surface.write_lines(vec!["steps".into(), "log scale".into()], title);

    // The ticks are spaced for the exponents alone, so they are told of less room than there is.
    let room = 0.6 * f64::from(axis.width);
    let mut marks = Vec::new();
    for tick in ticks(0.0, scale, room, 1.0) {
        let label = if tick.place == 0.0 {
            "1".into()
        } else {
            format!("1e{}", tick.label)
        };
        let across = tick.place / scale;
        marks.push(AxisMark { across, label });
    }
    draw_bottom_axis(surface, axis, &marks);
}
