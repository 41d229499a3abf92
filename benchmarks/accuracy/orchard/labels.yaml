# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:5", "scenarios:6", "scenarios:7", "scenarios:8", "scenarios:9", "scenarios:10", "scenarios:11", "scenarios:12", "scenarios:13", "scenarios:14", "scenarios:15", "scenarios:16", "scenarios:17", "scenarios:18", "scenarios:19", "scenarios:20", "scenarios:21", "done:1", "done:2", "done:3", "done:4", "done:5", "done:6", "done:7", "done:8", "done:9", "done:10", "done:11", "done:12", "done:13", "done:14"]
  B: ["scenarios:22", "scenarios:23", "scenarios:24", "scenarios:25", "scenarios:26", "scenarios:27", "scenarios:28", "scenarios:29", "scenarios:30", "scenarios:31", "scenarios:32", "scenarios:33", "scenarios:34", "scenarios:35", "scenarios:36", "done:15", "done:16", "done:17", "done:18", "done:19", "done:20", "done:21", "done:22", "done:23", "done:24"]
  C: ["scenarios:37", "scenarios:38", "scenarios:39", "scenarios:40", "scenarios:41", "scenarios:42", "scenarios:43", "done:25", "done:26", "done:27"]
defects:
  zero-area-accepted: {falsifies: ["scenarios:23"]}
  duplicate-code-accepted: {falsifies: ["scenarios:24"]}
  pages-overlap: {falsifies: ["scenarios:8"]}
  total-counts-the-page: {falsifies: ["scenarios:7"]}
  health-cacheable: {falsifies: ["done:1"]}
  redirect-drops-query: {falsifies: ["scenarios:3"]}
  slow-search: {falsifies: ["done:3"]}
  descending-ignored: {falsifies: ["scenarios:6"]}
  csv-sent-as-plain-text: {falsifies: ["scenarios:9"]}
  seventy-is-first-class: {falsifies: ["scenarios:11"]}
  pickers-delete-plots: {falsifies: ["scenarios:25"]}
  patch-resets-organic: {falsifies: ["scenarios:15"]}
  yield-counts-open-pickings: {falsifies: ["scenarios:38"]}
  pickings-oldest-first: {falsifies: ["scenarios:29"]}
  spray-wait-one-day-short: {falsifies: ["scenarios:37"]}
  grade-filter-ignored: {falsifies: ["scenarios:32"]}
  closed-picking-takes-crates: {falsifies: ["scenarios:31", "done:25"]}
  crate-numbers-reused: {falsifies: ["scenarios:40"]}
  regrade-upwards-allowed: {falsifies: ["scenarios:39"]}
  deleted-crate-still-weighed: {falsifies: ["scenarios:35"]}
  export-never-finishes: {falsifies: ["scenarios:19"]}
  allow-missing: {falsifies: ["scenarios:20"]}
  crates-not-stored: {falsifies: ["scenarios:34"]}
  request-id-lost-on-errors: {falsifies: ["done:8"]}
