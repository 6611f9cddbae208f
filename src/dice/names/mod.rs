//! Faces that have names. Each name gets a number of its own, its *code*, above every numbered face,
//! so that counting knows only numbers.

mod cards;
mod lowering;

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use cards::{ACE, CARDS_IN_A_PACK, Card, CardFeature, KING, Pack};

use super::device::SIDES_OF_A_COIN;
use super::{Comparison, Device, Expression, FaceTest, Faces, Function, Pool, is_known_word};
use crate::error::{Error, Result};
use crate::number::Scale;

pub(super) const MAX_NAMES: usize = 100;
/// In characters.
pub(super) const LONGEST_NAME: usize = 30;

/// What a question calls some faces: `red`, `heads`, `black king`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Name {
    text: Arc<str>,
    grammar: Grammar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Grammar {
    /// The user's own, which is never changed.
    Fixed,
    /// "Heads", but "one head".
    Plural,
    /// "An ace", "two aces".
    Noun,
    /// "The queen of hearts".
    Unique,
}

impl Name {
    pub fn new(text: &str) -> Self {
        let is_a_side = SIDES_OF_A_COIN.contains(&text);
        let grammar = if is_a_side {
            Grammar::Plural
        } else {
            Grammar::Fixed
        };
        let text = text.into();
        Self { text, grammar }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// As it follows a count.
    pub fn counted(&self, is_plural: bool) -> String {
        match (self.grammar, is_plural) {
            (Grammar::Plural, false) => self.text.trim_end_matches('s').into(),
            (Grammar::Noun, true) => format!("{}s", self.text),
            _ => self.to_string(),
        }
    }

    /// As few of its letters as tell it from the `others`: `R`, `Blu`.
    pub fn in_brief<'a>(&self, others: impl Iterator<Item = &'a Self>) -> String {
        let own = self.text.to_lowercase();
        let shared = |other: String| {
            own.chars()
                .zip(other.chars())
                .take_while(|(one, other)| one == other)
                .count()
        };
        let others = others
            .map(|it| it.text.to_lowercase())
            .filter(|it| *it != own);
        let mut letters = self
            .text
            .chars()
            .take(1 + others.map(shared).max().unwrap_or(0));
        letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters)
            .collect()
    }

    /// As it follows "shows".
    pub fn in_words(&self) -> String {
        match self.grammar {
            Grammar::Noun if self.text.starts_with('a') => format!("an {}", self.text),
            Grammar::Noun => format!("a {}", self.text),
            Grammar::Unique => format!("the {}", self.text),
            Grammar::Fixed | Grammar::Plural => self.text.to_string(),
        }
    }
}

/// In quotes where it could be taken for words of the language.
impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.text.to_lowercase();
        let is_word = |word: &str| word.len() > 1 && is_known_word(word);
        let is_plain = text
            .chars()
            .all(|it| it.is_alphanumeric() || it == ' ' || !it.is_ascii());
        match self.grammar == Grammar::Fixed && (text.split(' ').any(is_word) || !is_plain) {
            true => write!(f, "'{}'", self.text),
            false => f.write_str(&self.text),
        }
    }
}

/// The names in some dice, in the order typed.
#[derive(Debug)]
pub(crate) struct Names {
    /// The code of the first.
    first: i64,
    each: Vec<NamedFace>,
    /// The index of each of the user's own, by its spellings in lower case.
    by_spelling: FxHashMap<String, usize>,
    pub pack: Option<Pack>,
    /// Whether other faces have numbers.
    pub has_numbers: bool,
}

#[derive(Debug)]
struct NamedFace {
    name: Name,
    /// Names that share a die, a coin or a bag have the same.
    family: usize,
}

/// `spelling` with and without an English plural.
fn other_forms(spelling: &str) -> impl Iterator<Item = String> {
    let endings = [("", "s"), ("", "es"), ("y", "ies")];
    let both_ways = endings
        .into_iter()
        .flat_map(|(one, many)| [(one, many), (many, one)]);
    both_ways.filter_map(move |(old, new)| {
        let stem = spelling.strip_suffix(old)?;
        (old.is_empty() || stem.len() > 2).then(|| format!("{stem}{new}"))
    })
}

impl Names {
    pub(super) fn none() -> Self {
        Self {
            first: 0,
            each: Vec::new(),
            by_spelling: FxHashMap::default(),
            pack: None,
            has_numbers: true,
        }
    }

    pub(super) fn of(typed: &Expression) -> Result<Self> {
        let (mut named, numbered): (Vec<&Pool>, Vec<&Pool>) = typed
            .pools_in_view()
            .into_iter()
            .partition(|pool| pool.has_names());
        let mut names = Self {
            has_numbers: !numbered.is_empty() || named.is_empty(),
            ..Self::none()
        };
        if !named.is_empty() {
            let highest = numbered.iter().map(|it| it.settled_die().highest());
            names.first = highest.fold(0, i64::max) + 1;
        }
        // So that what is counted by default has the lowest codes.
        named.sort_by_key(|pool| pool.device != Device::Cards);
        named.into_iter().for_each(|pool| names.add(pool));

        if names.each.len() > MAX_NAMES + names.pack.map_or(0, |_| CARDS_IN_A_PACK as usize) {
            let cause = format!("this passes the limit of {MAX_NAMES} different names");
            return Err(Error::refused(
                cause,
                "put the rare ones together as \"other\"",
            ));
        }
        Ok(names)
    }

    fn add(&mut self, pool: &Pool) {
        let family = self.each.len();
        if pool.device == Device::Cards && self.pack.is_none() {
            self.pack = Some(Pack::from(self.first + family as i64));
            let cards = Card::all().map(|it| NamedFace {
                name: it.name(),
                family,
            });
            self.each.extend(cards);
        }

        let mut related = vec![family];
        for name in pool.faces.listed().iter().flat_map(|it| &it.name) {
            let spelling = name.text.to_lowercase();
            // `As` is no plural of `A`.
            let is_same = |index: &usize| {
                spelling.len() > 2 || self.each[*index].name.text.to_lowercase() == spelling
            };
            if let Some(index) = self.by_spelling.get(&spelling).copied().filter(is_same) {
                related.push(self.each[index].family);
                continue;
            }
            for form in other_forms(&spelling) {
                self.by_spelling.entry(form).or_insert(self.each.len());
            }
            self.by_spelling.insert(spelling, self.each.len());
            let name = name.clone();
            self.each.push(NamedFace { name, family });
        }

        let joined = related.iter().copied().min().unwrap_or(family);
        let members = self
            .each
            .iter_mut()
            .filter(|it| related.contains(&it.family));
        members.for_each(|it| it.family = joined);
    }

    pub fn is_empty(&self) -> bool {
        self.each.is_empty()
    }

    /// Each code with its name.
    pub fn all(&self) -> impl Iterator<Item = (i64, &Name)> {
        (self.first..).zip(self.each.iter().map(|it| &it.name))
    }

    /// `None` for a numbered face.
    pub fn of_face(&self, face: i64) -> Option<&Name> {
        Some(
            &self
                .each
                .get(usize::try_from(face - self.first).ok()?)?
                .name,
        )
    }

    /// The name that some words in lower case stand for.
    pub fn spelled(&self, words: &str) -> Option<Name> {
        let own = self
            .by_spelling
            .get(words)
            .map(|it| self.each[*it].name.clone());
        own.or_else(|| {
            self.pack
                .and(cards::set_spelled(words))
                .map(|it| it.0.clone())
        })
    }

    /// Whether any two faces could be set side by side, and be the same.
    pub fn are_of_one_kind(&self) -> bool {
        self.is_empty() || !self.has_numbers && self.each.iter().all(|it| it.family == 0)
    }

    /// Those in a word such as `HTH`. Only a coin's may be in lower case.
    pub fn with_initials(&self, word: &str) -> Option<Vec<Name>> {
        let is_of_a_coin = self.all().all(|it| it.1.grammar == Grammar::Plural);
        let is_meant = is_of_a_coin || word.chars().all(char::is_uppercase);
        let names = word.chars().map(|it| self.with_initial(&it.to_string()));
        is_meant.then(|| names.collect())?
    }

    /// The only one that begins with a letter. Cards are not known so.
    pub fn with_initial(&self, letter: &str) -> Option<Name> {
        (letter.chars().count() == 1 && self.pack.is_none()).then_some(())?;
        let begins = |name: &&Name| name.text.to_uppercase().starts_with(&letter.to_uppercase());
        let mut own = self.all().map(|it| it.1).filter(begins);
        own.next().filter(|_| own.next().is_none()).cloned()
    }

    /// The codes that a name stands for. There are none if it is not theirs.
    pub fn faces_called(&self, name: &Name) -> Vec<i64> {
        let spelling = name.text.to_lowercase();
        let own = self
            .by_spelling
            .get(&spelling)
            .map(|it| self.first + *it as i64);
        let cards = self.pack.zip(cards::set_spelled(&spelling));
        let cards = cards
            .into_iter()
            .flat_map(|(pack, (_, cards))| cards.iter().map(move |card| pack.code_of(*card)));
        own.into_iter().chain(cards).collect()
    }

    /// The shortest label that tells a face from the others: `H`, `red`, `Q♥` or `6`.
    pub fn in_brief(&self, face: i64) -> String {
        if let Some(card) = self.pack.and_then(|it| it.card(face)) {
            return card.to_string();
        }
        let Some(name) = self.of_face(face) else {
            return face.to_string();
        };
        let is_own = |(code, _): &(i64, _)| self.pack.is_none_or(|it| it.card(*code).is_none());
        name.in_brief(self.all().filter(is_own).map(|it| it.1))
    }

    /// For a table whose sums are codes.
    pub fn as_scale(&self) -> Scale {
        Scale::of_names(
            self.first,
            self.each.iter().map(|it| it.name.text.clone()).collect(),
        )
    }

    /// What a chart of several draws counts: the first name, or aces.
    pub fn counted_by_default(&self) -> Option<Name> {
        match self.pack.is_some() {
            true => self.spelled("ace"),
            false => self.of_face(self.first).cloned(),
        }
    }

    /// The dice with codes for their names. Beside numbers, a name adds nothing to the sum. Alone, one
    /// draw comes to its code, and several to how many show the first name.
    pub(super) fn coded(&self, typed: &Expression) -> Result<Expression> {
        let mut coded = typed.clone();
        if self.is_empty() {
            return Ok(coded);
        }
        self.check_are_only_added(typed)?;

        let counted = self.counted_by_default().filter(|_| !self.has_numbers);
        let last_counted = counted.and_then(|it| self.faces_called(&it).pop());
        let success = FaceTest {
            comparison: Some(Comparison::AtMost),
            face: last_counted.unwrap_or(self.first - 1),
        };
        let is_alone = !self.has_numbers && typed.number_of_dice().high == 1.0;
        for pool in coded.pools_mut().into_iter().filter(|it| it.has_names()) {
            pool.success = (!is_alone).then_some(success);
            let Faces::Listed(items) = &mut pool.faces else {
                continue;
            };
            for item in items {
                let own = item.name.as_ref().map(|it| self.faces_called(it)[0]);
                let code = own.or(self.pack.map(|it| it.code_of(Card::FIRST)));
                let shift = code.map_or(0, |code| code - item.first);
                (item.first, item.last) = (item.first + shift, item.last + shift);
            }
        }
        if let Expression::Apply(Function::Then(tests), stages) = &mut coded {
            let has_names = stages[0].has_names();
            for test in tests {
                if has_names && self.has_numbers && !test.parts().iter().all(|it| it.has_names()) {
                    let cause = format!("the first stage has names, and is never {test}");
                    return Err(Error::refused(cause, self.in_words()));
                }
                *test = self.in_codes(test, false)?;
            }
        }
        Ok(coded)
    }

    fn check_are_only_added(&self, node: &Expression) -> Result<()> {
        let is_arithmetic = match node {
            Expression::Apply(Function::Add | Function::Pick | Function::Then(_), parts) => {
                return parts
                    .iter()
                    .try_for_each(|it| self.check_are_only_added(it));
            }
            Expression::Pool(pool) => pool.has_names() && pool.has_modifiers(),
            Expression::RolledCount(count, pool) => count.has_names() || pool.has_names(),
            Expression::Number(_) => !self.has_numbers,
            _ => node.has_names(),
        };
        match is_arithmetic {
            true => Err(Error::refused(
                "names are no numbers, so nothing can be worked out with them here",
                "count them after a colon, as in 3 coins: 2 * (number of heads)",
            )),
            false => Ok(()),
        }
    }
}
