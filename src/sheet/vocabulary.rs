//! What headings say. A sheet is read without them where its numbers leave no doubt; they settle
//! the rest.

use super::cell::Cell;
use super::numerals::{has_digit, has_letter};
use crate::text::NUMBER_WORDS;

/// What a heading says of the cells that it heads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// The largest or smallest of other cells, if the numbers agree: Max and Min are also pupils.
    Extreme,
    /// Worked out from the data: a mean, a percentage, what was expected.
    Derived,
    /// How often.
    Count,
    /// Who, when or which.
    Label,
    /// A label that stands for several rolls.
    Group,
    /// Either a total of other cells or, over a tally, the sum rolled.
    Total,
    /// The face or sum rolled.
    Outcome,
    /// One die of a roll.
    Die,
    /// One whole roll.
    Roll,
}

impl Role {
    /// A heading with words of several roles has the first of them, with the exceptions in
    /// [`role_of`].
    const BY_PRECEDENCE: [Self; 9] = [
        Self::Extreme,
        Self::Derived,
        Self::Count,
        Self::Label,
        Self::Group,
        Self::Total,
        Self::Outcome,
        Self::Die,
        Self::Roll,
    ];

    /// The words that give a heading this role, parted by spaces.
    fn words(self) -> &'static str {
        match self {
            Self::Extreme => EXTREME_WORDS,
            Self::Derived => DERIVED_WORDS,
            Self::Count => COUNT_WORDS,
            Self::Label => LABEL_WORDS,
            Self::Group => GROUP_WORDS,
            Self::Total => TOTAL_WORDS,
            Self::Outcome => OUTCOME_WORDS,
            Self::Die => DIE_WORDS,
            Self::Roll => ROLL_WORDS,
        }
    }
}

const EXTREME_WORDS: &str = "max min maximum minimum highest lowest";

const DERIVED_WORDS: &str = "\
    % percent percentage pct relative rel cumulative cum running expected expect theory \
    theoretical probability prob proportion share fraction ratio mean average avg median mode \
    difference diff deviation fx sd ways prediction predicted guess prozent anteil erwartet \
    kumuliert mittelwert durchschnitt wahrscheinlichkeit pourcentage moyenne attendu théorique \
    cumulé probabilité porcentaje relativa media promedio esperado esperada acumulada \
    probabilidad процент среднее 频率 頻率 百分 比例 平均 概率 期望 理论 累计 累積 相対 割合 確率";

const COUNT_WORDS: &str = "\
    count counts frequency frequencies freq tally tallies observed occurrences times often many \
    anzahl häufigkeit effectif effectifs fréquence frecuencia veces cantidad frequência frequenza \
    conteggio aantal frequentie antal liczba częstość частота количество 次数 次數 频数 頻數 回数 \
    度数 횟수 빈도 도수";

const LABEL_WORDS: &str = "\
    timestamp time date day year period name names student pupil player person id no nr # index \
    row age email class room seed note notes comment comments zeit datum schüler nom élève nombre \
    alumno fecha имя № 序号 编号 学号 姓名 时间 日期 学生 班级 番号 名前";

const GROUP_WORDS: &str = "\
    group groups team sample pair table gruppe groupe équipe grupo equipo gruppo groep группа 组 \
    組 班";

const TOTAL_WORDS: &str = "\
    total totals sum sums all overall gesamt summe insgesamt somme suma soma totale somma totaal \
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

/// "Number of times" is a count, but "Number of heads" says nothing that is known.
const NUMBER_OF: [&str; 4] = ["number of", "no. of", "nombre de", "número de"];
const NUMBER_OF_WHAT: [&str; 4] = ["times", "rolls", "throws", "fois"];

/// What may stand before a sum, as in "Face 3".
const SUM_PREFIXES: [&str; 5] = ["face", "sum", "score", "side", "total"];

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

/// The scripts of China, Japan and Korea begin here. Their words are found inside longer ones.
const FIRST_EAST_ASIAN: char = '\u{2e80}';

/// A heading in lower case, ready to be searched.
struct HeadingText<'a> {
    text: &'a str,
    words: Vec<&'a str>,
}

impl<'a> HeadingText<'a> {
    fn new(text: &'a str) -> Self {
        let words = text.split(|c: char| !c.is_alphabetic()).collect();
        Self { text, words }
    }

    /// Words match whole, except for signs and in scripts that have no spaces.
    fn has(&self, word: &str) -> bool {
        let must_match_whole = word
            .chars()
            .all(|c| c.is_alphabetic() && c < FIRST_EAST_ASIAN);
        if must_match_whole {
            self.words.contains(&word)
        } else {
            self.text.contains(word)
        }
    }

    fn suggests(&self, role: Role) -> bool {
        role.words().split(' ').any(|word| self.has(word))
    }
}

pub(super) fn role_of(cell: &Cell) -> Option<Role> {
    let text = cell.word()?.to_lowercase();
    let heading = HeadingText::new(&text);

    if NUMBER_OF.iter().any(|phrase| text.starts_with(phrase)) {
        let is_count = NUMBER_OF_WHAT.iter().any(|word| heading.has(word));
        return if is_count { Some(Role::Count) } else { None };
    }

    let first_role = Role::BY_PRECEDENCE
        .into_iter()
        .find(|&role| heading.suggests(role))?;

    // "Total count" adds up other counts, and "Student's roll" or "Roll #2" is a roll.
    let role = match first_role {
        Role::Count if heading.suggests(Role::Total) => Role::Total,
        Role::Label | Role::Group if heading.suggests(Role::Outcome) => Role::Outcome,
        Role::Label | Role::Group if heading.suggests(Role::Die) => Role::Die,
        Role::Label if heading.suggests(Role::Roll) => Role::Roll,
        role => role,
    };
    Some(role)
}

pub(super) fn has_role(cell: &Cell, role: Role) -> bool {
    role_of(cell) == Some(role)
}

/// Whether a heading says that what was rolled lies under it.
pub(super) fn announces_rolls(heading: &Cell) -> bool {
    matches!(
        role_of(heading),
        Some(Role::Roll | Role::Die | Role::Outcome)
    )
}

/// Whether a heading numbers or letters its line, like "Roll 2" or "Class B".
pub(super) fn is_numbered(heading: &Cell) -> bool {
    let text = heading.to_string();
    has_digit(&text) || ends_in_lone_letter(&text)
}

fn ends_in_lone_letter(text: &str) -> bool {
    let Some((_, last_word)) = text.rsplit_once(' ') else {
        return false;
    };
    last_word.len() == 1 && has_letter(last_word)
}

/// The sum that a label names in words: `Three`, `3s`, `Face 3`, `3点`.
pub(super) fn named_sum(cell: &Cell) -> Option<i64> {
    let label = cell.word()?.to_lowercase();

    let name = without_sum_prefix(&label)
        .trim_start_matches([' ', '=', '_'])
        .trim_end_matches(['点', '點']);
    if let Some(number) = number_named(name) {
        return Some(number);
    }

    let digits = name.trim_end_matches(['s', '\'', '’']);
    digits.parse().ok()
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
