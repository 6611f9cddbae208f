//! The explorer. `docs/code.md` has a tour of it.
//!
//! ```text
//! terminal ─ Input ─▶ App::update ─▶ Scene ─▶ the pane's queries ─ Query ─▶ workers
//!                         │                                                    │
//!                      Effect (save, read, suspend, quit)      Store ◀─ Answer ┘
//!                                                                │
//!                                               pane.draw(surface, area, figures)
//! ```

// Imports run down this list, never up.
mod page; // the event loop of the web page

#[cfg(not(target_family = "wasm"))]
mod event_loop; // the threads, the clock and the files

#[cfg(not(target_family = "wasm"))]
mod terminal; // taking the terminal over, and giving it back

mod app; // the state, and what each input does to it

mod dialogs; // prompts, questions and panels, which take the keys while they are open

mod parts; // what stands around the pane: header, probabilities, lesson, footer

mod panes; // one file for each layout of each view

mod widgets; // bars, tables and axes

mod figures; // numbers ready to show, masked while the answers are hidden

mod work; // queries, answers, effects, and the store

mod surface; // what everything draws on

mod named_keys; // finding the names of keys on a screen

mod keys; // the key table

mod input; // keys, pastes and clicks

mod theme; // colours and glyphs

#[cfg(test)]
mod tests;

pub(crate) use app::App;
pub(crate) use keys::KeyHelp;
pub use page::Page;
pub(crate) use panes::{documented_keys, pane_names};
pub(crate) use theme::Theme;
#[cfg(not(target_family = "wasm"))]
pub(crate) use {event_loop::run, terminal::Settings};
