openapi: 3.0.3
info:
  title: Tool shed
  version: "1.0"
  description: >-
    Tool lending for one neighbourhood. A bearer token belongs to a keeper or a member. Money is in pence, and dates
    lie in the years 2000 to 2099. A body with a field that the operation does not know is refused.
security:
  - token: []
paths:
  /healthz:
    get:
      summary: Liveness
      security: []
      responses:
        "200":
          description: The service is running.
          content:
            application/json:
              schema: {type: object, properties: {ok: {type: boolean}}}
  /me:
    get:
      summary: Who the token belongs to
      responses:
        "200":
          description: The caller.
          content:
            application/json:
              schema:
                type: object
                properties:
                  handle: {type: string}
                  role: {type: string, enum: [keeper, member]}
        "401": {$ref: "#/components/responses/Unauthenticated"}
  /categories:
    get:
      summary: List the categories
      security: []
      responses:
        "200":
          description: The fixed set, in alphabetical order.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Category"}}
  /categories/{slug}:
    get:
      summary: Read a category
      security: []
      parameters:
        - {name: slug, in: path, required: true, schema: {$ref: "#/components/schemas/Slug"}}
      responses:
        "200":
          description: The category.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Category"}
        "404": {$ref: "#/components/responses/NotFound"}
  /tools:
    get:
      summary: List tools, newest first
      parameters:
        - {name: q, in: query, description: "Part of the name, in any case.", schema: {type: string}}
        - {name: category, in: query, schema: {$ref: "#/components/schemas/Slug"}}
        - $ref: "#/components/parameters/PageSize"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Tool"}}
                  next_cursor: {type: string, nullable: true}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
    post:
      summary: Add a tool (keeper only)
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewTool"}
      responses:
        "201":
          description: The new tool.
          headers:
            Location: {schema: {type: string}}
            ETag: {schema: {type: string}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Tool"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
  /tools/{tool_id}:
    parameters:
      - $ref: "#/components/parameters/ToolId"
    get:
      summary: Read a tool
      responses:
        "200": {$ref: "#/components/responses/OneTool"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      summary: Edit a tool (keeper only)
      parameters:
        - {name: If-Match, in: header, description: The tool's current ETag., schema: {type: string}}
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ToolEdit"}
      responses:
        "200": {$ref: "#/components/responses/OneTool"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "412":
          description: "`stale_revision`: the tool has changed since that ETag."
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}
    delete:
      summary: Delete a tool that is on the shelf (keeper only)
      responses:
        "204": {description: The tool is gone.}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /tools/{tool_id}/holds:
    parameters:
      - $ref: "#/components/parameters/ToolId"
    get:
      summary: List the holds on a tool, front of the queue first
      responses:
        "200":
          description: The whole queue.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Hold"}}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
  /tools/{tool_id}/holds/mine:
    parameters:
      - $ref: "#/components/parameters/ToolId"
    put:
      summary: Join the queue for a tool
      responses:
        "200":
          description: The caller was queueing already.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Hold"}
        "201":
          description: The caller is now last in the queue.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Hold"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      summary: Leave the queue
      responses:
        "204": {description: The hold is gone.}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
  /tools/{tool_id}/reviews:
    parameters:
      - $ref: "#/components/parameters/ToolId"
    get:
      summary: List a tool's reviews, newest first
      parameters:
        - $ref: "#/components/parameters/PageSize"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Review"}}
                  next_cursor: {type: string, nullable: true}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
    post:
      summary: Review a tool, once per person
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [stars]
              properties:
                stars: {type: integer, minimum: 1, maximum: 5, example: 4}
                comment: {type: string, maxLength: 280, default: ""}
      responses:
        "201":
          description: The new review.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Review"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /loans:
    get:
      summary: List loans, newest first
      description: The keeper sees everyone's, and a member only their own.
      parameters:
        - {name: state, in: query, schema: {type: string, enum: [out, returned]}}
        - $ref: "#/components/parameters/PageSize"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Loan"}}
                  next_cursor: {type: string, nullable: true}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
    post:
      summary: Borrow a tool
      description: The tool must be on the shelf and not broken. If it has a queue, the caller must be at the front.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [tool_id]
              properties:
                tool_id: {type: string, description: The id of a tool in the catalogue.}
                days:
                  type: integer
                  minimum: 1
                  description: At most the `max_days` of the tool's category, which is also the default.
                starts_on: {type: string, format: date, description: Today if left out. May lie in the past.}
      responses:
        "201":
          description: The new loan.
          headers:
            Location: {schema: {type: string}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Loan"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "409": {$ref: "#/components/responses/Conflict"}
  /loans/{loan_id}:
    parameters:
      - $ref: "#/components/parameters/LoanId"
    get:
      summary: Read a loan (its borrower or the keeper)
      responses:
        "200": {$ref: "#/components/responses/OneLoan"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
  /loans/{loan_id}/renew:
    parameters:
      - $ref: "#/components/parameters/LoanId"
    post:
      summary: Renew a loan for seven days (its borrower or the keeper)
      description: Allowed twice, and only while nobody is queueing for the tool.
      responses:
        "200": {$ref: "#/components/responses/OneLoan"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /loans/{loan_id}/return:
    parameters:
      - $ref: "#/components/parameters/LoanId"
    post:
      summary: Return a loan and check its tool in (keeper only)
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                returned_on: {type: string, format: date, description: Today if left out. Not before `starts_on`.}
                condition: {$ref: "#/components/schemas/Condition"}
      responses:
        "200": {$ref: "#/components/responses/OneLoan"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    ToolId: {name: tool_id, in: path, required: true, schema: {type: string, pattern: "^T-[0-9]+$"}}
    LoanId: {name: loan_id, in: path, required: true, schema: {type: string, pattern: "^L-[0-9]+$"}}
    PageSize: {name: page_size, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 25}}
    Cursor: {name: cursor, in: query, description: The `next_cursor` of the page before., schema: {type: string}}
  responses:
    OneTool:
      description: The tool.
      headers:
        ETag: {description: The revision in double quotes., schema: {type: string}}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Tool"}
    OneLoan:
      description: The loan.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Loan"}
    Invalid:
      description: "`malformed_json`, `unknown_field` or `invalid_field`. Only the first fault is reported."
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Unauthenticated:
      description: "`unauthenticated`: the token is missing or unknown."
      headers:
        WWW-Authenticate: {schema: {type: string}}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Forbidden:
      description: "`forbidden`: this is for the keeper, or the loan is someone else's."
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    NotFound:
      description: "`not_found`."
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Conflict:
      description: "`tool_on_loan`, `tool_broken`, `tool_held`, `loan_closed`, `renewal_limit` or `already_reviewed`."
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
  schemas:
    Slug: {type: string, enum: [cleaning, decorating, garden, woodwork]}
    Condition: {type: string, enum: [good, worn, broken]}
    Category:
      type: object
      properties:
        slug: {$ref: "#/components/schemas/Slug"}
        max_days: {type: integer, description: The longest loan of a tool in this category.}
    NewTool:
      type: object
      additionalProperties: false
      required: [name, category]
      properties:
        name: {type: string, minLength: 1, maxLength: 80, description: Stored trimmed., example: Garden fork}
        category: {$ref: "#/components/schemas/Slug"}
        deposit_pence: {type: integer, minimum: 0, maximum: 20000, default: 0}
        condition: {type: string, enum: [good, worn, broken], default: good}
        tags: {type: array, maxItems: 5, items: {type: string, minLength: 1}, default: []}
    ToolEdit:
      type: object
      additionalProperties: false
      properties:
        name: {type: string, minLength: 1, maxLength: 80}
        category: {$ref: "#/components/schemas/Slug"}
        deposit_pence: {type: integer, minimum: 0, maximum: 20000}
        condition: {$ref: "#/components/schemas/Condition"}
        tags: {type: array, maxItems: 5, items: {type: string, minLength: 1}}
    Tool:
      type: object
      properties:
        id: {type: string}
        name: {type: string}
        category: {$ref: "#/components/schemas/Slug"}
        deposit_pence: {type: integer}
        condition: {$ref: "#/components/schemas/Condition"}
        tags: {type: array, items: {type: string}}
        on_shelf: {type: boolean}
        revision: {type: integer, description: "Starts at 1. Each edit, loan and return adds one."}
        rating: {type: number, nullable: true, description: Mean stars to one decimal place.}
        review_count: {type: integer}
    Hold:
      type: object
      properties:
        handle: {type: string}
        position: {type: integer, minimum: 1}
    Review:
      type: object
      properties:
        id: {type: string}
        author: {type: string}
        stars: {type: integer}
        comment: {type: string}
    Loan:
      type: object
      properties:
        id: {type: string}
        tool_id: {type: string}
        borrower: {type: string}
        state: {type: string, enum: [out, returned]}
        days: {type: integer}
        starts_on: {type: string, format: date}
        due_on: {type: string, format: date}
        renewals: {type: integer}
        deposit_pence: {type: integer, description: The tool's deposit when the loan was made.}
        returned_on: {type: string, format: date, nullable: true}
        late_fee_pence: {type: integer, description: "Set on return: 50 a day after `due_on`, up to 1000."}
    Error:
      type: object
      properties:
        error:
          type: object
          properties:
            code: {type: string}
            field: {type: string, nullable: true}
