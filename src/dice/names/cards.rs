//! The pack of 52, and the names of its cards.

use std::fmt;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Grammar, Name};
use crate::dice::{Expression, Function};
use crate::text::NUMBER_WORDS;

pub(crate) const CARDS_IN_A_PACK: i64 = 52;
pub(crate) const ACE: i64 = 1;
pub(crate) const KING: i64 = 13;

const SUITS: [(&str, char); 4] = [
    ("spade", '♠'),
    ("heart", '♥'),
    ("diamond", '♦'),
    ("club", '♣'),
];
const COLOURS: [&str; 2] = ["black", "red"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Card {
    /// From 1 for an ace to 13 for a king.
    pub rank: i64,
    pub suit: usize,
}

/// What cards can have in common, other than their rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CardFeature {
    Suit,
    Colour,
}

/// The code of the first card. The others follow it rank by rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pack(i64);

impl From<i64> for Pack {
    fn from(first: i64) -> Self {
        Self(first)
    }
}

impl Pack {
    pub fn card(self, face: i64) -> Option<Card> {
        let index = Some(face - self.0).filter(|it| (0..CARDS_IN_A_PACK).contains(it))?;
        let (rank, suit) = (index / 4 + 1, index as usize % 4);
        Some(Card { rank, suit })
    }

    pub fn code_of(self, card: Card) -> i64 {
        self.0 + 4 * (card.rank - 1) + card.suit as i64
    }

    /// From 0, of a card whose code is `code`.
    pub fn rank_of(self, code: Expression) -> Expression {
        let place = code.minus(Expression::whole(self.0));
        Expression::apply(Function::Floor, [place, Expression::whole(4)])
    }

    /// The face that stands for all those which make a pair with this one.
    pub fn alike(self, face: i64) -> i64 {
        self.card(face).map_or(face, |it| face - it.suit as i64)
    }
}

impl Card {
    pub const FIRST: Self = Self { rank: 1, suit: 0 };

    pub fn all() -> impl Iterator<Item = Self> {
        (0..CARDS_IN_A_PACK).flat_map(|index| Pack(0).card(index))
    }

    pub fn is_red(self) -> bool {
        matches!(self.suit, 1 | 2)
    }

    /// An ace and the face cards have none.
    pub fn number(self) -> Option<i64> {
        Some(self.rank).filter(|it| (2..=10).contains(it))
    }

    /// The usual spelling first.
    fn spellings_of_rank(self) -> Vec<String> {
        let word = match self.rank {
            ACE => "ace",
            11 => "jack",
            12 => "queen",
            KING => "king",
            number => return vec![number.to_string(), NUMBER_WORDS[number as usize].into()],
        };
        vec![word.into()]
    }

    pub(super) fn name(self) -> Name {
        let text = format!("{} of {}s", self.spellings_of_rank()[0], SUITS[self.suit].0);
        Name {
            text: text.into(),
            grammar: Grammar::Unique,
        }
    }

    /// Each name that it answers to, with the spellings of that.
    fn names(self) -> Vec<(Name, Vec<String>)> {
        let (suit, colour) = (SUITS[self.suit].0, COLOURS[usize::from(self.is_red())]);
        let noun = |spellings: Vec<String>| {
            let name = Name {
                text: spellings[0].as_str().into(),
                grammar: Grammar::Noun,
            };
            let forms = |it: &String| ["", "s", "es"].map(|ending| format!("{it}{ending}"));
            (name, spellings.iter().flat_map(forms).collect())
        };
        let ranks = self.spellings_of_rank();
        let kinds = match (self.number(), self.rank) {
            (Some(_), _) => vec!["number card".to_owned()],
            (None, ACE) => Vec::new(),
            (None, _) => ["face card", "picture card", "court card"]
                .map(String::from)
                .into(),
        };
        let in_colour = |all: &[String]| all.iter().map(|it| format!("{colour} {it}")).collect();
        let of_suit = ranks
            .iter()
            .flat_map(|it| ["s", ""].map(|end| format!("{it} of {suit}{end}")));

        let mut nouns = vec![
            vec![suit.to_owned()],
            in_colour(&ranks),
            in_colour(&kinds),
            kinds,
        ];
        nouns.extend(self.number().is_none().then(|| ranks.clone()));
        let in_brief = self.to_string().to_lowercase();
        let others = [
            (Name::new(colour), vec![colour.into(), format!("{colour}s")]),
            (self.name(), of_suit.chain([in_brief]).collect()),
        ];
        nouns
            .into_iter()
            .filter(|it| !it.is_empty())
            .map(noun)
            .chain(others)
            .collect()
    }
}

/// `Q♥`.
impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rank = self.spellings_of_rank().swap_remove(0).to_uppercase();
        let length = self.number().map_or(1, |_| rank.len());
        write!(f, "{}{}", &rank[..length], SUITS[self.suit].1)
    }
}

impl CardFeature {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Suit => "suit",
            Self::Colour => "colour",
        }
    }

    pub fn names(self) -> impl Iterator<Item = Name> {
        let words = match self {
            Self::Suit => SUITS.map(|it| it.0).to_vec(),
            Self::Colour => COLOURS.to_vec(),
        };
        words
            .into_iter()
            .flat_map(set_spelled)
            .map(|it| it.0.clone())
    }
}

static SETS: LazyLock<FxHashMap<String, (Name, Vec<Card>)>> = LazyLock::new(|| {
    let mut sets = FxHashMap::default();
    for card in Card::all() {
        for (name, spellings) in card.names() {
            for spelling in spellings {
                let (_, cards) = sets.entry(spelling).or_insert((name.clone(), Vec::new()));
                cards.push(card);
            }
        }
    }
    sets
});

/// The cards that some words in lower case stand for, with their name.
pub(super) fn set_spelled(words: &str) -> Option<&'static (Name, Vec<Card>)> {
    SETS.get(words)
}
