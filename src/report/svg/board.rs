//! The board of a wait or a race: squares in a row, with an arc for each arrow.

use svg::node::element::Path;
use svg::{Document, Node};

use super::paper::Paper;
use super::shapes::{self, FONT_SIZE, INK, bar, label, point};
use crate::explain::board::{Arrow, Square};

const SQUARE_HEIGHT: f64 = 48.0;
/// How far out an arc to a neighbour goes, and how much further for each square beyond.
const RISE: f64 = 24.0;

pub(crate) fn board_as_svg(squares: &[Square], arrows: &[Arrow]) -> String {
    let pitch = Paper::INSET.width / squares.len() as f64;
    let width = (0.7 * pitch).min(90.0);
    let middle_of = |square: usize| (square as f64 + 0.5) * pitch;
    let rise_of = |arrow: &Arrow| RISE * arrow.from.abs_diff(arrow.to).max(1) as f64;
    // Arrows to the left go under the squares.
    let room = |is_under: bool| {
        let own = arrows.iter().filter(|it| (it.to < it.from) == is_under);
        own.map(|it| rise_of(it) + 1.5 * FONT_SIZE)
            .fold(2.0, f64::max)
    };
    let (top, bottom) = (room(false), room(false) + SQUARE_HEIGHT);

    let mut page = Document::new();
    page.append(shapes::white_background());
    for (index, square) in squares.iter().enumerate() {
        let x = middle_of(index);
        page.append(bar(
            point(x - width / 2.0, top),
            width,
            SQUARE_HEIGHT,
            "white",
        ));
        page.append(label(&square.name, point(x, top + 18.0), "middle").set("font-weight", "bold"));
        page.append(label(&square.prospect, point(x, top + 40.0), "middle"));
    }
    for arrow in arrows {
        let (edge, outward) = if arrow.to < arrow.from {
            (bottom, 1.0)
        } else {
            (top, -1.0)
        };
        let inset = if arrow.from == arrow.to {
            0.15 * width
        } else {
            0.35 * width * outward
        };
        let (start, end) = (middle_of(arrow.from) - inset, middle_of(arrow.to) + inset);
        let (apex, bend) = (
            edge + outward * rise_of(arrow),
            edge + outward * rise_of(arrow) * 4.0 / 3.0,
        );
        let tail = edge + 7.0 * outward;
        let (left, right) = (end - 4.0, end + 4.0);
        let arc = format!(
            "M{start:.1},{edge}C{start:.1},{bend:.1} {end:.1},{bend:.1} {end:.1},{edge}\
             M{left:.1},{tail}L{end:.1},{edge}L{right:.1},{tail}"
        );
        page.append(
            Path::new()
                .set("d", arc)
                .set("fill", "none")
                .set("stroke", INK),
        );
        let at = point(start.midpoint(end), apex + 9.0 * outward + 5.0);
        page.append(label(arrow.label(true), at, "middle"));
    }
    shapes::finished(page, Paper::INSET.width, bottom + room(true))
}
