# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:5", "scenarios:6", "scenarios:7", "scenarios:8", "scenarios:9", "scenarios:10", "scenarios:11", "done:1", "done:2", "done:3", "done:4", "done:5"]
  B: ["scenarios:12", "scenarios:13", "scenarios:14", "scenarios:15", "scenarios:16", "scenarios:17", "scenarios:18", "scenarios:19", "scenarios:20", "scenarios:21", "scenarios:22", "scenarios:23", "done:6", "done:7", "done:8", "done:9"]
  C: ["scenarios:24", "scenarios:25", "scenarios:26", "scenarios:27", "scenarios:28", "scenarios:29", "scenarios:30", "done:10"]
defects:
  challenge-names-bearer: {falsifies: ["scenarios:9"]}
  later-pages-skip-a-row: {falsifies: ["scenarios:29"]}
  count-is-page-length: {falsifies: ["scenarios:6"]}
  request-id-cut-short: {falsifies: ["done:4"]}
  redirect-is-temporary: {falsifies: ["done:2"]}
  region-filter-finds-nothing: {falsifies: ["scenarios:3"]}
  bays-sorted-as-text: {falsifies: ["scenarios:4"]}
  last-depot-has-no-name: {falsifies: ["scenarios:2"]}
  csv-header-comes-last: {falsifies: ["done:1"]}
  error-blames-the-wrong-field: {falsifies: ["scenarios:8"]}
  password-key-in-profile: {falsifies: ["scenarios:10"]}
  summary-limit-off-by-one: {falsifies: ["done:8"]}
  spaces-make-a-new-plate: {falsifies: ["scenarios:28"]}
  no-upper-seat-limit: {falsifies: ["done:6"]}
  fuel-filter-ignored: {falsifies: ["scenarios:20"]}
  retired-still-listed: {falsifies: ["scenarios:23"]}
  role-checked-after-saving: {falsifies: ["scenarios:18"]}
  patch-not-saved: {falsifies: ["scenarios:16"]}
  deleting-unknown-succeeds: {falsifies: ["scenarios:19"]}
  finished-trips-forgotten: {falsifies: ["scenarios:27"]}
  delete-does-nothing: {falsifies: ["scenarios:17"]}
  drivers-list-every-trip: {falsifies: ["done:10"]}
  trips-oldest-first: {falsifies: ["done:7"]}
  checkout-race: {falsifies: ["scenarios:30"]}
  one-trip-route-is-public: {falsifies: ["done:9"]}
  foreign-trip-is-403: {falsifies: ["scenarios:22"]}
  refused-reading-closes-trip: {falsifies: ["scenarios:26"]}
  odometer-not-advanced: {falsifies: ["scenarios:25"]}
