//! What a face looks like, on the screen and on paper.

use super::{Device, Name, Pack, Pips, Pool, pips_of};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FaceLook {
    /// `6`, `H` or `Q♥`.
    pub label: String,
    pub shape: Shape,
    /// A die with numbers has none of its own.
    pub hue: Option<Hue>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Pips(Pips),
    Square,
    /// A coin, a ball or a part of a spinner.
    Round,
    Card,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hue {
    Red,
    Blue,
    Green,
    Yellow,
    Purple,
    Orange,
    White,
    Black,
    Pink,
    Brown,
    Grey,
}

impl Hue {
    /// The commonest first.
    pub const NAMED: [(&str, Self); 12] = [
        ("red", Self::Red),
        ("blue", Self::Blue),
        ("green", Self::Green),
        ("yellow", Self::Yellow),
        ("white", Self::White),
        ("black", Self::Black),
        ("purple", Self::Purple),
        ("orange", Self::Orange),
        ("pink", Self::Pink),
        ("brown", Self::Brown),
        ("grey", Self::Grey),
        ("gray", Self::Grey),
    ];

    pub fn named(name: &str) -> Option<Self> {
        let is_named = |(own, _): &(&str, Self)| own.eq_ignore_ascii_case(name);
        Self::NAMED.into_iter().find(is_named).map(|it| it.1)
    }
}

impl FaceLook {
    pub fn numeral(number: impl ToString) -> Self {
        Self {
            label: number.to_string(),
            shape: Shape::Square,
            hue: None,
        }
    }
}

impl Pool {
    pub fn look_of(&self, face: i64) -> FaceLook {
        let items = self.faces.listed();
        if let Some(card) = items
            .first()
            .filter(|_| self.device == Device::Cards)
            .and_then(|it| Pack::from(it.first).card(face))
        {
            let hue = Some(if card.is_red() { Hue::Red } else { Hue::Black });
            return FaceLook {
                label: card.to_string(),
                shape: Shape::Card,
                hue,
            };
        }

        let names = || items.iter().flat_map(|it| &it.name);
        let name = self.name_of(face);
        let shape = match pips_of(face) {
            Some(pips) if self.has_pips() => Shape::Pips(pips),
            _ if self.device == Device::Die => Shape::Square,
            _ => Shape::Round,
        };
        FaceLook {
            label: name.map_or(face.to_string(), |it| it.in_brief(names())),
            shape,
            hue: (!self.is_a_numbered_die()).then(|| self.hue_of(face)),
        }
    }

    /// Its whole name, or its number.
    pub fn label_of(&self, face: i64) -> String {
        self.name_of(face)
            .map_or(face.to_string(), |it| it.text().into())
    }

    pub fn name_of(&self, face: i64) -> Option<&Name> {
        self.faces
            .listed()
            .iter()
            .find(|it| it.first == face)?
            .name
            .as_ref()
    }

    /// A name that is a colour has that colour. The other faces share out those that are left.
    fn hue_of(&self, face: i64) -> Hue {
        let own = |name: &Name| Hue::named(name.text());
        let taken = Vec::from_iter(
            self.faces
                .listed()
                .iter()
                .flat_map(|it| &it.name)
                .filter_map(own),
        );
        let spare = match self.device {
            Device::Coin => [Hue::Orange, Hue::White].as_slice(),
            _ => &[
                Hue::Blue,
                Hue::Orange,
                Hue::Green,
                Hue::Purple,
                Hue::Red,
                Hue::White,
                Hue::Brown,
            ],
        };
        let spare = Vec::from_iter(spare.iter().filter(|it| !taken.contains(it)));
        let index = face.abs_diff(self.faces.die().lowest()) as usize;
        let next_spare = index.checked_rem(spare.len()).map(|it| *spare[it]);
        self.name_of(face)
            .and_then(own)
            .or(next_spare)
            .unwrap_or(Hue::Grey)
    }
}
