//! What headings say. They confirm what the numbers show, or raise a question.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::cell::Cell;
use super::numerals::{has_digit, is_digit};
use crate::dice::{Comparison, SumRange};
use crate::text::{NUMBER_WORDS, ORDINALS};

/// What a heading says of the cells that it heads. One with words of several roles has the first of
/// them, with the exceptions in [`role_of`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// Max and Min, who may be pupils.
    Extreme,
    /// Worked out from the data: a mean, a percentage, what was expected.
    Derived,
    /// How often.
    Count,
    /// Who, when or which.
    Label,
    /// Either a total of other cells or, over a tally, the sum rolled.
    Total,
    /// The face or sum rolled.
    Outcome,
    /// One die of a roll.
    Die,
    /// One whole roll, or its place in a list.
    Roll,
}

impl Role {
    /// Whether it heads labels, workings or counts, and so nothing that was rolled.
    pub fn is_about_the_rolls(self) -> bool {
        matches!(
            self,
            Self::Extreme | Self::Derived | Self::Count | Self::Label
        )
    }

    /// Whether it surely heads what was rolled. "Total" may or may not.
    pub fn heads_rolls(self) -> bool {
        matches!(self, Self::Outcome | Self::Die | Self::Roll)
    }
}

/// The words that give a heading each role, parted by spaces.
const VOCABULARY: [(Role, &str); 8] = [
    (Role::Extreme, "max min"),
    (Role::Derived, DERIVED_WORDS),
    (Role::Count, COUNT_WORDS),
    (Role::Label, LABEL_WORDS),
    (Role::Total, TOTAL_WORDS),
    (Role::Outcome, OUTCOME_WORDS),
    (Role::Die, DIE_WORDS),
    (Role::Roll, ROLL_WORDS),
];

const DERIVED_WORDS: &str = "\
    % percent percentage pct relative rel cumulative cum running expected expect theory \
    theoretical probability prob proportion share fraction ratio mean average avg median mode \
    difference diff deviation fx sd ways prediction predicted guess guessed estimate maximum minimum highest lowest range best stdev variance chi df p prozent anteil erwartet \
    kumuliert mittelwert durchschnitt wahrscheinlichkeit pourcentage moyenne attendu théorique \
    cumulé probabilité porcentaje relativa media promedio esperado esperada acumulada \
    probabilidad процент среднее 频率 頻率 百分 比例 平均 概率 期望 理论 累计 累積 相対 割合 確率";

const COUNT_WORDS: &str = "\
    count counts counta frequency frequencies freq tally tallies observed occurrences times often many \
    anzahl häufigkeit effectif effectifs fréquence frecuencia veces cantidad frequência frequenza \
    conteggio aantal frequentie antal liczba częstość частота количество 次数 次數 频数 頻數 回数 \
    度数 횟수 빈도 도수";

const LABEL_WORDS: &str = "\
    timestamp time date day year years period lesson round name names who student pupil player \
    person id no nr num # index row age email class grade room desk seat seed note notes comment \
    comments example group groups team sample pair table zeit datum schüler gruppe nom élève groupe équipe \
    nombre alumno fecha grupo equipo gruppo groep имя группа № 序号 编号 学号 姓名 时间 日期 学生 \
    组 組 班 番号 名前";

const TOTAL_WORDS: &str = "\
    total totals subtotal sum sums all overall gesamt summe insgesamt somme suma soma totale somma totaal \
    som razem итого всего сумма 合计 合計 总计 總計 总数 总和 点数和 합계";

const OUTCOME_WORDS: &str = "\
    face faces score scores outcome result results value side pips spots augenzahl augen \
    augensumme ergebnis valeur résultat cara valor resultado faccia ogen грань очки 点数 點數 \
    出目 结果";

const DIE_WORDS: &str = "\
    die dice red blue green white black yellow würfel dé dado кубик 骰子 サイコロ";

const ROLL_WORDS: &str = "\
    roll rolls throw throws toss trial try attempt wurf versuch lancer essai tirada lanzamiento \
    lancio worp бросок 第 投";

/// These change nothing in what a heading says.
const FILLER_WORDS: &str = "\
    the of in on my your our each is what which how number grand square squared rolled von de";

/// Phrases that mean something else than their words. The last is what pivot tables call the sums.
const PHRASES: [(&str, Role); 9] = [
    ("most common", Role::Derived),
    ("most frequent", Role::Derived),
    ("e.g", Role::Label),
    ("number of times", Role::Count),
    ("number of rolls", Role::Count),
    ("number of throws", Role::Count),
    ("no. of times", Role::Count),
    ("nombre de fois", Role::Count),
    ("row labels", Role::Outcome),
];

/// What may stand before a sum, as in "Face 3".
const SUM_PREFIXES: [&str; 6] = ["face", "sum", "score", "side", "total", "number of"];

/// From one upward, in each language.
const NUMBER_NAMES: [&str; 8] = [
    "ones twos threes fours fives sixes sevens eights nines tens elevens twelves",
    "eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    "un deux trois quatre cinq six sept huit neuf dix onze douze",
    "uno dos tres cuatro cinco seis siete ocho nueve diez once doce",
    "uno due tre quattro cinque sei sette otto nove dieci undici dodici",
    "один два три четыре пять шесть",
    "一 二 三 四 五 六 七 八 九 十 十一 十二",
    "⚀ ⚁ ⚂ ⚃ ⚄ ⚅",
];

/// How a label covers all sums from one on. `_` stands for the number.
const OPEN_ENDS: [(&str, Comparison); 4] = [
    (
        "_+|≥_|>=_|at least_|_or more|_or over|_and over|_or above|_and above|_and up|_oder mehr|_ou plus|_o más|_以上",
        Comparison::AtLeast,
    ),
    (
        "≤_|<=_|at most_|up to_|_or less|_or fewer|_or under|_and under|_or below|_oder weniger|_ou moins|_o menos|_以下",
        Comparison::AtMost,
    ),
    (">_|more than_|over_|above_", Comparison::Greater),
    ("<_|less than_|fewer than_|under_|below_", Comparison::Less),
];

const CHINESE_NUMERALS: &str = "一二三四五六七八九十";

/// The scripts of China, Japan and Korea begin here. Their words are found inside longer ones.
const FIRST_EAST_ASIAN: char = '\u{2e80}';

static ROLE_OF_WORD: LazyLock<HashMap<&str, Role>> = LazyLock::new(|| {
    let entries = VOCABULARY
        .into_iter()
        .flat_map(|(role, words)| words.split(' ').map(move |word| (word, role)));
    entries.collect()
});

/// Signs, and the words of scripts that have no spaces.
static FOUND_INSIDE_WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let stands_apart = |c: char| c.is_alphabetic() && c < FIRST_EAST_ASIAN;
    let words = VOCABULARY.iter().flat_map(|(_, words)| words.split(' '));
    words.filter(|word| !word.contains(stands_apart)).collect()
});

/// The words of a heading in lower case.
fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
}

/// The words of a heading in lower case that have a role.
fn known_words(text: &str) -> impl Iterator<Item = &str> {
    let has_such_words = !text.is_ascii() || text.contains(['%', '#']);
    let inside = FOUND_INSIDE_WORDS
        .iter()
        .copied()
        .take_while(move |_| has_such_words);
    let apart = words_of(text).filter(|word| ROLE_OF_WORD.contains_key(word));
    apart.chain(inside.filter(move |word| text.contains(word)))
}

/// What any word of a heading suggests. It may be chance, as with the team "Mean Machines".
pub(super) fn role_of(heading: Cell) -> Option<Role> {
    let text = heading.word()?.to_lowercase();
    if let Some((_, role)) = PHRASES.iter().find(|(phrase, _)| text.starts_with(phrase)) {
        return Some(*role);
    }

    let roles: Vec<Role> = known_words(&text).map(|word| ROLE_OF_WORD[word]).collect();
    let first_role = *roles.iter().min()?;
    let is_identifier = matches!(words_of(&text).last(), Some("id" | "no" | "nr" | "num"));

    // "Total count" adds up other counts, and "Student's roll" or "Roll #2" is a roll.
    match first_role {
        Role::Count | Role::Label if roles.contains(&Role::Total) => Some(Role::Total),
        Role::Label if !is_identifier => roles.into_iter().max(),
        role => Some(role),
    }
}

/// The role of a heading that says nothing else: "Mean" or "Student ID", but neither "Mean
/// Machines" nor "Student A".
pub(super) fn plain_role(heading: Cell) -> Option<Role> {
    let role = role_of(heading)?;
    let text = heading.word()?.to_lowercase();

    let is_known = |word| {
        let is_filler = FILLER_WORDS.split(' ').any(|filler| filler == word);
        is_filler || is_lone_letter(word) || known_words(word).next().is_some()
    };
    let is_phrase = PHRASES.iter().any(|(phrase, _)| text.starts_with(phrase));
    let is_plain = is_phrase || words_of(&text).all(is_known) && !is_numbered(heading);
    is_plain.then_some(role)
}

/// Whether a heading says that what was rolled lies under it.
pub(super) fn announces_rolls(heading: Cell) -> bool {
    role_of(heading).is_some_and(|role| !role.is_about_the_rolls())
}

/// Whether a heading numbers or letters its line, like "Roll 2" or "Class B".
pub(super) fn is_numbered(heading: Cell) -> bool {
    let text = heading.to_string();
    has_digit(&text) || text.split(' ').next_back().is_some_and(is_lone_letter)
}

/// Whether a heading is dice, such as `d6` or `2d20`.
pub(super) fn names_dice(heading: Cell) -> bool {
    let parts = heading.word().and_then(|it| it.split_once(['d', 'D']));
    parts.is_some_and(|(count, faces)| {
        count.chars().all(is_digit) && faces.parse::<u64>().is_ok_and(|it| it > 3)
    })
}

fn is_lone_letter(word: &str) -> bool {
    matches!(word.as_bytes(), [letter] if letter.is_ascii_alphabetic())
}

/// Headings of one kind head like things.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum HeadingKind {
    /// "Ada", "Owls". One that begins with no ASCII letter could be any heading in the wrong encoding.
    Name,
    /// "Red", "Die 2".
    Die,
    /// What "Roll 1" shares with "Second roll", or "Pupil A" with "Pupil B".
    Stem(String),
}

pub(super) fn kind_of(heading: Cell) -> HeadingKind {
    let text = heading.to_string();
    let words: Vec<String> = text.split(' ').map(str::to_lowercase).collect();
    let is_capitalised = |word: &str| word.starts_with(|c: char| c.is_ascii_uppercase());
    let is_name = text.split(' ').all(is_capitalised)
        && matches!(plain_role(heading), None | Some(Role::Extreme));

    match role_of(heading) {
        Some(Role::Die) if plain_role(heading).is_some() || is_numbered(heading) => {
            HeadingKind::Die
        }
        _ if is_name && !words.iter().any(|it| is_marker(it)) && !has_digit(&text) => {
            HeadingKind::Name
        }
        _ => {
            let stem: String = words.into_iter().filter(|word| !is_marker(word)).collect();
            HeadingKind::Stem(
                stem.replace(|c: char| c.is_numeric() || CHINESE_NUMERALS.contains(c), ""),
            )
        }
    }
}

/// What tells the members of a series apart: `2nd`, `second`, `tenth`, `two` or `B`.
fn is_marker(word: &str) -> bool {
    let is_number = word.starts_with(is_digit) || NUMBER_WORDS.contains(&word);
    let is_ordinal = ORDINALS.contains(&word) || word.ends_with("nth") || word == "eighth";
    word.is_ascii() && is_number || is_ordinal || is_lone_letter(word)
}

/// The sum that a label names in words: `Three`, `3s`, `Face 3`, `3点`.
pub(super) fn named_sum(label: Cell) -> Option<i64> {
    let label = label.word()?.to_lowercase();

    let name = without_sum_prefix(&label)
        .trim_start_matches([' ', '=', '_'])
        .trim_end_matches(['点', '點']);
    if let Some(number) = number_named(name) {
        return Some(number);
    }

    let digits = name.trim_end_matches(['s', '\'', '’']);
    digits.parse().ok()
}

/// The one number in a label such as "How many 3s?" or "2 heads", which may be a sum. That of
/// "Roll 3", "Group 3" or "R3" is not.
pub(super) fn mentioned_sum(label: Cell) -> Option<i64> {
    let text = label.word()?.to_lowercase();
    let is_numbering = matches!(role_of(label), Some(Role::Label | Role::Die | Role::Roll));
    let is_a_code = is_lone_letter(text.trim_end_matches(is_digit));
    let is_ordinal = ["st", "nd", "rd", "th"].contains(&text.trim_start_matches(is_digit));
    if is_numbering || is_a_code || is_ordinal || speaks_of_several(&text) {
        return None;
    }

    let figures = text.split(|c: char| !is_digit(c) && c != '-');
    let mut numbers: Vec<i64> = figures.filter_map(|figure| figure.parse().ok()).collect();
    if numbers.is_empty() {
        numbers.extend(words_of(&text).filter_map(number_named));
    }
    match numbers[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// What a label says besides its number. Unknown words may change what it means, as in "not 6".
pub(super) fn words_around_sum(label: Cell) -> String {
    let text = label.to_string().to_lowercase();
    let words = words_of(&text).filter(|it| number_named(it).is_none());
    words.map(|it| it.trim_end_matches('s')).collect()
}

/// Whether it has a sign or a word with which a label may cover more than one sum.
fn speaks_of_several(text: &str) -> bool {
    const WORDS: &str = "or and to least most more less fewer over under above below oder ou o";
    let has_word = words_of(text).any(|word| WORDS.split(' ').any(|known| known == word));
    has_word || text.contains(['+', '<', '>', '≤', '≥', '以'])
}

/// `3+`, `<4`, `2-4` or "3 or more".
pub(super) fn sums_covered_by(label: Cell) -> Option<SumRange> {
    let Cell::Text(_, text) = label else {
        return None;
    };
    let text = text.to_lowercase();
    let number = |text: &str| {
        let digits = text.trim().parse::<i32>().ok().map(i64::from);
        digits.or_else(|| number_named(text.trim()))
    };

    let open_ended = OPEN_ENDS.iter().find_map(|(forms, comparison)| {
        let mut ends = forms.split('|').filter_map(|form| form.split_once('_'));
        let bound = ends
            .find_map(|(before, after)| number(text.strip_prefix(before)?.strip_suffix(after)?));
        Some(comparison.with(bound?))
    });
    open_ended.or_else(|| {
        let (low, high) = ["to", "..", "-"]
            .iter()
            .find_map(|it| text.split_once(it))?;
        Some(SumRange::between(number(low)?, number(high)?)).filter(|it| it.low < it.high)
    })
}

fn without_sum_prefix(label: &str) -> &str {
    for prefix in SUM_PREFIXES {
        if let Some(rest) = label.strip_prefix(prefix) {
            return rest;
        }
    }
    label
}

fn number_named(name: &str) -> Option<i64> {
    if name == "none" {
        return Some(0);
    }
    if let Some(number) = NUMBER_WORDS.iter().position(|&word| word == name) {
        return Some(number as i64);
    }

    for names in NUMBER_NAMES {
        if let Some(index) = names.split(' ').position(|word| word == name) {
            return Some(index as i64 + 1);
        }
    }
    None
}
