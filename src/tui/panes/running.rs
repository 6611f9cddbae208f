//! The law of large numbers: a running share or mean, against the number of rolls.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::shared::{ROLL_KEYS, verdicts};
use super::{Pane, PaneKind, PicturedRoll, any_dice, has_no_events};
use crate::dice::SumRange;
use crate::experiment::{Simulation, Tally};
use crate::scene::PaneName;
use crate::tui::figures::{Figure, Figures, Origin};
use crate::tui::keys::Binding;
use crate::tui::surface::Surface;
use crate::tui::theme::{BOLD, CURVE, SECOND};
use crate::tui::widgets::running_plot::{BAND_EDGE, RunningPlot, Sample, Theory};

pub const SHARE: PaneKind = PaneKind {
    name: PaneName::RUNNING_SHARE,
    label: "share",
    suits: any_dice,
    open: || Box::new(RunningPane::Share),
};

pub const MEAN: PaneKind = PaneKind {
    name: PaneName::RUNNING_MEAN,
    label: "mean",
    suits: |dice, scene| has_no_events(dice, scene) && !dice.scale().has_names(),
    open: || Box::new(RunningPane::Mean),
};

const FEWEST_ROWS_FOR_A_GAP: u16 = 12;
/// The axis reaches at least 100 rolls.
const FEWEST_DECADES: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum RunningPane {
    /// Of the rolls that are in the selection, as a percentage.
    Share,
    Mean,
}

impl Pane for RunningPane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        match figures.rolls().map(|rolls| rolls.origin) {
            Some(Origin::Simulated(simulation)) => {
                let mut area = area;
                if figures.asked_events().is_some() {
                    area = verdicts::draw(surface, area, simulation);
                }
                if simulation.tally.rolls() == 0 {
                    surface.message("No roll has met the condition yet. Keep rolling.", area);
                    return;
                }

                let plot = self.plot(figures, simulation);
                let mut items = self.legend(figures, &simulation.tally);
                if plot.crops_samples() {
                    items.push("The line runs off the chart in places.".into());
                }

                let mut legend = surface.flow(items, area.width);
                // A gap gives way to that note, so that the plot stands still.
                if legend.len() == 1 && area.height >= FEWEST_ROWS_FOR_A_GAP {
                    legend.push(Line::default());
                }
                let plot_area = surface.write_lines(legend, area);
                plot.draw(surface, plot_area);
            }
            Some(Origin::Class(_) | Origin::Lesson) => surface.message(
                "A tally does not say in which order the rolls fell. \
                 Press R to follow simulated rolls.",
                area,
            ),
            None => surface.message(
                "Press R a few times, and watch the experiment settle on the theory.",
                area,
            ),
        }
    }

    fn pictured_roll(&self) -> Option<PicturedRoll> {
        Some(PicturedRoll::LastThrown)
    }

    fn keys(&self) -> Vec<Binding> {
        ROLL_KEYS.to_vec()
    }
}

impl RunningPane {
    fn legend(self, figures: &Figures, tally: &Tally) -> Vec<Line<'static>> {
        let (event, asked) = (followed(figures), figures.asked_events());
        let name = match self {
            Self::Share if asked.is_some() => "share of yes: ".into(),
            Self::Share => format!("share with {}: ", figures.name.in_words(event)),
            Self::Mean => "mean of the rolls: ".into(),
        };
        let so_far = match self {
            Self::Share => {
                Figure::share(&tally.count(event).into(), &tally.rolls().into()).to_string()
            }
            Self::Mean => tally.mean(figures.dice().parts()).decimal().text,
        };
        let exact = match self {
            Self::Share => asked.map_or_else(
                || figures.main.percent(event).to_string(),
                |it| it.percent(),
            ),
            Self::Mean => figures.main.mean().to_string(),
        };

        let mut legend =
            vec![Span::styled("•• ", CURVE) + name.into() + Span::styled(so_far, BOLD)];
        if exact != Figure::HIDDEN {
            legend.push(Span::styled("── ", SECOND) + format!("exact {exact}").into());
            let band = Span::styled("·· ", BAND_EDGE) + "usual range (95%)".into();
            legend.extend(Some(band).filter(|_| !is_bare(figures)));
        }
        legend
    }

    fn plot(self, figures: &Figures, simulation: &Simulation) -> RunningPlot {
        let tallies = simulation.history.iter().chain([&simulation.tally]);
        let tallies = tallies.filter(|tally| tally.rolls() > 0);
        let samples: Vec<Sample> = tallies.map(|tally| self.sample(figures, tally)).collect();

        let rolls = simulation.tally.rolls() as f64;
        let decades = (rolls.log10().ceil() as u32).max(FEWEST_DECADES);
        let theory = self.theory(figures);
        let values = match theory {
            _ if is_bare(figures) => 0.0..100.0,
            Some(theory) => self.values_around(theory, decades),
            None => values_of(&samples),
        };

        RunningPlot {
            samples,
            theory,
            values: self.drawable(values),
            decades,
            has_band: !is_bare(figures),
            is_percentage: self == Self::Share,
        }
    }

    fn sample(self, figures: &Figures, tally: &Tally) -> Sample {
        let rolls = tally.rolls();
        let value = match self {
            Self::Share => 100.0 * tally.count(followed(figures)) as f64 / rolls as f64,
            Self::Mean => tally.mean(figures.dice().parts()).to_f64(),
        };
        Sample { rolls, value }
    }

    fn theory(self, figures: &Figures) -> Option<Theory> {
        match self {
            Self::Share => {
                let chance = match figures.asked_events() {
                    Some(asked) => asked.counted?.answer().to_f64(),
                    None => figures.main.share(figures.selected.event)?.min(1.0),
                };
                Some(Theory {
                    exact: 100.0 * chance,
                    sd: 100.0 * (chance * (1.0 - chance)).sqrt(),
                })
            }
            Self::Mean => {
                let (spread, parts) = (figures.main.spread()?, figures.dice().parts() as f64);
                Some(Theory {
                    exact: spread.mean / parts,
                    sd: spread.sd / parts,
                })
            }
        }
    }

    /// Narrow enough that the settling shows, even if the first few rolls then run off the plot.
    fn values_around(self, Theory { exact, sd }: Theory, decades: u32) -> Range<f64> {
        let reach = match self {
            Self::Mean => 1.5 * sd,
            Self::Share => {
                let distance_to_an_end = exact.min(100.0 - exact);
                let final_error = sd / 10f64.powi(decades as i32).sqrt();
                (0.75 * sd)
                    .min(4.0 * distance_to_an_end)
                    .max(4.0 * final_error)
            }
        };
        exact - reach..exact + reach
    }

    /// Never empty, and for a share never beyond what is possible.
    fn drawable(self, mut values: Range<f64>) -> Range<f64> {
        if values.end - values.start < 1e-6 * values.end.abs().max(1.0) {
            values = values.start - 1.0..values.end + 1.0;
        }
        match self {
            Self::Share => values.start.max(0.0)..values.end.min(100.0),
            Self::Mean => values,
        }
    }
}

/// Under the rows of yes and no, a lesson has only the share and its goal, on the whole scale.
fn is_bare(figures: &Figures) -> bool {
    figures.context.is_picture_only && figures.asked_events().is_some()
}

/// The rolls whose share is plotted. Those of an event are tallied as 1 for yes and 0 for no.
fn followed(figures: &Figures) -> SumRange {
    match figures.asked_events() {
        Some(_) => SumRange::exactly(1),
        None => figures.selected.event,
    }
}

fn values_of(samples: &[Sample]) -> Range<f64> {
    let values = samples.iter().map(|sample| sample.value);
    values.clone().fold(f64::MAX, f64::min)..values.fold(f64::MIN, f64::max)
}
