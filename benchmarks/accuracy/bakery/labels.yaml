# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:6", "scenarios:7", "scenarios:8", "scenarios:9", "scenarios:10", "scenarios:11", "scenarios:12", "scenarios:13", "scenarios:17", "scenarios:24", "scenarios:30", "done:1", "done:2", "done:3", "done:4", "done:5", "done:6", "done:7", "done:8", "done:15", "done:16", "done:17", "done:19", "done:20", "done:22", "done:28"]
  B: ["scenarios:5", "scenarios:14", "scenarios:15", "scenarios:16", "scenarios:18", "scenarios:19", "scenarios:20", "scenarios:23", "scenarios:27", "scenarios:28", "done:9", "done:10", "done:11", "done:13", "done:21", "done:23", "done:24", "done:25", "done:27", "done:30"]
  C: ["scenarios:21", "scenarios:22", "scenarios:25", "scenarios:26", "scenarios:29", "done:12", "done:14", "done:18", "done:26", "done:29"]
defects:
  payments-lost-on-restart: {falsifies: ["scenarios:28"]}
  not-found-is-plain-json: {falsifies: ["done:3"]}
  offset-ignored: {falsifies: ["scenarios:7"]}
  total-counts-page: {falsifies: ["done:4"]}
  zero-price-accepted: {falsifies: ["scenarios:3"]}
  free-from-ignored: {falsifies: ["scenarios:6", "done:14"]}
  customer-edits-products: {falsifies: ["scenarios:5"]}
  put-keeps-allergens: {falsifies: ["scenarios:4"]}
  repricing-changes-old-orders: {falsifies: ["scenarios:22"]}
  repeated-line-overwrites: {falsifies: ["scenarios:13"]}
  free-delivery-starts-late: {falsifies: ["scenarios:9"]}
  idempotency-key-ignored: {falsifies: ["scenarios:14"]}
  sunday-accepted: {falsifies: ["scenarios:11"]}
  minimum-counts-delivery: {falsifies: ["scenarios:12"]}
  closure-ignored: {falsifies: ["scenarios:23", "done:29"]}
  order-list-unscoped: {falsifies: ["scenarios:16"]}
  order-readable-by-anyone: {falsifies: ["scenarios:15"]}
  confirmed-order-editable: {falsifies: ["scenarios:18"]}
  added-line-not-totalled: {falsifies: ["scenarios:17", "done:26"]}
  dispatched-order-cancellable: {falsifies: ["scenarios:21"]}
  dispatch-crashes: {falsifies: ["scenarios:20"], blocks: ["scenarios:21"]}
  bake-sheet-counts-cancelled: {falsifies: ["scenarios:26"]}
