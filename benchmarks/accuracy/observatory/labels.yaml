# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:7", "scenarios:8", "scenarios:9", "scenarios:11", "scenarios:12", "scenarios:27", "scenarios:28", "scenarios:29", "scenarios:30", "done:1", "done:2", "done:3", "done:4", "done:5", "done:6", "done:7", "done:8", "done:9", "done:10", "done:11", "done:12", "done:13", "done:14", "done:15", "done:16", "done:20"]
  B: ["scenarios:5", "scenarios:6", "scenarios:10", "scenarios:13", "scenarios:14", "scenarios:15", "scenarios:16", "scenarios:17", "scenarios:18", "scenarios:21", "scenarios:24", "scenarios:26", "done:18", "done:19", "done:21", "done:22", "done:23", "done:26", "done:28", "done:29"]
  C: ["scenarios:19", "scenarios:20", "scenarios:22", "scenarios:23", "scenarios:25", "done:17", "done:24", "done:25", "done:27", "done:30"]
defects:
  challenge-header-missing: {falsifies: ["done:2"]}
  request-id-not-echoed: {falsifies: ["done:4"]}
  cursor-repeats-last-item: {falsifies: ["scenarios:10"]}
  airmass-takes-radians: {falsifies: ["scenarios:7", "done:7"]}
  ra-360-accepted: {falsifies: ["scenarios:3"]}
  declination-sign-dropped: {falsifies: ["scenarios:2"]}
  search-is-case-sensitive: {falsifies: ["scenarios:4"]}
  patch-clears-notes: {falsifies: ["scenarios:5"]}
  target-delete-does-nothing: {falsifies: ["scenarios:6"]}
  astronomer-adds-telescopes: {falsifies: ["scenarios:9"]}
  proposal-list-unscoped: {falsifies: ["done:21"]}
  submitted-proposal-editable: {falsifies: ["scenarios:15"]}
  award-exceeds-request: {falsifies: ["done:24"]}
  rejection-crashes: {falsifies: ["scenarios:17"], blocks: ["done:25"]}
  back-to-back-refused: {falsifies: ["scenarios:19"]}
  enclosing-session-accepted: {falsifies: ["scenarios:20"]}
  maintenance-ignored: {falsifies: ["scenarios:21"]}
  allocation-checked-per-session: {falsifies: ["scenarios:22"]}
  cancel-keeps-hours: {falsifies: ["scenarios:23"]}
  anyone-writes-log: {falsifies: ["done:29"]}
  log-in-arrival-order: {falsifies: ["scenarios:25"]}
  total-ignores-frames: {falsifies: ["scenarios:26"]}
