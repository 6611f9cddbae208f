//! What stands at the top of the piles: whose rolls these are, and the verdict on them.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::text::{grouped, shortened};
use crate::tui::figures::{Figures, Origin};
use crate::tui::surface::{Surface, split_top, to_u16};
use crate::tui::theme::{BOLD, PLAIN};

/// With fewer rows, simulated rolls get no verdict.
const FEWEST_ROWS_FOR_A_VERDICT: u16 = 12;

/// Returns the part of `area` that is left.
pub fn draw_status(surface: &mut Surface, area: Rect, figures: &Figures) -> Rect {
    let is_picture_only = figures.context.is_picture_only;
    let Some(rolls) = figures.rolls() else {
        let mut lines =
            vec!["No rolls yet: r rolls once, R rolls many, t takes a tally of real rolls.".into()];
        lines.extend(kept_tally(figures));
        return surface.write_lines(lines, area);
    };

    match rolls.origin {
        Origin::Class(read) => draw_real(surface, area, figures, &format!("Real rolls: {read}.")),
        Origin::Lesson | Origin::Simulated(_) if is_picture_only => area,
        Origin::Lesson => {
            let count = grouped(rolls.tally.rolls());
            let read = format!("The lesson's tally of {count} rolls.");
            draw_real(surface, area, figures, &read)
        }
        Origin::Simulated(_) if area.height < FEWEST_ROWS_FOR_A_VERDICT => area,
        Origin::Simulated(_) => {
            // A tally that these rolls have pushed aside matters more than their verdict.
            let hides_a_tally = figures.context.tallied_dice == Some(figures.dice());
            let line = if hides_a_tally {
                kept_tally(figures)
            } else {
                verdict(figures)
            };
            surface.write_lines(Vec::from_iter(line), area)
        }
    }
}

/// Where the class's own tally is, while it is not on screen.
fn kept_tally(figures: &Figures) -> Option<Line<'static>> {
    let dice = figures.context.tallied_dice?;
    let way_back = if dice == figures.dice() {
        "c returns to it".to_owned()
    } else {
        format!("it shows with {}", shortened(&dice.to_string(), 16))
    };
    Some(format!("Your real tally is kept; {way_back}.").into())
}

fn draw_real(surface: &mut Surface, area: Rect, figures: &Figures, read: &str) -> Rect {
    let mut lines = surface.wrap(read, PLAIN, area.width);
    if let Some(fit) = figures.fit() {
        lines.extend(surface.wrap(&fit.verdict(figures.dice()), BOLD, area.width));
        let remarks = [fit.figures(), fit.pooling(figures.name.noun)]
            .into_iter()
            .flatten();
        for remark in remarks.filter(|_| !figures.context.is_picture_only) {
            lines.extend(surface.wrap(&remark, PLAIN, area.width));
        }
    }

    // The piles come first, so the groups are listed only if all of them fit.
    let of_groups = figures.sentences_on_groups().iter();
    let of_groups = Vec::from_iter(of_groups.flat_map(|it| surface.wrap(it, PLAIN, area.width)));
    if lines.len() + of_groups.len() < usize::from(area.height / 2) {
        lines.extend(of_groups);
    } else if !of_groups.is_empty() {
        lines.push("Zoom out, or use a taller window, to see the result of each group.".into());
    }

    let [status, rest] = split_top(area, (to_u16(lines.len()) + 1).min(area.height / 2));
    surface.write_sentences(lines, status);
    rest
}

fn verdict(figures: &Figures) -> Option<Line<'static>> {
    let how_often = figures.fit()?.test()?.how_often();
    Some(format!("Chance strays this far from what is expected {how_often}.").into())
}
