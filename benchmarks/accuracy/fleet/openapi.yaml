openapi: 3.0.3
info: {title: Fleet pool API, version: 2.4.1}
security: [{basicAuth: []}]
paths:
  /api/health/:
    get: {operationId: health_retrieve, security: [], responses: {"200": {description: Up}}}
  /api/depots/:
    get:
      operationId: depots_list
      security: []
      parameters:
        - {name: region, in: query, schema: {type: string, enum: [north, south]}}
        - {name: ordering, in: query, schema: {type: string, enum: [bays, -bays]}}
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PageSize"
      responses: {"200": {$ref: "#/components/responses/Page"}}
  /api/depots/{code}/:
    get:
      operationId: depots_retrieve
      security: []
      parameters: [{name: code, in: path, required: true, schema: {type: string}, example: LDS}]
      responses: {"200": {description: The depot}, "404": {description: No such depot}}
  /api/exports/depots.csv:
    get: {operationId: depots_export, security: [], responses: {"200": {description: CSV}}}
  /api/estimates/:
    post:
      operationId: estimates_create
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [distance_km, fuel]
              properties:
                distance_km: {type: number, minimum: 0, exclusiveMinimum: true}
                fuel: {$ref: "#/components/schemas/FuelEnum"}
      responses: {"200": {description: The cost}, "400": {description: Errors by field}}
  /api/me/:
    get: {operationId: me_retrieve, responses: {"200": {description: The caller}}}
  /api/incidents/:
    post:
      operationId: incidents_create
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [summary, severity]
              properties:
                summary: {type: string, minLength: 1, maxLength: 200}
                severity: {type: string, enum: [minor, major]}
      responses: {"201": {description: The incident}, "400": {description: Errors by field}}
  /api/incidents/{id}/:
    parameters: [$ref: "#/components/parameters/Id"]
    get: {operationId: incidents_retrieve, responses: {"200": {description: The incident}}}
  /api/vehicles/:
    get:
      operationId: vehicles_list
      summary: List the vehicles that are not retired, newest first
      parameters:
        - {name: fuel, in: query, schema: {$ref: "#/components/schemas/FuelEnum"}}
        - $ref: "#/components/parameters/Page"
        - $ref: "#/components/parameters/PageSize"
      responses: {"200": {$ref: "#/components/responses/Page"}}
    post:
      operationId: vehicles_create
      summary: Register a vehicle (managers only)
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Vehicle"}}}
      responses:
        "201": {$ref: "#/components/responses/Vehicle"}
        "400": {description: Errors by field}
        "409": {description: The plate is taken}
  /api/vehicles/{id}/:
    parameters: [$ref: "#/components/parameters/Id"]
    get: {operationId: vehicles_retrieve, responses: {"200": {$ref: "#/components/responses/Vehicle"}}}
    patch:
      operationId: vehicles_partial_update
      summary: Change a vehicle (managers only)
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/PatchedVehicle"}}}
      responses: {"200": {$ref: "#/components/responses/Vehicle"}}
    delete:
      operationId: vehicles_destroy
      summary: Delete a vehicle (managers only)
      responses: {"204": {description: Deleted}, "409": {description: The vehicle has trips}}
  /api/vehicles/{id}/retire/:
    parameters: [$ref: "#/components/parameters/Id"]
    post:
      operationId: vehicles_retire
      summary: Retire a vehicle (managers only)
      responses: {"200": {$ref: "#/components/responses/Vehicle"}}
  /api/trips/:
    get:
      operationId: trips_list
      parameters: [$ref: "#/components/parameters/Page", $ref: "#/components/parameters/PageSize"]
      responses: {"200": {$ref: "#/components/responses/Page"}}
    post:
      operationId: trips_create
      summary: Start a trip, which checks the vehicle out to the caller
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Trip"}}}
      responses:
        "201": {$ref: "#/components/responses/Trip"}
        "409": {description: The vehicle is not available}
  /api/trips/{id}/:
    parameters: [$ref: "#/components/parameters/Id"]
    get: {operationId: trips_retrieve, responses: {"200": {$ref: "#/components/responses/Trip"}}}
  /api/trips/{id}/finish/:
    parameters: [$ref: "#/components/parameters/Id"]
    post:
      operationId: trips_finish
      summary: Hand the vehicle back
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [odometer_km], properties: {odometer_km: {type: integer}}}
      responses: {"200": {$ref: "#/components/responses/Trip"}, "400": {description: Errors by field}}
components:
  securitySchemes:
    basicAuth: {type: http, scheme: basic}
  parameters:
    Id: {name: id, in: path, required: true, schema: {type: integer}}
    Page: {name: page, in: query, schema: {type: integer, minimum: 1, default: 1}}
    PageSize: {name: page_size, in: query, schema: {type: integer, minimum: 1, default: 100}}
  responses:
    Page:
      description: One page
      content:
        application/json:
          schema:
            type: object
            properties:
              count: {type: integer}
              next: {type: string, nullable: true}
              results: {type: array, items: {type: object}}
    Vehicle:
      description: The vehicle
      content: {application/json: {schema: {$ref: "#/components/schemas/Vehicle"}}}
    Trip:
      description: The trip
      content: {application/json: {schema: {$ref: "#/components/schemas/Trip"}}}
  schemas:
    FuelEnum: {type: string, enum: [diesel, petrol, electric]}
    PatchedVehicle:
      type: object
      properties:
        id: {type: integer, readOnly: true}
        plate: {type: string, minLength: 1, description: Unique., example: KX21 ABC}
        model: {type: string, minLength: 1, example: Panel van}
        fuel: {$ref: "#/components/schemas/FuelEnum"}
        seats: {type: integer, minimum: 1, maximum: 9}
        odometer_km: {type: integer, minimum: 0, default: 0}
        status: {type: string, enum: [available, in_use, retired], readOnly: true}
    Vehicle:
      allOf:
        - $ref: "#/components/schemas/PatchedVehicle"
        - required: [plate, model, fuel, seats]
    Trip:
      type: object
      required: [vehicle, purpose]
      properties:
        id: {type: integer, readOnly: true}
        vehicle: {type: integer, description: The id of a vehicle.}
        purpose: {type: string, minLength: 1, example: Site visit}
        driver: {type: string, readOnly: true}
        status: {type: string, enum: [open, finished], readOnly: true}
        started_at: {type: string, format: date-time, readOnly: true}
        distance_km: {type: integer, nullable: true, readOnly: true}
