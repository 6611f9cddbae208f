//! What flags call the values of our enums, so that the modules which define them need not know
//! clap.

use clap::ValueEnum;
use clap::builder::PossibleValue;
use strum::VariantArray;

use crate::chart::Mode;
use crate::explain::methods::Method;
use crate::report::Format;
use crate::scene::View;
use crate::sheet::{Direction, Layout};

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Text, Self::Csv, Self::Json, Self::Markdown]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let name = match self {
            Self::Text => "text",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Markdown => "markdown",
        };
        Some(PossibleValue::new(name))
    }
}

impl ValueEnum for Method {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Fast, Self::Recursion, Self::Rolling, Self::Grid]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

impl ValueEnum for Mode {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let name = match self {
            Self::Exactly => "exactly",
            Self::AtMost => "at-most",
            Self::AtLeast => "at-least",
        };
        Some(PossibleValue::new(name))
    }
}

impl ValueEnum for View {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let name = match self {
            Self::Chart => "chart",
            Self::Ways => "ways",
            Self::Steps => "steps",
            Self::Methods => "methods",
            Self::Roll => "roll",
            Self::Events => "events",
        };
        Some(PossibleValue::new(name))
    }
}

impl ValueEnum for Layout {
    fn value_variants<'a>() -> &'a [Self] {
        Self::VARIANTS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(<&str>::from(self)).help(self.meaning()))
    }
}

impl ValueEnum for Direction {
    fn value_variants<'a>() -> &'a [Self] {
        Self::VARIANTS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(<&str>::from(self)))
    }
}
