//! A Venn diagram.

use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::widgets::{Block, BorderType};

use super::paint::paint;
use super::shade::block_of;
use super::{large_text, tiles};
use crate::dice::Region;
use crate::explain::events::{MaskedEvents, Shade, VennPart};
use crate::tui::surface::{Surface, styled};
use crate::tui::theme::{BOLD, FAINT, ON_GREY, PLAIN};

/// From the middle to the centre of each circle, in radii.
const OVERLAPPING: f64 = 0.55;
const APART: f64 = 1.1;
/// A circle may be this many times as wide as it is high.
const MOST_STRETCH: f64 = 1.2;

pub struct Venn<'a> {
    events: &'a MaskedEvents<'a>,
    area: Rect,
    /// In columns and in rows.
    radii: (f64, f64),
    offset: f64,
}

impl<'a> Venn<'a> {
    pub fn new(events: &'a MaskedEvents<'a>, area: Rect) -> Self {
        let offset = match events.has_b() {
            false => 0.0,
            true if events.are_exclusive() => APART,
            true => OVERLAPPING,
        };
        let widest = (f64::from(area.width) / 2.0 - 2.0) / (1.0 + offset);
        let rows = (f64::from(area.height) / 2.0 - 1.5).min(widest * MOST_STRETCH / 2.0);
        let columns = widest.min(2.0 * rows * MOST_STRETCH);

        Self {
            events,
            area,
            radii: (columns.max(1.0), rows.max(0.5)),
            offset,
        }
    }

    pub fn draw(&self, surface: &mut Surface) {
        let frame = Block::bordered().border_type(BorderType::Rounded);
        let inside = frame.inner(self.area);
        surface.render(frame.border_style(FAINT), self.area);

        if surface.theme.marks_by_shape() {
            inside.positions().for_each(|it| self.outline(surface, it));
        } else {
            paint(surface, inside, |x, y| {
                self.block_of(self.region_at(x + 1.0, y + 1.0))?.bg
            });
        }

        for part in self.events.venn() {
            let from_middle = if self.events.has_b() {
                self.offset.max(1.0)
            } else {
                0.0
            };
            match part.region {
                Region::ONLY_A => self.label(surface, part, -from_middle),
                Region::ONLY_B => self.label(surface, part, from_middle),
                Region::BOTH => self.label(surface, part, 0.0),
                _ => {
                    let text = styled(format!("{} {} ", part.name, part.amount), BOLD);
                    surface.write(text.right_aligned(), tiles::last_rows(inside, 1));
                }
            }
        }

        let note = match self.events.unit() {
            "" => " not to scale ".to_owned(),
            unit @ ("rolls" | "ways") => format!(" numbers of {unit}; not to scale "),
            unit => format!(" {unit}; not to scale "),
        };
        let note = styled(note, PLAIN.fg(Color::Reset));
        let lower_edge = tiles::last_rows(self.area, 1);
        surface.write(note, tiles::columns(lower_edge, 2..lower_edge.width));
    }

    /// In columns and rows from the area's corner.
    fn region_at(&self, x: f64, y: f64) -> Region {
        let (x, y) = (x - f64::from(self.area.width) / 2.0, y - self.middle_row());
        let (x, y) = (x / self.radii.0, y / self.radii.1);

        let is_in_circle = |centre: f64| (x - centre).hypot(y) <= 1.0;
        let in_b = self.events.has_b() && is_in_circle(self.offset);
        Region::new(is_in_circle(-self.offset), in_b)
    }

    /// The last row within the frame is for what is outside the circles.
    fn middle_row(&self) -> f64 {
        f64::from(self.area.height) / 2.0 - 0.5
    }

    fn block_of(&self, region: Region) -> Option<Style> {
        match Shade::of(self.events.link(), region) {
            Shade::RuledOut if region.in_a => Some(ON_GREY),
            shade => block_of(shade),
        }
    }

    fn outline(&self, surface: &mut Surface, position: Position) {
        let region_of = |(x, y): (u16, u16)| {
            self.region_at(
                f64::from(x - self.area.x) + 0.5,
                f64::from(y - self.area.y) + 0.5,
            )
        };
        let own = region_of(position.into());
        let Position { x, y } = position;
        let neighbours = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];

        let leaves_a_circle = |other: Region| own.in_a && !other.in_a || own.in_b && !other.in_b;
        let regions = neighbours.map(region_of);
        if regions.into_iter().any(leaves_a_circle) {
            surface.buffer[position].set_char('•');
        }
    }

    /// A region's name above its amount, so many radii from the middle.
    fn label(&self, surface: &mut Surface, part: VennPart, across: f64) {
        let VennPart {
            region,
            name,
            amount,
        } = part;
        let width = (0.9 * self.radii.0).max(8.0);
        let left = f64::from(self.area.width) / 2.0 + across * self.radii.0 - width / 2.0;
        let left = left.round() as u16;
        let columns = tiles::columns(self.area, left..left + width as u16);

        let has_colour = !surface.theme.marks_by_shape();
        let block = self.block_of(region).filter(|_| has_colour);
        let style = block.unwrap_or_default().bold();
        let middle = self.middle_row() as u16;
        let large = tiles::rows(columns, middle.saturating_sub(1)..middle + 3);
        let is_large = self.radii.1 >= 8.0 && large_text::fits(surface, &amount, large.as_size());

        let write = |surface: &mut Surface, text: &str, row: u16| {
            let place = tiles::middle_columns(columns, surface.measure(text));
            surface.write(styled(text, style), tiles::row(place, row));
        };
        if is_large {
            write(surface, name, middle.saturating_sub(3));
            large_text::write_centred(surface, styled(amount, style), large);
        } else {
            write(surface, name, middle.saturating_sub(1));
            write(surface, &amount, middle);
        }
    }
}
