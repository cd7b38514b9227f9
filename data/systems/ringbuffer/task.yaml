format: 1
name: Asterinas Ringbuffer
description: The lock-free ring buffer of the Asterinas kernel, for one producer and one consumer.
system_type: concurrent
language: Rust
public: true
repository:
  url: https://github.com/asterinas/asterinas
  commit: 4e78653b5bcab9dc0d9899a4c4089f512f76643e
  version: 0.16.0
source_files:
  - path: kernel/src/util/ring_buffer.rs
    description: The ring buffer, its producer and its consumer
    sha256: ae926330184ab236137111f82a86eea7b9122812cdcbd13afc1d74f49672123b
    lines: [1-492]
specModule: ringbuffer
textbook_gap: >-
  The counters run freely instead of wrapping at the capacity, so every slot can be used. Slices move
  whole or not at all, while byte streams move as far as they can. Copying and advancing a counter
  are two steps.
trace_origin: >-
  The file ring_buffer.rs at the pinned commit, unmodified, over a heap stand-in for its memory
  segment. A producer thread and a consumer thread ran under seeded schedules that switch threads
  before each store to a counter. The file is in no package, so the recording is stored as it is.
compare:
  - {Capacity: "8", Items: "{1, 5}", MaxBatch: "5"}
  - {Capacity: "16", Items: "{7}", MaxBatch: "18"}
chart:
  lanes:
    Producer: [Push, PushSlice, Write, AdvanceTail]
    Consumer: [Pop, PopSlice, Read, Skip, AdvanceHead]
contract:
  constants:
    Capacity: {value: "4", meaning: "The argument of `RingBuffer::new`, a power of two."}
    Items: {value: "{1, 2, 3}", meaning: The byte values that the producer offers. 0 is not among them.}
    MaxBatch: {value: "3", meaning: "The most items that one call offers or asks for. It may exceed `Capacity`."}
  definitions: |
    Batches == UNION {[1..n -> Items] : n \in 0..MaxBatch}
  variables:
    head:
      type: Nat
      initial: "0"
      meaning: The value of the atomic field `head`, exactly as it is in memory.
    tail:
      type: Nat
      initial: "0"
      meaning: The value of the atomic field `tail`, exactly as it is in memory.
    slots:
      type: '[0..(Capacity - 1) -> Items \cup {0}]'
      initial: '[i \in 0..(Capacity - 1) |-> 0]'
      meaning: The byte at each offset of the segment, counted from 0, exactly as it is in memory.
    nextTail:
      type: Int
      initial: "-1"
      meaning: >-
        The value that the producer is about to store in `tail`, if it is paused before that store;
        -1 if it is between calls.
    nextHead:
      type: Int
      initial: "-1"
      meaning: >-
        The value that the consumer is about to store in `head`, if it is paused before that store;
        -1 if it is between calls.
    received:
      type: 'Seq(Items \cup {0})'
      initial: "<<>>"
      meaning: >-
        The bytes that the consumer's most recently begun call has copied out of the segment, in
        order; empty if that call copied none. It keeps its value until the consumer's next call.
  actions:
    Push:
      call: "The first step of `Producer::push`, whatever its result"
      parameters:
        item: {domain: Items, meaning: The item offered.}
      forbidden:
        - when: nextTail /= -1
          reason: There is one producer, and it makes one call at a time.
          source: kernel/src/util/ring_buffer.rs:255
    PushSlice:
      call: "The first step of `Producer::push_slice`, whatever its result"
      parameters:
        items: {domain: Batches, meaning: "The slice offered, which may be empty."}
      forbidden:
        - when: nextTail /= -1
          reason: There is one producer, and it makes one call at a time.
          source: kernel/src/util/ring_buffer.rs:277
    Write:
      call: "The first step of `Producer::write_fallible`, whatever its result"
      parameters:
        items: {domain: Batches, meaning: "The bytes that the reader holds, which may be none."}
      forbidden:
        - when: nextTail /= -1
          reason: There is one producer, and it makes one call at a time.
          source: kernel/src/util/ring_buffer.rs:309
    AdvanceTail:
      call: "The step that begins with the store in `advance_tail`"
      forbidden:
        - when: nextTail = -1
          reason: The store happens only at the end of a producer's call.
          source: kernel/src/util/ring_buffer.rs:214
    Pop:
      call: "The first step of `Consumer::pop`, whatever its result"
      forbidden:
        - when: nextHead /= -1
          reason: There is one consumer, and it makes one call at a time.
          source: kernel/src/util/ring_buffer.rs:371
    PopSlice:
      call: "The first step of `Consumer::pop_slice`, whatever its result"
      parameters:
        n: {domain: 0..MaxBatch, meaning: The length of the slice to fill.}
      forbidden:
        - when: nextHead /= -1
          reason: There is one consumer, and it makes one call at a time.
          source: kernel/src/util/ring_buffer.rs:393
    Read:
      call: "The first step of `Consumer::read_fallible`, whatever its result"
      parameters:
        n: {domain: 0..MaxBatch, meaning: The number of bytes that the writer has room for.}
      forbidden:
        - when: nextHead /= -1
          reason: There is one consumer, and it makes one call at a time.
          source: kernel/src/util/ring_buffer.rs:425
    Skip:
      call: "The first step of `Consumer::skip`"
      parameters:
        n: {domain: 0..MaxBatch, meaning: "The argument `count`."}
      forbidden:
        - when: nextHead /= -1
          reason: There is one consumer, and it makes one call at a time.
          source: kernel/src/util/ring_buffer.rs:473
        - when: n > tail - head
          reason: Skipping more bytes than there are panics.
          source: kernel/src/util/ring_buffer.rs:476
    AdvanceHead:
      call: "The step that begins with the store in `advance_head`"
      forbidden:
        - when: nextHead = -1
          reason: The store happens only at the end of a consumer's call.
          source: kernel/src/util/ring_buffer.rs:219
