# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:5", "scenarios:6", "scenarios:7", "scenarios:8", "scenarios:9", "scenarios:10", "scenarios:11", "scenarios:12", "scenarios:13", "scenarios:14", "scenarios:15", "scenarios:16", "scenarios:17", "scenarios:18", "scenarios:19", "scenarios:20", "scenarios:21", "scenarios:22", "scenarios:23", "scenarios:24", "scenarios:25", "scenarios:26", "done:1", "done:2", "done:3", "done:4", "done:5", "done:6", "done:7", "done:8", "done:9", "done:10", "done:11", "done:12", "done:13", "done:14"]
  B: ["scenarios:27", "scenarios:28", "scenarios:29", "scenarios:30", "scenarios:31", "scenarios:32", "scenarios:33", "scenarios:34", "scenarios:35", "scenarios:36", "scenarios:37", "scenarios:38", "scenarios:39", "scenarios:40", "scenarios:41", "scenarios:42", "scenarios:43", "scenarios:44", "scenarios:45", "done:15", "done:16", "done:17", "done:18", "done:19", "done:20", "done:21", "done:22", "done:23", "done:24", "done:25"]
  C: ["scenarios:46", "scenarios:47", "scenarios:48", "scenarios:49", "scenarios:50", "scenarios:51", "scenarios:52", "done:26", "done:27", "done:28"]
defects:
  health-is-cacheable: {falsifies: ["done:1"]}
  correlation-id-lowercased: {falsifies: ["done:14"]}
  allow-header-missing: {falsifies: ["done:4"]}
  stepfree-filter-ignored: {falsifies: ["scenarios:3"]}
  genre-filter-ignored: {falsifies: ["scenarios:19", "scenarios:20"]}
  offset-skips-a-row: {falsifies: ["scenarios:18", "done:28"]}
  total-is-page-length: {falsifies: ["scenarios:17"]}
  discount-starts-at-seven: {falsifies: ["scenarios:7"]}
  negative-count-accepted: {falsifies: ["scenarios:9"]}
  ten-tickets-refused: {falsifies: ["scenarios:10"]}
  email-echoed: {falsifies: ["scenarios:23"]}
  search-is-case-sensitive: {falsifies: ["scenarios:16"]}
  runtime-sorted-as-text: {falsifies: ["scenarios:14"]}
  title-limit-off-by-one: {falsifies: ["done:17"]}
  no-runtime-ceiling: {falsifies: ["done:15"]}
  customers-may-add-films: {falsifies: ["scenarios:29"]}
  patch-clears-synopsis: {falsifies: ["scenarios:31"]}
  patch-not-saved: {falsifies: ["scenarios:30"]}
  filmid-filter-ignored: {falsifies: ["scenarios:37"]}
  past-screening-accepted: {falsifies: ["scenarios:35"]}
  no-back-to-back: {falsifies: ["scenarios:51"]}
  availability-counts-bookings: {falsifies: ["done:26"]}
  only-first-booking-refunded: {falsifies: ["scenarios:50"]}
  idempotency-key-ignored: {falsifies: ["scenarios:45"]}
  children-admitted-to-15: {falsifies: ["scenarios:49"]}
  cancelled-seats-stay-taken: {falsifies: ["scenarios:46"]}
  refused-booking-holds-seats: {falsifies: ["scenarios:47"]}
  booking-race: {falsifies: ["scenarios:48"]}
  no-group-rate: {falsifies: ["done:27"]}
  booking-crashes: {falsifies: ["scenarios:38", "scenarios:49", "scenarios:48"], blocks: ["scenarios:39", "scenarios:40", "scenarios:41", "scenarios:42", "scenarios:43", "scenarios:44", "scenarios:45", "scenarios:46", "scenarios:47", "scenarios:50", "scenarios:52", "done:20", "done:21", "done:22", "done:26", "done:27"]}
  bookings-not-kept: {falsifies: ["scenarios:44"]}
  foreign-booking-is-403: {falsifies: ["scenarios:40"]}
  customers-list-every-booking: {falsifies: ["done:22"]}
  cancellation-not-saved: {falsifies: ["scenarios:41", "scenarios:42", "scenarios:46"]}
  check-in-crashes: {falsifies: ["scenarios:43", "done:21"], blocks: ["scenarios:52"]}
  usher-sees-takings: {falsifies: ["done:24"]}
