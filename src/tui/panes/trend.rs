//! The curve: a chance or a mean against the number of dice, draws or rolls.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Pane, PaneKind};
use crate::chart::ticks;
use crate::dice::Dice;
use crate::explain::curves::{Curves, TrendLine};
use crate::scene::PaneName;
use crate::tui::figures::Figures;
use crate::tui::keys::{self, Binding};
use crate::tui::surface::{Surface, split_top, styled, to_u16};
use crate::tui::theme::{BARS, BOLD, FAINT, LIT, ON_GREEN, SECOND};
use crate::tui::widgets::axes::{AXIS_ROWS, AxisMark, PlotAreas, RowMark, draw_bottom_axis};
use crate::tui::widgets::bars::{Paint, fill};
use crate::tui::widgets::curve::{Curve, PlotPoint, draw_level};
use crate::tui::widgets::{large_text, tiles};
use crate::tui::work::Query;

pub const OF_CHANCES: PaneKind = PaneKind {
    name: PaneName::TREND,
    label: "curve",
    suits: |dice, _| has_a_curve(dice),
    open: || Box::new(TrendPane),
};

pub const OF_MEANS: PaneKind = PaneKind {
    name: PaneName::MEAN_TREND,
    label: "curve",
    suits: |dice, _| has_a_curve(dice) && !dice.scale().has_names(),
    open: || Box::new(TrendPane),
};

fn has_a_curve(dice: &Dice) -> bool {
    dice.with_more_dice(1).is_ok() && !dice.waits_on_one_die()
}

/// The line and the mark of the present dice, and then of the pinned ones.
const STYLES: [[Style; 2]; 2] = [[BARS, LIT], [SECOND, ON_GREEN]];
const FEWEST_ROWS_FOR_LARGE: u16 = 24;

struct TrendPane;

impl Pane for TrendPane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let Some(curves) = figures.curves() else {
            return;
        };
        let mut lines = Vec::new();
        for (curve, [ink, _]) in curves.each.iter().zip(STYLES) {
            let finding = curve
                .finding
                .iter()
                .map(|it| Span::styled(it.clone(), BOLD).into());
            let name = Paint::solid(ink).swatch() + Span::raw(curve.name.clone());
            let name =
                Some(name).filter(|_| curves.each.len() > 1 || !figures.context.is_picture_only);
            lines.extend(surface.flow(name.into_iter().chain(finding).collect(), area.width));
        }
        lines.truncate(usize::from(area.height / 4));
        let [words, area] = split_top(area, to_u16(lines.len()).max(1));
        surface.write_lines(lines, words);

        let plot = draw_axes(surface, area, &curves);
        if plot.is_empty() {
            return;
        }
        for (curve, [style, _]) in curves.each.iter().zip(STYLES).rev() {
            let places = curve.points.iter().map(|it| curves.place_of(*it));
            let points = Vec::from_iter(places.map(|[across, up]| PlotPoint { across, up }));
            Curve {
                points: &points,
                style,
                is_thick: true,
            }
            .draw(surface, plot);
        }
        if curves.has_chances && plot.height > 1 {
            draw_level(surface, tiles::row(plot, plot.height / 2 - 1), FAINT);
        }
        for (curve, [_, style]) in curves.each.iter().zip(STYLES).rev() {
            mark_present(surface, plot, &curves, curve, style);
        }
    }

    fn is_about_selection(&self) -> bool {
        false
    }

    fn keys(&self) -> Vec<Binding> {
        vec![
            keys::DICE,
            keys::PIN,
            keys::PANE,
            keys::ASK,
            keys::GUESS,
            keys::HIDE,
            keys::VIEW,
        ]
    }

    fn queries(&self, figures: &Figures) -> Vec<Query> {
        vec![figures.curves_query()]
    }
}

/// Returns the plot, whose rows are a whole number of those from one level to the next.
fn draw_axes(surface: &mut Surface, area: Rect, curves: &Curves) -> Rect {
    let gaps = to_u16(curves.levels.len() - 1);
    let rows = area.height.saturating_sub(AXIS_ROWS + 1);
    let rows = if rows < gaps {
        rows
    } else {
        rows - rows % gaps
    };
    let [area, below] = split_top(
        tiles::last_rows(area, rows + AXIS_ROWS + 1),
        rows + AXIS_ROWS,
    );
    let widest = curves
        .levels
        .iter()
        .map(|it| surface.measure(&it.1))
        .fold(0, u16::max);
    let areas = PlotAreas::new(area, widest + 1, AXIS_ROWS);

    let mark = |(index, level): (u16, &(f64, String))| RowMark {
        row: index * rows / gaps,
        label: level.1.clone(),
    };
    areas.draw_left_axis(
        surface,
        &Vec::from_iter((0..).zip(curves.levels.iter().rev()).map(mark)),
    );
    let ticks = ticks(0.0, curves.to as f64, areas.plot.width.into(), 1.0).into_iter();
    let marks = ticks.map(|it| AxisMark {
        across: it.place / curves.to as f64,
        label: it.label,
    });
    draw_bottom_axis(surface, areas.bottom_axis, &Vec::from_iter(marks));
    surface.write(
        Line::from(format!("number of {}", curves.noun)).centered(),
        below,
    );
    areas.plot
}

/// A line up from the present number to the curve, and its figure there.
fn mark_present(
    surface: &mut Surface,
    plot: Rect,
    curves: &Curves,
    curve: &TrendLine,
    style: Style,
) {
    let (number, figure) = &curve.present;
    let point = curve.points.iter().find(|it| it.0 == *number);
    let [across, up] = curves.place_of((*number, point.map_or(curves.levels[0].0, |it| it.1)));
    let column = ((across * f64::from(plot.width)) as u16).min(plot.width - 1);
    let row = (((1.0 - up) * f64::from(plot.height)) as u16).min(plot.height - 1);
    let upright = tiles::columns(plot, column..column + 1);
    fill(
        surface.buffer,
        tiles::rows(upright, row..plot.height),
        '│',
        BOLD,
    );
    fill(surface.buffer, tiles::row(upright, row), '●', style);

    let text = format!("{number}: {figure}");
    let is_large = plot.height >= FEWEST_ROWS_FOR_LARGE && large_text::can_write(surface, &text);
    let (width, height) = match is_large {
        true => (large_text::width(surface, &text), large_text::LETTER.height),
        false => (surface.measure(&text), 1),
    };
    // A rising curve leaves room below it on the right, and above it on the left.
    let (left, top) = match column + 2 + width <= plot.width {
        true => (column + 2, (row + 1).min(plot.height - height)),
        false => (
            column.saturating_sub(width + 1),
            (row + 2).min(plot.height - height),
        ),
    };
    let place = tiles::rows(tiles::columns(plot, left..left + width), top..top + height);
    fill(surface.buffer, place, ' ', style);
    match is_large {
        true => large_text::write(surface, vec![styled(text, style)], place),
        false => surface.write(styled(text, style.bold()), place),
    }
}
