//! Everything that takes time, as plain data: what is asked, what comes back, and the record of
//! both.

mod answer;
mod details;
mod effect;
mod keeper;
mod printout;
mod query;
mod store;

pub use answer::{Answer, SimulatedRolls, Tables};
pub use details::Detail;
pub use effect::{ClassTally, Effect, FileOutcome, FileTask, TallyChoices, looks_like_a_file_name};
pub use keeper::{Keeper, KeptTally};
pub use printout::Printout;
pub use query::{Asked, Query, TableDice};
pub use store::{Activity, Job, Status, Store};
