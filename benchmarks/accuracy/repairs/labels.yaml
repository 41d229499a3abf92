# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:5", "scenarios:6", "scenarios:7", "scenarios:8", "scenarios:9", "scenarios:10", "scenarios:11", "scenarios:12", "scenarios:13", "scenarios:14", "scenarios:15", "scenarios:16", "scenarios:17", "scenarios:18", "scenarios:19", "scenarios:20", "scenarios:21", "scenarios:22", "scenarios:23", "scenarios:24", "done:1", "done:2", "done:3", "done:4", "done:5", "done:6", "done:7", "done:8", "done:9", "done:10", "done:11", "done:12", "done:13", "done:14", "done:15", "done:16"]
  B: ["scenarios:25", "scenarios:26", "scenarios:27", "scenarios:28", "scenarios:29", "scenarios:30", "scenarios:31", "scenarios:32", "scenarios:33", "scenarios:34", "scenarios:35", "scenarios:36", "scenarios:37", "scenarios:38", "scenarios:39", "scenarios:40", "scenarios:41", "scenarios:42", "done:17", "done:18", "done:19", "done:20", "done:21", "done:22", "done:23", "done:24", "done:25", "done:26", "done:27", "done:28"]
  C: ["scenarios:43", "scenarios:44", "scenarios:45", "scenarios:46", "scenarios:47", "scenarios:48", "scenarios:49", "scenarios:50", "done:29", "done:30"]
defects:
  correlation-lowercased: {falsifies: ["done:6"]}
  notes-not-stored: {falsifies: ["scenarios:38"]}
  deleted-parts-come-back: {falsifies: ["done:28"]}
  one-error: {falsifies: ["done:15"]}
  limit-101: {falsifies: ["done:5"]}
  next-offset-past-the-end: {falsifies: ["done:11"]}
  redirect-is-temporary: {falsifies: ["done:2"]}
  etag-never-matches: {falsifies: ["done:17"]}
  max-is-exclusive: {falsifies: ["scenarios:23"]}
  prices-sorted-as-text: {falsifies: ["scenarios:5"]}
  unknown-skipped: {falsifies: ["scenarios:12"]}
  repeats-quoted-once: {falsifies: ["done:12"]}
  surcharge-left-out-of-total: {falsifies: ["scenarios:10"]}
  password-key-in-profile: {falsifies: ["done:13"]}
  mechanics-read-the-report: {falsifies: ["done:16"]}
  name-limit-is-79: {falsifies: ["done:18"]}
  price-of-minus-one-allowed: {falsifies: ["scenarios:16"]}
  sku-clash-code: {falsifies: ["scenarios:28"]}
  at-level-not-low: {falsifies: ["scenarios:49"]}
  anonymous-patch: {falsifies: ["done:22"]}
  old-jobs-forgotten: {falsifies: ["scenarios:50"]}
  idempotency-key-ignored: {falsifies: ["scenarios:41"]}
  search-is-case-sensitive: {falsifies: ["done:30"]}
  closed-jobs-editable: {falsifies: ["done:29"]}
  rush-lost: {falsifies: ["done:27"]}
  clerk-starts-jobs: {falsifies: ["done:23"]}
  refused-collect-still-closes: {falsifies: ["scenarios:42"]}
  anyone-signs-off: {falsifies: ["scenarios:48"]}
  cancel-restocks-first-line: {falsifies: ["scenarios:43"]}
  quantity-zero-allowed: {falsifies: ["done:25"]}
  last-unit-race: {falsifies: ["scenarios:47"]}
  stock-not-taken: {falsifies: ["scenarios:39", "scenarios:47"], blocks: ["scenarios:43"]}
  invoice-at-todays-price: {falsifies: ["scenarios:44"]}
  labour-rounded-to-nearest: {falsifies: ["scenarios:45"]}
  hidden-notes-counted: {falsifies: ["scenarios:46"]}
  refused-edit-is-saved: {falsifies: ["scenarios:35"]}
