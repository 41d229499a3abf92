# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:5", "scenarios:6", "scenarios:7", "scenarios:8", "scenarios:12", "scenarios:13", "scenarios:14", "scenarios:15", "scenarios:16", "scenarios:17", "scenarios:22", "scenarios:28", "done:1", "done:2", "done:3", "done:4", "done:5", "done:6", "done:7", "done:8", "done:9", "done:10", "done:11", "done:12", "done:13", "done:14"]
  B: ["scenarios:9", "scenarios:10", "scenarios:11", "scenarios:18", "scenarios:19", "scenarios:20", "scenarios:21", "scenarios:23", "scenarios:24", "scenarios:25", "scenarios:29", "done:15", "done:16", "done:17", "done:18", "done:19", "done:20", "done:21", "done:22", "done:23"]
  C: ["scenarios:26", "scenarios:27", "scenarios:30", "scenarios:31", "scenarios:32", "done:24", "done:25", "done:26", "done:27", "done:28"]
defects:
  postcode-unanchored: {falsifies: ["scenarios:13"]}
  notes-limit-off-by-one: {falsifies: ["done:17"]}
  zero-price-accepted: {falsifies: ["scenarios:6"]}
  no-challenge-on-bad-password: {falsifies: ["done:3"]}
  only-first-error: {falsifies: ["scenarios:14"]}
  garments-not-saved: {falsifies: ["scenarios:25"]}
  round-location-lacks-prefix: {falsifies: ["scenarios:28"]}
  count-is-page-size: {falsifies: ["scenarios:10"]}
  surcharge-rounds-down: {falsifies: ["scenarios:4"]}
  free-delivery-starts-late: {falsifies: ["scenarios:3"]}
  price-change-rebills: {falsifies: ["scenarios:26"]}
  garments-leak: {falsifies: ["done:19"]}
  express-false-is-truthy: {falsifies: ["done:4", "done:24"]}
  prices-sorted-as-text: {falsifies: ["scenarios:9"]}
  driver-edits-prices: {falsifies: ["scenarios:11"]}
  patch-resets-service: {falsifies: ["scenarios:7"]}
  date-filter-ignored: {falsifies: ["scenarios:21"]}
  client-sets-status: {falsifies: ["done:12"]}
  moved-to-sunday: {falsifies: ["scenarios:15"]}
  cancel-ignores-status: {falsifies: ["scenarios:16", "scenarios:27"]}
  cancelled-order-keeps-stop: {falsifies: ["scenarios:31"]}
  round-overfilled: {falsifies: ["scenarios:30"]}
