//! Reads a response: a stream of server-sent events, or the JSON of a server that does not stream.

use std::io::BufRead;
use std::num::NonZero;

use sse_core::{SseDecoder, SseEvent};

use super::draft::PartialReply;
use super::problem::{RequestError, Trouble};
use super::route::Wire;

/// The body as a whole has a limit, so one event needs none.
pub(super) fn read(
    wire: Wire,
    mut body: impl BufRead,
    draft: &mut PartialReply,
) -> Result<(), RequestError> {
    let mut decoder = SseDecoder::with_limit(NonZero::<usize>::MAX);
    // What has come, for as long as none of it is an event.
    let mut unframed = Some(Vec::new());
    let mut is_at_end = false;
    while !is_at_end && !draft.is_over {
        let chunk = match body.fill_buf() {
            Ok(chunk) => chunk,
            // The reply is whole and paid for, even if the connection breaks after it.
            Err(_) if draft.stop.is_some() => return Ok(()),
            Err(error) => {
                return Err(RequestError::of_connection(
                    "the reply broke off",
                    &error.into(),
                ));
            }
        };
        let length = chunk.len();
        is_at_end = length == 0;
        // Some servers leave out the blank line after the last event.
        let mut rest = if is_at_end { b"\n\n" } else { chunk };
        unframed.iter_mut().for_each(|bytes| bytes.extend(rest));
        while let Some(event) = decoder.next(&mut rest) {
            if let Ok(SseEvent::Message(message)) = event {
                unframed = None;
                read_json(wire, &message.data, draft)?;
            }
        }
        body.consume(length);
    }
    let text = String::from_utf8_lossy(unframed.as_deref().unwrap_or_default());
    let lines = text.trim_start_matches('\u{feff}').lines();
    let document: String = lines.filter(|line| !line.starts_with(':')).collect();
    read_json(wire, &document, draft)
}

fn read_json(wire: Wire, text: &str, draft: &mut PartialReply) -> Result<(), RequestError> {
    let before_end = text.trim_end().strip_suffix("[DONE]");
    draft.is_over |= before_end.is_some();
    for event in serde_json::Deserializer::from_str(before_end.unwrap_or(text)).into_iter() {
        let not_json = |_| RequestError::new(Trouble::Passing, format!("this is not JSON: {text}"));
        wire.read(&event.map_err(not_json)?, draft)?;
    }
    Ok(())
}
