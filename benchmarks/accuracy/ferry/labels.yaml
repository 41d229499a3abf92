# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:5", "scenarios:6", "scenarios:7", "scenarios:11", "scenarios:15", "scenarios:16", "scenarios:17", "scenarios:18", "scenarios:20", "scenarios:30", "scenarios:31", "scenarios:32", "done:1", "done:2", "done:3", "done:4", "done:5", "done:6", "done:7", "done:8", "done:9", "done:10", "done:11", "done:12", "done:13", "done:14"]
  B: ["scenarios:8", "scenarios:9", "scenarios:10", "scenarios:12", "scenarios:13", "scenarios:14", "scenarios:19", "scenarios:21", "scenarios:22", "scenarios:23", "scenarios:24", "done:15", "done:16", "done:17", "done:18", "done:19", "done:20", "done:21", "done:22", "done:23"]
  C: ["scenarios:25", "scenarios:26", "scenarios:27", "scenarios:28", "scenarios:29", "done:24", "done:25", "done:26", "done:27", "done:28"]
defects:
  total-counts-page: {falsifies: ["scenarios:2"]}
  tariff-rounds-down: {falsifies: ["scenarios:3", "done:26"]}
  no-challenge: {falsifies: ["scenarios:30"]}
  same-port-accepted: {falsifies: ["scenarios:5"]}
  zero-duration-accepted: {falsifies: ["done:8"]}
  zero-fare-refused: {falsifies: ["done:9"]}
  route-patch-not-saved: {falsifies: ["scenarios:6", "scenarios:28"]}
  sailings-in-id-order: {falsifies: ["scenarios:13"]}
  arrival-keeps-departure-date: {falsifies: ["scenarios:11"]}
  passenger-cancels-sailing: {falsifies: ["scenarios:14"]}
  only-first-booking-cancelled: {falsifies: ["scenarios:27"]}
  manifest-lists-cancelled: {falsifies: ["done:24"]}
  deleted-vehicle-listed: {falsifies: ["scenarios:17"]}
  vehicle-list-leaks: {falsifies: ["scenarios:19"]}
  lower-case-duplicate-accepted: {falsifies: ["scenarios:16"]}
  any-booking-readable: {falsifies: ["scenarios:22"]}
  cancellation-lost-on-restart: {falsifies: ["scenarios:24"]}
  cancel-keeps-deck-space: {falsifies: ["scenarios:26"]}
  children-take-no-seat: {falsifies: ["scenarios:20", "done:25"]}
  child-pays-full: {falsifies: ["scenarios:20", "done:25"]}
  last-seat-refused: {falsifies: ["scenarios:25"]}
  foreign-vehicle-accepted: {falsifies: ["scenarios:29"]}
