//! The lines under the pane: the selection's probability, the comparison and the normal estimate.

use ratatui::text::{Line, Span};

use super::event_answer;
use crate::dice::SumRange;
use crate::scene::View;
use crate::text::counted;
use crate::tui::figures::{Chances, Figure, Figures, Rolls};
use crate::tui::surface::{Surface, styled};
use crate::tui::theme::{BOLD, CURVE};
use crate::tui::widgets::bars::Paint;

/// What the three outcomes of a comparison need, after the names of its dice.
const WIDTH_OF_OUTCOMES: u16 = 48;
/// A lesson writes no longer totals than this as fractions.
const MOST_DIGITS_IN_A_LESSON: usize = 4;

pub fn lines(surface: &Surface, width: u16, figures: &Figures) -> Vec<Line<'static>> {
    let in_events_view = (figures.scene.view == View::Events).then(|| figures.events());
    if let Some(events) = figures.events_in_question().or(in_events_view) {
        return event_answer::lines(surface, width, figures, &events);
    }
    if figures.context.is_picture_only {
        return in_words(surface, width, figures);
    }

    let mut lines = Vec::new();
    if let Some(rival) = figures.rival {
        lines.extend(surface.flow(contest(surface, width, figures, rival), width));
    }

    let selection = match figures.rival {
        Some(_) if figures.shows_contest() => Vec::new(),
        _ if !figures.selected.is_lit => {
            let noun = figures.name.noun;
            vec![format!("Guess first. ↑ ↓ pick a {noun} to ask about.").into()]
        }
        Some(rival) => selection_for_both(surface, width, figures, rival),
        None => selection(surface, width, figures),
    };
    lines.extend(surface.flow(selection, width));

    if figures.scene.normal && figures.scene.view == View::Chart {
        lines.extend(surface.flow(normal_estimate(figures), width));
    }
    lines
}

/// For a lesson: only under a chart, only about sums that someone has picked, and without notation.
fn in_words(surface: &Surface, width: u16, figures: &Figures) -> Vec<Line<'static>> {
    let scene = figures.scene;
    if scene.selection.chosen.is_none() || scene.view != View::Chart || figures.rival.is_some() {
        return Vec::new();
    }
    if scene.hidden || figures.context.is_asking {
        return vec![Line::default()];
    }

    let event = figures.selected.counted;
    let percent = figures.main.percent(event);
    let about = if matches!(percent, Figure::Rounded(_)) {
        "about "
    } else {
        ""
    };
    let chance = match figures.main.fraction(event, MOST_DIGITS_IN_A_LESSON) {
        Some(fraction) => format!("{fraction}, which is {about}{percent}"),
        None => format!("{about}{percent}"),
    };
    let sentence = format!(
        "The chance of {} is {chance}.",
        figures.name.in_words(event)
    );
    surface.wrap(&sentence, BOLD, width)
}

/// The longest total that is written as a fraction. The fraction has twice as many digits, and may
/// take half of what the rest of the line leaves.
fn most_digits(width: u16) -> usize {
    usize::from(width.saturating_sub(34) / 4 + 1)
}

/// `P(sum = 7) = 6/36 = 1/6 ≈ 16.67%`, without fractions if the total has more than `most_digits`.
fn claim(
    chances: Chances,
    event: SumRange,
    formula: Option<String>,
    most_digits: usize,
) -> Span<'static> {
    let mut text = format!("P({})", chances.dice().value_name().claim(event));
    if let Some(formula) = formula.filter(|it| it.contains([' ', '('])) {
        text += &format!(" = {formula}");
    }
    if let Some(fraction) = chances.fraction(event, most_digits) {
        text += &format!(" = {fraction}");
        let is_short = chances.fraction(event, most_digits / 2).is_some();
        if let Some(reduced) = is_short.then(|| chances.reduced_fraction(event)).flatten() {
            text += &format!(" = {reduced}");
        }
    } else if let Some(tiny) = chances.tiny_probability(event) {
        text += &format!(" ≈ {tiny}");
    }
    Span::styled(
        format!("{text} {}", chances.percent(event).with_sign()),
        BOLD,
    )
}

/// The claim comes first, and what goes with it stays only where it fits on the same line.
fn selection(surface: &Surface, width: u16, figures: &Figures) -> Vec<Line<'static>> {
    let (main, event) = (figures.main, figures.selected.event);
    let with_formula = Line::from(claim(
        main,
        event,
        figures.formula_of(event),
        most_digits(width) / 2,
    ));
    if figures.formula_of(event).is_some() && surface.measure_line(&with_formula) <= width {
        return vec![with_formula];
    }

    let mut items = vec![claim(main, event, None, most_digits(width)).into()];
    if !main.percent(event).is_hidden() {
        items.extend(companions(figures));
    }

    if !surface.fit_in_one_line(&items, "  ", width) {
        items[0] = claim(main, event, None, 0).into();
    }
    if !surface.fit_in_one_line(&items, "  ", width) {
        items.truncate(1);
    }
    items
}

/// Under a chart, the chances of at most and at least a sum, or of missing a range. Under rolls,
/// how often the selection came up.
fn companions(figures: &Figures) -> Vec<Line<'static>> {
    let (sum, event) = (figures.selected.sum, figures.selected.event);
    let percent = |event| figures.main.percent(event);
    let label = figures.name.label(sum);

    match (figures.scene.view, figures.rolls()) {
        (View::Chart, _) if event == SumRange::exactly(sum) && !figures.name.scale.has_names() => {
            vec![
                format!(
                    "P(≤ {label}) {}",
                    percent(SumRange::at_most(sum)).with_sign()
                )
                .into(),
                format!(
                    "P(≥ {label}) {}",
                    percent(SumRange::at_least(sum)).with_sign()
                )
                .into(),
            ]
        }
        (View::Chart, _) => vec![format!("otherwise {}", percent(event.complement())).into()],
        (View::Roll, Some(Rolls { tally, .. })) => {
            let times = tally.count(event);
            let share = Figure::share(&times.into(), &tally.rolls().into());
            vec![format!("came up {} ({share})", counted(times, "time", "times")).into()]
        }
        _ => Vec::new(),
    }
}

fn selection_for_both(
    surface: &Surface,
    width: u16,
    figures: &Figures,
    rival: Chances,
) -> Vec<Line<'static>> {
    let claim = |chances| {
        claim(
            chances,
            figures.selected.counted,
            None,
            most_digits(width) / 4,
        )
    };
    vec![
        Paint::MAIN.swatch() + claim(figures.main),
        Paint::rival(surface.theme).swatch() + claim(rival),
    ]
}

fn contest(surface: &Surface, width: u16, figures: &Figures, rival: Chances) -> Vec<Line<'static>> {
    let by_name = format!("{} against {}:", figures.dice(), rival.dice());
    let title = if surface.measure(&by_name) <= width.saturating_sub(WIDTH_OF_OUTCOMES) {
        by_name.into()
    } else {
        Paint::MAIN.swatch() + Span::raw("against ") + Paint::rival(surface.theme).swatch()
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
        return vec![
            format!(
                "These dice have only one possible {}, so there is no normal curve.",
                figures.name.noun
            )
            .into(),
        ];
    };
    let truth = if figures.main.is_estimated() {
        "true"
    } else {
        "exact"
    };
    vec![
        Line::from(vec![
            Span::styled("•• ", CURVE),
            "normal curve ".into(),
            Span::styled(normal.estimate.with_sign(), BOLD),
        ]),
        format!("{truth} {}", figures.main.percent(event)).into(),
        format!("largest at-most error {}", normal.largest_error).into(),
    ]
}
