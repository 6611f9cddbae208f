//! What a picture may show while its answers are hidden. It is the same on the screen and on paper.

#[derive(Clone, Copy)]
pub(crate) struct Mask {
    pub hides_answers: bool,
    pub hides_working: bool,
    /// What is written in the place of a hidden figure.
    pub unknown: &'static str,
}

impl Mask {
    pub const NONE: Self = Self {
        hides_answers: false,
        hides_working: false,
        unknown: "",
    };

    /// Every answer passes through here on its way into a picture.
    pub fn reveal<T>(self, answer: T) -> Option<T> {
        (!self.hides_answers).then_some(answer)
    }

    /// For what an answer is worked out from, which a lesson can leave in sight.
    pub fn reveal_working<T>(self, working: T) -> Option<T> {
        (!self.hides_working).then_some(working)
    }

    /// Of a figure as one of those has left it.
    pub fn text(self, figure: Option<impl ToString>) -> String {
        figure.map_or(self.unknown.into(), |it| it.to_string())
    }
}
