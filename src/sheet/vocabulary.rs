//! What headings say. A sheet is read without them where its numbers leave no doubt; they settle the rest.

use super::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// The largest or smallest of other cells, if the numbers bear that out: Max and Min are also pupils.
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
    Roll,
}

/// In order of precedence. Words match whole, except in scripts that have no spaces.
const WORDS: [(Role, &str); 9] = [
    (Role::Extreme, "max min maximum minimum highest lowest"),
    (
        Role::Derived,
        "% percent percentage pct relative rel cumulative cum running expected expect theory theoretical probability prob \
         proportion share fraction ratio mean average avg median mode difference diff deviation fx sd ways prediction predicted guess \
         prozent anteil erwartet kumuliert mittelwert durchschnitt wahrscheinlichkeit pourcentage moyenne attendu théorique cumulé \
         probabilité porcentaje relativa media promedio esperado esperada acumulada probabilidad процент среднее \
         频率 頻率 百分 比例 平均 概率 期望 理论 累计 累積 相対 割合 確率",
    ),
    (
        Role::Count,
        "count counts frequency frequencies freq tally tallies observed occurrences times often many anzahl häufigkeit effectif \
         effectifs fréquence frecuencia veces cantidad frequência frequenza conteggio aantal frequentie antal liczba częstość \
         частота количество 次数 次數 频数 頻數 回数 度数 횟수 빈도 도수",
    ),
    (
        Role::Label,
        "timestamp time date day year period name names student pupil player person id no nr # index row age email class room seed note \
         notes comment comments zeit datum schüler nom élève nombre alumno fecha имя № 序号 编号 学号 姓名 时间 日期 学生 班级 番号 名前",
    ),
    (
        Role::Group,
        "group groups team sample pair table gruppe groupe équipe grupo equipo gruppo groep группа 组 組 班",
    ),
    (
        Role::Total,
        "total totals sum sums all overall gesamt summe insgesamt somme suma soma totale somma totaal som razem итого всего сумма 合计 合計 总计 總計 总数 总和 点数和 합계",
    ),
    (
        Role::Outcome,
        "face faces score scores outcome result results value side pips spots augenzahl augen augensumme ergebnis valeur résultat cara valor resultado faccia ogen грань очки 点数 點數 出目 结果",
    ),
    (
        Role::Die,
        "die dice red blue green white black yellow würfel dé dado кубик 骰子 サイコロ",
    ),
    (
        Role::Roll,
        "roll rolls throw throws toss trial try attempt wurf versuch lancer essai tirada lanzamiento lancio worp бросок 第 投",
    ),
];

/// From one upward, in each language.
const NUMBERS: [&str; 8] = [
    "ones twos threes fours fives sixes sevens eights nines tens elevens twelves",
    "eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    "un deux trois quatre cinq six sept huit neuf dix onze douze",
    "uno dos tres cuatro cinco seis siete ocho nueve diez once doce",
    "uno due tre quattro cinque sei sette otto nove dieci undici dodici",
    "один два три четыре пять шесть",
    "一 二 三 四 五 六 七 八 九 十 十一 十二",
    "⚀ ⚁ ⚂ ⚃ ⚄ ⚅",
];

pub(super) fn role(cell: &Cell) -> Option<Role> {
    let text = cell.word()?.to_lowercase();
    let words: Vec<&str> = text.split(|c: char| !c.is_alphabetic()).collect();
    let has = |word: &str| {
        if word.chars().all(|c| c.is_alphabetic() && c < '\u{2e80}') {
            words.contains(&word)
        } else {
            text.contains(word)
        }
    };
    if ["number of", "no. of", "nombre de", "número de"]
        .iter()
        .any(|phrase| text.starts_with(phrase))
    {
        return (has("times") || has("rolls") || has("throws") || has("fois"))
            .then_some(Role::Count);
    }
    let found = |wanted: Role| {
        WORDS
            .iter()
            .any(|(role, list)| *role == wanted && list.split(' ').any(has))
    };
    match WORDS
        .iter()
        .map(|(role, _)| *role)
        .find(|role| found(*role))?
    {
        // "Total count" adds up other counts, and "Student's roll" or "Roll #2" is a roll.
        Role::Count if found(Role::Total) => Some(Role::Total),
        Role::Label | Role::Group if found(Role::Outcome) => Some(Role::Outcome),
        Role::Label | Role::Group if found(Role::Die) => Some(Role::Die),
        Role::Label if found(Role::Roll) => Some(Role::Roll),
        role => Some(role),
    }
}

/// The sum that a label names in words: `Three`, `3s`, `Face 3`, `3点`.
pub(super) fn named_sum(cell: &Cell) -> Option<i64> {
    let text = cell.word()?.to_lowercase();
    let text = ["face", "sum", "score", "side", "total"]
        .iter()
        .find_map(|prefix| text.strip_prefix(prefix))
        .unwrap_or(&text);
    let text = text
        .trim_start_matches([' ', '=', '_'])
        .trim_end_matches(['点', '點']);
    let in_words = |list: &str| {
        list.split(' ')
            .position(|word| word == text)
            .map(|index| index as i64 + 1)
    };
    let english = crate::text::NUMBER_WORDS
        .iter()
        .position(|word| *word == text)
        .map(|number| number as i64);
    english
        .or_else(|| NUMBERS.into_iter().find_map(in_words))
        .or_else(|| text.trim_end_matches(['s', '\'', '’']).parse().ok())
}

/// Whether a heading numbers or letters its line, like "Roll 2" or "Class B".
pub(super) fn is_numbered(heading: &Cell) -> bool {
    let text = heading.to_string();
    text.contains(|c: char| c.is_ascii_digit())
        || text
            .rsplit_once(' ')
            .is_some_and(|(_, last)| last.len() == 1 && last.chars().all(char::is_alphabetic))
}

/// Whether each of some values is the largest of its `others`, or each the smallest.
pub(super) fn are_extremes(values: impl Iterator<Item = (Option<i64>, Vec<i64>)> + Clone) -> bool {
    values
        .clone()
        .all(|(value, others)| value == others.into_iter().max())
        || { values }.all(|(value, others)| value == others.into_iter().min())
}
