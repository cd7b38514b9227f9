format: 1
source: "26510eba1836b779"
