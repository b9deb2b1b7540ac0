//! Fits the table of prices to the development set, and measures it. The script `fit` runs this.

mod figures;
mod inputs;
mod search;

use std::error::Error;
use std::{env, fs};

use unbake::fitting::{self, ROWS};

use crate::inputs::Answer;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(env::args().skip(1));
    let [set, path, mode @ ..] = &Vec::from_iter(arguments.iter().map(String::as_str))[..] else {
        return Err("give the development set and the table".into());
    };
    let (inputs, table) = (inputs::read(&fs::read(set)?)?, fs::read_to_string(path)?);
    let part = |name: &str| Vec::from_iter(inputs.iter().filter(|input| input.part == name));
    fitting::set(&Vec::from_iter(table.lines().filter_map(price_in).map(|(.., value)| value)));
    match mode {
        [] => {
            let mut values = Vec::from_iter(ROWS.iter().map(|&(.., start)| start));
            // A price can be judged only through a confidence, so the first fit has one of its own.
            search::fit(&mut values, &part("prices"), Answer::loss_in_text, |group| {
                group != "held"
            });
            let is_confidence = |group: &str| group == "confidence";
            for (value, &(.., start)) in
                values.iter_mut().zip(ROWS).filter(|it| is_confidence(it.1.0))
            {
                *value = start;
            }
            search::fit(
                &mut values,
                &part("confidence"),
                Answer::loss_in_confidence,
                is_confidence,
            );
            fs::write(path, with_values(&table, &values))?;
            figures::print(&part("test"));
        }
        ["measure"] => figures::print(&part("test")),
        // Whoever studies misses changes the code to suit them, so the test's are never shown.
        ["measure", group] => figures::print_misses(&part("prices"), group),
        _ => return Err("give no argument, or `measure [GROUP]`".into()),
    }
    Ok(())
}

/// If `line` of the table is a price: its row, what stands before its fitted value, and that value.
fn price_in(line: &str) -> Option<(usize, &str, f32)> {
    let (head, value) = line.split_once(" => ")?;
    let row = ROWS.iter().position(|row| head.trim_start().split(':').next() == Some(row.1))?;
    Some((row, head, value.strip_suffix(',')?.parse().ok()?))
}

/// The source of the table, with `values` as the fitted ones.
fn with_values(table: &str, values: &[f32]) -> String {
    let line = |line| match price_in(line) {
        Some((row, head, _)) if ROWS[row].2 == "percent" => format!("{head} => {},\n", values[row]),
        Some((row, head, _)) => format!("{head} => {:?},\n", values[row]),
        None => format!("{line}\n"),
    };
    table.lines().map(line).collect()
}
