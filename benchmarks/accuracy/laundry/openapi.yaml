openapi: 3.0.3
info:
  title: Pick-up laundry
  version: 1.4.0
  description: |
    Money is in whole cents. Lists are bare arrays, newest first. Unknown and read-only fields in a
    request body are ignored. A customer gets 404 for anything under an order that is not theirs.
security: [{basicAuth: []}]
paths:
  /api/health:
    get:
      operationId: getHealth
      summary: Liveness check
      security: []
      responses:
        "200":
          description: The service is up
          content:
            application/json:
              schema: {type: object, required: [status], properties: {status: {type: string, enum: [up]}}}
  /api/quote:
    get:
      operationId: getQuote
      summary: Work out the bill for a subtotal
      security: []
      parameters:
        - {name: subtotalCents, in: query, required: true, schema: {type: integer, minimum: 1, maximum: 1000000}, example: 1800}
        - {name: express, in: query, schema: {type: boolean, default: false}}
      responses:
        "200":
          description: The bill
          content: {application/json: {schema: {$ref: "#/components/schemas/Bill"}}}
        "422": {$ref: "#/components/responses/Invalid"}
  /api/prices:
    get:
      operationId: listPrices
      summary: Read the price list
      security: []
      parameters:
        - {name: service, in: query, schema: {$ref: "#/components/schemas/Service"}}
        - {name: sort, in: query, description: Cheapest first, schema: {type: string, enum: [unitCents]}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: A page of prices
          headers: {X-Total-Count: {$ref: "#/components/headers/TotalCount"}}
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Price"}}}}
        "422": {$ref: "#/components/responses/Invalid"}
    post:
      operationId: createPrice
      summary: Add a price
      description: Manager only. Names need not be unique. `service` is `wash` when left out.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewPrice"}
            example: {name: Cotton shirt, service: press, unitCents: 350}
      responses:
        "201":
          description: The new price
          headers: {Location: {$ref: "#/components/headers/Location"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Price"}}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
  /api/prices/{priceId}:
    parameters: [{name: priceId, in: path, required: true, schema: {type: integer}}]
    get:
      operationId: getPrice
      summary: Get a price
      security: []
      responses:
        "200": {$ref: "#/components/responses/Price"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      operationId: updatePrice
      summary: Change some fields of a price
      description: Manager only.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PriceFields"}
            example: {unitCents: 395}
      responses:
        "200": {$ref: "#/components/responses/Price"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
    delete:
      operationId: deletePrice
      summary: Take a price off the list
      description: Manager only. Refused while a garment refers to it.
      responses:
        "204": {description: Deleted}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /api/orders:
    get:
      operationId: listOrders
      summary: List orders
      description: Staff see every order, customers their own.
      parameters:
        - {name: status, in: query, schema: {$ref: "#/components/schemas/Status"}}
        - {name: pickupDate, in: query, schema: {type: string, format: date}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: A page of orders
          headers: {X-Total-Count: {$ref: "#/components/headers/TotalCount"}}
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Order"}}}}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "422": {$ref: "#/components/responses/Invalid"}
    post:
      operationId: createOrder
      summary: Book a pick-up
      description: Customer or manager. Unless given, `slot` is `morning`, `express` is false and `notes` is empty.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewOrder"}
            example: {address: 14 Bleachfield Road, postcode: "2611", pickupDate: "2031-03-04", slot: afternoon}
      responses:
        "201":
          description: The new order
          headers: {Location: {$ref: "#/components/headers/Location"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
  /api/orders/{orderId}:
    parameters: [{$ref: "#/components/parameters/OrderId"}]
    get:
      operationId: getOrder
      summary: Get an order
      responses:
        "200": {$ref: "#/components/responses/Order"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      operationId: updateOrder
      summary: Change a booked order
      description: Its customer or the manager. A new `pickupDate` takes the order off its round.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/OrderFields"}
            example: {slot: evening}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Invalid"}
  /api/orders/{orderId}/collect:
    parameters: [{$ref: "#/components/parameters/OrderId"}]
    post:
      operationId: collectOrder
      summary: Record the pick-up
      description: Driver or manager. Moves a `booked` order to `collected`.
      responses:
        "200": {$ref: "#/components/responses/Order"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /api/orders/{orderId}/finish:
    parameters: [{$ref: "#/components/parameters/OrderId"}]
    post:
      operationId: finishOrder
      summary: Record that the cleaning is done
      description: Manager only. Moves a `collected` order to `ready`.
      responses:
        "200": {$ref: "#/components/responses/Order"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /api/orders/{orderId}/deliver:
    parameters: [{$ref: "#/components/parameters/OrderId"}]
    post:
      operationId: deliverOrder
      summary: Record the delivery
      description: Driver or manager. Moves a `ready` order to `delivered`.
      responses:
        "200": {$ref: "#/components/responses/Order"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /api/orders/{orderId}/cancel:
    parameters: [{$ref: "#/components/parameters/OrderId"}]
    post:
      operationId: cancelOrder
      summary: Cancel an order
      description: Its customer or the manager. Moves a `booked` order to `cancelled` and takes it off its round.
      responses:
        "200": {$ref: "#/components/responses/Order"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /api/orders/{orderId}/garments:
    parameters: [{$ref: "#/components/parameters/OrderId"}]
    get:
      operationId: listGarments
      summary: List the garments of an order
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: A page of garments
          headers: {X-Total-Count: {$ref: "#/components/headers/TotalCount"}}
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Garment"}}}}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
    post:
      operationId: addGarment
      summary: Add a garment to a booked order
      description: Its customer or the manager. The name and unit price are copied from the price list.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewGarment"}
            example: {priceId: 1, quantity: 2}
      responses:
        "201":
          description: The new garment
          headers: {Location: {$ref: "#/components/headers/Location"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Garment"}}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Invalid"}
  /api/orders/{orderId}/garments/{garmentId}:
    parameters:
      - $ref: "#/components/parameters/OrderId"
      - {name: garmentId, in: path, required: true, schema: {type: integer}}
    delete:
      operationId: removeGarment
      summary: Take a garment off a booked order
      description: Its customer or the manager.
      responses:
        "204": {description: Removed}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /api/rounds:
    post:
      operationId: createRound
      summary: Plan a driver's round
      description: Manager only. A driver may have several rounds in a day.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewRound"}
            example: {date: "2031-03-04", driver: dario, capacity: 8}
      responses:
        "201":
          description: The new round
          headers: {Location: {$ref: "#/components/headers/Location"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Round"}}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
  /api/rounds/{roundId}:
    parameters: [{$ref: "#/components/parameters/RoundId"}]
    get:
      operationId: getRound
      summary: Get a round
      description: Driver or manager.
      responses:
        "200": {$ref: "#/components/responses/Round"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
  /api/rounds/{roundId}/stops:
    parameters: [{$ref: "#/components/parameters/RoundId"}]
    post:
      operationId: addStop
      summary: Put an order on a round
      description: Manager only. The order must be booked for the round's date and on no round, and the round must have room.
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [orderId], properties: {orderId: {type: integer}}}
            example: {orderId: 2}
      responses:
        "200": {$ref: "#/components/responses/Round"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Invalid"}
components:
  securitySchemes:
    basicAuth: {type: http, scheme: basic}
  parameters:
    OrderId: {name: orderId, in: path, required: true, schema: {type: integer}}
    RoundId: {name: roundId, in: path, required: true, schema: {type: integer}}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 50}}
    Offset: {name: offset, in: query, schema: {type: integer, minimum: 0, default: 0}}
  headers:
    TotalCount: {description: How many rows match before paging, schema: {type: integer}}
    Location: {description: The path of the new resource, schema: {type: string}}
  responses:
    Price:
      description: The price
      content: {application/json: {schema: {$ref: "#/components/schemas/Price"}}}
    Order:
      description: The order
      content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}
    Round:
      description: The round
      content: {application/json: {schema: {$ref: "#/components/schemas/Round"}}}
    Malformed:
      description: The body is not a JSON object
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    Unauthenticated:
      description: Credentials are missing or wrong
      headers: {WWW-Authenticate: {schema: {type: string}, example: Basic realm="laundry"}}
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    Forbidden:
      description: The caller's role may not do this
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    NotFound:
      description: There is no such resource
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
          example: {message: Order not found, errors: {}}
    Conflict:
      description: The current state does not allow this
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
          example: {message: Order is collected, errors: {}}
    Invalid:
      description: One or more fields are invalid
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
          example: {message: Validation failed, errors: {postcode: [must be four digits]}}
  schemas:
    Error:
      type: object
      required: [message, errors]
      properties:
        message: {type: string}
        errors: {type: object, additionalProperties: {type: array, items: {type: string}}}
    Service: {type: string, enum: [wash, dryClean, press]}
    Status: {type: string, enum: [booked, collected, ready, delivered, cancelled]}
    PriceFields:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 60}
        service: {$ref: "#/components/schemas/Service"}
        unitCents: {type: integer, minimum: 1, maximum: 50000}
    NewPrice:
      allOf:
        - $ref: "#/components/schemas/PriceFields"
        - required: [name, unitCents]
    Price:
      allOf:
        - $ref: "#/components/schemas/NewPrice"
        - {type: object, required: [id, service], properties: {id: {type: integer, readOnly: true}}}
    Bill:
      type: object
      required: [subtotalCents, surchargeCents, deliveryFeeCents, totalCents]
      properties:
        subtotalCents: {type: integer}
        surchargeCents: {type: integer, description: "For express, half the subtotal, rounded up"}
        deliveryFeeCents: {type: integer, description: "450, or 0 when the subtotal is 0 or at least 3000"}
        totalCents: {type: integer}
      example: {subtotalCents: 1800, surchargeCents: 0, deliveryFeeCents: 450, totalCents: 2250}
    OrderFields:
      type: object
      properties:
        address: {type: string, minLength: 1, maxLength: 120}
        postcode: {type: string, pattern: "^[0-9]{4}$", example: "2611"}
        pickupDate: {type: string, format: date, description: Monday to Saturday, example: "2031-03-04"}
        slot: {type: string, enum: [morning, afternoon, evening]}
        express: {type: boolean}
        notes: {type: string, maxLength: 200}
    NewOrder:
      allOf:
        - $ref: "#/components/schemas/OrderFields"
        - required: [address, postcode, pickupDate]
    Order:
      allOf:
        - $ref: "#/components/schemas/NewOrder"
        - $ref: "#/components/schemas/Bill"
        - type: object
          required: [id, customer, status, roundId]
          properties:
            id: {type: integer, readOnly: true}
            customer: {type: string, readOnly: true, description: The username that booked it, example: cleo}
            status: {$ref: "#/components/schemas/Status"}
            roundId: {type: integer, nullable: true, readOnly: true}
    NewGarment:
      type: object
      required: [priceId]
      properties:
        priceId: {type: integer, description: The id of a price}
        quantity: {type: integer, minimum: 1, maximum: 20, default: 1}
    Garment:
      allOf:
        - $ref: "#/components/schemas/NewGarment"
        - type: object
          required: [id, orderId, name, unitCents]
          properties:
            id: {type: integer, readOnly: true}
            orderId: {type: integer, readOnly: true}
            name: {type: string, readOnly: true}
            unitCents: {type: integer, readOnly: true}
    NewRound:
      type: object
      required: [date, driver]
      properties:
        date: {type: string, format: date, description: Monday to Saturday, example: "2031-03-04"}
        driver: {type: string, description: The username of a driver, example: dario}
        capacity: {type: integer, minimum: 1, maximum: 30, default: 12}
    Round:
      allOf:
        - $ref: "#/components/schemas/NewRound"
        - type: object
          required: [id, stopCount]
          properties:
            id: {type: integer, readOnly: true}
            stopCount: {type: integer, readOnly: true}
