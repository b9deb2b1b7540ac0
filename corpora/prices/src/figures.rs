//! Prints how right the answers are, and how well their confidence says so.

use std::collections::BTreeMap;

use crate::inputs::{Answer, Input};

/// The confidence from which a guess carries no warning.
const SURE: f64 = 0.9;
const BANDS: [f64; 6] = [0.0, 0.6, 0.9, 0.99, 0.999, f64::INFINITY];

/// Two tables in Markdown: by group, and by confidence.
pub fn print(inputs: &[&Input]) {
    let answers = Vec::from_iter(inputs.iter().map(|input| input.answer()));
    let mut groups = BTreeMap::<&str, Vec<Answer>>::new();
    for (input, &answer) in inputs.iter().zip(&answers) {
        input.groups.iter().for_each(|group| groups.entry(group).or_default().push(answer));
    }
    println!(
        "| group | inputs | right | given 0.9 or more | of those, right | of those given 0.99 or more, right |"
    );
    println!("|---|---|---|---|---|---|");
    for (group, answers) in &groups {
        let [sure, surer] = [SURE, 0.99].map(|low| within(answers, low, f64::INFINITY));
        let (count, share) = (answers.len(), 100.0 * sure.len() as f64 / answers.len() as f64);
        let [all, sure, surer] = [answers, &sure, &surer].map(|answers| percent_right(answers));
        println!("| {group} | {count} | {all:.1} | {share:.1} | {sure:.2} | {surer:.2} |");
    }
    println!("\n| confidence from | inputs | mean confidence | right |\n|---|---|---|---|");
    for band in BANDS.windows(2) {
        let answers = within(&answers, band[0], band[1]);
        let mean =
            100.0 * answers.iter().map(|it| it.confidence).sum::<f64>() / answers.len() as f64;
        println!(
            "| {} | {} | {mean:.2} | {:.2} |",
            band[0],
            answers.len(),
            percent_right(&answers)
        );
    }
}

fn within(answers: &[Answer], low: f64, high: f64) -> Vec<Answer> {
    answers.iter().copied().filter(|it| (low..high).contains(&it.confidence)).collect()
}

fn percent_right(answers: &[Answer]) -> f64 {
    100.0 * answers.iter().filter(|it| it.is_right).count() as f64 / answers.len() as f64
}

/// A line for each input of `group` that is read wrongly or in doubt, with the words at fault.
pub fn print_misses(inputs: &[&Input], group: &str) {
    for input in inputs.iter().filter(|input| input.groups.iter().any(|it| it.contains(group))) {
        let Answer { encoding, confidence, is_right, .. } = input.answer();
        if !is_right || confidence < SURE {
            let found =
                input.options.decode(&input.bytes).map(|it| it.into_string()).unwrap_or_default();
            let words = |text: &str, other: &str| {
                let is_telling =
                    |word: &&str| !word.is_ascii() && (is_right || !other.contains(word));
                let words = Vec::from_iter(text.split_ascii_whitespace().filter(is_telling));
                String::from_iter(words.join(" ").chars().take(40))
            };
            let (verdict, truth) = (if is_right { "doubt" } else { "wrong" }, input.encoding);
            println!(
                "{verdict} {confidence:.3} {}: {} as {encoding}: {:?} / {:?}",
                input.groups.join(", "),
                truth.map_or("another", |truth| truth.name()),
                words(&input.text, &found),
                words(&found, &input.text),
            );
        }
    }
}
