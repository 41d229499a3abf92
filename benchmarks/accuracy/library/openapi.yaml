openapi: 3.0.3
info: {title: Lending library, version: 2.3.0}
paths:
  /health:
    get: {summary: Health check, responses: {"200": {description: Up}}}
  /branches:
    get: {summary: List branches, responses: {"200": {description: The branches}}}
  /branches/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get: {summary: Get a branch, responses: {"200": {description: The branch}}}
  /fines:
    get:
      summary: Work out the fine for a late return
      parameters: [{name: days, in: query, required: true, schema: {type: integer, minimum: 0}}]
      responses: {"200": {description: The fine}}
  /catalogue.csv:
    get: {summary: Export the catalogue, responses: {"200": {description: One row for each book}}}
  /books:
    get:
      summary: List books
      parameters:
        - {name: genre, in: query, schema: {$ref: "#/components/schemas/Genre"}}
        - {name: q, in: query, description: Search the titles, schema: {type: string}}
        - {name: sort, in: query, schema: {type: string, enum: [year]}}
        - {name: limit, in: query, schema: {type: integer, minimum: 0}}
      responses:
        "200":
          description: The books
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Book"}}}}
    post:
      summary: Add a book
      requestBody: {$ref: "#/components/requestBodies/NewBook"}
      responses: {"201": {$ref: "#/components/responses/Book"}}
  /books/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get: {summary: Get a book, responses: {"200": {$ref: "#/components/responses/Book"}}}
    put:
      summary: Replace a book
      requestBody: {$ref: "#/components/requestBodies/NewBook"}
      responses: {"200": {$ref: "#/components/responses/Book"}}
    patch:
      summary: Change some fields of a book
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/BookFields"}}}}
      responses: {"200": {$ref: "#/components/responses/Book"}}
    delete: {summary: Remove a book, responses: {"204": {description: Removed}}}
  /members:
    get: {summary: List members, security: [{deskKey: []}], responses: {"200": {description: An array of members}}}
    post:
      summary: Register a member
      security: [{deskKey: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, email]
              properties: {name: {type: string}, email: {type: string, format: email}}
      responses: {"201": {description: The member with its id}}
  /loans:
    post:
      summary: Lend a book to a member
      security: [{deskKey: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [book_id, member_id]
              properties: {book_id: {type: integer}, member_id: {type: integer}}
      responses: {"201": {description: The loan with its id}}
  /loans/{id}/return:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post: {summary: Return a loan, security: [{deskKey: []}], responses: {"200": {description: The closed loan}}}
components:
  securitySchemes:
    deskKey: {type: apiKey, in: header, name: X-API-Key}
  parameters:
    Id: {name: id, in: path, required: true, schema: {type: integer}}
  requestBodies:
    NewBook:
      required: true
      content: {application/json: {schema: {$ref: "#/components/schemas/NewBook"}}}
  responses:
    Book:
      description: The book
      content: {application/json: {schema: {$ref: "#/components/schemas/Book"}}}
  schemas:
    Genre: {type: string, enum: [fiction, history, poetry, science]}
    BookFields:
      type: object
      properties:
        title: {type: string, minLength: 1, maxLength: 120, example: The Salt Road}
        author: {type: string, minLength: 1, example: Anonymous}
        year: {type: integer, minimum: 1450, example: 1987}
        genre: {$ref: "#/components/schemas/Genre"}
    NewBook:
      allOf: [{$ref: "#/components/schemas/BookFields"}, {required: [title, author, year]}]
    Book:
      allOf:
        - $ref: "#/components/schemas/NewBook"
        - properties: {id: {type: integer, readOnly: true}, available: {type: boolean, readOnly: true}}
