openapi: 3.1.0
info: {title: Help desk, version: "1"}
security: [{token: []}]
paths:
  /v1/status:
    get: {operationId: getStatus, security: []}
  /v1/priorities:
    get: {operationId: listPriorities, security: []}
  /v1/priorities/{key}:
    get:
      operationId: getPriority
      security: []
      parameters: [{name: key, in: path, required: true, schema: {$ref: "#/components/schemas/Priority"}}]
  /v1/previews:
    post:
      operationId: previewText
      security: []
      requestBody:
        content: {application/json: {schema: {type: object, required: [text], properties: {text: {type: string}}}}}
  /v1/feedback:
    post:
      operationId: sendFeedback
      security: []
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [score], properties: {score: {type: integer, minimum: 1, maximum: 5}}}
      responses: {"202": {description: Received}}
  /v1/me:
    get: {operationId: getMe, description: "The caller's `name` and `role`, under `data`."}
  /v1/tickets:
    get:
      operationId: listTickets
      parameters:
        - {name: status, in: query, schema: {enum: [open, closed]}}
        - {name: priority, in: query, schema: {$ref: "#/components/schemas/Priority"}}
        - {name: page, in: query, schema: {type: integer, minimum: 1, default: 1}}
        - {name: per_page, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 1000}}
      responses:
        "200":
          description: One page of tickets
          content:
            application/json:
              schema:
                type: object
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Ticket"}}
                  meta: {type: object, properties: {total: {type: integer}}}
    post:
      operationId: createTicket
      parameters: [{name: Idempotency-Key, in: header, schema: {type: string}}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/TicketInput", required: [subject, description]}}}
      responses:
        "201": {$ref: "#/components/responses/Ticket"}
        "422": {$ref: "#/components/responses/Problem"}
  /v1/tickets/{ticketId}:
    parameters: [{$ref: "#/components/parameters/TicketId"}]
    get: {operationId: getTicket, responses: {"200": {$ref: "#/components/responses/Ticket"}}}
    patch:
      operationId: updateTicket
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/TicketInput"}}}}
      responses: {"200": {$ref: "#/components/responses/Ticket"}}
    delete: {operationId: deleteTicket, description: For admins., responses: {"204": {description: Deleted}}}
  /v1/tickets/{ticketId}/close:
    parameters: [{$ref: "#/components/parameters/TicketId"}]
    post: {operationId: closeTicket, responses: {"200": {$ref: "#/components/responses/Ticket"}}}
  /v1/tickets/{ticketId}/comments:
    parameters: [{$ref: "#/components/parameters/TicketId"}]
    get: {operationId: listComments, responses: {"200": {description: "The comments, under `data`"}}}
    post:
      operationId: createComment
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties: {text: {type: string, minLength: 1}, internal: {type: boolean, default: false}}
      responses: {"201": {description: "The comment, under `data`"}}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    TicketId: {name: ticketId, in: path, required: true, schema: {type: string, format: uuid}}
  responses:
    Ticket:
      description: One ticket
      content: {application/json: {schema: {type: object, properties: {data: {$ref: "#/components/schemas/Ticket"}}}}}
    Problem:
      description: What was wrong
      content:
        application/problem+json:
          example: {title: Unprocessable Entity, status: 422, detail: text is required, errors: [{field: text}]}
  schemas:
    Priority: {type: string, enum: [low, normal, high, urgent]}
    TicketInput:
      type: object
      properties:
        subject: {type: string, minLength: 1, maxLength: 80, examples: [Printer is offline]}
        description: {type: string, minLength: 1}
        priority: {$ref: "#/components/schemas/Priority"}
    Ticket:
      $ref: "#/components/schemas/TicketInput"
      properties:
        id: {type: string, format: uuid}
        status: {enum: [open, closed]}
        requester: {type: string}
        created_at: {type: string, format: date-time}
        closed_at: {type: [string, "null"], format: date-time}
