//! What a pool's faces are on: dice, coins, spinners, the things in a bag, or cards.

use std::fmt::{self, Display};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::names::CARDS_IN_A_PACK;
use super::pool::{FaceWeight, ListedFaces};
use super::{Dice, Faces, NumberTest, Pool};
use crate::error::{Error, Result};
use crate::number::Fraction;
use crate::text::{counted, grouped, joined, listed, spelled};

pub(crate) const SIDES_OF_A_COIN: [&str; 2] = ["heads", "tails"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Device {
    Die,
    Coin,
    Spinner,
    /// A die whose names have chances such as 5%, and which nobody would call one.
    Trial,
    /// A face weighs as much as there are things with it.
    Bag,
    Cards,
}

impl Device {
    /// Whether what is drawn can stay out.
    pub fn is_drawn_from(self) -> bool {
        matches!(self, Self::Bag | Self::Cards)
    }

    pub fn plural(self) -> &'static str {
        self.words()[1]
    }

    pub(super) fn reworded(self, words: &str) -> String {
        let face = match self {
            Self::Cards => ["rank", "ranks"],
            Self::Die | Self::Coin => ["face", "faces"],
            Self::Spinner | Self::Bag => ["result", "results"],
            Self::Trial => ["name", "names"],
        };
        let pairs = Self::Die.words().into_iter().chain(["face", "faces"]);
        let pairs = Vec::from_iter(pairs.zip(self.words().into_iter().chain(face)));

        let reworded = |piece: &str| {
            let word = piece.trim_end_matches(|it: char| !it.is_alphabetic());
            let own = pairs.iter().find(|(old, _)| *old == word);
            format!("{}{}", own.map_or(word, |it| it.1), &piece[word.len()..])
        };
        joined(words.split(' ').map(reworded), " ")
    }

    /// In the place of "die", "dice", "rolled" and "Roll".
    fn words(self) -> [&'static str; 4] {
        match self {
            Self::Die => ["die", "dice", "rolled", "Roll"],
            Self::Coin => ["coin", "coins", "flipped", "Flip"],
            Self::Spinner => ["spinner", "spinners", "spun", "Spin"],
            Self::Trial => ["result", "results", "taken", "Take"],
            Self::Bag => ["draw", "draws", "made", "Make"],
            Self::Cards => ["card", "cards", "drawn", "Draw"],
        }
    }
}

impl Faces {
    pub fn of_a_coin() -> Self {
        Self::Listed(SIDES_OF_A_COIN.map(ListedFaces::named).into())
    }

    /// Of so many packs, shuffled together.
    pub fn of_cards(packs: u64) -> Self {
        Self::Listed(vec![ListedFaces {
            first: 0,
            last: CARDS_IN_A_PACK - 1,
            name: None,
            weight: Some(FaceWeight::whole(packs.into())),
        }])
    }
}

impl Pool {
    /// What is drawn from a bag or a pack stays out.
    pub fn of(count: u64, device: Device, faces: Faces) -> Self {
        Self {
            device,
            stays_out: device.is_drawn_from(),
            ..Self::plain(count, faces)
        }
    }

    pub fn has_names(&self) -> bool {
        self.device == Device::Cards || self.faces.listed().iter().any(|it| it.name.is_some())
    }

    /// Whether one draw changes the chances of the next.
    pub fn has_dependent_draws(&self) -> bool {
        self.stays_out && self.count > 1
    }

    /// Otherwise its outcomes are equally likely, as the things in a bag are.
    pub fn is_weighted(&self) -> bool {
        self.reroll.is_some() || self.faces.is_weighted() && !self.device.is_drawn_from()
    }

    /// How many things a bag or a pack holds.
    pub fn size(&self) -> u64 {
        self.faces.die().total().to_u64().unwrap_or(u64::MAX)
    }

    /// Whether its chances were typed as decimals or percentages.
    pub fn has_decimal_chances(&self) -> bool {
        let is_decimal =
            |it: &FaceWeight| it.spelling.contains(['.', '%']) && !it.spelling.contains('/');
        let weights = || self.faces.listed().iter().flat_map(|it| &it.weight);
        let total = weights().fold(Fraction::whole(0), |all, it| all + it.value.clone());
        weights().all(is_decimal)
            && total == Fraction::whole(1)
            && self.faces.listed().iter().all(|it| it.first == it.last)
    }

    pub fn is_a_plain_coin(&self) -> bool {
        self.device == Device::Coin && self.faces.to_string() == Faces::of_a_coin().to_string()
    }

    fn packs(&self) -> u64 {
        self.size() / CARDS_IN_A_PACK as u64
    }

    pub(super) fn check_holds_enough(&self) -> Result<()> {
        if !self.stays_out || self.count <= self.size() {
            return Ok(());
        }
        let holder = match (self.device, self.packs()) {
            (Device::Cards, 1) => "a pack holds".to_owned(),
            (Device::Cards, packs) => format!("{} packs hold", spelled(packs)),
            _ => "the bag holds".to_owned(),
        };
        let size = spelled(self.size());
        let put_back = Self {
            stays_out: false,
            ..self.clone()
        };
        let error = Error::refused(
            format!("{holder} {size}, so no more can be drawn unless they are put back"),
            format!("draw at most {size}, or add \"with replacement\""),
        );
        Err(error.with_replacements([put_back]))
    }

    /// `3 coins`, `2 from {3 red, 2 blue} with replacement`. `None` for dice.
    pub(super) fn spelled_as_device(&self) -> Option<String> {
        let [one, many, ..] = self.device.words();
        let some = match self.count {
            1 => one.to_owned(),
            count => format!("{count} {many}"),
        };
        let mut text = match self.device {
            Device::Die | Device::Trial => return None,
            Device::Coin if self.is_a_plain_coin() => some,
            Device::Coin | Device::Spinner => format!("{some}{}", self.faces),
            Device::Bag => format!("{} from {{{}}}", self.count, self.contents()),
            Device::Cards if self.packs() == 1 => some,
            Device::Cards => format!("{some} from {} packs", self.packs()),
        };
        if self.device.is_drawn_from() && !self.stays_out {
            text += " with replacement";
        }
        text.extend(self.keep.map(|it| format!(", {}", it.in_words())));
        Some(text)
    }

    /// "the bag of 3 red and 2 green".
    pub fn held_in_words(&self) -> String {
        match self.device {
            Device::Cards => "the cards".into(),
            _ => format!("the bag of {}", self.list_in_words()),
        }
    }

    fn contents(&self) -> String {
        let items = self.faces.listed();
        match self.has_names() && self.faces.is_weighted() {
            true => joined(items.iter().map(SoMany), ", "),
            false => joined(items, ","),
        }
    }

    /// "two cards from a pack of 52, without replacement". `None` for dice with numbers.
    pub(super) fn device_in_words(&self) -> Option<String> {
        let [one, many, ..] = self.device.words();
        let some = format!(
            "{} {}",
            spelled(self.count),
            if self.count == 1 { one } else { many }
        );
        let replacement = match self.stays_out {
            false => ", with replacement",
            true if self.count > 1 => ", without replacement",
            true => "",
        };
        Some(match self.device {
            Device::Die if !self.has_names() => return None,
            Device::Coin if self.is_a_plain_coin() => some,
            Device::Bag => format!("{some} from a bag of {}{replacement}", self.list_in_words()),
            Device::Cards => match self.packs() {
                1 => format!("{some} from a pack of 52{replacement}"),
                packs => format!("{some} from {} packs of 52{replacement}", spelled(packs)),
            },
            Device::Trial => format!("{some} out of {}", self.list_in_words()),
            _ => format!("{some} with {}", self.list_in_words()),
        })
    }

    fn list_in_words(&self) -> String {
        const MOST_READ_OUT: usize = 12;
        let items = self.faces.listed();
        let in_words = |item: &ListedFaces| match (&item.weight, self.device) {
            (Some(_), Device::Bag) if item.name.is_some() => SoMany(item).to_string(),
            (Some(weight), _) => format!("{} ({})", item.in_words(), weight.spelling),
            (None, _) => item.in_words(),
        };
        match self.device {
            _ if items.len() <= MOST_READ_OUT => {
                listed(&Vec::from_iter(items.iter().map(in_words)), "and")
            }
            Device::Bag => counted(self.size(), "thing", "things"),
            _ => format!("{} faces", grouped(items.len())),
        }
    }
}

/// `3 red`.
struct SoMany<'a>(&'a ListedFaces);

impl Display for SoMany<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let things = self.0.weight.iter().map(|it| it.value.magnitude());
        write!(f, "{} {}", things.sum::<BigUint>(), self.0.without_weight())
    }
}

impl Dice {
    /// That of all their pools. Unlike ones are spoken of as draws.
    pub(crate) fn device(&self) -> Device {
        let mut each = self.pools().iter().map(|(_, pool)| pool.device);
        let first = each.next().unwrap_or(Device::Die);
        if each.all(|it| it == first) {
            first
        } else {
            Device::Bag
        }
    }

    /// What one go with them is called, and several.
    pub(crate) fn goes(&self) -> [&'static str; 2] {
        match self.device() {
            Device::Coin => ["flip", "flips"],
            Device::Spinner => ["spin", "spins"],
            Device::Bag | Device::Cards if self.count() == 1 => ["draw", "draws"],
            Device::Die => ["roll", "rolls"],
            _ => ["try", "tries"],
        }
    }

    /// What is done with them: "Roll", "Flip".
    pub(crate) fn verb(&self) -> &'static str {
        match self
            .pools()
            .iter()
            .all(|(_, it)| it.device == self.device())
        {
            true => self.device().words()[3],
            false => "Take",
        }
    }

    /// Words about dice, said of whatever these are. They must have no name of the user's in them.
    pub(crate) fn reworded(&self, words: &str) -> String {
        self.device().reworded(words)
    }

    /// The same, said of those alone that can show some faces.
    pub(crate) fn reworded_for(&self, faces: &NumberTest, words: &str) -> String {
        let places = self.places_showing(faces).unwrap_or_default();
        let device = match places.map(|at| self.pools_at(at).next().map(|it| it.device)) {
            _ if self.names().are_of_one_kind() => self.device(),
            _ if !faces.has_names() => Device::Die,
            [Some(first), Some(last)] if first == last => first,
            _ => return self.reworded(words),
        };
        match device {
            Device::Bag if !self.names().are_of_one_kind() => words
                .replace("dice", "draws from the bag")
                .replace("die", "draw from the bag"),
            _ => device.reworded(words),
        }
    }
}
