# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:5", "scenarios:6", "scenarios:7", "scenarios:8", "scenarios:9", "scenarios:10", "scenarios:11", "scenarios:12", "scenarios:13", "scenarios:14", "scenarios:15", "scenarios:16", "scenarios:17", "scenarios:18", "scenarios:19", "scenarios:20", "done:1", "done:2", "done:3", "done:4", "done:5", "done:6", "done:7", "done:8", "done:9", "done:10", "done:11", "done:12", "done:13", "done:14", "done:15"]
  B: ["scenarios:21", "scenarios:22", "scenarios:23", "scenarios:24", "scenarios:25", "scenarios:26", "scenarios:27", "scenarios:28", "scenarios:29", "scenarios:30", "scenarios:31", "scenarios:32", "scenarios:33", "scenarios:34", "scenarios:35", "done:16", "done:17", "done:18", "done:19", "done:20", "done:21", "done:22", "done:23", "done:24", "done:25"]
  C: ["scenarios:36", "scenarios:37", "scenarios:38", "scenarios:39", "scenarios:40", "scenarios:41", "scenarios:42", "done:26", "done:27", "done:28"]
defects:
  only-first-error: {falsifies: ["scenarios:16"]}
  location-misspelt: {falsifies: ["scenarios:15"]}
  title-limit-121: {falsifies: ["done:17"]}
  title-not-trimmed: {falsifies: ["done:9"]}
  cursor-on-the-last-page: {falsifies: ["scenarios:9"]}
  redirect-is-302: {falsifies: ["scenarios:4"]}
  etag-never-matches: {falsifies: ["scenarios:3"]}
  calendar-keeps-cancelled: {falsifies: ["scenarios:40"]}
  calendar-sent-as-plain-text: {falsifies: ["scenarios:12"]}
  minimum-excluded: {falsifies: ["scenarios:7"]}
  transposes-only-upwards: {falsifies: ["scenarios:10"]}
  search-skips-composer: {falsifies: ["scenarios:22"]}
  if-match-ignored: {falsifies: ["scenarios:24"]}
  track-stuck: {falsifies: ["scenarios:25"]}
  one-copy-too-many: {falsifies: ["scenarios:36"]}
  singers-schedule-rehearsals: {falsifies: ["scenarios:26"]}
  venue-filter-ignored: {falsifies: ["scenarios:28"]}
  only-longest-piece-checked: {falsifies: ["scenarios:37"]}
  cancelled-twice: {falsifies: ["scenarios:30"]}
  reasons-shown-to-all: {falsifies: ["scenarios:38"]}
  singers-mark-each-other: {falsifies: ["scenarios:32"]}
  late-counts-as-absent: {falsifies: ["scenarios:39"]}
  attendance-not-stored: {falsifies: ["scenarios:33"]}
  errors-lack-api-version: {falsifies: ["done:2"]}
