format: 1
source: "e35c8363d494e3fb"
