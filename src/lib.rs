//! Exact probabilities of dice sums, on big integers.
//!
//! Parse [`Dice`] and get their [`Distribution`], or parse a [`Question`] and get its
//! [`Probability`]. With `default-features = false` the crate is this library alone, without the
//! program's dependencies.
//!
//! ```
//! use dicesum::{Distribution, Question};
//!
//! let ability = Distribution::of(&"4d6kh3".parse()?)?;
//! assert_eq!(ability.probability(18..).to_string(), "7/432");
//!
//! let duel: Question = "2d6 > 1d12".parse()?;
//! assert_eq!(duel.probability()?.to_string(), "1/2");
//! # Ok::<(), dicesum::Error>(())
//! ```

// Without the commands, much of what the core offers has no caller. The build with them still finds
// what is really unused.
#![cfg_attr(
    any(not(feature = "app"), target_family = "wasm"),
    allow(dead_code, unused_imports)
)]

// The map of the modules. Imports run down this list, never up.
#[cfg(all(feature = "app", not(target_family = "wasm")))]
mod cli; // the commands

#[cfg(feature = "app")]
mod tui; // the explorer

#[cfg(feature = "app")]
mod lesson; // the lesson format

#[cfg(feature = "app")]
mod exercises; // the bank of exercises, for practice and homework

#[cfg(feature = "app")]
mod report; // text, CSV, JSON, Markdown and SVG

#[cfg(feature = "app")]
mod scene; // what a screen shows

#[cfg(feature = "app")]
mod guess; // what a learner expects, and the verdict on it

#[cfg(feature = "app")]
mod chart; // which sums go in which bar

#[cfg(feature = "app")]
mod sheet; // reading a class's file

#[cfg(feature = "app")]
mod experiment; // rolls and the chi-square test

#[cfg(feature = "app")]
mod explain; // ways, steps and the textbook methods

#[cfg(feature = "app")]
mod toml_file; // the lines and faults of a teacher's file

#[cfg(feature = "app")]
mod files; // opening and saving

#[cfg(feature = "app")]
mod input; // streams as bytes, and bytes as text

mod entry; // typed text to dice, within a limit

mod distribution; // the dynamic-programming core

mod dice; // what is rolled, and its notation

mod number; // exact fractions and their digits

mod memory; // refusing work that the free memory cannot hold

mod page_limits; // the lower limits of the web page

mod two_cores; // two pieces of work at once

mod progress; // reporting and cancelling long work

mod error; // the one error type

mod text; // users' text, and the words of messages

#[cfg(test)]
mod testing; // random dice, and their enumeration

pub use dice::{Dice, Question};
pub use distribution::Distribution;
pub use error::Error;
pub use num_bigint::BigUint;
pub use number::Probability;

/// The web page's way in, which is no part of the library's interface.
#[cfg(feature = "app")]
#[doc(hidden)]
pub use tui::Page;

/// The program's way in, which is no part of the library's interface.
#[cfg(all(feature = "app", not(target_family = "wasm")))]
#[doc(hidden)]
pub fn main() -> std::process::ExitCode {
    cli::main()
}
