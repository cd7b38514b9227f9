```
MODULE ringbuffer

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items, MaxBatch}

INIT := {Capacity, Items