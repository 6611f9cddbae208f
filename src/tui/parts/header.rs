//! The dice in notation and in words, and their statistics.

use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use crate::dice::Dice;
use crate::text::{followed_by, joined, shortened};
use crate::tui::figures::{Chances, Figure, Figures, Statistics};
use crate::tui::surface::{Surface, styled};
use crate::tui::theme::{ACCENT, BARS, BOLD, PLAIN, SECOND};
use crate::tui::widgets::bars::{HATCHED, SOLID};

const GAP: &str = "   ";
/// With less room beside the notation, its reading goes under it.
const NARROWEST_READING: u16 = 24;
const FEWEST_ROWS_FOR_TWO_OF_STATISTICS: u16 = 20;

pub fn lines(surface: &Surface, page: Size, figures: &Figures) -> Vec<Line<'static>> {
    let main = figures.main;
    if let Some(rival) = figures.rival {
        let main_swatch = styled(format!("{SOLID} "), BARS);
        let rival_swatch = styled(format!("{HATCHED} "), SECOND);
        let mut lines = compared(surface, page.width, main_swatch, main);
        lines.extend(compared(surface, page.width, rival_swatch, rival));
        return lines;
    }

    let total = main.total_in_words();
    let mut lines = naming(surface, page.width, Line::default(), main.dice(), total);
    let Some(statistics) = main.statistics() else {
        // Hidden statistics keep a row, so that nothing moves when they are revealed.
        lines.push(Line::default());
        return lines;
    };

    let most_rows = if page.height >= FEWEST_ROWS_FOR_TWO_OF_STATISTICS {
        2
    } else {
        1
    };
    let rows = surface.flow(all_statistics(&statistics), page.width);
    lines.extend(rows.into_iter().take(most_rows));
    lines
}

/// For dice whose table has not come yet.
pub fn lines_without_figures(surface: &Surface, page: Size, dice: &Dice) -> Vec<Line<'static>> {
    naming(surface, page.width, Line::default(), dice, None)
}

fn compared(
    surface: &Surface,
    width: u16,
    swatch: Line<'static>,
    chances: Chances,
) -> Vec<Line<'static>> {
    let dice = chances.dice();
    let remark = dice.is_weighted().then(|| "counts are weights".to_owned());
    let mut items = naming(surface, width, swatch, dice, remark);
    if let Some(statistics) = chances.statistics() {
        items.extend(mean_and_sd(&statistics));
    }
    surface.flow(items, width)
}

/// The notation, its reading and a remark, on one line or two.
fn naming(
    surface: &Surface,
    width: u16,
    swatch: Line<'static>,
    dice: &Dice,
    remark: Option<String>,
) -> Vec<Line<'static>> {
    let notation = shortened(&dice.to_string(), width.saturating_sub(2).max(1).into());
    let name = swatch + Span::styled(notation, ACCENT);
    let room = width.saturating_sub(surface.measure(&format!("{name}{GAP}")));
    let beside_name = |text: &str| name.clone() + Span::raw(format!("{GAP}{text}"));

    let words = dice.in_words();
    let reading = match &remark {
        Some(remark) => followed_by(&words, remark),
        None => words.clone(),
    };
    if surface.measure(&reading) <= room {
        return vec![beside_name(&reading)];
    }
    if let Some(remark) = remark.filter(|_| surface.measure(&words) <= room) {
        return vec![beside_name(&words), remark.into()];
    }

    // More than this would be cut off anyway.
    let reading = shortened(&reading, 3 * usize::from(width));
    match surface.wrap(&reading, PLAIN, room).as_slice() {
        [first, rest @ ..] if room >= NARROWEST_READING => {
            vec![beside_name(&first.to_string()), joined(rest, " ").into()]
        }
        _ => vec![name, reading.into()],
    }
}

fn statistic(name: &str, value: String) -> Line<'static> {
    Span::raw(format!("{name} ")) + Span::styled(value, BOLD)
}

fn mean_and_sd(statistics: &Statistics) -> Vec<Line<'static>> {
    let marked = |name: &str, figure: &Figure| match figure {
        Figure::Rounded(value) => statistic(&format!("{name} ≈"), value.clone()),
        exact => statistic(name, exact.to_string()),
    };
    vec![
        marked("mean", &statistics.mean),
        marked("SD", &statistics.sd),
    ]
}

fn all_statistics(statistics: &Statistics) -> Vec<Line<'static>> {
    let mut items = mean_and_sd(statistics);
    items.push(match &statistics.most_likely {
        Some(sums) => statistic("most likely", sums.clone()),
        None => "all equally likely".into(),
    });
    items.push(statistic("median", statistics.median.to_string()));
    items.push(statistic("middle 95%", statistics.middle.clone()));
    items
}
