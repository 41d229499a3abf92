# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:5", "scenarios:6", "scenarios:7", "scenarios:8", "scenarios:9", "scenarios:10", "scenarios:11", "scenarios:12", "scenarios:13", "scenarios:14", "scenarios:15", "scenarios:16", "scenarios:17", "scenarios:18", "scenarios:19", "scenarios:20", "scenarios:21", "scenarios:22", "done:1", "done:2", "done:3", "done:4", "done:5", "done:6", "done:7", "done:8", "done:9", "done:10", "done:11", "done:12", "done:13", "done:14", "done:15", "done:16", "done:17", "done:18"]
  B: ["scenarios:23", "scenarios:24", "scenarios:25", "scenarios:26", "scenarios:27", "scenarios:28", "scenarios:29", "scenarios:30", "scenarios:31", "scenarios:32", "scenarios:33", "scenarios:34", "scenarios:35", "scenarios:36", "scenarios:37", "scenarios:38", "scenarios:39", "done:19", "done:20", "done:21", "done:22", "done:23", "done:24", "done:25", "done:26", "done:27", "done:28", "done:29", "done:30", "done:31"]
  C: ["scenarios:40", "scenarios:41", "scenarios:42", "scenarios:43", "scenarios:44", "scenarios:45", "scenarios:46", "done:32", "done:33", "done:34"]
defects:
  channel-is-text: {falsifies: ["scenarios:2"]}
  false-filter-ignored: {falsifies: ["scenarios:5"]}
  minimum-depth-is-exclusive: {falsifies: ["scenarios:6"]}
  depths-sorted-as-text: {falsifies: ["scenarios:7"]}
  total-is-page-size: {falsifies: ["scenarios:8"]}
  offset-counts-from-one: {falsifies: ["scenarios:9"]}
  part-metres-rounded-to-nearest: {falsifies: ["scenarios:13"]}
  discount-starts-a-night-late: {falsifies: ["scenarios:14"]}
  only-first-bad-field-named: {falsifies: ["scenarios:16"]}
  bad-json-has-wrong-code: {falsifies: ["scenarios:17"]}
  etag-ignored: {falsifies: ["done:4"]}
  limit-zero-ok: {falsifies: ["done:6"]}
  correlation-id-cut-short: {falsifies: ["done:14"]}
  location-lacks-version: {falsifies: ["done:16"]}
  patch-clears-home-port: {falsifies: ["scenarios:24"]}
  rename-ignored: {falsifies: ["scenarios:24"], blocks: ["scenarios:39"]}
  refused-delete-still-deletes: {falsifies: ["scenarios:27"]}
  skippers-list-every-boat: {falsifies: ["scenarios:28"]}
  put-does-not-save-length: {falsifies: ["scenarios:32"]}
  restart-undoes-renames: {falsifies: ["scenarios:39"]}
  password-not-checked: {falsifies: ["done:19"]}
  name-limit-off-by-one: {falsifies: ["done:21"]}
  refused-length-is-stored: {falsifies: ["done:24"]}
  skippers-delete-berths: {falsifies: ["done:25"]}
  notices-oldest-first: {falsifies: ["done:30"]}
  restart-loses-moorings: {falsifies: ["done:31"]}
  surrounding-stay-missed: {falsifies: ["scenarios:40"]}
  departure-day-is-held: {falsifies: ["scenarios:41"]}
  cancelled-stay-holds-berth: {falsifies: ["scenarios:42"]}
  small-overhang-allowed: {falsifies: ["scenarios:43"]}
  check-out-leaves-berth-occupied: {falsifies: ["scenarios:44"]}
  booking-race: {falsifies: ["scenarios:45"]}
  fee-follows-the-boat: {falsifies: ["scenarios:46"]}
  relabelling-minds-case: {falsifies: ["done:32"]}
  boat-in-two-places: {falsifies: ["done:33"]}
  mooring-fee-misses-discount: {falsifies: ["done:34"]}
