# Shown to every planner. Each must be fully planned in the eyes of the soundness checks.
- criterion: When a reader adds a book without a title, then the request is rejected and the error mentions "title".
  plan:
    steps:
      - do: request
        quote: a reader adds a book without a title
        method: POST
        path: /books
        json_body: {pages: 120}
        twin: {json_body: {title: "${unique:title}", pages: 120}}
        checks:
          - {quote: the request is rejected, of: status, op: equals, value: 4xx}
          - {quote: the error mentions "title", of: body, op: contains, value: title}

- criterion: Given a book is on loan, when another user tries to borrow it, then the answer is 409 and the book's borrower is unchanged.
  plan:
    steps:
      - do: request
        quote: a book is on loan
        method: POST
        path: /books
        json_body: {title: "${unique:title}", pages: 120}
        capture: {book: $.id}
      - {do: request, quote: a book is on loan, method: POST, path: "/books/${book}/loans", actor: signed-in}
      - {do: request, method: GET, path: "/books/${book}", capture: {borrower: $.borrower}}
      - do: request
        quote: another user tries to borrow it
        method: POST
        path: /books/${book}/loans
        actor: other-user
        checks: [{quote: the answer is 409, of: status, op: equals, value: 409}]
      - do: request
        method: GET
        path: /books/${book}
        checks: [{quote: the book's borrower is unchanged, of: json, at: $.borrower, op: equals, value: "${borrower}"}]

- criterion: Given books of several genres, when a reader lists the books with genre poetry, then each book has genre poetry, sorted by pages ascending.
  plan:
    steps:
      - {do: request, quote: books of several genres, method: POST, path: /books, json_body: {title: "${unique:a}", pages: 300, genre: poetry}}
      - {do: request, quote: books of several genres, method: POST, path: /books, json_body: {title: "${unique:b}", pages: 90, genre: poetry}}
      - {do: request, quote: books of several genres, method: POST, path: /books, json_body: {title: "${unique:c}", pages: 150, genre: crime}}
      - do: request
        quote: a reader lists the books with genre poetry
        method: GET
        path: /books
        query: {genre: poetry}
        checks:
          - {quote: each book has genre poetry, of: list, items: each, item_at: $.genre, op: equals, value: poetry}
          - {quote: sorted by pages ascending, of: list, item_at: $.pages, op: ascending}

- criterion: Given a reader has reserved a book and then called it off, when someone else reserves that book, then it goes through.
  plan:
    steps:
      - {do: request, method: POST, path: /books, json_body: {title: "${unique:title}", pages: 120}, capture: {book: $.id}}
      - do: request
        quote: a reader has reserved a book
        method: POST
        path: /books/${book}/reservations
        actor: signed-in
        capture: {reservation: $.id}
      - do: request
        quote: called it off
        method: POST
        path: /reservations/${reservation}/cancel
        actor: signed-in
        checks: [{of: json, at: $.state, op: equals, value: cancelled}]
      - do: request
        quote: someone else reserves that book
        method: POST
        path: /books/${book}/reservations
        actor: other-user
        checks: [{quote: it goes through, of: status, op: equals, value: 2xx}]

- criterion: Fetching an unknown book MUST answer not found.
  plan:
    steps:
      - {do: request, method: POST, path: /books, json_body: {title: "${unique:title}", pages: 120}, capture: {book: $.id}}
      - do: request
        quote: Fetching an unknown book
        method: GET
        path: /books/${unknown:book}
        twin: {path: "/books/${book}"}
        checks: [{quote: MUST answer not found, of: status, op: equals, value: 404}]

- criterion: Given a book was added, when the app restarts, then the book still has its title.
  plan:
    steps:
      - {do: request, quote: a book was added, method: POST, path: /books, json_body: {title: "${unique:title}", pages: 120}, capture: {book: $.id}}
      - {do: control, quote: the app restarts, action: restart}
      - do: request
        method: GET
        path: /books/${book}
        checks: [{quote: the book still has its title, of: json, at: $.title, op: equals, value: "${unique:title}"}]

- criterion: Given the page /shelf is open, when the reader types "Dune" into Title and clicks "Add", then the page shows "Dune".
  plan:
    steps:
      - {do: browse, quote: the page /shelf is open, action: open, target: /shelf}
      - {do: browse, quote: the reader types "Dune" into Title, action: fill, target: Title, value: Dune}
      - do: browse
        quote: clicks "Add"
        action: click
        role: button
        target: Add
        checks: [{quote: the page shows "Dune", of: page_text, op: contains, value: Dune}]

- criterion: When a book is added, then the books table has one row with its title.
  plan:
    steps:
      - {do: request, quote: a book is added, method: POST, path: /books, json_body: {title: "${unique:title}", pages: 120}}
      - do: query
        sql: SELECT id FROM books WHERE title = %(title)s
        params: {title: "${unique:title}"}
        checks: [{quote: the books table has one row with its title, of: rows, length: true, op: equals, value: 1}]
