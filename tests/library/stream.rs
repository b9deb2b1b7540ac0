//! The async stream.

use std::io::{self, ErrorKind};
use std::task::Poll;

use bytes::Bytes;
use futures_util::stream::{self, FusedStream};
use futures_util::{StreamExt, TryStreamExt};
use unbake::{ErrorMode, Options};

use crate::support::*;

#[tokio::test]
async fn it_runs_in_a_spawned_task_on_a_source_that_is_often_pending() {
    let text = format!("<p>{CHINESE}").repeat(40);
    let chunks = Vec::from_iter(encode(&text, "GBK").chunks(33).map(Bytes::copy_from_slice));
    let source = stream::iter(chunks).then(|chunk| async {
        tokio::task::yield_now().await;
        Ok::<_, io::Error>(chunk)
    });
    let collecting = tokio::spawn(Options::new().stream(source).try_collect::<Vec<_>>());
    assert_eq!(collecting.await.unwrap().unwrap().concat(), text.as_bytes());
}

#[tokio::test]
async fn output_flows_while_the_source_is_open() {
    let source = stream::iter([Ok::<_, io::Error>(ascii(2000).into())]).chain(stream::pending());
    assert_eq!(Options::new().stream(source).next().await.unwrap().unwrap(), ascii(2000));
}

#[tokio::test]
async fn an_error_of_the_source_keeps_its_kind_and_loses_no_byte() {
    let chunk = |bytes: &'static [u8]| Ok(Bytes::from_static(bytes));
    let items = [chunk(b"caf\xC3"), Err(io::Error::from(ErrorKind::TimedOut)), chunk(b"\xA9")];
    let mut output = Options::new().stream(stream::iter(items));
    assert_eq!(output.next().await.unwrap().unwrap_err().kind(), ErrorKind::TimedOut);
    assert_eq!(output.try_collect::<Vec<_>>().await.unwrap().concat(), "café".as_bytes());
}

#[tokio::test]
async fn an_error_of_another_type_can_be_had_back() {
    let mut output = Options::new().stream(stream::iter([Err(std::fmt::Error)]));
    let error = output.next().await.unwrap().unwrap_err();
    assert_eq!(error.downcast::<std::fmt::Error>().unwrap(), std::fmt::Error);
}

#[tokio::test]
async fn a_strict_error_ends_the_stream() {
    let source = stream::repeat_with(|| Ok::<_, io::Error>(Bytes::from_static(b"ab\xFF")));
    let mut output = forcing("UTF-8").errors(ErrorMode::Strict).stream(source);
    assert_eq!(output.next().await.unwrap().unwrap(), "ab");
    assert_eq!(inner_error(output.next().await.unwrap().unwrap_err()).offset(), 2);
    assert!(output.is_terminated());
    assert!(output.next().await.is_none());
}

#[tokio::test]
async fn the_source_is_not_polled_after_its_end() {
    let mut polls = 0;
    let source = stream::poll_fn(|_| {
        polls += 1;
        Poll::Ready(None::<io::Result<Bytes>>)
    });
    let mut output = Options::new().stream(source);
    assert!(output.next().await.is_none() && output.next().await.is_none());
    drop(output);
    assert_eq!(polls, 1);
}
