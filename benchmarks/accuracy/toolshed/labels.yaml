# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:5", "scenarios:6", "scenarios:7", "scenarios:8", "scenarios:9", "scenarios:10", "scenarios:11", "scenarios:12", "scenarios:13", "scenarios:14", "scenarios:15", "done:1", "done:2", "done:3", "done:4", "done:5", "done:6", "done:7", "done:8", "done:9", "done:10", "done:11", "done:12", "done:13", "done:14", "done:15"]
  B: ["scenarios:16", "scenarios:17", "scenarios:18", "scenarios:19", "scenarios:20", "scenarios:21", "scenarios:22", "scenarios:23", "scenarios:24", "scenarios:25", "done:16", "done:17", "done:18", "done:19", "done:20", "done:21", "done:22", "done:23", "done:24", "done:25"]
  C: ["scenarios:26", "scenarios:27", "scenarios:28", "scenarios:29", "scenarios:30", "done:26", "done:27", "done:28", "done:29", "done:30"]
defects:
  bad-token-gets-403: {falsifies: ["scenarios:3"]}
  name-not-trimmed: {falsifies: ["scenarios:5"]}
  negative-deposit-accepted: {falsifies: ["scenarios:6"]}
  long-name-accepted: {falsifies: ["done:17"]}
  patch-clears-tags: {falsifies: ["scenarios:8"]}
  stale-etag-accepted: {falsifies: ["scenarios:16"]}
  member-deletes-tools: {falsifies: ["scenarios:17"]}
  search-case-sensitive: {falsifies: ["scenarios:18"]}
  deleted-tool-still-listed: {falsifies: ["scenarios:19"]}
  cursor-repeats-item: {falsifies: ["done:19"]}
  hold-duplicated: {falsifies: ["scenarios:13"]}
  queue-order-ignored: {falsifies: ["scenarios:26"]}
  five-stars-refused: {falsifies: ["scenarios:14"], blocks: ["scenarios:25"]}
  rating-truncated: {falsifies: ["scenarios:25"]}
  due-a-day-early: {falsifies: ["scenarios:10", "scenarios:15"]}
  lent-twice: {falsifies: ["scenarios:12", "done:28"]}
  loan-list-unscoped: {falsifies: ["done:20"]}
  loan-readable-by-anyone: {falsifies: ["scenarios:20"]}
  third-renewal-allowed: {falsifies: ["scenarios:23"]}
  late-fee-uncapped: {falsifies: ["done:26"]}
  return-leaves-tool-out: {falsifies: ["scenarios:22", "scenarios:28"]}
  return-drops-condition: {falsifies: ["scenarios:28", "done:25"]}
