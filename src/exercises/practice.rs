//! A round of practice: two tries at each question, and then its working.

use std::collections::VecDeque;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::{Bank, Exercise, Problem, topic_in_words};
use crate::error::Result;
use crate::explain::working::{Signs, WorkingLine};
use crate::guess::Mistake;
use crate::number::Fraction;
use crate::progress::Progress;
use crate::text::{counted, listed};

const QUESTIONS: usize = 8;
/// A kind that was missed comes back after so many others, and at most so often.
const OTHERS_BETWEEN: usize = 2;
const MOST_RETURNS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PracticeStage {
    FirstTry,
    SecondTry,
    Solved,
    Over,
}

pub(crate) struct Practice {
    /// With the seed, they make the same round again.
    pub topics: Vec<String>,
    pub seed: u64,
    pub problem: Problem,
    pub stage: PracticeStage,
    /// On the last answer to this problem, as are the next two.
    pub feedback: String,
    pub was_right: bool,
    mistakes: Vec<Mistake>,
    /// The first line of the working, unless that would give the answer away.
    hint: Option<String>,
    /// The first is that of the problem.
    waiting: VecDeque<Exercise>,
    /// The text of each exercise so far, and the answer that it had.
    asked: Vec<(String, Fraction)>,
    /// Of each first try: its topic, and whether it was right.
    tries: Vec<(String, bool)>,
    /// A sentence for each kind of mistake that was made.
    slips: Vec<String>,
    random: ChaCha8Rng,
}

impl Practice {
    pub fn new(bank: Bank, topics: &[String], seed: u64) -> Result<Self> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let exercises = bank.pick(topics, None, QUESTIONS, &mut random)?;
        let mut practice = Self {
            topics: topics.to_vec(),
            seed,
            problem: exercises[0]
                .problems(1, &mut random, &Progress::default())?
                .remove(0),
            stage: PracticeStage::FirstTry,
            feedback: String::new(),
            was_right: false,
            mistakes: Vec::new(),
            hint: None,
            waiting: exercises.into_iter().collect(),
            asked: Vec::new(),
            tries: Vec::new(),
            slips: Vec::new(),
            random,
        };
        practice.begin_problem();
        Ok(practice)
    }

    pub fn is_asking(&self) -> bool {
        matches!(
            self.stage,
            PracticeStage::FirstTry | PracticeStage::SecondTry
        )
    }

    /// The number of this question, and of all as it stands now.
    pub fn place(&self) -> [usize; 2] {
        let number = self.asked.len();
        [number, number + self.waiting.len() - 1]
    }

    /// What cannot be read costs no try.
    pub fn answer(&mut self, typed: &str) -> Result<()> {
        let key = &self.problem.key;
        let mark = key.mark(&key.read(typed)?);
        for way in key
            .wrong_ways
            .iter()
            .filter(|it| mark.mistakes.contains(&it.mistake))
        {
            let slip = format!("One answer was what you get if {}. {}", way.cause, way.cure);
            self.slips
                .extend(Some(slip).filter(|it| !self.slips.contains(it)));
        }
        (self.was_right, self.mistakes) = (mark.is_correct, mark.mistakes);
        self.end_try(mark.feedback);
        Ok(())
    }

    /// Without an answer, or after the working.
    pub fn go_on(&mut self) {
        if self.is_asking() {
            return self.end_try(String::new());
        }
        self.waiting.pop_front();
        // Or the answer that was just shown would do again.
        let is_fresh = |it: &Problem| {
            !self
                .asked
                .iter()
                .any(|asked| asked.1 == it.key.answer.value())
        };
        let problems = self.waiting.front().and_then(|it| {
            it.problems(QUESTIONS, &mut self.random, &Progress::default())
                .ok()
        });
        match problems.and_then(|all| all.iter().find(|it| is_fresh(it)).or(all.first()).cloned()) {
            Some(problem) => {
                self.problem = problem;
                self.begin_problem();
            }
            None => self.stage = PracticeStage::Over,
        }
    }

    fn begin_problem(&mut self) {
        self.asked.push((
            self.waiting[0].text.clone(),
            self.problem.key.answer.value(),
        ));
        (self.stage, self.was_right) = (PracticeStage::FirstTry, false);
        (self.feedback, self.mistakes) = Default::default();
        let working = self.problem.working(&Progress::default()).ok().flatten();
        let gives_it_away =
            |line: &WorkingLine| line.value() == Some(self.problem.key.answer.value());
        let first = working.and_then(|it| it.lines.into_iter().next());
        self.hint =
            first
                .filter(|it| !gives_it_away(it))
                .map(|it| match it.worked(Signs::Typeset) {
                    Some(sum) => format!("{} {sum}.", it.lead()),
                    None => it.lead(),
                });
    }

    fn end_try(&mut self, feedback: String) {
        let is_first = self.stage == PracticeStage::FirstTry;
        if is_first {
            self.tries
                .push((self.problem.topic.clone(), self.was_right));
            let exercise = self.waiting[0].clone();
            let times = self.asked.iter().filter(|it| it.0 == exercise.text).count();
            if !self.was_right && times <= MOST_RETURNS {
                self.waiting
                    .insert(self.waiting.len().min(1 + OTHERS_BETWEEN), exercise);
            }
        }
        self.feedback = feedback;
        self.stage = match is_first && !self.was_right {
            true => PracticeStage::SecondTry,
            false => PracticeStage::Solved,
        };
        if self.stage == PracticeStage::Solved && !self.was_right {
            let answer = self.problem.key.answer.reduced().with_decimal();
            self.feedback = format!("{} The answer is {answer}.", self.feedback)
                .trim()
                .into();
        }
    }

    /// Whether the hint is the chart, with nothing lit.
    pub fn hints_with_piles(&self) -> bool {
        !self.problem.key.is_a_chance || self.mistakes.first() == Some(&Mistake::ValuesAlike)
    }

    /// It ends in a space, if there is one.
    pub fn hint(&self) -> String {
        let hint = self.hint.as_ref().filter(|_| self.mistakes.is_empty());
        hint.map_or(String::new(), |it| format!("A hint: {it} "))
    }

    pub fn score(&self) -> String {
        let right = self.tries.iter().filter(|it| it.1).count();
        match self.tries.len() {
            0 => "You stopped before the first answer.".into(),
            all => format!(
                "You got {right} of {} right at the first try.",
                counted(all as u64, "question", "questions")
            ),
        }
    }

    /// What to work on, in paragraphs.
    pub fn advice(&self) -> Vec<String> {
        let mut missed: Vec<&str> = Vec::new();
        for (topic, _) in self.tries.iter().filter(|it| !it.1) {
            missed.extend(Some(topic.as_str()).filter(|it| !missed.contains(it)));
        }
        let topics = Vec::from_iter(
            missed
                .into_iter()
                .map(|it| format!("\"{}\"", topic_in_words(it))),
        );
        let next = match (&topics[..], self.tries.len()) {
            (_, 0) => return Vec::new(),
            ([], _) => "Well done! There is nothing here to work on, so try another topic.".into(),
            _ => format!("Work on {} next.", listed(&topics, "and")),
        };
        [next].into_iter().chain(self.slips.clone()).collect()
    }
}
