format: 1
source: "3932ce4cf1dfce40"
