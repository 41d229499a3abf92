# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:5", "scenarios:6", "scenarios:7", "scenarios:8", "scenarios:12", "scenarios:13", "scenarios:14", "scenarios:21", "scenarios:22", "scenarios:29", "scenarios:30", "done:1", "done:2", "done:3", "done:4", "done:5", "done:6", "done:7", "done:8", "done:9", "done:10", "done:11", "done:12", "done:13", "done:14", "done:15"]
  B: ["scenarios:9", "scenarios:10", "scenarios:11", "scenarios:15", "scenarios:16", "scenarios:17", "scenarios:20", "scenarios:23", "scenarios:24", "scenarios:25", "done:16", "done:17", "done:18", "done:19", "done:20", "done:21", "done:22", "done:23", "done:24", "done:25"]
  C: ["scenarios:18", "scenarios:19", "scenarios:26", "scenarios:27", "scenarios:28", "done:26", "done:27", "done:28", "done:29", "done:30"]
defects:
  surface-filter-ignored: {falsifies: ["scenarios:1"]}
  skip-off-by-one: {falsifies: ["scenarios:2", "done:5"]}
  name-not-trimmed: {falsifies: ["scenarios:5"]}
  unknown-ground-accepted: {falsifies: ["scenarios:6"]}
  long-team-name-accepted: {falsifies: ["done:12", "done:17"]}
  patch-clears-ground: {falsifies: ["scenarios:7"]}
  any-manager-edits-team: {falsifies: ["scenarios:10"]}
  withdrawal-orphans-players: {falsifies: ["scenarios:11"]}
  shirt-99-refused: {falsifies: ["scenarios:12"]}
  player-edit-not-stored: {falsifies: ["scenarios:14", "done:21"]}
  shirts-sorted-as-text: {falsifies: ["scenarios:16"]}
  patch-skips-shirt-check: {falsifies: ["scenarios:18"]}
  refused-transfer-still-moves: {falsifies: ["scenarios:19"]}
  squad-list-leaks-phone: {falsifies: ["done:26"]}
  played-at-away-ground: {falsifies: ["scenarios:21"]}
  manager-arranges-fixture: {falsifies: ["scenarios:23"]}
  away-clash-missed: {falsifies: ["scenarios:26"]}
  nil-treated-as-missing: {falsifies: ["scenarios:24"], blocks: ["done:28"]}
  manager-rewrites-result: {falsifies: ["scenarios:27"]}
  played-fixture-deletable: {falsifies: ["done:25"]}
  draw-earns-nothing: {falsifies: ["done:27", "done:28"]}
  no-goal-difference-tiebreak: {falsifies: ["scenarios:28"]}
