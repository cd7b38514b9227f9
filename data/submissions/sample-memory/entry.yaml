format: 1
name: "Model-written sample, from memory"
kind: "sample"
model: "sample"
method: "no_source"
description: Each spec is the first reply, unedited, of a model that saw only the prompt and ran no checker. The prompt showed neither source nor traces.
