//! Grows a tree from what the parser finds, and decides which move each annotation belongs to.

use std::mem;

use super::{comment, header::USUAL_START, tag::unescape};
use crate::{GameResult, GameTree, Move, Nag, NodeId, Position};

pub(super) struct Builder {
    tree: GameTree,
    current: NodeId,
    /// The moves whose variations are open.
    branches: Vec<NodeId>,
    /// Whether a bracket came after the last move, so that a comment introduces the next.
    after_bracket: bool,
    intro: String,
    /// Glyphs before the first move of a variation; `None` anywhere else.
    early_nags: Option<Vec<Nag>>,
}

impl Builder {
    pub(super) fn new() -> Self {
        Self {
            tree: GameTree::new(*USUAL_START),
            current: NodeId::ROOT,
            branches: Vec::new(),
            after_bracket: false,
            intro: String::new(),
            early_nags: None,
        }
    }

    pub(super) fn tag(&mut self, name: &[u8], value: &[u8]) {
        self.tree.set_tag(&String::from_utf8_lossy(name), unescape(value));
    }

    pub(super) fn start(&mut self, position: Position) {
        self.tree.set_start(position);
    }

    pub(super) fn play(&mut self, mv: Option<Move>, position: &Position) {
        self.current = self.tree.append(self.current, mv, *position);
        if mem::take(&mut self.after_bracket) {
            let notes = self.tree.notes_mut(self.current);
            notes.intro = mem::take(&mut self.intro);
            notes.nags = self.early_nags.take().unwrap_or_default();
        }
    }

    pub(super) fn comment(&mut self, text: &[u8]) {
        let text = String::from_utf8_lossy(text);
        if self.after_bracket {
            comment::append_text(&mut self.intro, &text);
        } else {
            comment::read(&text, self.tree.notes_mut(self.current));
        }
    }

    pub(super) fn nag(&mut self, nag: Nag) {
        self.early_nags.as_mut().unwrap_or(&mut self.tree.notes_mut(self.current).nags).push(nag);
    }

    pub(super) fn open_variation(&mut self) {
        self.branches.push(self.current);
        self.current = self.tree[self.current].parent().expect("the parser has seen a move");
        (self.after_bracket, self.early_nags) = (true, Some(Vec::new()));
    }

    pub(super) fn close_variation(&mut self) {
        let branch = self.branches.pop().expect("the parser has seen the variation open");
        if let Some(nags) = self.early_nags.take() {
            // It had no move, so it was a remark in brackets.
            self.current = branch;
            self.tree.notes_mut(branch).nags.extend(nags);
        }
        self.end_line();
        (self.current, self.after_bracket) = (branch, true);
    }

    pub(super) fn finish(mut self, result: GameResult) -> GameTree {
        self.end_line();
        self.tree.result = result;
        self.tree
    }

    /// Text that found no move to introduce goes to the last one.
    fn end_line(&mut self) {
        comment::read(&mem::take(&mut self.intro), self.tree.notes_mut(self.current));
    }
}
