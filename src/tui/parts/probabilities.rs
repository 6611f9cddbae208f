//! The lines under the pane: the selection's probability, the comparison and the normal estimate.

use ratatui::text::{Line, Span};

use crate::dice::Event;
use crate::scene::View;
use crate::tui::figures::{Chances, Figures};
use crate::tui::surface::{Surface, styled};
use crate::tui::theme::{BARS, BOLD, CURVE, SECOND};
use crate::tui::widgets::bars::{HATCHED, SOLID};

/// What the three outcomes of a comparison need, after the names of its dice.
const WIDTH_OF_OUTCOMES: u16 = 48;

pub fn lines(surface: &Surface, width: u16, figures: &Figures) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    if let Some(rival) = figures.rival {
        lines.extend(surface.flow(contest(surface, width, figures, rival), width));
    }

    let selection = match figures.rival {
        _ if !figures.selected.is_lit => vec!["Predict first. ↑ ↓ pick a sum to ask about.".into()],
        Some(rival) => selection_for_both(width, figures, rival),
        None => selection(surface, width, figures),
    };
    lines.extend(surface.flow(selection, width));

    if figures.scene.normal && figures.scene.view == View::Chart {
        lines.extend(surface.flow(normal_estimate(figures), width));
    }
    lines
}

/// The longest total that is written as a fraction. The fraction has twice as many digits, and may
/// take half of what the rest of the line leaves.
fn most_digits(width: u16) -> usize {
    usize::from(width.saturating_sub(34) / 4 + 1)
}

/// `P(sum = 9) = 25/216 ≈ 11.57%`, without the fraction if its total has more than `most_digits`.
fn claim(chances: Chances, event: Event, most_digits: usize) -> Span<'static> {
    let percent = chances.percent(event).with_sign();
    let text = match chances.fraction(event, most_digits) {
        Some(fraction) => format!("P({event}) = {fraction} {percent}"),
        None => format!("P({event}) {percent}"),
    };
    Span::styled(text, BOLD)
}

fn selection(surface: &Surface, width: u16, figures: &Figures) -> Vec<Line<'static>> {
    let (main, event) = (figures.main, figures.selected.event);
    let mut items = vec![claim(main, event, most_digits(width)).into()];
    if !main.percent(event).is_hidden() {
        items.extend(companions(figures));
    }

    if !surface.fit_in_one_line(&items, "  ", width) {
        items[0] = claim(main, event, 0).into();
    }
    items
}

/// For a sum, the chances of at most and at least that. For a range, the chance of missing it.
fn companions(figures: &Figures) -> Vec<Line<'static>> {
    let (sum, event) = (figures.selected.sum, figures.selected.event);
    let percent = |event| figures.main.percent(event);
    if event != Event::exactly(sum) {
        return vec![format!("otherwise {}", percent(event.complement())).into()];
    }
    vec![
        format!("P(≤ {sum}) {}", percent(Event::at_most(sum)).with_sign()).into(),
        format!("P(≥ {sum}) {}", percent(Event::at_least(sum)).with_sign()).into(),
    ]
}

fn selection_for_both(width: u16, figures: &Figures, rival: Chances) -> Vec<Line<'static>> {
    let claim = |chances| claim(chances, figures.selected.counted, most_digits(width) / 3);
    vec![
        Span::styled(format!("{SOLID} "), BARS) + claim(figures.main),
        Span::styled(format!("{HATCHED} "), SECOND) + claim(rival),
    ]
}

fn contest(surface: &Surface, width: u16, figures: &Figures, rival: Chances) -> Vec<Line<'static>> {
    let by_name = format!("{} against {}:", figures.dice(), rival.dice());
    let title = if surface.measure(&by_name) <= width.saturating_sub(WIDTH_OF_OUTCOMES) {
        by_name.into()
    } else {
        Line::from(vec![
            Span::styled(SOLID.to_string(), BARS),
            " against ".into(),
            Span::styled(HATCHED.to_string(), SECOND),
            ":".into(),
        ])
    };

    let mut items = vec![title];
    match figures.contest() {
        None => {}
        Some(Err(error)) => items.push(error.cause().to_owned().into()),
        Some(Ok(contest)) => {
            for (name, chance) in [
                ("greater ", contest.greater),
                ("equal ", contest.equal),
                ("less ", contest.less),
            ] {
                items.push(Span::raw(name) + Span::styled(chance.to_string(), BOLD));
            }
            if contest.is_same_distribution {
                items.push(styled("They have the same distribution.", BOLD));
            }
        }
    }
    items
}

fn normal_estimate(figures: &Figures) -> Vec<Line<'static>> {
    let event = figures.selected.counted;
    let Some(normal) = figures.main.normal_estimate(event) else {
        return vec!["These dice have only one possible sum, so there is no normal curve.".into()];
    };
    vec![
        Line::from(vec![
            Span::styled("•• ", CURVE),
            "normal curve ".into(),
            Span::styled(normal.estimate.with_sign(), BOLD),
        ]),
        format!("exact {}", figures.main.percent(event)).into(),
        format!("largest at-most error {}", normal.largest_error).into(),
    ]
}
