//! The bank of exercises that practice and homework draw on. An exercise is a story and a question with
//! numbers to vary, and a *problem* is one with its numbers chosen.

mod format;
mod homework;
mod practice;
mod template;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::Path;

pub(crate) use homework::{
    Homework, HomeworkOrder, MAX_LEVEL, MAX_QUESTIONS, MAX_VERSIONS, USUAL_QUESTIONS,
};
pub(crate) use practice::{Practice, PracticeStage};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use template::{BlankValue, Chosen};

use crate::dice::{Entry, Link};
use crate::distribution::{estimated_event_seconds, estimated_seconds};
use crate::error::{Error, Result};
use crate::explain::Unreduced;
use crate::explain::working::Working;
use crate::files::{Disk, Files};
use crate::guess::{AnswerKey, WrongWay};
use crate::input::{self, SizeLimit};
use crate::number::digits::general;
use crate::progress::Progress;
use crate::text::{joined, printable, shortened};

const BUILT_IN: &str = include_str!("../../assets/exercises.toml");
const FILE_SIZE: SizeLimit = SizeLimit {
    bytes: 256 << 10,
    cure: "split it into several files",
};

/// Of the ways to choose an exercise's numbers, no more are ever used.
const MOST_CHOICES: usize = 200;
/// Hundreds of problems are tried for one homework.
const MOST_SECONDS: f64 = 0.02;
const LARGEST_TIDY_DENOMINATOR: u32 = 10_000;

pub(crate) struct Bank {
    exercises: Vec<Exercise>,
}

#[derive(Clone)]
struct Exercise {
    topic: String,
    /// From 1 to 3.
    level: u8,
    text: String,
    question: String,
    /// Each name, with what it can stand for.
    varied: Vec<(String, Vec<BlankValue>)>,
}

#[derive(Clone)]
pub(crate) struct Problem {
    pub topic: String,
    pub level: u8,
    pub text: String,
    pub entry: Entry,
    pub key: AnswerKey,
}

pub(crate) fn topic_in_words(topic: &str) -> String {
    topic.replace('-', " ")
}

fn shuffled<T>(mut items: Vec<T>, random: &mut ChaCha8Rng) -> Vec<T> {
    items.sort_by_cached_key(|_| random.next_u64());
    items
}

impl Bank {
    /// A test checks what [`Self::open`] would.
    pub fn built_in() -> Self {
        let exercises = format::read(BUILT_IN, None).unwrap_or_default();
        Self { exercises }
    }

    /// A teacher's own, or else the built-in one.
    pub fn open(path: Option<&Path>, progress: &Progress) -> Result<Self> {
        let Some(path) = path else {
            return Ok(Self::built_in());
        };
        let read = || {
            format::read(
                &input::decode(&Disk.read(path, FILE_SIZE)?)?,
                Some(progress),
            )
        };
        let exercises = read().map_err(|error| error.within(path.display()))?;
        Ok(Self { exercises })
    }

    /// In the order of the file.
    pub fn topics(&self) -> Vec<&str> {
        let mut seen = HashSet::new();
        let each = self.exercises.iter().map(|it| it.topic.as_str());
        each.filter(|it| seen.insert(*it)).collect()
    }

    /// So many, from each of the topics in turn, and the easiest first. With no topics, from all.
    fn pick(
        &self,
        topics: &[String],
        level: Option<u8>,
        count: usize,
        random: &mut ChaCha8Rng,
    ) -> Result<Vec<Exercise>> {
        let known = self.topics();
        let find = |typed: &String| {
            let is_meant = |it: &&str| {
                topic_in_words(it).to_lowercase() == topic_in_words(typed.trim()).to_lowercase()
            };
            known.iter().copied().find(is_meant).ok_or_else(|| {
                let cause = format!("there is no topic \"{}\"", shortened(&printable(typed), 40));
                Error::refused(cause, format!("the topics are {}", joined(&known, ", ")))
            })
        };
        let wanted = match topics {
            [] => known.clone(),
            _ => topics.iter().map(find).collect::<Result<_>>()?,
        };

        let mut piles = Vec::new();
        for topic in shuffled(wanted, random) {
            let own = self
                .exercises
                .iter()
                .filter(|it| it.topic == topic && level.is_none_or(|level| it.level == level));
            piles.push(shuffled(own.collect(), random));
        }
        let in_turn = (0..self.exercises.len())
            .flat_map(|round| piles.iter().filter_map(move |it| it.get(round)));
        let mut picked = Vec::from_iter(in_turn.cycle().take(count).map(|it| (*it).clone()));
        if picked.is_empty() {
            return Err(Error::refused(
                "these topics have no exercise of that level",
                "choose another level, or leave it out",
            ));
        }
        picked.sort_by_key(|it| it.level);
        Ok(picked)
    }
}

impl Exercise {
    /// The ways to choose its numbers that are used. They are the same for every seed, so that a file can be
    /// checked once and for all.
    fn choices(&self) -> Vec<Chosen<'_>> {
        let random = &mut ChaCha8Rng::seed_from_u64(0);
        let mut all = vec![Chosen::new()];
        for (name, choices) in &self.varied {
            let longer = all
                .iter()
                .flat_map(|chosen| choices.iter().map(move |it| (chosen, it)));
            let kept = shuffled(longer.collect(), random)
                .into_iter()
                .take(MOST_CHOICES);
            all = kept
                .map(|(chosen, choice)| [&chosen[..], &[(name.as_str(), choice)]].concat())
                .collect();
        }
        all
    }

    fn entry_for(&self, chosen: &Chosen) -> Result<Entry> {
        let is_quick = |entry: Entry| {
            let seconds = match &entry {
                Entry::Dice(dice) => dice
                    .check_has_numbers()
                    .and_then(|()| estimated_seconds(dice))?,
                Entry::Question(question) => match question.as_events() {
                    Some((dice, events)) if events.link != Link::Versus => {
                        estimated_event_seconds(&dice, &events)?
                    }
                    _ => {
                        return Err(Error::refused(
                            "an exercise asks for one chance or one mean, of one roll",
                            "name all the dice before a colon, and use no vs",
                        ));
                    }
                },
            };
            let refusal = || {
                Error::refused(
                    "this is too much work for an exercise",
                    "use smaller numbers",
                )
            };
            (seconds <= MOST_SECONDS)
                .then_some(entry)
                .ok_or_else(refusal)
        };
        Entry::read(
            &template::fill_question(&self.question, chosen)?,
            None,
            &is_quick,
        )
    }

    /// `None` if the answer is certain, impossible or not to be had.
    fn problem_for(&self, chosen: &Chosen, progress: &Progress) -> Option<Problem> {
        let entry = self.entry_for(chosen).ok()?;
        let key = AnswerKey::of(&entry, progress).ok()?;
        let answer = key.answer.reduced();
        (!key.is_a_chance || answer.whole > 1u32.into()).then_some(())?;
        let text = template::fill_text(&self.text, chosen).ok()?;
        Some(Problem {
            topic: self.topic.clone(),
            level: self.level,
            text,
            entry,
            key,
        })
    }

    /// Up to so many with different questions, in a random order. Only if none is tidy are others taken.
    fn problems(
        &self,
        most: usize,
        random: &mut ChaCha8Rng,
        progress: &Progress,
    ) -> Result<Vec<Problem>> {
        let (mut tidy, mut others, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for chosen in shuffled(self.choices(), random) {
            progress.check()?;
            let is_new = seen.insert(template::fill_question(&self.question, &chosen)?);
            match is_new
                .then(|| self.problem_for(&chosen, progress))
                .flatten()
            {
                Some(problem) if problem.is_tidy() => tidy.push(problem),
                problem => others.extend(problem),
            }
            if tidy.len() == most {
                break;
            }
        }
        let problems = if tidy.is_empty() { others } else { tidy };
        let refusal = || {
            Error::refused(
                "whatever its numbers, this is certain or cannot happen",
                "change the question or the numbers",
            )
        };
        Some(problems)
            .filter(|it| !it.is_empty())
            .ok_or_else(refusal)
    }
}

impl Problem {
    /// Whether the answer is short, and no known mistake could pass for it, even when both are rounded.
    fn is_tidy(&self) -> bool {
        let answer = self.key.answer.reduced();
        let rounded = |it: &Unreduced| (it.part.sign(), general(it.part.magnitude(), &it.whole, 2));
        let is_apart = |it: &WrongWay| rounded(&it.value) != rounded(&answer);
        answer.whole <= LARGEST_TIDY_DENOMINATOR.into() && self.key.wrong_ways.iter().all(is_apart)
    }

    pub fn working(&self, progress: &Progress) -> Result<Option<Working>> {
        match &self.entry {
            Entry::Dice(dice) => Working::of_value(dice, false, progress),
            question => Working::of(question, progress),
        }
    }
}
