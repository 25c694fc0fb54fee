//! PGN's export format.

use std::fmt::{self, Write};

use arrayvec::ArrayString;

use super::{comment, header::USUAL_START};
use crate::{Color, GameTree, NodeId, Notes, Variant};

const MAX_LINE_BYTES: usize = 79;

/// With `Result`, the tags that every game has, and their values when unknown.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
const DERIVED_TAGS: [&str; 4] = ["Result", "Variant", "SetUp", "FEN"];

/// Writes export PGN, with the blank line that ends a game.
impl fmt::Display for GameTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut writer = Writer { tree: self, text: String::with_capacity(2048), line_start: 0, word_start: 0 };
        writer.tags();
        writer.movetext()?;
        f.write_str(&writer.text)
    }
}

/// What is left to write, kept on a stack of our own since variations can nest deeply.
enum Step {
    /// The moves after this node.
    Continue(NodeId),
    /// This alternative, then those after it.
    Variation(NodeId),
    Close,
}

struct Writer<'a> {
    tree: &'a GameTree,
    text: String,
    line_start: usize,
    /// The last space at which the line may be broken.
    word_start: usize,
}

impl Writer<'_> {
    fn tags(&mut self) {
        let (tree, start) = (self.tree, self.tree.start());
        for (name, unknown) in ROSTER {
            self.tag(name, tree.tag(name).unwrap_or(unknown));
        }
        self.tag("Result", tree.result.as_str());
        for (name, value) in tree.tags() {
            let mut written = ROSTER.iter().map(|(name, _)| name).chain(&DERIVED_TAGS);
            if !name.is_empty() && !written.any(|known| known.eq_ignore_ascii_case(name)) {
                self.tag(name, value);
            }
        }
        if start.variant() == Variant::Chess960 {
            self.tag("Variant", "Chess960");
        }
        if *start != *USUAL_START {
            self.tag("SetUp", "1");
            self.tag("FEN", &start.to_string());
        }
        self.new_line("\n");
    }

    fn tag(&mut self, name: &str, value: &str) {
        self.text.push('[');
        self.text.extend(name.chars().map(|symbol| if symbol.is_ascii_alphanumeric() { symbol } else { '_' }));
        self.text.push_str(" \"");
        for symbol in value.chars() {
            if matches!(symbol, '"' | '\\') {
                self.text.push('\\');
            }
            self.text.push(if symbol.is_control() || matches!(symbol, '\u{2028}' | '\u{2029}') { ' ' } else { symbol });
        }
        self.text.push_str("\"]\n");
    }

    fn movetext(&mut self) -> fmt::Result {
        let tree = self.tree;
        self.comment("", &tree[NodeId::ROOT].notes().intro);
        self.annotations(tree[NodeId::ROOT].notes())?;
        let (mut steps, mut interrupted) = (vec![Step::Continue(NodeId::ROOT)], true);
        while let Some(step) = steps.pop() {
            match step {
                Step::Continue(parent) => {
                    let Some(id) = tree.children(parent).next() else { continue };
                    interrupted = self.annotated_move(id, interrupted)?;
                    steps.push(Step::Continue(id));
                    steps.extend(tree.next_sibling(id).map(Step::Variation));
                }
                Step::Variation(id) => {
                    self.word("(");
                    interrupted = self.annotated_move(id, true)?;
                    steps.extend(tree.next_sibling(id).map(Step::Variation));
                    steps.extend([Step::Close, Step::Continue(id)]);
                }
                Step::Close => {
                    self.attach(")");
                    interrupted = true;
                }
            }
        }
        self.word(tree.result.as_str());
        self.new_line("\n\n");
        Ok(())
    }

    /// Black's move has a number only if the line was interrupted. Returns whether a comment now interrupts it.
    fn annotated_move(&mut self, id: NodeId, interrupted: bool) -> Result<bool, fmt::Error> {
        let node = &self.tree[id];
        let before = self.tree[node.parent().unwrap_or(NodeId::ROOT)].position();
        let introduced = self.comment("", &node.notes().intro);
        let mut word = ArrayString::<24>::new();
        match before.side_to_move() {
            Color::White => write!(word, "{}. ", before.fullmove_number())?,
            Color::Black if interrupted || introduced => write!(word, "{}... ", before.fullmove_number())?,
            Color::Black => {}
        }
        match node.mv() {
            Some(mv) => word.push_str(&before.san_leading_to(mv, node.position())),
            None => word.push_str("--"),
        }
        self.token(&word);
        self.annotations(node.notes())
    }

    fn annotations(&mut self, notes: &Notes) -> Result<bool, fmt::Error> {
        for nag in &notes.nags {
            self.word(&format!("${}", nag.0));
        }
        Ok(self.comment(&comment::commands(notes)?, &notes.comment))
    }

    /// Writes a comment unless it is empty, and says whether it did.
    ///
    /// PGN cannot escape a brace, so braces become brackets. No line starts like a tag or a `%` escape.
    fn comment(&mut self, commands: &str, text: &str) -> bool {
        let mut safe = String::new();
        if !text.is_empty() {
            let printable = text.replace(|symbol: char| symbol.is_control() && !symbol.is_whitespace(), " ");
            comment::append_text(&mut safe, &printable.replace('{', "(").replace('}', ")"));
        }
        if commands.is_empty() && safe.is_empty() {
            return false;
        }
        self.token("{");
        self.attach(commands);
        for (index, paragraph) in safe.split("\n\n").enumerate() {
            if index > 0 {
                self.new_line("\n\n");
            }
            for word in paragraph.split_ascii_whitespace() {
                if self.text.ends_with('{') {
                    self.attach(word);
                } else if word.starts_with(['[', '%']) {
                    self.attach(" ");
                    self.attach(word);
                } else {
                    self.word(word);
                }
            }
        }
        self.attach("}");
        true
    }

    /// A word that may follow an opening bracket closely.
    fn token(&mut self, token: &str) {
        if self.text.ends_with('(') { self.attach(token) } else { self.word(token) }
    }

    fn word(&mut self, word: &str) {
        if self.text.len() > self.line_start {
            self.word_start = self.text.len();
            self.text.push(' ');
        }
        self.attach(word);
    }

    /// Adds to the last word, which moves to a new line if it no longer fits.
    fn attach(&mut self, text: &str) {
        self.text.push_str(text);
        if self.text.len() - self.line_start > MAX_LINE_BYTES && self.word_start > self.line_start {
            self.text.replace_range(self.word_start..=self.word_start, "\n");
            self.line_start = self.word_start + 1;
        }
    }

    fn new_line(&mut self, ending: &str) {
        self.text.push_str(ending);
        self.line_start = self.text.len();
    }
}
