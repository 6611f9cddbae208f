//! A question in a lesson that has more than one reading. The lesson opens all the same, and asks at
//! that step.

use std::collections::HashMap;

use super::Step;
use crate::error::{Error, Offer, Result};

/// For each doubtful text, the whole question that is taken for it.
pub(crate) type Choices = HashMap<String, String>;

#[derive(Clone, Debug)]
pub(crate) struct DoubtfulText {
    pub text: String,
    /// With the offers that the step can be made with.
    pub error: Error,
    /// The step, for each of those.
    steps: Vec<Step>,
}

/// What is read in the place of `text`.
pub(super) fn chosen<'a>(choices: &'a Choices, text: &'a str) -> &'a str {
    choices.get(text).map_or(text, String::as_str)
}

impl Step {
    /// One that only asks, for a step that `error` kept from being made. `build` makes it with one
    /// more choice.
    pub(super) fn in_doubt(
        error: Error,
        mut build: impl FnMut(&str, &str) -> Result<Step>,
    ) -> Result<Self> {
        let Some(text) = error.doubtful_text().map(str::to_owned) else {
            return Err(error);
        };
        let (mut offers, mut steps) = (Vec::<Offer>::new(), Vec::new());
        for offer in error.offers() {
            if let Ok(step) = build(&text, &offer.question) {
                offers.push(offer.clone());
                steps.push(step);
            }
        }
        if steps.is_empty() {
            return Err(error);
        }

        let explain = format!(
            "In this step, \"{text}\" can be read in more than one way. \
             Its teacher should say which is meant."
        );
        let error = error.with_offers(offers);
        Ok(Self {
            doubt: Some(DoubtfulText { text, error, steps }),
            ..Self::saying(explain)
        })
    }

    /// As far as the choices settle its doubts.
    pub fn with_choices(&self, choices: &Choices) -> &Self {
        let settled = self.doubt.as_ref().and_then(|doubt| {
            let mut each = doubt.readings();
            each.find(|(offer, _)| Some(&offer.question) == choices.get(&doubt.text))
        });
        settled.map_or(self, |(_, step)| step.with_choices(choices))
    }
}

impl DoubtfulText {
    pub fn readings(&self) -> impl Iterator<Item = (&Offer, &Step)> {
        self.error.offers().iter().zip(&self.steps)
    }
}
