# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:5", "scenarios:6", "scenarios:7", "scenarios:8", "scenarios:9", "scenarios:10", "scenarios:11", "scenarios:12", "scenarios:13", "scenarios:14", "scenarios:15", "scenarios:16", "scenarios:17", "scenarios:18", "scenarios:19", "scenarios:20", "scenarios:21", "scenarios:22", "scenarios:23", "scenarios:24", "done:1", "done:2", "done:3", "done:4", "done:5", "done:6", "done:7", "done:8", "done:9", "done:10", "done:11", "done:12", "done:13", "done:14", "done:15", "done:16"]
  B: ["scenarios:25", "scenarios:26", "scenarios:27", "scenarios:28", "scenarios:29", "scenarios:30", "scenarios:31", "scenarios:32", "scenarios:33", "scenarios:34", "scenarios:35", "scenarios:36", "scenarios:37", "scenarios:38", "scenarios:39", "scenarios:40", "scenarios:41", "scenarios:42", "scenarios:43", "scenarios:44", "done:17", "done:18", "done:19", "done:20", "done:21", "done:22", "done:23", "done:24", "done:25", "done:26"]
  C: ["scenarios:45", "scenarios:46", "scenarios:47", "scenarios:48", "scenarios:49", "scenarios:50", "scenarios:51", "done:27", "done:28", "done:29"]
defects:
  challenge-missing: {falsifies: ["scenarios:11"]}
  echo-lowercased: {falsifies: ["done:5"]}
  total-is-page-length: {falsifies: ["scenarios:18"]}
  cache-age-too-short: {falsifies: ["done:2"]}
  receipt-filter-ignored: {falsifies: ["scenarios:5"]}
  caps-sorted-as-text: {falsifies: ["scenarios:6"]}
  fraction-of-km-dropped: {falsifies: ["done:8"]}
  thirty-days-refused: {falsifies: ["done:9"]}
  iban-leaks: {falsifies: ["scenarios:19"]}
  search-is-case-sensitive: {falsifies: ["done:11"]}
  blank-title-accepted: {falsifies: ["scenarios:15"]}
  client-sets-status: {falsifies: ["scenarios:23"]}
  location-lacks-version: {falsifies: ["scenarios:14"]}
  export-is-public: {falsifies: ["done:12"]}
  title-limit-off-by-one: {falsifies: ["done:17"]}
  oldest-first: {falsifies: ["done:18"]}
  list-shows-everyone: {falsifies: ["done:19"]}
  foreign-report-is-403: {falsifies: ["scenarios:37"]}
  delete-does-nothing: {falsifies: ["scenarios:27", "done:26"]}
  stale-patch-applied: {falsifies: ["scenarios:42"]}
  negative-amount-accepted: {falsifies: ["scenarios:29"]}
  future-line-saved-anyway: {falsifies: ["scenarios:30"]}
  submitted-takes-lines: {falsifies: ["scenarios:38"]}
  total-stale-after-removal: {falsifies: ["scenarios:31", "scenarios:45"]}
  line-patch-resets-merchant: {falsifies: ["scenarios:43"]}
  lines-lost-on-restart: {falsifies: ["done:21"]}
  refused-approval-sticks: {falsifies: ["scenarios:35"]}
  approver-may-pay: {falsifies: ["done:23"]}
  reason-read-from-wrong-key: {falsifies: ["scenarios:36"], blocks: ["scenarios:47", "done:22"]}
  total-stale-after-edit: {falsifies: ["scenarios:45"]}
  self-approval-allowed: {falsifies: ["scenarios:46"]}
  old-reason-kept: {falsifies: ["scenarios:47"]}
  payment-race: {falsifies: ["scenarios:49"]}
  idempotency-key-shared: {falsifies: ["scenarios:50"]}
  duplicates-need-same-case: {falsifies: ["scenarios:51"]}
  taxi-cap-is-exclusive: {falsifies: ["done:27"]}
  payment-credited-to-approver: {falsifies: ["done:28"]}
  csv-quotes-unescaped: {falsifies: ["done:29"]}
