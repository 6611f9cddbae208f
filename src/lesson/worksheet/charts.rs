//! Charts on paper, and the blank axes and tables that come before them.

use super::answers::selected_event;
use super::blocks::{PaperCell, PaperTable, Passage, TableLook};
use super::picture::{MOST_COLUMNS, MOST_SECONDS, Picture, Shown};
use crate::chart::{Axis, Mode, Tick};
use crate::dice::SumRange;
use crate::distribution::ChartParts;
use crate::experiment::Tally;
use crate::explain::ways::WaysDice;
use crate::guess::verdict::sums_of_bar;
use crate::guess::{Guess, Sketch};
use crate::report::svg::{Paper, Plot};
use crate::text::shortened;

const ROWS_OF_SQUARES: usize = 8;
/// So short that only whole averages get a label.
const AXIS_CHARACTERS: f64 = 40.0;
const MOST_BRICKS: usize = 12;
/// Nobody is asked to count more rolls than have this many digits.
const MOST_DIGITS_TO_COUNT: usize = 2;
const MOST_DIGITS_IN_A_CELL: usize = 6;

impl Picture<'_> {
    pub fn chart(&self, shown: Shown) -> Option<Passage> {
        let scene = &self.step.scene;
        if shown == Shown::Everything || shown == Shown::Working && scene.asks_who_wins() {
            // The key has a chart with its scale, even where the learner has bricks.
            let piles = self.piles().filter(|_| !scene.hidden);
            return Some(piles.map_or_else(|| self.exact_chart(), Passage::Table));
        }

        let to_fill_in = match scene.guess {
            _ if self.rival.is_some() || scene.axis == Axis::Standard => None,
            Some(Guess::Chance(_) | Guess::Count(_)) => self.table_to_count_in(),
            Some(Guess::Sum) => None,
            _ => Some(self.blank_axes()),
        };
        to_fill_in.map(Passage::Table)
    }

    /// Each value times its chance, and their total, which is the mean.
    pub fn balance(&self, shown: Shown) -> Vec<Passage> {
        let is_given = shown == Shown::Everything;
        let (Some(values), table) = (self.few_sums(), self.summary.table()) else {
            return Vec::from_iter(self.chart(shown));
        };

        let total = table.all_ways().in_full(MOST_DIGITS_IN_A_CELL);
        let chance = |sum| match &total {
            Some(total) => format!("{}/{total}", self.ways_in_a_cell(SumRange::exactly(sum))),
            None => table
                .chance(SumRange::exactly(sum))
                .always_percentage()
                .to_string(),
        };
        let chances = values
            .iter()
            .map(|it| PaperCell::given(is_given, chance(*it)));
        let parts = values
            .iter()
            .map(|it| PaperCell::given(is_given, table.part_of_mean(*it).text));

        let mut products = PaperTable::of_sums(&self.summary.dice, &values)
            .with_row("chance", chances)
            .with_row("value × chance", parts);
        let mean = self.summary.moments().mean_in_brief().text;
        let last_column = [
            PaperCell::heading("all"),
            PaperCell::given(is_given, 1),
            PaperCell::given(is_given, mean),
        ];
        for (row, cell) in products.rows.iter_mut().zip(last_column) {
            row.push(cell);
        }
        vec![Passage::Table(products)]
    }

    fn ways_in_a_cell(&self, event: SumRange) -> String {
        let ways = self.summary.table().ways(event);
        ways.abbreviated(MOST_DIGITS_IN_A_CELL)
    }

    /// The chart as bricks, where the screen has it so.
    fn piles(&self) -> Option<PaperTable> {
        let (scene, dice) = (&self.step.scene, &self.summary.dice);
        let is_plain = scene.mode == Mode::Exactly && scene.axis == Axis::Sum && !scene.normal;
        if !is_plain || self.rival.is_some() || scene.events.is_some() || dice.is_weighted() {
            return None;
        }
        self.summary
            .table()
            .all_ways()
            .in_full(MOST_DIGITS_TO_COUNT)?;

        let ways = WaysDice::as_thrown(dice).ok()?;
        let sums = self.few_sums()?;
        let mut piles = Vec::new();
        for sum in &sums {
            let count = self.few_ways(*sum)?;
            piles.push(ways.every_roll(*sum, count)?);
        }

        let tallest = piles
            .iter()
            .map(Vec::len)
            .max()
            .filter(|it| *it <= MOST_BRICKS)?;
        let mut rows = Vec::new();
        for level in (0..tallest).rev() {
            let brick = |pile: &Vec<Vec<i64>>| match pile.get(level) {
                Some(faces) => PaperCell::Text(dice.roll_in_brief(faces)),
                None => PaperCell::Blank,
            };
            rows.push(piles.iter().map(brick).collect());
        }
        rows.push(sums.iter().map(PaperCell::heading).collect());

        let look = TableLook::Piles;
        Some(PaperTable { look, rows })
    }

    fn plot(&self) -> Plot<'_> {
        let series = [&self.summary].into_iter().chain(&self.rival);
        Plot {
            paper: Paper::INSET,
            ..Plot::of(series.collect())
        }
    }

    fn exact_chart(&self) -> Passage {
        let scene = &self.step.scene;
        let events = scene.events.as_deref().filter(|_| self.rival.is_none());
        let parts =
            events.and_then(|it| ChartParts::of(&scene.dice, it, MOST_SECONDS, self.progress).ok());
        let plot = Plot {
            parts: events.zip(parts.as_ref()),
            mode: scene.mode,
            normal: scene.normal,
            axis: scene.axis,
            shaded: selected_event(scene).filter(|_| self.rival.is_none()),
            ..self.plot()
        };
        Passage::Chart {
            svg: plot.to_svg(),
            table: self.table_of_chances(),
        }
    }

    pub fn chart_of_rolls(&self, tally: &Tally) -> Passage {
        let kind = if self.step.tally.is_some() {
            "tallied"
        } else {
            "simulated"
        };
        let plot = Plot {
            observed: Some((tally, kind)),
            ..self.plot()
        };
        Passage::Chart {
            svg: plot.to_svg(),
            table: None,
        }
    }

    fn table_of_chances(&self) -> Option<PaperTable> {
        let mode = self.step.scene.mode;
        let with_mode = |title: String| match mode {
            Mode::Exactly => title,
            _ => format!("{}, {title}", mode.heading()),
        };

        let mut sums = self.few_sums()?;
        let Some(rival) = &self.rival else {
            let count = |sum: &i64| self.ways_in_a_cell(mode.event(*sum..=*sum));
            let total = self
                .summary
                .table()
                .all_ways()
                .abbreviated(MOST_DIGITS_IN_A_CELL);
            let cells = sums.iter().map(|sum| PaperCell::Text(count(sum)));
            return Some(
                PaperTable::of_sums(&self.summary.dice, &sums)
                    .with_row(&with_mode(format!("out of {total}")), cells),
            );
        };

        let rival_sums = rival.table().sums();
        sums.extend(rival_sums.take(MOST_COLUMNS + 1));
        sums.sort_unstable();
        sums.dedup();

        let mut table = PaperTable::of_sums(&self.summary.dice, &sums);
        for summary in [&self.summary, rival] {
            let percent = |sum: &i64| {
                let chance = summary.table().chance(mode.event(*sum..=*sum));
                PaperCell::Text(chance.always_percentage().to_string())
            };
            let title = with_mode(shortened(&summary.dice.in_words(), 40));
            table = table.with_row(&title, sums.iter().map(percent));
        }
        (sums.len() <= MOST_COLUMNS).then_some(table)
    }

    fn table_to_count_in(&self) -> Option<PaperTable> {
        self.summary
            .table()
            .all_ways()
            .in_full(MOST_DIGITS_TO_COUNT)?;
        let sums = self.few_sums()?;
        let blanks = sums.iter().map(|_| PaperCell::Blank);
        Some(PaperTable::of_sums(&self.summary.dice, &sums).with_row("rolls", blanks))
    }

    /// With the bars that the screen has for a guess.
    fn blank_axes(&self) -> PaperTable {
        let table = self.summary.table();
        let bins = Sketch::bins(table);
        let axis = self.step.scene.axis;
        let ticks = axis.ticks(&bins, axis.scale(&self.summary), &[table], AXIS_CHARACTERS);
        let label = |bar| match axis {
            Axis::Sum => sums_of_bar(&bins, bar, table.highest()),
            _ => {
                let is_in_bar = |tick: &&Tick| bins.edges(bar).contains(&bins.across(tick.place));
                ticks
                    .iter()
                    .find(is_in_bar)
                    .map_or(String::new(), |it| it.label.clone())
            }
        };

        let mut rows = vec![vec![PaperCell::Blank; bins.bars]; ROWS_OF_SQUARES];
        rows.push((0..bins.bars).map(label).map(PaperCell::Heading).collect());
        PaperTable {
            look: TableLook::Axes,
            rows,
        }
    }
}
