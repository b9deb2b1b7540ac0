//! Many threads give what one gives.

use std::collections::HashSet;
use std::io::{Cursor, Read};
use std::sync::mpsc;
use std::{panic, thread};

use fastrand::Rng;
use unbake::warc::{Archive, MapPages, Page, Pages, RawRecord, RecordError};

use crate::reading::*;
use crate::writing::*;

const THREADS: usize = 8;

fn line(page: Result<Page, RecordError>) -> String {
    page.map_or_else(|error| format!("{error:?}"), |page| format!("{page:?}"))
}

fn random_record(rng: &mut Rng) -> Vec<u8> {
    let size = if rng.u8(..20) == 0 { rng.usize(..60_000) } else { rng.usize(..4000) };
    let text = words(rng, size);
    match rng.u8(..10) {
        0 => record("request", "", text),
        1 => html(gzip(text)),
        // Stored as it is, this looks like the start of a member, and of a record.
        2 => html(gzip(html(text))),
        3 => html(gzip("a".repeat(size * 20))),
        4 => record_stating(rng.u64(..2 * size as u64 + 1), "resource", "", text.as_bytes()),
        _ => html(text),
    }
}

fn spoil(rng: &mut Rng, bytes: &mut Vec<u8>) {
    let place = rng.usize(..bytes.len());
    match rng.u8(..3) {
        0 => bytes[place] ^= 1 << rng.u8(..8),
        1 => drop(bytes.drain(place..bytes.len().min(place + rng.usize(..3000)))),
        _ => drop(bytes.splice(place..place, *b"\x1F\x8B\x08WARC/1.0\r\n\x28\xB5\x2F\xFD")),
    }
}

#[test]
fn any_archive_gives_the_same_items_on_any_number_of_threads() {
    for seed in 0..6 {
        let mut rng = Rng::with_seed(seed);
        let records = Vec::from_iter((0..100).map(|_| random_record(&mut rng)));
        let stored = ("stored", records.iter().flat_map(|record| gzip_at(0, record)).collect());
        for (packing, mut bytes) in packings(&records).into_iter().chain([stored]) {
            (0..seed * 2).for_each(|_| spoil(&mut rng, &mut bytes));
            let expected = Vec::from_iter(archive(&bytes[..]).max_record(50_000).pages().map(line));
            // Each read is shared out alone, so small ones make many places for a thread to start.
            for (threads, size) in [(2, u64::MAX), (2, 7777), (THREADS, 999)] {
                let source = Trickle(Cursor::new(bytes.clone()), size);
                let found =
                    Vec::from_iter(archive(source).max_record(50_000).map_pages(threads, line));
                let first_difference =
                    found.iter().zip(&expected).find(|(one, other)| one != other);
                assert_eq!(first_difference, None, "seed {seed}, {packing}, {threads} threads");
                assert_eq!(
                    found.len(),
                    expected.len(),
                    "seed {seed}, {packing}, {threads} threads"
                );
            }
        }
    }
}

#[test]
fn an_archive_that_was_begun_goes_on_where_it_was() {
    let mut rng = Rng::with_seed(1);
    let bytes = Vec::from_iter((0..200).flat_map(|_| gzip(html(words(&mut rng, 2000)))));
    let mut begun = archive(Trickle(Cursor::new(bytes.clone()), 9999));
    let first = begun.next().unwrap().unwrap();
    let first = thread::spawn(move || first.page().unwrap().unwrap()).join().unwrap();
    let rest = begun.map_pages(THREADS, Result::unwrap);
    assert_eq!(Vec::from_iter([first].into_iter().chain(rest)), pages(&bytes));
}

#[test]
fn the_work_leaves_the_calling_thread_unless_it_is_the_only_one() {
    let workers = |threads| {
        let source = Cursor::new(html("a").repeat(50));
        HashSet::<_>::from_iter(archive(source).map_pages(threads, |_| thread::current().id()))
    };
    assert!(!workers(2).contains(&thread::current().id()));
    assert_eq!(workers(1), HashSet::from([thread::current().id()]));
}

/// Waits, and then ends, once its sender is dropped.
struct Pause(mpsc::Receiver<()>);

impl Read for Pause {
    fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
        let _ = self.0.recv();
        Ok(0)
    }
}

#[test]
fn pages_flow_while_the_source_pauses() {
    for (packing, bytes) in packings(&[html("one"), html("two")]) {
        for threads in [1, 2] {
            let (_open, pause) = mpsc::channel();
            let pages =
                archive(Cursor::new(bytes.clone()).chain(Pause(pause))).map_pages(threads, item);
            assert_eq!(Vec::from_iter(pages.take(2)), [whole("one"), whole("two")], "{packing}");
        }
    }
}

/// Gives a record again and again, and signals each time.
struct Endless(Cursor<Vec<u8>>, mpsc::Sender<()>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        if self.0.position() == self.0.get_ref().len() as u64 {
            self.0.set_position(0);
            let _ = self.1.send(());
        }
        self.0.read(buffer)
    }
}

#[test]
fn dropping_the_pages_lets_go_of_the_source_even_if_no_other_page_comes() {
    for record in [html("a"), record("request", "", "a"), html("a".repeat(9 << 20))] {
        let (counter, repeats) = mpsc::channel();
        let source = Cursor::new(html("first")).chain(Endless(Cursor::new(record), counter));
        assert_eq!(archive(source).map_pages(2, item).next(), Some(whole("first")));
        assert!(repeats.iter().count() < 30);
    }
}

#[test]
fn records_too_large_to_share_out_keep_their_place() {
    let large = "a".repeat(9 << 20);
    let bombs = vec![html(gzip("b".repeat(1 << 20))); 5];
    let records = [&[html("one"), html(&large)], &bombs[..], &[html(&large), html("two")]].concat();
    let bytes = records.concat();
    let found = Vec::from_iter(archive(Cursor::new(bytes.clone())).map_pages(2, item));
    assert!(found.len() == 9 && found == Vec::from_iter(archive(&bytes[..]).pages().map(item)));
}

#[test]
fn a_panic_in_the_callers_function_reaches_the_caller() {
    let read = || archive(Cursor::new(html("a"))).map_pages(2, |_| panic!("their own")).count();
    assert_eq!(panic::catch_unwind(read).unwrap_err().downcast_ref(), Some(&"their own"));
}

const _: () = {
    const fn is_send<T: Send>() {}
    is_send::<(Archive<std::fs::File>, Pages<std::fs::File>, MapPages<Page>, RawRecord, RecordError)>(
    );
    is_send::<unbake::http::Body<std::fs::File>>();
};
