//! The keyboard and the screen, or the pipes that stand for them.
//!
//! Lines are read on a thread of their own, and only when asked for. They arrive on one channel with the game's events
//! and Ctrl-C, so that a flag can fall while the user is typing.

use std::{
    io::{self, BufRead, BufReader, IsTerminal, Read, Write},
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::Duration,
};

use anstream::{AutoStream, ColorChoice};
use anyhow::ensure;
use encoding_rs_io::DecodeReaderBytes;
use kaligono_play::Event;
use rustyline::{Behavior, Config, DefaultEditor, ExternalPrinter, error::ReadlineError};

const MAX_LINE_BYTES: u64 = 1 << 16;

pub(crate) enum Input {
    Line(String),
    /// Ctrl-C, or the end of the input.
    End,
    Event(Box<Event>),
}

/// Given a prompt, gives the next line, or `None` at the end.
type LineSource = Box<dyn FnMut(&str) -> anyhow::Result<Option<String>> + Send>;

pub(crate) struct Console {
    prompts: Sender<String>,
    sender: Sender<anyhow::Result<Input>>,
    inputs: Receiver<anyhow::Result<Input>>,
    /// Writes above a line that is being edited.
    printer: Option<Box<dyn ExternalPrinter>>,
    interactive: bool,
    reading: bool,
}

impl Console {
    pub(crate) fn new() -> anyhow::Result<Self> {
        let interactive = io::stdin().is_terminal();
        let (mut source, printer) = if interactive { keyboard()? } else { (pipe(), None) };
        let ((prompts, requests), (sender, inputs)) = (mpsc::channel::<String>(), mpsc::channel());
        let (lines, signals) = (sender.clone(), sender.clone());
        thread::spawn(move || {
            for prompt in requests {
                lines.send(source(&prompt).map(|line| line.map_or(Input::End, Input::Line))).ok();
            }
        });
        ctrlc::set_handler(move || drop(signals.send(Ok(Input::End))))?;
        Ok(Self { prompts, sender, inputs, printer, interactive, reading: false })
    }

    /// Whether a person is typing.
    pub(crate) fn is_interactive(&self) -> bool {
        self.interactive
    }

    pub(crate) fn has_color() -> bool {
        AutoStream::choice(&io::stdout()) != ColorChoice::Never
    }

    /// A listener that adds a session's events to the inputs.
    pub(crate) fn listener(&self) -> impl FnMut(&Event) + Send + 'static {
        let sender = self.sender.clone();
        move |event| drop(sender.send(Ok(Input::Event(Box::new(event.clone())))))
    }

    /// Has one line read, unless that is already under way.
    pub(crate) fn request_line(&mut self, prompt: String) {
        if !std::mem::replace(&mut self.reading, true) {
            self.prompts.send(prompt).ok();
        }
    }

    /// The next input, if one comes in time.
    pub(crate) fn next(&mut self, patience: Duration) -> anyhow::Result<Option<Input>> {
        let input = self.inputs.recv_timeout(patience).ok().transpose()?;
        self.reading &= !matches!(input, Some(Input::Line(_)));
        Ok(input)
    }

    pub(crate) fn say(&mut self, text: &str) -> anyhow::Result<()> {
        match &mut self.printer {
            Some(printer) if self.reading => printer.print(format!("{text}\n"))?,
            _ => writeln!(anstream::stdout(), "{text}")?,
        }
        Ok(())
    }

    /// Says on stderr why something was not done.
    pub(crate) fn complain(&mut self, error: &anyhow::Error) -> anyhow::Result<()> {
        let mut sentence = format!("{error:#}");
        sentence.get_mut(..1).map(str::make_ascii_uppercase);
        if !sentence.ends_with(['.', '?']) {
            sentence.push('.');
        }
        if self.interactive && self.reading { self.say(&sentence) } else { Ok(writeln!(io::stderr(), "{sentence}")?) }
    }
}

fn keyboard() -> anyhow::Result<(LineSource, Option<Box<dyn ExternalPrinter>>)> {
    // Without bracketed paste, pasted lines are read one by one, as if typed.
    let config = Config::builder().auto_add_history(true).bracketed_paste(false).behavior(Behavior::PreferTerm).build();
    let mut editor = DefaultEditor::with_config(config)?;
    let printer = editor.create_external_printer().ok().map(|printer| Box::new(printer) as _);
    let source = move |prompt: &str| match editor.readline(prompt) {
        Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
        line => Ok(Some(line?)),
    };
    Ok((Box::new(source), printer))
}

fn pipe() -> LineSource {
    let mut input = BufReader::new(DecodeReaderBytes::new(io::stdin()));
    Box::new(move |_| {
        let mut line = Vec::new();
        let length = input.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line)?;
        ensure!(length as u64 <= MAX_LINE_BYTES, "a line of input may have at most {MAX_LINE_BYTES} bytes");
        Ok((length > 0).then(|| String::from_utf8_lossy(&line).into_owned()))
    })
}
