//! Rolls that were made, piled up in front of what is expected.

mod columns;
mod status;

use std::time::Duration;

use columns::columns;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use status::draw_status;

use super::shared::ROLL_KEYS;
use super::shared::bar_notes::draw_notes;
use super::{Pane, PaneKind, PicturedRoll, has_no_events};
use crate::chart::round_steps;
use crate::dice::Device;
use crate::dice::SumRange;
use crate::experiment::{Tally, Throw};
use crate::scene::{PaneName, View};
use crate::text::{counted, grouped, joined};
use crate::tui::figures::{Bars, Figures, Origin};
use crate::tui::keys::Binding;
use crate::tui::surface::Surface;
use crate::tui::widgets::apparatus::Apparatus;
use crate::tui::widgets::axes::AXIS_ROWS;
use crate::tui::widgets::bar_chart::{BarChart, SecondSeries, bars_for};
use crate::tui::widgets::bars::Paint;
use crate::tui::widgets::piles::{NewestBrick, Piles};
use crate::tui::widgets::sum_table::{SumTable, TableScroll};

pub const PANE: PaneKind = PaneKind {
    name: PaneName::new(View::Roll, "tally"),
    label: "piles",
    suits: has_no_events,
    open: || Box::new(TallyPane::default()),
};

/// With less room than this, the chart does not share the screen.
const NARROWEST_CHART: u16 = 24;
/// The first rolls fall into the outline of as many as make its tallest pile about this high.
const PILE_TO_AIM_AT: f64 = 5.0;

const FRAMES_OF_A_FALL: u8 = 6;
const FRAMES_OF_A_SPIN: u8 = 20;
const TURNS_OF_A_SPIN: f64 = 1.5;
const TIME_OF_A_FRAME: Duration = Duration::from_millis(40);

#[derive(Default)]
struct TallyPane {
    scroll: TableScroll,
    /// Until the newest brick has landed.
    frames_to_fall: u8,
    /// Until a spinner has come to rest. Its brick falls after that.
    frames_to_spin: u8,
}

impl Pane for TallyPane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let mut area = draw_status(surface, area, figures);
        if let Some(mut apparatus) = Apparatus::of(figures.dice()) {
            apparatus.drawn = figures.last_throw().map(Throw::faces).unwrap_or_default();
            // It slows down evenly.
            apparatus.turns_to_go = TURNS_OF_A_SPIN
                * (f64::from(self.frames_to_spin) / f64::from(FRAMES_OF_A_SPIN)).powi(2);
            area = apparatus.draw_beside(surface, area);
        }
        let no_rolls = Tally::default();
        let tally = figures.rolls().map_or(&no_rolls, |rolls| rolls.tally);

        let table = SumTable::new(figures, columns(figures, tally, area.width));
        // Beside piles of several sums, a table of single sums would seem to disagree with them.
        let has_a_pile_for_each_sum = |[chart_area, _]: &[Rect; 2]| {
            let bars = bars_for(*chart_area, |columns| figures.piles_of(tally, 1, columns));
            bars.bins.per_bar == 1
        };
        let areas = table.beside_chart(surface, area, NARROWEST_CHART);
        let areas = areas.filter(|_| !figures.context.is_picture_only);
        let Some([chart_area, table_area]) = areas.filter(has_a_pile_for_each_sum) else {
            self.draw_chart(surface, area, figures, tally);
            return;
        };

        self.draw_chart(surface, chart_area, figures, tally);
        table.draw(surface, table_area, &mut self.scroll);
    }

    fn pictured_roll(&self) -> Option<PicturedRoll> {
        Some(PicturedRoll::LastThrown)
    }

    fn keys(&self) -> Vec<Binding> {
        ROLL_KEYS.to_vec()
    }

    fn page_of_sums(&self) -> Option<usize> {
        self.scroll.rows
    }

    fn rolled_once(&mut self) {
        (self.frames_to_fall, self.frames_to_spin) = (FRAMES_OF_A_FALL, FRAMES_OF_A_SPIN);
    }

    fn pace(&self) -> Option<Duration> {
        (self.frames_to_fall > 0).then_some(TIME_OF_A_FRAME)
    }

    fn tick(&mut self, figures: &Figures) {
        if self.frames_to_spin > 0 && figures.dice().device() == Device::Spinner {
            self.frames_to_spin -= 1;
        } else {
            self.frames_to_fall = self.frames_to_fall.saturating_sub(1);
        }
    }
}

impl TallyPane {
    fn draw_chart(&self, surface: &mut Surface, area: Rect, figures: &Figures, tally: &Tally) {
        let outlined = rolls_to_outline(figures, tally, area);
        let bars = bars_for(area, |columns| figures.piles_of(tally, outlined, columns));

        let legend = legend(figures, tally, outlined);
        let chart_area = draw_notes(surface, area, legend, notes(figures, &bars, tally));

        let mut chart = BarChart::new(surface, &bars);
        chart.second = Some(SecondSeries::Behind(Paint::EXPECTED));
        chart.piles = Piles::fitting(&bars, chart_area.height.saturating_sub(AXIS_ROWS));
        if let Some(piles) = &mut chart.piles {
            piles.newest = self.newest_brick(figures, &bars);
        }
        if figures.context.is_picture_only {
            chart.offer_captions(surface, |sums| tally.count(sums).to_string());
        }
        chart.draw(surface, chart_area);
    }

    fn newest_brick(&self, figures: &Figures, bars: &Bars) -> Option<NewestBrick> {
        let throw = figures.last_throw()?;
        let value = throw.value?;
        let pile = (0..bars.bins.bars).find(|bar| bars.bins.event(*bar).contains(value))?;
        Some(NewestBrick {
            pile,
            label: figures.dice().roll_in_brief(&throw.faces()),
            fallen: 1.0 - f64::from(self.frames_to_fall) / f64::from(FRAMES_OF_A_FALL),
        })
    }
}

/// What a handful of rolls is expected to make would lie flat on the axis.
fn rolls_to_outline(figures: &Figures, tally: &Tally, area: Rect) -> u64 {
    let origin = figures.rolls().map(|rolls| rolls.origin);
    if matches!(origin, Some(Origin::Class(_) | Origin::Lesson)) {
        return tally.rolls();
    }

    let of_one_roll = figures.piles_of(&Tally::default(), 1, area.width.into());
    let Some(largest_chance) = of_one_roll.highest else {
        return tally.rolls();
    };
    let tallest_pile = |rolls: f64| rolls * largest_chance;

    // As many rolls as there are ways to fall make the very chart of the Chart view.
    let all_ways = figures.main.small_total();
    let enough = all_ways
        .filter(|ways| (0.8..=1.6).contains(&(tallest_pile(*ways) / PILE_TO_AIM_AT)))
        .or_else(|| round_steps(0.6 * PILE_TO_AIM_AT / largest_chance).next());
    tally.rolls().max(enough.unwrap_or(1.0) as u64)
}

fn legend(figures: &Figures, tally: &Tally, outlined: u64) -> Vec<Line<'static>> {
    let [one, many] = figures.dice().names_of_a_result();
    let rolls = match figures.last_throw() {
        Some(_) => figures.dice().simulated(tally.rolls()),
        None => counted(tally.rolls(), one, many),
    };
    let mut legend = vec![Paint::MAIN.swatch() + Span::raw(rolls)];
    if let Some(rolls) = figures.set_aside() {
        legend.push(format!("{} more set aside", grouped(rolls)).into());
    }
    if !figures.scene.hidden {
        let mut expected = "expected".to_owned();
        if outlined != tally.rolls() {
            expected += &format!(" in {}", counted(outlined, one, many));
        }
        legend.push(Paint::EXPECTED.swatch() + Span::raw(expected));
    }
    legend
}

fn notes(figures: &Figures, bars: &Bars, tally: &Tally) -> Vec<String> {
    let bins = &bars.bins;
    let mut notes = Vec::new();
    if bins.per_bar > 1 {
        notes.push(format!(
            "{} {}s to a pile",
            grouped(bins.per_bar),
            figures.name.noun
        ));
    }

    let lumps = tally.lumps().iter().map(|it| figures.name.claim(*it));
    notes.extend(lumps.map(|it| format!("one pile for {it}")));

    let (first, last) = (
        bins.event(0).low,
        bins.event(bins.bars.saturating_sub(1)).high,
    );
    if first > figures.sums.lowest() || last < figures.sums.highest() {
        let outside = tally.rolls() - tally.count(SumRange::between(first, last));
        let outside = match outside {
            0 => String::new(),
            _ => format!(", leaving out {}", counted(outside, "roll", "rolls")),
        };
        let ends = [first, last]
            .into_iter()
            .filter(|it| it.abs() < SumRange::UNBOUNDED);
        notes.push(format!("cropped at {}{outside}", joined(ends, " and ")));
    }
    notes
}
