//! Everything that takes time, as plain data: what is asked, what comes back, and the record of
//! both.

mod answer;
mod effect;
mod query;
mod store;

pub use answer::{Answer, Detail, SimulatedRolls, Tables};
pub use effect::{ClassTally, Effect, FileOutcome, FileTask};
pub use query::{Query, TableDice};
pub use store::{Activity, Job, Status, Store};
