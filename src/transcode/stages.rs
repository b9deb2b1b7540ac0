//! The edits that follow decoding, in order: declarations, repair, an added meta, a BOM.

use super::insert::Insert;
use super::relabel::Relabel;
use crate::chunk::{BOM, Buffer};
use crate::mojibake::Repair;
use crate::{DeclarationMode, InputType, Options};

/// Each stage is dropped when its work is done, and text then passes without a copy.
pub(super) struct Stages {
    relabel: Option<Relabel>,
    repair: Option<Box<Repair>>,
    insert: Option<Insert>,
    bom: bool,
    spare: Buffer,
}

impl Stages {
    pub(super) fn new(options: &Options, input_type: InputType) -> Self {
        let edits = &options.edits;
        let inserts = edits.declaration == DeclarationMode::Rewrite && input_type.is_markup();
        Self {
            relabel: Relabel::new(edits.declaration, input_type),
            repair: edits.repair.then(|| Box::new(Repair::new(options, input_type))),
            insert: inserts.then(|| {
                Insert::new(input_type, if edits.bom { BOM.len() } else { 0 }, options.window)
            }),
            bom: edits.bom,
            spare: Buffer::default(),
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.relabel.is_none() && self.repair.is_none() && self.insert.is_none() && !self.bom
    }

    pub(super) fn repairs(&self) -> u64 {
        self.repair.as_ref().map_or(0, |repair| repair.repairs())
    }

    /// Replaces `text` with what can be passed on. `scan_end` is where the scan limit falls in it.
    pub(super) fn run(&mut self, text: &mut Buffer, scan_end: Option<usize>, last: bool) {
        if let Some(relabel) = &mut self.relabel {
            let (within, beyond) = text.split_at(scan_end.unwrap_or(text.len()));
            self.spare.clear();
            if relabel.feed(within, last || scan_end.is_some(), &mut self.spare) {
                self.spare.push(beyond);
                std::mem::swap(text, &mut self.spare);
            }
            self.relabel.take_if(|relabel| relabel.is_done());
        }
        if let Some(repair) = &mut self.repair {
            text.pass_through(&mut self.spare, |text, out| repair.feed(text, last, out));
        }
        if let Some(insert) = &mut self.insert {
            let done = text.pass_through(&mut self.spare, |text, out| insert.feed(text, last, out));
            self.insert.take_if(|_| done);
        }
        if self.bom && !text.is_empty() {
            text.pass_through(&mut self.spare, |text, out| {
                [BOM, text].into_iter().for_each(|part| out.push(part))
            });
            self.bom = false;
        }
    }
}
