format: 1
name: "Model-written sample, from source"
kind: "sample"
model: "sample"
method: "direct_call"
description: Each spec is the first reply, unedited, of a model that saw only the prompt and ran no checker. The prompt showed the system's source.
