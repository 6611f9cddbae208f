//! The Ways view as a list: the combinations behind a sum, or every ordered roll.

use num_traits::One;

use super::{Context, explain_absence};
use crate::dice::Die;
use crate::explain::ways::{Combination, WaysPage};
use crate::explain::{Addends, DiceGroup};
use crate::number::digits::{abbreviated, readable};
use crate::text::{counted, grouped, joined};
use crate::tui::app::Viewport;
use crate::tui::canvas::{Canvas, Line, styled};
use crate::tui::keys::Action;
use crate::tui::theme::{BARS, BOLD, FAINT, INVERSE, LIT, PLAIN, SELECTED};
use crate::tui::widgets::pips;

const GAP: usize = 3;
const MOST_DICE_SPELLED: u64 = 12;
/// The title and the headings above a list, and the addition below it.
const FRAME_ROWS: usize = 4;

struct List<'a> {
    context: Context<'a>,
    addends: &'a Addends,
    page: &'a WaysPage,
    ordered: bool,
}

pub(super) fn draw(canvas: &mut Canvas, context: Context, viewport: &mut Viewport) {
    // An older stretch of the same list will do while the next is on its way.
    let ordered = context.app.scene.pane() == crate::scene::Pane::Ordered;
    let last = context
        .app
        .results
        .ways
        .last()
        .filter(|((dice, sum, kind, _), _)| {
            (dice, *sum, *kind) == (&context.shown.main.dice, context.sum, ordered)
        });
    let listing = match last {
        Some((_, Ok(listing))) => listing,
        Some((_, Err(error))) => return explain_absence(canvas, error),
        None => return,
    };
    let lists = listing.pages.iter().map(|page| List {
        context,
        addends: &listing.addends,
        page,
        ordered,
    });
    let mut lists: Vec<List> = lists.collect();
    if lists
        .iter()
        .any(|list| 2 * list.least_width() + GAP > canvas.width())
    {
        lists.retain(|list| list.page.sum == context.sum);
    }
    let (width, height) = ((canvas.width() + GAP) / lists.len() - GAP, canvas.height());
    let with_pips = lists.iter().all(|list| list.fits_with_pips(width, height));
    let width = if lists.len() > 1 {
        width.min(64)
    } else {
        width
    };
    let rows = height
        .saturating_sub(FRAME_ROWS + usize::from(height >= 12))
        .max(1);
    if let Some(page) = listing.pages.iter().find(|page| page.sum == context.sum) {
        let last_top = if page.goes_on {
            usize::MAX
        } else {
            page.end().saturating_sub(rows)
        };
        (viewport.list_top, viewport.page) = (
            if with_pips {
                0
            } else {
                viewport.list_top.min(last_top)
            },
            rows,
        );
    }
    let left = canvas
        .width()
        .saturating_sub(lists.len() * (width + GAP) - GAP)
        / 2;
    for (index, list) in lists.iter().enumerate() {
        let mut pane = canvas.part(
            left + index * (width + GAP),
            usize::from(height >= 12),
            width,
            height,
        );
        viewport.targets.push((
            pane.rect(0, 0, width, height),
            Action::Select(list.page.sum),
        ));
        list.draw(&mut pane, viewport, rows, with_pips);
    }
}

impl List<'_> {
    fn is_selected(&self) -> bool {
        self.page.sum == self.context.sum
    }

    fn is_whole(&self) -> bool {
        self.page.start == 0 && !self.page.goes_on
    }

    fn unit(&self) -> &'static str {
        if self.context.shown.main.dice.is_weighted() {
            "weight"
        } else if self.ordered {
            "rolls"
        } else {
            "arrangements"
        }
    }

    fn written(&self, way: &Combination) -> String {
        match self.addends.count() {
            0 => "no dice".into(),
            _ if self.ordered => format!("({})", joined(way.faces().take(120), ", ")),
            count if count > MOST_DICE_SPELLED => way.by_multiplicity(),
            _ => way.spelled_out(),
        }
    }

    fn least_width(&self) -> usize {
        let longest = self
            .page
            .combinations
            .iter()
            .take(40)
            .map(|way| self.written(way).chars().count())
            .max()
            .unwrap_or(0);
        (longest + 16).max(30)
    }

    /// The columns of one combination drawn as dice, with its number of arrangements.
    fn pips_width(&self) -> usize {
        self.addends.count() as usize * (pips::WIDTH + 1) + 6
    }

    fn fits_with_pips(&self, width: usize, height: usize) -> bool {
        let ordinary = self
            .addends
            .groups
            .iter()
            .all(|DiceGroup { die, .. }| *die == Die::uniform(1, 6))
            && self.addends.count() > 0;
        let places =
            (width / self.pips_width()) * (height.saturating_sub(FRAME_ROWS) / (pips::HEIGHT + 1));
        ordinary && self.is_whole() && self.page.combinations.len() <= places
    }

    fn draw(&self, pane: &mut Canvas, viewport: &mut Viewport, rows: usize, with_pips: bool) {
        let (one, many) = if self.ordered {
            ("ordered roll", "ordered rolls")
        } else {
            ("combination", "combinations")
        };
        let how_many = if self.page.goes_on || self.context.hidden {
            many.to_owned()
        } else {
            counted(self.page.end() as u64, one, many)
        };
        let name = format!(
            "{} sum {} ",
            if self.is_selected() { "▶" } else { " " },
            self.page.sum
        );
        pane.line(
            0,
            0,
            &vec![
                (name, if self.is_selected() { LIT } else { BOLD }),
                (
                    format!(" {how_many}{}", self.addends.constant_in_words()),
                    PLAIN,
                ),
            ],
        );
        if self.context.hidden {
            pane.text(2, 2, "?", BOLD);
            return;
        }
        let top = if self.is_selected() {
            viewport.list_top
        } else {
            0
        };
        let visible: Vec<&Combination> = self
            .page
            .combinations
            .iter()
            .skip(top.wrapping_sub(self.page.start))
            .take(if with_pips { usize::MAX } else { rows })
            .collect();
        let spacing = if self.is_whole() && 2 * visible.len() <= rows {
            2
        } else {
            1
        };
        let end = if with_pips {
            self.draw_dice(pane, &visible)
        } else {
            self.draw_rows(pane, &visible, spacing)
        };
        let lines = [
            styled(
                "─".repeat(pane.width().min(self.least_width().max(36))),
                FAINT,
            ),
            self.addition(pane, top, visible.len()),
        ];
        pane.lines(end.min(pane.height().saturating_sub(2)), &lines);
    }

    /// Returns the row after the last.
    fn draw_dice(&self, pane: &mut Canvas, ways: &[&Combination]) -> usize {
        let down = ways
            .len()
            .div_ceil((pane.width() / self.pips_width()).max(1));
        let down = down
            .max(pane.height().saturating_sub(FRAME_ROWS - 1) / (pips::HEIGHT + 1))
            .min(ways.len())
            .max(1);
        for (index, way) in ways.iter().enumerate() {
            let (mut x, y) = (
                index / down * self.pips_width(),
                2 + index % down * (pips::HEIGHT + 1),
            );
            for face in way.faces() {
                pips::die(pane, x, y, face, true, INVERSE);
                x += pips::WIDTH + 1;
            }
            if !self.ordered {
                pane.text(x, y + 1, &format!("× {}", way.arrangements), BOLD);
            }
        }
        1 + down * (pips::HEIGHT + 1)
    }

    fn draw_rows(&self, pane: &mut Canvas, ways: &[&Combination], spacing: usize) -> usize {
        let texts: Vec<(String, String)> = ways
            .iter()
            .map(|way| (self.written(way), abbreviated(&way.arrangements, 12)))
            .collect();
        let with_counts = !self.ordered || ways.iter().any(|way| !way.arrangements.is_one());
        let count_width = if with_counts {
            texts
                .iter()
                .map(|(_, count)| count.len())
                .max()
                .unwrap_or(0)
        } else {
            0
        };
        let longest = texts
            .iter()
            .map(|(faces, _)| pane.measure(faces))
            .fold("faces".len(), usize::max);
        let faces_width = longest.min(
            pane.width()
                .saturating_sub(count_width.max(self.unit().len()) + 4),
        );
        let counts_x = faces_width + 4;
        pane.text(
            2,
            1,
            if self.addends.count() > MOST_DICE_SPELLED && !self.ordered {
                "face×how many"
            } else {
                "faces"
            },
            PLAIN,
        );
        if with_counts {
            pane.text(counts_x, 1, self.unit(), PLAIN);
        }
        let room = pane.width().saturating_sub(counts_x + count_width + 1);
        let small = |way: &Combination| {
            usize::try_from(&way.arrangements)
                .ok()
                .filter(|count| 2 * count <= room)
        };
        let dotted = ways.iter().all(|way| small(way).is_some());
        for (y, (way, (faces, count))) in (1 + spacing..)
            .step_by(spacing)
            .zip(ways.iter().zip(&texts))
        {
            pane.part(2, y, faces_width, 1).text(0, 0, faces, BOLD);
            if with_counts {
                pane.right(counts_x + count_width, y, count, PLAIN);
                let dots = small(way)
                    .filter(|_| dotted)
                    .map(|count| "● ".repeat(count))
                    .unwrap_or_default();
                pane.text(
                    counts_x + count_width + 1,
                    y,
                    &dots,
                    if self.is_selected() { SELECTED } else { BARS },
                );
            }
        }
        2 + spacing * ways.len()
    }

    /// `6 + 6 + 3 + 3 + 6 + 1 = 25 rolls`, or where the visible rows stand in a longer list.
    fn addition(&self, pane: &Canvas, top: usize, visible: usize) -> Line {
        let count = readable(
            &self.context.shown.main.distribution.count(self.page.sum),
            12,
        );
        let total = format!(
            "{count} {}",
            if self.unit() == "weight" {
                "in weight"
            } else if count == "1" {
                "roll"
            } else {
                "rolls"
            }
        );
        if !self.is_whole() || visible < self.page.combinations.len() {
            let more = if self.page.goes_on || top + visible < self.page.end() {
                "the list goes on"
            } else {
                "the list ends"
            };
            let place = format!("rows {} to {}; ", grouped(top + 1), grouped(top + visible));
            let text = format!("{more}: {total} in all");
            return styled(
                if place.len() + text.len() <= pane.width() {
                    place + &text
                } else {
                    text
                },
                BOLD,
            );
        }
        let terms = joined(
            self.page
                .combinations
                .iter()
                .map(|way| abbreviated(&way.arrangements, 12)),
            " + ",
        );
        let spelled = !self.ordered && visible > 1 && terms.len() + total.len() + 3 <= pane.width();
        styled(
            if spelled {
                format!("{terms} = {total}")
            } else {
                format!("{total} in all")
            },
            BOLD,
        )
    }
}
