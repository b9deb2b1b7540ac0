//! What the command prints about itself: the man page, completions and its encodings.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};
use unbake::Encoding;

use super::flags::CommandLine;
use super::help::{EXAMPLES, EXIT_CODES};
use super::values::Generated;
use crate::os;
use crate::outcome::{Failure, Status};

pub fn generate(document: Generated) -> Result<Status, Failure> {
    let text = match document {
        Generated::Man => man_page()?,
        Generated::Bash => completions(Shell::Bash),
        Generated::Zsh => completions(Shell::Zsh),
        Generated::Fish => completions(Shell::Fish),
        Generated::Powershell => completions(Shell::PowerShell),
    };
    os::stdout()?.write_all(&text)?;
    Ok(Status::Done)
}

/// One line for each: its name, and then its other labels.
pub fn list_encodings() -> Result<Status, Failure> {
    let width = Encoding::all().map(|encoding| encoding.name().len()).max().unwrap_or_default();
    let lines = Encoding::all().map(|encoding| {
        let line = format!("{encoding:width$}  {}", Vec::from_iter(encoding.labels()).join(" "));
        line.trim_end().to_owned() + "\n"
    });
    os::stdout()?.write_all(String::from_iter(lines).as_bytes())?;
    Ok(Status::Done)
}

fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut CommandLine::command(), "unbake", &mut script);
    script
}

/// One page for all subcommands, since they share their flags.
fn man_page() -> io::Result<Vec<u8>> {
    let command = CommandLine::command();
    let man = Man::new(command.clone());
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;

    let mut roff = Roff::new();
    roff.control("SH", ["SYNOPSIS"]);
    roff.text([bold("unbake"), roman(" [COMMAND] [OPTIONS] [FILE]...")]);
    verbatim_section(&mut roff, "EXAMPLES", EXAMPLES);
    roff.control("SH", ["COMMANDS"]);
    roff.text([roman("With no command, each input is written as UTF-8.")]);
    for subcommand in command.get_subcommands() {
        let about = subcommand.get_about().map(ToString::to_string);
        roff.control("TP", []).text([bold(subcommand.get_name())]);
        roff.text([roman(about.unwrap_or_default())]);
    }
    roff.to_writer(&mut page)?;

    man.render_options_section(&mut page)?;
    let mut roff = Roff::new();
    verbatim_section(&mut roff, "EXIT STATUS", EXIT_CODES);
    roff.to_writer(&mut page)?;
    Ok(page)
}

fn verbatim_section(roff: &mut Roff, title: &str, text: &str) {
    roff.control("SH", [title]).control("nf", []);
    for line in text.lines() {
        roff.text([roman(line.strip_prefix("  ").unwrap_or(line))]);
    }
    roff.control("fi", []);
}
