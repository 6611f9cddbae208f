//! The dice as a picture, in notation and in words, with their mean and SD.

use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use super::banner::{self, Banner, LargeAnswer};
use crate::dice::Dice;
use crate::experiment::Throw;
use crate::scene::View;
use crate::text::{followed_by, joined, shortened};
use crate::tui::figures::{Chances, Figure, Figures, Origin};
use crate::tui::panes::PicturedRoll;
use crate::tui::surface::{Surface, styled};
use crate::tui::theme::{ACCENT, BOLD, PLAIN};
use crate::tui::widgets::bars::Paint;
use crate::tui::widgets::large_text;

const GAP: &str = "  ";
/// With less room beside the notation, its reading goes under it.
const NARROWEST_READING: u16 = 24;
/// What the dice leave for the words beside them.
const WORDS_WIDTH: u16 = 42;
const ROWS_OF_DICE: u16 = 3;
const ROWS_OF_LARGE_DICE: u16 = 5;

pub fn banner(
    surface: &Surface,
    page: Size,
    figures: &Figures,
    roll: Option<PicturedRoll>,
) -> Banner {
    let has_dice = banner::has_room_for_dice(page) && figures.rival.is_none();
    let Some(roll) = roll.filter(|_| has_dice) else {
        return Banner {
            lines: lines(surface, page.width, figures),
            ..Banner::default()
        };
    };

    let is_large = large_text::suits(page);
    let rows = if is_large {
        ROWS_OF_LARGE_DICE
    } else {
        ROWS_OF_DICE
    };
    let room = (page.width / 2).min(page.width.saturating_sub(WORDS_WIDTH));
    let dice = banner::dice_of(surface, Size::new(room, rows), figures, roll);
    let width = page.width - Banner::width_of(dice.as_ref());

    let mut lines = naming(surface, width, Line::default(), figures.dice(), None);
    let remark = Line::from(remark(figures, roll));
    let statistics = match figures.events_in_question() {
        Some(_) => Vec::new(),
        None => surface.flow(mean_and_sd(figures.main), width),
    };
    if lines.len() == 1 {
        lines.push(remark);
        lines.extend(statistics);
    } else {
        lines.extend(surface.flow([statistics, vec![remark]].concat(), width));
    }
    if is_large && lines.len() < rows.into() {
        lines.insert(0, Line::default());
    }

    Banner {
        dice,
        lines,
        answer: large_answer(figures, roll).filter(|_| is_large),
        least_rows: rows,
        ..Banner::default()
    }
}

/// For dice whose table has not come yet.
pub fn banner_without_figures(surface: &Surface, page: Size, dice: &Dice) -> Banner {
    Banner {
        lines: naming(surface, page.width, Line::default(), dice, None),
        ..Banner::default()
    }
}

/// The header with no picture: a line for each set of dice, where that fits.
pub fn lines(surface: &Surface, width: u16, figures: &Figures) -> Vec<Line<'static>> {
    if figures.scene.view == View::Events {
        return naming(
            surface,
            width,
            Line::default(),
            &figures.dice().without_value(),
            None,
        );
    }
    let Some(rival) = figures.rival else {
        return in_brief(surface, width, Line::default(), figures.main);
    };
    if figures.context.is_picture_only {
        let in_words =
            |paint: Paint, chances: Chances| paint.swatch() + Span::raw(chances.dice().in_words());
        let both = vec![
            in_words(Paint::MAIN, figures.main),
            in_words(Paint::rival(surface.theme), rival),
        ];
        return [vec![Line::default()], surface.flow(both, width)].concat();
    }

    let mut lines = in_brief(surface, width, Paint::MAIN.swatch().into(), figures.main);
    let rival_swatch = Paint::rival(surface.theme).swatch();
    lines.extend(in_brief(surface, width, rival_swatch.into(), rival));
    lines
}

fn in_brief(
    surface: &Surface,
    width: u16,
    swatch: Line<'static>,
    chances: Chances,
) -> Vec<Line<'static>> {
    let dice = chances.dice();
    let remark =
        (dice.is_weighted() && !dice.has_no_end()).then(|| "counts are weights".to_owned());
    let mut items = naming(surface, width, swatch, dice, remark);
    items.extend(mean_and_sd(chances));
    surface.flow(items, width)
}

fn remark(figures: &Figures, roll: PicturedRoll) -> String {
    let origin = figures.rolls().map(|rolls| rolls.origin);
    let seed = figures.scene.seed;
    match (roll, origin, figures.last_throw()) {
        (PicturedRoll::LastThrown, _, Some(throw)) => {
            let [roll, _] = figures.dice().names_of_a_result();
            format!("last {roll}: {}, with seed {seed}", outcome(figures, throw))
        }
        (PicturedRoll::LastThrown, None | Some(Origin::Simulated(_)), _) => format!("seed {seed}"),
        _ => figures.main.total_in_words().unwrap_or_default(),
    }
}

fn outcome(figures: &Figures, throw: &Throw) -> String {
    match throw.value {
        None => "set aside".into(),
        Some(0) if figures.asked_events().is_some() => "no".into(),
        Some(_) if figures.asked_events().is_some() => "yes".into(),
        Some(value) => figures.name.label(value).to_string(),
    }
}

fn large_answer(figures: &Figures, roll: PicturedRoll) -> Option<LargeAnswer> {
    if roll == PicturedRoll::LastThrown {
        return Some(LargeAnswer {
            caption: format!("last {}", figures.dice().names_of_a_result()[0]),
            figure: outcome(figures, figures.last_throw()?).into(),
        });
    }

    if let Some(asked) = figures.events_in_question() {
        return Some(LargeAnswer {
            caption: "the chance of the event".into(),
            figure: asked.percent().to_string().into(),
        });
    }

    let event = figures.selected.counted;
    let has_answer = figures.selected.is_lit && figures.scene.sketch().is_none();
    has_answer.then(|| LargeAnswer {
        caption: format!("the chance of {}", figures.name.in_words(event)),
        figure: styled(figures.main.percent(event).to_string(), PLAIN),
    })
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

    // A long value is better read in its own spelling, which is in words too.
    let mut words = dice.in_words();
    if surface.measure(&words) > width {
        words = dice.thrown_in_words();
    }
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

/// Nothing, while they are hidden.
fn mean_and_sd(chances: Chances) -> Vec<Line<'static>> {
    let Some(statistics) = chances.statistics() else {
        return Vec::new();
    };
    let marked = |name: &str, figure: &Figure| match figure {
        Figure::Rounded(value) => statistic(&format!("{name} ≈"), value.clone()),
        exact => statistic(name, exact.to_string()),
    };
    vec![
        marked("mean", &statistics.mean),
        marked("SD", &statistics.sd),
    ]
}
