//! A row of flips with its longest run lit, and where that run falls among real ones.

use ratatui::layout::{Rect, Size};

use super::{Pane, PaneKind};
use crate::dice::{Device, Dice, SumRange};
use crate::distribution::Distribution;
use crate::explain::events::Shade;
use crate::explain::runs::{LONGEST_COUNTED, Runs};
use crate::number::digits::always_percent;
use crate::scene::{PaneName, Scene};
use crate::tui::figures::Figures;
use crate::tui::input::Key::{Backspace, Char};
use crate::tui::keys::Action::InPane;
use crate::tui::keys::PaneAction::{self, Move, Type};
use crate::tui::keys::{self, Binding};
use crate::tui::surface::{Surface, split_top, styled, to_u16};
use crate::tui::theme::{BOLD, PLAIN};
use crate::tui::widgets::axes::{AXIS_ROWS, AxisMark, draw_bottom_axis};
use crate::tui::widgets::bars::{Paint, VerticalBar};
use crate::tui::widgets::shade::draw_cell;
use crate::tui::widgets::tiles;
use crate::tui::work::Query;

pub const PANE: PaneKind = PaneKind {
    name: PaneName::RUNS,
    label: "runs",
    suits: |dice, scene| {
        let is_a_row = dice.pools().len() == 1 && dice.has_fixed_dice();
        let has_runs = dice.device() == Device::Coin || asked_runs(dice, scene).is_some();
        is_a_row && has_runs && (2..=MOST_FLIPS as u64).contains(&dice.count())
    },
    open: || Box::new(RunsPane::default()),
};

const MOST_FLIPS: usize = 300;
const TILES: [Size; 5] = [
    Size::new(7, 5),
    Size::new(5, 3),
    Size::new(4, 2),
    Size::new(2, 1),
    Size::new(1, 1),
];

const FLIP: Binding = Binding::new(
    "make up flips",
    "beside runs of coins: type a made-up flip",
    &[(Char('h'), InPane(Type(0))), (Char('t'), InPane(Type(1)))],
)
.or_unnamed(&[(Char('H'), InPane(Type(0))), (Char('T'), InPane(Type(1)))]);
const ERASE: Binding = Binding::new(
    "erase",
    "take back a made-up flip",
    &[(Backspace, InPane(Move(-1)))],
);

fn asked_runs(dice: &Dice, scene: &Scene) -> Option<Runs> {
    let of_events = scene.events.iter().flat_map(|it| it.each());
    Runs::asked_in(of_events.chain(dice.asked_value().map(|it| &it.value)))
}

#[derive(Default)]
struct RunsPane {
    /// They take the place of the last roll.
    made_up: Vec<i64>,
    takes_flips: bool,
}

impl RunsPane {
    fn row(&self, figures: &Figures) -> Vec<i64> {
        let rolled = figures.last_throw().filter(|_| self.made_up.is_empty());
        rolled.map_or(self.made_up.clone(), |it| it.faces())
    }

    fn runs(figures: &Figures) -> Runs {
        asked_runs(figures.dice(), figures.scene).unwrap_or(Runs::OF_ANY_FACE)
    }

    /// As many as there are in the row.
    fn real_dice(&self, figures: &Figures) -> Option<Dice> {
        let count = Some(self.made_up.len()).filter(|it| *it > 0);
        Self::runs(figures).among(
            figures.dice(),
            count.unwrap_or(figures.dice().count() as usize),
        )
    }
}

impl Pane for RunsPane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let (dice, runs, row) = (figures.dice(), Self::runs(figures), self.row(figures));
        self.takes_flips = dice.device() == Device::Coin;
        let longest = runs.longest_in(&row, dice);
        let [strip, rest] = split_top(area, area.height / 3);
        let letters = row
            .iter()
            .map(|it| surface.measure(&dice.names().in_brief(*it)))
            .fold(1, u16::max);
        let places = |tile: Size| {
            tiles::down(strip, tile.height).flat_map(move |it| tiles::across(it, tile.width))
        };
        let holds_all = |tile: &Size| places(*tile).count() >= row.len().max(dice.count() as usize);
        let tiles = TILES.map(|it| Size::new(it.width + letters - 1, it.height));
        let tile = tiles
            .into_iter()
            .find(holds_all)
            .unwrap_or(tiles[TILES.len() - 1]);
        for ((index, face), place) in row.iter().enumerate().zip(places(tile)) {
            let shade = Shade::lit_if(longest.contains(&index));
            draw_cell(surface, place, &dice.names().in_brief(*face), shade);
        }

        let real = self.real_dice(figures);
        let real = real.as_ref().and_then(|it| figures.distribution_of(it));
        let length = Some(longest.len() as i64).filter(|_| !row.is_empty());
        let words = match length {
            Some(length) => sentence(&runs, length, row.len(), real, dice),
            None if self.takes_flips => {
                "Type h and t to make up flips that look real, or press r to flip.".into()
            }
            None => "Press r to roll.".into(),
        };
        let mut lines = surface.wrap(&words, BOLD, area.width);
        lines.resize(lines.len().max(3), Default::default());
        let chart = surface.write_lines(lines, rest);
        if let Some(real) = real {
            draw_real_runs(surface, chart, real, length, &runs.name());
        }
    }

    fn is_about_selection(&self) -> bool {
        false
    }

    fn keys(&self) -> Vec<Binding> {
        let typing = [FLIP, ERASE]
            .into_iter()
            .take(usize::from(self.takes_flips) + usize::from(!self.made_up.is_empty()));
        [keys::ROLL]
            .into_iter()
            .chain(typing)
            .chain([keys::DICE, keys::PANE, keys::VIEW, keys::ASK])
            .collect()
    }

    fn act(&mut self, action: PaneAction, figures: &Figures) {
        let sides = Vec::from_iter(figures.dice().names().all());
        let side = |index: u8| {
            sides
                .iter()
                .find(|it| it.1.text().starts_with(['h', 't'][usize::from(index)]))
        };
        match action {
            Type(index) if self.made_up.len() < MOST_FLIPS => {
                self.made_up.extend(side(index).map(|it| it.0))
            }
            Move(_) => drop(self.made_up.pop()),
            _ => {}
        }
    }

    fn queries(&self, figures: &Figures) -> Vec<Query> {
        Vec::from_iter(self.real_dice(figures).map(Query::Exact))
    }

    fn rolled_once(&mut self) {
        self.made_up.clear();
    }

    fn dice_changed(&mut self) {
        self.made_up.clear();
    }
}

fn sentence(
    runs: &Runs,
    length: i64,
    flips: usize,
    real: Option<&Distribution>,
    dice: &Dice,
) -> String {
    let opening = format!("The {} is {length}.", runs.name());
    let Some(real) = real else {
        return opening;
    };
    let [at_most, at_least] = [
        SumRange::at_most(length),
        SumRange::at_least(length.min(LONGEST_COUNTED)),
    ]
    .map(|it| real.chance(it));
    let (chance, side) = match at_most.count() < at_least.count() {
        true => (at_most, format!("{length} or less")),
        false => (at_least, format!("{} or more", length.min(LONGEST_COUNTED))),
    };
    let percent = always_percent(chance.count(), chance.total());
    format!(
        "{opening} In {flips} real {}, it is {side} with a chance of {percent}.",
        dice.goes()[usize::from(flips > 1)]
    )
}

fn draw_real_runs(
    surface: &mut Surface,
    area: Rect,
    real: &Distribution,
    own: Option<i64>,
    name: &str,
) {
    let [plot, axis] = split_top(area, area.height.saturating_sub(AXIS_ROWS + 1));
    let shares = Vec::from_iter(
        real.counts()
            .map(|(run, _)| (run, real.chance(SumRange::exactly(run)).to_f64())),
    );
    let (tallest, slots) = (
        shares.iter().map(|it| it.1).fold(0.0, f64::max),
        to_u16(shares.len()),
    );
    let pitch = (plot.width / slots).max(1);
    let mut marks = Vec::new();
    for (index, (&(run, share), slot)) in shares.iter().zip(tiles::across(plot, pitch)).enumerate()
    {
        let is_own = own.map(|it| it.min(LONGEST_COUNTED)) == Some(run);
        let paint = if is_own {
            Paint::selected(surface.theme)
        } else {
            Paint::MAIN
        };
        surface.render(
            VerticalBar {
                share: share / tallest,
                paint,
            },
            tiles::columns(slot, 1.min(pitch - 1)..pitch),
        );
        let label = format!(
            "{}{run}{}",
            if is_own { "▲" } else { "" },
            if run == LONGEST_COUNTED { "+" } else { "" }
        );
        marks.push(AxisMark {
            across: (index as f64 + 0.5) / f64::from(slots),
            label,
        });
    }
    draw_bottom_axis(surface, tiles::columns(axis, 0..pitch * slots), &marks);
    surface.write(
        styled(format!("how often the {name} is so long, by chance"), PLAIN).centered(),
        tiles::row(axis, AXIS_ROWS),
    );
}
