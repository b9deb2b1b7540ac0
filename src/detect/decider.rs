//! Gathers the head of an input, and then feeds the decision about its main encoding.

use super::decision::Decision;
use super::scan::Searched;
use crate::options::HEAD;
use crate::{InputType, Options};

pub(crate) struct Decider {
    pub(super) options: Options,
    pub(super) head: Vec<u8>,
    pub(super) decision: Option<Box<Decision>>,
}

impl Decider {
    pub(super) fn new(options: &Options) -> Self {
        Self { options: options.clone(), head: Vec::new(), decision: None }
    }

    /// Takes the next bytes. Under `line_buffered` they have a line end only as their last.
    pub(super) fn feed(&mut self, input: &[u8], last: bool) {
        let ends_line = self.options.line_buffered && input.ends_with(b"\n");
        let whole_head = |bytes: &[u8]| last || ends_line || bytes.len() >= HEAD;
        if let Some(decision) = &mut self.decision {
            decision.feed(input, last, &self.options);
        } else if self.head.is_empty() && whole_head(input) {
            self.start(input, last);
        } else {
            let (more, rest) = input.split_at(input.len().min(HEAD - self.head.len()));
            self.head.extend_from_slice(more);
            if whole_head(&self.head) {
                let head = std::mem::take(&mut self.head);
                self.start(&head, false);
                self.decision.iter_mut().for_each(|it| it.feed(rest, last, &self.options));
            }
        }
        if let Some(decision) = self.decision.as_mut().filter(|_| ends_line && !last) {
            decision.end_line(&self.options);
        }
    }

    /// Makes the decision from `input`, which opens with all of the head.
    fn start(&mut self, input: &[u8], last: bool) {
        let decision = Box::new(Decision::new(&input[..input.len().min(HEAD)], &self.options));
        self.decision.insert(decision).feed(input, last, &self.options);
    }

    /// The input's type, once its head is known.
    pub(crate) fn input_type(&self) -> Option<InputType> {
        self.decision.as_ref().map(|decision| decision.input_type())
    }

    pub(crate) fn searched(&self) -> Searched {
        self.decision.as_ref().map_or(Searched::NOTHING, |it| it.searched(&self.options))
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// Whether something other than the bytes has decided.
    pub(crate) fn is_settled(&self) -> bool {
        self.decision.as_ref().is_some_and(|decision| decision.is_settled())
    }
}
