format: 1
source: "739113e1bf274694"
