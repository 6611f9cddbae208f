//! A chart for a handout. Series differ in shade and pattern, so it survives black and white.

use std::ops::Range;

use svg::node::element::{Definitions, Line, Path, Pattern, Polyline, Rectangle, Text, Title};
use svg::{Document, Node};

use crate::chart::{Bins, Mode, round_steps, step_label, ticks};
use crate::distribution::{Summary, Table};
use crate::experiment::Tally;
use crate::text::{counted, joined, listed, shortened};

pub(crate) const MAX_SERIES: usize = 6;

const WIDTH: f64 = 800.0;
const LEFT: f64 = 90.0;
const RIGHT: f64 = 775.0;
const TOP: f64 = 60.0;
const BOTTOM: f64 = 380.0;
const LINE: f64 = 22.0;
const INK: &str = "#1a1a1a";
/// Up to this many bars in all stand side by side. More are drawn as outlines.
const MOST_BARS: usize = 130;
const FILLS: [&str; MAX_SERIES] = [
    "#8fb4dc",
    "url(#stripes)",
    "#333333",
    "#ffffff",
    "url(#dots)",
    "url(#rungs)",
];
const DASHES: [&str; MAX_SERIES] = ["none", "none", "9 4", "2 3", "12 3 2 3", "5 7"];

pub(crate) struct Plot<'a> {
    pub series: Vec<&'a Summary>,
    pub mode: Mode,
    pub normal: bool,
    /// Rolls of the first dice, and what to call them.
    pub observed: Option<(&'a Tally, &'a str)>,
}

struct Drawing {
    document: Document,
    frame: Bins,
    /// The probability at the top of the chart.
    top: f64,
    /// Lines written under the chart so far.
    lines: f64,
}

fn rounded(coordinate: f64) -> f64 {
    (coordinate * 100.0).round() / 100.0
}

fn label(text: impl Into<String>, x: f64, y: f64, anchor: &str) -> Text {
    Text::new(text)
        .set("x", rounded(x))
        .set("y", rounded(y))
        .set("text-anchor", anchor)
}

fn line((x1, y1): (f64, f64), (x2, y2): (f64, f64), colour: &str) -> Line {
    Line::new()
        .set("x1", rounded(x1))
        .set("y1", rounded(y1))
        .set("x2", rounded(x2))
        .set("y2", rounded(y2))
        .set("stroke", colour)
}

fn block(x: f64, y: f64, width: f64, height: f64, fill: &str) -> Rectangle {
    let rectangle = Rectangle::new()
        .set("x", rounded(x))
        .set("y", rounded(y))
        .set("fill", fill);
    rectangle
        .set("width", rounded(width))
        .set("height", rounded(height))
}

fn bar(x: f64, y: f64, width: f64, height: f64, fill: &str) -> Rectangle {
    block(x, y, width, height, fill)
        .set("stroke", INK)
        .set("stroke-width", 0.6)
}

fn trace(points: impl IntoIterator<Item = (f64, f64)>, colour: &str, dashes: &str) -> Polyline {
    let points = joined(
        points.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}")),
        " ",
    );
    Polyline::new()
        .set("points", points)
        .set("fill", "none")
        .set("stroke", colour)
        .set("stroke-width", 1.8)
        .set("stroke-dasharray", dashes)
}

/// Beside outlines, which have dashes of their own, the normal curve is a hairline.
fn curve(points: impl IntoIterator<Item = (f64, f64)>, among_outlines: bool) -> Polyline {
    let (dashes, width) = if among_outlines {
        ("none", 0.7)
    } else {
        ("7 3", 2.5)
    };
    trace(points, "#a01818", dashes).set("stroke-width", width)
}

fn patterns() -> Definitions {
    let tiles = [
        ("stripes", "M-1,1L1,-1M0,6L6,0M5,7L7,5"),
        ("dots", "M2.3,3H3.7"),
        ("rungs", "M0,3H6"),
    ];
    tiles
        .into_iter()
        .fold(Definitions::new(), |definitions, (name, strokes)| {
            let tile = Pattern::new()
                .set("id", name)
                .set("width", 6)
                .set("height", 6)
                .set("patternUnits", "userSpaceOnUse");
            definitions.add(
                tile.add(block(0.0, 0.0, 6.0, 6.0, "white")).add(
                    Path::new()
                        .set("d", strokes)
                        .set("stroke", INK)
                        .set("stroke-width", 1.2),
                ),
            )
        })
}

fn x_of(across: f64) -> f64 {
    LEFT + across * (RIGHT - LEFT)
}

impl Drawing {
    fn y_of(&self, probability: f64) -> f64 {
        BOTTOM - (probability / self.top).min(1.0) * (BOTTOM - TOP)
    }

    fn axes(&mut self, step: f64, mode: Mode) {
        for probability in
            (0..=(self.top / step).round() as u32).map(|multiple| f64::from(multiple) * step)
        {
            let y = self.y_of(probability);
            self.document.append(line(
                (LEFT - 5.0, y),
                (RIGHT, y),
                if probability == 0.0 { INK } else { "#d8d8d8" },
            ));
            self.document.append(label(
                step_label(100.0 * probability, 100.0 * step) + "%",
                LEFT - 9.0,
                y + 5.0,
                "end",
            ));
        }
        for tick in ticks(self.frame.left, self.frame.right, 110.0, 1.0) {
            let x = x_of(self.frame.across(tick.place));
            self.document
                .append(line((x, BOTTOM), (x, BOTTOM + 5.0), INK));
            self.document
                .append(label(tick.label, x, BOTTOM + 21.0, "middle"));
        }
        self.document.append(line((LEFT, TOP), (LEFT, BOTTOM), INK));
        self.document
            .append(label("sum", x_of(0.5), BOTTOM + 43.0, "middle"));
        let name = if mode == Mode::Exactly {
            "probability".to_owned()
        } else {
            format!("probability of {} this sum", mode.heading())
        };
        self.document.append(
            label(name, -(TOP + BOTTOM) / 2.0, 24.0, "middle").set("transform", "rotate(-90)"),
        );
    }

    /// Bars of series `place` out of `of` that share each slot.
    fn bars(&mut self, heights: &[Option<f64>], place: usize, of: usize) {
        let filled = if self.frame.step > 1 && self.frame.per_bar == 1 {
            0.5
        } else if self.frame.bars > 60 {
            1.0
        } else {
            0.84
        };
        for (index, height) in heights.iter().enumerate() {
            let (Some(height), Range { start, end }) = (height, self.frame.edges(index)) else {
                continue;
            };
            let (slot, y) = (
                x_of(end) - x_of(start),
                self.y_of(*height).min(BOTTOM - 0.5),
            );
            let width = slot * filled / of as f64;
            let x = x_of(start) + slot * (1.0 - filled) / 2.0 + width * place as f64;
            self.document
                .append(bar(x, y, width, BOTTOM - y, FILLS[place % MAX_SERIES]));
        }
    }

    fn outline(&mut self, heights: &[Option<f64>], place: usize) {
        let corners = heights.iter().enumerate().flat_map(|(index, height)| {
            let (Range { start, end }, y) =
                (self.frame.edges(index), self.y_of(height.unwrap_or(0.0)));
            [(x_of(start), y), (x_of(end), y)]
        });
        self.document.append(trace(
            corners.collect::<Vec<_>>(),
            INK,
            DASHES[place % MAX_SERIES],
        ));
    }

    /// Writes a line under the chart, and returns the height of its middle.
    fn caption(&mut self, text: &str, indent: f64) -> f64 {
        let y = BOTTOM + 72.0 + LINE * self.lines;
        self.lines += 1.0;
        self.document
            .append(label(shortened(text, 92), LEFT + indent, y, "start").set("font-size", 13));
        y - 4.5
    }
}

impl Plot<'_> {
    /// Each series' line of the legend, and its heights.
    fn columns(&self, frame: &Bins) -> Vec<(String, Vec<Option<f64>>)> {
        let theory = self.series.iter().map(|summary| {
            let name = shortened(&summary.dice.to_string(), 50);
            let outside = frame
                .outside(summary.table())
                .map(|share| format!("; {share} outside the chart"))
                .unwrap_or_default();
            (
                format!(
                    "{name}: mean {}, SD {}{outside}",
                    summary.mean.text, summary.sd.text
                ),
                frame.heights(summary.table(), self.mode),
            )
        });
        let observed = self.observed.map(|(tally, kind)| {
            (
                counted(
                    tally.rolls(),
                    &format!("{kind} roll"),
                    &format!("{kind} rolls"),
                ),
                frame.shares(tally, self.mode),
            )
        });
        theory.chain(observed).collect()
    }

    pub fn to_svg(&self) -> String {
        let tables: Vec<&Table> = self.series.iter().map(|summary| summary.table()).collect();
        let frame = Bins::fitted(&tables, MOST_BARS);
        let columns = self.columns(&frame);
        let normals = self
            .series
            .iter()
            .filter(|_| self.normal)
            .filter_map(|summary| Some((summary.normal?, summary.table())));
        let curves: Vec<Vec<(f64, f64)>> = normals
            .map(|(normal, table)| {
                let across = (0..=400).map(|step| f64::from(step) / 400.0);
                across
                    .map(|across| {
                        (
                            across,
                            frame.curve(normal, table, self.mode, frame.sum_at(across)),
                        )
                    })
                    .collect()
            })
            .collect();
        let heights = columns
            .iter()
            .flat_map(|(_, heights)| heights.iter().flatten().copied());
        let highest = heights
            .chain(curves.iter().flatten().map(|(_, height)| height.min(1.0)))
            .fold(1e-12, f64::max);
        let step = round_steps(highest / 7.0).next().unwrap_or(1.0);

        let names: Vec<String> = self
            .series
            .iter()
            .map(|summary| summary.dice.to_string())
            .collect();
        let title = format!("Sums of {}", listed(&names, "and"));
        let size = (1250 / title.len()).clamp(11, 22);
        let document = Document::new()
            .add(Title::new(title.clone()))
            .add(patterns())
            .add(
                Rectangle::new()
                    .set("width", "100%")
                    .set("height", "100%")
                    .set("fill", "white"),
            )
            .add(
                label(shortened(&title, 110), WIDTH / 2.0, 36.0, "middle")
                    .set("font-size", size)
                    .set("font-weight", "bold"),
            );
        let mut drawing = Drawing {
            document,
            frame,
            top: (highest / step - 1e-9).ceil() * step,
            lines: 0.0,
        };
        drawing.axes(step, self.mode);

        let side_by_side = frame.bars * columns.len() <= MOST_BARS;
        for (place, (name, heights)) in columns.iter().enumerate() {
            let y = drawing.caption(name, 40.0);
            if side_by_side || place == 0 {
                drawing.bars(heights, place, if side_by_side { columns.len() } else { 1 });
                drawing
                    .document
                    .append(bar(LEFT, y - 7.0, 30.0, 14.0, FILLS[place % MAX_SERIES]));
            } else {
                drawing.outline(heights, place);
                drawing.document.append(trace(
                    [(LEFT, y), (LEFT + 30.0, y)],
                    INK,
                    DASHES[place % MAX_SERIES],
                ));
            }
        }
        for points in &curves {
            let points: Vec<_> = points
                .iter()
                .map(|(across, height)| (x_of(*across), drawing.y_of(*height)))
                .collect();
            drawing.document.append(curve(points, !side_by_side));
        }
        if !curves.is_empty() {
            let y = drawing.caption("normal curve of the same mean and SD", 40.0);
            drawing
                .document
                .append(curve([(LEFT, y), (LEFT + 30.0, y)], !side_by_side));
        }
        if self.normal && curves.len() < self.series.len() {
            drawing.caption("dice with one possible sum have no normal curve", 0.0);
        }
        if let Some(grouping) = frame.grouping(tables[0], self.mode) {
            drawing.caption(&grouping, 0.0);
        }
        let height = BOTTOM + 66.0 + LINE * drawing.lines;
        let document = drawing
            .document
            .set("viewBox", (0.0, 0.0, WIDTH, height))
            .set("width", WIDTH)
            .set("height", height);
        document
            .set("font-family", "Helvetica, Arial, sans-serif")
            .set("font-size", 14)
            .set("fill", INK)
            .to_string()
            + "\n"
    }
}
