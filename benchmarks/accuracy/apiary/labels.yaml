# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:5", "scenarios:6", "scenarios:7", "scenarios:8", "scenarios:9", "scenarios:10", "scenarios:11", "scenarios:12", "scenarios:13", "scenarios:14", "scenarios:15", "done:1", "done:2", "done:3", "done:4", "done:5", "done:6", "done:7", "done:8", "done:9", "done:10", "done:11", "done:12", "done:13", "done:14", "done:15"]
  B: ["scenarios:16", "scenarios:17", "scenarios:18", "scenarios:19", "scenarios:20", "scenarios:21", "scenarios:22", "scenarios:23", "scenarios:24", "scenarios:25", "done:16", "done:17", "done:18", "done:19", "done:20", "done:21", "done:22", "done:23", "done:24", "done:25"]
  C: ["scenarios:26", "scenarios:27", "scenarios:28", "scenarios:29", "scenarios:30", "done:26", "done:27", "done:28", "done:29", "done:30"]
defects:
  not-found-is-plain-json: {falsifies: ["done:3"]}
  harvests-in-memory: {falsifies: ["scenarios:23"]}
  location-lacks-version: {falsifies: ["scenarios:8", "done:25"]}
  offset-counts-pages: {falsifies: ["scenarios:4"]}
  count-of-page: {falsifies: ["done:7"]}
  blank-name-accepted: {falsifies: ["done:4"]}
  capacity-limit-off-by-one: {falsifies: ["done:6"]}
  retired-hive-keeps-stand: {falsifies: ["scenarios:26"]}
  label-check-minds-case: {falsifies: ["scenarios:25"]}
  last-month-left-out: {falsifies: ["scenarios:3"]}
  syrup-ratio-inverted: {falsifies: ["scenarios:6"]}
  client-sets-owner: {falsifies: ["done:11"]}
  patch-resets-capacity: {falsifies: ["scenarios:9"]}
  any-keeper-deletes-yard: {falsifies: ["scenarios:18"]}
  yield-follows-hive: {falsifies: ["scenarios:28"]}
  move-skips-capacity: {falsifies: ["scenarios:30"]}
  owner-lifts-quarantine: {falsifies: ["scenarios:21"]}
  inspections-in-entry-order: {falsifies: ["scenarios:27"]}
  european-foulbrood-overlooked: {falsifies: ["scenarios:19", "done:27"], blocks: ["scenarios:20"]}
  mite-threshold-exclusive: {falsifies: ["scenarios:13"]}
  moisture-truncated: {falsifies: ["scenarios:14"]}
  refused-harvest-is-stored: {falsifies: ["scenarios:29"]}
