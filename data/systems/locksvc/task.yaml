format: 1
name: PGo locksvc
description: A lock server and its clients, compiled to Go by PGo.
system_type: distributed
language: Go
public: true
repository:
  url: https://github.com/DistCompiler/pgo
  commit: ed456dbd7710347c07cef4601c5aa7040a04ac50
source_files:
  - path: systems/locksvc/locksvc.go
    description: The generated server and client
    sha256: 5f38327a5df906e117cd669ee7821f8b794218482fdfee738a1fa4bd5060c11b
specModule: locksvc
textbook_gap: >-
  The holder stays at the head of the server's queue until it unlocks, where the textbook's
  coordinator queues only those who wait. Receiving a message and acting on it are two steps.
trace_origin: >-
  The generated locksvc.go and PGo's distsys runtime at the pinned commit, unmodified, with in-memory
  mailboxes, stepped one critical section at a time under seeded schedules. Recorded outside this
  repository, from the source.
compare:
  - {NumClients: "1"}
  - {NumClients: "7"}
chart:
  lanes:
    Server: [ServerLoop, ServerReceive, ServerRespond]
    Client {c}: [ClientLockRequest, ClientCriticalSection, ClientUnlockRequest]
  channels:
    - variable: serverInbox
      from: Client {message.from}
      to: Server
      label: type {message.type}
    - variable: clientInbox
      indices: [c]
      from: Server
      to: Client {c}
      label: grant
contract:
  constants:
    NumClients: {value: "3", meaning: "The clients are numbered from 1 to this. The server is 0."}
  definitions: |
    Clients == 1..NumClients
    Message == [from : Clients, type : {1, 2}]
  variables:
    serverPc:
      type: '{"serverLoop", "serverReceive", "serverRespond"}'
      initial: '"serverLoop"'
      meaning: The label of the critical section that the server runs next.
    clientPc:
      type: '[Clients -> {"acquireLock", "criticalSection", "unlock", "Done"}]'
      initial: '[c \in Clients |-> "acquireLock"]'
      meaning: The label of the critical section that each client runs next. At "Done" it has ended.
    serverInbox:
      type: Seq(Message)
      initial: <<>>
      meaning: >-
        The server's mailbox `network[0]`, oldest message first. `from` is the sender, and `type` is
        1 for `LockMsg` or 2 for `UnlockMsg`.
    clientInbox:
      type: "[Clients -> Seq({3})]"
      initial: '[c \in Clients |-> <<>>]'
      meaning: Each client's mailbox `network[c]`, oldest message first. The integer 3 is `GrantMsg`.
    msg:
      type: 'Message \cup {[from |-> 0, type |-> 0]}'
      initial: "[from |-> 0, type |-> 0]"
      meaning: The server's local variable `msg`, as last written. Both fields are 0 before the first write.
    q:
      type: Seq(Clients)
      initial: <<>>
      meaning: The server's local variable `q`, a queue of clients.
    hasLock:
      type: "[Clients -> BOOLEAN]"
      initial: '[c \in Clients |-> FALSE]'
      meaning: Each client's flag `hasLock[c]`, as last written.
  actions:
    ServerLoop:
      call: The critical section `AServer.serverLoop`.
      forbidden:
        - when: serverPc /= "serverLoop"
          reason: A process runs only the section at its label.
          source: systems/locksvc/locksvc.go:39
    ServerReceive:
      call: The critical section `AServer.serverReceive`.
      forbidden:
        - when: serverPc /= "serverReceive"
          reason: A process runs only the section at its label.
          source: systems/locksvc/locksvc.go:52
        - when: serverInbox = <<>>
          reason: Reading an empty mailbox aborts the section.
          source: systems/locksvc/locksvc.go:62
    ServerRespond:
      call: The critical section `AServer.serverRespond`, in all of its branches.
      forbidden:
        - when: serverPc /= "serverRespond"
          reason: A process runs only the section at its label.
          source: systems/locksvc/locksvc.go:74
    ClientLockRequest:
      call: The critical section `AClient.acquireLock`.
      parameters:
        c: {domain: Clients, meaning: The client that runs it.}
      forbidden:
        - when: clientPc[c] /= "acquireLock"
          reason: A process runs only the section at its label, so a client asks once.
          source: systems/locksvc/locksvc.go:175
    ClientCriticalSection:
      call: The critical section `AClient.criticalSection`.
      parameters:
        c: {domain: Clients, meaning: The client that runs it.}
      forbidden:
        - when: clientPc[c] /= "criticalSection"
          reason: A process runs only the section at its label.
          source: systems/locksvc/locksvc.go:194
        - when: clientInbox[c] = <<>>
          reason: Reading an empty mailbox aborts the section.
          source: systems/locksvc/locksvc.go:207
    ClientUnlockRequest:
      call: The critical section `AClient.unlock`.
      parameters:
        c: {domain: Clients, meaning: The client that runs it.}
      forbidden:
        - when: clientPc[c] /= "unlock"
          reason: A process runs only the section at its label.
          source: systems/locksvc/locksvc.go:225
