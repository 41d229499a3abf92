# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:5", "scenarios:6", "scenarios:10", "scenarios:11", "scenarios:12", "scenarios:18", "scenarios:19", "scenarios:28", "scenarios:29", "scenarios:30", "done:1", "done:2", "done:3", "done:4", "done:5", "done:6", "done:7", "done:8", "done:9", "done:10", "done:11", "done:16", "done:21", "done:22", "done:24", "done:25"]
  B: ["scenarios:7", "scenarios:8", "scenarios:9", "scenarios:13", "scenarios:17", "scenarios:20", "scenarios:22", "scenarios:23", "scenarios:26", "scenarios:27", "done:12", "done:13", "done:14", "done:17", "done:18", "done:19", "done:20", "done:26", "done:28", "done:30"]
  C: ["scenarios:14", "scenarios:15", "scenarios:16", "scenarios:21", "scenarios:24", "scenarios:25", "done:15", "done:23", "done:27", "done:29"]
defects:
  readings-lost-on-restart: {falsifies: ["scenarios:27"]}
  only-first-error-reported: {falsifies: ["scenarios:30"]}
  page-count-rounds-down: {falsifies: ["scenarios:2"]}
  colour-filter-ignored: {falsifies: ["scenarios:1"]}
  estimate-ignores-variety: {falsifies: ["scenarios:3", "done:8"]}
  zero-hectares-accepted: {falsifies: ["scenarios:5"]}
  block-location-wrong: {falsifies: ["scenarios:7"]}
  block-edit-not-saved: {falsifies: ["scenarios:8"]}
  picked-block-deletable: {falsifies: ["scenarios:9"]}
  yield-mixes-vintages: {falsifies: ["scenarios:16"]}
  only-latest-spray-counts: {falsifies: ["scenarios:15"]}
  withholding-ends-a-day-late: {falsifies: ["scenarios:14"]}
  future-pick-accepted: {falsifies: ["scenarios:11"]}
  until-is-exclusive: {falsifies: ["scenarios:17"]}
  csv-not-quoted: {falsifies: ["done:23"]}
  picker-adds-tanks: {falsifies: ["scenarios:19"]}
  dirty-tank-fillable: {falsifies: ["scenarios:25"]}
  pick-pressed-twice: {falsifies: ["scenarios:22"]}
  fill-ignores-contents: {falsifies: ["scenarios:21"]}
  refused-transfer-drains-source: {falsifies: ["scenarios:24"]}
  transfer-leaves-source-full: {falsifies: ["scenarios:23", "done:27"], blocks: ["scenarios:25", "done:29"]}
  warm-at-thirty: {falsifies: ["scenarios:26"]}
