//! Versions of one homework. They have the same exercises in the same order, and so are equally hard.

use std::collections::HashSet;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::{Bank, Exercise, Problem};
use crate::error::{Error, Result};
use crate::page_limits;
use crate::progress::Progress;

pub(crate) const MAX_LEVEL: u8 = 3;
pub(crate) const USUAL_QUESTIONS: u8 = 10;
pub(crate) const MAX_QUESTIONS: u8 = 50;
pub(crate) const MAX_VERSIONS: u8 = 200;
const SECONDS_PER_QUESTION: f64 = 5e-4;

pub(crate) struct HomeworkOrder {
    /// With none, all are mixed.
    pub topics: Vec<String>,
    pub level: Option<u8>,
    pub questions: u8,
    pub versions: u8,
    pub seed: u64,
}

pub(crate) struct Homework {
    pub seed: u64,
    pub versions: Vec<Vec<Problem>>,
}

impl Bank {
    /// Numbers come again only when an exercise has run out of them.
    pub fn homework(&self, order: &HomeworkOrder, progress: &Progress) -> Result<Homework> {
        let [questions, versions] = [order.questions, order.versions].map(usize::from);
        page_limits::admit_work((questions * versions) as f64 * SECONDS_PER_QUESTION, 0.0)?;
        let seed = order.seed;
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let exercises = self.pick(&order.topics, order.level, questions, random)?;
        let different =
            HashSet::<_>::from_iter(exercises.iter().map(|it| (&it.text, &it.question))).len();
        let mut all = vec![Vec::<Problem>::new(); versions];
        for (index, exercise) in exercises.iter().enumerate() {
            progress.report(index as u64, questions as u64)?;
            // Its own stream, so that more versions leave the first ones as they were.
            let random = &mut ChaCha8Rng::seed_from_u64(seed);
            let is_this =
                |it: &&Exercise| (&it.text, &it.question) == (&exercise.text, &exercise.question);
            random.set_stream(
                1 + exercises
                    .iter()
                    .position(|it| is_this(&it))
                    .unwrap_or(index) as u64,
            );
            let [earlier, uses] =
                [&exercises[..index], &exercises].map(|it| it.iter().filter(is_this).count());
            let problems = exercise.problems(versions * uses, random, progress)?;
            if earlier == problems.len() {
                let cause = format!(
                    "these exercises have too few numbers for {questions} different questions"
                );
                return Err(Error::refused(
                    cause,
                    format!("ask for fewer questions, such as {different}"),
                ));
            }
            for (number, version) in all.iter_mut().enumerate() {
                version.push(problems[(number * uses + earlier) % problems.len()].clone());
            }
        }
        Ok(Homework {
            seed,
            versions: all,
        })
    }
}
