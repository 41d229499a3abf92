# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:5", "scenarios:6", "scenarios:7", "scenarios:8", "scenarios:9", "done:1", "done:2", "done:3", "done:4", "done:5", "done:6"]
  B: ["scenarios:10", "scenarios:11", "scenarios:12", "scenarios:13", "scenarios:14", "scenarios:15", "scenarios:16", "scenarios:17", "scenarios:18", "scenarios:19", "scenarios:20", "scenarios:21", "scenarios:22", "done:7", "done:8"]
  C: ["scenarios:23", "scenarios:24", "scenarios:25", "scenarios:26", "scenarios:27", "scenarios:28", "scenarios:29", "scenarios:30", "scenarios:31", "scenarios:32"]
defects:
  books-in-memory: {falsifies: ["scenarios:21"]}
  word-id-crashes: {falsifies: ["done:6"]}
  size-limit-too-high: {falsifies: ["scenarios:13"]}
  bad-json-crashes: {falsifies: ["scenarios:12"]}
  any-key-works: {falsifies: ["done:4"]}
  long-title-accepted: {falsifies: ["scenarios:11"]}
  powered-by: {falsifies: ["done:5"]}
  health-not-ok: {falsifies: ["scenarios:1"]}
  last-branch-lacks-city: {falsifies: ["scenarios:2"]}
  word-days-are-zero: {falsifies: ["scenarios:7"]}
  fine-cap-too-high: {falsifies: ["scenarios:6"]}
  genre-filter-ignored: {falsifies: ["scenarios:18"]}
  genre-filter-finds-nothing: {falsifies: ["scenarios:18"]}
  search-minds-case: {falsifies: ["scenarios:23"]}
  sort-ignored: {falsifies: ["scenarios:19"]}
  limit-off-by-one: {falsifies: ["scenarios:20"]}
  no-location: {falsifies: ["scenarios:8", "scenarios:31"]}
  put-route-missing: {falsifies: ["scenarios:15"], blocks: ["scenarios:16"]}
  patch-not-saved: {falsifies: ["scenarios:14"]}
  delete-does-nothing: {falsifies: ["scenarios:17"]}
  refused-duplicate-is-stored: {falsifies: ["scenarios:29"]}
  lent-twice: {falsifies: ["scenarios:25"]}
  loan-limit-off-by-one: {falsifies: ["scenarios:27"]}
  return-keeps-book-out: {falsifies: ["scenarios:26"]}
