//! The explorer without a terminal. Keys go in, the test decides when each answer arrives, and
//! frames come out as text.

mod answers;
mod clicks;
mod events;
mod example_pane;
mod explorer;
mod files;
mod guesses;
mod hidden;
mod keys;
mod links;
mod manual;
mod many_dice;
mod offers;
mod open_ended;
mod order;
mod page;
mod pastes;
mod pictures;
mod readings;
mod screens;
mod teaching;
mod things;
