//! What a p-value is: the chi-squares of many fair classes pile up, and this class stands among them.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Pane, PaneKind, has_no_events};
use crate::chart::round_steps;
use crate::dice::Dice;
use crate::experiment::Test;
use crate::scene::{PaneName, View};
use crate::text::{counted, grouped};
use crate::tui::figures::Figures;
use crate::tui::input::Key;
use crate::tui::keys::Action::InPane;
use crate::tui::keys::{self, Binding, PaneAction};
use crate::tui::surface::{Surface, split_top, styled, to_u16};
use crate::tui::theme::{BOLD, INVERSE, PLAIN};
use crate::tui::widgets::axes::{AXIS_ROWS, AxisMark, draw_bottom_axis};
use crate::tui::widgets::bars::{Paint, VerticalBar, fill};
use crate::tui::widgets::tiles;

pub const PANE: PaneKind = PaneKind {
    name: PaneName::new(View::Roll, "fair-classes"),
    label: "classes",
    suits: has_no_events,
    open: || Box::new(FairClassesPane::START),
};

const AGAIN: Binding = Binding::new(
    "again",
    "pile up the fair classes again",
    &[(Key::Char(' '), InPane(PaneAction::Toggle))],
);

const TIME_OF_A_FRAME: Duration = Duration::from_millis(90);
/// With more, the few values that a small tally's chi-square can have would make a comb.
const MOST_PILES: u16 = 20;
const COLUMNS_PER_LABEL: f64 = 10.0;
/// A chi-square further out than this many times the largest fair one is off the chart.
const WIDEST_VIEW: f64 = 2.5;

struct FairClassesPane {
    /// How many have landed. They come one by one at first, and then ever faster.
    landed: usize,
    is_piling: bool,
}

/// Equal stretches of chi-square, one of which starts at this class's.
struct Stretches {
    start: f64,
    width: f64,
    count: u16,
    columns_each: u16,
}

impl FairClassesPane {
    const START: Self = Self {
        landed: 1,
        is_piling: true,
    };
}

impl Pane for FairClassesPane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let (rolls, test) = match (figures.rolls(), figures.fit()) {
            (None, _) => return surface.message("Press t for your own tally, or R to roll, and see how it compares with fair classes.", area),
            (_, None) => return surface.message("How far the rolls stray is hidden.", area),
            (Some(rolls), Some(fit)) => match fit.test() {
                Some(test) => (rolls.tally.rolls(), test),
                None => return surface.message(&fit.verdict(figures.dice()), area),
            },
        };
        let all = test.fair_classes();
        let landed = &all[..self.landed.min(all.len())];

        let heading = heading(surface, area.width, figures.dice(), test, landed, rolls);
        let area = surface.write_lines(heading, area);
        let [plot, below] = split_top(area, area.height.saturating_sub(AXIS_ROWS + 1));
        let stretches = Stretches::of(test, plot.width);
        let [plot, below] =
            [plot, below].map(|it| tiles::columns(it, 0..stretches.count * stretches.columns_each));

        let [label, plot] = split_top(plot, 1);
        draw_piles(surface, plot, test, landed, &stretches);
        draw_this_class(surface, [label, plot], test, &stretches);
        draw_bottom_axis(surface, below, &stretches.marks(below.width));
        let name = Line::from("chi-square: how far a class strays from what is expected");
        surface.write(name.centered(), tiles::row(below, AXIS_ROWS));
    }

    fn is_about_selection(&self) -> bool {
        false
    }

    fn keys(&self) -> Vec<Binding> {
        vec![
            AGAIN,
            keys::TALLY,
            keys::ROLL_MANY,
            keys::CLEAR,
            keys::PANE,
            keys::VIEW,
        ]
    }

    fn act(&mut self, _: PaneAction, _: &Figures) {
        *self = Self::START;
    }

    fn pace(&self) -> Option<Duration> {
        self.is_piling.then_some(TIME_OF_A_FRAME)
    }

    fn tick(&mut self, figures: &Figures) {
        let test = figures.fit().and_then(|fit| fit.test());
        let all = test.map_or(0, |test| test.fair_classes().len());
        self.is_piling = self.landed < all;
        self.landed = match self.is_piling {
            true => self.landed + 1 + self.landed / 6,
            false => usize::MAX,
        };
    }
}

fn heading(
    surface: &Surface,
    width: u16,
    dice: &Dice,
    test: &Test,
    landed: &[f64],
    rolls: u64,
) -> Vec<Line<'static>> {
    let as_far = landed.iter().filter(|it| test.is_reached_by(**it)).count();
    let classes = counted(landed.len() as u64, "class", "classes");
    let point = dice.reworded(&format!(
        "{} of {classes} with fair dice strayed at least as far as this one.",
        grouped(as_far)
    ));
    let method = format!("In the long run, that happens {}.", test.how_often());
    let legend = vec![
        Paint::MAIN.swatch() + Span::raw("strayed less"),
        Paint::selected(surface.theme).swatch() + Span::raw("as far or further"),
        format!("{} simulated rolls each", grouped(rolls)).into(),
    ];
    [
        surface.wrap(&point, BOLD, width),
        surface.wrap(&method, PLAIN, width),
        surface.flow(legend, width),
        vec![Line::default()],
    ]
    .concat()
}

fn draw_piles(
    surface: &mut Surface,
    area: Rect,
    test: &Test,
    landed: &[f64],
    stretches: &Stretches,
) {
    let piles_of = |classes: &[f64]| {
        let mut piles = vec![0; stretches.count.into()];
        classes
            .iter()
            .for_each(|it| piles[usize::from(stretches.index_of(*it))] += 1);
        piles
    };
    // The scale is that of the finished piles, so that they are seen to grow.
    let tallest = piles_of(test.fair_classes()).into_iter().max().unwrap_or(1);
    let first_as_far = stretches.index_of(test.chi_square);

    for (index, classes) in (0..).zip(piles_of(landed)).filter(|(_, it)| *it > 0) {
        let paint = match index >= first_as_far {
            true => Paint::selected(surface.theme),
            false => Paint::MAIN,
        };
        let (left, right) = (
            index * stretches.columns_each,
            (index + 1) * stretches.columns_each,
        );
        let gap = u16::from(stretches.columns_each > 1);
        let share = f64::from(classes) / f64::from(tallest);
        surface.render(
            VerticalBar { share, paint },
            tiles::columns(area, left + gap..right),
        );
    }
}

fn draw_this_class(
    surface: &mut Surface,
    [label, plot]: [Rect; 2],
    test: &Test,
    stretches: &Stretches,
) {
    let mut text = format!(" this class: {:.1} ", test.chi_square);
    let mut column = stretches.index_of(test.chi_square) * stretches.columns_each;
    if test.chi_square < stretches.end() {
        fill(
            surface.buffer,
            tiles::columns(plot, column..column + 1),
            '│',
            BOLD,
        );
    } else {
        text += "is far off the chart → ";
        column = label.width;
    }
    let width = surface.measure(&text);
    let start = column
        .saturating_sub(width / 2)
        .min(label.width.saturating_sub(width));
    surface.write(
        styled(text, INVERSE),
        tiles::columns(label, start..start + width),
    );
}

impl Stretches {
    fn of(test: &Test, columns: u16) -> Self {
        let classes = || test.fair_classes().iter().copied();
        let (own, largest) = (test.chi_square, classes().fold(1.0, f64::max));
        let least = classes().fold(own, f64::min);
        let most = if own > WIDEST_VIEW * largest {
            1.5 * largest
        } else {
            largest.max(own)
        };

        let columns_each = columns.div_ceil(MOST_PILES).max(1);
        let count = (columns / columns_each).max(3);
        let width = (most - least) / f64::from(count - 2);
        let start = match own <= most {
            true => own - ((own - least) / width).ceil() * width,
            false => least,
        };
        Self {
            start,
            width,
            count,
            columns_each,
        }
    }

    fn end(&self) -> f64 {
        self.start + self.width * f64::from(self.count)
    }

    fn index_of(&self, chi_square: f64) -> u16 {
        let index = (chi_square - self.start) / self.width + 1e-7;
        to_u16(index as usize).min(self.count - 1)
    }

    fn marks(&self, columns: u16) -> Vec<AxisMark> {
        let length = self.end() - self.start;
        let least_step = (length * COLUMNS_PER_LABEL / f64::from(columns.max(1))).max(1.0);
        let step = round_steps(least_step).next().unwrap_or(length);
        let values = ((self.start.max(0.0) / step).ceil() as u64..).map(|it| it as f64 * step);
        let mark = |value: f64| AxisMark {
            across: (value - self.start) / length,
            label: grouped(value as u64),
        };
        values.take_while(|it| *it < self.end()).map(mark).collect()
    }
}
