//! The lines under the view: the selection's probability, the normal estimate, and the comparison.

use super::Context;
use crate::dice::{Comparison, Event};
use crate::distribution::Summary;
use crate::number::digits::in_full;
use crate::scene::View;
use crate::text::shortened;
use crate::tui::canvas::{Canvas, Line, styled};
use crate::tui::theme::{BARS, BOLD, CURVE, PLAIN, SECOND};
use crate::tui::widgets::bars::HATCHED;

/// `P(sum = 9) = 25/216 ≈ 11.57%`, without the fraction where that is long.
fn probability(context: Context, summary: &Summary, event: Event, most_digits: usize) -> Line {
    if context.hidden {
        return styled(format!("P({event}) = ?"), BOLD);
    }
    let chance = summary.distribution.chance(event);
    let fraction = in_full(chance.total(), most_digits)
        .map(|total| format!(" = {}/{total}", chance.count()))
        .unwrap_or_default();
    styled(
        format!("P({event}){fraction} {}", chance.signed_percent()),
        BOLD,
    )
}

pub(super) fn lines(page: &Canvas, context: Context) -> Vec<Line> {
    let Context {
        app, shown, sum, ..
    } = context;
    let (main, event) = (&*shown.main, app.selected_event(shown));
    let most_digits = page.width().saturating_sub(34) / 4 + 1;
    let mut items = vec![probability(context, main, event, most_digits)];
    let mut lines = Vec::new();
    if let Some(rival) = app.rival(shown) {
        let event = app.detailed_event(shown);
        items = [
            (main, "█ ".to_owned(), BARS),
            (rival, format!("{HATCHED} "), SECOND),
        ]
        .map(|(summary, swatch, style)| {
            [
                styled(swatch, style),
                probability(context, summary, event, most_digits / 3),
            ]
            .concat()
        })
        .to_vec();
        lines.extend(comparison(page, context, rival));
    } else if event == Event::exactly(sum) && !context.hidden {
        let tail = |(sign, event)| {
            styled(
                format!(
                    "P({sign} {sum}) {}",
                    main.distribution.chance(event).signed_percent()
                ),
                PLAIN,
            )
        };
        items.extend([('≤', Event::at_most(sum)), ('≥', Event::at_least(sum))].map(tail));
    } else if !context.hidden {
        items.push(styled(
            format!(
                "otherwise {}",
                main.distribution.chance(event.complement()).percent()
            ),
            PLAIN,
        ));
    }
    let too_long = items
        .iter()
        .map(|item| page.measure_line(item) + 2)
        .sum::<usize>()
        > page.width() + 2;
    if too_long && app.rival(shown).is_none() {
        items[0] = probability(context, main, event, 0);
    }
    if app.selection_is_secret() {
        items = vec![styled("Predict first. ↑ ↓ pick a sum to ask about.", PLAIN)];
    }
    lines.extend(page.flow(items));
    if app.scene.normal && app.scene.view == View::Chart {
        lines.extend(normal_estimate(page, context));
    }
    lines
}

fn comparison(page: &Canvas, context: Context, rival: &Summary) -> Vec<Line> {
    let names = [&context.shown.main.dice, &rival.dice].map(ToString::to_string);
    let mut items = vec![
        match names.iter().map(String::len).sum::<usize>() + 58 <= page.width() {
            true => styled(format!("{} against {}:", names[0], names[1]), PLAIN),
            false => vec![
                ("█".to_owned(), BARS),
                (" against ".to_owned(), PLAIN),
                (HATCHED.to_string(), SECOND),
                (":".to_owned(), PLAIN),
            ],
        },
    ];
    let Some(Ok(comparison)) = context.app.results.comparison.get() else {
        return items;
    };
    match &comparison.duel {
        Ok(duel) => {
            let outcomes = [
                ("greater", Comparison::Greater),
                ("equal", Comparison::Equal),
                ("less", Comparison::Less),
            ];
            items.extend(outcomes.map(|(name, sign)| {
                vec![
                    (format!("{name} "), PLAIN),
                    (context.secret(|| duel.chance(sign).percent()), BOLD),
                ]
            }));
        }
        Err(error) => items.push(styled(shortened(error.cause(), page.width()), PLAIN)),
    }
    items.extend(
        (comparison.same && !context.hidden)
            .then(|| styled("They have the same distribution.", BOLD)),
    );
    page.flow(items)
}

fn normal_estimate(page: &Canvas, context: Context) -> Vec<Line> {
    let (main, event) = (
        &context.shown.main,
        context.app.detailed_event(context.shown),
    );
    let Some((normal, error)) = main.normal.zip(main.normal_error()) else {
        return vec![styled(
            "These dice have only one possible sum, so there is no normal curve.",
            PLAIN,
        )];
    };
    let estimate = match normal.estimate(event) {
        0.99995.. => "> 99.99%".to_owned(),
        share @ 0.00005.. => format!("≈ {:.2}%", 100.0 * share),
        share @ 1e-300.. => format!("≈ {share:.2e}"),
        _ => "≈ 0".to_owned(),
    };
    page.flow(vec![
        vec![
            ("•• ".to_owned(), CURVE),
            ("normal curve ".to_owned(), PLAIN),
            (context.secret(|| estimate), BOLD),
        ],
        styled(
            format!(
                "exact {}",
                context.secret(|| main.distribution.chance(event).percent())
            ),
            PLAIN,
        ),
        styled(
            format!("largest at-most error {}", context.secret(|| error)),
            PLAIN,
        ),
    ])
}
