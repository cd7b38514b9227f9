# Model PGo locksvc in TLA+

A lock server and its clients, compiled to Go by PGo.

Write a TLA+ specification of what this Go implementation really does, which may differ from the textbook algorithm.

## Scope

Model locksvc, a lock service that the PGo compiler generated as Go. One server (`AServer`) manages a single lock for several clients (`AClient`).

PGo's runtime runs each process (an archetype) as a series of labelled critical sections. A section is atomic: it either commits, which is one step, or aborts and leaves no mark, which is no step. Processes interleave freely between sections. A label is recorded without its archetype's name.

The network is one unbounded first-in, first-out mailbox for each process. Writing `network[i]` appends to the mailbox of `i` in the same step. Reading it removes the oldest message, and aborts the section if there is none. Nothing is lost or duplicated, and no process fails or is restarted.

## Contract

Use exactly these names and representations.

### Constants

- `NumClients`, for example `3`. The clients are numbered from 1 to this. The clients are numbered from 1 to this. The server is 0.
- `Clients`, for example `[1, 2, 3]`. The clients are numbered from 1 to this. The server is 0.
- `Message`, for example `[1, 2, 3]`. The messages are numbers.
- `q`, for example `[1, 2, 3]`. The queue of clients is a list of numbers.
- `hasLock`, for example `[1, 2]`. Each client's flag `hasLock[i]` is a boolean.

### Definitions

The types and domains below use these. Copy those that you need.
