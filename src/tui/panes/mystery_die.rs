//! The game of the mystery die: one choice of a pick is rolled again and again, and each roll moves
//! the belief in each.

use std::iter::repeat_n;

use ratatui::layout::{Rect, Size};

use super::shared::belief_bars::{BeliefBar, draw_belief_bars, row_of_bar, rows_of_bar};
use super::{Pane, PaneKind};
use crate::dice::FaceLook;
use crate::explain::beliefs::{is_a_small_pick, name_of};
use crate::scene::PaneName;
use crate::text::counted;
use crate::tui::figures::{Figures, Origin};
use crate::tui::input::Key;
use crate::tui::keys::{self, Action, Binding};
use crate::tui::surface::{Surface, split_left, split_top, styled, to_u16};
use crate::tui::theme::{BOLD, INVERSE, LIT, PLAIN};
use crate::tui::widgets::die::{DiceRow, DieFace, DieSize};
use crate::tui::widgets::{large_text, tiles};
use crate::tui::work::Query;

pub const PANE: PaneKind = PaneKind {
    name: PaneName::MYSTERY_DIE,
    label: "mystery die",
    suits: |dice, _| is_a_small_pick(dice),
    open: || Box::new(MysteryDiePane),
};

const SHOW: Binding = Binding::new(
    "which was it",
    "in the game of the mystery die: show which it was",
    &[(Key::Char('x'), Action::ShowSecret)],
);

const FEWEST_ROWS_FOR_LARGE_DICE: u16 = 30;
const MOST_ROLLS_OF_A_TALLY: u64 = 9;
const GAP: u16 = 2;

struct MysteryDiePane;

impl Pane for MysteryDiePane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let choices = figures.dice().choices();
        let secret = figures.secret();
        let title = title(figures, secret.map(|it| name_of(&choices[it])));
        let below = surface.write_lines(surface.wrap(&title, BOLD, area.width), area);

        let size = match below.height.saturating_sub(to_u16(choices.len())) {
            ..7 => DieSize::Tiny,
            _ if below.height >= FEWEST_ROWS_FOR_LARGE_DICE && surface.theme.has_graphics() => {
                DieSize::Large
            }
            _ => DieSize::Small,
        };
        let dice_rows = DieFace::new(FaceLook::numeral(0), PLAIN).size(size).height;
        let [rolls_area, rest] = split_top(below, dice_rows + 2);
        draw_last_rolls(
            surface,
            tiles::rows(rolls_area, 1..1 + dice_rows),
            figures,
            size,
        );

        let names: Vec<String> = choices.iter().map(name_of).collect();
        let room = Size::new(rest.width / 4, rows_of_bar(rest, 0, names.len()).height);
        let is_large = names.iter().all(|it| large_text::fits(surface, it, room));
        let width_of = |name: &String| {
            if is_large {
                large_text::width(surface, name)
            } else {
                surface.measure(name)
            }
        };
        let name_width = names.iter().map(width_of).fold(0, u16::max);
        let [names_area, bars_area] =
            split_left(rest, name_width + if is_large { 3 * GAP } else { GAP });

        for (index, name) in names.iter().enumerate() {
            let name = styled(name, if secret == Some(index) { LIT } else { BOLD });
            if is_large {
                let rows = rows_of_bar(names_area, index, names.len());
                let top = rows
                    .height
                    .saturating_sub(large_text::LETTER.height)
                    .div_ceil(2);
                large_text::write(surface, vec![name], tiles::rows(rows, top..rows.height));
            } else {
                surface.write(
                    name,
                    row_of_bar(
                        tiles::columns(names_area, 0..name_width),
                        index,
                        names.len(),
                    ),
                );
            }
        }

        let bar = |index| BeliefBar {
            belief: figures.beliefs().map(|it| &it.each[index]),
            is_lit: secret == Some(index),
        };
        let bars: Vec<BeliefBar> = (0..names.len()).map(bar).collect();
        draw_belief_bars(surface, bars_area, &bars);
    }

    fn is_about_selection(&self) -> bool {
        false
    }

    fn keys(&self) -> Vec<Binding> {
        vec![
            keys::ROLL,
            SHOW,
            keys::CLEAR.labelled("new game"),
            keys::PANE,
            keys::VIEW,
            keys::TALLY,
            keys::ROLL_MANY,
        ]
    }

    fn queries(&self, figures: &Figures) -> Vec<Query> {
        Vec::from_iter(figures.beliefs_query())
    }
}

fn title(figures: &Figures, secret: Option<String>) -> String {
    let rolls = figures.rolls().map_or(0, |it| it.tally.rolls());
    let after = format!("After {}", counted(rolls, "roll", "rolls"));

    match (secret, figures.rolls().map(|it| it.origin)) {
        (Some(name), _) => format!("It was the {name}. Press c for a new game."),
        (None, None) => "One of these was picked in secret. Press r to roll it.".into(),
        (None, Some(Origin::Simulated(_))) => {
            format!("{after} of the secret die, how likely is each?")
        }
        (None, Some(_)) if figures.scene.shows_secret => "Only a look in the cup can tell.".into(),
        (None, Some(_)) => format!("{after} of your own die, how likely is each?"),
    }
}

/// As many of the newest as fit, and as numerals, since pips would tell which die it is.
fn draw_last_rolls(surface: &mut Surface, area: Rect, figures: &Figures, size: DieSize) {
    let die = |value: i64| DieFace::new(FaceLook::numeral(figures.name.label(value)), INVERSE);
    let mut dice = match figures.rolls().map(|it| (it.origin, it.tally)) {
        Some((Origin::Simulated(simulation), _)) => simulation
            .recent
            .iter()
            .filter_map(|it| it.value)
            .map(die)
            .collect(),
        // A tally has no order, so only a few rolls make a picture.
        Some((_, tally)) if tally.rolls() <= MOST_ROLLS_OF_A_TALLY => tally
            .counts()
            .flat_map(|(sum, times)| repeat_n(die(sum), times as usize))
            .collect(),
        Some(_) => Vec::new(),
        None => vec![die(0).unknown()],
    };

    while !dice.is_empty() {
        let row = DiceRow::of_size(&dice, size, area.width);
        if let Some(row) = row.filter(|it| it.size().height <= area.height) {
            return row.draw(surface, area);
        }
        dice.remove(0);
    }
}
