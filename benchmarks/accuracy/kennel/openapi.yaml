openapi: 3.0.3
info:
  title: Boarding kennel
  version: 1.4.0
  description: >
    Dogs, pens, stays and vaccinations. Staff see everything. An owner sees all pens but only their own
    dogs and stays; anyone else's answer 404. Lists are newest first. Money is in euro cents.
    Unknown and read-only properties in a request body are ignored.
security: [{basicAuth: []}]
paths:
  /api/v1/health:
    get:
      operationId: getHealth
      summary: Liveness probe
      security: []
      responses:
        "200":
          description: The service is up
          content: {application/json: {example: {data: {status: ok}}}}
  /api/v1/rates:
    get:
      operationId: listRates
      summary: Nightly rate for each size of dog, smallest first
      security: []
      responses:
        "200":
          description: The rates
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties: {data: {type: array, items: {$ref: "#/components/schemas/Rate"}}}
  /api/v1/quote:
    get:
      operationId: getQuote
      summary: Price a stay without booking it
      description: Seven nights or more earn 10% off the whole stay.
      security: []
      parameters:
        - {name: size, in: query, required: true, schema: {$ref: "#/components/schemas/Size"}, example: medium}
        - {name: nights, in: query, required: true, schema: {type: integer, minimum: 1, maximum: 28}, example: 2}
      responses:
        "200":
          description: The price
          content:
            application/json:
              schema: {type: object, required: [data], properties: {data: {$ref: "#/components/schemas/Quote"}}}
              example: {data: {size: medium, nights: 2, totalCents: 6000}}
        "422": {$ref: "#/components/responses/Invalid"}
  /api/v1/me:
    get:
      operationId: getMe
      summary: The signed-in user
      responses:
        "200":
          description: The user
          content:
            application/json:
              schema: {type: object, required: [data], properties: {data: {$ref: "#/components/schemas/User"}}}
              example: {data: {username: ines, role: owner}}
        "401": {$ref: "#/components/responses/Unauthenticated"}
  /api/v1/dogs:
    get:
      operationId: listDogs
      summary: List dogs
      parameters:
        - {name: size, in: query, schema: {$ref: "#/components/schemas/Size"}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200": {$ref: "#/components/responses/Dogs"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "422": {$ref: "#/components/responses/Invalid"}
    post:
      operationId: createDog
      summary: Register a dog
      description: A dog that an owner registers is theirs. One that staff register has no owner account.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewDog"}
            example: {name: Juno, breed: Border Collie, weightKg: 18.5, notes: Nervous of thunder}
      responses:
        "201": {$ref: "#/components/responses/Dog"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "409": {$ref: "#/components/responses/Conflict"}
        "415": {$ref: "#/components/responses/NotJson"}
        "422": {$ref: "#/components/responses/Invalid"}
  /api/v1/dogs/{dogId}:
    parameters: [{$ref: "#/components/parameters/DogId"}]
    get:
      operationId: getDog
      summary: Get a dog
      responses:
        "200": {$ref: "#/components/responses/Dog"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      operationId: updateDog
      summary: Change some of a dog's details
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/DogFields"}
            example: {weightKg: 19.2}
      responses:
        "200": {$ref: "#/components/responses/Dog"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Invalid"}
    delete:
      operationId: deleteDog
      summary: Remove a dog that has no booked or checked-in stay
      responses:
        "204": {description: Removed}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /api/v1/dogs/{dogId}/vaccinations:
    parameters: [{$ref: "#/components/parameters/DogId"}]
    get:
      operationId: listVaccinations
      summary: List a dog's vaccinations
      parameters: [{$ref: "#/components/parameters/Limit"}, {$ref: "#/components/parameters/Offset"}]
      responses:
        "200": {$ref: "#/components/responses/Vaccinations"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
    post:
      operationId: createVaccination
      summary: Record a vaccination (staff only)
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewVaccination"}
            example: {vaccine: rabies, givenOn: "2030-01-15", expiresOn: "2033-01-15"}
      responses:
        "201": {$ref: "#/components/responses/Vaccination"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
  /api/v1/pens:
    get:
      operationId: listPens
      summary: List pens
      parameters:
        - {name: size, in: query, schema: {$ref: "#/components/schemas/Size"}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200": {$ref: "#/components/responses/Pens"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "422": {$ref: "#/components/responses/Invalid"}
    post:
      operationId: createPen
      summary: Add a pen (staff only)
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewPen"}
            example: {name: Meadow 1, size: large, heated: false}
      responses:
        "201": {$ref: "#/components/responses/Pen"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "415": {$ref: "#/components/responses/NotJson"}
        "422": {$ref: "#/components/responses/Invalid"}
  /api/v1/pens/{penId}:
    parameters: [{$ref: "#/components/parameters/PenId"}]
    get:
      operationId: getPen
      summary: Get a pen
      responses:
        "200": {$ref: "#/components/responses/Pen"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      operationId: updatePen
      summary: Change a pen (staff only)
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PenFields"}
            example: {heated: true}
      responses:
        "200": {$ref: "#/components/responses/Pen"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
    delete:
      operationId: deletePen
      summary: Remove a pen that has no booked or checked-in stay (staff only)
      responses:
        "204": {description: Removed}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /api/v1/stays:
    get:
      operationId: listStays
      summary: List stays
      parameters:
        - {name: status, in: query, schema: {$ref: "#/components/schemas/Status"}}
        - {name: dogId, in: query, schema: {type: string, format: uuid}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200": {$ref: "#/components/responses/Stays"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "422": {$ref: "#/components/responses/Invalid"}
    post:
      operationId: createStay
      summary: Book a stay
      description: >
        The pen must be of the dog's size or larger (PEN_TOO_SMALL). Neither the pen (PEN_OCCUPIED) nor the
        dog (DOG_ALREADY_BOOKED) may have a booked or checked-in stay on any of the nights.
        The price follows the dog's size, not the pen's.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewStay"}
            example:
              dogId: 7b0c5c0e-3f1d-4a52-9d4b-6e2f8a91c3d7
              penId: c2a4e6f8-1b3d-4c5e-8f70-92a4b6c8d0e1
              startDate: "2031-06-02"
              endDate: "2031-06-06"
      responses:
        "201": {$ref: "#/components/responses/Stay"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "415": {$ref: "#/components/responses/NotJson"}
        "422": {$ref: "#/components/responses/Invalid"}
  /api/v1/stays/{stayId}:
    parameters: [{$ref: "#/components/parameters/StayId"}]
    get:
      operationId: getStay
      summary: Get a stay
      responses:
        "200": {$ref: "#/components/responses/Stay"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
  /api/v1/stays/{stayId}/check-in:
    parameters: [{$ref: "#/components/parameters/StayId"}]
    post:
      operationId: checkIn
      summary: Check in a booked stay (staff only)
      description: >
        The dog needs a rabies vaccination that covers startDate to endDate (VACCINATION_REQUIRED).
        Today's date is not checked.
      responses:
        "200": {$ref: "#/components/responses/Stay"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /api/v1/stays/{stayId}/check-out:
    parameters: [{$ref: "#/components/parameters/StayId"}]
    post:
      operationId: checkOut
      summary: Check out a checked-in stay (staff only)
      responses:
        "200": {$ref: "#/components/responses/Stay"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /api/v1/stays/{stayId}/cancel:
    parameters: [{$ref: "#/components/parameters/StayId"}]
    post:
      operationId: cancelStay
      summary: Cancel a booked stay
      responses:
        "200": {$ref: "#/components/responses/Stay"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
components:
  securitySchemes:
    basicAuth: {type: http, scheme: basic}
  parameters:
    DogId: {name: dogId, in: path, required: true, schema: {type: string, format: uuid}}
    PenId: {name: penId, in: path, required: true, schema: {type: string, format: uuid}}
    StayId: {name: stayId, in: path, required: true, schema: {type: string, format: uuid}}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 50}}
    Offset: {name: offset, in: query, schema: {type: integer, minimum: 0, default: 0}}
  headers:
    Location: {description: "On a 201, the path of the new resource", schema: {type: string}}
  responses:
    Dog:
      description: The dog
      headers: {Location: {$ref: "#/components/headers/Location"}}
      content:
        application/json:
          schema: {type: object, required: [data], properties: {data: {$ref: "#/components/schemas/Dog"}}}
    Dogs:
      description: A page of dogs
      content:
        application/json:
          schema:
            type: object
            required: [data, meta]
            properties:
              data: {type: array, items: {$ref: "#/components/schemas/Dog"}}
              meta: {$ref: "#/components/schemas/Meta"}
    Pen:
      description: The pen
      headers: {Location: {$ref: "#/components/headers/Location"}}
      content:
        application/json:
          schema: {type: object, required: [data], properties: {data: {$ref: "#/components/schemas/Pen"}}}
    Pens:
      description: A page of pens
      content:
        application/json:
          schema:
            type: object
            required: [data, meta]
            properties:
              data: {type: array, items: {$ref: "#/components/schemas/Pen"}}
              meta: {$ref: "#/components/schemas/Meta"}
    Stay:
      description: The stay
      headers: {Location: {$ref: "#/components/headers/Location"}}
      content:
        application/json:
          schema: {type: object, required: [data], properties: {data: {$ref: "#/components/schemas/Stay"}}}
    Stays:
      description: A page of stays
      content:
        application/json:
          schema:
            type: object
            required: [data, meta]
            properties:
              data: {type: array, items: {$ref: "#/components/schemas/Stay"}}
              meta: {$ref: "#/components/schemas/Meta"}
    Vaccination:
      description: The vaccination
      content:
        application/json:
          schema: {type: object, required: [data], properties: {data: {$ref: "#/components/schemas/Vaccination"}}}
    Vaccinations:
      description: A page of vaccinations
      content:
        application/json:
          schema:
            type: object
            required: [data, meta]
            properties:
              data: {type: array, items: {$ref: "#/components/schemas/Vaccination"}}
              meta: {$ref: "#/components/schemas/Meta"}
    Malformed:
      description: The body is not a JSON object
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
          example: {error: {code: MALFORMED_JSON, message: Malformed json., fields: {}}}
    Unauthenticated:
      description: Credentials are missing or wrong
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
          example: {error: {code: UNAUTHENTICATED, message: Unauthenticated., fields: {}}}
    Forbidden:
      description: Only staff may do this
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
          example: {error: {code: FORBIDDEN, message: Forbidden., fields: {}}}
    NotFound:
      description: No such resource, or it is another owner's
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
          example: {error: {code: NOT_FOUND, message: Not found., fields: {}}}
    Conflict:
      description: A kennel rule forbids it; the code says which
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
          example: {error: {code: PEN_OCCUPIED, message: Pen occupied., fields: {}}}
    NotJson:
      description: The body is not sent as application/json
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
          example: {error: {code: UNSUPPORTED_MEDIA_TYPE, message: Unsupported media type., fields: {}}}
    Invalid:
      description: Fields or query parameters are missing or not valid
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
          example: {error: {code: VALIDATION_FAILED, message: Validation failed., fields: {name: is missing or not valid}}}
  schemas:
    Size:
      type: string
      enum: [small, medium, large]
      description: A dog is small under 10 kg, medium under 25 kg, and large from 25 kg.
    Status: {type: string, enum: [booked, checkedIn, checkedOut, cancelled]}
    User:
      type: object
      required: [username, role]
      properties: {username: {type: string}, role: {type: string, enum: [staff, owner]}}
    Rate:
      type: object
      required: [size, nightlyCents, currency]
      properties:
        size: {$ref: "#/components/schemas/Size"}
        nightlyCents: {type: integer, example: 2400}
        currency: {type: string, enum: [EUR]}
    Quote:
      type: object
      required: [size, nights, totalCents]
      properties:
        size: {$ref: "#/components/schemas/Size"}
        nights: {type: integer}
        totalCents: {type: integer}
    DogFields:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 40, description: Not blank, example: Juno}
        breed: {type: string, minLength: 1, example: Border Collie}
        weightKg: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 100, example: 18.5}
        notes: {type: string, nullable: true, example: Nervous of thunder}
        microchip:
          type: string
          nullable: true
          pattern: "^[0-9]{15}$"
          description: Unique among dogs (MICROCHIP_TAKEN)
          example: "528140000123456"
    NewDog:
      allOf:
        - $ref: "#/components/schemas/DogFields"
        - {type: object, required: [name, breed, weightKg]}
    Dog:
      allOf:
        - $ref: "#/components/schemas/NewDog"
        - type: object
          required: [id, size, owner]
          properties:
            id: {type: string, format: uuid, readOnly: true}
            size: {$ref: "#/components/schemas/Size"}
            owner: {type: string, nullable: true, readOnly: true, description: The owner's username}
    PenFields:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 40, description: Not blank, example: Meadow 1}
        size: {$ref: "#/components/schemas/Size"}
        heated: {type: boolean, description: False for a new pen unless given}
    NewPen:
      allOf:
        - $ref: "#/components/schemas/PenFields"
        - {type: object, required: [name, size]}
    Pen:
      allOf:
        - $ref: "#/components/schemas/NewPen"
        - type: object
          required: [id, heated]
          properties: {id: {type: string, format: uuid, readOnly: true}}
    NewVaccination:
      type: object
      required: [vaccine, givenOn, expiresOn]
      properties:
        vaccine: {type: string, enum: [rabies, dhpp, lepto]}
        givenOn: {type: string, format: date, example: "2030-01-15"}
        expiresOn: {type: string, format: date, description: After givenOn, example: "2033-01-15"}
    Vaccination:
      allOf:
        - $ref: "#/components/schemas/NewVaccination"
        - type: object
          required: [id, dogId]
          properties:
            id: {type: string, format: uuid, readOnly: true}
            dogId: {type: string, format: uuid, readOnly: true}
    NewStay:
      type: object
      required: [dogId, penId, startDate, endDate]
      properties:
        dogId: {type: string, format: uuid}
        penId: {type: string, format: uuid}
        startDate: {type: string, format: date, description: The day of arrival, example: "2031-06-02"}
        endDate:
          type: string
          format: date
          description: The day of departure, 1 to 28 days after startDate. It is not charged.
          example: "2031-06-06"
    Stay:
      allOf:
        - $ref: "#/components/schemas/NewStay"
        - type: object
          required: [id, owner, status, nights, totalCents]
          properties:
            id: {type: string, format: uuid, readOnly: true}
            owner: {type: string, nullable: true, readOnly: true, description: The dog's owner}
            status: {$ref: "#/components/schemas/Status"}
            nights: {type: integer, readOnly: true, example: 4}
            totalCents: {type: integer, readOnly: true, example: 12000}
    Meta:
      type: object
      required: [total, limit, offset]
      properties:
        total: {type: integer, description: Matches across all pages}
        limit: {type: integer}
        offset: {type: integer}
    Error:
      type: object
      required: [error]
      properties:
        error:
          type: object
          required: [code, message, fields]
          properties:
            code:
              type: string
              enum:
                - MALFORMED_JSON
                - UNAUTHENTICATED
                - FORBIDDEN
                - NOT_FOUND
                - METHOD_NOT_ALLOWED
                - UNSUPPORTED_MEDIA_TYPE
                - VALIDATION_FAILED
                - MICROCHIP_TAKEN
                - HAS_OPEN_STAYS
                - PEN_TOO_SMALL
                - PEN_OCCUPIED
                - DOG_ALREADY_BOOKED
                - VACCINATION_REQUIRED
                - INVALID_STATUS
            message: {type: string}
            fields:
              type: object
              description: What is wrong with each field. Empty unless the code is VALIDATION_FAILED.
              additionalProperties: {type: string}
