# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:5", "scenarios:6", "scenarios:7", "scenarios:8", "scenarios:9", "scenarios:10", "scenarios:11", "scenarios:12", "scenarios:13", "done:1", "done:2"]
  B: ["scenarios:14", "scenarios:15", "scenarios:16", "scenarios:17", "scenarios:18", "scenarios:19", "scenarios:20", "scenarios:21", "scenarios:22", "scenarios:23", "scenarios:24", "scenarios:25", "scenarios:26", "scenarios:27", "done:3"]
  C: ["scenarios:28", "scenarios:29", "scenarios:30", "scenarios:31", "scenarios:32", "scenarios:33", "scenarios:34", "scenarios:35", "scenarios:36", "scenarios:37"]
defects:
  problem-as-plain-json: {falsifies: ["scenarios:7"]}
  wrong-field-blamed: {falsifies: ["scenarios:11", "scenarios:16"]}
  anyone-reads-a-ticket: {falsifies: ["scenarios:20"]}
  spaces-pass-as-subject: {falsifies: ["scenarios:17"]}
  subject-limit-too-low: {falsifies: ["scenarios:18"]}
  request-id-replaced: {falsifies: ["scenarios:2"]}
  healthy-is-a-string: {falsifies: ["scenarios:1"]}
  old-path-not-redirected: {falsifies: ["scenarios:4"]}
  priorities-out-of-order: {falsifies: ["scenarios:5"]}
  preview-not-escaped: {falsifies: ["scenarios:10"]}
  limit-too-early: {falsifies: ["scenarios:27"]}
  no-rate-limit: {falsifies: ["scenarios:27"], blocks: ["scenarios:28"]}
  list-shows-everyone: {falsifies: ["scenarios:21"]}
  oldest-first: {falsifies: ["scenarios:22"]}
  pages-overlap: {falsifies: ["scenarios:33"]}
  idempotency-key-ignored: {falsifies: ["scenarios:30"]}
  requester-from-body: {falsifies: ["scenarios:34"]}
  patch-rewrites-description: {falsifies: ["scenarios:29"]}
  forbidden-delete-happens: {falsifies: ["scenarios:23"]}
  closed-at-not-set: {falsifies: ["scenarios:25"]}
  comments-need-no-token: {falsifies: ["done:3"]}
  internal-notes-leak: {falsifies: ["scenarios:31"]}
  closed-ticket-takes-comments: {falsifies: ["scenarios:32"]}
