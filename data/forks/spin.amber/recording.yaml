format: 1
source: "c17004a5a39d0ecc"
