# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:5", "scenarios:7", "scenarios:9", "scenarios:10", "scenarios:11", "scenarios:12", "scenarios:13", "scenarios:15", "scenarios:28", "scenarios:29", "scenarios:30", "done:1", "done:2", "done:3", "done:4", "done:5", "done:7", "done:8", "done:9", "done:10", "done:12", "done:13", "done:14", "done:17", "done:19", "done:20"]
  B: ["scenarios:6", "scenarios:8", "scenarios:14", "scenarios:16", "scenarios:17", "scenarios:20", "scenarios:21", "scenarios:22", "scenarios:24", "scenarios:26", "done:6", "done:11", "done:15", "done:16", "done:21", "done:22", "done:25", "done:26", "done:27", "done:29"]
  C: ["scenarios:18", "scenarios:19", "scenarios:23", "scenarios:25", "scenarios:27", "done:18", "done:23", "done:24", "done:28", "done:30"]
defects:
  unknown-token-accepted: {falsifies: ["scenarios:10"]}
  page-size-uncapped: {falsifies: ["scenarios:9"]}
  zero-sessions-accepted: {falsifies: ["scenarios:12"]}
  discount-starts-late: {falsifies: ["scenarios:11", "done:18"]}
  future-birth-date-accepted: {falsifies: ["scenarios:5"]}
  email-not-lowercased: {falsifies: ["scenarios:4"]}
  reminders-default-off: {falsifies: ["scenarios:3"]}
  search-matches-prefix-only: {falsifies: ["scenarios:8"]}
  deleted-patient-readable: {falsifies: ["scenarios:7", "scenarios:27"]}
  patch-drops-phone: {falsifies: ["scenarios:6", "scenarios:30"]}
  booked-patient-deletable: {falsifies: ["scenarios:27"]}
  physio-adds-practitioners: {falsifies: ["scenarios:14"]}
  cancelled-slot-stays-taken: {falsifies: ["scenarios:23", "done:24"]}
  partial-overlap-allowed: {falsifies: ["scenarios:18", "done:28"]}
  back-to-back-refused: {falsifies: ["scenarios:19"]}
  runs-past-closing: {falsifies: ["done:23"]}
  saturday-bookable: {falsifies: ["scenarios:20"]}
  diary-unsorted: {falsifies: ["done:25"]}
  reschedule-keeps-end: {falsifies: ["scenarios:21"]}
  check-in-not-saved: {falsifies: ["done:26"], blocks: ["scenarios:25"]}
  complete-skips-check-in: {falsifies: ["scenarios:24"]}
  receptionist-reads-notes: {falsifies: ["scenarios:26", "done:30"]}
