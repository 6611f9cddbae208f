//! A number as it is shown to people.

/// A few decimals of a number, and whether they are all of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Decimal {
    pub text: String,
    pub is_exact: bool,
}

impl Decimal {
    pub fn exact(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_exact: true,
        }
    }

    pub fn rounded(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_exact: false,
        }
    }
}
