//! Answers by query, and the one record of what is outstanding.
//!
//! The explorer says what it wants, as often as it likes. The store works out what to start, what
//! to cancel and what to forget. A late answer is just one that nobody needs.

use std::collections::HashMap;
use std::sync::Arc;

use super::answer::{Answer, EarlierAnswers, answer};
use super::effect::{Effect, FileTask};
use super::query::Query;
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::progress::Progress;

/// Tables that have been overtaken may still finish if they need no longer than this.
const MOST_SECONDS_TO_FINISH: f64 = 1.0;

/// A query that is ready for a worker.
pub struct Job {
    pub query: Query,
    earlier: EarlierAnswers,
    progress: Arc<Progress>,
}

impl Job {
    pub fn run(&self) -> Result<Answer> {
        self.progress.check()?;
        answer(&self.query, &mut self.earlier.clone(), &self.progress)
    }
}

/// What the screen is waiting for.
pub struct Status {
    pub activity: Activity,
    pub percent: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Activity {
    Tables(Dice),
    Computing,
    Rolling,
    Reading,
    Saving,
}

enum Stage {
    Waiting,
    Running(Arc<Progress>),
    Answered(Answer),
    Refused(Error),
}

struct Record {
    stage: Stage,
    /// The store's clock when the query was last wanted.
    last_wanted: u64,
    /// An estimate, for tables only.
    seconds: Option<f64>,
}

struct RunningFileTask {
    activity: Activity,
    /// This also tells one task from another.
    progress: Arc<Progress>,
}

#[derive(Default)]
pub struct Store {
    records: HashMap<Query, Record>,
    /// What is wanted now, most urgent first.
    wanted: Vec<Query>,
    /// Counts each time that a query is wanted.
    clock: u64,
    file_tasks: Vec<RunningFileTask>,
    unneeded: Vec<Answer>,
}

impl Store {
    /// Replaces the list of what is wanted. The answer that is `on_screen` is kept as well.
    pub fn want(&mut self, queries: Vec<Query>, on_screen: Option<&Query>) {
        for query in &queries {
            self.clock += 1;
            if let Some(record) = self.records.get_mut(query) {
                record.last_wanted = self.clock;
                continue;
            }

            let seconds = match query {
                Query::Tables(dice) => Some(self.earlier().seconds_for(dice)),
                _ => None,
            };
            let record = Record {
                stage: Stage::Waiting,
                last_wanted: self.clock,
                seconds,
            };
            self.records.insert(query.clone(), record);
        }
        self.wanted = queries;

        let recorded: Vec<Query> = self.records.keys().cloned().collect();
        for query in &recorded {
            if !self.wanted.contains(query) && Some(query) != on_screen {
                self.let_go(query);
            }
        }
    }

    /// The newest answer of each kind stays, to stand in until the next one comes.
    fn let_go(&mut self, query: &Query) {
        let record = &self.records[query];
        match &record.stage {
            Stage::Running(progress) => {
                if !self.is_worth_finishing(record, progress) {
                    progress.cancel();
                }
            }
            Stage::Answered(_) if self.is_newest_of_its_kind(query) => {}
            _ => self.forget(query),
        }
    }

    fn forget(&mut self, query: &Query) {
        if let Some(record) = self.records.remove(query)
            && let Stage::Answered(answer) = record.stage
        {
            self.unneeded.push(answer);
        }
    }

    /// While a key is held, each table is overtaken before it is done. Cancelling them all would
    /// show nothing until the key is let go.
    fn is_worth_finishing(&self, running: &Record, progress: &Progress) -> bool {
        let mut waiting = self.outstanding().map(|(_, record)| record);
        let next_seconds = waiting.find_map(|record| record.seconds);
        let (Some(seconds), Some(next_seconds)) = (running.seconds, next_seconds) else {
            return false;
        };

        let seconds_left = seconds * (1.0 - f64::from(progress.percent()) / 100.0);
        let holds_up_quicker_tables = seconds_left > 2.0 * next_seconds;
        seconds_left <= MOST_SECONDS_TO_FINISH && !holds_up_quicker_tables
    }

    fn is_newest_of_its_kind(&self, query: &Query) -> bool {
        let newest = self.newest(|other| other.is_same_kind_as(query));
        newest.is_some_and(|(newest, _)| newest == query)
    }

    /// Starts the first waiting query of each kind that has none running.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        let mut jobs = Vec::new();
        for query in &self.wanted {
            let kind_is_running = self.records.iter().any(|(other, record)| {
                other.is_same_kind_as(query) && matches!(record.stage, Stage::Running(_))
            });
            let earlier = self.earlier();

            if !kind_is_running
                && let Some(record) = self.records.get_mut(query)
                && matches!(record.stage, Stage::Waiting)
            {
                let progress = Arc::<Progress>::default();
                record.stage = Stage::Running(progress.clone());
                jobs.push(Job {
                    query: query.clone(),
                    earlier,
                    progress,
                });
            }
        }
        jobs
    }

    fn earlier(&self) -> EarlierAnswers {
        let mut earlier = EarlierAnswers::default();
        for (_, answer) in self.answers() {
            earlier.learn(answer);
        }
        earlier
    }

    pub fn receive(&mut self, query: &Query, result: Result<Answer>) {
        let Some(record) = self.records.get_mut(query) else {
            return;
        };
        let was_cancelled =
            matches!(&record.stage, Stage::Running(progress) if progress.check().is_err());

        record.stage = match result {
            Ok(answer) => Stage::Answered(answer),
            // It may be wanted again by now.
            Err(_) if was_cancelled => Stage::Waiting,
            Err(error) => Stage::Refused(error),
        };
    }

    pub fn answer(&self, query: &Query) -> Option<&Answer> {
        match &self.records.get(query)?.stage {
            Stage::Answered(answer) => Some(answer),
            _ => None,
        }
    }

    pub fn refusal(&self, query: &Query) -> Option<&Error> {
        match &self.records.get(query)?.stage {
            Stage::Refused(error) => Some(error),
            _ => None,
        }
    }

    pub fn is_settled(&self, query: &Query) -> bool {
        self.answer(query).is_some() || self.refusal(query).is_some()
    }

    /// In no particular order.
    pub fn answers(&self) -> impl Iterator<Item = (&Query, &Answer)> {
        let queries = self.records.keys();
        queries.filter_map(|query| Some((query, self.answer(query)?)))
    }

    /// Of the answered queries that will do, the one that was wanted last.
    pub fn newest(&self, will_do: impl Fn(&Query) -> bool) -> Option<(&Query, &Answer)> {
        self.answers()
            .filter(|(query, _)| will_do(query))
            .max_by_key(|(query, _)| self.records[*query].last_wanted)
    }

    /// Answers that have been forgotten, to be freed away from the thread that draws.
    pub fn take_unneeded(&mut self) -> Vec<Answer> {
        std::mem::take(&mut self.unneeded)
    }

    /// Records a file task, and returns the effect that starts it. A read replaces an earlier one.
    pub fn begin(&mut self, task: FileTask) -> Effect {
        let activity = if task.is_save() {
            Activity::Saving
        } else {
            self.cancel(&Activity::Reading);
            Activity::Reading
        };

        let progress = Arc::<Progress>::default();
        self.file_tasks.push(RunningFileTask {
            activity,
            progress: progress.clone(),
        });
        Effect::File(task, progress)
    }

    /// False if the task was cancelled meanwhile.
    pub fn finish(&mut self, progress: &Arc<Progress>) -> bool {
        self.file_tasks
            .retain(|task| !Arc::ptr_eq(&task.progress, progress));
        progress.check().is_ok()
    }

    pub fn has_file_task(&self, activity: &Activity) -> bool {
        self.file_tasks
            .iter()
            .any(|task| task.activity == *activity)
    }

    /// Cancels the file tasks of one kind.
    pub fn cancel(&mut self, activity: &Activity) {
        for task in self
            .file_tasks
            .extract_if(.., |task| task.activity == *activity)
        {
            task.progress.cancel();
        }
    }

    /// The queries that the screen is waiting for.
    fn outstanding(&self) -> impl Iterator<Item = (&Query, &Record)> {
        self.wanted
            .iter()
            .filter(|query| query.is_awaited() && !self.is_settled(query))
            .map(|query| (query, &self.records[query]))
    }

    /// `None` when the screen is finished.
    pub fn status(&self) -> Option<Status> {
        if let Some(task) = self.file_tasks.first() {
            return Some(Status {
                activity: task.activity.clone(),
                percent: task.progress.percent(),
            });
        }

        let (query, record) = self.outstanding().next()?;
        let activity = match query {
            Query::Tables(dice) => Activity::Tables(dice.main.clone()),
            Query::Rolls { .. } => Activity::Rolling,
            _ => Activity::Computing,
        };
        let percent = match &record.stage {
            Stage::Running(progress) => progress.percent(),
            _ => 0,
        };
        Some(Status { activity, percent })
    }
}
