# Model-labelled.
levels:
  A: ["scenarios:1", "scenarios:2", "scenarios:3", "scenarios:4", "scenarios:5", "scenarios:6", "scenarios:7", "scenarios:8", "scenarios:9", "scenarios:10", "done:1", "done:2", "done:3", "done:4", "done:5"]
  B: ["scenarios:11", "scenarios:12", "scenarios:13", "scenarios:14", "scenarios:15", "scenarios:16", "scenarios:17", "scenarios:18", "scenarios:19", "scenarios:20", "scenarios:21", "scenarios:22", "scenarios:23", "done:6", "done:7"]
  C: ["scenarios:24", "scenarios:25", "scenarios:26", "scenarios:27", "scenarios:28", "scenarios:29", "scenarios:30", "scenarios:31", "scenarios:32", "scenarios:33"]
defects:
  bounce-goes-home: {falsifies: ["scenarios:3"]}
  ping-is-the-home-page: {falsifies: ["scenarios:1"]}
  one-pass-is-free: {falsifies: ["scenarios:5"]}
  wrong-promo-code: {falsifies: ["scenarios:8"]}
  total-and-list-swapped: {falsifies: ["scenarios:6"]}
  null-promo-left-out: {falsifies: ["scenarios:7"]}
  display-name-optional: {falsifies: ["scenarios:12"]}
  short-password-accepted: {falsifies: ["scenarios:9"]}
  hash-in-signup-reply: {falsifies: ["scenarios:11"]}
  login-reveals-accounts: {falsifies: ["scenarios:24"]}
  cookie-not-http-only: {falsifies: ["scenarios:14"]}
  logout-keeps-session: {falsifies: ["scenarios:25"]}
  cancelled-class-listed: {falsifies: ["scenarios:30"]}
  timetable-unsorted: {falsifies: ["scenarios:20"]}
  members-add-classes: {falsifies: ["scenarios:17"]}
  zero-capacity-accepted: {falsifies: ["scenarios:18"]}
  ends-before-it-starts: {falsifies: ["scenarios:19"]}
  booked-twice: {falsifies: ["scenarios:22"]}
  last-spot-race: {falsifies: ["scenarios:28"]}
  bookings-list-empty: {falsifies: ["scenarios:21", "scenarios:32"]}
  anyone-drops-a-booking: {falsifies: ["scenarios:23"]}
  spot-not-given-back: {falsifies: ["scenarios:29"]}
