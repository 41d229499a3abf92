# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:5", "scenarios:6", "scenarios:7", "scenarios:8", "scenarios:9", "scenarios:10", "scenarios:11", "done:1", "done:2", "done:3", "done:4", "done:5"]
  B: ["scenarios:12", "scenarios:13", "scenarios:14", "scenarios:15", "scenarios:16", "scenarios:17", "scenarios:18", "scenarios:19", "scenarios:20", "scenarios:21", "scenarios:22", "scenarios:23", "done:6", "done:7", "done:8", "done:9"]
  C: ["scenarios:24", "scenarios:25", "scenarios:26", "scenarios:27", "scenarios:28", "scenarios:29", "done:10", "done:11"]
defects:
  ok-is-a-number: {falsifies: ["scenarios:1"]}
  grams-not-listed: {falsifies: ["scenarios:2"]}
  units-cached-too-long: {falsifies: ["done:1"]}
  bad-json-crashes: {falsifies: ["done:3"]}
  vague-conversion-error: {falsifies: ["scenarios:4"]}
  source-unit-echoed: {falsifies: ["scenarios:3"]}
  zero-limit-accepted: {falsifies: ["done:2"]}
  search-pads-results: {falsifies: ["scenarios:6"]}
  no-match-has-no-body: {falsifies: ["scenarios:7"]}
  kcal-at-top-level: {falsifies: ["scenarios:5"]}
  hash-nested-in-reply: {falsifies: ["scenarios:12"]}
  spaces-pass-as-a-name: {falsifies: ["done:6"]}
  negative-saved-then-refused: {falsifies: ["scenarios:16"]}
  null-expiry-left-out: {falsifies: ["scenarios:10"]}
  location-finds-nothing: {falsifies: ["scenarios:23"]}
  items-in-insertion-order: {falsifies: ["done:8"]}
  expired-items-left-out: {falsifies: ["scenarios:27"]}
  item-route-missing: {falsifies: ["scenarios:17"], blocks: ["scenarios:18"]}
  put-resets-created-at: {falsifies: ["scenarios:19"]}
  stranger-deletes-then-404: {falsifies: ["scenarios:21"]}
  deleted-item-stays: {falsifies: ["scenarios:20"]}
  overdraw-empties-the-item: {falsifies: ["scenarios:24"]}
  low-item-added-twice: {falsifies: ["scenarios:26"]}
  shopping-list-is-shared: {falsifies: ["done:10"]}
  clear-takes-everything: {falsifies: ["scenarios:28"]}
