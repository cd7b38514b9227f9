format: 1
name: "Model-written sample, from traces"
kind: "sample"
model: "sample"
method: "trace_based"
description: Each spec is the first reply, unedited, of a model that saw only the prompt and ran no checker. The prompt showed example traces, and no source.
