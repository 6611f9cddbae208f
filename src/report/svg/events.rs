//! Two events as a grid, a Venn diagram or a tree, in black and white.

use svg::node::element::{Circle, ClipPath, Text, Title};
use svg::{Document, Node};

use super::shapes::{self, INK, LIGHT_GREY, label, line, point};
use crate::dice::{Link, Region};
use crate::explain::events::{CellLabels, CountedEvents, FirstEvent, Shade};
use crate::explain::pairs::{GridSide, sides};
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
    pub counted: &'a CountedEvents,
    /// One that has no picture of its own here gets the Venn diagram.
    pub pane: PaneName,
    pub kind: EventPictureKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EventPictureKind {
    /// With the events and the answer in words.
    Handout,
    /// For among text that has those.
    Inset,
    /// The same without its numbers, to be filled in.
    Blank,
}

impl EventPicture<'_> {
    pub fn to_svg(&self) -> String {
        let counted = self.counted;
        let mut page = Document::new();
        page.append(Title::new(format!(
            "{}: {}",
            counted.dice.without_value(),
            counted.events
        )));
        page.append(shapes::white_background());

        let grid = sides(counted.dice.each_die()).filter(fits_a_page);
        let mut bottom = match (self.pane, grid) {
            (PaneName::EVENT_GRID, Some(sides)) => self.grid(&mut page, &sides),
            (PaneName::EVENT_TREE, _) => self.tree(&mut page, counted.events.first_in_tree(false)),
            (PaneName::REVERSED_TREE, _) => {
                self.tree(&mut page, counted.events.first_in_tree(true))
            }
            (PaneName::SERIES_TREE, _) if counted.series.is_some() => {
                draw_tree(&mut page, &counted.series_tree_on_paper(true, BLANK))
            }
            (PaneName::PICK_TREE | PaneName::PICK_TABLE, _) => {
                self.tree(&mut page, counted.events.first_in_tree(false))
            }
            _ => self.venn(&mut page),
        };

        if self.kind == EventPictureKind::Handout {
            for sentence in self.sentences() {
                let sentence = shortened(&sentence, LONGEST_SENTENCE);
                for text in textwrap::wrap(&sentence, CHARACTERS_IN_A_LINE) {
                    bottom += LINE_HEIGHT;
                    page.append(label(text, point(MARGIN, bottom), "start"));
                }
            }
        }
        shapes::finished(page, WIDTH, bottom + MARGIN)
    }

    fn sentences(&self) -> Vec<String> {
        let CountedEvents { dice, events, .. } = self.counted;
        let mut sentences = vec![format!("Roll {}.", dice.in_words())];
        sentences.extend(events.each_in_words(dice));
        sentences.push(self.counted.finding());
        sentences.extend(self.counted.remark());
        sentences
    }

    fn is_blank(&self) -> bool {
        self.kind == EventPictureKind::Blank
    }

    /// Each of these returns the y of its lower edge.
    fn grid(&self, page: &mut Document, [down, across]: &[GridSide; 2]) -> f64 {
        let CountedEvents { dice, events, .. } = self.counted;
        let labels = CellLabels::new(dice, events);
        let size = (WIDTH / (across.len() + 2) as f64).min(LARGEST_CELL);
        let edge = |place: u64| MARGIN + size * (place + 1) as f64;
        let small = |text: String, x: f64, y: f64| {
            centred(text, x + size / 2.0, y + size / 2.0).set("font-size", (size / 3.0).round())
        };

        for column in 0..across.len() {
            let heading = small(across.face(column).face.to_string(), edge(column), MARGIN);
            page.append(heading.set("font-weight", "bold"));
        }
        for row in 0..down.len() {
            let heading = small(down.face(row).face.to_string(), MARGIN, edge(row));
            page.append(heading.set("font-weight", "bold"));

            for column in 0..across.len() {
                let faces = [down.face(row).face, across.face(column).face];
                let shade = Shade::of(events.link, dice.region_of(events, &faces));
                if shade == Shade::RuledOut {
                    let text = small(labels.of(&faces), edge(column), edge(row));
                    page.append(text.set("fill", LIGHT_GREY));
                    continue;
                }

                let corner = point(edge(column), edge(row));
                page.append(shapes::bar(corner, size, size, fill_of(shade)));
                page.append(small(labels.of(&faces), edge(column), edge(row)));
                if shade != Shade::Plain {
                    let mark = point(edge(column) + 2.0, edge(row) + size / 4.0);
                    let letters = label(shade.letters(), mark, "start");
                    page.append(letters.set("font-size", (size / 4.5).round()));
                }
            }
        }
        edge(down.len())
    }

    fn venn(&self, page: &mut Document) -> f64 {
        let CountedEvents { events, counts, .. } = self.counted;
        let are_apart = counts.are_exclusive() && !self.is_blank();
        let offset = match &events.b {
            None => 0.0,
            Some(_) if are_apart => 1.15 * RADIUS,
            Some(_) => 0.55 * RADIUS,
        };
        let (x, y) = (WIDTH / 2.0, MARGIN + HEIGHT / 2.0);
        let circle = |x: f64| Circle::new().set("cx", x).set("cy", y).set("r", RADIUS);
        let fill = |region| match self.kind {
            EventPictureKind::Blank => "white",
            _ => fill_of(Shade::of(events.link, region)),
        };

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

        let mut places = vec![(Region::NEITHER, x + 2.1 * RADIUS, y + RADIUS)];
        let sides = [('A', Region::ONLY_A, -1.0), ('B', Region::ONLY_B, 1.0)];
        for (letter, region, side) in sides.into_iter().take(events.each().count()) {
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

            let from_middle = if events.b.is_some() {
                offset.max(RADIUS)
            } else {
                0.0
            };
            places.push((region, x + side * from_middle, y));
        }
        if !are_apart && events.link != Link::Alone {
            places.push((Region::BOTH, x, y));
        }

        for (region, x, y) in places.into_iter().filter(|_| !self.is_blank()) {
            let amount = self.counted.amount(|it| it == region);
            page.append(centred(amount, x, y).set("font-size", 18));
        }
        MARGIN + HEIGHT
    }

    fn tree(&self, page: &mut Document, first: FirstEvent) -> f64 {
        let branches = match self.kind {
            EventPictureKind::Blank => self.counted.events.bare_tree(first, BLANK),
            _ => self.counted.tree(first),
        };
        draw_tree(page, &branches)
    }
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
            page.append(line(point(from.0, from.1), point(to.0, to.1), INK));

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
fn fits_a_page(sides: &[GridSide; 2]) -> bool {
    let fits = |side: &GridSide| side.len() <= MOST_FACES_IN_A_GRID && side.repeats;
    sides.iter().all(fits)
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
