//! A bar for each choice of a pick, as long as the belief in it.

use num_traits::Zero;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::explain::beliefs::Belief;
use crate::explain::events::short_fraction;
use crate::tui::figures::Figure;
use crate::tui::surface::{Surface, split_left, styled, to_u16};
use crate::tui::theme::{BOLD, FAINT};
use crate::tui::widgets::bars::{Paint, horizontal_bar};
use crate::tui::widgets::{large_text, tiles};

const LONGEST_PITCH: u16 = 7;
const WIDTH_OF_A_PERCENTAGE: u16 = "1.00e-10% ".len() as u16;
/// With less room, the fractions give way to the bars.
const NARROWEST_WITH_FRACTIONS: u16 = 30;

pub struct BeliefBar<'a> {
    /// `None` while it is hidden.
    pub belief: Option<&'a Belief>,
    pub is_lit: bool,
}

/// The rows of one of `count` bars, without the gap under it.
pub fn rows_of_bar(area: Rect, index: usize, count: usize) -> Rect {
    let pitch = (area.height / to_u16(count).max(1)).clamp(1, LONGEST_PITCH);
    let top = to_u16(index) * pitch;
    tiles::rows(area, top..top + (pitch - 1).max(1))
}

/// The middle one of those.
pub fn row_of_bar(area: Rect, index: usize, count: usize) -> Rect {
    tiles::middle_row(rows_of_bar(area, index, count))
}

pub fn draw_belief_bars(surface: &mut Surface, area: Rect, bars: &[BeliefBar]) {
    let labels: Vec<String> = bars.iter().map(|it| label(it.belief, area.width)).collect();
    let percents: Vec<&str> = labels
        .iter()
        .filter_map(|it| it.rsplit(' ').next())
        .collect();

    let mut room = rows_of_bar(area, 0, bars.len()).as_size();
    room.width /= 3;
    let is_large = percents
        .iter()
        .all(|it| large_text::fits(surface, it, room));
    let width_of = |(label, percent): (&String, &&str)| match is_large {
        true => large_text::width(surface, percent),
        false => surface.measure(label),
    };
    let label_width = labels
        .iter()
        .zip(&percents)
        .map(width_of)
        .fold(WIDTH_OF_A_PERCENTAGE, u16::max)
        + 1;

    for (index, bar) in bars.iter().enumerate() {
        let rows = rows_of_bar(area, index, bars.len());
        let [label_area, bar_area] = split_left(rows, label_width);
        let posterior = bar.belief.and_then(|it| it.posterior.as_ref());
        let is_ruled_out = posterior.is_some_and(|it| it.count().is_zero());

        let style = if is_ruled_out { FAINT } else { BOLD };
        if is_large {
            let top = rows
                .height
                .saturating_sub(large_text::LETTER.height)
                .div_ceil(2);
            large_text::write(
                surface,
                vec![styled(percents[index], style)],
                tiles::rows(label_area, top..rows.height),
            );
        } else {
            surface.write(styled(&labels[index], style), tiles::middle_row(label_area));
        }

        if is_ruled_out {
            surface.write(styled("ruled out", FAINT), tiles::middle_row(bar_area));
        } else if let Some(posterior) = posterior {
            let paint = if bar.is_lit {
                Paint::selected(surface.theme)
            } else {
                Paint::MAIN
            };
            let line = Line::from(horizontal_bar(posterior.to_f64(), bar_area.width, paint));
            surface.write_lines(vec![line; rows.height.into()], bar_area);
        }
    }
}

/// `20/51 ≈ 39.22%`. It ends with the percentage.
fn label(belief: Option<&Belief>, width: u16) -> String {
    let Some(belief) = belief else {
        return Figure::HIDDEN.into();
    };
    let Some(posterior) = &belief.posterior else {
        return "-".into();
    };

    let percent = Figure::share(posterior.count(), posterior.total());
    match short_fraction(posterior)
        .filter(|it| it.contains('/') && width >= NARROWEST_WITH_FRACTIONS)
    {
        Some(fraction) => format!("{fraction} {}", percent.with_sign()),
        None => percent.to_string(),
    }
}
