//! What stands around the pane. Each part makes its lines first, so that the screen can share out
//! its rows before anything is drawn.

pub mod banner;
pub mod event_answer;
pub mod footer;
pub mod guess;
pub mod header;
pub mod lesson;
mod lesson_text;
mod practice;
pub mod probabilities;
pub mod top_bar;
