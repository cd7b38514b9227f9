# Model Asterinas Rwmutex in TLA+

## Scope

Model one `RwMutex` of the Asterinas kernel, with upgradeable readers.

##
