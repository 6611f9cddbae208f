//! The bar chart. Ratatui's own drops the bars that do not fit, and rounds small ones to nothing.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::axes::{AXIS_ROWS, PlotAreas};
use super::bar_slots::{BarSlots, Gaps};
use super::bars::{Paint, VerticalBar};
use super::brick::Brick;
use super::curve::{Curve, PlotPoint};
use super::height_scale::HeightScale;
use super::piles::Piles;
use super::tiles;
use crate::dice::SumRange;
use crate::explain::events::Shade;
use crate::tui::figures::{Bars, Heights};
use crate::tui::keys::Action;
use crate::tui::surface::{Surface, split_top, styled, to_u16};
use crate::tui::theme::{BOLD, CURVE, ON_GREY, PLAIN, block_in, ground_of};

const FEWEST_ROWS_FOR_CAPTIONS: u16 = 6;
const FEWEST_ROWS_FOR_LARGE_MARKS: u16 = 20;
const NARROWEST_SLOT_FOR_CAPTIONS: u16 = 3;
const NARROWEST_WITH_SCALE: u16 = 24;
const USUAL_AXIS_WIDTH: u16 = 4;

/// Where the second series stands.
#[derive(Clone, Copy)]
pub enum SecondSeries {
    Beside(Paint),
    /// It fills the gaps too, so that it shows even where it is the lower one.
    Behind(Paint),
}

pub struct BarChart<'a> {
    pub bars: &'a Bars,
    pub paint: Paint,
    /// For the main bars of the selection.
    pub lit_paint: Paint,
    pub second: Option<SecondSeries>,
    /// With these, the main bars are piles of bricks.
    pub piles: Option<Piles>,
    /// A chart above another leaves the labels of the sums to that one.
    pub axis_rows: u16,
    /// What to write above each bar, if anything.
    captions: Vec<String>,
}

/// Bars for the columns that `area` has beside their scale. `make` is told how many those are.
pub fn bars_for(area: Rect, make: impl Fn(usize) -> Bars) -> Bars {
    if area.width < NARROWEST_WITH_SCALE {
        return make(area.width.into());
    }

    // The labels depend on the heights, and the heights on the room that the labels leave.
    let bars = make(usize::from(area.width - USUAL_AXIS_WIDTH));
    let Some(highest) = bars.highest else {
        return bars;
    };
    match to_u16(HeightScale::label_width(highest, bars.measure) + 1) {
        USUAL_AXIS_WIDTH => bars,
        width => make(usize::from(area.width - width.min(area.width / 2))),
    }
}

impl<'a> BarChart<'a> {
    pub fn new(surface: &Surface, bars: &'a Bars) -> Self {
        Self {
            bars,
            paint: Paint::MAIN,
            lit_paint: Paint::selected(surface.theme),
            second: None,
            piles: None,
            axis_rows: AXIS_ROWS,
            captions: Vec::new(),
        }
    }

    pub fn slots(&self) -> BarSlots<'a> {
        let has_backdrop = matches!(self.second, Some(SecondSeries::Behind(_)));
        let gaps = match &self.piles {
            None if has_backdrop => Gaps::Wide,
            None if self.bars.curve.is_empty() => Gaps::WhereRoomy,
            _ => Gaps::Always,
        };
        let bars = self.bars;
        BarSlots { bars, gaps }
    }

    /// Writes the `caption` of its sums above each bar if all of them fit, and tells whether they
    /// do.
    pub fn offer_captions(
        &mut self,
        surface: &Surface,
        caption: impl Fn(SumRange) -> String,
    ) -> bool {
        let bins = &self.bars.bins;
        let pitch = self.slots().pitch();
        if bins.per_bar > 1 || pitch < NARROWEST_SLOT_FOR_CAPTIONS {
            return false;
        }

        let sums = (0..bins.bars).map(|bar| bins.event(bar));
        let captions: Vec<String> = sums.map(caption).collect();
        let all_fit = captions.iter().all(|text| surface.measure(text) < pitch);
        if all_fit {
            self.captions = captions;
        }
        all_fit
    }

    /// Returns the area that the bars can fill.
    pub fn draw(&self, surface: &mut Surface, area: Rect) -> Rect {
        let axis_width = area.width.saturating_sub(to_u16(self.bars.columns));
        let areas = PlotAreas::new(area, axis_width, self.axis_rows);
        if areas.plot.is_empty() {
            return areas.plot;
        }

        // Bricks can be counted, so they give up no row for their captions.
        let least_rows = match &self.piles {
            Some(piles) => piles.tallest_rows() + 1,
            None => FEWEST_ROWS_FOR_CAPTIONS,
        };
        let has_captions = !self.captions.is_empty() && areas.plot.height >= least_rows;
        let needs_headroom = has_captions && self.piles.is_none();
        let [headroom, plot] = split_top(areas.plot, needs_headroom.into());
        let scale = self.scale(plot.height, axis_width.saturating_sub(1).into());
        if self.bars.highest.is_some() && self.bars.has_scale {
            areas.draw_left_axis(surface, &scale.marks(headroom.height));
        }

        let slots = self.slots();
        for bar in 0..self.bars.bins.bars {
            let height = self.draw_bar(surface, plot, bar, scale.top);
            if has_captions && (1..areas.plot.height).contains(&height) {
                let above = tiles::row(areas.plot, areas.plot.height - height - 1);
                let weight = if slots.is_lit(bar) { BOLD } else { PLAIN };
                // Or it would take the colour of what stands behind the bars.
                let style = Style::reset().patch(weight);
                slots.write_at(surface, above, bar, styled(&self.captions[bar], style));
            }

            let sums = self.bars.bins.sums(bar);
            let target = tiles::crossing(tiles::columns(plot, slots.slot(bar)), area);
            surface.on_click(target, Action::Select(sums.start().midpoint(*sums.end())));
        }
        self.draw_normal_curve(surface, plot, scale.top);
        slots.draw_axis(surface, areas.bottom_axis);
        plot
    }

    /// A brick with a question mark where each bar will stand.
    pub fn draw_question_marks(&self, surface: &mut Surface, plot: Rect) {
        let slots = self.slots();
        if slots.pitch() < NARROWEST_SLOT_FOR_CAPTIONS {
            return;
        }
        for bar in (0..self.bars.bins.bars).filter(|bar| self.bars.are_possible[*bar]) {
            let mut brick = Brick::new("?", slots.is_lit(bar), surface.theme);
            if !slots.is_lit(bar) {
                brick.style = ON_GREY;
            }
            let area = tiles::columns(plot, slots.painted(bar));
            let rows = if plot.height >= FEWEST_ROWS_FOR_LARGE_MARKS {
                5
            } else {
                2
            };
            brick.draw_large(surface, tiles::last_rows(area, rows));
        }
    }

    fn scale(&self, rows: u16, label_room: usize) -> HeightScale {
        let highest = self.bars.highest.unwrap_or(1.0);
        match &self.piles {
            Some(piles) => HeightScale::of_bricks(rows, piles.rows_each),
            None if self.bars.has_scale => {
                HeightScale::holding(highest, self.bars.measure, rows, label_room)
            }
            None => HeightScale::unmarked(highest, self.bars.measure, rows),
        }
    }

    /// Draws both series at one place, and returns the rows that the main one reaches.
    fn draw_bar(&self, surface: &mut Surface, plot: Rect, bar: usize, top: f64) -> u16 {
        let slots = self.slots();
        let is_lit = slots.is_lit(bar);
        let drawn = |heights: &Heights, paint| {
            let share = (*heights.get(bar)?)? / top;
            Some(VerticalBar { share, paint })
        };

        let mut area = tiles::columns(plot, slots.painted(bar));
        match self.second {
            Some(SecondSeries::Beside(paint)) => {
                let half = area.width / 2;
                let right = tiles::columns(area, area.width - half..area.width);
                surface.render(drawn(&self.bars.second, paint), right);
                area = tiles::columns(area, area.width % 2..area.width - half);
            }
            Some(SecondSeries::Behind(paint)) => {
                let slot = tiles::columns(plot, slots.slot(bar));
                surface.render(drawn(&self.bars.second, paint), slot);
            }
            None => {}
        }

        let block = self.bars.hues.get(bar).map(|it| block_in(*it));
        let block = block.filter(|_| !surface.theme.marks_by_shape());
        if let Some(piles) = &self.piles {
            return piles.draw(surface, area, bar, block, |brick| self.shade_of(bar, brick));
        }

        let [paint, lit_paint] =
            [self.paint, self.lit_paint].map(|paint| match self.bars.bins.rest_at(bar) {
                Some(_) => Paint::dotted(paint.style),
                None => block.map_or(paint, |it| Paint::solid(ground_of(it))),
            });
        if let Some(shading) = &self.bars.shading {
            let whole = drawn(&self.bars.main, Paint::ruled_out(surface.theme));
            let in_condition = drawn(&shading.in_condition, paint);
            surface.render(whole, area);
            surface.render(in_condition, area);
            if let Some(in_event) = drawn(&shading.in_event, lit_paint) {
                in_event.draw_over(in_condition, surface, area);
            }
            return whole.map_or(0, |whole| whole.height(plot.height));
        }
        let main = drawn(&self.bars.main, if is_lit { lit_paint } else { paint });
        surface.render(main, area);
        main.map_or(0, |main| main.height(plot.height))
    }

    /// Of one brick, counted from the bottom of its pile.
    fn shade_of(&self, bar: usize, brick: usize) -> Shade {
        let reaches = |heights: &Heights| heights[bar].is_some_and(|it| (brick as f64) < it);
        match &self.bars.shading {
            Some(shading) if reaches(&shading.in_event) => Shade::A,
            Some(shading) if !reaches(&shading.in_condition) => Shade::RuledOut,
            None if self.slots().is_lit(bar) => Shade::A,
            _ => Shade::Plain,
        }
    }

    fn draw_normal_curve(&self, surface: &mut Surface, plot: Rect, top: f64) {
        let Some(last) = self.bars.curve.len().checked_sub(1) else {
            return;
        };
        let point = |(index, height): (usize, &f64)| PlotPoint {
            across: index as f64 / last as f64,
            up: height / top,
        };
        let points: Vec<PlotPoint> = self.bars.curve.iter().enumerate().map(point).collect();
        let curve = Curve {
            points: &points,
            style: CURVE,
            is_thick: true,
        };
        curve.draw(surface, plot);
    }
}
