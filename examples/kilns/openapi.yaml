openapi: 3.1.0
info: {title: Kilns, version: "1"}
paths:
  /health:
    get:
      responses:
        "200":
          description: The service is up.
          content:
            application/json:
              schema: {type: object, required: [status], properties: {status: {const: ok}}}
  /kilns:
    get:
      responses:
        "200":
          description: Every kiln, oldest first.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Kiln"}}
    post:
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [label]
              properties:
                label: {$ref: "#/components/schemas/Label"}
                max_celsius: {$ref: "#/components/schemas/MaxCelsius"}
            example: {label: Raku}
      responses:
        "201": {$ref: "#/components/responses/Kiln"}
        "400": {$ref: "#/components/responses/InvalidJson"}
        "422": {$ref: "#/components/responses/InvalidField"}
  /kilns/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      responses:
        "200": {$ref: "#/components/responses/Kiln"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                label: {$ref: "#/components/schemas/Label"}
                max_celsius: {$ref: "#/components/schemas/MaxCelsius"}
            example: {label: Stoneware}
      responses:
        "200": {$ref: "#/components/responses/Kiln"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidField"}
    delete:
      responses:
        "204": {description: The kiln is gone.}
        "404": {$ref: "#/components/responses/NotFound"}
  /kilns/{id}/fire:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      responses:
        "200": {$ref: "#/components/responses/Kiln"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: The kiln is already firing.
          content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
components:
  parameters:
    Id: {name: id, in: path, required: true, schema: {type: string, pattern: "^[0-9a-f]{8}$"}}
  responses:
    Kiln:
      description: The kiln.
      content: {application/json: {schema: {$ref: "#/components/schemas/Kiln"}}}
    InvalidJson:
      description: The body is not valid JSON.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    InvalidField:
      description: A field is missing or invalid.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    NotFound:
      description: No kiln has this id.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
  schemas:
    Label: {type: string, minLength: 1, maxLength: 80}
    MaxCelsius: {type: integer, minimum: 600, maximum: 1400, default: 1200}
    Kiln:
      type: object
      required: [id, label, max_celsius, state]
      properties:
        id: {type: string, pattern: "^[0-9a-f]{8}$"}
        label: {$ref: "#/components/schemas/Label"}
        max_celsius: {$ref: "#/components/schemas/MaxCelsius"}
        state: {type: string, enum: [cold, firing]}
    Error:
      type: object
      required: [error]
      properties:
        error: {type: string}
