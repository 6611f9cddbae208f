//! Chances or means against the number of dice, in black and white.

use svg::node::element::{Circle, Title};
use svg::{Document, Node};

use super::paper::{LEFT, Paper};
use super::shapes::{self, INK, LIGHT_GREY, label, line, point};
use crate::chart::ticks;
use crate::explain::curves::Curves;
use crate::text::{joined, shortened};

const LINE_HEIGHT: f64 = 20.0;
const LONGEST_NAME: usize = 80;
/// The first two outlines of a chart differ only in what they stand around.
const DASHED_FROM: usize = 1;

pub(crate) fn curves_as_svg(curves: &Curves, paper: Paper) -> String {
    let mut page = Document::new();
    page.append(Title::new(joined(
        curves.each.iter().map(|it| &it.name),
        " and ",
    )));
    page.append(shapes::white_background());
    let place = |at: (u64, f64)| {
        let [across, up] = curves.place_of(at);
        [
            LEFT + across * paper.axis_length(),
            paper.bottom - up * (paper.bottom - paper.top),
        ]
    };

    for (index, (height, text)) in curves.levels.iter().enumerate() {
        let ([left, y], [right, _]) = (place((0, *height)), place((curves.to, *height)));
        page.append(line(
            point(left, y),
            point(right, y),
            if index == 0 { INK } else { LIGHT_GREY },
        ));
        page.append(label(text, point(left - 8.0, y + 5.0), "end"));
    }
    for tick in ticks(0.0, curves.to as f64, paper.axis_characters() / 2.0, 1.0) {
        let [x, _] = place((tick.place as u64, 0.0));
        page.append(line(
            point(x, paper.top),
            point(x, paper.bottom + 5.0),
            LIGHT_GREY,
        ));
        page.append(label(
            tick.label,
            point(x, paper.bottom + LINE_HEIGHT),
            "middle",
        ));
    }
    let mut y = paper.bottom + 2.0 * LINE_HEIGHT;
    let middle = point(LEFT + paper.axis_length() / 2.0, y);
    page.append(label(
        format!("number of {}", curves.noun),
        middle,
        "middle",
    ));

    for (series, curve) in (DASHED_FROM..)
        .zip(&curves.each)
        .filter(|it| !it.1.points.is_empty())
    {
        let points = curve
            .points
            .iter()
            .map(|it| place(*it))
            .map(|[x, y]| point(x, y));
        page.append(shapes::outline(&Vec::from_iter(points), series));
        for [x, y] in curve
            .points
            .iter()
            .filter(|it| it.0 == curve.present.0)
            .map(|it| place(*it))
        {
            page.append(
                Circle::new()
                    .set("cx", x.round())
                    .set("cy", y.round())
                    .set("r", 5),
            );
            page.append(label(&curve.present.1, point(x + 8.0, y + 18.0), "start"));
        }

        y += 1.5 * LINE_HEIGHT;
        page.append(shapes::outline(
            &[point(LEFT - 50.0, y - 5.0), point(LEFT - 10.0, y - 5.0)],
            series,
        ));
        page.append(label(
            shortened(&curve.name, LONGEST_NAME),
            point(LEFT, y),
            "start",
        ));
        if let Some(finding) = &curve.finding {
            y += LINE_HEIGHT;
            page.append(label(finding, point(LEFT, y), "start"));
        }
    }
    shapes::finished(page, paper.width, y + LINE_HEIGHT / 2.0)
}
