//! The bars of the exact chances, with what a reader must know about them.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::bar_notes::draw_notes;
use crate::chart::{Axis, Mode};
use crate::dice::{Event, SumRange};
use crate::text::{joined, shortened};
use crate::tui::figures::{Bars, Figures, Measure};
use crate::tui::keys::Action;
use crate::tui::surface::{Surface, styled, to_u16};
use crate::tui::theme::FAINT;
use crate::tui::widgets::axes::AXIS_ROWS;
use crate::tui::widgets::bar_chart::{BarChart, SecondSeries, bars_for};
use crate::tui::widgets::bars::Paint;
use crate::tui::widgets::piles::Piles;
use crate::tui::widgets::{large_text, tiles};

const LONGEST_EVENT: usize = 56;
/// Above a bar there is never room for a longer count.
const MOST_DIGITS_IN_A_CAPTION: usize = 6;
const FEWEST_ROWS_FOR_A_QUESTION: u16 = 5;
/// Two bars of two columns each, and a gap.
const NARROWEST_SLOT_FOR_TWO: u16 = 5;
const FEWEST_ROWS_FOR_TWO_CHARTS: u16 = 8;

/// One chart has one measure: rolls where they can be counted, and else chances.
pub fn draw_chart(surface: &mut Surface, area: Rect, figures: &Figures) {
    let counted = bars_for(area, |columns| figures.counted_bars(columns));
    if counted.measure == Measure::Counts && draw_rolls(surface, area, figures, &counted) {
        return;
    }

    let bars = match counted.measure {
        Measure::Counts => bars_for(area, |columns| figures.exact_bars(columns)),
        Measure::Probabilities => counted,
    };
    let chart_area = draw_notes(
        surface,
        area,
        legend(surface, figures, &bars),
        notes(figures, &bars),
    );
    if bars.highest.is_none() {
        draw_unknown(surface, chart_area, figures, &bars);
    } else if figures.rival.is_some() {
        draw_compared(surface, chart_area, &bars);
    } else {
        let mut chart = BarChart::new(surface, &bars);
        if bars.curve.is_empty() {
            let event = |sums: SumRange| figures.scene.mode.event(sums.low..=sums.high);
            chart.offer_captions(surface, |sums| {
                figures.main.percent(event(sums)).to_string()
            });
        }
        chart.draw(surface, chart_area);
    }
}

/// As bricks, or as bars under their counts. It draws nothing and returns false if neither fits.
fn draw_rolls(surface: &mut Surface, area: Rect, figures: &Figures, bars: &Bars) -> bool {
    let mode = figures.scene.mode;
    let mut chart = BarChart::new(surface, bars);
    let count = |sums: SumRange| {
        figures
            .main
            .count(mode.event(sums.low..=sums.high), MOST_DIGITS_IN_A_CAPTION)
    };
    let has_captions = chart.offer_captions(surface, |sums| count(sums).to_string());

    let [_, rolls] = figures.dice().names_of_a_result();
    let bricks = format!("{rolls}, one brick each");
    let notes = notes(figures, bars);
    let legend = legend(surface, figures, bars);
    if mode == Mode::Exactly && notes.is_empty() {
        let longest_title = Line::from(bricks.clone());
        let title_rows = surface
            .flow([vec![longest_title], legend.clone()].concat(), area.width)
            .len();
        chart.piles = Piles::fitting(
            bars,
            area.height.saturating_sub(to_u16(title_rows) + AXIS_ROWS),
        );
    }
    let title = match &mut chart.piles {
        Some(piles) => {
            let sum_of = |pile| *bars.bins.sums(pile).start();
            piles.offer_labels(surface, |pile, count| {
                figures.rolls_in_brief(sum_of(pile), count)
            });
            bricks
        }
        None if has_captions => rolls.into(),
        None => return false,
    };

    let titles = [vec![title.into()], legend].concat();
    let chart_area = draw_notes(surface, area, titles, notes);
    chart.draw(surface, chart_area);
    true
}

/// Side by side where both can be wide enough, and else one chart above the other.
fn draw_compared(surface: &mut Surface, area: Rect, bars: &Bars) {
    let rival_paint = Paint::rival(surface.theme);
    let mut chart = BarChart::new(surface, bars);
    // The colours tell the dice apart, so only the axis shows the selection.
    chart.lit_paint = chart.paint;

    if chart.slots().pitch() >= NARROWEST_SLOT_FOR_TWO {
        chart.second = Some(SecondSeries::Beside(rival_paint));
        chart.draw(surface, area);
        return;
    }
    if area.height < FEWEST_ROWS_FOR_TWO_CHARTS {
        chart.second = Some(SecondSeries::Behind(Paint::dotted(rival_paint.style)));
        chart.draw(surface, area);
        return;
    }

    let rows_each = (area.height - 1 - AXIS_ROWS) / 2;
    let heights = [rows_each + 1, rows_each + AXIS_ROWS];
    let [_, upper, lower] = Layout::vertical([
        Constraint::Fill(1),
        Constraint::Length(heights[0]),
        Constraint::Length(heights[1]),
    ])
    .areas(area);
    chart.axis_rows = 1;
    chart.draw(surface, upper);

    let rival_bars = Bars {
        main: bars.second.clone(),
        ..bars.clone()
    };
    let mut rival_chart = BarChart::new(surface, &rival_bars);
    rival_chart.paint = rival_paint;
    rival_chart.lit_paint = rival_paint;
    rival_chart.draw(surface, lower);
}

/// The axis alone, with a question mark for each bar.
fn draw_unknown(surface: &mut Surface, area: Rect, figures: &Figures, bars: &Bars) {
    let chart = BarChart::new(surface, bars);
    let plot = chart.draw(surface, area);
    chart.draw_question_marks(surface, plot);

    let is_asked_elsewhere = figures.context.is_in_lesson
        || figures.scene.guess.is_some()
        || figures.scene.asks_about_events();
    let above_marks = tiles::rows(plot, 0..plot.height.saturating_sub(3));
    if !is_asked_elsewhere && area.height >= FEWEST_ROWS_FOR_A_QUESTION {
        let invitation = match figures.scene.has_question() {
            true => "How likely is it? Press g to guess.",
            false => "What shape do you expect? Press g to guess.",
        };
        surface.message(invitation, above_marks);
        if figures.scene.has_question() {
            surface.on_click(above_marks, Action::BeginAnswer);
        }
    } else if large_text::fits(surface, "?", above_marks.as_size()) {
        large_text::write_centred(surface, styled("?", FAINT), above_marks);
    }
}

/// What the shades of the bars mean.
fn legend(surface: &Surface, figures: &Figures, bars: &Bars) -> Vec<Line<'static>> {
    let Some(asked) = figures.asked_events().filter(|_| bars.shading.is_some()) else {
        return Vec::new();
    };
    let words = |event: &Event| shortened(&event.in_words(asked.dice), LONGEST_EVENT);

    let in_event = Span::raw(words(&asked.events.asked()));
    let mut legend = vec![Paint::selected(surface.theme).swatch() + in_event];
    if let Some(condition) = asked.events.condition() {
        let ruled_out = Span::raw(format!("ruled out unless {}", words(condition)));
        legend.push(Paint::ruled_out(surface.theme).swatch() + ruled_out);
    }
    legend
}

pub fn notes(figures: &Figures, bars: &Bars) -> Vec<String> {
    let scene = figures.scene;
    let remarks = figures.remarks_on(bars);
    let noun = figures.name.noun;
    let mut notes = Vec::new();

    match scene.mode {
        _ if bars.bins.per_bar > 1 => {}
        Mode::AtMost => notes.push(format!("each bar is for its {noun} or less")),
        Mode::AtLeast => notes.push(format!("each bar is for its {noun} or more")),
        Mode::Exactly => {}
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
    notes.extend(remarks.rests);
    notes.extend(outside_note(
        figures,
        remarks.main_outside,
        remarks.rival_outside,
    ));
    if figures.is_too_slow_to_shade() {
        notes.push("shading the event would take too long".into());
    }
    if remarks.are_cut_off {
        notes.push("tall bars are cut off".into());
    }
    notes
}

fn axis_note(figures: &Figures) -> String {
    let axis = figures.scene.axis.name(&figures.name);
    let sum = figures.name.label(figures.selected.sum);
    // The average of many dice moves very little from one sum to the next.
    let decimals = match figures.scene.axis {
        Axis::Average => figures.dice().count().max(100).ilog10() as usize,
        _ => 2,
    };
    match figures.place_of_selection() {
        Some(place) => format!(
            "axis: {axis} ({} {sum} is at {place:.decimals$})",
            figures.name.noun
        ),
        None => format!("axis: {axis}"),
    }
}

fn outside_note(figures: &Figures, main: Option<String>, rival: Option<String>) -> Option<String> {
    let shares = match figures.rival {
        None => main?,
        Some(_) if main.is_none() && rival.is_none() => return None,
        Some(rival_chances) => {
            let named = [(main, figures.dice()), (rival, rival_chances.dice())];
            let shares = named.into_iter().filter_map(|(share, dice)| {
                Some(format!(
                    "{} of {}",
                    share?,
                    shortened(&dice.to_string(), 12)
                ))
            });
            joined(shares, " and ")
        }
    };
    Some(match figures.scene.frozen {
        Some(_) => format!("{shares} has left the frame"),
        None => format!("{shares} is outside the chart"),
    })
}
