format: 1
name: "SmolLM2-360M-Instruct"
organisation: "Hugging Face"
kind: "model"
model: "SmolLM2-360M-Instruct"
method: "no_source"
description: A small open model, run on a CPU by llama.cpp in 8 bits, with at most 1,024 tokens a reply. The prompt showed neither source nor traces. It writes no TLA+, and mostly repeats the prompt until that limit.
