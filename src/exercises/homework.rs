//! Versions of one homework. They have the same exercises in the same order, and so are equally hard.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::{Bank, Exercise, Task};
use crate::error::Result;
use crate::progress::Progress;

pub(crate) struct Homework {
    pub seed: u64,
    pub versions: Vec<Vec<Task>>,
}

impl Bank {
    /// Numbers come again only when an exercise has run out of them.
    pub fn homework(
        &self,
        topics: &[String],
        level: Option<u8>,
        [questions, versions]: [usize; 2],
        seed: u64,
        progress: &Progress,
    ) -> Result<Homework> {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let exercises = self.pick(topics, level, questions, random)?;
        let mut all = vec![Vec::<Task>::new(); versions];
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
            let tasks = exercise.tasks(versions * uses, random, progress)?;
            for (number, version) in all.iter_mut().enumerate() {
                version.push(tasks[(number * uses + earlier) % tasks.len()].clone());
            }
        }
        Ok(Homework {
            seed,
            versions: all,
        })
    }
}
