openapi: 3.0.3
info:
  title: Spokeworks workshop API
  version: "1.0"
  description: >
    Parts, work orders and notes for a bicycle repair shop. Money is in euro cents. Staff have one of the roles
    foreman, mechanic and clerk. Any route echoes an X-Correlation-Id request header. Unknown body fields are ignored.
security:
  - staff: []
paths:
  /healthz:
    get:
      summary: Health check
      security: []
      responses:
        "200":
          description: The service is up
          content:
            application/json:
              schema:
                type: object
                properties: {status: {type: string}, service: {type: string}}
  /v1/shop:
    get:
      summary: The shop's profile
      security: []
      parameters:
        - {name: If-None-Match, in: header, schema: {type: string}}
      responses:
        "200":
          description: The profile
          headers:
            ETag: {schema: {type: string}}
          content:
            application/json:
              schema:
                type: object
                properties:
                  name: {type: string}
                  currency: {type: string}
                  labourRateCents: {type: integer, description: The price of an hour of labour}
                  address: {type: object, properties: {city: {type: string}}}
        "304": {description: Not modified}
  /v1/menu:
    get:
      summary: The old address of the service menu
      deprecated: true
      security: []
      responses:
        "308": {description: Moved to /v1/services}
  /v1/price-list:
    get:
      summary: The service menu, for printing
      security: []
      responses:
        "200":
          description: One service a line
          content:
            text/plain: {schema: {type: string}}
  /v1/services:
    get:
      summary: List the fixed menu of services
      security: []
      parameters:
        - {name: category, in: query, schema: {type: string}}
        - {name: maxMinutes, in: query, schema: {type: integer, minimum: 0}}
        - {name: sort, in: query, schema: {type: string, enum: [code, priceCents], default: code}}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/offset"
      responses:
        "200":
          description: A page of services
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Service"}}
                  total: {type: integer}
                  nextOffset: {type: integer, nullable: true}
        "422": {$ref: "#/components/responses/Error"}
  /v1/services/{code}:
    get:
      summary: Get a service
      security: []
      parameters:
        - {name: code, in: path, required: true, schema: {type: string}, example: pad-swap}
      responses:
        "200":
          description: The service
          content:
            application/json: {schema: {$ref: "#/components/schemas/Service"}}
        "404": {$ref: "#/components/responses/Error"}
  /v1/quotes:
    post:
      summary: Price some services; nothing is stored
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [services]
              properties:
                services: {type: array, minItems: 1, items: {type: string}, description: Service codes}
                rush: {type: boolean, default: false, description: Adds a quarter to the price}
            example: {services: [pad-swap]}
      responses:
        "200":
          description: The quote
          content:
            application/json:
              schema:
                type: object
                properties:
                  subtotalCents: {type: integer}
                  surchargeCents: {type: integer}
                  totalCents: {type: integer}
        "400": {$ref: "#/components/responses/Error"}
        "422": {$ref: "#/components/responses/Error"}
  /v1/whoami:
    get:
      summary: The signed-in member of staff
      responses:
        "200":
          description: The caller
          content:
            application/json:
              schema:
                type: object
                properties:
                  username: {type: string}
                  role: {type: string, enum: [foreman, mechanic, clerk]}
        "401": {$ref: "#/components/responses/Error"}
  /v1/reports/stock:
    get:
      summary: The value of the shelf (foreman only)
      responses:
        "200":
          description: The report
          content:
            application/json:
              schema: {type: object, properties: {valueCents: {type: integer}}}
        "401": {$ref: "#/components/responses/Error"}
        "403": {$ref: "#/components/responses/Error"}
  /v1/parts:
    get:
      summary: List parts, newest first
      parameters:
        - {name: category, in: query, schema: {$ref: "#/components/schemas/Category"}}
        - {name: lowStock, in: query, description: "With true, only parts that need reordering", schema: {type: boolean}}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/offset"
      responses:
        "200":
          description: A page of parts
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Part"}}
                  total: {type: integer}
                  nextOffset: {type: integer, nullable: true}
        "401": {$ref: "#/components/responses/Error"}
        "422": {$ref: "#/components/responses/Error"}
    post:
      summary: Add a part (foreman only)
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewPart"}
            example: {name: Nine-speed chain, category: drivetrain, priceCents: 2150, stock: 10, reorderLevel: 2}
      responses:
        "201":
          description: The new part
          headers:
            Location: {schema: {type: string}}
          content:
            application/json: {schema: {$ref: "#/components/schemas/Part"}}
        "401": {$ref: "#/components/responses/Error"}
        "403": {$ref: "#/components/responses/Error"}
        "409": {$ref: "#/components/responses/Error"}
        "422": {$ref: "#/components/responses/Error"}
  /v1/parts/{partId}:
    parameters:
      - {name: partId, in: path, required: true, schema: {type: integer}}
    get:
      summary: Get a part
      responses:
        "200": {$ref: "#/components/responses/Part"}
        "401": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error"}
    patch:
      summary: Change some fields of a part (foreman only)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                name: {type: string, minLength: 1, maxLength: 80}
                category: {$ref: "#/components/schemas/Category"}
                priceCents: {type: integer, minimum: 0}
                stock: {type: integer, minimum: 0}
                reorderLevel: {type: integer, minimum: 0}
                sku: {type: string, nullable: true}
            example: {priceCents: 2300}
      responses:
        "200": {$ref: "#/components/responses/Part"}
        "401": {$ref: "#/components/responses/Error"}
        "403": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error"}
        "409": {$ref: "#/components/responses/Error"}
        "422": {$ref: "#/components/responses/Error"}
    delete:
      summary: Remove a part that no work order uses (foreman only)
      responses:
        "204": {description: Removed}
        "401": {$ref: "#/components/responses/Error"}
        "403": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error"}
        "409": {$ref: "#/components/responses/Error"}
  /v1/work-orders:
    get:
      summary: List work orders, newest first
      parameters:
        - {name: status, in: query, schema: {$ref: "#/components/schemas/Status"}}
        - {name: q, in: query, description: Search by customer name, schema: {type: string}}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/offset"
      responses:
        "200":
          description: A page of work orders
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/WorkOrder"}}
                  total: {type: integer}
                  nextOffset: {type: integer, nullable: true}
        "401": {$ref: "#/components/responses/Error"}
        "422": {$ref: "#/components/responses/Error"}
    post:
      summary: Book a bike in
      parameters:
        - {name: Idempotency-Key, in: header, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewWorkOrder"}
            example: {customerName: Lotte Bakker, bike: {make: Cortina, colour: black}, problem: Gears will not shift}
      responses:
        "201": {$ref: "#/components/responses/WorkOrder"}
        "401": {$ref: "#/components/responses/Error"}
        "422": {$ref: "#/components/responses/Error"}
  /v1/work-orders/{orderId}:
    parameters:
      - $ref: "#/components/parameters/orderId"
    get:
      summary: Get a work order
      responses:
        "200": {$ref: "#/components/responses/WorkOrder"}
        "401": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error"}
    patch:
      summary: Change some details of an open work order
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                customerName: {type: string, minLength: 1}
                bike: {$ref: "#/components/schemas/Bike"}
                problem: {type: string, minLength: 1}
                priority: {type: string, enum: [normal, rush]}
            example: {problem: Gear cable has snapped}
      responses:
        "200": {$ref: "#/components/responses/WorkOrder"}
        "401": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error"}
        "409": {$ref: "#/components/responses/Error"}
        "422": {$ref: "#/components/responses/Error"}
  /v1/work-orders/{orderId}/start:
    parameters:
      - $ref: "#/components/parameters/orderId"
    post:
      summary: Take a received job on (mechanic or foreman)
      responses:
        "200": {$ref: "#/components/responses/WorkOrder"}
        "401": {$ref: "#/components/responses/Error"}
        "403": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error"}
        "409": {$ref: "#/components/responses/Error"}
  /v1/work-orders/{orderId}/finish:
    parameters:
      - $ref: "#/components/parameters/orderId"
    post:
      summary: Mark a job in progress as ready (its mechanic or the foreman)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [labourMinutes]
              properties:
                labourMinutes: {type: integer, minimum: 0}
            example: {labourMinutes: 45}
      responses:
        "200": {$ref: "#/components/responses/WorkOrder"}
        "401": {$ref: "#/components/responses/Error"}
        "403": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error"}
        "409": {$ref: "#/components/responses/Error"}
        "422": {$ref: "#/components/responses/Error"}
  /v1/work-orders/{orderId}/collect:
    parameters:
      - $ref: "#/components/parameters/orderId"
    post:
      summary: Hand a ready bike back to the customer
      responses:
        "200": {$ref: "#/components/responses/WorkOrder"}
        "401": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error"}
        "409": {$ref: "#/components/responses/Error"}
  /v1/work-orders/{orderId}/cancel:
    parameters:
      - $ref: "#/components/parameters/orderId"
    post:
      summary: Cancel an open work order and drop its lines
      responses:
        "200": {$ref: "#/components/responses/WorkOrder"}
        "401": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error"}
        "409": {$ref: "#/components/responses/Error"}
  /v1/work-orders/{orderId}/lines:
    parameters:
      - $ref: "#/components/parameters/orderId"
    post:
      summary: Take a part from the shelf for an open work order (mechanic or foreman)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [partId, quantity]
              properties:
                partId: {type: integer, description: The id of an existing part}
                quantity: {type: integer, minimum: 1, example: 1}
      responses:
        "201":
          description: The new line
          content:
            application/json: {schema: {$ref: "#/components/schemas/Line"}}
        "401": {$ref: "#/components/responses/Error"}
        "403": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error"}
        "409": {$ref: "#/components/responses/Error"}
        "422": {$ref: "#/components/responses/Error"}
  /v1/work-orders/{orderId}/invoice:
    parameters:
      - $ref: "#/components/parameters/orderId"
    get:
      summary: What the job costs so far
      responses:
        "200":
          description: The invoice
          content:
            application/json:
              schema:
                type: object
                properties:
                  partsCents: {type: integer}
                  labourCents: {type: integer}
                  totalCents: {type: integer}
        "401": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error"}
  /v1/work-orders/{orderId}/notes:
    parameters:
      - $ref: "#/components/parameters/orderId"
    get:
      summary: List the notes on a work order
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/offset"
      responses:
        "200":
          description: A page of notes
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Note"}}
                  total: {type: integer}
                  nextOffset: {type: integer, nullable: true}
        "401": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error"}
    post:
      summary: Add a note
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: {type: string, minLength: 1}
                internal: {type: boolean, default: false, description: For the workshop only}
            example: {text: Customer will ring on Friday}
      responses:
        "201": {$ref: "#/components/responses/Note"}
        "401": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error"}
        "422": {$ref: "#/components/responses/Error"}
  /v1/notes/{noteId}:
    parameters:
      - {name: noteId, in: path, required: true, schema: {type: integer}}
    patch:
      summary: Reword a note (its author only)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: {type: string, minLength: 1}
            example: {text: Customer will ring on Monday}
      responses:
        "200": {$ref: "#/components/responses/Note"}
        "401": {$ref: "#/components/responses/Error"}
        "403": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error"}
        "422": {$ref: "#/components/responses/Error"}
    delete:
      summary: Delete a note (its author only)
      responses:
        "204": {description: Deleted}
        "401": {$ref: "#/components/responses/Error"}
        "403": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error"}
components:
  securitySchemes:
    staff: {type: http, scheme: basic}
  parameters:
    orderId: {name: orderId, in: path, required: true, schema: {type: string, pattern: "^WO-[0-9]+$"}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 100}}
    offset: {name: offset, in: query, schema: {type: integer, minimum: 0, default: 0}}
  responses:
    Error:
      description: A refusal
      content:
        application/json:
          schema:
            type: object
            properties:
              error:
                type: object
                required: [code, message]
                properties:
                  code: {type: string}
                  message: {type: string}
                  fields: {type: array, items: {type: string}, description: "With a 422, the fields at fault"}
    Part:
      description: The part
      content:
        application/json: {schema: {$ref: "#/components/schemas/Part"}}
    WorkOrder:
      description: The work order
      content:
        application/json: {schema: {$ref: "#/components/schemas/WorkOrder"}}
    Note:
      description: The note
      content:
        application/json: {schema: {$ref: "#/components/schemas/Note"}}
  schemas:
    Category: {type: string, enum: [brakes, wheels, drivetrain, general]}
    Status: {type: string, enum: [received, in_progress, ready, collected, cancelled]}
    Service:
      type: object
      properties:
        code: {type: string}
        name: {type: string}
        category: {$ref: "#/components/schemas/Category"}
        minutes: {type: integer}
        priceCents: {type: integer}
    NewPart:
      type: object
      required: [name, category, priceCents]
      properties:
        name: {type: string, minLength: 1, maxLength: 80}
        category: {$ref: "#/components/schemas/Category"}
        priceCents: {type: integer, minimum: 0}
        stock: {type: integer, minimum: 0, default: 0}
        reorderLevel: {type: integer, minimum: 0, default: 0}
        sku: {type: string, nullable: true, description: Unique when given}
    Part:
      allOf:
        - $ref: "#/components/schemas/NewPart"
        - type: object
          properties:
            id: {type: integer}
            createdAt: {type: string, format: date-time}
    Bike:
      type: object
      required: [make]
      properties:
        make: {type: string, minLength: 1}
        colour: {type: string}
    NewWorkOrder:
      type: object
      required: [customerName, bike, problem]
      properties:
        customerName: {type: string, minLength: 1}
        bike: {$ref: "#/components/schemas/Bike"}
        problem: {type: string, minLength: 1}
        priority: {type: string, enum: [normal, rush], default: normal}
    WorkOrder:
      allOf:
        - $ref: "#/components/schemas/NewWorkOrder"
        - type: object
          properties:
            id: {type: string}
            createdAt: {type: string, format: date-time}
            status: {$ref: "#/components/schemas/Status"}
            mechanic: {type: string, nullable: true}
            labourMinutes: {type: integer}
            lines: {type: array, items: {$ref: "#/components/schemas/Line"}}
    Line:
      type: object
      properties:
        partId: {type: integer}
        quantity: {type: integer}
        unitPriceCents: {type: integer}
    Note:
      type: object
      properties:
        id: {type: integer}
        createdAt: {type: string, format: date-time}
        orderId: {type: string}
        author: {type: string}
        text: {type: string}
        internal: {type: boolean}
