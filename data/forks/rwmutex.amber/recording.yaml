format: 1
source: "f6570a3c2a29ef6c"
