openapi: 3.1.0
info: {title: Kilns, version: "1"}
paths:
  /kilns:
    post:
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [label]
              properties:
                label: {type: string, minLength: 1, maxLength: 80}
      responses:
        "201": {$ref: "#/components/responses/Kiln"}
        "422":
          description: A field is missing or invalid.
          content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
  /kilns/{id}:
    get:
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {$ref: "#/components/responses/Kiln"}
        "404":
          description: No kiln has this id.
          content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
components:
  responses:
    Kiln:
      description: The kiln.
      content:
        application/json:
          schema:
            type: object
            required: [id, label, state]
            properties:
              id: {type: string}
              label: {type: string, minLength: 1}
              state: {enum: [cold, firing]}
  schemas:
    Error: {type: object, required: [error], properties: {error: {type: string}}}
