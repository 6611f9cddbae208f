//! The lines under the pane while there is a guess: what to do, and then how it went.

use ratatui::text::{Line, Span};

use crate::guess::verdict::rough_percent;
use crate::guess::{Guess, Sketch, TypedAnswer};
use crate::scene::View;
use crate::text::shortened;
use crate::tui::figures::Figures;
use crate::tui::surface::{Surface, styled};
use crate::tui::theme::{BOLD, FAINT, PLAIN};
use crate::tui::widgets::bars::{Paint, horizontal_bar};

/// The verdict on a sketch needs a second row on narrower screens.
const NARROWEST_WITH_ONE_ROW: u16 = 140;
const NARROWEST_WITH_END: u16 = 48;
const LABEL_WIDTH: u16 = 12;
const FIGURE_WIDTH: u16 = 12;

/// There are as many before the answer is revealed as after, so that the pane stands still.
pub fn lines(
    surface: &Surface,
    width: u16,
    figures: &Figures,
    guess: &Guess,
) -> Vec<Line<'static>> {
    let sentence = match figures.verdict_on(guess) {
        Some(verdict) => surface.wrap(&verdict, BOLD, width),
        None => invitation(surface, width, figures, guess),
    };

    let (mut lines, rows) = match guess {
        Guess::Bars(_) if width < NARROWEST_WITH_ONE_ROW => (Vec::new(), 2),
        Guess::Bars(_) | Guess::Sum | Guess::Count(_) => (Vec::new(), 1),
        Guess::Chance(chance) => (meters(surface, width, figures, chance.as_ref()), 3),
    };
    lines.extend(sentence);
    lines.resize(lines.len().max(rows), Line::default());
    lines
}

fn invitation(
    surface: &Surface,
    width: u16,
    figures: &Figures,
    guess: &Guess,
) -> Vec<Line<'static>> {
    let noun = figures.name.noun;
    let text = match guess {
        Guess::Bars(sketch) if !sketch.is_blank() => return vec![so_far(figures, sketch)],
        Guess::Bars(_) => "Draw your guess with the arrow keys or the mouse.".into(),
        Guess::Sum if figures.selected.is_lit => {
            let sum = Span::styled(figures.name.label(figures.selected.sum).to_string(), BOLD);
            return vec![Span::raw(format!("Your guess for the most likely {noun}: ")) + sum];
        }
        Guess::Sum => {
            format!("Guess the most likely {noun}: pick it with the arrow keys or the mouse.")
        }
        Guess::Count(_) => "Type your guess as a whole number.".into(),
        Guess::Chance(_) if figures.context.asks_for_guess => {
            "Type your guess, like 1/6, 17%, 0.17 or 1 in 6.".into()
        }
        Guess::Chance(_) => format!("Type your guess for {}, like 1/6 or 17%.", asked(figures)),
    };
    surface.wrap(&text, PLAIN, width)
}

fn so_far(figures: &Figures, sketch: &Sketch) -> Line<'static> {
    let sums = figures.sums_of_sketched_bar(sketch.cursor);
    let share = rough_percent(sketch.share(sketch.cursor));
    Span::raw(format!("Your guess for {sums}: ")) + Span::styled(share, BOLD)
}

fn asked(figures: &Figures) -> String {
    if let Some(asked) = figures.events_in_question() {
        return match figures.scene.view {
            View::Events => asked.link().in_letters(),
            _ => shortened(&asked.events.claim(), 36),
        };
    }
    match figures.rival.filter(|_| figures.scene.asks_who_wins()) {
        Some(rival) => {
            let question = format!(
                "{} {} {}",
                figures.dice(),
                figures.scene.comparison,
                rival.dice()
            );
            shortened(&question, 36)
        }
        None => figures.name.in_words(figures.selected.counted),
    }
}

/// The guess and the truth, each along a track from never to certain.
fn meters(
    surface: &Surface,
    width: u16,
    figures: &Figures,
    guess: Option<&TypedAnswer>,
) -> Vec<Line<'static>> {
    let end = if width >= NARROWEST_WITH_END {
        " certain"
    } else {
        ""
    };
    let track = width.saturating_sub(LABEL_WIDTH + FIGURE_WIDTH + surface.measure(end));
    let meter = |label: &str, figure: &str, share: Option<f64>, paint| {
        let mut line = styled(surface.fit(label, LABEL_WIDTH), PLAIN);
        line.push_span(Span::styled(surface.fit(figure, FIGURE_WIDTH), BOLD));

        let bar = share.map_or(Span::default(), |it| horizontal_bar(it, track, paint));
        let rest = track.saturating_sub(surface.measure(&bar.content));
        line + bar + Span::styled("·".repeat(rest.into()), FAINT) + Span::raw(end)
    };

    let truth = figures.asked_chance();
    let true_text = truth.percent.to_string();
    let true_share = truth.share.filter(|_| true_text != "0%");
    let guessed_text = guess.map_or("?", |guess| &guess.text);
    let guessed_share = guess.map(|guess| guess.share()).filter(|it| *it > 0.0);
    vec![
        meter("your guess", guessed_text, guessed_share, Paint::GUESS),
        meter("the chance", &true_text, true_share, Paint::MAIN),
    ]
}
