# TLA+ Specification

```
Constants
NumClients = 3
NumServers = 1
NumMessages = 3

Observed Variables
clients = {1, 2, 3}
messages = {LockMsg, UnlockMsg, GrantMsg}

Actions
ServerLoop = ServerLoop(serverPc)
ServerReceive = ServerReceive(clientPc)
ServerRespond = ServerRespond(clientPc)
ClientLockRequest(c) = ClientLockRequest(c)
ClientCriticalSection(c) = ClientCriticalSection(c)
ClientUnlockRequest(c) = ClientUnlockRequest(c)

Init = Init(serverPc = "serverLoop", clientPc = [c \in Clients |-> "acquireLock"], q = [], hasLock = [c \in Clients |-> FALSE])

Next = Next(clientPc = [c \in Clients |-> Next(c) \/ GrantMsg], serverPc = [c \in Clients |-> Next(c) \/ GrantMsg], q = [c \in Clients |-> Next(c) \/ GrantMsg, hasLock = [c \in Clients |-> FALSE], serverInbox = <<>>, clientInbox = <<>>)

Actions
ServerLoop = ServerLoop(serverPc)
ServerReceive = ServerReceive(clientPc)
ServerRespond = ServerRespond(clientPc)
ClientLockRequest(c) = ClientLockRequest(c)
ClientCriticalSection(c) = ClientCriticalSection(c)
ClientUnlockRequest(c) = ClientUnlockRequest(c)

Init = Init(serverPc = "serverLoop", clientPc = [c \in Clients |-> "acquireLock"], q = [], hasLock = [c \in Clients |-> FALSE])

Next = Next(clientPc = [c \in Clients |-> Next(c) \/ GrantMsg], serverPc = [c \in Clients |-> Next(c) \/ GrantMsg], q = [c \in Clients |-> Next(c) \/ GrantMsg, hasLock = [c \in Clients |-> FALSE], serverInbox = <<>>, clientInbox = <<>>)

cfg = {
    {
        {
            {
                {
                    {
                        {
                            {
                                {
                                    {
                                        {
                                            {
                                                {
                                                    {
                                                        {
                                                            {
                                                                {
                                                                {
                                                                 {
                                                                 {
                                                                 {
```

---

Actions
ServerLoop = ServerLoop(serverPc)
ServerReceive = ServerReceive(clientPc)
ServerRespond = ServerRespond(clientPc)
ClientLockRequest(c) = ClientLockRequest(c)
ClientCriticalSection(c) = ClientCriticalSection(c)
ClientUnlockRequest(c) = ClientUnlockRequest(c)

Init = Init(serverPc = "serverLoop", clientPc = [c \in Clients |-> "acquireLock"], q = [], hasLock = [c \in Clients |-> FALSE])

Next = Next(clientPc = [c \in Clients |-> Next(c) \/ GrantMsg], serverPc = [c \in Clients |-> Next(c) \/ GrantMsg], q = [c \in Clients |-> Next(c) \/ GrantMsg, hasLock = [c \in Clients |-> FALSE], serverInbox = <<>>, clientInbox = <<>>)

Actions
ServerLoop = ServerLoop(serverPc)
ServerReceive = ServerReceive(clientPc)
ServerRespond = ServerRespond(clientPc)
ClientLockRequest(c) = ClientLockRequest(c)
ClientCriticalSection(c) = ClientCriticalSection(c)
ClientUnlockRequest(c) = ClientUnlockRequest(c)

Init = Init(serverPc = "serverLoop", clientPc = [c \in Clients |-> "acquireLock"], q = [], hasLock = [c \in Clients |-> FALSE])

Next = Next(clientPc = [c \in Clients |-> Next(c) \/ GrantMsg], serverPc = [c \in Clients |-> Next(c) \/ GrantMsg], q = [c \in Clients |-> Next(c) \/ GrantMsg, hasLock = [c \in Clients |-> FALSE], serverInbox =