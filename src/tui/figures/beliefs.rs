//! Which choice of a pick it was: given an event, or given the rolls of the game.

use super::{Figures, Origin};
use crate::dice::Event;
use crate::explain::beliefs::{Beliefs, Evidence};
use crate::scene::Scene;
use crate::tui::work::{Answer, Query};

impl<'a> Figures<'a> {
    /// That of the question, or else the selected sums.
    pub fn evidence(&self) -> Option<Event> {
        self.events().events.evidence()
    }

    pub fn beliefs_query(&self) -> Option<Query> {
        let evidence = if self.scene.plays_mystery_die() {
            let rolls = self.rolls().into_iter().flat_map(|it| it.tally.counts());
            Evidence::Rolls(rolls.collect())
        } else {
            Evidence::Event(self.evidence()?)
        };
        let dice = self.dice().clone();
        Some(Query::Beliefs { dice, evidence })
    }

    /// Which choice the game rolls, once that has been asked for. A class's own die has none.
    pub fn secret(&self) -> Option<usize> {
        let is_simulated = self
            .rolls()
            .is_none_or(|it| matches!(it.origin, Origin::Simulated(_)));
        let is_shown = self.scene.shows_secret && is_simulated && *self.dice() == self.scene.dice;
        self.mask
            .reveal(self.scene)
            .filter(|_| is_shown)
            .map(Scene::secret)
    }

    /// `None` until they have come.
    pub fn beliefs(&self) -> Option<&'a Beliefs> {
        self.mask.reveal(self.unmasked_beliefs()?)
    }

    /// The same for their priors, likelihoods and products, which a lesson can leave in sight.
    pub fn working_of_beliefs(&self) -> Option<&'a Beliefs> {
        self.mask.reveal_working(self.unmasked_beliefs()?)
    }

    /// While new rolls are being weighed, the bars stay where the earlier ones left them.
    fn unmasked_beliefs(&self) -> Option<&'a Beliefs> {
        let is_of_this_game = |query: &Query| matches!(query, Query::Beliefs { dice, evidence: Evidence::Rolls(_) } if dice == self.dice());
        let earlier = || {
            self.store
                .newest(is_of_this_game)
                .filter(|_| self.scene.plays_mystery_die())
        };
        match self
            .store
            .answer(&self.beliefs_query()?)
            .or_else(|| Some(earlier()?.1))?
        {
            Answer::Beliefs(beliefs) => Some(beliefs),
            _ => None,
        }
    }
}
