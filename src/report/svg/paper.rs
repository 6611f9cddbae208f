//! The two sizes of a chart.

/// The left edge of the area that the bars stand in.
pub(super) const LEFT: f64 = 90.0;
const RIGHT_MARGIN: f64 = 25.0;
pub(super) const CHARACTER_WIDTH: f64 = 6.2;

/// The size of a picture, and where its bars stand. Its text is the same size on any.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Paper {
    pub(super) width: f64,
    pub(super) top: f64,
    pub(super) bottom: f64,
}

impl Paper {
    pub const HANDOUT: Self = Self {
        width: 800.0,
        top: 60.0,
        bottom: 380.0,
    };

    /// For a chart among text, which needs no title.
    pub const INSET: Self = Self {
        width: 660.0,
        top: 12.0,
        bottom: 152.0,
    };

    pub(super) fn axis_length(self) -> f64 {
        self.width - LEFT - RIGHT_MARGIN
    }

    /// The length of the axis of sums, in characters of its labels.
    pub(super) fn axis_characters(self) -> f64 {
        self.axis_length() / CHARACTER_WIDTH
    }
}
