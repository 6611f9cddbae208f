//! Which keys the footer offers.

use super::App;
use crate::dice::Dice;
use crate::scene::View;
use crate::tui::keys::{self, Action, Binding};

/// A lesson's own keys leave room for the pane's first few.
const MOST_BESIDE_A_LESSONS: usize = 2;

impl App {
    /// The most important first.
    pub(super) fn offered_keys(&self) -> Vec<Binding> {
        if let Some(practice) = &self.model.practice {
            return practice.keys();
        }
        let scene = &self.model.scene;
        let mut offered = self.keys_of_guess();
        match &self.model.lesson {
            Some(lesson) => offered.extend(lesson.keys()),
            None => offered.extend(self.ways_on_from_guess()),
        }
        // Simulated rolls would take the place of the tally that a lesson speaks of.
        let has_tally = self
            .model
            .lesson
            .as_ref()
            .is_some_and(|it| it.step().tally.is_some());
        if scene.is_guessing() || has_tally {
            return offered;
        }

        let is_comparing = self.model.figures().is_some_and(|it| it.rival.is_some());
        if is_comparing && self.model.lesson.is_none() {
            offered.push(keys::PIN.labelled("unpin"));
        }
        let is_picture_only = self
            .model
            .figures()
            .is_some_and(|it| it.context.is_picture_only);
        let most = if is_picture_only {
            MOST_BESIDE_A_LESSONS
        } else {
            usize::MAX
        };
        for binding in self.keys_of_pane().into_iter().take(most) {
            // A pane that is playing takes Esc for itself.
            if binding.shares_a_key_with(&keys::ESCAPE) {
                offered.retain(|earlier| !earlier.shares_a_key_with(&binding));
            }
            if !offered.iter().any(|it| it.shares_a_key_with(&binding)) {
                offered.push(binding);
            }
        }
        offered
    }

    /// Those that it has however narrow it is.
    pub(super) fn last_keys(&self) -> &'static [Binding] {
        match self.can_quit {
            true => &[keys::HELP, keys::QUIT],
            false => &[keys::HELP],
        }
    }

    fn keys_of_pane(&self) -> Vec<Binding> {
        let mut bindings = match self.refusal() {
            Some(_) => vec![keys::VIEW, keys::DICE, keys::PANE, keys::ASK],
            None => self.pane.state.keys(),
        };

        let scene = &self.model.scene;
        let next = self.pane.kind.next().or_next_that_suits(&scene.dice, scene);
        // The rolls and the pictures of an event have no sums to select.
        if matches!(scene.view, View::Roll | View::Events) && scene.events.is_some() {
            bindings.retain(|it| it.label != keys::SUM.label);
        }
        if scene.dice.with_more_dice(1).is_err() && scene.dice.waits_on_one_die() {
            bindings.retain(|it| it.label != keys::DICE.label);
        }
        if next.name == self.pane.kind.name {
            bindings.retain(|it| !it.does(Action::NextPane));
        }
        for binding in bindings.iter_mut().filter(|it| it.does(Action::NextPane)) {
            binding.label = next.label;
        }
        for binding in bindings.iter_mut().filter(|it| it.label == keys::SUM.label) {
            binding.label = scene.dice.value_name().noun;
        }
        for binding in bindings
            .iter_mut()
            .filter(|it| it.label == keys::DICE.label)
        {
            binding.label = scene.dice.adjustable_noun();
        }
        for binding in bindings
            .iter_mut()
            .filter(|it| scene.hidden && it.does(Action::ToggleHidden))
        {
            binding.label = "reveal";
        }
        fit_to_things(&mut bindings, &scene.dice);
        bindings
    }
}

/// Only dice have faces to add, and only a bag or cards can be put back.
fn fit_to_things(bindings: &mut Vec<Binding>, dice: &Dice) {
    let Some((_, pool)) = dice
        .pools()
        .first()
        .filter(|(_, it)| !it.is_a_numbered_die())
    else {
        return;
    };
    bindings.retain(|it| it.label != keys::FACES.label || dice.contents().is_some());
    for binding in bindings.iter_mut() {
        if binding.shares_a_key_with(&keys::FACES) {
            binding.label = "colours";
        } else if binding.shares_a_key_with(&keys::THINGS) {
            binding.label = "others";
        }
    }
    if pool.device.is_drawn_from() {
        let label = if pool.stays_out {
            "put back"
        } else {
            "keep out"
        };
        bindings.insert(bindings.len().min(1), keys::PUT_BACK.labelled(label));
    }
}
