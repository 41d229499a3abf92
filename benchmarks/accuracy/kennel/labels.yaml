# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:5", "scenarios:7", "scenarios:8", "scenarios:9", "scenarios:10", "scenarios:11", "scenarios:12", "scenarios:17", "scenarios:18", "scenarios:21", "scenarios:26", "done:1", "done:2", "done:3", "done:4", "done:5", "done:6", "done:7", "done:8", "done:9", "done:10", "done:11", "done:12", "done:13", "done:14", "done:15"]
  B: ["scenarios:6", "scenarios:13", "scenarios:15", "scenarios:19", "scenarios:20", "scenarios:22", "scenarios:23", "scenarios:24", "scenarios:25", "scenarios:27", "scenarios:31", "scenarios:32", "scenarios:34", "scenarios:35", "done:16", "done:17", "done:18", "done:19", "done:20", "done:21"]
  C: ["scenarios:14", "scenarios:16", "scenarios:28", "scenarios:29", "scenarios:30", "scenarios:33", "scenarios:36", "done:22", "done:23", "done:24"]
defects:
  spaces-are-a-name: {falsifies: ["scenarios:8"]}
  zero-weight-passes: {falsifies: ["done:9"]}
  first-error-only: {falsifies: ["scenarios:9", "scenarios:26"]}
  empty-password-works: {falsifies: ["done:5"]}
  no-challenge-for-anonymous: {falsifies: ["scenarios:5"]}
  vaccinations-in-memory: {falsifies: ["scenarios:23"]}
  location-lacks-prefix: {falsifies: ["done:8", "done:24"]}
  total-counts-the-page: {falsifies: ["scenarios:15"]}
  discount-starts-late: {falsifies: ["scenarios:4"]}
  patch-skips-chip-check: {falsifies: ["scenarios:16"]}
  pen-filter-ignored: {falsifies: ["scenarios:19"]}
  owner-reads-any-dog: {falsifies: ["scenarios:13"]}
  deleted-dog-still-readable: {falsifies: ["scenarios:12"]}
  patch-clears-notes: {falsifies: ["scenarios:10"]}
  size-not-recomputed: {falsifies: ["scenarios:11"]}
  owner-edits-pens: {falsifies: ["scenarios:20"]}
  cancelled-stay-holds-pen: {falsifies: ["scenarios:29"]}
  changeover-day-clashes: {falsifies: ["scenarios:28"]}
  departure-day-charged: {falsifies: ["scenarios:25", "done:22"]}
  rabies-checked-on-arrival-only: {falsifies: ["scenarios:33"]}
  check-in-not-saved: {falsifies: ["scenarios:32"], blocks: ["scenarios:35", "scenarios:36"]}
  check-out-skips-check-in: {falsifies: ["scenarios:34"]}
