//! The SVG elements that a chart is made of. Series differ in shade and pattern, so that they can
//! be told apart in black and white.

use svg::Document;
use svg::node::element::{Definitions, Line, Path, Pattern, Polyline, Rectangle, Text};

use super::MAX_SERIES;
use crate::text::joined;

pub(super) const FONT_SIZE: f64 = 14.0;
pub(super) const INK: &str = "#1a1a1a";
const CURVE_COLOUR: &str = "#a01818";

/// For each series, where it is drawn as bars. The names are those of [`patterns`].
const FILLS: [&str; MAX_SERIES] = [
    "#8fb4dc",
    "url(#stripes)",
    "#333333",
    "#ffffff",
    "url(#dots)",
    "url(#rungs)",
];
pub(super) const LIGHT_GREY: &str = "#cccccc";
pub(super) const DARK_GREY: &str = "#444444";
/// For each series, where it is drawn as an outline.
const DASHES: [&str; MAX_SERIES] = ["none", "none", "9 4", "2 3", "12 3 2 3", "5 7"];
const TILE_SIZE: f64 = 6.0;

/// Measured from the top left corner of the picture.
#[derive(Clone, Copy)]
pub(super) struct SvgPoint {
    x: f64,
    y: f64,
}

pub(super) fn point(x: f64, y: f64) -> SvgPoint {
    SvgPoint { x, y }
}

/// `anchor` is the part of the text that lies `at` the point: `start`, `middle` or `end`.
pub(super) fn label(text: impl Into<String>, at: SvgPoint, anchor: &str) -> Text {
    Text::new(text)
        .set("x", rounded(at.x))
        .set("y", rounded(at.y))
        .set("text-anchor", anchor)
}

pub(super) fn line(from: SvgPoint, to: SvgPoint, colour: &str) -> Line {
    Line::new()
        .set("x1", rounded(from.x))
        .set("y1", rounded(from.y))
        .set("x2", rounded(to.x))
        .set("y2", rounded(to.y))
        .set("stroke", colour)
}

pub(super) fn fill_of(series: usize) -> &'static str {
    FILLS[series % MAX_SERIES]
}

pub(super) fn bar(top_left: SvgPoint, width: f64, height: f64, fill: &str) -> Rectangle {
    rectangle(top_left, width, height, fill)
        .set("stroke", INK)
        .set("stroke-width", 0.6)
}

pub(super) fn outline(points: &[SvgPoint], series: usize) -> Polyline {
    polyline(points, INK)
        .set("stroke-width", 1.8)
        .set("stroke-dasharray", DASHES[series % MAX_SERIES])
}

pub(super) fn dashed_curve(points: &[SvgPoint]) -> Polyline {
    polyline(points, CURVE_COLOUR)
        .set("stroke-width", 2.5)
        .set("stroke-dasharray", "7 3")
}

pub(super) fn hairline_curve(points: &[SvgPoint]) -> Polyline {
    polyline(points, CURVE_COLOUR)
        .set("stroke-width", 0.7)
        .set("stroke-dasharray", "none")
}

pub(super) fn finished(document: Document, width: f64, height: f64) -> String {
    let document = document
        .set("viewBox", (0.0, 0.0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("font-size", FONT_SIZE)
        .set("fill", INK);
    format!("{document}\n")
}

pub(super) fn white_background() -> Rectangle {
    Rectangle::new()
        .set("width", "100%")
        .set("height", "100%")
        .set("fill", "white")
}

pub(super) fn patterns() -> Definitions {
    Definitions::new()
        .add(tile("stripes", "M-1,1L1,-1M0,6L6,0M5,7L7,5"))
        .add(tile("dots", "M2.3,3H3.7"))
        .add(tile("rungs", "M0,3H6"))
}

fn tile(name: &str, path: &str) -> Pattern {
    let background = rectangle(point(0.0, 0.0), TILE_SIZE, TILE_SIZE, "white");
    let strokes = Path::new()
        .set("d", path)
        .set("stroke", INK)
        .set("stroke-width", 1.2);

    Pattern::new()
        .set("id", name)
        .set("width", TILE_SIZE)
        .set("height", TILE_SIZE)
        .set("patternUnits", "userSpaceOnUse")
        .add(background)
        .add(strokes)
}

fn rectangle(top_left: SvgPoint, width: f64, height: f64, fill: &str) -> Rectangle {
    Rectangle::new()
        .set("x", rounded(top_left.x))
        .set("y", rounded(top_left.y))
        .set("width", rounded(width))
        .set("height", rounded(height))
        .set("fill", fill)
}

fn polyline(points: &[SvgPoint], colour: &str) -> Polyline {
    let pairs = points.iter().map(|at| format!("{:.1},{:.1}", at.x, at.y));
    Polyline::new()
        .set("points", joined(pairs, " "))
        .set("fill", "none")
        .set("stroke", colour)
}

/// Two decimals are finer than any print, and keep the file small.
fn rounded(coordinate: f64) -> f64 {
    (coordinate * 100.0).round() / 100.0
}
