//! Where on the page each part of a chart goes.

use svg::node::element::{Polyline, Text, Title};
use svg::{Document, Node};

use super::paper::{CHARACTER_WIDTH, LEFT, Paper};
use super::shapes::{self, FONT_SIZE, INK, SvgPoint, label, line, point};
use crate::chart::{Bins, Mode, Tick, round_steps, step_label};
use crate::text::shortened;

const TITLE_Y: f64 = 36.0;
const LONGEST_TITLE: usize = 110;
/// A title fills the page when its length times its font size is this.
const TITLE_ROOM: usize = 1250;

/// In a wide font, as a share of its size.
const WIDEST_DIGIT: f64 = 0.62;
/// Between the axis and its title.
const ROOM_FOR_A_PERCENTAGE: f64 = 53.0;

const TICK_LENGTH: f64 = 5.0;
const LEAST_GRID_SPACING: f64 = 45.0;
const GRID_COLOUR: &str = "#d8d8d8";

/// More bars than this stand without gaps.
const MOST_SPACED_BARS: usize = 60;
/// A possible sum never has a bar too low to see.
const LOWEST_BAR: f64 = 0.5;

// From the bottom of the bars.
const TO_FIRST_CAPTION: f64 = 72.0;
const TO_END_OF_AXIS_TITLE: f64 = 66.0;
const CAPTION_HEIGHT: f64 = 22.0;
const LONGEST_CAPTION: usize = 92;

// The sample of a series that stands before its name in the legend.
const SAMPLE_WIDTH: f64 = 30.0;
const SAMPLE_HEIGHT: f64 = 14.0;
const SAMPLE_GAP: f64 = 10.0;

/// How several series share the chart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sharing {
    /// Each of so many series has bars of its own.
    SideBySide(usize),
    /// The first series has bars, and the others are outlines over it.
    Overlaid,
}

pub(super) struct CurvePoint {
    /// As by [`Bins::across`].
    pub across: f64,
    pub probability: f64,
}

pub(super) struct Drawing {
    document: Document,
    paper: Paper,
    bins: Bins,
    sharing: Sharing,
    /// The probability from one grid line to the next.
    grid_step: f64,
    /// The probability at the top of the chart.
    top: f64,
    /// How many lines have been written under the chart.
    captions: u32,
}

impl Drawing {
    /// An empty chart that has room for the probability `highest`.
    pub fn new(paper: Paper, bins: Bins, sharing: Sharing, highest: f64) -> Self {
        let most_grid_lines = ((paper.bottom - paper.top) / LEAST_GRID_SPACING).max(5.0);
        let grid_step = round_steps(highest / most_grid_lines).next().unwrap_or(1.0);
        // Without the slack, a bar that just reaches a grid line could get another above it.
        let grid_lines = (highest / grid_step - 1e-9).ceil();
        Self {
            document: Document::new(),
            paper,
            bins,
            sharing,
            grid_step,
            top: grid_lines * grid_step,
            captions: 0,
        }
    }

    /// The paper and its title, which everything else is drawn over.
    pub fn page(&mut self, title: &str) {
        self.add(Title::new(title));
        self.add(shapes::patterns());
        self.add(shapes::white_background());
        if self.paper == Paper::INSET {
            return;
        }

        let font_size = (TITLE_ROOM / title.len()).clamp(11, 22);
        let centre = point(self.paper.width / 2.0, TITLE_Y);
        let heading = label(shortened(title, LONGEST_TITLE), centre, "middle")
            .set("font-size", font_size)
            .set("font-weight", "bold");
        self.add(heading);
    }

    pub fn axes(&mut self, ticks: Vec<Tick>, measure: &str, noun: &str, mode: Mode) {
        self.grid_lines();
        self.ticks_of_sums(ticks);
        self.add(line(
            point(LEFT, self.paper.top),
            point(LEFT, self.paper.bottom),
            INK,
        ));
        self.add(label(
            measure,
            point(self.x_of(0.5), self.paper.bottom + 43.0),
            "middle",
        ));

        let name = match mode {
            Mode::Exactly => "probability".to_owned(),
            Mode::AtMost | Mode::AtLeast => {
                format!("probability of {} this {noun}", mode.heading())
            }
        };
        // The turn applies to the label's place too, so its x runs up the page.
        let before_turning = point(-(self.paper.top + self.paper.bottom) / 2.0, 18.0);
        self.add(label(name, before_turning, "middle").set("transform", "rotate(-90)"));
    }

    fn grid_lines(&mut self) {
        let highest_multiple = (self.top / self.grid_step).round() as u32;
        for multiple in 0..=highest_multiple {
            let probability = f64::from(multiple) * self.grid_step;
            let y = self.y_of(probability);

            let colour = if multiple == 0 { INK } else { GRID_COLOUR };
            self.add(line(
                point(LEFT - TICK_LENGTH, y),
                point(self.x_of(1.0), y),
                colour,
            ));

            let percent = step_label(100.0 * probability, 100.0 * self.grid_step);
            let size = font_size_to_fit(percent.len() + 1, ROOM_FOR_A_PERCENTAGE);
            self.add(sized(
                label(percent + "%", point(LEFT - 9.0, y + 5.0), "end"),
                size,
            ));
        }
    }

    fn ticks_of_sums(&mut self, ticks: Vec<Tick>) {
        for tick in ticks {
            let x = self.x_of(self.bins.across(tick.place));
            self.add(line(
                point(x, self.paper.bottom),
                point(x, self.paper.bottom + TICK_LENGTH),
                INK,
            ));

            // A label has its own characters' room and that of two more. It is left out at the
            // edge.
            let characters = tick.label.len();
            let size = font_size_to_fit(characters, (characters + 2) as f64 * CHARACTER_WIDTH);
            let half_width = characters as f64 * WIDEST_DIGIT * size / 2.0;
            if x + half_width <= self.paper.width {
                let middle = point(x, self.paper.bottom + 21.0);
                self.add(sized(label(tick.label, middle, "middle"), size));
            }
        }
    }

    /// Draws the series with the number `series`.
    pub fn series(&mut self, series: usize, heights: &[Option<f64>]) {
        if self.is_outline(series) {
            self.outline(series, heights);
        } else {
            self.bars(series, heights, self.fill_of(series));
        }
    }

    /// Draws some bars of the first series again, in a darker shade.
    pub fn shade(&mut self, heights: &[Option<f64>]) {
        self.bars(0, heights, shapes::DARK_GREY);
    }

    pub fn legend_of_shade(&mut self, name: &str) {
        let top_left = point(LEFT, self.legend_line(name) - SAMPLE_HEIGHT / 2.0);
        self.add(shapes::bar(
            top_left,
            SAMPLE_WIDTH,
            SAMPLE_HEIGHT,
            shapes::DARK_GREY,
        ));
    }

    /// Blanks out the first series, for the part of it that is left to be drawn over that.
    pub fn rule_out(&mut self, whole: &[Option<f64>]) {
        self.bars(0, whole, "white");
    }

    /// An inset is printed without colour.
    fn fill_of(&self, series: usize) -> &'static str {
        match series {
            0 if self.paper == Paper::INSET => shapes::LIGHT_GREY,
            1 if self.paper == Paper::INSET => shapes::DARK_GREY,
            _ => shapes::fill_of(series),
        }
    }

    fn is_outline(&self, series: usize) -> bool {
        self.sharing == Sharing::Overlaid && series > 0
    }

    pub fn legend(&mut self, series: usize, name: &str) {
        let legend_y = self.legend_line(name);
        if self.is_outline(series) {
            self.add(shapes::outline(&sample_line(legend_y), series));
        } else {
            let top_left = point(LEFT, legend_y - SAMPLE_HEIGHT / 2.0);
            self.add(shapes::bar(
                top_left,
                SAMPLE_WIDTH,
                SAMPLE_HEIGHT,
                self.fill_of(series),
            ));
        }
    }

    fn bars(&mut self, series: usize, heights: &[Option<f64>], fill: &str) {
        let filled = self.filled_share_of_slot();
        let bars_per_slot = match self.sharing {
            Sharing::SideBySide(count) => count,
            Sharing::Overlaid => 1,
        };

        for (index, height) in heights.iter().enumerate() {
            let Some(probability) = *height else {
                continue;
            };

            let edges = self.bins.edges(index);
            let slot = self.x_of(edges.end) - self.x_of(edges.start);
            let margin = slot * (1.0 - filled) / 2.0;
            let width = slot * filled / bars_per_slot as f64;

            let x = self.x_of(edges.start) + margin + width * series as f64;
            let y = self.y_of(probability).min(self.paper.bottom - LOWEST_BAR);
            self.add(shapes::bar(point(x, y), width, self.paper.bottom - y, fill));
        }
    }

    fn filled_share_of_slot(&self) -> f64 {
        // Narrow bars show that the sums between them are impossible.
        let sums_lie_apart = self.bins.step > 1 && self.bins.per_bar == 1;
        if sums_lie_apart {
            0.5
        } else if self.bins.bars > MOST_SPACED_BARS {
            1.0
        } else {
            0.84
        }
    }

    fn outline(&mut self, series: usize, heights: &[Option<f64>]) {
        let mut corners = Vec::new();
        for (index, height) in heights.iter().enumerate() {
            let edges = self.bins.edges(index);
            let y = self.y_of(height.unwrap_or(0.0));
            corners.push(point(self.x_of(edges.start), y));
            corners.push(point(self.x_of(edges.end), y));
        }
        self.add(shapes::outline(&corners, series));
    }

    pub fn curve(&mut self, curve: &[CurvePoint]) {
        let mut points = Vec::new();
        for sample in curve {
            points.push(point(
                self.x_of(sample.across),
                self.y_of(sample.probability),
            ));
        }
        self.add(self.curve_through(&points));
    }

    pub fn legend_of_curves(&mut self, name: &str) {
        let y = self.legend_line(name);
        self.add(self.curve_through(&sample_line(y)));
    }

    /// Beside outlines, which have dashes of their own, a curve is a hairline.
    fn curve_through(&self, points: &[SvgPoint]) -> Polyline {
        match self.sharing {
            Sharing::SideBySide(_) => shapes::dashed_curve(points),
            Sharing::Overlaid => shapes::hairline_curve(points),
        }
    }

    pub fn note(&mut self, text: &str) {
        self.caption(text, LEFT);
    }

    /// Leaves room for a sample before the name, and returns the y of the sample's middle.
    fn legend_line(&mut self, name: &str) -> f64 {
        let baseline = self.caption(name, LEFT + SAMPLE_WIDTH + SAMPLE_GAP);
        let half_a_letter = 4.5;
        baseline - half_a_letter
    }

    /// Writes the next line under the chart, and returns the y of its baseline.
    fn caption(&mut self, text: &str, x: f64) -> f64 {
        let y = self.paper.bottom + TO_FIRST_CAPTION + CAPTION_HEIGHT * f64::from(self.captions);
        self.captions += 1;

        let text = shortened(text, LONGEST_CAPTION);
        self.add(label(text, point(x, y), "start").set("font-size", 13));
        y
    }

    pub fn into_svg(self) -> String {
        let height =
            self.paper.bottom + TO_END_OF_AXIS_TITLE + CAPTION_HEIGHT * f64::from(self.captions);
        shapes::finished(self.document, self.paper.width, height)
    }

    fn add(&mut self, element: impl Node) {
        self.document.append(element);
    }

    fn x_of(&self, across: f64) -> f64 {
        LEFT + across * self.paper.axis_length()
    }

    fn y_of(&self, probability: f64) -> f64 {
        let share_of_height = (probability / self.top).min(1.0);
        self.paper.bottom - share_of_height * (self.paper.bottom - self.paper.top)
    }
}

fn font_size_to_fit(characters: usize, room: f64) -> f64 {
    let size = room / (characters as f64 * WIDEST_DIGIT);
    size.round().min(FONT_SIZE)
}

fn sized(text: Text, font_size: f64) -> Text {
    match font_size < FONT_SIZE {
        true => text.set("font-size", font_size),
        false => text,
    }
}

fn sample_line(y: f64) -> [SvgPoint; 2] {
    [point(LEFT, y), point(LEFT + SAMPLE_WIDTH, y)]
}
