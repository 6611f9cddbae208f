//! The solution that a teacher would put on the board.
//!
//! Each school method is a function that may or may not suit an event. All are tried, and the one that
//! takes least writing is kept. A rule such as that for `or` has its parts solved in the same way.
//! No method asks the engine for its answer, so that the engine can check each part and the whole.

mod arithmetic;
mod counting;
mod matches;
mod means;
mod mixes;
mod paths;
mod rules;
mod series;
#[cfg(test)]
mod tests;

pub(crate) use arithmetic::{Arithmetic, Signs};
pub(crate) use mixes::chance_of_one_order;

use unicode_width::UnicodeWidthStr;

use super::unreduced::Unreduced;
use crate::dice::{Dice, Entry, Event, Events, Link, Pool};
use crate::distribution::{FourCounts, Moments, estimated_event_seconds};
use crate::error::Result;
use crate::number::{Fraction, log2};
use crate::progress::Progress;
use crate::text::capitalised;

pub(crate) const NO_SHORT_WAY: &str = "This program knows no short way to work this out by hand.";

const MOST_LINES: usize = 8;
/// Nobody works by hand what takes the engine longer than this, or has longer numbers.
const MOST_SECONDS: f64 = 0.2;
const MOST_BITS: f64 = 50_000.0;

/// The thought that goes into a method which a teacher would not reach for first.
const UNUSUAL: usize = 12;

type SchoolMethod = fn(&Solver, &Event) -> Option<Working>;

/// Those that need no other event to be solved first.
const DIRECT_METHODS: [SchoolMethod; 6] = [
    paths::by_choices,
    counting::by_counting,
    paths::by_paths,
    mixes::by_mixes,
    matches::by_matches,
    series::by_formula,
];
const RULES: [SchoolMethod; 3] = [rules::by_opposite, rules::by_addition, rules::by_symmetry];

#[derive(Clone, Debug, Default)]
pub(crate) struct Working {
    /// The last comes to the answer.
    pub lines: Vec<WorkingLine>,
    /// What has to be thought out beyond what is written, counted in numbers.
    thought: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WorkingLine {
    /// A whole sentence, or else one that the arithmetic ends.
    pub words: String,
    pub arithmetic: Option<Arithmetic>,
    /// Only then is its fraction reduced.
    is_an_answer: bool,
}

#[derive(Clone, Copy)]
struct Solver<'a> {
    dice: &'a Dice,
    /// Within how many rules the event stands. There, it gets fewer lines.
    depth: u8,
}

impl Working {
    /// Of the chance, or of the mean and the variance. `None` if there is no short way.
    pub fn of(entry: &Entry, progress: &Progress) -> Result<Option<Self>> {
        match entry {
            Entry::Dice(dice) => Self::of_value(dice, true, progress),
            Entry::Question(question) => match question.as_events() {
                Some((dice, events)) => Self::of_events(&dice, &events, progress),
                None => Ok(None),
            },
        }
    }

    pub fn of_events(dice: &Dice, events: &Events, progress: &Progress) -> Result<Option<Self>> {
        if !estimated_event_seconds(dice, events).is_ok_and(|it| it <= MOST_SECONDS)
            || has_long_numbers(dice)
        {
            return Ok(None);
        }
        let answer = FourCounts::of(dice, events, progress)?.answer(events.link);
        let solver = Solver {
            dice: &dice.without_value(),
            depth: 0,
        };
        let working = match (events.link, &events.b) {
            (Link::Given, Some(b)) => rules::given(&solver, &events.a, b),
            (Link::Versus, Some(b)) => rules::versus(&solver, &events.a, b),
            _ => solver.solve(&events.asked()),
        };
        Ok(working.and_then(|it| it.checked(&[answer.reduced()])))
    }

    pub fn of_value(dice: &Dice, with_variance: bool, progress: &Progress) -> Result<Option<Self>> {
        let Some(working) = means::of(dice, with_variance, progress)? else {
            return Ok(None);
        };
        let Moments { mean, variance, .. } = Moments::of(dice, progress)?;
        let answers = Vec::from_iter(with_variance.then_some(variance).into_iter().chain([mean]));
        Ok(working.checked(&answers))
    }

    fn with_thought(thought: usize) -> Self {
        let lines = Vec::new();
        Self { lines, thought }
    }

    /// Of the widest words that arithmetic follows, leaving out any that are wider than `most`.
    pub fn width_of_words(&self, most: usize) -> usize {
        let worked = self.lines.iter().filter(|it| it.arithmetic.is_some());
        worked
            .map(|it| it.lead().width())
            .filter(|it| *it <= most)
            .fold(0, usize::max)
    }

    /// If its last lines come to these answers of the engine's.
    fn checked(mut self, answers: &[Fraction]) -> Option<Self> {
        self.explain_choices();
        let last_lines = self.lines.iter_mut().rev().zip(answers.iter().rev());
        for (line, answer) in last_lines {
            line.is_an_answer = line.comes_to(answer).then_some(true)?;
        }
        (self.lines.len() <= MOST_LINES).then_some(self)
    }

    fn explain_choices(&mut self) {
        let of_line = |(index, line): (usize, &WorkingLine)| {
            line.arithmetic
                .as_ref()?
                .leaves()
                .into_iter()
                .find_map(|it| match it {
                    Arithmetic::Choose(all, some) => Some((index, *all, *some)),
                    _ => None,
                })
        };
        let first = self.lines.iter().enumerate().find_map(of_line);
        if let Some((index, all, some)) = first.filter(|_| self.lines.len() < MOST_LINES) {
            let words = format!(
                "C({all},{some}) stands for the number of ways to choose {some} of {all} things."
            );
            self.lines.insert(
                index,
                WorkingLine {
                    words,
                    arithmetic: None,
                    is_an_answer: false,
                },
            );
        }
    }

    fn say(&mut self, sentence: impl Into<String>) {
        self.add(WorkingLine {
            words: sentence.into(),
            arithmetic: None,
            is_an_answer: false,
        });
    }

    /// Returns what it comes to.
    fn work(&mut self, words: &str, arithmetic: impl Into<Arithmetic>) -> Unreduced {
        let arithmetic = arithmetic.into();
        let result = arithmetic.result();
        self.add(WorkingLine {
            words: capitalised(words),
            arithmetic: Some(arithmetic),
            is_an_answer: false,
        });
        result
    }

    /// It is not said twice.
    fn add(&mut self, line: WorkingLine) {
        if !self.lines.contains(&line) {
            self.lines.push(line);
        }
    }

    /// Returns what that part comes to.
    fn take_in(&mut self, part: Self) -> Option<Unreduced> {
        let result = part.lines.last()?.arithmetic.as_ref()?.result();
        self.thought += part.thought;
        part.lines.into_iter().for_each(|it| self.add(it));
        Some(result)
    }

    fn effort(&self) -> usize {
        const OF_A_LINE: usize = 3;
        let numbers = self.lines.iter().flat_map(|it| &it.arithmetic);
        let numbers: usize = numbers.map(|it| it.leaves().len().min(MOST_LINES)).sum();
        OF_A_LINE * self.lines.len() + numbers + self.thought
    }
}

impl WorkingLine {
    pub fn value(&self) -> Option<Fraction> {
        Some(self.arithmetic.as_ref()?.result().value())
    }

    /// Working that fails this is never shown. In a test it is a fault.
    fn comes_to(&self, answer: &Fraction) -> bool {
        let is_right = self.value().as_ref() == Some(answer);
        debug_assert!(is_right, "{self:?} is not {answer}");
        is_right
    }

    /// `1 − 625/1296 = 671/1296`.
    pub fn worked(&self, signs: Signs) -> Option<String> {
        let arithmetic = self.arithmetic.as_ref()?;
        let result = arithmetic.result();
        let reduced = self.is_an_answer.then(|| result.reduced());
        let (mut text, mut last) = (arithmetic.written(signs), arithmetic.written(signs));
        for number in [result].into_iter().chain(reduced) {
            let is_rounded = arithmetic.is_rounded() || number.in_full().is_none();
            if std::mem::replace(&mut last, number.text()) != last {
                text += &format!(" {} {last}", if is_rounded { '≈' } else { '=' });
            }
        }
        Some(text)
    }

    /// With a colon, if arithmetic follows.
    pub fn lead(&self) -> String {
        match self.arithmetic {
            Some(_) => format!("{}:", self.words),
            None => self.words.clone(),
        }
    }
}

impl Solver<'_> {
    fn solve(&self, event: &Event) -> Option<Working> {
        let rules = RULES.iter().filter(|_| self.depth < 2);
        self.shortest(DIRECT_METHODS.iter().chain(rules), event)
    }

    fn shortest<'a>(
        &self,
        methods: impl Iterator<Item = &'a SchoolMethod>,
        event: &Event,
    ) -> Option<Working> {
        let all = methods.filter_map(|method| method(self, event));
        let working = all
            .filter(|it| it.lines.len() <= MOST_LINES)
            .min_by_key(Working::effort)?;
        working
            .lines
            .last()?
            .comes_to(&self.chance(event.clone())?)
            .then_some(working)
    }

    /// By the engine.
    fn chance(&self, event: Event) -> Option<Fraction> {
        let events = Events::alone(event);
        let dice = self.dice.asked_about(&events);
        (estimated_event_seconds(&dice, &events).ok()? <= MOST_SECONDS).then_some(())?;
        let counts = FourCounts::of(&dice, &events, &Progress::default()).ok()?;
        Some(counts.answer(Link::Alone).reduced())
    }

    /// For the parts of an event.
    fn within(&self) -> Self {
        Self {
            depth: self.depth + 1,
            ..*self
        }
    }

    fn is_at_top(&self) -> bool {
        self.depth == 0
    }

    /// Their outcomes are rather counted than multiplied.
    fn has_plain_dice(&self) -> bool {
        self.dice.names().is_empty() && !self.dice.is_weighted()
    }

    fn words(&self, event: &Event) -> String {
        event.in_words(self.dice)
    }

    /// How a last line begins. A part has to say which event it is about.
    fn conclusion(&self, event: &Event) -> String {
        match self.is_at_top() {
            true => "So the chance is".into(),
            false => format!("So the chance that {} is", self.words(event)),
        }
    }
}

fn has_long_numbers(dice: &Dice) -> bool {
    let of_pool = |(_, pool): &(_, Pool)| pool.count as f64 * log2(&pool.settled_die().total());
    let bits: f64 = dice.pools().iter().map(of_pool).sum();
    bits * dice.repeats().unwrap_or(1) as f64 > MOST_BITS
}
