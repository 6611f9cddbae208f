//! On paper: the trees of a series and of draws, and the table and the tree of a pick.

use super::blocks::{PaperCell, PaperTable, Passage};
use super::events::paths;
use super::picture::{Picture, Shown};
use crate::error::Result;
use crate::experiment::Simulation;
use crate::explain::beliefs::{Beliefs, Evidence, is_a_small_pick, name_of, tree_of_pick};
use crate::explain::draws::{DrawTree, TreeForm};
use crate::explain::events::{CountedEvents, MaskedEvents, brief};
use crate::explain::series::{SeriesChances, SeriesTree};
use crate::explain::tree::Branch;
use crate::report::svg::{BLANK, tree_as_svg};
use crate::scene::PaneName;
use crate::text::joined;

impl Picture<'_> {
    /// `None` where the step shows some other picture of events.
    pub fn series_or_pick(&self, shown: Shown) -> Result<Option<Vec<Passage>>> {
        let (dice, events) = (&self.step.scene.dice, self.events_of_step());
        let pane = self.step.scene.chosen_pane();
        let is = |own| pane.is_none_or(|it| it == own);

        if let Some(series) = dice.plain_series().filter(|_| is(PaneName::SERIES_TREE)) {
            let chances = SeriesChances::of(dice, self.progress)?;
            let tree = SeriesTree {
                dice,
                series,
                events: &events,
                chances: chances.as_ref().filter(|_| shown >= Shown::Working),
                shows_products: shown == Shown::Everything,
                unknown: BLANK,
            };
            let caption = tree.caption(tree.rolls_on_paper());
            let mut blocks = captioned_tree(caption, &tree.branches(tree.rolls_on_paper()));
            if shown == Shown::Everything {
                let counted = CountedEvents::compute(dice, &events, self.progress)?;
                blocks.push(Passage::Text(counted.answer_in_a_sentence()));
            }
            return Ok(Some(blocks));
        }

        if let Some(form) = TreeForm::of(pane.unwrap_or(PaneName::DRAW_TREE), dice) {
            let counted = CountedEvents::compute(dice, &events, self.progress)?;
            let masked = MaskedEvents::of(dice, &counted, shown.mask());
            if let Some(tree) = DrawTree::of(&masked, form) {
                let caption = format!(
                    "{} {}",
                    events.each_in_words(dice).join(" "),
                    tree.working()
                );
                return Ok(Some(captioned_tree(caption, &tree.branches())));
            }
        }

        let has_pick_pane = is(PaneName::PICK_TABLE) || is(PaneName::PICK_TREE);
        let Some(evidence) = events
            .evidence()
            .filter(|_| has_pick_pane && is_a_small_pick(dice))
        else {
            return Ok(None);
        };
        let words = evidence.in_words(dice);
        let beliefs = Beliefs::of(dice, &Evidence::Event(evidence), self.progress)?;

        Ok(Some(if is(PaneName::PICK_TABLE) {
            vec![
                Passage::Text(format!("You see that {words}.")),
                self.table_of(&beliefs, shown),
            ]
        } else {
            let branches = tree_of_pick(dice, (shown >= Shown::Working).then_some(&beliefs), BLANK);
            captioned_tree(format!("Yes means that {words}."), &branches)
        }))
    }

    /// The rolls of the game, and what they say.
    pub fn mystery_die(&self, shown: Shown) -> Result<Vec<Passage>> {
        let scene = &self.step.scene;
        let mut simulation = Simulation::new(&scene.rolled_dice(), scene.seed);
        simulation.roll_to(scene.rolls, scene.rolls, self.progress)?;

        let tally = self
            .step
            .tally
            .as_ref()
            .map_or(&*simulation.tally, |it| &it.reading.tally);
        let rolls: Vec<(i64, u64)> = tally.counts().collect();
        let listed = match simulation.recent.len() as u64 == tally.rolls() {
            true => joined(simulation.recent.iter().filter_map(|it| it.value), ", "),
            false => joined(
                rolls
                    .iter()
                    .map(|(sum, times)| format!("{sum} ({times} times)")),
                ", ",
            ),
        };
        if listed.is_empty() {
            return Ok(Vec::new());
        }

        let beliefs = Beliefs::of(&scene.dice, &Evidence::Rolls(rolls), self.progress)?;
        Ok(vec![
            Passage::Text(format!("The secret die rolled {listed}.")),
            self.table_of(&beliefs, shown),
        ])
    }

    fn table_of(&self, beliefs: &Beliefs, shown: Shown) -> Passage {
        let headings = [
            "before (prior)",
            "chance of what you see (likelihood)",
            "product",
            "after (posterior)",
        ];
        let mut table =
            PaperTable::empty().with_row("die", headings.into_iter().map(PaperCell::heading));

        for (choice, belief) in self.step.scene.dice.choices().iter().zip(&beliefs.each) {
            let working = [&belief.prior, &belief.likelihood, &belief.product];
            let working = working.map(|it| PaperCell::given(shown >= Shown::Working, brief(it)));
            let posterior = belief.posterior.as_ref().map_or("-".into(), brief);
            let answer = PaperCell::given(shown == Shown::Everything, posterior);
            table = table.with_row(&name_of(choice), working.into_iter().chain([answer]));
        }
        Passage::Table(table)
    }
}

fn captioned_tree(caption: String, branches: &[Branch]) -> Vec<Passage> {
    let chart = Passage::Chart {
        svg: tree_as_svg(&caption, branches),
        table: Some(paths(branches)),
    };
    vec![Passage::Text(caption), chart]
}
