openapi: 3.0.3
info:
  title: Outer Isles Ferries
  version: 1.4.0
  description: |
    Routes, sailings, vehicles and bookings. Money is in euro cents, lengths are in centimetres and times are
    returned in UTC.

    A token belongs to a `dispatcher` or a `passenger`. Dispatchers run the timetable, can book at the counter
    and can see every vehicle and booking. Passengers see only their own; anyone else's is a 404.
security: [{bearer: []}]
paths:
  /health:
    get:
      operationId: getHealth
      summary: Health check
      security: []
      responses:
        "200":
          description: The service is up
          content:
            application/json:
              schema: {type: object, required: [status], properties: {status: {type: string, example: ok}}}
  /ports:
    get:
      operationId: listPorts
      summary: List the ports we call at
      description: Fixed reference data, in order of `code`.
      security: []
      parameters: [{$ref: "#/components/parameters/Limit"}, {$ref: "#/components/parameters/Offset"}]
      responses:
        "200":
          description: The ports
          content: {application/json: {schema: {$ref: "#/components/schemas/PortList"}}}
        "422": {$ref: "#/components/responses/Invalid"}
  /tariff:
    get:
      operationId: getTariff
      summary: Price the deck space for a vehicle
      description: 600 cents for each started metre.
      security: []
      parameters:
        - {name: length_cm, in: query, required: true, schema: {type: integer, minimum: 100, maximum: 1200}, example: 430}
      responses:
        "200":
          description: The price
          content: {application/json: {schema: {$ref: "#/components/schemas/Tariff"}}}
        "422": {$ref: "#/components/responses/Invalid"}
  /routes:
    get:
      operationId: listRoutes
      summary: List routes
      security: []
      parameters:
        - {name: origin, in: query, schema: {$ref: "#/components/schemas/PortCode"}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: The routes, oldest first
          content: {application/json: {schema: {$ref: "#/components/schemas/RouteList"}}}
        "422": {$ref: "#/components/responses/Invalid"}
    post:
      operationId: createRoute
      summary: Open a route
      description: Dispatchers only. `origin` and `destination` must differ.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewRoute"}
            example: {name: Sound crossing, origin: ARD, destination: SKE, duration_minutes: 45, fare_cents: 1200}
      responses:
        "201":
          description: The new route
          headers: {Location: {$ref: "#/components/headers/Location"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Route"}}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "415": {$ref: "#/components/responses/NotJson"}
        "422": {$ref: "#/components/responses/Invalid"}
  /routes/{route_id}:
    parameters: [{name: route_id, in: path, required: true, schema: {type: integer}}]
    get:
      operationId: getRoute
      summary: Get a route
      security: []
      responses:
        "200": {$ref: "#/components/responses/Route"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      operationId: updateRoute
      summary: Change some fields of a route
      description: Dispatchers only. Existing sailings keep their times and existing bookings their price.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RouteFields"}
            example: {fare_cents: 1350}
      responses:
        "200": {$ref: "#/components/responses/Route"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "415": {$ref: "#/components/responses/NotJson"}
        "422": {$ref: "#/components/responses/Invalid"}
    delete:
      operationId: deleteRoute
      summary: Close a route
      description: Dispatchers only. A route that has sailings, cancelled or not, cannot be closed.
      responses:
        "204": {description: Closed}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /sailings:
    get:
      operationId: listSailings
      summary: List sailings
      security: []
      parameters:
        - {name: route_id, in: query, schema: {type: integer}}
        - {name: status, in: query, schema: {type: string, enum: [scheduled, cancelled]}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: The sailings, earliest departure first
          content: {application/json: {schema: {$ref: "#/components/schemas/SailingList"}}}
        "422": {$ref: "#/components/responses/Invalid"}
    post:
      operationId: createSailing
      summary: Schedule a sailing
      description: Dispatchers only.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewSailing"}
            example: {route_id: 1, departs_at: "2041-06-14T09:30:00Z", seats: 120, deck_cm: 9000}
      responses:
        "201":
          description: The new sailing
          headers: {Location: {$ref: "#/components/headers/Location"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Sailing"}}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "415": {$ref: "#/components/responses/NotJson"}
        "422": {$ref: "#/components/responses/Invalid"}
  /sailings/{sailing_id}:
    parameters: [{$ref: "#/components/parameters/SailingId"}]
    get:
      operationId: getSailing
      summary: Get a sailing and the room left on it
      security: []
      responses:
        "200": {$ref: "#/components/responses/Sailing"}
        "404": {$ref: "#/components/responses/NotFound"}
  /sailings/{sailing_id}/cancel:
    parameters: [{$ref: "#/components/parameters/SailingId"}]
    post:
      operationId: cancelSailing
      summary: Cancel a sailing and its bookings
      description: Dispatchers only. A sailing can be cancelled once.
      responses:
        "200": {$ref: "#/components/responses/Sailing"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /sailings/{sailing_id}/manifest:
    parameters: [{$ref: "#/components/parameters/SailingId"}]
    get:
      operationId: getManifest
      summary: List the confirmed bookings on a sailing
      description: Dispatchers only.
      parameters: [{$ref: "#/components/parameters/Limit"}, {$ref: "#/components/parameters/Offset"}]
      responses:
        "200": {$ref: "#/components/responses/Bookings"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
  /vehicles:
    get:
      operationId: listVehicles
      summary: List the vehicles the caller may see
      parameters:
        - {name: kind, in: query, schema: {$ref: "#/components/schemas/VehicleKind"}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: The vehicles, oldest first
          content: {application/json: {schema: {$ref: "#/components/schemas/VehicleList"}}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "422": {$ref: "#/components/responses/Invalid"}
    post:
      operationId: createVehicle
      summary: Register a vehicle to the caller
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewVehicle"}
            example: {plate: SV21-KLM, kind: car, length_cm: 430}
      responses:
        "201":
          description: The new vehicle
          headers: {Location: {$ref: "#/components/headers/Location"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Vehicle"}}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Conflict"}
        "415": {$ref: "#/components/responses/NotJson"}
        "422": {$ref: "#/components/responses/Invalid"}
  /vehicles/{vehicle_id}:
    parameters: [{name: vehicle_id, in: path, required: true, schema: {type: integer}}]
    get:
      operationId: getVehicle
      summary: Get a vehicle
      responses:
        "200":
          description: The vehicle
          content: {application/json: {schema: {$ref: "#/components/schemas/Vehicle"}}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      operationId: deleteVehicle
      summary: Remove a vehicle
      description: Refused while the vehicle is on a confirmed booking.
      responses:
        "204": {description: Removed}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /bookings:
    get:
      operationId: listBookings
      summary: List the bookings the caller may see
      parameters:
        - {name: status, in: query, schema: {type: string, enum: [confirmed, cancelled]}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200": {$ref: "#/components/responses/Bookings"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "422": {$ref: "#/components/responses/Invalid"}
    post:
      operationId: createBooking
      summary: Book a party, and perhaps a vehicle, on a sailing
      description: |
        Adults pay the route's fare, children half of it (rounded down) and a vehicle the tariff. Everyone takes a
        seat. A sailing that is cancelled, or short of seats or deck space, is a 409.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewBooking"}
            example: {sailing_id: 1, lead_name: Ewan Flett, adults: 2, children: 0}
      responses:
        "201":
          description: The new booking
          headers: {Location: {$ref: "#/components/headers/Location"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Booking"}}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "409": {$ref: "#/components/responses/Conflict"}
        "415": {$ref: "#/components/responses/NotJson"}
        "422": {$ref: "#/components/responses/Invalid"}
  /bookings/{booking_id}:
    parameters: [{$ref: "#/components/parameters/BookingId"}]
    get:
      operationId: getBooking
      summary: Get a booking
      responses:
        "200": {$ref: "#/components/responses/Booking"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /bookings/{booking_id}/cancel:
    parameters: [{$ref: "#/components/parameters/BookingId"}]
    post:
      operationId: cancelBooking
      summary: Cancel a booking
      description: Frees its seats and deck space. A booking can be cancelled once.
      responses:
        "200": {$ref: "#/components/responses/Booking"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
  headers:
    Location: {description: The path of the new resource, schema: {type: string}}
  parameters:
    SailingId: {name: sailing_id, in: path, required: true, schema: {type: integer}}
    BookingId: {name: booking_id, in: path, required: true, schema: {type: integer}}
    Limit:
      name: limit
      in: query
      description: Without it, every match is returned.
      schema: {type: integer, minimum: 1, maximum: 100}
    Offset: {name: offset, in: query, schema: {type: integer, minimum: 0, default: 0}}
  responses:
    Route:
      description: The route
      content: {application/json: {schema: {$ref: "#/components/schemas/Route"}}}
    Sailing:
      description: The sailing
      content: {application/json: {schema: {$ref: "#/components/schemas/Sailing"}}}
    Booking:
      description: The booking
      content: {application/json: {schema: {$ref: "#/components/schemas/Booking"}}}
    Bookings:
      description: The bookings, oldest first
      content: {application/json: {schema: {$ref: "#/components/schemas/BookingList"}}}
    Malformed:
      description: The body is not a JSON object
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
          example: {error: body must be a JSON object}
    Unauthorized:
      description: The token is missing or unknown
      headers: {WWW-Authenticate: {schema: {type: string, example: Bearer}}}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
          example: {error: a valid bearer token is required}
    Forbidden:
      description: The caller is not a dispatcher
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
          example: {error: only a dispatcher may do this}
    NotFound:
      description: It does not exist, or it is another passenger's
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
          example: {error: booking not found}
    Conflict:
      description: The request clashes with the current state
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
          example: {error: not enough room on this sailing}
    NotJson:
      description: The content type is not application/json
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
          example: {error: send application/json}
    Invalid:
      description: A field or parameter is missing or invalid, or names something that does not exist
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
          example: {error: origin must be a port code, field: origin}
  schemas:
    Error:
      type: object
      required: [error]
      properties:
        error: {type: string}
        field: {type: string, description: "On a 422, the first field at fault"}
    PortCode: {type: string, enum: [ARD, HOL, SKE, TOR]}
    Port:
      type: object
      required: [code, name]
      properties:
        code: {$ref: "#/components/schemas/PortCode"}
        name: {type: string, example: Holm Pier}
    Tariff:
      type: object
      required: [length_cm, price_cents, currency]
      properties:
        length_cm: {type: integer}
        price_cents: {type: integer}
        currency: {type: string, enum: [EUR]}
      example: {length_cm: 430, price_cents: 3000, currency: EUR}
    RouteFields:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 80}
        origin: {$ref: "#/components/schemas/PortCode"}
        destination: {$ref: "#/components/schemas/PortCode"}
        duration_minutes: {type: integer, minimum: 1, maximum: 600}
        fare_cents: {type: integer, minimum: 0, maximum: 100000, description: The fare for one adult}
    NewRoute:
      allOf:
        - $ref: "#/components/schemas/RouteFields"
        - {type: object, required: [name, origin, destination, duration_minutes, fare_cents]}
    Route:
      allOf:
        - $ref: "#/components/schemas/NewRoute"
        - {type: object, required: [id], properties: {id: {type: integer}}}
    NewSailing:
      type: object
      required: [route_id, departs_at, seats, deck_cm]
      properties:
        route_id: {type: integer, description: The id of an existing route}
        departs_at: {type: string, format: date-time, description: Must be in the future}
        seats: {type: integer, minimum: 1, maximum: 500}
        deck_cm: {type: integer, minimum: 0, maximum: 50000, description: Lane length on the vehicle deck}
    Sailing:
      allOf:
        - $ref: "#/components/schemas/NewSailing"
        - type: object
          required: [id, arrives_at, status, seats_left, deck_left_cm]
          properties:
            id: {type: integer}
            arrives_at: {type: string, format: date-time, description: The departure plus the route's duration}
            status: {type: string, enum: [scheduled, cancelled]}
            seats_left: {type: integer}
            deck_left_cm: {type: integer}
    VehicleKind: {type: string, enum: [car, van, motorcycle, camper]}
    NewVehicle:
      type: object
      required: [plate, kind, length_cm]
      properties:
        plate:
          type: string
          pattern: "^[A-Za-z0-9-]{2,16}$"
          description: Stored in upper case. Unique across all owners, whatever its case.
        kind: {$ref: "#/components/schemas/VehicleKind"}
        length_cm: {type: integer, minimum: 100, maximum: 1200}
    Vehicle:
      allOf:
        - $ref: "#/components/schemas/NewVehicle"
        - {type: object, required: [id, owner_id], properties: {id: {type: integer}, owner_id: {type: integer}}}
    NewBooking:
      type: object
      required: [sailing_id, lead_name, adults]
      properties:
        sailing_id: {type: integer, description: The id of an existing sailing}
        lead_name: {type: string, minLength: 1, maxLength: 80}
        adults: {type: integer, minimum: 1, maximum: 9}
        children: {type: integer, minimum: 0, maximum: 9, default: 0}
        vehicle_id: {type: integer, nullable: true, description: A vehicle the caller may see; null on foot}
    Booking:
      allOf:
        - $ref: "#/components/schemas/NewBooking"
        - type: object
          required: [id, owner_id, status, deck_cm, price_cents]
          properties:
            id: {type: integer}
            owner_id: {type: integer}
            status: {type: string, enum: [confirmed, cancelled]}
            deck_cm: {type: integer, description: The deck space the vehicle takes}
            price_cents: {type: integer}
    PortList:
      type: object
      required: [items, total]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Port"}}
        total: {type: integer, description: The number of matches before paging}
    RouteList:
      type: object
      required: [items, total]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Route"}}
        total: {type: integer, description: The number of matches before paging}
    SailingList:
      type: object
      required: [items, total]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Sailing"}}
        total: {type: integer, description: The number of matches before paging}
    VehicleList:
      type: object
      required: [items, total]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Vehicle"}}
        total: {type: integer, description: The number of matches before paging}
    BookingList:
      type: object
      required: [items, total]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Booking"}}
        total: {type: integer, description: The number of matches before paging}
