//! Two events as a grid, a Venn diagram or a tree, in black and white.

use svg::node::element::{Circle, ClipPath, Text, Title};
use svg::{Document, Node};

use super::shapes::{self, INK, LIGHT_GREY, label, line, point};
use crate::dice::Region;
use crate::explain::events::{CountedEvents, MaskedEvents, Shade, VennPart};
use crate::explain::grid::{GridCell, RollGrid, Subject};
use crate::explain::tree::{Branch, forks_of, tips_of};
use crate::scene::PaneName;
use crate::text::shortened;

const WIDTH: f64 = 560.0;
/// Of the diagram and of the tree.
const HEIGHT: f64 = 200.0;
const MARGIN: f64 = 10.0;
const LINE_HEIGHT: f64 = 22.0;
const CHARACTERS_IN_A_LINE: usize = 76;
const LONGEST_SENTENCE: usize = 400;
/// From the middle of a line of text to its baseline.
const HALF_A_LETTER: f64 = 5.0;

/// A line to write a number on.
pub(crate) const BLANK: &str = "____";

const RADIUS: f64 = 80.0;
const MOST_FACES_IN_A_GRID: u64 = 20;
const LARGEST_CELL: f64 = 44.0;
const MID_GREY: &str = "#999999";
const PALE_GREY: &str = "#eeeeee";

pub(crate) struct EventPicture<'a> {
    pub events: MaskedEvents<'a>,
    /// One that has no picture of its own here gets the Venn diagram.
    pub pane: PaneName,
    /// Whether the events and the answer stand under it, as on a handout.
    pub has_words: bool,
}

impl EventPicture<'_> {
    pub fn to_svg(&self) -> String {
        let MaskedEvents {
            dice,
            events,
            counted,
            mask,
            ..
        } = &self.events;
        let mut page = Document::new();
        page.append(Title::new(format!("{}: {events}", dice.without_value())));
        page.append(shapes::white_background());

        let grid = RollGrid::of_pairs(dice, Subject::Events(self.events.clone().into()), *mask);
        let of_series = counted.as_ref().filter(|it| it.series.is_some());
        let mut bottom = match (self.pane, grid.filter(fits_a_page), of_series) {
            (PaneName::EVENT_GRID, Some(grid), _) => draw_grid(&mut page, &grid),
            (PaneName::SERIES_TREE, _, Some(counted)) => {
                draw_tree(&mut page, &counted.series_tree_on_paper(true, BLANK))
            }
            _ => match self.events.tree_in(self.pane) {
                Some(branches) => draw_tree(&mut page, &branches),
                None => self.venn(&mut page),
            },
        };

        if let Some(counted) = counted.as_ref().filter(|_| self.has_words) {
            for sentence in sentences(counted) {
                let sentence = shortened(&sentence, LONGEST_SENTENCE);
                for text in textwrap::wrap(&sentence, CHARACTERS_IN_A_LINE) {
                    bottom += LINE_HEIGHT;
                    page.append(label(text, point(MARGIN, bottom), "start"));
                }
            }
        }
        shapes::finished(page, WIDTH, bottom + MARGIN)
    }

    /// Returns the y of its lower edge, as the other pictures do.
    fn venn(&self, page: &mut Document) -> f64 {
        let events = &self.events.events;
        let offset = match &events.b {
            None => 0.0,
            Some(_) if self.events.are_exclusive() => 1.15 * RADIUS,
            Some(_) => 0.55 * RADIUS,
        };
        let (x, y) = (WIDTH / 2.0, MARGIN + HEIGHT / 2.0);
        let circle = |x: f64| Circle::new().set("cx", x).set("cy", y).set("r", RADIUS);
        let fill = |region| fill_of(self.events.shade_of(Some(region)));

        let frame_width = 5.0 * RADIUS;
        let corner = point(x - frame_width / 2.0, MARGIN);
        page.append(shapes::bar(corner, frame_width, HEIGHT, "white"));
        page.append(circle(x - offset).set("fill", fill(Region::ONLY_A)));
        if events.b.is_some() {
            page.append(circle(x + offset).set("fill", fill(Region::ONLY_B)));

            // Several diagrams can share a page, so the name tells where the circle is.
            let name = format!("circle-at-{}", (x - offset).round());
            page.append(
                ClipPath::new()
                    .set("id", name.as_str())
                    .add(circle(x - offset)),
            );
            let overlap = circle(x + offset).set("clip-path", format!("url(#{name})"));
            page.append(overlap.set("fill", fill(Region::BOTH)));
        }

        for (letter, side) in [('A', -1.0), ('B', 1.0)]
            .into_iter()
            .take(events.each().count())
        {
            page.append(
                circle(x + side * offset)
                    .set("fill", "none")
                    .set("stroke", INK),
            );
            let name = centred(
                letter,
                x + side * (offset + 0.85 * RADIUS),
                y - 0.85 * RADIUS,
            );
            page.append(name.set("font-weight", "bold").set("font-size", 18));
        }

        let from_middle = if events.b.is_some() {
            offset.max(RADIUS)
        } else {
            0.0
        };
        for VennPart { region, amount, .. } in self.events.venn() {
            let (x, y) = match region {
                Region::ONLY_A => (x - from_middle, y),
                Region::ONLY_B => (x + from_middle, y),
                Region::BOTH => (x, y),
                _ => (x + 2.1 * RADIUS, y + RADIUS),
            };
            page.append(centred(amount, x, y).set("font-size", 18));
        }
        MARGIN + HEIGHT
    }
}

fn sentences(counted: &CountedEvents) -> Vec<String> {
    let CountedEvents { dice, events, .. } = counted;
    let mut sentences = vec![format!("{} {}.", dice.verb(), dice.in_words())];
    sentences.extend(events.each_in_words(dice));
    sentences.push(counted.finding());
    sentences.extend(counted.remark());
    sentences
}

fn draw_grid(page: &mut Document, grid: &RollGrid) -> f64 {
    let [down, across] = [&grid.sides[0], &grid.sides[1]];
    let size = (WIDTH / (across.len() + 2) as f64).min(LARGEST_CELL);
    let edge = |place: u64| MARGIN + size * (place + 1) as f64;
    let small = |text: String, x: f64, y: f64| {
        centred(text, x + size / 2.0, y + size / 2.0).set("font-size", (size / 3.0).round())
    };

    for column in 0..across.len() {
        page.append(small(across.heading(column), edge(column), MARGIN).set("font-weight", "bold"));
    }
    for row in 0..down.len() {
        page.append(small(down.heading(row), MARGIN, edge(row)).set("font-weight", "bold"));

        let cells = (0..across.len()).filter_map(|it| Some((it, grid.cell(&[row, it])?)));
        for (
            column,
            GridCell {
                label: text, shade, ..
            },
        ) in cells
        {
            let text = small(text, edge(column), edge(row));
            if shade == Shade::RuledOut {
                page.append(text.set("fill", LIGHT_GREY));
                continue;
            }
            page.append(shapes::bar(
                point(edge(column), edge(row)),
                size,
                size,
                fill_of(shade),
            ));
            page.append(text);
            if shade != Shade::Plain {
                let mark = point(edge(column) + 2.0, edge(row) + size / 4.0);
                page.append(
                    label(shade.letters(), mark, "start").set("font-size", (size / 4.5).round()),
                );
            }
        }
    }
    edge(down.len())
}

/// A tree alone, for among text.
pub(crate) fn tree_as_svg(title: &str, branches: &[Branch]) -> String {
    let mut page = Document::new();
    page.append(Title::new(title));
    page.append(shapes::white_background());
    let bottom = draw_tree(&mut page, branches);
    shapes::finished(page, WIDTH, bottom + MARGIN)
}

/// Returns where it ends.
fn draw_tree(page: &mut Document, branches: &[Branch]) -> f64 {
    const WIDTH_OF_BRANCHES: f64 = 340.0;
    const LETTER_WIDTH: f64 = 9.0;
    const LEAST_PITCH: f64 = 40.0;

    let forks = forks_of(branches);
    let tips = tips_of(branches) as f64;
    let levels = forks.iter().map(|it| it.level + 1).fold(2, u16::max);
    let level_width = WIDTH_OF_BRANCHES / f64::from(levels);
    let pitch = (HEIGHT / tips).max(LEAST_PITCH);
    let y_of = |height: f64| MARGIN + (height + 0.5) * pitch;

    for fork in &forks {
        let longest_name = fork
            .branches
            .iter()
            .map(|(_, it)| it.name.len())
            .fold(3, usize::max);
        let name_width = (longest_name as f64 * LETTER_WIDTH + 5.0).min(level_width * 0.7);
        let from = (
            MARGIN + f64::from(fork.level) * level_width,
            y_of(fork.height),
        );

        for (height, branch) in &fork.branches {
            let to = (from.0 + level_width - name_width, y_of(*height));
            let stroke = line(point(from.0, from.1), point(to.0, to.1), INK);
            page.append(if branch.is_lit {
                stroke.set("stroke-width", 3)
            } else {
                stroke
            });
            if !branch.note.is_empty() {
                let down = if to.1 < from.1 { -20.0 } else { 20.0 };
                page.append(
                    centred(&branch.note, to.0 + name_width / 2.0 - 10.0, to.1 + down)
                        .set("font-size", 11),
                );
            }

            let away = if to.1 <= from.1 { -14.0 } else { 16.0 };
            let along = if fork.branches.len() > 2 { 0.75 } else { 0.5 };
            let (x, y) = (
                from.0 + along * (to.0 - from.0),
                from.1 + along * (to.1 - from.1),
            );
            page.append(centred(&branch.chance, x - 6.0, y + away));
            page.append(
                centred(&branch.name, to.0 + name_width / 2.0, to.1).set("font-weight", "bold"),
            );

            if !branch.product.is_empty() {
                let place = point(to.0 + name_width + MARGIN, to.1 + HALF_A_LETTER);
                page.append(label(&branch.product, place, "start"));
            }
        }
    }
    MARGIN + tips * pitch
}

/// Its cells must be equally likely too, since it has no room for weights.
fn fits_a_page(grid: &RollGrid) -> bool {
    grid.has_equal_cells() && grid.sides.iter().all(|it| it.len() <= MOST_FACES_IN_A_GRID)
}

fn centred(text: impl Into<String>, x: f64, y: f64) -> Text {
    label(text, point(x, y + HALF_A_LETTER), "middle")
}

fn fill_of(shade: Shade) -> &'static str {
    match shade {
        Shade::Plain | Shade::RuledOut => "white",
        Shade::B => PALE_GREY,
        Shade::A => LIGHT_GREY,
        Shade::Both => MID_GREY,
    }
}
