format: 1
name: "SmolLM2-1.7B-Instruct"
organisation: "Hugging Face"
kind: "model"
model: "SmolLM2-1.7B-Instruct"
method: "no_source"
description: A small open model, run on a CPU by llama.cpp in 4 bits, with at most 1,024 tokens a reply. The prompt showed neither source nor traces. It writes no valid TLA+, and mostly repeats itself until that limit.
